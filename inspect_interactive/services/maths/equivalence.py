"""Whether two expressions have the same value. This grades answers; it is no proof of an identity."""

import random
import threading
from collections.abc import Iterator
from typing import Literal

import mpmath
import sympy
from sympy import Expr

from ...core.seeds import stream
from .arithmetic import blaming_the_text
from .numeric import Evaluation, NoValue
from .verdict import Unreadable

Point = dict[sympy.Symbol, sympy.Rational]

_MARGIN_BITS = 200
_ENOUGH_POINTS = 3
_SMOOTH = (sympy.exp, sympy.sin, sympy.cos, sympy.tan, sympy.cot, sympy.sec, sympy.csc, sympy.sinh, sympy.cosh)
_COUNTING = (sympy.factorial, sympy.factorial2, sympy.binomial)
_local = threading.local()


def equal(a: Expr, b: Expr) -> bool:
    """Exact for rationals; otherwise at a precision that grows with the numbers involved.

    Variables are real, or whole numbers from 0 where they are under a factorial, in the exponent of a negative
    base, or named k, m or n and rounded. Two expressions must agree wherever both are real.
    Raises `Unreadable` where no value can be worked out.
    """
    a, b = sympy.S.One * a, sympy.S.One * b
    if a == b:
        return True
    if any(side.has(sympy.oo, -sympy.oo, sympy.zoo, sympy.nan) for side in (a, b)):
        return False
    with blaming_the_text():
        a, b = (side.xreplace({f: sympy.Rational(str(f)) for f in side.atoms(sympy.Float)}) for side in (a, b))
        if (difference := a - b).is_Rational:
            return bool(difference == 0)
        return _equal_at_points(a, b)


def _equal_at_points(a: Expr, b: Expr) -> bool:
    constant = not (a.free_symbols | b.free_symbols)
    # ln|x| is written to mean more than ln x.
    same_domain = constant or a.has(sympy.Abs) != b.has(sympy.Abs)
    agreed = outside = 0
    for point in _points(a, b):
        try:
            found = _compare_at(a, b, point)
        except NoValue:
            continue
        if found == "differ" or (found == "one is real" and same_domain) or (found != "agree" and constant):
            return False
        agreed += found == "agree"
        outside += found != "agree"
    if agreed >= (1 if constant else _ENOUGH_POINTS):
        return True
    if outside:
        return False
    raise Unreadable("That is undefined, or too large to work out.")


def _compare_at(a: Expr, b: Expr, point: Point) -> Literal["agree", "differ", "one is real", "neither is real"]:
    if not hasattr(_local, "context"):
        _local.context = mpmath.MPContext()
    context = _local.context
    spread = 16
    while True:
        # cos(x) is within x^2 of 1, so a difference can lie several times deeper than any part.
        depth = _MARGIN_BITS + 4 * spread
        context.prec = depth + 2 * spread + _MARGIN_BITS
        left, right = Evaluation(context, point), Evaluation(context, point)
        gap = abs(left.value(a) - right.value(b))
        needed = max(left.spread, right.spread)
        if needed <= spread:
            break
        spread = needed + 8
    if gap < context.ldexp(1, -depth):
        return "agree"
    if left.left_the_reals and right.left_the_reals:
        return "neither is real"
    return "one is real" if left.left_the_reals or right.left_the_reals else "differ"


def _points(a: Expr, b: Expr) -> Iterator[Point]:
    symbols = sorted(a.free_symbols | b.free_symbols, key=str)
    if not symbols:
        yield {}
        return
    both = sympy.Tuple(a, b)
    # Drawn from the expressions themselves, so that nobody can write one that fits known points.
    rng = stream(sympy.srepr(both, order="none"))
    whole = _whole_symbols(both)
    # Max and Min have corners, and sympy does not count them as functions.
    smooth = all(isinstance(f, _SMOOTH) for f in both.atoms(sympy.Function, sympy.Max, sympy.Min)) and all(
        p.exp.is_Integer or not p.base.free_symbols for p in both.atoms(sympy.Pow)
    )
    # Corners and branch points lie near the numbers that are written.
    sizes = sorted({abs(number) for number in both.atoms(sympy.Rational) if number} | {sympy.S.One})
    scales = [1, 1, 1, 1, 1, 2, 2, 4, 4, 10, sympy.Rational(1, 10), 1 / (4 * sizes[-1]), 4 * sizes[-1], 4 / sizes[0]]
    scales += [2 * size for size in rng.sample(sizes, min(6, len(sizes)))] + [4 * sizes[-1] ** 2]
    for index, scale in enumerate([1] * (14 if whole else 4) if smooth else scales * 2):
        point = {}
        for symbol in symbols:
            if symbol in whole:
                small = index if len(whole) == 1 else rng.randint(0, 9)
                point[symbol] = sympy.Integer((small if index < 10 else rng.randint(10, 60)) + bool(symbol.is_positive))
            else:
                # All positive, then all negative, then mixed: with one variable, every scale gets both signs.
                sign = 1 if index < len(scales) else -1 if symbol is symbols[index % len(symbols)] else None
                point[symbol] = _real(rng, scale, 1 if symbol.is_nonnegative else sign)
        yield point
    if not smooth and not whole:
        yield from _sweep(rng, symbols, sizes)
    if both.has(sympy.floor, sympy.ceiling):
        # Steps are at whole numbers and simple fractions, which random reals never hit.
        for step in (*range(37), *(size + shift for size in sizes[-8:] for shift in (-1, 0, 1))):
            steps = [sympy.S.One * step, *(sympy.Integer(rng.randint(0, 36)) for _ in symbols[1:])]
            if all(
                value >= 0 and value.is_Integer for symbol, value in zip(symbols, steps, strict=True) if symbol in whole
            ):
                yield dict(zip(symbols, steps, strict=True))


def _sweep(rng: random.Random, symbols: list[sympy.Symbol], sizes: list[sympy.Rational]) -> Iterator[Point]:
    """Two expressions with corners may part in one short stretch: look in every half unit, and beside each number."""
    places = [(half + _real(rng, sympy.S.One, 1)) / 2 for half in range(-20, 20)]
    for size in rng.sample(sizes, min(6, len(sizes))):
        places += [sign * size + _real(rng, min(size, 1) / sympy.S(16), side) for sign in (1, -1) for side in (1, -1)]
    for index, place in enumerate(places):
        point = {s: place if s is symbols[index % len(symbols)] else _real(rng, 4, None) for s in symbols}
        yield {symbol: abs(value) if symbol.is_nonnegative else value for symbol, value in point.items()}


def _real(rng: random.Random, scale: sympy.Rational, sign: int | None) -> sympy.Rational:
    return (sign or rng.choice((-1, 1))) * scale * sympy.Rational(rng.randrange(2**58, 2**60), 2**60)


def _whole_symbols(expressions: sympy.Tuple) -> set[sympy.Symbol]:
    counts = [f.args[-1] for f in expressions.atoms(*_COUNTING)]
    counts += [p.exp for p in expressions.atoms(sympy.Pow) if p.base.is_number and not p.base.is_positive]
    rounded = sympy.Tuple(*expressions.atoms(sympy.floor, sympy.ceiling)).free_symbols
    counts += [symbol for symbol in rounded if symbol.name in ("k", "m", "n")]
    declared = {symbol for symbol in expressions.free_symbols if symbol.is_integer}
    return declared.union(*(count.free_symbols for count in counts))
