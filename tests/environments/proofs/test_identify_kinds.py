"""Each kind's replies, budget and reading of answers, against independent calculations."""

import math
import random
from itertools import product

import numpy as np
import pytest
import sympy

from inspect_interactive.environments.proofs.identify.kinds import KINDS, kind_of
from inspect_interactive.environments.proofs.identify.players import random_probe

GAMES = list(product(KINDS, range(1, 6)))
x = sympy.Symbol("x")


def run_recurrence(coefficients, start, steps):
    terms = list(start)
    for _ in range(steps):
        terms.append(sum(c * a for c, a in zip(coefficients, reversed(terms), strict=False)))
    return terms[-1]


def expected_reply(name, level, written, probe):
    """What the rules promise, worked out from the secret as it is shown."""
    if name == "graph":
        edges = [] if written == "none" else [edge.split("-") for edge in written.split(", ")]
        return sum(probe["weights"][int(i) - 1] * probe["weights"][int(j) - 1] for i, j in edges)
    secret = sympy.sympify(written)
    match name:
        case "permutation":
            return sum(w * p for w, p in zip(probe["weights"], secret, strict=True))
        case "residues":
            return secret % probe["modulus"]
        case "gcd":
            return math.gcd(int(secret) + probe["shift"], kind_of(name, level).size)
        case "matrix":
            return (sympy.Matrix([probe["u"]]) * sympy.Matrix(secret) * sympy.Matrix(probe["v"]))[0]
        case "recurrence":
            wanted = int(kind_of(name, level).probe_help.rsplit("a(", 1)[1].rstrip(")."))
            return run_recurrence(secret, probe["start"], wanted - len(secret))
        case "ode":
            return sum(w * secret.diff(x, k).subs(x, 0) for k, w in enumerate(probe["weights"]))
    value = secret.subs(probe)
    return value if value.is_finite else "undefined"


@pytest.mark.parametrize(("name", "level"), GAMES)
def test_replies_follow_the_rules_even_at_the_largest_arguments(name, level):
    kind, rng = kind_of(name, level), random.Random(0)
    largest = {
        p.name: [p.maximum] * kind.lengths[p.name] if p.name in kind.lengths else p.maximum for p in kind.probe_params
    }
    for probe in (largest, largest, kind.obvious_probe(0), kind.obvious_probe(1), random_probe(kind, rng)):
        secret = kind.draw(rng)
        text = kind.reply_text(probe, kind.reply(probe, secret))
        assert text == str(expected_reply(name, level, kind.write(secret), probe))
        assert len(text) <= 30


def share_told_apart(kind, probes):
    """The exact chance that the best possible answer after these probes is right."""
    classes = np.zeros(kind.size, np.int64)
    for probe in probes:
        replies = np.unique(kind.replies(probe, kind.table), return_inverse=True)[1]
        classes = np.unique(classes * kind.size + replies, return_inverse=True)[1]
    return (classes.max() + 1) / kind.size


@pytest.mark.parametrize(("name", "level"), GAMES)
def test_the_budget_fits_the_plan_but_not_brute_force(name, level):
    kind, rng = kind_of(name, level), random.Random(0)
    obvious = [kind.obvious_probe(index) for index in range(kind.probes)]
    if kind.listed:
        assert len(kind.table) == kind.size
        assert level == 1 or share_told_apart(kind, obvious) < 0.25
    else:
        # No player can tell more secrets apart than there are lists of replies.
        spread = max(*kind.values, 0) - min(*kind.values, 0)
        replies = math.prod(spread * sum(map(abs, kind.weights(probe))) + 1 for probe in obvious)
        assert replies / kind.size < 0.01
    if kind.listed and kind.plan:
        assert share_told_apart(kind, kind.plan) >= (0.995 if name == "recurrence" else 1)
        return
    for _ in range(4 if kind.listed else 10):
        secret, evidence = kind.draw(rng), []
        while probe := kind.next_probe(evidence):
            evidence.append((probe, kind.reply(probe, secret)))
        assert len(evidence) <= kind.probes
        assert kind.fit(evidence, rng) == secret


