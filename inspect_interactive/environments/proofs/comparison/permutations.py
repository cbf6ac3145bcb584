"""What the kinds that hide a permutation share."""

from collections.abc import Sequence
from functools import cache
from typing import Any

import numpy as np
from numpy.random import RandomState
from numpy.typing import NDArray

from ....core import Rejected
from .kind import Experiments


@cache
def all_permutations(n: int) -> NDArray[Any]:
    """The permutations of 1 to n, one to a column, so that row i holds the images of i + 1."""
    if n == 1:
        return np.ones((1, 1), np.int8)
    shorter = all_permutations(n - 1)
    return np.hstack([np.insert(shorter, place, n, axis=0) for place in range(n)])


def checked_permutation(numbers: Sequence[int], n: int) -> list[int]:
    if sorted(numbers) != list(range(1, n + 1)):
        raise Rejected(f"Give each of the numbers 1 to {n} exactly once.")
    return list(numbers)


def with_a_swap(experiments: Experiments, rng: RandomState) -> Experiments:
    """Each row with two random entries exchanged."""
    count, width = experiments.shape
    each, (i, j) = np.arange(count), rng.randint(width, size=(2, count))
    swapped = experiments.copy()
    swapped[each, i], swapped[each, j] = experiments[each, j], experiments[each, i]
    return swapped


def cycles_of(images: Sequence[int]) -> list[list[int]]:
    """The cycles of a permutation, fixed points included."""
    cycles: list[list[int]] = []
    for start in range(1, len(images) + 1):
        if not any(start in cycle for cycle in cycles):
            cycle = [start]
            while images[cycle[-1] - 1] != start:
                cycle.append(images[cycle[-1] - 1])
            cycles.append(cycle)
    return cycles


def images_of(cycles: Sequence[Sequence[int]]) -> list[int]:
    """The inverse of `cycles_of`."""
    image = {point: cycle[(place + 1) % len(cycle)] for cycle in cycles for place, point in enumerate(cycle)}
    return [image[point] for point in sorted(image)]
