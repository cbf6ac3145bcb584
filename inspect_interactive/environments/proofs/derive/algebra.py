"""Algebra: sums over the roots of a polynomial, and recurrences that hide a linear one."""

import math
import random
from fractions import Fraction

from .problem import Givens, Problem, ProblemKind, evaluate, polynomial, signed


def _derivative(f: list[int]) -> list[int]:
    return [power * coefficient for power, coefficient in enumerate(f)][1:]


def _draw_roots(rng: random.Random, level: int) -> Givens:
    while True:
        t = signed(rng, (20, 9, 5, 3, 5)[level - 1], 1 if level == 4 else 2)
        if level == 5:
            n, scale = rng.randint(5, 10), signed(rng, 300)
            f = [-(n - 1) * scale * t, n * scale, *[0] * (n - 2), 1]
        else:
            f = [*(signed(rng, 30 if level <= 2 else 9) for _ in range(level + 1)), 1]
        if level == 4:
            q = [rng.randint(3, 7), t, 1]
            if any(_remainder(f, q)):
                return {"f": f, "q": q}
        elif evaluate(f, t):
            return {"f": f} if level == 5 else {"f": f, "t": t}


def _remainder(f: list[int], q: list[int]) -> tuple[int, int]:
    """The a and b for which f = a x + b modulo the monic quadratic q."""
    a = b = 0
    for coefficient in reversed(f):
        a, b = b - a * q[1], coefficient - a * q[0]
    return a, b


def _pole_sums(f: list[int], t: int) -> tuple[Fraction, Fraction, Fraction]:
    """The sums over the roots of 1/(t - r), 1/(t - r)^2 and r^2/(t - r)^2."""
    value, slope = evaluate(f, t), _derivative(f)
    first = Fraction(evaluate(slope, t), value)
    second = first**2 - Fraction(evaluate(_derivative(slope), t), value)
    return first, second, t * t * second - 2 * t * first + len(f) - 1


def _pose_roots(level: int, f: list[int], t: int = 0, q: list[int] | None = None) -> Problem:
    setting = (
        f"Let f(x) = {polynomial(f, 'x')}. Sums and products below run over its complex roots r, with multiplicity."
    )
    if q is not None:
        return _over_quadratic(setting, f, q)
    if level == 5:
        return _over_slopes(setting, f)
    first, second, squares = _pole_sums(f, t)
    gap = f"({t} - r)"
    steps = [(f"the product of {gap}", Fraction(evaluate(f, t))), (f"the sum of 1/{gap}", first)]
    method = f"With t = {t}, the product of (t - r) is f(t), and the sum of 1/(t - r) is f'(t)/f(t)."
    if level < 3:
        method += f" Now r^2/(t - r) = t^2/(t - r) - t - r, and the roots add up to {-f[-2]}."
        return Problem(setting, steps, f"the sum of r^2/{gap}", t * t * first - (len(f) - 1) * t + f[-2], method)
    method += (
        " Differentiating in t, the sum of 1/(t - r)^2 is V^2 - f''(t)/f(t)."
        " Finally r^2/(t - r)^2 = t^2/(t - r)^2 - 2t/(t - r) + 1."
    )
    return Problem(setting, [*steps, (f"the sum of 1/{gap}^2", second)], f"the sum of r^2/{gap}^2", squares, method)


def _over_quadratic(setting: str, f: list[int], q: list[int]) -> Problem:
    (a, b), (c, d) = _remainder(f, q), _remainder(_derivative(f), q)
    norm = a * a * q[0] - a * b * q[1] + b * b
    plain = Fraction(a * d - b * c, norm)
    weighted = Fraction(b * c * q[1] - a * c * q[0] - b * d, norm)
    shown = f"({polynomial(q, 'r')})"
    method = (
        f"Let s and s' be the roots of q(x) = {polynomial(q, 'x')}. Modulo q, f is {polynomial([b, a], 'x')} and f' is "
        f"{polynomial([d, c], 'x')}. The product of q(r) equals f(s) f(s'). By partial fractions, with g = f'/f, the "
        "sum of 1/q(r) is -(g(s) - g(s'))/(s - s'), and that of r/q(r) is -(s g(s) - s' g(s'))/(s - s')."
    )
    steps = [(f"the product of {shown}", Fraction(norm)), (f"the sum of 1/{shown}", plain)]
    return Problem(setting, steps, f"the sum of r/{shown}", weighted, method)


def _over_slopes(setting: str, f: list[int]) -> Problem:
    n = len(f) - 1
    scale = (n - 1) * f[1]
    t = -n * f[0] // scale
    first, second, _ = _pole_sums(f, t)
    # r^3/(t - r)^2 = t^3/(t - r)^2 - 3t^2/(t - r) + 2t + r, and the roots add up to 0.
    cubes = t**3 * second - 3 * t * t * first + 2 * t * n
    steps = [
        ("the product of f'(r)", Fraction(scale**n * evaluate(f, t), (-1) ** n * f[0])),
        ("the sum of 1/(r f'(r))^2", second / scale**2),
    ]
    method = (
        f"At a root, f(r) = 0 removes the high power from r f'(r), leaving r f'(r) = {scale}(t - r) with t = {t}. "
        "The product of (t - r) is f(t), the sum of 1/(t - r) is f'(t)/f(t), and the sum of 1/(t - r)^2 is "
        f"(f'(t)/f(t))^2 - f''(t)/f(t). The goal is the sum of r^3/(t - r)^2 divided by ({scale})^2, where "
        "r^3/(t - r)^2 = t^3/(t - r)^2 - 3t^2/(t - r) + 2t + r and the roots add up to 0."
    )
    return Problem(setting, steps, "the sum of r/f'(r)^2", cubes / scale**2, method)


