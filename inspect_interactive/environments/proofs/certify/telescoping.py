"""The value of a series, proved by a telescoping term. A false value is refuted by proving the right one."""

import random
from dataclasses import dataclass
from typing import Any

import sympy
from sympy import Expr, Rational

from ....services.maths import Unreadable
from .exact import in_field
from .kind import CertifiedClaim, ClaimKind, Statement, nonzero, show, verdict_flaw

FIELD, K = sympy.field("k", sympy.QQ)


@dataclass(frozen=True)
class Weight:
    """A factor h(k) that is nowhere zero."""

    first: Rational
    ratio: Any
    """h(k+1)/h(k)."""
    degree: int | None = None
    """The highest degree of a rational function whose product with h tends to 0; None for any."""


WEIGHTS = {
    "1": Weight(Rational(1), FIELD.one, -1),
    "(1/2)^k": Weight(Rational(1, 2), FIELD.one / 2),
    "(-1/2)^k": Weight(Rational(-1, 2), -FIELD.one / 2),
    "(2/3)^k": Weight(Rational(2, 3), FIELD.one * 2 / 3),
    "1/k!": Weight(Rational(1), 1 / (K + 1)),
    "2^k/k!": Weight(Rational(2), 2 / (K + 1)),
    "binomial(2*k, k)/4^k": Weight(Rational(1, 2), (2 * K + 1) / (2 * K + 2), 0),
}
_BY_LEVEL = {
    1: ("1",),
    2: ("(1/2)^k", "(-1/2)^k", "(2/3)^k"),
    3: ("1",),
    4: ("1/k!", "2^k/k!"),
    5: ("binomial(2*k, k)/4^k",),
}


def rational_function(expression: Expr) -> Any:
    refusal = "Use a quotient of polynomials in k with rational coefficients, and leave h(k) out."
    return in_field(expression, FIELD, {FIELD.symbols[0]: K}.get, refusal)


def shifted(function: Any, by: int = 1) -> Any:
    k = FIELD.ring.gens[0]
    return FIELD(function.numer.compose(k, k + by)) / FIELD(function.denom.compose(k, k + by))


def difference(r: Any, weight: Weight) -> Any:
    """The f for which f*h is the difference of successive values of r*h."""
    return r - weight.ratio * shifted(r)


def first_value(r: Any, weight: Weight) -> Expr:
    return sympy.QQ.to_sympy(r.numer(1) / r.denom(1)) * weight.first


class Telescoping(ClaimKind):
    name = "telescoping"
    step = "whether left and right are the same quotient of polynomials in k"

    def draw(self, rng: random.Random, level: int) -> dict[bool, CertifiedClaim]:
        h = rng.choice(_BY_LEVEL[level])
        degree = {1: 0, 5: 2}.get(level, 1)
        below = _denominator(rng, level)
        while True:
            above = rng.randint(2, 12) + sum(nonzero(rng, 3) * K**power for power in range(1, degree + 1))
            # The false value is the true one of a neighbouring series, so it looks no different.
            r, neighbour = rng.sample([above / below, (above + 1) / below], 2)
            values = [first_value(function, WEIGHTS[h]) for function in (r, neighbour)]
            if all(values) and r.denom.degree() == neighbour.denom.degree() == below.numer.degree():
                break
        f = difference(r, WEIGHTS[h])
        denominator = sympy.factor(f.denom.as_expr()) if level < 3 else f.denom
        above_text = show(f.numer) if f.numer.is_ground else f"({show(f.numer)})"
        formulas = {"f": f"{above_text}/({show(denominator)})"}
        return {
            true: CertifiedClaim(
                Statement(self.name, ["k"], formulas, {"h": h, "value": show(value)}), show(values[0], r)
            )
            for true, value in zip((True, False), values, strict=True)
        }

    def claim(self, statement: Statement) -> str:
        return (
            f"The sum of f(k)*h(k) over k = 1, 2, 3, ... equals {statement.given['value']}, where\n"
            f"{statement.definitions}\n  h = {statement.given['h']}"
        )

    def instructions(self, statement: Statement) -> str:
        return (
            "For either verdict the certificate is `S, R`. S is the right value of the sum, a rational number: the "
            "claimed one if the claim is true, another if it is false. R is a quotient of polynomials in k with "
            "rational coefficients such that T(k) = R(k)*h(k) satisfies T(k) - T(k+1) = f(k)*h(k) identically, T(k) "
            "tends to 0, and T(1) = S. Give R alone, without the factor h."
        )

    def parts(self, statement: Statement, verdict: bool) -> list[str]:
        return ["S", "R"]

    def examples(self, statement: Statement) -> dict[bool, str]:
        return dict.fromkeys((True, False), "1/2, k/(k^9 + 1)")

    def flaw(self, statement: Statement, verdict: bool, certificate: list[Expr]) -> str | None:
        value, term = certificate
        if not value.is_Rational:
            raise Unreadable("The first item, S, must be a rational number.")
        r, weight = rational_function(term), WEIGHTS[statement.given["h"]]
        if any(root >= 1 and root.is_Integer for root in sympy.Poly(r.denom.as_expr(), *FIELD.symbols).ground_roots()):
            return "R has a pole at a term of the sum"
        if difference(r, weight) - rational_function(statement.formula("f")):
            return "T(k) - T(k+1) is not f(k)*h(k)"
        if weight.degree is not None and r.numer.degree() - r.denom.degree() > weight.degree:
            return "T(k) does not tend to 0"
        if first_value(r, weight) != value:
            return "T(1) is not S"
        return verdict_flaw(verdict, value == statement.read(statement.given["value"]))

    def holds(self, statement: Statement, left: Expr, right: Expr) -> bool:
        return not rational_function(left) - rational_function(right)


def _denominator(rng: random.Random, level: int) -> Any:
    """Positive for every k >= 1."""
    if level < 3:
        return rng.randint(1, 3) * K + rng.randint(1, 7)
    quadratic = K**2 + rng.randint(-1, 2) * K + rng.randint(2, 5)
    return quadratic if level < 5 else (2 * K + rng.choice((-1, 1, 3))) * quadratic
