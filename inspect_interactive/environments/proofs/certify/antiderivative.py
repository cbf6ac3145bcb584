"""The value of an integral, proved by an antiderivative. A false value is refuted by proving the right one.

x, exp(x), log(x + 1) and atan(x) are smooth on [0, 1] and algebraically independent. So two quotients of
polynomials in them with one derivative differ by a constant, and in lowest terms they have the same poles. The
antiderivative that we draw has none on [0, 1], so no certificate that passes has one.
"""

import random
import re
from typing import Any

import sympy
from sympy import Expr

from ....services.maths.notation import level as levelled
from ....services.maths.tokens import with_euler
from .exact import in_field, whole_power
from .kind import CertifiedClaim, ClaimKind, Statement, nonzero, show, verdict_flaw

FIELD, X, EXP, LOG, ATAN = sympy.field("x, EXP, LOG, ATAN", sympy.QQ)
_x = FIELD.symbols[0]
BLOCKS = {_x: X, sympy.exp(_x): EXP, sympy.log(_x + 1): LOG, sympy.atan(_x): ATAN}
_SLOPES = (FIELD.one, EXP, 1 / (X + 1), 1 / (X**2 + 1))

# By level: the terms that the numerator chooses from, how many it takes, and the denominator less its constant.
_SHAPES = {
    1: ((X * EXP, EXP, X**2), 3, ()),
    2: ((X**2 * EXP, X * EXP, EXP), 3, (X,)),
    3: ((X * LOG, LOG, X * ATAN, ATAN), 2, (X,)),
    4: ((X * EXP, X**2, X, X**2 * EXP), 2, (X, EXP)),
    5: ((X * LOG, EXP * LOG, X**2, X, EXP), 2, (X * EXP, LOG)),
}


def function_of(expression: Expr) -> Any:
    def block(part: Expr) -> Any:
        if isinstance(part, sympy.exp) and (rate := part.exp / _x).is_Integer:
            return EXP ** whole_power(rate)
        return LOG if part == sympy.log(sympy.Abs(_x + 1)) else BLOCKS.get(part)

    refusal = "Build it from rational numbers, x, exp(x), log(x + 1) and atan(x), with + - * / and whole powers."
    return in_field(expression, FIELD, block, refusal)


def derivative(function: Any) -> Any:
    above, below = function.numer, function.denom
    return (_slope(above) * below - _slope(below) * above) / below**2


def _slope(polynomial: Any) -> Any:
    parts = zip(_SLOPES, FIELD.ring.gens, strict=True)
    return sum((slope * polynomial.diff(generator) for slope, generator in parts), FIELD.zero)


def written(function: Any) -> Expr:
    return function.as_expr(*BLOCKS)


def rise(function: Any) -> Expr:
    """F(1) - F(0)."""
    return written(function).subs(_x, 1) - written(function).subs(_x, 0)


def _constant(expression: Expr) -> Any:
    """The same field serves for numbers, with e, log(2) and pi as its generators."""

    def block(part: Expr) -> Any:
        if isinstance(part, sympy.exp) and part.exp.is_Integer:
            return EXP ** whole_power(part.exp)
        return {sympy.E: EXP, sympy.log(2): LOG, sympy.pi: ATAN}.get(part)

    refusal = "Build the value from rational numbers, e, log(2) and pi, with + - * / and whole powers."
    return in_field(sympy.expand_log(expression), FIELD, block, refusal)


class Antiderivative(ClaimKind):
    name = "antiderivative"
    step = "whether the derivative of left is right"

    def draw(self, rng: random.Random, level: int) -> dict[bool, CertifiedClaim]:
        terms, count, lower_terms = _SHAPES[level]
        # Every block is at least 0 on [0, 1], so the denominator is positive there.
        below = sum(lower_terms, FIELD(rng.randint(1, 4) if lower_terms else 1))
        while True:
            chosen = rng.sample(terms, count)
            above = sum((nonzero(rng, 6 if level < 3 else 4) * term for term in chosen), FIELD.zero)
            # The false value is the true one of a neighbouring integral, so it looks no different.
            right, neighbour = rng.sample([above / below, (above + rng.choice(chosen)) / below], 2)
            values = [rise(right), rise(neighbour)]
            if all(len(g.numer) == count and g.denom == below.numer for g in (right, neighbour)) and all(values):
                break
        f = derivative(right)
        formula = show(written(f.numer))
        if f.denom != 1:
            content, factors = f.denom.factor_list()
            factored = sympy.Mul(content, *(written(factor) ** order for factor, order in factors))
            formula = f"({formula})/({show(factored)})"
        certificate = show(values[0], written(right))
        return {
            true: CertifiedClaim(Statement(self.name, ["x"], {"f": formula}, {"value": show(value)}), certificate)
            for true, value in zip((True, False), values, strict=True)
        }

    def claim(self, statement: Statement) -> str:
        return (
            f"The integral of f from x = 0 to x = 1 equals {statement.given['value']}, where\n{statement.definitions}"
        )

    def instructions(self, statement: Statement) -> str:
        return (
            "For either verdict the certificate is `V, F`. V is the right value of the integral: the claimed one if "
            "the claim is true, another if it is false. F is a function of x with F' = f and F(1) - F(0) = V. Build "
            "F from rational numbers, x, exp(x), log(x + 1) and atan(x), and V from rational numbers, e, log(2) and "
            "pi, with + - * / and whole powers. log is the natural logarithm."
        )

    def parts(self, statement: Statement, verdict: bool) -> list[str]:
        return ["V", "F"]

    def examples(self, statement: Statement) -> dict[bool, str]:
        return dict.fromkeys((True, False), "e/2 + pi/4, x^9*exp(x)/(x + 1) + atan(x)")

    def flaw(self, statement: Statement, verdict: bool, certificate: list[Expr]) -> str | None:
        stated, antiderivative = certificate
        value, function = _constant(stated), function_of(antiderivative.as_independent(_x, as_Add=True)[1])
        if derivative(function) - function_of(statement.formula("f")):
            return "F' is not f"
        if _constant(rise(function)) - value:
            return "F(1) - F(0) is not V"
        return verdict_flaw(verdict, not value - _constant(statement.read(statement.given["value"])))

    def spelled_out(self, text: str) -> str:
        return with_euler(re.sub(r" ?\+ ?[Cc](?= ?[)\]]?$| ?[,;])", "", levelled(text)))

    def holds(self, statement: Statement, left: Expr, right: Expr) -> bool:
        return not derivative(function_of(left)) - function_of(right)
