"""Orders of items: reading them, and changing them a little."""

import itertools
import re
from collections.abc import Sequence
from functools import cache
from typing import Any

import numpy as np
from numpy.random import RandomState
from numpy.typing import NDArray

from ....core import Rejected


def read_numbers(text: str, count: int, size: int) -> list[int]:
    """A list of `count` different numbers from 1 to `size`, as items that count from 0. Raises `Rejected`."""
    words = re.sub(r"""[,()\[\]{}"']""", " ", text.removesuffix(".")).split()
    return as_items([int(word) if re.fullmatch("[0-9]{1,3}", word) else 0 for word in words], count, size)


def as_items(numbers: Sequence[int], count: int, size: int) -> list[int]:
    if not len(numbers) == len(set(numbers)) == count or not all(1 <= number <= size for number in numbers):
        raise Rejected(f"List exactly {count} different numbers from 1 to {size}.")
    return [number - 1 for number in numbers]


@cache
def small_changes(size: int, names: tuple[str, ...]) -> NDArray[Any]:
    """Permutations, one to a row, that `swap` two places, `shift` one past others or `reverse` a stretch."""
    changes: list[list[int]] = []
    for first, last in itertools.combinations(range(size), 2):
        head, *inner, tail = stretch = list(range(first, last + 1))
        stretches = {
            "swap": [[tail, *inner, head]],
            "shift": [[*inner, tail, head], [tail, head, *inner]],
            "reverse": [stretch[::-1]],
        }
        changes += [[*range(first), *new, *range(last + 1, size)] for name in names for new in stretches[name]]
    return np.array(changes, np.int8)


def varied(orders: NDArray[Any], rng: RandomState) -> NDArray[Any]:
    """Each row after a small random change."""
    changes = small_changes(orders.shape[1], ("swap", "shift"))
    return np.take_along_axis(orders, changes[rng.randint(len(changes), size=len(orders))], axis=1)
