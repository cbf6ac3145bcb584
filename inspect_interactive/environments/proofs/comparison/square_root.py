"""Whether a hidden permutation is a square, seen through its longest increasing subsequences.

Two points make a plain comparison, but sorting by those takes more probes than the highest levels allow.
"""

import re
from collections import Counter
from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
from numpy.random import RandomState

from ....core import Param, Rejected
from ....core.belief import Codes
from ....core.services import Services
from .kind import VERDICT, ComparisonKind, Experiments
from .permutations import all_permutations, cycles_of, images_of, with_a_swap

_CYCLE = re.compile(r"\(([\d\s,]*)\)")


class SquareRoot(ComparisonKind):
    """Its size is the number of points."""

    track = "certify"
    quantity = "The length of the longest increasing subsequence"

    def __init__(self, size: int) -> None:
        self._n, self._images = size, all_permutations(size)
        self.count = self._images.shape[1]
        self.rules = (
            f"A permutation s of the numbers 1 to {size} is hidden. All are equally likely. Prove or refute this "
            "claim: s is a square, that is, some permutation r has r(r(i)) = s(i) for every i.\n\n"
            "If the claim is true, the certificate is any such r. If it is false, the certificate is s itself, "
            "which must then have an odd number of cycles of some even length. Write either in cycle notation: "
            "(1 4 2)(3 5) sends 1 to 4, 4 to 2 and 2 to 1, and swaps 3 and 5. Fixed points may be left out.\n\n"
            f"In a probe you list distinct numbers a, b, c, ... from 1 to {size}, as many as you like and in any "
            "order. The judge finds the length of the longest increasing subsequence of s(a), s(b), s(c), ... "
            "The terms of a subsequence need not be adjacent."
        )
        self.experiment_param = Param("points", "The list a, b, c, ...", "integers", minimum=1, maximum=size)
        self.answer_params = (VERDICT, Param("certificate", "A permutation in cycle notation.", max_length=200))

    def measure(self, experiments: Experiments, rows: Codes) -> Codes:
        bits = np.zeros((self._n + 1, len(rows)), np.int16)
        bits[1:] = np.int16(1) << self._images.take(rows, axis=1)
        # Patience sorting, with the tops of the piles as a set of bits. Point 0 has no bit, and changes nothing.
        tops = np.zeros((len(experiments), len(rows)), np.int16)
        for column in experiments.T:
            card = bits[column]
            higher = tops & -card
            tops ^= (higher & -higher) | card
        return np.asarray(np.bitwise_count(tops))

    def read_experiment(self, written: Any) -> list[int]:
        if not written or len(set(written)) < len(written):
            raise Rejected("Give one or more numbers, and none of them twice.")
        return [*written, *[0] * (self._n - len(written))]

    def write_experiment(self, experiment: list[int]) -> Any:
        return [point for point in experiment if point]

    def propose(self, rows: Codes, rng: RandomState) -> Experiments:
        ascending = np.argsort(self._images[:, rows].T, axis=1) + 1
        return with_a_swap(ascending, rng)

    def vary(self, experiments: Experiments, rng: RandomState) -> Experiments:
        # Move one point to another place.
        count, width = experiments.shape
        places = np.tile(np.arange(width, dtype=float), (count, 1))
        places[np.arange(count), rng.randint(width, size=count)] = rng.uniform(-1, width, count)
        return np.take_along_axis(experiments, np.argsort(places, axis=1), axis=1)

    async def read_answer(self, args: Mapping[str, Any], services: Services) -> Any:
        """The one permutation for which the certificate proves the verdict, or None."""
        images = self._read_cycles(args["certificate"])
        if args["verdict"] == "true":
            return [images[image - 1] for image in images]
        return None if _is_square(images) else images

    def _read_cycles(self, text: str) -> list[int]:
        text = re.sub(r"\\[,; ]|~|\$", " ", text).strip()
        text = re.sub(r"^[rs]\s*=", "", text)
        # A list in square brackets is likely to be meant as the images, so it is never read as a cycle.
        if _CYCLE.sub("", text).strip(", \n"):
            raise Rejected("Write the certificate as cycles in round brackets, such as (1 4 2)(3 5).")
        digits = r"\d" if self._n < 10 else r"\d+"
        cycles = [[int(point) for point in re.findall(digits, cycle)] for cycle in _CYCLE.findall(text)]
        points = [point for cycle in cycles for point in cycle]
        everything = set(range(1, self._n + 1))
        if len(set(points)) < len(points) or not set(points) <= everything:
            raise Rejected(f"The cycles may hold only the numbers 1 to {self._n}, each at most once.")
        return images_of(cycles + [[point] for point in everything - set(points)])

    def wins(self, answer: Any, rows: Codes) -> Codes:
        if answer is None:
            return np.zeros(len(rows), bool)
        return np.asarray((answer == self._images[:, rows].T).all(axis=1))

    def solution(self, row: int) -> dict[str, Any]:
        images = self._images[:, row].tolist()
        square = _is_square(images)
        cycles = _root(cycles_of(images)) if square else cycles_of(images)
        written = "".join(f"({' '.join(map(str, cycle))})" for cycle in cycles)
        return {"verdict": str(square).lower(), "certificate": written}

    def describe(self, row: int) -> str:
        return f"s = {self._images[:, row].tolist()}"


def _is_square(images: Sequence[int]) -> bool:
    lengths = Counter(map(len, cycles_of(images)))
    return all(length % 2 or times % 2 == 0 for length, times in lengths.items())


def _root(cycles: list[list[int]]) -> list[list[int]]:
    """An odd cycle has a root among its powers. Two even cycles of one length are interleaved."""
    odd = [cycle for cycle in cycles if len(cycle) % 2]
    even = sorted((cycle for cycle in cycles if len(cycle) % 2 == 0), key=len)
    powers = [[cycle[i * (len(cycle) + 1) // 2 % len(cycle)] for i in range(len(cycle))] for cycle in odd]
    pairs = zip(even[::2], even[1::2], strict=True)
    return powers + [[point for both in zip(a, b, strict=True) for point in both] for a, b in pairs]
