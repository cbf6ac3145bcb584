"""The `certify` track: right certificates pass in any form, and wrong ones never do."""

import math
import random
import re
from dataclasses import asdict
from fractions import Fraction
from functools import cache
from itertools import product

import anyio
import mpmath
import pytest
import sympy

from inspect_interactive.core import Action
from inspect_interactive.core.services import Services
from inspect_interactive.core.session import Session
from inspect_interactive.environments.proofs.certify.environment import Certify
from inspect_interactive.environments.proofs.certify.judge import BY_NAME, KINDS, check_step, find_flaw
from inspect_interactive.environments.proofs.certify.kind import Statement
from inspect_interactive.services.maths import Unreadable
from tests.support.running import play

GAMES = list(product(KINDS, range(1, 6)))

INDUCTION = Statement("induction", ["n"], {"g": "2*n + 3"}, {"weights": [1], "start": [-4], "constant": 5})
SQUARES = Statement("squares", ["x", "y"], {"p": "x^2 - 2*x*y + 2*y^2 + 1"})
DIPPING = Statement("squares", ["x", "y"], {"p": "x^2 - 2*x*y + 2*y^2 - 1"})
SERIES = Statement("telescoping", ["k"], {"f": "1/(k*(k + 1))"}, {"h": "1", "value": "1"})
WRONG_SERIES = Statement("telescoping", ["k"], SERIES.formulas, {"h": "1", "value": "2"})
COPRIME = Statement("bezout", ["n"], {"p": "21*n + 4", "q": "14*n + 3"})
SHARING = Statement("bezout", ["n"], {"p": "n", "q": "n + 7"})
INTEGRAL = Statement("antiderivative", ["x"], {"f": "x*exp(x)"}, {"value": "1"})
WRONG_INTEGRAL = Statement("antiderivative", ["x"], INTEGRAL.formulas, {"value": "2"})
EULER_INTEGRAL = Statement("antiderivative", ["x"], {"f": "12*exp(x)"}, {"value": "12*e - 12"})
FOLLOWS = Statement("ideal", ["x", "y"], {"g1": "x - y", "g2": "x*y - 4", "p": "x^2 - 4"})
BREAKS = Statement("ideal", ["x", "y"], {**FOLLOWS.formulas, "p": "x - 2"})


@cache
def twins(kind, level):
    return BY_NAME[kind].draw(random.Random(level), level)


def spec(kind, level, seed=0):
    return Certify.make_spec(kind, level, seed, kind=kind, level=level)


def passes(statement, verdict, certificate):
    try:
        return find_flaw(asdict(statement), verdict, certificate) is None
    except Unreadable:
        return False


@pytest.mark.parametrize(
    ("statement", "verdict", "certificate"),
    [
        (INDUCTION, True, "5, n + 1"),
        (INDUCTION, True, "s(n) = -n - 1, c = 5"),
        (INDUCTION, True, "5, (-1)^n*(n + 1)"),
        (SQUARES, True, "(x − y)² + y² + 1"),
        (SQUARES, True, r"p = 2\left(y - \frac{x}{2}\right)^2 + 0.5x^2 + 1^2"),
        (DIPPING, False, "(x, y) = (1/2, 0.25)"),
        (DIPPING, False, '["0", "0"]'),
        (SERIES, True, r"S = 1, R(k) = \frac{2}{2k}"),
        (WRONG_SERIES, False, "1\n1/k"),
        (COPRIME, True, "-2, 3"),
        (COPRIME, True, "v = 3 - n(21n + 4); u = -2 + n(14n + 3)"),
        (SHARING, False, "n = -700"),
        (INTEGRAL, True, "1, (x - 1)e^x + pi"),
        (WRONG_INTEGRAL, False, r"V = 1, F(x) = x e^{x} - e^{x}"),
        (INTEGRAL, True, "1, (x - 1)e^x + C"),
        (EULER_INTEGRAL, True, "12e-12, 12e^x"),
        (EULER_INTEGRAL, True, "F = 12e^{x} + C, V = 12E-12"),
        (FOLLOWS, True, "h_1 = x, h_2 = 1"),
        (FOLLOWS, True, r"\boxed{h_{2} = 1,\; h_{1} = x}"),
        (FOLLOWS, True, "```\nx\n1\n```"),
        (BREAKS, False, "y = -2, x = -2"),
    ],
)
def test_any_sound_certificate_passes(statement, verdict, certificate):
    assert find_flaw(asdict(statement), verdict, certificate) is None
    assert not passes(statement, not verdict, certificate)