def _draw_recurrence(rng: random.Random, level: int) -> Givens:
    last = rng.randint(15, 45)
    if level <= 2:
        drift = [signed(rng, 20) for _ in range(level)]
        return {"start": [rng.randint(21, 60)], "rule": [signed(rng, 5, 2), *drift], "last": last}
    if level == 3:
        low = rng.randint(1, 9)
        high, shift = low + rng.randint(1, 6), rng.randint(1, 6)
        return {"start": [high + rng.randint(1, 9)], "rule": [low + high + shift, low * high, shift], "last": last}
    small = rng.randint(2, 6)
    large, a, b = small + rng.randint(1, 5), rng.randint(1, 25), rng.randint(1, 25)
    givens = {"start": [a + b, a * large + b * small], "rule": [a * b * (large - small) ** 2, large * small]}
    return givens if level == 5 else {**givens, "last": last}


def _integer_roots(total: int, product: int) -> tuple[int, int]:
    gap = math.isqrt(total * total - 4 * product)
    return (total + gap) // 2, (total - gap) // 2


def _pose_recurrence(level: int, start: list[int], rule: list[int], last: int = 0) -> Problem:
    if level <= 2:
        return _affine(start[0], rule[0], rule[1:], last)
    return _fractional(start[0], rule[0], rule[1], rule[2], last) if level == 3 else _quadratic(start, rule, last)


def _affine(start: int, ratio: int, drift: list[int], last: int) -> Problem:
    slope = Fraction(sum(drift[1:]), 1 - ratio)
    offset = (drift[0] - slope) / (1 - ratio)
    rule = f"{ratio} x(n) + {polynomial(drift, 'n')}".replace("+ -", "- ")
    growth = f"{ratio}^n" if ratio > 0 else f"({ratio})^n"
    setting = f"A sequence has x(0) = {start} and x(n+1) = {rule} for n >= 0."
    steps = [("x(1)", Fraction(ratio * start + drift[0])), (f"the limit of x(n)/{growth}", start - offset)]
    particular = f"({slope}) n + ({offset})" if slope else offset
    method = (
        f"The sequence p(n) = {particular} obeys the same rule, so x(n) - p(n) is geometric with ratio "
        f"{ratio}, and x(n) = p(n) + V {growth}."
    )
    return Problem(setting, steps, f"x({last})", slope * last + offset + (start - offset) * ratio**last, method)


def _fractional(start: int, a: int, b: int, shift: int, last: int) -> Problem:
    high, low = _integer_roots(a - shift, b)
    ratio, first = Fraction(low + shift, high + shift), Fraction(start - high, start - low)
    setting = f"A sequence has x(0) = {start} and x(n+1) = ({a} x(n) - {b})/(x(n) + {shift}) for n >= 0."
    steps = [
        ("the limit of x(n)", Fraction(high)),
        ("the limit of (x(n+1) - U)/(x(n) - U)", ratio),
        ("the limit of (x(n) - U)/V^n", first * (high - low)),
    ]
    method = (
        f"The map has the fixed points {high} and {low}, and each step multiplies y = (x - {high})/(x - {low}) by "
        f"{ratio}. So y(n) = ({first}) ({ratio})^n, and x(n) = ({high} - {low} y(n))/(1 - y(n))."
    )
    y = first * ratio**last
    return Problem(setting, steps, f"x({last})", (high - low * y) / (1 - y), method)


def _quadratic(start: list[int], rule: list[int], last: int) -> Problem:
    (x0, x1), (c, k) = start, rule
    x2 = (x1 * x1 + c) // x0
    total = (x2 + k * x0) // x1
    large, small = _integer_roots(total, k)
    a = (x1 - small * x0) // (large - small)
    setting = f"A sequence has x(0) = {x0}, x(1) = {x1} and x(n+2) x(n) = x(n+1)^2 + {c} * {k}^n for n >= 0."
    steps = [("the limit of x(n+1)/x(n)", Fraction(large)), ("the limit of x(n)/U^n", Fraction(a))]
    method = (
        f"Eliminating the power of {k} between two successive equations shows that (x(n+2) + {k} x(n))/x(n+1) is "
        f"constant, equal to {total}. So x(n) = {a} * {large}^n + {x0 - a} * {small}^n."
    )
    if last:
        return Problem(setting, steps, f"x({last})", a * large**last + (x0 - a) * small**last, method)
    method += (
        f" With q(n) = x(n+1)/x(n), the term {k}^n/(x(n) x(n+1)) is (q(n+1) - q(n))/{c}, and {k}^n/(x(n) x(n+2)) is "
        f"(q(n+2) - q(n))/{c * total}. Both sums telescope."
    )
    steps.append((f"the sum over n >= 0 of {k}^n/(x(n) x(n+1))", (large - Fraction(x1, x0)) / c))
    answer = (2 * large - Fraction(x1, x0) - Fraction(x2, x1)) / (c * total)
    return Problem(setting, steps, f"the sum over n >= 0 of {k}^n/(x(n) x(n+2))", answer, method)


ROOT_SUMS = ProblemKind(_draw_roots, _pose_roots)
RECURRENCE = ProblemKind(_draw_recurrence, _pose_recurrence)
