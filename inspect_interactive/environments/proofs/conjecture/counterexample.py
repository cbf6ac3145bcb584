"""Two hidden polynomials whose values are coprime in every early case, and not for ever."""

from collections.abc import Mapping, Sequence
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np
import sympy

from ....services.maths import Unreadable
from .algebra import read_integers
from .kind import (
    ConjectureKind,
    Inputs,
    LevelSetting,
    Numbers,
    SecretNumbers,
    assignments,
    grid,
    one_of_text,
    polynomial_text,
    within,
)


class CounterexampleSize(NamedTuple):
    degree: int
    """Of P."""
    quadratic_bound: int
    exponents: Sequence[int]
    """The modulus less 2 gives a quotient, and half the modulus less 1 gives a quadratic character."""


LEVELS = {
    1: LevelSetting(11, CounterexampleSize(1, 5, (9,)), 5),
    2: LevelSetting(11, CounterexampleSize(2, 3, (9,)), 6),
    3: LevelSetting(13, CounterexampleSize(3, 4, (11,)), 7),
    4: LevelSetting(13, CounterexampleSize(2, 4, (11,)), 6),
    5: LevelSetting(17, CounterexampleSize(3, 8, (15,)), 7),
    6: LevelSetting(23, CounterexampleSize(4, 9, (2, 11, 21)), 8),
    7: LevelSetting(31, CounterexampleSize(6, 15, range(2, 29)), 11),
    8: LevelSetting(67, CounterexampleSize(3, 4, (1, 2)), 21, one_bit_bound=4),
    9: LevelSetting(101, CounterexampleSize(3, 6, (2, 3, 5, 7)), 23, one_bit_bound=5),
    10: LevelSetting(101, CounterexampleSize(4, 7, range(2, 18)), 24, one_bit_bound=3),
}

_EARLY = range(1, 31)
_RESULTANT_LIMIT = 10**6


class Counterexample(ConjectureKind[CounterexampleSize]):
    """A shape is a, b and e. The weights are the coefficients of P."""

    name = "counterexample"
    levels = LEVELS
    quantity = "P({n})*Q({n})^e"

    def list_shapes(self) -> Numbers:
        return grid(*[within(self.size.quadratic_bound)] * 2, self.size.exponents)

    def list_weights(self) -> Numbers:
        return grid(*[within(self.bound)] * self.weight_count)

    @property
    def weight_count(self) -> int:
        return self.size.degree

    def allows(self, secrets: Numbers) -> Numbers:
        content, _, _, resultant = _eliminate(secrets)
        whole_resultant = abs(resultant * content.astype(float) ** 2)
        allowed = (whole_resultant > 1) & (whole_resultant < _RESULTANT_LIMIT)
        for n in _EARLY:
            allowed[allowed] = np.gcd(*_values(secrets[:, allowed], n)) == 1
        doubtful = allowed & (abs(resultant) <= 1)
        allowed[doubtful] = [_counterexample(secret) is not None for secret in secrets[:, doubtful].T.tolist()]
        return np.asarray(allowed)

    def rules(self) -> str:
        degree, bound, exponents = self.size
        if isinstance(exponents, range):
            exponent = (
                f" The exponent e in experiments is a hidden whole number from {exponents[0]} to {exponents[-1]}."
            )
        else:
            exponent = f" The exponent e in experiments is {one_of_text(exponents)}, the same every time."
        return (
            f"P(n) = {polynomial_text('n', degree, True)} and Q(n) = b + a*n + n^2 have hidden whole coefficients: "
            f"each w is from {-self.bound} to {self.bound}, and a and b are from {-bound} to {bound}. P(n) and Q(n) "
            f"are coprime for n = 1, 2, ..., {_EARLY[-1]}. Yet the conjecture that they are coprime for every positive "
            "n is false. The resultant of P and Q has at most six digits."
            f"{exponent if self.narrow else ''}\n\n"
            "Find a counterexample. The certificate is two whole numbers `n, g`, where n is positive, g is greater "
            "than 1, and g divides both P(n) and Q(n). Any such pair wins."
        )

    def input_ranges(self) -> Mapping[str, range]:
        return {"n": within(self.half)}

    def value(self, secret: SecretNumbers, inputs: Inputs) -> int:
        p, q = _values(secret, inputs[0])
        return int(p * q ** secret[2])

    def shown(self) -> str:
        return super().shown() if self.narrow else "P(n) and Q(n)"

    def report(self, secret: SecretNumbers, inputs: Inputs) -> str:
        (n,), (p, q) = inputs, _values(secret, inputs[0])
        return super().report(secret, inputs) if self.narrow else f"P({n}) = {p} and Q({n}) = {q}"

    @cached_property
    def _powers(self) -> Numbers:
        residues = range(self.modulus)
        return np.array([[pow(base, exponent, self.modulus) for exponent in residues] for base in residues])

    def equation(self, shapes: Numbers, inputs: Inputs, residue: int) -> Numbers:
        (a, b, e), (n,), modulus = shapes, inputs, self.modulus
        factor = self._powers[(n**2 + a * n + b) % modulus, e]
        return np.array([*(factor * n**i for i in range(self.size.degree)), factor * n**self.size.degree - residue])

    def describe(self, secret: SecretNumbers) -> str:
        return assignments([*"abe", *(f"w{i}" for i in range(self.size.degree))], secret)

    def read(self, certificate: str) -> list[int]:
        n, divisor = read_integers(certificate, ["n", "g"])
        if n < 1 or divisor < 2:
            raise Unreadable("n must be positive, and g greater than 1.")
        return [n, divisor]

    def proves(self, law: list[int], secret: SecretNumbers) -> bool:
        n, divisor = law
        return all(value % divisor == 0 for value in _values(secret, n))

    def find_certificate(self, secret: SecretNumbers) -> str:
        pair = _counterexample(secret)
        assert pair is not None
        return ", ".join(map(str, pair))


def _values(secrets: Any, n: int) -> tuple[Any, Any]:
    a, b, _, *weights = secrets
    return sum(weight * n**i for i, weight in enumerate([*weights, 1])), n**2 + a * n + b


def _eliminate(secrets: Any) -> tuple[Any, Any, Any, Any]:
    """The remainder of P by Q as content*(slope*n + constant), and the resultant of Q with the bracket."""
    a, b, _, *weights = secrets
    slope, constant = 0, 1
    for weight in reversed(weights):
        slope, constant = constant - a * slope, weight - b * slope
    content = np.maximum(np.gcd(slope, constant), 1)
    slope, constant = slope // content, constant // content
    return content, slope, constant, constant**2 - a * slope * constant + b * slope**2


def _counterexample(secret: SecretNumbers) -> tuple[int, int] | None:
    """Each prime factor of the resultant gives one. A factor of the content does if Q has a root modulo it."""
    content, slope, constant, resultant = map(int, _eliminate(secret))
    if abs(resultant) > 1:
        prime = min(sympy.primefactors(resultant))
        return -constant * pow(slope, -1, prime) % prime or prime, prime
    pairs = ((n, prime) for prime in sympy.primefactors(content) for n in range(1, prime + 1))
    return next(((n, prime) for n, prime in pairs if _values(secret, n)[1] % prime == 0), None)
