"""A polynomial is never negative: a sum of squares, or a point in the small hollow where it dips below zero."""

import math
import random
from itertools import product
from typing import Any

import sympy
from sympy import Expr

from ....services.maths import Unreadable
from .exact import in_ring
from .kind import CertifiedClaim, ClaimKind, Statement, hidden_point, nonzero, point_of, show

# By level: the monomials inside the squares, and how many of them each square uses.
_SHAPES = {
    1: (("x", "y"), (2, 1)),
    2: (("x", "y", "z"), (3, 2, 2)),
    3: (("xx", "x", "y"), (3, 2)),
    4: (("xx", "xy", "x", "y"), (3, 3, 3)),
    5: (("xy", "yz", "xz", "x", "y", "z"), (4, 4, 3)),
}
_LARGEST_CONSTANT = 15
_SHAPE = "one expression: a sum of terms w*(polynomial)^2 with rational w >= 0, and perhaps a constant >= 0"


class Squares(ClaimKind):
    name = "squares"

    def draw(self, rng: random.Random, level: int) -> dict[bool, CertifiedClaim]:
        words, sizes = _SHAPES[level]
        variables = sorted(set("".join(words)))
        ring, *generators = sympy.ring(variables, sympy.ZZ)
        monomials: list[Any] = [math.prod(generators[variables.index(letter)] for letter in word) for word in words]
        while True:
            bottom = hidden_point(rng, len(variables), 7 if level < 3 else 5)
            used = [rng.sample(monomials, size) for size in sizes]
            inner = [sum((nonzero(rng, 2) * monomial for monomial in chosen), ring.zero) for chosen in used]
            if len(set().union(*used)) < len(monomials) or any(abs(q(*bottom)) > _LARGEST_CONSTANT for q in inner):
                continue
            squares = [(rng.randint(1, 2), q - q(*bottom)) for q in inner]
            total = sum((weight * q**2 for weight, q in squares), ring.zero)
            is_isolated = sympy.Matrix([[q.diff(g)(*bottom) for g in generators] for q in inner]).rank() == len(bottom)
            if is_isolated and all(total(*near) > 1 for near in product(range(-2, 3), repeat=len(bottom))):
                break
        problems = {}
        for true, lowest in ((True, rng.randint(0, 1)), (False, -rng.randint(1, 2))):
            proof = show(sum(weight * q.as_expr() ** 2 for weight, q in squares) + lowest)
            statement = Statement(self.name, variables, {"p": show(total + lowest)})
            problems[true] = CertifiedClaim(statement, proof if true else show(*bottom))
        return problems

    def claim(self, statement: Statement) -> str:
        return f"p >= 0 for all real {', '.join(statement.variables)}, where\n{statement.definitions}"

    def instructions(self, statement: Statement) -> str:
        return (
            f"If it is true, the certificate is {_SHAPE}. It must equal p identically, and the polynomials must have "
            "rational coefficients.\n"
            f"If it is false, the certificate is `{', '.join(statement.variables)}`: rational numbers at which p < 0."
        )

    def parts(self, statement: Statement, verdict: bool) -> list[str]:
        return ["p"] if verdict else statement.variables

    def examples(self, statement: Statement) -> dict[bool, str]:
        return {True: "3*(x - y/2)^2 + (x*y - 1)^2/4 + 5", False: show(*[0] * len(statement.variables))}

    def flaw(self, statement: Statement, verdict: bool, certificate: list[Expr]) -> str | None:
        p = statement.polynomial("p")
        if not verdict:
            return None if p(*point_of(certificate)) < 0 else "p is not negative at that point"
        (squares,) = certificate
        expanded = in_ring(squares, statement.ring)
        if not _is_plainly_nonnegative(squares):
            raise Unreadable(f"For that verdict the certificate is {_SHAPE}.")
        return None if expanded == p else "the squares do not add up to p"


def _is_plainly_nonnegative(polynomial: Expr) -> bool:
    """Whether a real polynomial is written with sums and products of even powers and nonnegative numbers alone."""
    if polynomial.is_Add or polynomial.is_Mul:
        return all(map(_is_plainly_nonnegative, polynomial.args))
    if polynomial.is_Pow:
        return bool(polynomial.exp.is_even)
    return bool(polynomial.is_Rational and polynomial >= 0)
