"""Parallel tempering, compiled by numba. Only the reference imports this, since compiling takes seconds."""

import math
from collections.abc import Callable
from typing import Any

import numba
import numpy as np
from numba import types
from numpy.typing import NDArray

from ..world import Hypotheses

Integers = NDArray[np.int64]
Misfit = Callable[[Integers, Integers, Integers], int]
"""From a hypothesis, a table of the trials and scratch space, to the number of readings that it gets wrong."""

_ROW, _TABLE = types.int64[::1], types.int64[:, ::1]
_MISFIT = types.int64(_ROW, _TABLE, _ROW)
_SCRATCH = 8192
_STEPS_BETWEEN_SWAPS = 50


def compiled_misfit(function: Misfit) -> Misfit:
    compiled: Misfit = numba.njit(_MISFIT, cache=True, nogil=True)(function)
    return compiled


def _run(
    misfit: Misfit,
    trials: Integers,
    options: Integers,
    chains: Integers,
    temperatures: NDArray[Any],
    sweeps: int,
    seed: int,
    samples: Integers,
) -> None:
    np.random.seed(seed)
    scratch = np.zeros(_SCRATCH, np.int64)
    costs = np.array([misfit(chains[i], trials, scratch) for i in range(len(chains))])
    for stretch in range(0, len(samples), 1 + len(chains)):
        lowest = 1 << 30
        for _ in range(sweeps):
            for i in range(len(chains)):
                parts = chains[i]
                for _ in range(_STEPS_BETWEEN_SWAPS):
                    # Now and then two neighbouring parts change together, which crosses ridges that one cannot.
                    first = np.random.randint(len(options))
                    second = min(first + (np.random.random() < 0.3), len(options) - 1)
                    old_first, old_second = parts[first], parts[second]
                    parts[first] = np.random.randint(options[first])
                    parts[second] = np.random.randint(options[second])
                    cost = misfit(parts, trials, scratch)
                    if cost <= costs[i] or np.random.random() < math.exp((costs[i] - cost) / temperatures[i]):
                        costs[i] = cost
                        if cost <= lowest:
                            lowest, samples[stretch] = cost, parts
                    else:
                        parts[first], parts[second] = old_first, old_second
            for i in range(len(chains) - 1):
                gain = (costs[i] - costs[i + 1]) * (1 / temperatures[i] - 1 / temperatures[i + 1])
                if gain >= 0 or np.random.random() < math.exp(gain):
                    colder = chains[i].copy()
                    chains[i], chains[i + 1] = chains[i + 1], colder
                    costs[i], costs[i + 1] = costs[i + 1], costs[i]
        samples[stretch + 1 : stretch + 1 + len(chains)] = chains


_SIGNATURE = types.void(
    types.FunctionType(_MISFIT), _TABLE, _ROW, _TABLE, types.float64[::1], types.int64, types.int64, _TABLE
)
_compiled_run = numba.njit(_SIGNATURE, cache=True, nogil=True)(_run)


def temper(
    misfit: Misfit,
    trials: Integers,
    options: tuple[int, ...],
    starts: Hypotheses,
    temperatures: tuple[float, ...],
    steps: int,
    seed: int,
    count: int = 40,
) -> Hypotheses:
    """From each of `count` stretches of one run, the best hypothesis and where the chains stand at its end.

    The coldest chains begin at `starts`.
    """
    chains = np.random.RandomState(seed % 2**32).randint(options, size=(len(temperatures), len(options)))
    warm = starts[: len(chains) // 2, : len(options)]
    chains[: len(warm)] = warm
    samples = np.zeros((count * (1 + len(chains)), len(options)), np.int64)
    sweeps = math.ceil(steps / (count * len(chains) * _STEPS_BETWEEN_SWAPS))
    ladder = np.array(temperatures)
    _compiled_run(misfit, trials, np.array(options), chains.astype(np.int64), ladder, sweeps, seed % 2**32, samples)
    return samples