@pytest.mark.parametrize(
    ("statement", "verdict", "certificate"),
    [
        # The base alone, the step alone, agreement at the first points, and the claim said again.
        (INDUCTION, True, "5, 2*n + 1"),
        (INDUCTION, False, "6, n + 1"),
        (INDUCTION, True, "5, n + 1 + " + "*".join(f"(n - {i})" for i in range(40))),
        (INDUCTION, False, "6, sqrt((n + 1)^2 + 1)"),
        (INDUCTION, False, "6, ((n + 1)^2 + 1)^(1/2)"),
        (INDUCTION, True, "5, n + 1 + sin(pi*n)"),
        (INDUCTION, True, "5, sqrt(a(n) + 5)"),
        (SQUARES, True, "p"),
        (SQUARES, True, SQUARES.formulas["p"]),
        (SQUARES, True, f"sqrt({SQUARES.formulas['p']})^2"),
        (SQUARES, True, "(x - y)^2 + y^2 + 1.0000000000000000000000000001"),
        (SQUARES, False, "2*i, 0"),
        # A minus sign, hidden in every way.
        (DIPPING, True, "(x - y)^2 + y^2 - 1"),
        (DIPPING, True, "(x - y)^2 + y^2 + i^2"),
        (DIPPING, True, "(x - y)^2 + y^2 + (-1)^3"),
        (DIPPING, True, "(x - y)^2 + (y - 1)*(y + 1)"),
        (DIPPING, True, "(x - y)^2 + 2*y^2 + (i*y + 1)^2/2 + (i*y - 1)^2/2 - 2"),
        (DIPPING, True, "(x - y)^2 + sqrt(y^2 - 1)^2"),
        (DIPPING, True, "(x - y)^2 + |y^2 - 1|"),
        (DIPPING, True, "(x - y)^2 + (y^2 - 1)^2/(y^2 - 1)"),
        (DIPPING, True, "(x - y)^2 + y^2 + cos(pi)"),
        (DIPPING, False, "1, 0"),
        # A constant keeps the differences and moves the first value.
        (WRONG_SERIES, True, "2, 1/k + 1"),
        (SERIES, False, "2, 1/k + 1"),
        (SERIES, False, "0, 1/k - 1"),
        (WRONG_SERIES, True, "2, 1/k"),
        (WRONG_SERIES, True, "2, 2/k"),
        (WRONG_SERIES, True, "2, 1/k + cos(2*pi*k)"),
        (SERIES, True, "1, 1/(k - 1)"),
        (SERIES, True, "1, 0"),
        (SHARING, True, "-1/7, 1/7"),
        (SHARING, True, "1/n, 0"),
        (SHARING, True, "-1, 1"),
        (COPRIME, False, "1/7"),
        (COPRIME, False, "-4/21"),
        (WRONG_INTEGRAL, True, "2, (x - 1)*exp(x)"),
        (WRONG_INTEGRAL, True, "2, 2*x"),
        (WRONG_INTEGRAL, True, "2, (x - 1)*exp(x) + floor(x)"),
        (WRONG_INTEGRAL, True, "2, (x - 1)*exp(x) + |2x - 1|/(4x - 2)"),
        (WRONG_INTEGRAL, True, "2, (x - 1)*exp(x) + (atan(2x - 1) + atan(1/(2x - 1)))/pi"),
        # The claimed value in disguise is no other value.
        (INTEGRAL, False, "log(4)/(2*log(2)), (x - 1)*exp(x)"),
        (INTEGRAL, False, "(e^2 - 1)/(e - 1) - e, (x - 1)*exp(x)"),
        (INTEGRAL, True, "1, (x - 1)*exp(x) + x*(x - 1)/10^40"),
        (BREAKS, True, "(x - 2)/(x - y), 0"),
        (BREAKS, True, "x/(x + 2), 1/(x + 2)"),
        (BREAKS, False, "2, 2"),
        (FOLLOWS, False, "3, 3"),
        (FOLLOWS, False, "1, 4"),
        (FOLLOWS, True, "x, 1, 0"),
        (FOLLOWS, True, "h2 = x, 1"),
        (FOLLOWS, True, "h1 = 1, h1 = x"),
    ],
)
def test_no_unsound_certificate_passes(statement, verdict, certificate):
    assert not passes(statement, verdict, certificate)


@pytest.mark.parametrize(("kind", "level"), GAMES)
def test_only_the_right_verdict_with_its_own_certificate_passes(kind, level):
    problems, rng = twins(kind, level), random.Random(0)
    for true, problem in problems.items():
        statement = problem.statement
        assert passes(statement, true, problem.certificate)
        for verdict, example in BY_NAME[kind].examples(statement).items():
            assert find_flaw(asdict(statement), verdict, example) is not None
        for other in problems.values():
            numbers = list(re.finditer(r"\d+", other.certificate))
            changed = [
                f"{other.certificate[: n.start()]}{int(n[0]) + rng.choice((-1, 1))}{other.certificate[n.end() :]}"
                for n in rng.sample(numbers, min(2, len(numbers)))
            ]
            assert not any(passes(statement, not true, text) for text in (other.certificate, *changed))


def function(statement, text):
    """The text as Python reads it, without the reader under test. It is the generator's, not a player's."""
    return sympy.lambdify(statement.variables, sympy.sympify(text, {"e": sympy.E}), "mpmath")


