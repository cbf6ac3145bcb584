"""Pairs of levers that fit the trials, by trying every pair."""

from typing import Any

import numba
import numpy as np
from numpy.typing import NDArray

from ...search.listing import MOST_FOUND
from ...world import Trials
from .marbles import CONTROL, LEVERS

_MOST_PAIRS = 2_000_000_000


def fitting_levers(a: NDArray[Any], b: NDArray[Any], width: int, trials: Trials) -> NDArray[Any]:
    """Row numbers in `a` and `b`, which list effects. Trials from the first pin on are left out."""
    events = []
    for text, seen in trials:
        if "p" in text:
            break
        events += [*map(LEVERS.index, CONTROL.findall(text)), len(LEVERS) + seen]
    only_a = events.index(1) if 1 in events else len(events)
    found = np.zeros((MOST_FOUND, 2), np.int64)
    a_sources, b_sources = (np.argsort(effects, axis=1).astype(np.uint8) for effects in (a, b))
    return found[: _try_pairs(a_sources, b_sources, width, np.array(events, np.int64), only_a, found)]


@numba.njit(cache=True, nogil=True)
def _try_pairs(
    a: NDArray[Any], b: NDArray[Any], width: int, events: NDArray[Any], only_a: int, found: NDArray[Any]
) -> int:
    """An event is a pull of a (0) or b (1), or a reading of 0 (2) or 1 (3). Each marble takes four bits of a number."""
    count = tried = 0
    fresh = 0
    for slot in range(a.shape[1]):
        fresh |= slot << 4 * slot
    for i in range(len(a)):
        held = _play(fresh, a, i, a, i, width, events, 0, only_a)
        if held < 0:
            continue
        for j in range(len(b)):
            if _play(held, a, i, b, j, width, events, only_a, len(events)) >= 0:
                found[count, 0], found[count, 1] = i, j
                count += 1
                if count == len(found):
                    return count
        tried += len(b)
        if tried > _MOST_PAIRS:
            break
    return count


@numba.njit(inline="always")
def _play(
    held: int, a: NDArray[Any], i: int, b: NDArray[Any], j: int, width: int, events: NDArray[Any], start: int, end: int
) -> int:
    """The marbles after the events, or -1 at the first reading that does not fit."""
    for place in range(start, end):
        event = events[place]
        if event < 2:
            moved = 0
            for slot in range(a.shape[1]):
                moved |= (held >> 4 * int(b[j, slot] if event else a[i, slot]) & 15) << 4 * slot
            held = moved
            continue
        for right in range(width):
            for left in range(right):
                event += (held >> 4 * left & 15) > (held >> 4 * right & 15)
        if event % 2:
            held = -1
            break
    return held
