"""The `conjecture` track. Each kind's mathematics is worked out again here, by other methods than the judge's."""

import itertools
import math
import random
from collections import Counter
from fractions import Fraction

import anyio
import numpy as np
import pytest
import sympy

from inspect_interactive.core import Action
from inspect_interactive.core.checker import check_environment
from inspect_interactive.core.services import Services
from inspect_interactive.core.session import Session
from inspect_interactive.environments.proofs.conjecture.environment import Conjecture, verifies
from inspect_interactive.environments.proofs.conjecture.kinds import KINDS, kind_of
from inspect_interactive.environments.proofs.conjecture.space import any_of, draw, replies, reply_of
from inspect_interactive.services.maths import Unreadable
from tests.support.running import play

x = sympy.Symbol("x")


def spec(kind, level, seed=0):
    return Conjecture.make_spec(seed, kind=kind, level=level)


def secrets(kind, level, count=3):
    rng = random.Random(level)
    return [any_of(kind_of(kind, level).secrets, rng) for _ in range(count)]


def image(secret, x, y):
    a, b, c, d, e, f, g, h = secret
    x = -x - Fraction(b * y**2 + e * y + g, a * y**2 + c * y + d)
    return x, -y - (c * x**2 + e * x + h) / (a * x**2 + b * x + f)


def partial_sum(secret, last):
    a, b, r, c, d, s = secret
    return sum((a * k + b) * r**k + (c * k + d) * s**k for k in range(1, last + 1))


def number(secret):
    radicand, *coefficients = secret
    return sum(c * sympy.root(radicand, len(coefficients)) ** i for i, c in enumerate(coefficients))


