"""Carrying an expression into a ring or field where equality is decided exactly.

Only sums, products and whole powers of the generators cross over. Roots, absolute values, complex numbers and
everything else that has a branch or a sign to hide stay outside.
"""

from collections.abc import Callable
from functools import reduce
from operator import add, mul
from typing import Any

from sympy import QQ, Expr

from ....services.maths import Unreadable

MAX_POWER = 60


def in_ring(expression: Expr, ring: Any) -> Any:
    """A polynomial with rational coefficients."""
    generators = dict(zip(ring.symbols, ring.gens, strict=True))
    return _carry(expression, ring, generators.get, "Use polynomials with rational coefficients only.", divide=False)


def in_field(expression: Expr, field: Any, generator: Callable[[Expr], Any], refusal: str) -> Any:
    """A quotient of polynomials in lowest terms. `generator` gives a building block's image, or None."""
    return _carry(expression, field, generator, refusal, divide=True)


def _carry(expression: Expr, domain: Any, generator: Callable[[Expr], Any], refusal: str, divide: bool) -> Any:
    def image(part: Expr) -> Any:
        if part.is_Rational:
            return domain(QQ.from_sympy(part))
        if (block := generator(part)) is not None:
            return block
        if part.is_Add or part.is_Mul:
            return reduce(add if part.is_Add else mul, map(image, part.args))
        if not (part.is_Pow and part.exp.is_Integer and (divide or part.exp > 0)):
            raise Unreadable(refusal)
        base, exponent = image(part.base), whole_power(part.exp)
        if exponent > 0:
            return base**exponent
        if not base:
            raise Unreadable("That divides by zero.")
        return domain.one / base**-exponent

    return image(expression)


def whole_power(exponent: Expr) -> int:
    if abs(exponent) > MAX_POWER:
        raise Unreadable(f"Powers above {MAX_POWER} are not accepted.")
    return int(exponent)