@pytest.mark.parametrize("level", range(1, 6))
def test_the_stated_equation_is_the_one_that_the_secret_solves(level):
    kind = kind_of("ode", level)
    y = sympy.sympify(kind.write((1,) * kind.length))
    left = kind.rules.split("equation ")[1].split(" = 0")[0]
    total = 0
    for term in left.replace("- ", "-").replace("+ ", "").split():
        factor, order = term.split("y")
        total += int({"": 1, "-": -1}.get(factor, factor)) * y.diff(x, int(order[2]) if "^" in order else len(order))
    assert sympy.expand(total) == 0


@pytest.mark.parametrize(
    ("name", "level", "text", "written"),
    [
        ("polynomial", 1, "f(x) = (x² + 2)(3x^{5} + 1)", "3*x^7 + 6*x^5 + x^2 + 2"),
        ("polynomial", 3, "(x - y)(x + y) + 4", "x^2 - y^2 + 4"),
        ("polynomial", 1, "x^8 + 1", None),
        ("polynomial", 1, "x + 1 + x^2/10^20", None),
        ("polynomial", 1, "|x|", None),
        ("rational", 3, r"\frac{x + 5}{x^2 + x - 2}", "-1/(x + 2) + 2/(x - 1)"),
        ("rational", 3, "1/(x - 5)", None),
        ("closed_form", 3, "s(n) = n(n - 1) + 2cos(pi n)", "n^2 - n + 2*(-1)^n"),
        ("closed_form", 3, "(-1)^(n+1)", "-(-1)^n"),
        ("closed_form", 1, "n + n(n-1)(n-2)(n-3)", None),
        ("closed_form", 1, "1/n", None),
        ("closed_form", 1, "n/2", None),
        ("ode", 3, r"y = 2\cosh x - \sin(x)", "exp(x) + exp(-x) - sin(x)"),
        ("ode", 1, "sqrt(2) sin(x + pi/4)", "sin(x) + cos(x)"),
        ("ode", 1, "sin(x) + i", None),
        ("matrix", 1, r"\begin{pmatrix} 1 & 4/2 \\ 3 & 0 \end{pmatrix}", "[[1, 2], [3, 0]]"),
        ("matrix", 3, "[[1,1,1,1], [-1,0,1,1], [-1,-1,0,1], [-1,-1,-1,0]]", None),
        ("matrix", 3, "[[0,1,1,1], [1,0,1,1], [1,1,0,1], [1,1,1,0]]", None),
        ("permutation", 1, "(2, 1, 3, 5, 4)", "[2, 1, 3, 5, 4]"),
        ("permutation", 1, "2 1 3 5 4", "[2, 1, 3, 5, 4]"),
        ("recurrence", 2, "1 -2 0 4 -4", "[1, -2, 0, 4, -4]"),
        ("permutation", 1, "p2 = 1, p1 = 2, p_3 = 3, p₄ = 5, p_{5} = 4", "[2, 1, 3, 5, 4]"),
        ("recurrence", 1, "c4=2, c1=3, c2=5, c3=4", "[3, 5, 4, 2]"),
        ("recurrence", 1, "a(n) = 2a(n-4) + 3*a(n - 1) + 5a(n-2) + a(n-3)", "[3, 5, 1, 2]"),
        ("recurrence", 2, "a_n = a_{n-1} - 4a_{n-5}", "[1, 0, 0, 0, -4]"),
        ("recurrence", 2, "a(n) = a(n-1) + 1", None),
        ("recurrence", 2, "a(n) = a(n-1) + a(n-2)^2", None),
        ("residues", 3, "N = 12,345", "12345"),
        ("gcd", 1, "2^3", "8"),
        ("gcd", 1, "8.0000001", None),
        ("graph", 1, "{(3, 1), (2, 4)}", "1-3, 2-4"),
        ("graph", 1, "4–2 and 13", "1-3, 2-4"),
        ("graph", 1, "None", "none"),
    ],
)
def test_equivalent_forms_are_read_and_near_misses_are_not(name, level, text, written):
    kind = kind_of(name, level)
    coordinates = kind.read(text)
    assert (coordinates and kind.write(coordinates)) == written
