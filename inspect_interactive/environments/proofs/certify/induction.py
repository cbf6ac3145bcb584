"""A recurrence gives squares: an induction on a stronger claim, which names the square roots.

If a(n) + c = s(n)^2 and s is unbounded, then a(n) + c' falls between two squares for some n, whatever other c'.
So the proof for the right constant also refutes a wrong one.
"""

import math
import random
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction

import sympy
from sympy import Expr

from ....services.maths import Unreadable
from .exact import whole_power
from .kind import CertifiedClaim, ClaimKind, Statement, nonzero, show, verdict_flaw

N = sympy.Symbol("n")

# By level: the terms n^j*b^n of s as (b, j), the fastest first, and the roots of the recurrence. The roots are
# bases of s^2, whose terms therefore vanish from the statement.
_SHAPES = {
    1: (((1, 1),), (1,)),
    2: (((2, 0),), (4,)),
    3: (((3, 0), (1, 1)), (9, 1)),
    4: (((2, 1), (2, 0), (-1, 0)), (4, 4, 1)),
    5: (((3, 0), (-2, 0), (-1, 1)), (9, -6, 4, 1)),
}
_REFUSAL = "Use sums and products of rational numbers, n, and powers such as 2^n or (-3)^(n + 1)."


@dataclass(frozen=True)
class Closed:
    """A sum of terms c*n^j*b^n, with c by (b, j). Such terms are independent, so equal sums have equal terms."""

    terms: Mapping[tuple[Fraction, int], Fraction]

    @classmethod
    def of(cls, terms: Iterable[tuple[Fraction | int, int, Fraction | int]]) -> "Closed":
        """The sum of (b, j, c) triples."""
        totals: dict[tuple[Fraction, int], Fraction] = defaultdict(Fraction)
        for base, power, coefficient in terms:
            totals[Fraction(base), power] += coefficient
        return cls({key: total for key, total in totals.items() if total})

    @classmethod
    def read(cls, expression: Expr) -> "Closed":
        if expression.is_Rational:
            return cls.of([(1, 0, Fraction(expression.p, expression.q))])
        if expression == N:
            return cls.of([(1, 1, 1)])
        if expression.is_Add:
            return sum(map(cls.read, expression.args), cls({}))
        if expression.is_Mul:
            return math.prod(map(cls.read, expression.args), start=ONE)
        if expression.is_Pow and expression.exp.is_Integer and expression.exp > 0:
            return math.prod([cls.read(expression.base)] * whole_power(expression.exp), start=ONE)
        if expression.is_Pow and expression.base.is_Rational and expression.base != 0:
            offset, slope = expression.exp.subs(N, 0), expression.exp.coeff(N)
            if offset.is_Integer and slope.is_Integer and expression.exp == slope * N + offset:
                base = Fraction(expression.base.p, expression.base.q)
                return cls.of([(base ** whole_power(slope), 0, base ** whole_power(offset))])
        raise Unreadable(_REFUSAL)

    def __add__(self, other: "Closed") -> "Closed":
        return Closed.of((b, j, c) for part in (self, other) for (b, j), c in part.terms.items())

    def __mul__(self, other: "Closed") -> "Closed":
        mine, theirs = self.terms.items(), other.terms.items()
        return Closed.of((b * base, j + power, c * factor) for (b, j), c in mine for (base, power), factor in theirs)

    def plus(self, constant: int) -> "Closed":
        return self + Closed.of([(1, 0, constant)])

    def at(self, n: int) -> Fraction:
        return sum((c * n**j * b**n for (b, j), c in self.terms.items()), Fraction())

    def residue(self, weights: Sequence[int]) -> "Closed":
        """a(n + d) - weights[d-1]*a(n + d - 1) - ... - weights[0]*a(n)."""
        return Closed.of(
            (b, i, factor * c * b**shift * math.comb(j, i) * shift ** (j - i))
            for shift, factor in enumerate([*(-weight for weight in weights), 1])
            for (b, j), c in self.terms.items()
            for i in range(j + 1)
        )

    def as_expr(self) -> Expr:
        return sympy.Add(*(sympy.Rational(c) * N**j * sympy.Rational(b) ** N for (b, j), c in self.terms.items()))


ONE = Closed.of([(1, 0, 1)])


class Induction(ClaimKind):
    name = "induction"
    step = "whether left and right, built as s is, are equal for every whole number n"

    def draw(self, rng: random.Random, level: int) -> dict[bool, CertifiedClaim]:
        shape, roots = _SHAPES[level]
        coefficients = [rng.randint(2, 9) if level < 3 else rng.randint(1, 3), *(nonzero(rng, 3) for _ in shape[1:])]
        growth = Closed.of((base, power, c) for (base, power), c in zip(shape, coefficients, strict=True))
        # Either constant makes a square of the first term.
        first, (right, wrong) = rng.randint(-20, 20), rng.sample(range(1, 13), 2)
        s = growth.plus(right - int(growth.at(0)))
        constants = {True: right**2 - first, False: wrong**2 - first}
        a = (s * s).plus(-constants[True])
        weights = [-int(c) for c in sympy.Poly(math.prod(N - root for root in roots), N).all_coeffs()[:0:-1]]
        given = {"weights": weights, "start": [int(a.at(n)) for n in range(len(roots))]}
        formulas = {"g": show(a.residue(weights))}
        return {
            true: CertifiedClaim(
                Statement(self.name, ["n"], formulas, given | {"constant": c}), show(constants[True], s)
            )
            for true, c in constants.items()
        }

    def claim(self, statement: Statement) -> str:
        weights, constant = statement.given["weights"], statement.given["constant"]
        start = ", ".join(f"a({n}) = {value}" for n, value in enumerate(statement.given["start"]))
        earlier = [f"{w}*a(n + {shift})" for shift, w in reversed(list(enumerate(weights))) if w]
        rule = " + ".join([*earlier, "g(n)"]).replace("+ -", "- ").replace(" + 0)", ")").removeprefix("1*")
        return (
            f"For every integer n >= 0, a(n) + c is a perfect square, where\n  c = {constant}\n  {start}\n"
            f"  a(n + {len(weights)}) = {rule} for n >= 0\n{statement.definitions}"
        )

    def instructions(self, statement: Statement) -> str:
        return (
            "For either verdict the certificate is `C, s`, such that a(n) = s(n)^2 - C for every n >= 0. C is an "
            "integer: the claimed c if the claim is true, another if it is false. s is a formula in n, built with + - "
            "* and whole powers from rational numbers, n, and exponentials such as 5^n or (-1)^n. The judge verifies "
            "it by induction: s(n)^2 - C must give each starting value, and satisfy the recurrence identically."
        )

    def parts(self, statement: Statement, verdict: bool) -> list[str]:
        return ["C", "s"]

    def examples(self, statement: Statement) -> dict[bool, str]:
        return dict.fromkeys((True, False), "4, 2*5^n - n + 1")

    def flaw(self, statement: Statement, verdict: bool, certificate: list[Expr]) -> str | None:
        constant, root = certificate
        if not constant.is_Integer:
            raise Unreadable("The first item, C, must be an integer.")
        s = Closed.read(root)
        a = (s * s).plus(-int(constant))
        if any(a.at(n) != value for n, value in enumerate(statement.given["start"])):
            return "the base of the induction fails"
        if a.residue(statement.given["weights"]) != Closed.read(statement.formula("g")):
            return "the step of the induction fails"
        return verdict_flaw(verdict, constant == statement.given["constant"])

    def holds(self, statement: Statement, left: Expr, right: Expr) -> bool:
        return Closed.read(left) == Closed.read(right)
