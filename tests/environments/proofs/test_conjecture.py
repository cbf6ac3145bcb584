"""The `conjecture` track. Each kind's mathematics is worked out again here, by other methods than the judge's."""

import itertools
import math
import random
from collections import Counter

import anyio
import numpy as np
import pytest
import sympy

from inspect_interactive.core import Action
from inspect_interactive.core.checker import check_environment
from inspect_interactive.core.services import Services
from inspect_interactive.core.session import Session
from inspect_interactive.environments.proofs.conjecture.environment import Conjecture, verifies
from inspect_interactive.environments.proofs.conjecture.family import any_secret, draw, whole_family
from inspect_interactive.environments.proofs.conjecture.kind import grid, within
from inspect_interactive.environments.proofs.conjecture.kinds import KINDS, LEVELS, kind_of
from inspect_interactive.environments.proofs.conjecture.minimal_polynomial import FORMS
from inspect_interactive.environments.proofs.conjecture.summation import Summation
from inspect_interactive.services.maths import Unreadable
from tests.support.running import play

x, y, z, n = sympy.symbols("x y z n")


def spec(kind, level, seed=0):
    return Conjecture.make_spec(seed, kind=kind, level=level)


def secrets(kind, level, count=2):
    rng = random.Random(level)
    return [any_secret(kind_of(kind, level), rng) for _ in range(count)]


def image(kind, secret, x, y, z):
    shape, weights = kind.split(secret)

    def height(x, y):
        terms = (x, y, x * y, x**2, y**2, x**2 * y, x * y**2, x**3, y**3)
        return sum(weight * term for weight, term in zip(weights, terms, strict=False))

    z += height(x, y)
    for s, a, j, b in np.reshape(shape, (-1, 4)).tolist():
        x, y = y, s * x + a * y**j + b
    return x, y, z - height(x, y)


def summand(kind, secret):
    return sympy.sympify(kind.describe(secret).removeprefix("u(n) = "))


def partial_sum(kind, secret, last):
    term = summand(kind, secret)
    return sum(term.subs(n, k) for k in range(1, last + 1))


def eliminated(kind, secret):
    """The polynomial in x that is left when y is eliminated from the rule, as printed, and from F(y) = 0."""
    (form, *letters), weights = kind.split(secret)
    rule = sympy.sympify(FORMS[form].text).subs({"z": x, **dict(zip("abc", letters, strict=True))})
    above, below = sympy.fraction(rule)
    return sympy.Poly(sympy.resultant(sympy.Poly([1, *weights[::-1]], y).as_expr(), above - y * below, y), x).monic()


