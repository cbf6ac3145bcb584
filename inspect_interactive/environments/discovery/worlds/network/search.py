"""Networks that fit the trials. Each machine word holds one node's value in many trials."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ...search.tempering import Integers, compiled_misfit, temper
from ...world import Hypotheses

_TEMPERATURES = (0.4, 0.55, 0.7, 0.85, 1.0, 1.2, 1.5, 2.0)
_WORD = 62
_HEADER_ROWS = 3


@compiled_misfit
def _misfit(parts: Integers, table: Integers, values: Integers) -> int:
    """The table's rows: sizes, each gate's truth table, each node's lamp or -1, then a row for each word of trials."""
    switches, lamps, wrong = table[0, 0], table[0, 1], 0
    for word in range(_HEADER_ROWS, len(table)):
        for switch in range(switches):
            values[switch] = table[word, switch]
        for node in range(len(parts) // 4):
            truth = table[1, parts[4 * node]]
            u, v, w = values[parts[4 * node + 1]], values[parts[4 * node + 2]], values[parts[4 * node + 3]]
            value = 0
            for case in range(8):
                value |= (
                    -(truth >> case & 1) & (u if case & 4 else ~u) & (v if case & 2 else ~v) & (w if case & 1 else ~w)
                )
            lamp = table[2, node]
            if lamp >= 0:
                forced, forced_on = table[word, switches + lamp], table[word, switches + lamps + lamp]
                value = value & ~forced | forced_on
                differing = (value ^ table[word, switches + 2 * lamps + lamp]) & table[word, switches + 3 * lamps]
                while differing:
                    differing &= differing - 1
                    wrong += 1
            values[switches + node] = value
    return wrong


def fitting_networks(
    options: tuple[int, ...],
    gates: NDArray[Any],
    lamps: Sequence[int],
    trials: NDArray[Any],
    earlier: Hypotheses,
    seed: int,
) -> Hypotheses:
    """`trials` has a column for each trial. Its rows are the switches, then for the lamps: forced, forced on, seen."""
    switches, nodes = len(trials) - 3 * len(lamps), len(options) // 4
    bits = np.vstack([trials, np.ones(trials.shape[1], int)]).astype(np.int64)
    words = np.split(bits, range(_WORD, bits.shape[1], _WORD), axis=1)
    rows: list[Any] = [
        [switches, len(lamps)],
        gates.astype(np.int64) @ (1 << np.arange(8)),
        [lamps.index(node) if node in lamps else -1 for node in range(switches, switches + nodes)],
        *(word @ (1 << np.arange(word.shape[1])) for word in words),
    ]
    width = max(map(len, rows))
    table = np.array([np.pad(row, (0, width - len(row))) for row in rows], np.int64)
    return temper(_misfit, table, options, earlier, _TEMPERATURES, min(2000 * nodes**4, 6_000_000), seed)
