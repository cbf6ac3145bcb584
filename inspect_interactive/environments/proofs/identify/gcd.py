"""An integer seen through common divisors. Each probe tests one more digit in the base of every prime at once."""

from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ....core import Param
from .integer import Integer
from .kind import ProbeArguments, ProbeReplies, SecretRows

# By level: the modulus, and the probes. A prime power p^k in the modulus can take k*(p - 1) of them.
_LEVELS = {1: (2**3 * 3, 4), 2: (2**8, 8), 3: (2**6 * 3**3, 6), 4: (2**8 * 3**4, 8), 5: (2**8 * 3**4 * 5**2, 8)}


class Gcd(Integer):
    def __init__(self, level: int) -> None:
        self.size, self.spare = _LEVELS[level]
        self.probe_help = f"Get the greatest common divisor of N + shift and {self.size}."
        self.probe_params = (Param("shift", "What is added to N.", "integer", minimum=-self.size, maximum=self.size),)
        self.rules = f"An integer N from 1 to {self.size} is hidden."

    def replies(self, probe: ProbeArguments, secrets: SecretRows) -> NDArray[Any]:
        return np.asarray(self._divisors[(secrets[:, 0] + probe["shift"]) % self.size])

    @cached_property
    def _divisors(self) -> NDArray[Any]:
        return np.asarray(np.gcd(np.arange(self.size), self.size))

    def next_probe(self, evidence: ProbeReplies) -> ProbeArguments | None:
        fitting = self.fitting(evidence)
        return {"shift": self.size - int(fitting[0, 0])} if len(fitting) > 1 else None

    def obvious_probe(self, index: int) -> ProbeArguments:
        return {"shift": index % self.size}