def convolution(kind, secret, last):
    """The values at the divisors of `last`, from the definitions in the rules."""
    divisors = sympy.divisors(last)

    def root(m, degree):
        return next((r for r in range(1, m + 1) if r**degree == m), 0)

    functions = [
        lambda m: 1,
        lambda m: sum(math.gcd(m, k) == 1 for k in range(1, m + 1)),
        lambda m: (-1) ** sympy.primeomega(m),
        lambda m: m * abs(sympy.mobius(m)),
        lambda m: root(m, 2),
        lambda m: sympy.divisor_sigma(m, 2),
        lambda m: root(m, 3) > 0,
        lambda m: m**2 * abs(sympy.mobius(m)),
        lambda m: root(m, 3),
    ]
    shape, weights = kind.split(secret)
    f = {m: sum(weight * m**i for i, weight in enumerate(weights)) for m in divisors}
    for times, function in zip(shape, functions, strict=False):
        g = {m: int(function(m)) for m in divisors}
        for _ in range(abs(times)):
            # Going up, f already holds the new values at smaller divisors, which makes it a division.
            for m in divisors[:: -1 if times > 0 else 1]:
                f[m] += (1 if times > 0 else -1) * sum(f[d] * g[m // d] for d in divisors if d < m and m % d == 0)
    return f[last]


def p_and_q(secret, at):
    a, b, _, *weights = secret
    return int(sympy.Poly([1, *weights[::-1]], x)(at)), at**2 + a * at + b


def own_invariant(kind, secret):
    """From the null space of the changes of monomials at some points."""
    powers = [(0, 0, 1), *((i, j, 0) for i in range(4) for j in range(4 - i) if i or j)]
    rows = [
        [math.prod(map(pow, point, each)) - math.prod(map(pow, image(kind, secret, *point), each)) for each in powers]
        for point in itertools.product(range(4), range(4), [1])
    ]
    (weights,) = sympy.Matrix(rows).to_DM().nullspace().to_Matrix().tolist()
    conserved = sum(weight * x**i * y**j * z**k for weight, (i, j, k) in zip(weights, powers, strict=True)) / weights[0]
    return f"I(x, y, z) = ({conserved})^2/3 + 1", f"({conserved})^2/3 + x"


def own_closed_form(kind, secret):
    """The sum of k^j*r^k is the geometric sum after j applications of r*d/dr."""
    parts = []
    for weight, base, power in kind._weighted_terms(secret):
        total = x * (x**n - 1) / (x - 1)
        for _ in range(power):
            total = x * total.diff(x)
        total = (
            (sympy.bernoulli(power + 1, n + 1) - sympy.bernoulli(power + 1, 1)) / (power + 1) if base == 1 else total
        )
        parts.append(f"({weight})*({total.subs(x, base)})")
    return f"T(n) = {' + '.join(parts)}", f"{' + '.join(parts)} + 1"


def own_minimal_polynomial(kind, secret):
    polynomial = eliminated(kind, secret)
    assert len(polynomial.factor_list()[1]) == 1
    return f"${sympy.latex(-2 * polynomial.as_expr())} = 0$", f"({polynomial.as_expr()})*(x + 1)"


def own_series(kind, secret):
    series = ["1/(1 - x)", "(1 - x)/(1 - p*x)", "1/(1 + x)", "1 + p*x", "1/(1 - p*x^2)", "1/(1 - x - p^2*x + p^2*x^2)"]
    series += ["1/(1 - x^3)", "1 + p^2*x", "1/(1 - p*x^3)"]
    shape, weights = kind.split(secret)
    right = "*".join(f"({each})^({times})" for each, times in zip(series, shape, strict=False))
    right += f"*({' + '.join(f'({-weight})/(x*p^{i} - 1)' for i, weight in enumerate(weights))})"
    return f"R(p, x) = {right}", f"{right} + x^9"


def table_of(kind, secret):
    return {pair: kind.value(secret, pair) for pair in kind.legal_inputs}


def own_labelling(kind, secret):
    """The first law that a search of the operation's table finds, with a labelling that does not fix 0."""
    size, table = kind.modulus, table_of(kind, secret)
    for labels in itertools.permutations(range(size - 1, -1, -1)):
        for a, b, c in itertools.product(range(size), repeat=3):
            if all((a * labels[i] + b * labels[j] + c) % size == labels[k] for (i, j), k in table.items()):
                return str([a - size, b, c, *labels]), str([a, b, c + 1, *labels])
    pytest.fail("The operation obeys no linear law.")


def own_two_laws(kind, secret):
    """With the labels 2*L + 3, checked against the rules' two laws."""
    (a, b, s, t, k), (c, d, *rest) = kind.split(secret)
    size, labels = kind.modulus, [2 * label + 3 for label in (0, 1, *rest)]
    c, d = (2 * constant + 3 * (1 - a - b) for constant in (c, d))
    for (i, j), product in table_of(kind, secret).items():
        holds = [(i + j) % 2 == 0, i < j, (i + j) % 4 in (0, 1), abs(i - j) < 4, (i + 2 * j) % 5 in (0, 1), i + j < 12]
        left, right = labels[(i + s) % size], labels[(j + t) % size]
        label = a * left + b * right + c if holds[k - 1] else b * left + a * right + d
        assert (labels[product] - label) % size == 0
    named = ", ".join(f"L({element}) = {label}" for element, label in enumerate(labels))
    shifts = {letter: shift for letter, shift in {"s": s, "t": t}.items() if letter in kind.size.shifts}
    right = f"a={a}, b={b}, c={c}, d={d}, {', '.join(f'{letter}={shift}' for letter, shift in shifts.items())}, k={k}"
    return f"{right}, {named}", str([a, b, c, d + 1, *shifts.values(), k, *labels])


def own_counterexample(kind, secret):
    """The first, by trying each n modulo the resultant."""
    a, b, _, *weights = secret
    resultant = abs(int(sympy.Poly([1, *weights[::-1]], x).resultant(sympy.Poly([1, a, b], x))))
    at = np.arange(1, resultant + 1)
    candidates = at[np.gcd(at**2 + a * at + b, resultant) > 1].tolist()
    first = next(each for each in candidates if math.gcd(*p_and_q(secret, each)) > 1)
    divisor = math.gcd(*p_and_q(secret, first))
    assert first > 30
    assert resultant < 10**6
    return f"n = {first + divisor}, g = {divisor}", f"{first - 1}, {divisor}"


@pytest.mark.parametrize(
    ("kind", "level", "own"),
    [
        ("invariant", 10, own_invariant),
        ("invariant", 1, own_invariant),
        ("summation", 10, own_closed_form),
        ("minimal_polynomial", 10, own_minimal_polynomial),
        ("minimal_polynomial", 2, own_minimal_polynomial),
        ("convolution", 10, own_series),
        ("operation", 2, own_labelling),
        ("operation", 7, own_two_laws),
        ("operation", 10, own_two_laws),
        ("counterexample", 1, own_counterexample),
        ("counterexample", 10, own_counterexample),
    ],
)
def test_an_independent_certificate_is_accepted_and_a_changed_one_refused(kind, level, own):
    for secret in secrets(kind, level):
        right, changed = own(kind_of(kind, level), secret)
        assert verifies(kind, level, secret, right)
        assert not verifies(kind, level, secret, changed)


@pytest.mark.parametrize("kind", KINDS)
def test_the_certificate_of_another_secret_is_refused(kind):
    first, *others = secrets(kind, 7, 4)
    certificate = kind_of(kind, 7).find_certificate(first)
    assert [verifies(kind, 7, secret, certificate) for secret in (first, *others)] == [True, False, False, False]


@pytest.mark.parametrize(
    ("name", "inputs", "quantity"),
    [
        ("invariant", [(-5, 4), (0, 2)], lambda kind, secret, *point: image(kind, secret, *point, 0)[2]),
        ("summation", [(1,), (29,)], partial_sum),
        ("convolution", [(384,), (108,), (400,)], convolution),
        ("counterexample", [(-15,), (2,)], lambda _, s, at: p_and_q(s, at)[0] * p_and_q(s, at)[1] ** s[2]),
    ],
)
@pytest.mark.parametrize("level", [7, 10])
def test_an_experiment_shows_only_the_residue_of_the_quantity_in_the_rules_or_its_half(name, inputs, quantity, level):
    kind = kind_of(name, level)
    modulus = kind.modulus
    for secret, each in itertools.product(secrets(name, level), inputs):
        residue = quantity(kind, secret, *each) % modulus
        half = f" modulo {modulus} is {'greater than' if 2 * residue > modulus else 'at most'} {(modulus - 1) // 2}"
        assert kind.report(secret, each).endswith(half if level == 10 else f" = {residue} (mod {modulus})")


@pytest.mark.parametrize("form", range(1, len(FORMS)))
def test_each_rule_for_y_is_computed_as_it_is_printed(form):
    kind, secret = kind_of("minimal_polynomial", 7), [form, 2, -3, 5, 1, -2, 3, 7]
    assert kind.report(secret, (4,)) == f"M(4) = {eliminated(kind, secret)(4) % 31} (mod 31)"


def test_a_minimal_polynomial_may_be_written_as_the_rules_write_it():
    secret, y = [2, 1, -3, 0, 4, -2, 5], "((x^2 + 1)/(x - 3))"
    assert verifies("minimal_polynomial", 6, secret, f"M(x) = (x - 3)^3*({y}^3 + 5*{y}^2 - 2*{y} + 4)/7")
    with pytest.raises(Unreadable, match="polynomials"):
        verifies("minimal_polynomial", 6, secret, f"{y}^3 + 5*{y}^2 - 2*{y} + 4")


@pytest.mark.parametrize("name", KINDS)
def test_the_reference_predicts_the_judges_replies_at_every_level(name):
    for level in LEVELS:
        kind, (secret,) = kind_of(name, level), secrets(name, level, 1)
        for inputs in kind.legal_inputs[:: len(kind.legal_inputs) // 5]:
            assert kind.predict(np.array([secret]).T, inputs).tolist() == [kind.reply(secret, inputs).shown]


@pytest.mark.parametrize("name", KINDS)
def test_elimination_leaves_the_secrets_that_trying_them_all_does(name):
    kind, (secret,) = kind_of(name, 2), secrets(name, 2, 1)
    choices = grid(range(kind.shapes.shape[1]), *[within(kind.bound)] * kind.weight_count)
    family = np.vstack([kind.shapes[:, choices[0]], choices[1:]])
    left, space = family[:, kind.allows(family)].T.tolist(), whole_family(kind)
    for inputs in random.Random(0).choices(kind.legal_inputs, k=6):
        assert sorted(space.listed().T.tolist()) == sorted(left)
        reply = kind.reply(secret, inputs)
        left, space = [each for each in left if kind.reply(each, inputs) == reply], space.given([reply])


@pytest.mark.parametrize("name", KINDS)
def test_the_sieve_keeps_just_the_secrets_that_give_the_same_bits(name):
    kind, (secret, *others) = kind_of(name, 8), secrets(name, 8, 40)
    experiments = random.Random(0).sample(kind.legal_inputs, 2)
    replies = [kind.reply(secret, inputs) for inputs in experiments]
    sieve = whole_family(kind).given(replies[:1]).given(replies[1:])
    kept = set(map(tuple, sieve._secrets(sieve.numbers).T.tolist()))
    fits = [[kind.reply(each, inputs) for inputs in experiments] == replies for each in (secret, *others)]
    assert [tuple(each) in kept for each in (secret, *others)] == fits
    assert 1 < sum(fits) < len(fits)


def test_the_allowed_polynomials_are_all_that_first_share_a_factor_after_30():
    kind, at = kind_of("counterexample", 2), np.arange(1, 1500)
    family = grid(within(3), within(3), [9], within(5), range(-2, 3))
    shared = [np.gcd(at**2 + w1 * at + w0, at**2 + a * at + b) != 1 for a, b, _, w0, w1 in family.T]
    expected = [bool(each.any() and not each[:30].any()) for each in shared]
    assert any(expected)
    assert kind.allows(family).tolist() == expected


@pytest.mark.parametrize(
    ("kind", "certificate", "reason"),
    [
        ("invariant", "(x + 1)^2 - x^2 - 2*x", "constant"),
        ("invariant", "x^7", "degree"),
        ("invariant", "x^4*z^3", "total degree"),
        ("invariant", "x/y", "polynomials"),
        ("invariant", "10^50*x", "digits"),
        ("summation", "4^n - 2^(2*n)", "constant"),
        ("summation", "2^(n^2)", "Use only"),
        ("summation", "sqrt(2)^n", "Use only"),
        ("summation", "1/n", "Use only"),
        ("minimal_polynomial", "0 = 0", "constant"),
        ("minimal_polynomial", "x^31 - 2*x", "degree"),
        ("minimal_polynomial", "x - sqrt(2)", "rational"),
        ("convolution", "(1 - x)/(1 - x)", "constant"),
        ("convolution", "1/(x - x)", "undefined"),
        ("operation", str([1] * 20), "permutation"),
        ("operation", str([1, 2, 0, 0, 0, 0, 7, *range(13)]), "k must be"),
        ("operation", "1, 1, 0", "20 whole numbers"),
        ("counterexample", "5, 1", "greater than 1"),
        ("counterexample", "0, 7", "positive"),
        ("counterexample", "g = 37, 31", "in this order"),
    ],
)
def test_a_trivial_or_malformed_certificate_is_rejected_alike_for_every_secret(kind, certificate, reason):
    reasons = set()
    for secret in secrets(kind, 7):
        with pytest.raises(Unreadable, match=reason) as rejection:
            verifies(kind, 7, secret, certificate)
        reasons.add(str(rejection.value))
    assert len(reasons) == 1


def test_a_secret_with_a_twin_is_never_drawn():
    class OnlyFourSums(Summation):
        def input_ranges(self):
            return {"n": range(1, 5)}

    kind, rng = OnlyFourSums(4), random.Random(0)
    family = whole_family(kind).listed()
    replies = list(zip(*(kind.predict(family, inputs).tolist() for inputs in kind.legal_inputs), strict=True))
    copies = Counter(replies)
    twinned = [secret for secret, own in zip(family.T.tolist(), replies, strict=True) if copies[own] > 1]
    assert len(twinned) > len(replies) / 20
    assert not any(draw(kind, rng) in twinned for _ in range(60))


def test_a_setting_in_which_every_secret_has_a_twin_is_an_error():
    class OnlyOneSum(Summation):
        def input_ranges(self):
            return {"n": range(1, 2)}

    with pytest.raises(ValueError, match="cannot tell the secrets apart"):
        draw(OnlyOneSum(2), random.Random(0))


@pytest.mark.parametrize("kind", KINDS)
def test_the_reference_wins_by_asking_and_the_blind_player_loses(kind):
    assert play(spec(kind, 2)).ending == "solved"
    for level in (6, 9):
        episode = play(spec(kind, level))
        assert (episode.ending, episode.rejections) == ("solved", [])
        assert len(episode.turns) > 2
    assert play(spec(kind, 9), "blind").ending == "wrong"


@pytest.mark.parametrize("kind", KINDS)
def test_the_brief_is_the_same_for_all_secrets(kind):
    first, second = (Conjecture(spec(kind, 6, seed), Services()) for seed in (0, 1))
    assert first.secret != second.secret
    assert first.brief() == second.brief()


def played(kind, level, *actions):
    async def act():
        session = await Session.open(Conjecture, spec(kind, level))
        for action in actions:
            await session.act(action)
        return session.episode

    return anyio.run(act)


def test_rejections_are_free_and_a_wrong_certificate_ends_the_episode():
    submissions = (Action("submit", {"certificate": text}) for text in ("1", "1 + x^5"))
    episode = played("convolution", 7, Action("experiment", {"n": [12, 6]}), *submissions)
    assert (episode.ending, episode.cost, len(episode.rejections)) == ("wrong", 1, 2)


@pytest.mark.parametrize(("xs", "ys"), [([1, 2], [3]), ([], []), ([1] * 30, [2] * 30)])
def test_each_experiment_of_a_turn_costs_1_and_a_bad_list_nothing(xs, ys):
    good = Action("experiment", {"x": "1, 2, 3", "y": [4, 5, 6]})
    episode = played("operation", 6, Action("experiment", {"x": xs, "y": ys}), good)
    assert (episode.cost, len(episode.rejections)) == (3, 1)
    assert [line[:5] for line in episode.turns[0].observation.text.splitlines()] == ["1 # 4", "2 # 5", "3 # 6"]


@pytest.mark.parametrize(("kind", "level"), [("invariant", 1), ("operation", 6)])
def test_the_contract(kind, level):
    assert anyio.run(check_environment, Conjecture, spec(kind, level)) == []
