"""Two hidden polynomials whose values are coprime in every early case, and not for ever."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
import sympy

from ....services.maths import Unreadable
from .algebra import read_integers
from .kind import ConjectureKind, Inputs, LevelSetting, Numbers, SecretNumbers, assignments, grid, within

# The size is the bound of the coefficients.
LEVELS = {
    1: LevelSetting(3, 5),
    2: LevelSetting(5, 4),
    3: LevelSetting(7, 3),
    4: LevelSetting(9, 2),
    5: LevelSetting(12, 2),
    6: LevelSetting(4, 21),
    7: LevelSetting(5, 21),
    8: LevelSetting(7, 22),
    9: LevelSetting(9, 22),
    10: LevelSetting(12, 22),
}

_EARLY = range(1, 31)


class Counterexample(ConjectureKind[int]):
    name = "counterexample"
    levels = LEVELS
    quantity = "the remainder of P(n) on division by Q(n), which is from 0 to Q(n) - 1,"
    shown = "P(n) and Q(n)"

    def list_secrets(self) -> Numbers:
        bound = self.size
        secrets = grid(*[within(bound)] * 3, range(bound + 1), range(1, bound + 1)).astype(np.int32)
        for n in _EARLY:
            secrets = secrets[:, np.gcd(*_values(secrets, n)) == 1]
        fails = abs(_eliminate(secrets)[-1]) > 1
        fails[~fails] = [_counterexample(secret) is not None for secret in secrets[:, ~fails].T.tolist()]
        return secrets[:, fails].astype(np.int8)

    def rules(self) -> str:
        bound = self.size
        return (
            "P(n) = n^3 + a*n^2 + b*n + c and Q(n) = n^2 + d*n + e have hidden whole coefficients: a, b and c from "
            f"{-bound} to {bound}, d from 0 to {bound}, and e from 1 to {bound}. P(n) and Q(n) are coprime for n = 1, "
            f"2, ..., {_EARLY[-1]}. Yet the conjecture that they are coprime for every positive n is false.\n\n"
            "Find a counterexample. The certificate is two whole numbers `n, g`, where n is positive, g is greater "
            "than 1, and g divides both P(n) and Q(n). Any such pair wins."
        )

    def input_ranges(self) -> Mapping[str, range]:
        # At a large n the remainder would be a linear function of n, which two values give away.
        return {"n": range(1, 13)}

    def results(self, secrets: Numbers, inputs: Inputs) -> list[Numbers]:
        return list(_values(secrets, inputs[0]))

    def compared(self, secrets: Numbers, inputs: Inputs) -> Numbers:
        return np.asarray(np.mod(*_values(secrets, inputs[0])))

    def report(self, inputs: Inputs, result: Sequence[int]) -> str:
        return f"P({inputs[0]}) = {result[0]} and Q({inputs[0]}) = {result[1]}."

    def describe(self, secret: SecretNumbers) -> str:
        return assignments("abcde", secret)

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
    a, b, c, d, e = secrets
    return n**3 + a * n**2 + b * n + c, n**2 + d * n + e


def _eliminate(secrets: Any) -> tuple[Any, Any, Any, Any]:
    """The remainder of P by Q as content*(slope*n + constant), and the resultant of Q with the bracket."""
    a, b, c, d, e = secrets
    slope, constant = b - e - (a - d) * d, c - (a - d) * e
    content = np.gcd(slope, constant)
    slope, constant = slope // content, constant // content
    return content, slope, constant, constant**2 - d * slope * constant + e * slope**2


def _counterexample(secret: SecretNumbers) -> tuple[int, int] | None:
    """Each prime factor of the resultant gives one. A factor of the content does if Q has a root modulo it."""
    content, slope, constant, resultant = map(int, _eliminate(secret))
    if abs(resultant) > 1:
        prime = min(sympy.primefactors(resultant))
        return -constant * pow(slope, -1, prime) % prime or prime, prime
    pairs = ((n, prime) for prime in sympy.primefactors(content) for n in range(1, prime + 1))
    return next(((n, prime) for n, prime in pairs if _values(secret, n)[1] % prime == 0), None)
