"""Exhaustive search over chains of steps."""

from collections.abc import Callable, Iterator
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ..chains import ChainWorld
from ..world import Hypotheses

MOST_FOUND = 5000
MOST_CELLS = 120_000_000
"""The largest table of effects that a search builds."""
_MOST_PAIRS = 300_000_000
_PAIRS_AT_ONCE = 200_000

Indices = NDArray[Any]


def distinct_rows(table: NDArray[Any]) -> Indices:
    """Where each different row first stands."""
    rows = np.ascontiguousarray(table)
    _, first = np.unique(rows.view(f"V{rows.strides[0]}").ravel(), return_index=True)
    return np.sort(first)


def all_chains(world: ChainWorld, length: int, states: NDArray[Any] | None = None) -> tuple[Hypotheses, NDArray[Any]]:
    """One chain for each different effect on the states, with that effect. Empty where there are too many."""
    steps = world.effects[:-1].astype(np.min_scalar_type(world.effects.max()))
    chains = np.zeros((1, 0), np.int8)
    effects = (world.effects[-1] if states is None else states)[None].astype(steps.dtype)
    for _ in range(length):
        if effects.size * len(steps) > MOST_CELLS:
            return np.zeros((0, length), np.int8), effects[:0]
        longer = steps[:, effects].reshape(-1, effects.shape[1])
        kept = distinct_rows(longer)
        last, earlier = np.divmod(kept, len(effects))
        chains, effects = np.column_stack([chains[earlier], last.astype(np.int8)]), longer[kept]
    return chains, effects


def fitting_pairs(
    first: Hypotheses, second: Hypotheses, sift: Callable[[Indices, Indices], tuple[Indices, Indices]]
) -> Hypotheses:
    """Join two lists of chains. `sift` takes pairs of row numbers, and returns those that fit."""
    found = [np.zeros((0, first.shape[1] + second.shape[1]), int)]
    for rows in _batches(min(len(first) * len(second), _MOST_PAIRS)):
        left, right = sift(*np.divmod(rows, len(second)))
        found.append(np.hstack([first[left], second[right]]))
        if sum(map(len, found)) > MOST_FOUND:
            break
    return np.vstack(found)[:MOST_FOUND]


def _batches(count: int) -> Iterator[Indices]:
    for start in range(0, count, _PAIRS_AT_ONCE):
        yield np.arange(start, min(start + _PAIRS_AT_ONCE, count))
