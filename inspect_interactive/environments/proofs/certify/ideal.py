"""One equation follows from others: multipliers that combine them, or a rare solution of theirs that breaks it."""

import random
from itertools import product
from typing import Any

import sympy
from sympy import Expr

from .exact import in_ring
from .kind import CertifiedClaim, ClaimKind, Statement, hidden_point, nonzero, point_of, show
from .linear import combination, matrix_of, monomials, weighted

# By level: the variables (there are as many hypotheses), the least degree that the multipliers can have, and how
# many of the consequences that need this degree are mixed.
_SHAPES = {1: ("xy", 0, 0), 2: ("xy", 1, 1), 3: ("xyz", 1, 1), 4: ("xyz", 1, 2), 5: ("xyz", 2, 1)}
_LARGEST_COEFFICIENT = 150


class Ideal(ClaimKind):
    name = "ideal"

    def draw(self, rng: random.Random, level: int) -> dict[bool, CertifiedClaim]:
        letters, degree, mixed = _SHAPES[level]
        ring = sympy.ring(list(letters), sympy.QQ)[0]
        while True:
            solution = hidden_point(rng, len(letters), 7 if len(letters) == 2 else 5)
            hypotheses = _hypotheses(rng, ring, solution)
            hidden = _hidden_consequences(hypotheses, degree) if degree else []
            if len(hidden) < mixed:
                continue
            weights = [nonzero(rng, 3 if degree else 9) for _ in hypotheses]
            p = sum(rng.sample(hidden, mixed)) + weighted(weights, hypotheses)
            if (
                len(p) >= 4
                and max(map(abs, p.coeffs())) <= _LARGEST_COEFFICIENT
                and not (degree and multipliers_for(p, hypotheses, degree - 1))
                and all(any(g(*near) for g in hypotheses) for near in product(range(-2, 3), repeat=len(letters)))
            ):
                break
        monomial, coefficient = rng.choice(p.terms())
        change = rng.choice([step for step in (-2, -1, 1, 2) if coefficient + step])
        problems = {}
        for true, conclusion in ((True, p), (False, p + ring({monomial: change}))):
            formulas = {f"g{index}": show(g) for index, g in enumerate(hypotheses, 1)}
            # Both lose any common factor, which only the true one would often have.
            primitive = conclusion.primitive()[1]
            statement = Statement(self.name, list(letters), formulas | {"p": show(primitive)})
            certificate = multipliers_for(primitive, hypotheses, degree) if true else solution
            problems[true] = CertifiedClaim(statement, show(*certificate))
        return problems

    def claim(self, statement: Statement) -> str:
        return (
            f"For all real {', '.join(statement.variables)}: if {' = '.join(hypothesis_names(statement))} = 0, "
            f"then p = 0, where\n{statement.definitions}"
        )

    def instructions(self, statement: Statement) -> str:
        names = hypothesis_names(statement)
        multipliers = self.parts(statement, True)
        combination = " + ".join(f"{h}*{g}" for h, g in zip(multipliers, names, strict=True))
        return (
            f"If it is true, the certificate is `{', '.join(multipliers)}`: polynomials with rational coefficients "
            f"(constants count) such that {combination} = p identically.\n"
            f"If it is false, the certificate is `{', '.join(statement.variables)}`: rational numbers at which "
            f"{' = '.join(names)} = 0 and p is not 0."
        )

    def parts(self, statement: Statement, verdict: bool) -> list[str]:
        return [name.replace("g", "h") for name in hypothesis_names(statement)] if verdict else statement.variables

    def examples(self, statement: Statement) -> dict[bool, str]:
        size = len(statement.variables)
        return {True: ", ".join(("x^9 + 1", "-y/2", "4")[:size]), False: show(*[0] * size)}

    def flaw(self, statement: Statement, verdict: bool, certificate: list[Expr]) -> str | None:
        p, hypotheses = statement.polynomial("p"), [statement.polynomial(g) for g in hypothesis_names(statement)]
        if not verdict:
            point = point_of(certificate)
            if any(g(*point) for g in hypotheses):
                return "the hypotheses do not hold at that point"
            return None if p(*point) else "p is 0 at that point"
        terms = (in_ring(h, statement.ring) * g for h, g in zip(certificate, hypotheses, strict=True))
        return None if sum(terms, -p) == 0 else "that combination is not p"


def hypothesis_names(statement: Statement) -> list[str]:
    return [name for name in statement.formulas if name != "p"]


def multipliers_for(p: Any, hypotheses: list[Any], degree: int) -> list[Any]:
    """Multipliers of at most that degree that make p, or none."""
    basis = monomials(p.ring.gens, degree)
    weights = combination([g * monomial for g in hypotheses for monomial in basis], p) or []
    return [weighted(weights[start : start + len(basis)], basis) for start in range(0, len(weights), len(basis))]


def _hypotheses(rng: random.Random, ring: Any, solution: list[int]) -> list[Any]:
    quadratic = monomials(ring.gens, 2)[1 + ring.ngens :]
    sides = [
        leading + weighted([nonzero(rng, 2), nonzero(rng, 2)], rng.sample(ring.gens, 2))
        for leading in rng.sample(quadratic, ring.ngens)
    ]
    return [side - side(*solution) for side in sides]


def _hidden_consequences(hypotheses: list[Any], degree: int) -> list[Any]:
    """Quadratics that need multipliers of this degree. The higher terms cancel, so they do not show them."""
    multiples = [g * monomial for monomial in monomials(hypotheses[0].ring.gens, degree) for g in hypotheses]
    higher = [{powers: c for powers, c in multiple.items() if sum(powers) > 2} for multiple in multiples]
    found = [weighted(weights, multiples) for weights in matrix_of(higher).nullspace().to_list()]
    return [p.primitive()[1] for p in found if p and not multipliers_for(p, hypotheses, degree - 1)]
