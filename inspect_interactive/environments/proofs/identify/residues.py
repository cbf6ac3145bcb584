"""An integer seen through residues. Only moduli with a large enough least common multiple pin it down."""

from typing import Any

from numpy.typing import NDArray
from sympy import isprime

from ....core import Param, Rejected
from .integer import Integer
from .kind import ProbeArguments, SecretRows

# By level: the largest N, the largest modulus, whether primes are barred, the plan.
_LEVELS = {
    1: (100, 12, False, (10, 11)),
    2: (600, 10, False, (10, 9, 7)),
    3: (34_000, 16, False, (16, 15, 13, 11)),
    4: (55_000, 22, True, (22, 21, 20, 18, 16)),
    5: (240_000, 30, True, (28, 27, 26, 25)),
}


class Residues(Integer):
    probe_help = "Get the remainder of N when divided by the modulus."

    def __init__(self, level: int) -> None:
        self.size, limit, self._composite, plan = _LEVELS[level]
        self._moduli = [m for m in range(2, limit + 1) if not (self._composite and isprime(m))]
        self.plan = [{"modulus": modulus} for modulus in plan]
        description = "The modulus, which must not be prime." if self._composite else "The modulus."
        self.probe_params = (Param("modulus", description, "integer", minimum=2, maximum=limit),)
        self.rules = f"An integer N from 1 to {self.size} is hidden."

    def check(self, probe: ProbeArguments) -> None:
        if probe["modulus"] not in self._moduli:
            raise Rejected("The modulus must not be prime.")

    def replies(self, probe: ProbeArguments, secrets: SecretRows) -> NDArray[Any]:
        return secrets[:, 0] % int(probe["modulus"])

    def obvious_probe(self, index: int) -> ProbeArguments:
        return {"modulus": self._moduli[index % len(self._moduli)]}
