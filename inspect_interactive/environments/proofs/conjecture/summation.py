"""The closed form of a hidden sum, proved by telescoping."""

import itertools
from collections import defaultdict
from collections.abc import Mapping
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np
import sympy
from sympy import QQ

from ....services.maths import Unreadable
from ....services.maths.reader import read_expression
from ..certify.linear import combination, weighted
from .algebra import check_digits, check_size, write
from .kind import (
    ConjectureKind,
    Inputs,
    LevelSetting,
    Numbers,
    SecretNumbers,
    nonzero_within,
    polynomial_text,
)


class SummationSize(NamedTuple):
    terms: int
    """Of the form c*k^j*r^k."""
    most_power: int
    polynomial_weights: int
    last_n: int
    """Steps of the modulus freeze the powers of k and leave a short recurrence. A low limit leaves few such steps."""


LEVELS = {
    1: LevelSetting(7, SummationSize(1, 0, 0, 8), 5),
    2: LevelSetting(7, SummationSize(1, 1, 1, 8), 6),
    3: LevelSetting(7, SummationSize(2, 0, 1, 10), 8),
    4: LevelSetting(11, SummationSize(1, 1, 1, 200), 6),
    5: LevelSetting(11, SummationSize(2, 1, 0, 200), 7),
    6: LevelSetting(13, SummationSize(3, 1, 2, 200), 11),
    7: LevelSetting(13, SummationSize(4, 2, 3, 60), 14),
    8: LevelSetting(13, SummationSize(2, 1, 1, 200), 20, one_bit_bound=3),
    9: LevelSetting(23, SummationSize(3, 2, 1, 100), 25, one_bit_bound=3),
    10: LevelSetting(29, SummationSize(3, 2, 1, 100), 26, one_bit_bound=4),
}

RING, N = sympy.ring("n", QQ)
_MOST_DEGREE = 10

ExponentialPolynomial = dict[Any, Any]
"""For each base r, the polynomial that multiplies r^n. None of them is zero."""


class Summation(ConjectureKind[SummationSize]):
    """A shape names the hidden terms by their places in `_terms`."""

    name = "summation"
    levels = LEVELS
    quantity = "S({n})"

    @cached_property
    def _terms(self) -> list[tuple[int, int]]:
        """The base and the power of k of each term: first the polynomial's, then those on offer."""
        bases = [base for base in nonzero_within(self.bound) if base != 1]
        offered = itertools.product(bases, range(self.size.most_power + 1))
        return [*((1, power) for power in range(self.size.polynomial_weights)), *offered]

    def list_shapes(self) -> Numbers:
        fixed = range(self.size.polynomial_weights)
        choices = itertools.combinations(range(len(fixed), len(self._terms)), self.size.terms)
        return np.array([(*fixed, *chosen) for chosen in choices]).T

    @property
    def weight_count(self) -> int:
        return self.size.polynomial_weights + self.size.terms

    def rules(self) -> str:
        count, most_power, polynomial_weights, _ = self.size
        terms = [f"c{i}*k^j{i}*r{i}^k" if most_power else f"c{i}*r{i}^k" for i in range(1, count + 1)]
        polynomial = [polynomial_text("k", polynomial_weights)] if polynomial_weights else []
        powers = f" Each j is from 0 to {most_power}." if most_power else ""
        distinct = f" No two terms have the same r{' and the same j' if most_power else ''}." if count > 1 else ""
        return (
            f"S(n) = u(1) + u(2) + ... + u(n), where\n  u(k) = {' + '.join(polynomial + terms)}\n"
            f"The letters other than k are hidden whole numbers. Each {'w, ' if polynomial else ''}c and r is from "
            f"{-self.bound} to {self.bound} and is not 0, and no r is 1.{powers}{distinct}\n\n"
            "Find a closed form of S. The certificate is a formula T(n) that telescopes: T(n) - T(n - 1) = u(n) "
            "identically, and T(0) = 0. Build it from rational numbers, powers of n, and powers such as (-2)^n or "
            "3^(n + 1). It need not be simplified. An example of the form only: `(n/2 - 1)*(-7)^n + n^2 + 1`."
        )

    def input_ranges(self) -> Mapping[str, range]:
        return {"n": range(1, self.size.last_n + 1)}

    def value(self, secret: SecretNumbers, inputs: Inputs) -> int:
        terms = self._weighted_terms(secret)
        return sum(weight * k**power * base**k for weight, base, power in terms for k in range(1, inputs[0] + 1))

    @cached_property
    def _partial_sums(self) -> Numbers:
        """Of each term, for n = 1, 2, ..."""
        places = self.input_ranges()["n"]
        return np.cumsum([[k**power * pow(base, k, self.modulus) for base, power in self._terms] for k in places], 0)

    def equation(self, shapes: Numbers, inputs: Inputs, residue: int) -> Numbers:
        return np.vstack([self._partial_sums[inputs[0] - 1][shapes], np.full(shapes.shape[1], -residue)])

    def _weighted_terms(self, secret: SecretNumbers) -> list[tuple[int, int, int]]:
        return [(weight, *self._terms[place]) for place, weight in zip(*self.split(secret), strict=True)]

    def _summand(self, secret: SecretNumbers) -> ExponentialPolynomial:
        form: ExponentialPolynomial = defaultdict(lambda: RING.zero)
        for weight, base, power in self._weighted_terms(secret):
            form[QQ(base)] += weight * N**power
        return form

    def describe(self, secret: SecretNumbers) -> str:
        return f"u(n) = {_write_form(self._summand(secret))}"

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
        start = sum(polynomial(0) for polynomial in law.values())
        return _without_zeros(steps) == self._summand(secret) and not start

    def find_certificate(self, secret: SecretNumbers) -> str:
        form: ExponentialPolynomial = {}
        for base, polynomial in self._summand(secret).items():
            powers = [N**power for power in range(polynomial.degree() + 2)]
            weights = combination([_step(base, power) for power in powers], polynomial)
            assert weights is not None
            form[base] = weighted(weights, powers)
        start = sum(polynomial(0) for polynomial in form.values())
        return f"{_write_form(form)} - ({start})"


def _write_form(form: ExponentialPolynomial) -> str:
    return " + ".join(f"({write(polynomial)})*({base})^n" for base, polynomial in form.items())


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


def _step(base: Any, polynomial: Any) -> Any:
    """The factor of base^n in T(n) - T(n - 1), where T(n) is polynomial(n)*base^n."""
    return polynomial - polynomial.compose(N, N - 1) * (1 / base)


def _without_zeros(form: ExponentialPolynomial) -> ExponentialPolynomial:
    return {base: polynomial for base, polynomial in form.items() if polynomial}
