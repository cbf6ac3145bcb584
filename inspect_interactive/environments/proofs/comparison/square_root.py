"""Whether a hidden permutation is a square, seen through its longest increasing subsequences.

An experiment lists every point, since a list of two would be a plain comparison.
"""

import math
import re
from collections import Counter
from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ....core import Param, Rejected
from .arrangement import Arrangement
from .kind import VERDICT, Experiments, Secrets

_CYCLE = re.compile(r"\(([\d\s,]*)\)")


class SquareRoot(Arrangement):
    """Its size is the number of points. The place of a point is its image."""

    track = "certify"
    quantity = "The length of the longest increasing subsequence"
    sizes = range(5, 17)
    changes = ("swap", "shift")

    def __init__(self, size: int) -> None:
        super().__init__(size)
        self.count = math.factorial(size)
        self.rules = (
            f"A permutation s of the numbers 1 to {size} is hidden. All are equally likely. Prove or refute this "
            "claim: s is a square, that is, some permutation r has r(r(i)) = s(i) for every i.\n\n"
            "If the claim is true, the certificate is any such r. If it is false, the certificate is s itself, "
            "which must then have an odd number of cycles of some even length. Write either in cycle notation: "
            "(1 4 2)(3 5) sends 1 to 4, 4 to 2 and 2 to 1, and swaps 3 and 5. Fixed points may be left out.\n\n"
            f"An experiment is a list a, b, c, ... of all {size} numbers, in any order, such as "
            f'"{self.write_experiment(range(size))}". The judge finds the length of the longest increasing '
            "subsequence of s(a), s(b), s(c), ... The terms of a subsequence need not be adjacent."
        )
        self.answer_params = (VERDICT, Param("certificate", "A permutation in cycle notation.", max_length=200))

    def measure(self, experiments: Experiments, secrets: Secrets) -> NDArray[Any]:
        bits = np.uint16(1) << secrets.astype(np.uint16)
        # Patience sorting, with the tops of the piles as a set of bits. Subtracting a card borrows from the next top.
        tops = bits[experiments[:, 0]]
        for points in experiments.T[1:]:
            card = bits[points]
            tops &= tops - card
            tops |= card
        return np.asarray(np.bitwise_count(tops))

    def normal_form(self, secrets: Secrets) -> Secrets:
        return secrets

    def wins(self, args: Mapping[str, Any], secret: Secrets) -> bool:
        given, hidden = self._read_cycles(args["certificate"]), _images(secret)
        if args["verdict"] == "true":
            return [given[image - 1] for image in given] == hidden
        return given == hidden and not _is_square(given)

    def _read_cycles(self, text: str) -> list[int]:
        text = re.sub(r"\\(?:[,;: ]|left|right|quad)|[~$→]|->", " ", text).strip().removesuffix(".")
        text = re.sub(r"^[rsRS]\s*=", "", text)
        # A list in square brackets is likely to be meant as the images, so it is never read as a cycle.
        if _CYCLE.sub("", text).strip(",; \t\r\n"):
            raise Rejected("Write the certificate as cycles in round brackets, such as (1 4 2)(3 5).")
        digits = r"\d" if self.size < 10 else r"\d+"
        cycles = [[int(point) for point in re.findall(digits, cycle)] for cycle in _CYCLE.findall(text)]
        points = [point for cycle in cycles for point in cycle]
        everything = set(range(1, self.size + 1))
        if len(set(points)) < len(points) or not set(points) <= everything:
            raise Rejected(f"The cycles may hold only the numbers 1 to {self.size}, each at most once.")
        return _images_of(cycles + [[point] for point in everything - set(points)])

    def solution(self, secret: Secrets) -> dict[str, Any]:
        images = _images(secret)
        square = _is_square(images)
        cycles = _root(_cycles_of(images)) if square else _cycles_of(images)
        written = "".join(f"({' '.join(map(str, cycle))})" for cycle in cycles)
        return {"verdict": str(square).lower(), "certificate": written}

    def describe(self, secret: Secrets) -> str:
        return f"s = {_images(secret)}"


def _images(secret: Secrets) -> list[int]:
    return [int(place) + 1 for place in secret]


def _is_square(images: Sequence[int]) -> bool:
    lengths = Counter(map(len, _cycles_of(images)))
    return all(length % 2 or times % 2 == 0 for length, times in lengths.items())


def _root(cycles: list[list[int]]) -> list[list[int]]:
    """An odd cycle has a root among its powers. Two even cycles of one length are interleaved."""
    odd = [cycle for cycle in cycles if len(cycle) % 2]
    even = sorted((cycle for cycle in cycles if len(cycle) % 2 == 0), key=len)
    powers = [[cycle[i * (len(cycle) + 1) // 2 % len(cycle)] for i in range(len(cycle))] for cycle in odd]
    pairs = zip(even[::2], even[1::2], strict=True)
    return powers + [[point for both in zip(a, b, strict=True) for point in both] for a, b in pairs]


def _cycles_of(images: Sequence[int]) -> list[list[int]]:
    """The cycles of a permutation, fixed points included."""
    cycles: list[list[int]] = []
    for start in range(1, len(images) + 1):
        if not any(start in cycle for cycle in cycles):
            cycle = [start]
            while images[cycle[-1] - 1] != start:
                cycle.append(images[cycle[-1] - 1])
            cycles.append(cycle)
    return cycles


def _images_of(cycles: Sequence[Sequence[int]]) -> list[int]:
    """The inverse of `_cycles_of`."""
    image = {point: cycle[(place + 1) % len(cycle)] for cycle in cycles for place, point in enumerate(cycle)}
    return [image[point] for point in sorted(image)]
