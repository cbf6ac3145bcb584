"""sympy's operations, refused before they start where the result would be huge or undefined."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial

import sympy
from sympy import Expr
from sympy.polys.polyerrors import BasePolynomialError

from .verdict import Unreadable

MAX_BITS = 200_000
MAX_EXPONENT = 100_000
MAX_FACTORIAL = 10_000
_MAX_RADICAND_BITS = 2000
_TOO_LARGE = "A number is too large to work out."


@contextmanager
def blaming_the_text() -> Iterator[None]:
    """sympy meets nonsense, such as the larger of i and 1, with errors of many types."""
    try:
        yield
    except (ArithmeticError, ValueError, TypeError, NotImplementedError, RecursionError, BasePolynomialError):
        raise Unreadable("That has no value that can be worked out.") from None


def bits(expression: Expr) -> int:
    """The size of the longest whole number in an expression."""
    return max((max(abs(r.p), r.q).bit_length() for r in expression.atoms(sympy.Rational)), default=0)


def checked(value: Expr) -> Expr:
    if value.has(sympy.nan, sympy.zoo, sympy.oo, -sympy.oo, sympy.AccumBounds):
        raise Unreadable("That is undefined or infinite, as a division by zero is.")
    if bits(value) > MAX_BITS:
        raise Unreadable(_TOO_LARGE)
    return value


def product(factors: list[Expr]) -> Expr:
    if sum(map(bits, factors)) > 2 * MAX_BITS:
        raise Unreadable(_TOO_LARGE)
    return checked(sympy.Mul(*factors))


def power(base: Expr, exponent: Expr) -> Expr:
    if base == 0 and exponent == 0:
        raise Unreadable("0^0 is undefined.")
    if base not in (0, 1, -1, sympy.I):
        # sympy multiplies out the rational part of each term, as in exp(1000*log(2)).
        size = max(abs(term.as_coeff_Mul()[0]) for term in sympy.Add.make_args(exponent))
        if size > MAX_EXPONENT or size * (bits(base) - 1) > MAX_BITS:
            raise Unreadable(_TOO_LARGE)
        if not exponent.is_Integer and bits(base) > _MAX_RADICAND_BITS:
            raise Unreadable(_TOO_LARGE)
    if exponent.is_Rational and exponent.q > 1 and exponent.q % 2 and base.is_number and base.is_negative:
        return checked((-1) ** (exponent.p % 2) * (-base) ** exponent)  # An odd root of a negative number is real.
    return checked(base**exponent)


def _counting(function: Callable[..., Expr], *arguments: Expr) -> Expr:
    smallest = min((abs(a) for a in arguments if a.is_Rational), default=0)
    if smallest > MAX_FACTORIAL or (len(arguments) > 1 and smallest * bits(arguments[0]) > MAX_BITS):
        raise Unreadable(_TOO_LARGE)
    return function(*arguments)


def _logarithm(value: Expr, base: Expr = sympy.E) -> Expr:
    if base in (0, 1):
        raise Unreadable("A logarithm cannot have the base 0 or 1.")
    return sympy.log(value, base)


_CIRCULAR = ("sin", "cos", "tan", "cot", "sec", "csc", "sinh", "cosh", "tanh", "coth")
FUNCTIONS: dict[str, Callable[..., Expr]] = {
    **{name: getattr(sympy, name) for name in _CIRCULAR},
    **{prefix + name: getattr(sympy, f"a{name}") for name in _CIRCULAR for prefix in ("a", "arc")},
    **dict.fromkeys(("abs", "Abs"), sympy.Abs),
    **dict.fromkeys(("ceil", "ceiling"), sympy.ceiling),
    **dict.fromkeys(("binom", "binomial", "comb"), partial(_counting, sympy.binomial)),
    **dict.fromkeys(("gamma", "Gamma"), partial(_counting, sympy.gamma)),
    **dict.fromkeys(("max", "Max"), sympy.Max),
    **dict.fromkeys(("min", "Min"), sympy.Min),
    "factorial": partial(_counting, sympy.factorial),
    "factorial2": partial(_counting, sympy.factorial2),
    "floor": sympy.floor,
    "exp": lambda value: power(sympy.E, value),
    "cbrt": lambda value: power(value, sympy.Rational(1, 3)),
    "ln": lambda value: _logarithm(value),
    "log": _logarithm,
    "log2": lambda value: _logarithm(value, sympy.Integer(2)),
    "log10": lambda value: _logarithm(value, sympy.Integer(10)),
}


def apply(name: str, *arguments: Expr) -> Expr:
    """One of `FUNCTIONS`."""
    return checked(FUNCTIONS[name](*arguments))
