"""A permutation, seen through the number of cycles of its product with another.

One more transposition tells whether two points share a cycle, and a 3-cycle tells their order within it.
"""

from collections.abc import Mapping
from typing import Any

import numpy as np
from numpy.random import RandomState

from ....core import Param
from ....core.belief import Codes
from ....core.services import Services
from .kind import ComparisonKind, Experiments
from .permutations import all_permutations, checked_permutation, with_a_swap


class Cycles(ComparisonKind):
    """Its size is the number of points."""

    track = "identify"
    quantity = "The number of cycles"

    def __init__(self, size: int) -> None:
        self._n, self._images = size, all_permutations(size)
        self.count = self._images.shape[1]
        self.rules = (
            f"A permutation s of the numbers 1 to {size} is hidden. All are equally likely. Identify it.\n\n"
            "In a probe you choose a permutation t of the same numbers. The judge counts the cycles of the "
            "permutation that sends i to s(t(i)). A fixed point counts as a cycle."
        )
        self.experiment_param = Param("t", f"The list t(1), ..., t({size}).", "integers")
        self.answer_params = (Param("answer", f"The list s(1), ..., s({size}).", "integers"),)

    def measure(self, experiments: Experiments, rows: Codes) -> Codes:
        images = self._images.take(rows, axis=1)
        product = [images[column - 1] for column in experiments.T]
        cycles = np.zeros_like(product[0])
        # Cut each point out of its cycle in turn. The last point of a cycle is then a fixed point.
        for point, image in enumerate(product, 1):
            cycles += image == point
            for later in product[point:]:
                later += (later == point) * (image - point)
        return np.asarray(cycles)

    def read_experiment(self, written: Any) -> list[int]:
        return checked_permutation(written, self._n)

    def write_experiment(self, experiment: list[int]) -> Any:
        return experiment

    def propose(self, rows: Codes, rng: RandomState) -> Experiments:
        inverses = np.argsort(self._images[:, rows].T, axis=1) + 1
        # Near a secret's inverse the count is high. Far from it, more secrets can differ in their counts.
        far = np.argsort(rng.random_sample(inverses.shape), axis=1) + 1
        return np.vstack([with_a_swap(inverses, rng), far])

    def vary(self, experiments: Experiments, rng: RandomState) -> Experiments:
        varied = with_a_swap(experiments, rng)
        varied[::2] = with_a_swap(varied[::2], rng)
        return varied

    async def read_answer(self, args: Mapping[str, Any], services: Services) -> Any:
        return checked_permutation(args["answer"], self._n)

    def wins(self, answer: Any, rows: Codes) -> Codes:
        return np.asarray((answer == self._images[:, rows].T).all(axis=1))

    def solution(self, row: int) -> dict[str, Any]:
        return {"answer": self._images[:, row].tolist()}

    def describe(self, row: int) -> str:
        return f"s = {self._images[:, row].tolist()}"
