"""Secrets that fit the replies, found by a population of random walks that is carried from turn to turn."""

from functools import lru_cache
from typing import Any, NamedTuple

import numpy as np
from numpy.random import RandomState
from numpy.typing import NDArray

from ....core.seeds import derive_seed
from .kind import ComparisonKind, Secrets
from .probes import Round

_WALKERS = 600
_KEPT = 2000
_STEPS = 20
"""The steps of one stretch of the walk."""
_PLENTY = 200
_STRETCHES = 8
_STRETCHES_WHEN_LOST = 200
_FITTING_SHARE = 0.03
_LEAST_LENIENCY, _MOST_LENIENCY = 0.08, 0.3
_LENIENCY_TO_ROAM = 0.2


class Population(NamedTuple):
    fitting: Secrets
    """Different secrets that give all the replies, in random order. Others may have been missed."""
    walkers: Secrets
    """Secrets that give nearly all of them."""
    leniency: float
    """The chance that a walker takes a step which adds 1 to its misfit."""
    confirmations: int = 0
    """For how many turns in a row a lone fitting secret has foretold the replies, and no rival has been found."""


class Misfit:
    """By how much, in all, a secret's quantities miss the replies."""

    def __init__(self, kind: ComparisonKind, rounds: tuple[Round, ...]) -> None:
        told = [pair for pairs in rounds for pair in pairs]
        self._kind = kind
        self._experiments = np.array([probe.experiment for probe, _ in told])
        ranges = [((0, t - 1), (t, t), (t + 1, 127))[reply] for (_, t), reply in told]
        self._least, self._most = np.array(ranges, np.int8).T[:, :, None]

    def __call__(self, secrets: Secrets) -> NDArray[Any]:
        measured = self._kind.measure(self._experiments, secrets).view(np.int8)
        misses = np.maximum(self._least - measured, measured - self._most)
        return np.asarray((misses * (misses > 0).view(np.int8)).sum(axis=0, dtype=np.int16))


@lru_cache(maxsize=512)
def sample(kind: ComparisonKind, rounds: tuple[Round, ...]) -> Population:
    """It depends on the replies alone."""
    rng = RandomState(derive_seed(rounds) % 2**32)
    if not rounds:
        drawn = kind.draw(_KEPT, rng)
        return Population(_distinct(kind, drawn, rng), drawn[:, :_WALKERS], _LENIENCY_TO_ROAM)
    earlier = sample(kind, rounds[:-1])
    misfit, added = Misfit(kind, rounds), Misfit(kind, rounds[-1:])
    fitting = earlier.fitting[:, added(earlier.fitting) == 0]
    confirmed = earlier.fitting.shape[1] == fitting.shape[1] == 1
    leniency = earlier.leniency
    walkers = earlier.walkers[:, _resampled(leniency ** added(earlier.walkers).astype(float), rng)]
    for stretch in range(1, _STRETCHES_WHEN_LOST + 1):
        # With no fitting secret, or no rival, what is missing lies far off, where strict walkers never go.
        leniency = _LENIENCY_TO_ROAM if fitting.shape[1] < 2 else leniency
        walkers, met, share = _walk(kind, misfit, walkers, leniency, rng)
        fitting = _distinct(kind, np.hstack([fitting, met]), rng)
        # As lenient as it can be while some walkers still fit.
        leniency *= 1.1 if share > _FITTING_SHARE else 0.9
        leniency = min(max(leniency, _LEAST_LENIENCY), _MOST_LENIENCY)
        if fitting.shape[1] >= _PLENTY or (fitting.size and stretch >= _STRETCHES):
            break
    confirmations = earlier.confirmations + 1 if confirmed and fitting.shape[1] == 1 else 0
    return Population(fitting, walkers, leniency, confirmations)


def _resampled(weights: NDArray[Any], rng: RandomState) -> NDArray[Any]:
    """Indices at even steps through the weights, which loses fewer walkers than independent draws would."""
    totals = weights.cumsum()
    return np.asarray(totals.searchsorted((np.arange(_WALKERS) + rng.random_sample()) * totals[-1] / _WALKERS))


def _walk(
    kind: ComparisonKind, misfit: Misfit, walkers: Secrets, leniency: float, rng: RandomState
) -> tuple[Secrets, Secrets, float]:
    """Metropolis steps. Gives where the walkers end, the fitting secrets met last, and the share that end at one."""
    walkers = np.ascontiguousarray(walkers)
    costs, met, has_met = misfit(walkers), walkers.copy(), np.zeros(walkers.shape[1], bool)
    for allowance in rng.geometric(1 - leniency, (_STEPS, len(costs))) - 1:
        proposed = kind.changed(walkers, rng)
        new_costs = misfit(proposed)
        taken = new_costs <= costs + allowance
        walkers = walkers + (proposed - walkers) * taken
        costs = np.where(taken, new_costs, costs)
        fits = np.flatnonzero(new_costs == 0)
        met[:, fits], has_met[fits] = proposed[:, fits], True
    return walkers, met[:, has_met], float(np.mean(costs == 0))


def _distinct(kind: ComparisonKind, secrets: Secrets, rng: RandomState) -> Secrets:
    forms = kind.normal_form(secrets).astype(np.uint64)
    hashes = (forms * rng.randint(2**63, size=(len(forms), 1), dtype=np.uint64)).sum(axis=0)
    # The order of a random hash is a random order.
    return secrets[:, np.unique(hashes, return_index=True)[1][:_KEPT]]
