"""The closed form of a hidden sum, proved by telescoping."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from typing import Any

import sympy
from sympy import QQ

from ....services.maths import Unreadable
from ....services.maths.reader import read_expression
from ..certify.linear import combination, weighted
from .algebra import check_digits, check_size, write
from .kind import ConjectureKind, Inputs, LevelSetting, Numbers, SecretNumbers, assignments, grid, within

# The size is the bounds of the bases, of the slopes a and c, and of the constants b and d.
LEVELS = {
    1: LevelSetting((2, 0, 3), 6),
    2: LevelSetting((3, 0, 5), 6),
    3: LevelSetting((2, 2, 3), 6),
    4: LevelSetting((3, 3, 4), 5),
    5: LevelSetting((4, 5, 6), 4),
    6: LevelSetting((3, 0, 4), 20),
    7: LevelSetting((3, 1, 3), 21),
    8: LevelSetting((3, 3, 4), 22),
    9: LevelSetting((4, 4, 5), 22),
    10: LevelSetting((4, 7, 8), 23),
}

RING, N = sympy.ring("n", QQ)
_MOST_DEGREE = 10

ExponentialPolynomial = dict[Any, Any]
"""For each base r, the polynomial that multiplies r^n. None of them is zero."""


class Summation(ConjectureKind[tuple[int, int, int]]):
    name = "summation"
    levels = LEVELS
    quantity = "S(n)"
    shown = "S(n)"

    def list_secrets(self) -> Numbers:
        bases, slopes, constants = map(within, self.size)
        secrets = grid(slopes, constants, bases, slopes, constants, bases)
        a, b, r, c, d, s = secrets
        return secrets[:, (r < s) & (r != 0) & (s != 0) & ((a != 0) | (b != 0)) & ((c != 0) | (d != 0))]

    def rules(self) -> str:
        bases, slopes, constants = self.size
        term = "(a*k + b)*r^k + (c*k + d)*s^k" if slopes else "b*r^k + d*s^k"
        nonzero = "Neither of the pairs (a, b) and (c, d) is (0, 0)." if slopes else "Neither b nor d is 0."
        slope_bounds = f"a and c from {-slopes} to {slopes}, " if slopes else ""
        return (
            f"S(n) = u(1) + u(2) + ... + u(n), where u(k) = {term}. The letters are hidden whole numbers: "
            f"{slope_bounds}b and d from {-constants} to {constants}, and r < s from {-bases} to {bases}. Neither base "
            f"is 0. {nonzero}\n\n"
            "Find a closed form of S. The certificate is a formula T(n) that telescopes: T(n) - T(n - 1) = u(n) "
            "identically, and T(0) = 0. Build it from rational numbers, powers of n, and powers such as (-2)^n or "
            "3^(n + 1). An example of the form only: `(n/2 - 1)*(-7)^n + n^2 + 1`."
        )

    def input_ranges(self) -> Mapping[str, range]:
        # A late sum would show the larger base alone, and the first ones are small enough to solve for.
        return {"n": range(3, 7) if self.narrow else range(1, 9)}

    def results(self, secrets: Numbers, inputs: Inputs) -> list[Numbers]:
        a, b, r, c, d, s = secrets
        first = second = 0 * a
        for k in range(inputs[0], 0, -1):
            first, second = (first + a * k + b) * r, (second + c * k + d) * s
        return [first + second]

    def report(self, inputs: Inputs, result: Sequence[int]) -> str:
        return f"S({inputs[0]}) = {result[0]}."

    def describe(self, secret: SecretNumbers) -> str:
        return assignments("abrcds", secret)

    def read(self, certificate: str) -> ExponentialPolynomial:
        form: ExponentialPolynomial = defaultdict(lambda: RING.zero)
        for term in sympy.Add.make_args(sympy.expand(read_expression(certificate, ["n"]))):
            base, polynomial = _read_term(term)
            form[base] += polynomial
        form = _without_zeros(form)
        if not form.keys() - {QQ(1)} and form.get(QQ(1), RING.zero).is_ground:
            raise Unreadable("A constant is no certificate.")
        for base, polynomial in form.items():
            check_digits(base)
            check_size(polynomial, _MOST_DEGREE)
        return form

    def proves(self, law: ExponentialPolynomial, secret: SecretNumbers) -> bool:
        steps = {base: _step(base, polynomial) for base, polynomial in law.items()}
        return _without_zeros(steps) == _term(secret) and not sum(polynomial(0) for polynomial in law.values())

    def find_certificate(self, secret: SecretNumbers) -> str:
        powers = [RING.one, N, N**2]
        form: ExponentialPolynomial = {}
        for base, polynomial in _term(secret).items():
            weights = combination([_step(base, power) for power in powers], polynomial)
            assert weights is not None
            form[base] = weighted(weights, powers)
        start = sum(polynomial(0) for polynomial in form.values())
        return " + ".join(f"({write(polynomial)})*({base})^n" for base, polynomial in form.items()) + f" - ({start})"


def _read_term(term: sympy.Expr) -> tuple[Any, Any]:
    """The base and the polynomial of one product."""
    (n,) = RING.symbols
    base, polynomial = QQ(1), RING.one
    for factor in sympy.Mul.make_args(term):
        lower, exponent = factor.as_base_exp()
        if factor.is_Rational:
            polynomial *= QQ.from_sympy(factor)
        elif lower == n and exponent.is_Integer and 0 < exponent <= _MOST_DEGREE:
            polynomial *= N ** int(exponent)
        elif lower.is_Rational and lower and (exponent / n).is_Integer and abs(exponent / n) <= _MOST_DEGREE:
            base *= QQ.from_sympy(lower) ** int(exponent / n)
        else:
            raise Unreadable(f"Use only rational numbers, powers of n up to n^{_MOST_DEGREE}, and powers like (-2)^n.")
    return base, polynomial


def _term(secret: SecretNumbers) -> ExponentialPolynomial:
    a, b, r, c, d, s = secret
    return {QQ(r): a * N + b, QQ(s): c * N + d}


def _step(base: Any, polynomial: Any) -> Any:
    """The factor of base^n in T(n) - T(n - 1), where T(n) is polynomial(n)*base^n."""
    return polynomial - polynomial.compose(N, N - 1) * (1 / base)


def _without_zeros(form: ExponentialPolynomial) -> ExponentialPolynomial:
    return {base: polynomial for base, polynomial in form.items() if polynomial}