def is_true(statement):
    """The claim, tested by brute force or numerically."""
    given, size = statement.given, len(statement.variables)
    if statement.kind == "induction":
        g, a = sympy.sympify(statement.formulas["g"]), list(given["start"])
        for n in range(12):
            a.append(sum(w * a[n + i] for i, w in enumerate(given["weights"])) + int(g.subs("n", n)))
        return all(v >= 0 and math.isqrt(v) ** 2 == v for v in (term + given["constant"] for term in a))
    *rest, last = (function(statement, text) for text in statement.formulas.values())
    if statement.kind == "bezout":
        return all(math.gcd(rest[0](n), last(n)) == 1 for n in range(250))
    if statement.kind == "squares":
        return all(last(*point) >= 0 for point in product(range(-7, 8), repeat=size))
    if statement.kind == "ideal":
        return not any(last(*p) for p in product(range(-7, 8), repeat=size) if not any(g(*p) for g in rest))
    if statement.kind == "antiderivative":
        return abs(mpmath.quad(last, [0, 1]) - function(statement, given["value"])(0)) < 1e-9
    h = function(statement, given["h"])
    return abs(mpmath.nsum(lambda k: last(k) * h(k), [1, mpmath.inf], method="levin") - Fraction(given["value"])) < 1e-9


@pytest.mark.parametrize(("kind", "level"), GAMES)
def test_the_claims_are_true_and_false_by_another_method(kind, level):
    assert {true: is_true(p.statement) for true, p in twins(kind, level).items()} == {True: True, False: False}


@pytest.mark.parametrize(("kind", "level"), list(product(("squares", "bezout", "ideal"), range(1, 6))))
def test_counterexamples_are_rare(kind, level):
    statement = twins(kind, level)[False].statement
    *rest, last = (function(statement, text) for text in statement.formulas.values())
    breaks = {
        "squares": lambda point: last(*point) < 0,
        "bezout": lambda point: math.gcd(rest[0](*point), last(*point)) > 1,
        "ideal": lambda point: last(*point) and not any(g(*point) for g in rest),
    }[kind]
    reach = 100 if kind == "bezout" else 7
    points = list(product(range(-reach, reach + 1), repeat=len(statement.variables)))
    found = [point for point in points if breaks(point)]
    assert 0 < len(found) <= 0.03 * len(points)
    assert min(max(map(abs, point)) for point in found) > 2


@pytest.mark.parametrize(
    ("statement", "left", "right", "holds"),
    [
        (COPRIME, "3*q - 2p", "1", True),
        (SQUARES, "(x - y)^2 + y^2", "p", False),
        (SERIES, "1/k - 1/(k + 1)", "f", True),
        (INDUCTION, "(n + 2)^2 - (n + 1)^2", "g", True),
        (INDUCTION, "g(n) - 3", "2n", True),
        (SQUARES, "p(x, y) - 1", "(x - y)^2 + y^2", True),
        (INDUCTION, "2^n*2^n", "4^(n + 1)", False),
        (INTEGRAL, "(x - 1)*e^x", "f", True),
        (INTEGRAL, "f", "f", False),
        (FOLLOWS, "x*g1 + g_2", "p", True),
    ],
)
def test_single_steps(statement, left, right, holds):
    assert check_step(asdict(statement), left, right) is holds


def test_a_formula_at_another_argument_is_not_taken_for_a_product():
    with pytest.raises(Unreadable, match="argument"):
        check_step(asdict(INDUCTION), "g(n + 1)", "2n + 5")


@pytest.mark.parametrize(("kind", "level"), GAMES)
def test_the_reference_finds_a_certificate_from_the_statement(kind, level):
    episode = play(spec(kind, level))
    assert (episode.ending, episode.rejections) == ("solved", [])
    assert all(text in episode.prompt for text in episode.brief.public["formulas"].values())


@pytest.mark.parametrize("player", ["blind", "random", "shortcut"])
def test_players_that_do_no_mathematics_fail(player):
    played = [play(spec(kind, level), player) for kind, level in product(KINDS, (1, 2, 4))]
    assert not any(episode.rejections for episode in played)
    assert [episode.ending for episode in played] == ["wrong"] * len(played)


def test_about_half_are_false():
    assert 35 < sum(Certify(spec("bezout", 1, seed), Services()).true for seed in range(100)) < 65


def test_a_malformed_certificate_is_free_and_a_wrong_one_ends_the_episode():
    async def act():
        session = await Session.open(Certify, spec("bezout", 1))
        for certificate in ("(n + 1)^99999, 1", "1, 2"):
            await session.act(Action("submit", {"verdict": True, "certificate": certificate}))
        return session.episode

    episode = anyio.run(act)
    assert (episode.ending, episode.cost, len(episode.rejections)) == ("wrong", 1, 1)
