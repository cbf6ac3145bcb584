"""The order of numbers round a ring, seen through the arcs that half of them form."""

import math
from collections.abc import Mapping
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ....core import Param
from .arrangement import Arrangement
from .kind import Experiments, Secrets
from .orders import as_items


class Ring(Arrangement):
    """Its size is the number of beads."""

    track = "identify"
    quantity = "The number of arcs"
    _task = "counts the painted arcs"
    sizes = range(6, 33)
    changes = ("shift", "reverse")

    def __init__(self, size: int) -> None:
        super().__init__(size)
        self.listed, self.count = size // 2, math.factorial(size - 1) // 2
        self.rules = (
            f"Beads numbered 1 to {size} are strung on a ring in a hidden order. All orders are equally likely. "
            "Identify the order. You may start at any bead, and go round in either direction.\n\n"
            f"An experiment is a list of exactly {self.listed} different beads, such as "
            f'"{self.write_experiment(range(size))}". The judge paints them and {self._task}. An arc '
            "is an unbroken run of one or more painted beads, with an unpainted bead at each end."
        )
        self.answer_params = (Param("answer", f"The {size} beads, in their order round the ring.", "integers"),)

    def measure(self, experiments: Experiments, secrets: Secrets) -> NDArray[Any]:
        painted = self.places_chosen(experiments, secrets)
        return np.asarray(np.bitwise_count(painted & ~(painted << 1 | painted >> self.size - 1)))

    def normal_form(self, secrets: Secrets) -> Secrets:
        forwards, backwards = (secrets - secrets[0]) % self.size, (secrets[0] - secrets) % self.size
        return np.asarray(np.where(forwards[1] < forwards[2], forwards, backwards))

    def wins(self, args: Mapping[str, Any], secret: Secrets) -> bool:
        beads = args["answer"]
        closed = len(beads) == self.size + 1 and beads[0] == beads[-1]
        places = np.argsort(as_items(beads[:-1] if closed else beads, self.size, self.size))
        return np.array_equal(*self.normal_form(np.column_stack([places, secret])).T)

    def solution(self, secret: Secrets) -> dict[str, Any]:
        return {"answer": (np.argsort(self.normal_form(secret)) + 1).tolist()}

    def describe(self, secret: Secrets) -> str:
        return f"The order is {self.solution(secret)['answer']}"


class RingByLongestArc(Ring):
    quantity = "The number of beads in the longest arc"
    _task = "counts the beads of the longest painted arc"

    def measure(self, experiments: Experiments, secrets: Secrets) -> NDArray[Any]:
        painted = self.places_chosen(experiments, secrets)
        longest = np.zeros(painted.shape, np.int8)
        # Each pass takes one bead off every arc.
        for _ in range(self.listed):
            longest += (painted != 0).view(np.int8)
            painted &= painted << 1 | painted >> self.size - 1
        return longest
