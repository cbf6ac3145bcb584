"""Two polynomials are coprime at every integer: Bezout coefficients, or the rare n at which they are not."""

import math
import random
from typing import Any, NamedTuple

import sympy
from sympy import Expr

from ....services.maths import Unreadable
from .exact import in_ring
from .kind import CertifiedClaim, ClaimKind, Statement, nonzero, point_of, show

# By level: how many quotients Euclid's algorithm has to strip before it reaches the core.
_QUOTIENTS = {1: 0, 2: 1, 3: 2, 4: 2, 5: 2}
_PRIMES = (41, 43, 47, 53, 59, 61, 67, 71, 73, 79)
# A constant, the prime next to it, and a number whose square the constant divides.
_NEIGHBOURS = ((48, 47, 12), (54, 53, 18), (72, 71, 12), (72, 73, 12), (80, 79, 20), (100, 101, 10), (108, 107, 18))
_OBVIOUS = 10
_RING, _N = sympy.ring("n", sympy.QQ)


class _Core(NamedTuple):
    """u*p + v*q is 1, while p and `false_q` share the prime wherever it divides p."""

    p: Any
    q: Any
    u: Any
    v: Any
    false_q: Any
    prime: int


def _linear_core(rng: random.Random) -> _Core:
    """a*d - b*c is 1 or -1. Moving d by one turns it into the prime."""
    prime, sign, shift = rng.choice(_PRIMES), rng.choice((-1, 1)), rng.choice((-1, 1))
    a = prime - sign * shift
    c = rng.choice([c for c in range(5, 36) if math.gcd(a, c) == 1])
    b = -sign * pow(c, -1, a) % a - a * rng.randint(0, 1)
    q = c * _N + (sign + b * c) // a
    return _Core(a * _N + b, q, _RING(-c * sign), _RING(a * sign), q + shift, prime)


def _nilpotent_core(rng: random.Random, degree: int) -> _Core:
    """Euclid's algorithm ends at a constant above 1, and gives only fractions. But p is a unit modulo it."""
    constant, prime, root = rng.choice(_NEIGHBOURS)
    nilpotent = root * (_N**degree + nonzero(rng, 3) * _N ** (degree - 1))
    sign = rng.choice((-1, 1))
    return _Core(sign + nilpotent, _RING(constant), sign - nilpotent, nilpotent**2 / constant, _RING(prime), prime)


class Bezout(ClaimKind):
    name = "bezout"

    def draw(self, rng: random.Random, level: int) -> dict[bool, CertifiedClaim]:
        while True:
            core = _linear_core(rng) if level < 4 else _nilpotent_core(rng, level - 3)
            residues = range(-core.prime // 2, core.prime // 2 + 1)
            roots = [r for r in residues if int(core.p(r)) % core.prime == 0]
            if roots and min(map(abs, roots)) > _OBVIOUS:
                break
        quotients = [rng.randint(1, 2) * _N + nonzero(rng, 3) for _ in range(_QUOTIENTS[level])]
        problems = {}
        for true in (True, False):
            p, q, u, v = core.p, core.q if true else core.false_q, core.u, core.v
            for quotient in quotients:
                p, q, u, v = quotient * p + q, p, v, u - quotient * v
            statement = Statement(self.name, ["n"], {"p": show(p), "q": show(q)})
            problems[true] = CertifiedClaim(statement, show(u, v) if true else show(roots[0]))
        return problems

    def claim(self, statement: Statement) -> str:
        return (
            f"For every integer n, the numbers p and q have greatest common divisor 1, where\n{statement.definitions}"
        )

    def instructions(self, statement: Statement) -> str:
        return (
            "If it is true, the certificate is `u, v`: two polynomials in n with integer coefficients (constants "
            "count) such that u*p + v*q = 1 identically.\n"
            "If it is false, the certificate is one integer n at which p and q have a common divisor above 1."
        )

    def parts(self, statement: Statement, verdict: bool) -> list[str]:
        return ["u", "v"] if verdict else ["n"]

    def examples(self, statement: Statement) -> dict[bool, str]:
        return {True: "2*n + 4, -6*n", False: "0"}

    def flaw(self, statement: Statement, verdict: bool, certificate: list[Expr]) -> str | None:
        p, q = statement.polynomial("p"), statement.polynomial("q")
        if not verdict:
            (n,) = point_of(certificate)
            if n.denominator != 1:
                raise Unreadable("n must be an integer.")
            return "p and q are coprime at that n" if math.gcd(int(p(n)), int(q(n))) == 1 else None
        u, v = (in_ring(item, statement.ring) for item in certificate)
        # With fractions, any two polynomials without a common root would pass.
        if any(coefficient.denominator != 1 for coefficient in (*u.coeffs(), *v.coeffs())):
            raise Unreadable("u and v must have integer coefficients.")
        return None if u * p + v * q == 1 else "u*p + v*q is not 1"
