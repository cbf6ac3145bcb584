"""Calculus: integrals of products of sines, and power series with binomial coefficients."""

import math
import random
from fractions import Fraction

from .problem import Givens, Problem, ProblemKind, polynomial, signed


def _draw_sines(rng: random.Random, level: int) -> Givens:
    count, largest = ((2, 400), (2, 200), (3, 40), (4, 25), (6, 20))[level - 1]
    rates = sorted(rng.randint(3, largest) for _ in range(count))
    # The excess decides how many corners of the box are cut off, and so how much inclusion and exclusion it takes.
    if level == 1:
        excess = -rng.randint(1, 50)
    elif level <= 3:
        excess = rng.randint(1, 2 * rates[0] - 1)
    elif level == 4:
        excess = 2 * rates[0] + rng.randint(1, rates[1])
    else:
        excess = 2 * (rates[0] + rates[1]) + rng.randint(1, 3)
    return {"rates": [sum(rates) - excess, *rates]}


def _corners(excess: int, rates: list[int]) -> list[tuple[int, int]]:
    """The sign and the depth of each term of the inclusion and exclusion."""
    corners = [(1, excess)] if excess > 0 else []
    for rate in rates:
        corners += [(-sign, depth - 2 * rate) for sign, depth in corners if depth > 2 * rate]
    return corners


def _sine_integral(rates: list[int]) -> Fraction:
    first, *others = rates
    n = len(others)
    cut = sum(sign * depth**n for sign, depth in _corners(sum(others) - first, others))
    return Fraction(math.prod(others), 2) - Fraction(cut, 2**n * math.factorial(n))


def _pose_sines(level: int, rates: list[int]) -> Problem:
    def named(some: list[int]) -> str:
        return f"J({', '.join(map(str, some))})"

    setting = (
        "Let J(a1, ..., an) be 1/pi times the integral of sin(a1 x) sin(a2 x) ... sin(an x)/x^n over x from 0 to "
        "infinity."
    )
    if level == 1:
        setting += " You may use that J(a) = 1/2 for every a > 0."
    n = len(rates) - 1
    terms = " ".join(
        f"{'+' if sign > 0 else '-'} {depth}^{n}" for sign, depth in _corners(sum(rates[1:]) - rates[0], rates[1:])
    )
    method = (
        "sin(a x)/(a x) is the characteristic function of a uniform variable on [-a, a]. By Fourier inversion, "
        "J(a, b1, ..., bn) is b1 ... bn/2 times the chance that a sum of independent uniform variables on [-bi, bi] "
        "lies in [-a, a]. With e = b1 + ... + bn - a, inclusion and exclusion turns this into "
        "b1 ... bn/2 - T/(2^n n!), where T is the sum of (-1)^|S| (e - 2 sum(S))^n over the subsets S of the b's for "
        f"which e - 2 sum(S) is positive. For {named(rates)}, T = {terms.removeprefix('+ ') or 0}."
    )
    simpler = [rates[:-1], [rates[0], *rates[2:]]] if level > 1 else [rates[:2], rates[::2]]
    steps = [(named(some), _sine_integral(some)) for some in simpler]
    return Problem(setting, steps, named(rates), _sine_integral(rates), method)


def _draw_series(rng: random.Random, level: int) -> Givens:
    r = max(1, level - 1)
    bottom = rng.randint(2 * r, 4 * r + 4)
    y = 1 + Fraction(rng.choice((-1, 1)) * rng.randint(1, max(1, bottom // (2 * r))), bottom + r)
    weight = [signed(rng, 200), signed(rng, 60), *([rng.randint(1, 5)] if level > 1 else [])]
    x = (y - 1) / y**r
    if abs(x) * r**r >= Fraction(9, 10) * (r - 1) ** (r - 1):
        return _draw_series(rng, level)
    return {"x": [x.numerator, x.denominator], "weight": weight}


def _pose_series(level: int, x: list[int], weight: list[int]) -> Problem:
    r, point = max(1, level - 1), Fraction(*x)
    # In lowest terms y = top/bottom makes the denominator of x equal to top^r.
    top = round(point.denominator ** (1 / r))
    candidates = (Fraction(top, bottom) for bottom in range(top * (r - 1) // r + 1, 2 * top + 1))
    y = next(y for y in candidates if y - 1 == point * y**r)
    d = r - (r - 1) * y
    plain, once = y / d, r * y * (y - 1) / d**3
    twice = r * ((2 * y - 1) * d + 3 * (r - 1) * y * (y - 1)) * y * (y - 1) / d**5
    term = f"({point})^n" if r == 1 else f"binomial({r}n, n) ({point})^n"
    if r == 1:
        method = (
            "The geometric series gives 1/(1 - x). Applying x d/dx once and twice gives x/(1 - x)^2 and "
            f"x (1 + x)/(1 - x)^3 for the sums weighted by n and n^2. Put x = {point}."
        )
    else:
        method = (
            f"Let y be the power series with y = 1 + x y^{r}; at x = {point} it is {y}. By Lagrange inversion the sum "
            f"of binomial({r}n, n) x^n is y/D with D = {r} - {r - 1} y, and x dy/dx = y (y - 1)/D. Applying x d/dx "
            f"gives {r} y (y - 1)/D^3 for the sum weighted by n, and once more {twice} for that weighted by n^2."
        )
    return Problem(
        f"Let t(n) = {term}. Sums below run over n = 0, 1, 2, ...",
        [("the sum of t(n)", plain), ("the sum of n t(n)", once)],
        f"the sum of ({polynomial(weight, 'n')}) t(n)",
        sum(c * moment for c, moment in zip(weight, (plain, once, twice), strict=False)),
        method,
    )


SINE_INTEGRALS = ProblemKind(_draw_sines, _pose_sines)
SERIES = ProblemKind(_draw_series, _pose_series)
