"""A permutation seen through weighted sums. Its total is known, so all the weights can be shifted at no loss."""

import math
from itertools import permutations
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ....core import Param
from .answers import read_integers, write_list
from .kind import ObjectKind, ProbeArguments, Secret, SecretRows, unit, weighted_sums

# By level: the length, the least and greatest weight, and how many places one probe reads.
_LEVELS = {1: (5, 0, 100, 2), 2: (7, 0, 100, 3), 3: (7, 0, 49, 3), 4: (9, -4, 5, 2), 5: (9, -40, 41, 3)}


class Permutation(ObjectKind):
    def __init__(self, level: int) -> None:
        self._length, low, high, block = _LEVELS[level]
        n = self._length
        self.size = math.factorial(n)
        # Digits in base n above the least weight. The last place follows from the others.
        self.plan = [
            {"weights": [low + (n ** (i - start) if start <= i < start + block else 0) for i in range(n)]}
            for start in range(0, n - 1, block)
        ]
        self.lengths = {"weights": n}
        self.probe_help = f"Get w1*p1 + w2*p2 + ... + w{n}*p{n}."
        self.probe_params = (Param("weights", f"The {n} numbers w1 to w{n}.", "integers", minimum=low, maximum=high),)
        self.answer_help = f"The list p1, p2, ..., p{n}."
        self.rules = f"A list p1, p2, ..., p{n} is hidden. It holds each of the numbers 1 to {n} exactly once."

    def list_secrets(self) -> SecretRows:
        rows = permutations(range(1, self._length + 1))
        return np.asfortranarray(np.fromiter(rows, np.dtype((np.int8, self._length)), self.size))

    def replies(self, probe: ProbeArguments, secrets: SecretRows) -> NDArray[Any]:
        return weighted_sums(secrets, probe["weights"])

    def obvious_probe(self, index: int) -> ProbeArguments:
        return {"weights": unit(self._length, index)}

    def write(self, secret: Secret) -> str:
        return write_list(secret)

    def read(self, text: str) -> Secret | None:
        return read_integers(text, "p", self._length)