def convolution(secret, last):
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
    f = {m: int(m == 1) for m in divisors}
    for times, function in zip(secret, functions, strict=False):
        g = {m: int(function(m)) for m in divisors}
        for _ in range(abs(times)):
            # Going up, f already holds the new values at smaller divisors, which makes it a division.
            for m in divisors[:: -1 if times > 0 else 1]:
                f[m] += (1 if times > 0 else -1) * sum(f[d] * g[m // d] for d in divisors if d < m and m % d == 0)
    return f


def cubic_and_quadratic(secret, at):
    return int(np.polyval([1, *secret[:3]], at)), int(np.polyval([1, *secret[3:]], at))


def own_invariant(secret):
    terms = ("x^2*y^2", "x*y^2", "x^2*y", "x^2", "x*y", "y^2", "x", "y")
    conserved = " + ".join(f"({weight})*{term}" for weight, term in zip(secret, terms, strict=True))
    return f"I(x, y) = ({conserved})^2/3 + 1", f"({conserved})^2/3 + x"


def own_closed_form(secret):
    a, b, r, c, d, s = secret

    def geometric(slope, constant, base):
        if base == 1:
            return f"({slope})*n*(n + 1)/2 + ({constant})*n"
        weighted = f"(({base}) - (n + 1)*({base})^(n + 1) + n*({base})^(n + 2))/({1 - base})^2"
        return f"({slope})*{weighted} + ({constant})*(({base})^(n + 1) - ({base}))/({base - 1})"

    right = f"{geometric(a, b, r)} + {geometric(c, d, s)}"
    return f"T(n) = {right}", f"{right} + 1"


def own_minimal_polynomial(secret):
    polynomial = sympy.minimal_polynomial(number(secret), x)
    return f"${sympy.latex(-2 * polynomial)} = 0$", str(polynomial + 1)


def own_series(secret):
    series = ["1/(1 - x)", "(1 - x)/(1 - p*x)", "1/(1 + x)", "1 + p*x", "1/(1 - p*x^2)", "1/(1 - x - p^2*x + p^2*x^2)"]
    series += ["1/(1 - x^3)", "1 + p^2*x", "1/(1 - p*x^3)"]
    right = "*".join(f"({each})^({times})" for each, times in zip(series, secret, strict=False))
    return f"R(p, x) = {right}", f"{right} + x^9"


def own_labelling(secret):
    """The first law that a search of the operation's table finds, with a labelling that does not fix 0."""
    size = len(secret) - 3
    kind = kind_of("operation", 2)
    table = {pair: reply_of(kind, secret, pair)[0] for pair in itertools.product(range(size), repeat=2)}
    for labels in itertools.permutations(range(size - 1, -1, -1)):
        for a, b, c in itertools.product(range(size), repeat=3):
            if all((a * labels[i] + b * labels[j] + c) % size == labels[k] for (i, j), k in table.items()):
                return str([a - size, b, c, *labels]), str([a, b, c + 1, *labels])
    pytest.fail("The operation obeys no linear law.")


def own_counterexample(secret):
    first = next(at for at in itertools.count(1) if math.gcd(*cubic_and_quadratic(secret, at)) > 1)
    divisor = math.gcd(*cubic_and_quadratic(secret, first))
    assert first > 30
    return f"n = {first + divisor}, g = {divisor}", f"{first - 1}, {divisor}"


@pytest.mark.parametrize(
    ("kind", "level", "own"),
    [
        ("invariant", 9, own_invariant),
        ("invariant", 1, own_invariant),
        ("summation", 8, own_closed_form),
        ("minimal_polynomial", 8, own_minimal_polynomial),
        ("minimal_polynomial", 3, own_minimal_polynomial),
        ("convolution", 10, own_series),
        ("operation", 2, own_labelling),
        ("counterexample", 6, own_counterexample),
    ],
)
def test_an_independent_certificate_is_accepted_and_a_changed_one_refused(kind, level, own):
    for secret in secrets(kind, level):
        right, changed = own(secret)
        assert verifies(kind, level, secret, right)
        assert not verifies(kind, level, secret, changed)


@pytest.mark.parametrize("kind", KINDS)
def test_the_certificate_of_another_secret_is_refused(kind):
    first, *others = secrets(kind, 7, 4)
    certificate = kind_of(kind, 7).find_certificate(first)
    assert [verifies(kind, 7, secret, certificate) for secret in (first, *others)] == [True, False, False, False]


def test_the_map_is_the_one_in_the_rules_and_is_answered_no_where_it_is_undefined():
    wide, narrow, undefined = kind_of("invariant", 4), kind_of("invariant", 9), 0
    for secret, point in itertools.product(secrets("invariant", 9, 8), wide.legal_inputs[::7]):
        report = wide.report(point, reply_of(wide, secret, point))
        try:
            new_x, new_y = image(secret, *point)
        except ZeroDivisionError:
            undefined += 1
            assert "undefined" in report
            assert reply_of(narrow, secret, point, -(10**9)) == [0]
            continue
        assert report == f"{point} goes to ({new_x}, {new_y})."
        for threshold in (math.floor(new_y) - 1, math.floor(new_y), math.ceil(new_y)):
            assert reply_of(narrow, secret, point, threshold) == [new_y > threshold]
    assert undefined


@pytest.mark.parametrize(
    ("kind", "level", "inputs", "quantity"),
    [
        ("summation", 8, (3, 6), partial_sum),
        ("minimal_polynomial", 8, (1, 9999), lambda secret, at: at * number(secret)),
        ("convolution", 10, (96, 108, 100, 120), lambda secret, at: convolution(secret, at)[at]),
        ("counterexample", 6, (1, 12), lambda secret, at: divmod(*cubic_and_quadratic(secret, at))[1]),
    ],
)
def test_an_experiment_compares_the_quantity_in_the_rules(kind, level, inputs, quantity):
    for secret, at in itertools.product(secrets(kind, level), inputs):
        ceiling = int(sympy.ceiling(quantity(secret, at)))
        assert [reply_of(kind_of(kind, level), secret, (at,), t) for t in (ceiling - 1, ceiling)] == [[1], [0]]


def test_a_number_too_close_to_its_threshold_for_floats_is_compared_exactly():
    # 768398401^2 - 2*543339720^2 = 1, so this is 6.5e-10 above 0.
    secret = [2, 768398401, -543339720]
    assert [reply_of(kind_of("minimal_polynomial", 6), secret, (1,), t) for t in (0, 1)] == [[1], [0]]


@pytest.mark.parametrize("level", [1, 2, 3])
def test_every_disguised_linear_operation_is_listed_once(level):
    kind = kind_of("operation", level)
    size = kind.size
    tables = np.vstack([replies(kind, kind.secrets, pair) for pair in kind.legal_inputs]).T
    labels = np.array(list(itertools.permutations(range(size))))
    units = [unit for unit in range(size) if math.gcd(unit, size) == 1]
    expected = set()
    for a, b, c in itertools.product(units, units, range(size)):
        products = (a * labels[:, :, None] + b * labels[:, None, :] + c).reshape(len(labels), -1) % size
        expected |= set(map(tuple, np.take_along_axis(labels.argsort(), products, 1).tolist()))
    assert sorted(map(tuple, tables.tolist())) == sorted(expected)


def test_the_listed_polynomials_are_all_that_first_share_a_factor_after_30():
    kind = kind_of("counterexample", 1)
    at = np.arange(1, 2500)
    expected = set()
    for a, b, c, d, e in itertools.product(*[range(-3, 4)] * 3, range(4), range(1, 4)):
        if all(math.gcd(k**3 + a * k**2 + b * k + c, k**2 + d * k + e) == 1 for k in range(1, 31)):
            shared = np.gcd(at**3 + a * at**2 + b * at + c, at**2 + d * at + e) > 1
            expected |= {(a, b, c, d, e)} if shared.any() else set()
    assert set(map(tuple, kind.secrets.T.tolist())) == expected


def test_no_counterexample_fits_2_percent_of_level_6():
    wins = Counter()
    a, b, c, d, e = listed = kind_of("counterexample", 6).secrets.astype(int)
    for prime in sympy.primerange(2, 200):
        for at in range(prime):
            shared = np.gcd(at**3 + a * at**2 + b * at + c, at**2 + d * at + e)
            wins[at, prime] = (shared % prime == 0).sum()
    assert 0 < max(wins.values()) < 0.02 * listed.shape[1]


@pytest.mark.parametrize(
    ("kind", "certificate", "reason"),
    [
        ("invariant", "(x + 1)^2 - x^2 - 2*x", "constant"),
        ("invariant", "x^7", "degree"),
        ("invariant", "x/y", "polynomials"),
        ("invariant", "10^40*x", "digits"),
        ("summation", "4^n - 2^(2*n)", "constant"),
        ("summation", "2^(n^2)", "Use only"),
        ("summation", "sqrt(2)^n", "Use only"),
        ("summation", "1/n", "Use only"),
        ("minimal_polynomial", "0 = 0", "constant"),
        ("minimal_polynomial", "x^3 - 2*x", "degree"),
        ("minimal_polynomial", "x - sqrt(2)", "rational"),
        ("convolution", "(1 - x)/(1 - x)", "constant"),
        ("convolution", "1/(x - x)", "undefined"),
        ("operation", "0, 0, 0, 0, 0, 0, 0, 0", "permutation"),
        ("operation", "1, 1, 0", "8 whole numbers"),
        ("counterexample", "5, 1", "greater than 1"),
        ("counterexample", "0, 7", "positive"),
        ("counterexample", "g = 37, n = 31", "in this order"),
    ],
)
def test_a_trivial_or_malformed_certificate_is_rejected_alike_for_every_secret(kind, certificate, reason):
    reasons = set()
    for secret in secrets(kind, 6):
        with pytest.raises(Unreadable, match=reason) as rejection:
            verifies(kind, 6, secret, certificate)
        reasons.add(str(rejection.value))
    assert len(reasons) == 1


def test_a_secret_with_a_twin_is_never_drawn():
    kind = kind_of("counterexample", 6)
    answers = np.vstack([replies(kind, kind.secrets, inputs) for inputs in kind.legal_inputs]).T.tolist()
    copies = Counter(map(tuple, answers))
    twinned = [secret for secret, own in zip(kind.secrets.T.tolist(), answers, strict=True) if copies[tuple(own)] > 1]
    rng = random.Random(0)
    assert len(twinned) > 20
    assert not any(draw(kind, rng) in twinned for _ in range(200))


@pytest.mark.parametrize("kind", KINDS)
def test_the_reference_wins_by_asking_and_the_blind_player_loses(kind):
    assert play(spec(kind, 2)).ending == "solved"
    episode = play(spec(kind, 7))
    assert (episode.ending, episode.rejections) == ("solved", [])
    assert {turn.observation.text for turn in episode.turns[:-1]} == {"Yes.", "No."}
    assert play(spec(kind, 7), "blind").ending == "wrong"


@pytest.mark.parametrize("kind", KINDS)
def test_level_6_leaves_hundreds_of_secrets_and_its_brief_is_the_same_for_all(kind):
    assert kind_of(kind, 6).secrets.shape[1] > 400
    first, second = (Conjecture(spec(kind, 6, seed), Services()) for seed in (0, 1))
    assert first.secret != second.secret
    assert first.brief() == second.brief()


def test_rejections_are_free_and_a_wrong_certificate_ends_the_episode():
    async def act():
        session = await Session.open(Conjecture, spec("convolution", 6))
        await session.act(Action("experiment", {"n": 6, "t": 0}))
        await session.act(Action("submit", {"certificate": "1"}))
        await session.act(Action("submit", {"certificate": "1 + x^5"}))
        return session.episode

    episode = anyio.run(act)
    assert (episode.ending, episode.cost, len(episode.rejections)) == ("wrong", 1, 2)


@pytest.mark.parametrize(("kind", "level"), [("invariant", 1), ("operation", 6)])
def test_the_contract(kind, level):
    assert anyio.run(check_environment, Conjecture, spec(kind, level)) == []
