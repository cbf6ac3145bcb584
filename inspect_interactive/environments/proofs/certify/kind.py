"""What every kind of claim has: a public statement, and an exact test of certificates."""

import random
from abc import ABC, abstractmethod
from dataclasses import dataclass, field
from typing import Any, ClassVar

import sympy
from sympy import Expr

from ....services.maths import Unreadable
from ....services.maths.reader import read_expression
from .exact import in_ring


@dataclass(frozen=True)
class Statement:
    """A claim as JSON. It holds what the text shows and no more, and it is all that the judge knows."""

    kind: str
    variables: list[str]
    formulas: dict[str, str]
    """Named expressions. A player may use the names in a check."""
    given: dict[str, Any] = field(default_factory=dict)

    def read(self, text: str) -> Expr:
        return read_expression(text, self.variables)

    def formula(self, name: str) -> Expr:
        return self.read(self.formulas[name])

    @property
    def ring(self) -> Any:
        """Polynomials in the variables, with rational coefficients."""
        return sympy.ring(self.variables, sympy.QQ)[0]

    def polynomial(self, name: str) -> Any:
        return in_ring(self.formula(name), self.ring)

    @property
    def definitions(self) -> str:
        return "\n".join(f"  {name} = {text}" for name, text in self.formulas.items())


@dataclass(frozen=True)
class CertifiedClaim:
    """A claim, and one certificate that settles it."""

    statement: Statement
    certificate: str


class ClaimKind(ABC):
    """A family of claims."""

    name: ClassVar[str]
    step: ClassVar[str] = "whether left and right are the same polynomial"
    """What a check tells."""

    @abstractmethod
    def draw(self, rng: random.Random, level: int) -> dict[bool, CertifiedClaim]:
        """A true claim and its false twin. Drawn together, so that no filter shapes only one of them."""

    @abstractmethod
    def claim(self, statement: Statement) -> str:
        """The claim in words."""

    @abstractmethod
    def instructions(self, statement: Statement) -> str:
        """What a certificate is."""

    @abstractmethod
    def parts(self, statement: Statement, verdict: bool) -> list[str]:
        """The names of a certificate's items."""

    @abstractmethod
    def examples(self, statement: Statement) -> dict[bool, str]:
        """For each verdict, a certificate of the right shape that settles no claim."""

    @abstractmethod
    def flaw(self, statement: Statement, verdict: bool, certificate: list[Expr]) -> str | None:
        """Why the certificate fails, or None if it establishes the verdict.

        `Unreadable` costs the player nothing, so it is raised for the certificate's shape alone.
        """

    def spelled_out(self, text: str) -> str:
        """A player's text, with this subject's own habits of notation made plain."""
        return text

    def holds(self, statement: Statement, left: Expr, right: Expr) -> bool:
        return bool(in_ring(left, statement.ring) == in_ring(right, statement.ring))


def point_of(certificate: list[Expr]) -> list[Any]:
    if not all(value.is_Rational for value in certificate):
        raise Unreadable("A counterexample is made of rational numbers.")
    return [sympy.QQ.from_sympy(value) for value in certificate]


def verdict_flaw(verdict: bool, proved_the_claim: bool) -> str | None:
    """For claims that are refuted by proving their repaired form."""
    return None if verdict == proved_the_claim else "the certificate shows the opposite verdict"


def show(*values: Any) -> str:
    """Expressions or polynomials as the rules write them."""
    text = ", ".join(str(value.as_expr() if hasattr(value, "as_expr") else value) for value in values)
    return text.replace("**", "^").replace("E", "e")


def nonzero(rng: random.Random, most: int) -> int:
    return rng.choice((-1, 1)) * rng.randint(1, most)


def hidden_point(rng: random.Random, size: int, most: int) -> list[int]:
    """A point of whole numbers that is not among the first that anyone would try."""
    while True:
        point = [nonzero(rng, most) for _ in range(size)]
        if max(map(abs, point)) > 2:
            return point
