"""A rational function. Far from the poles, the factors of one denominator give them all away."""

import math
from fractions import Fraction
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ....core import Param
from .answers import read_sum, write_sum
from .kind import ProbeArguments, Secret, SecretRows
from .linear import Linear, nonzero

# By level: the farthest pole, the poles, their residues, the probes to spare.
_LEVELS = {
    1: (4, 1, range(1, 10), 1),
    2: (4, 2, range(1, 10), 0),
    3: (4, 2, nonzero(9), 0),
    4: (4, 3, nonzero(6), 0),
    5: (4, 4, nonzero(4), 0),
}
_LIMIT = 100
_UNDEFINED = 2**62


class Rational(Linear):
    """The code of a reply is its numerator over the product of all the nonzero x - p."""

    probe_help = "Get f(x) as a fraction in lowest terms, or be told that it is undefined."
    probe_params = (Param("x", "The point.", "integer", minimum=-_LIMIT, maximum=_LIMIT),)
    answer_help = "The function of x."
    plan = ({"x": 97},)

    def __init__(self, level: int) -> None:
        farthest, count, values, self.spare = _LEVELS[level]
        self._poles = range(-farthest, farthest + 1)
        self._fractions = tuple(f"1/(x {'+' if p < 0 else '-'} {abs(p)})" if p else "1/x" for p in self._poles)
        super().__init__(len(self._poles), values, count)
        shape = "r/(x - p)" if count == 1 else f"a sum of {count} fractions r/(x - p), each with its own r and p"
        which = "The number" if count == 1 else "Every"
        self.rules = (
            f"A function f(x) is hidden. It is {shape}. {which} r is an integer {self.value_range}. "
            f"{which} p is an integer from {-farthest} to {farthest}{', and no two p are equal' if count > 1 else ''}."
        )

    def _denominator(self, x: int) -> int:
        return math.prod(x - p for p in self._poles if p != x)

    def weights(self, probe: ProbeArguments) -> list[int]:
        x = probe["x"]
        return [0 if p == x else self._denominator(x) // (x - p) for p in self._poles]

    def replies(self, probe: ProbeArguments, secrets: SecretRows) -> NDArray[Any]:
        sums = super().replies(probe, secrets)
        if probe["x"] not in self._poles:
            return sums
        return np.where(secrets[:, self._poles.index(probe["x"])] != 0, _UNDEFINED, sums)

    def reply_text(self, probe: ProbeArguments, code: int) -> str:
        return "undefined" if code == _UNDEFINED else str(Fraction(code, self._denominator(probe["x"])))

    def obvious_probe(self, index: int) -> ProbeArguments:
        return {"x": index % _LIMIT}

    def write(self, secret: Secret) -> str:
        return write_sum(secret, self._fractions)

    def read(self, text: str) -> Secret | None:
        return read_sum(text, self._fractions, ("x",))
