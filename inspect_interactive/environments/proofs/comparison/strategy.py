"""Which secrets fit the replies, and a probe that splits them evenly."""

from functools import lru_cache
from typing import NamedTuple

import numpy as np
from numpy.random import RandomState

from ....core.belief import Codes
from ....core.seeds import derive_seed
from .kind import ComparisonKind, Experiments

MOST_THRESHOLD = 40

_SECRETS_WEIGHED = 600
_EXPERIMENTS_A_ROUND = 120
_EXPERIMENTS_KEPT = 12
_ROUNDS = 8


class ThresholdProbe(NamedTuple):
    experiment: tuple[int, ...]
    threshold: int


Comparisons = tuple[tuple[ThresholdProbe, int], ...]
"""Probes with their replies: 0 for less, 1 for equal and 2 for greater."""


def fitting(kind: ComparisonKind, evidence: Comparisons) -> Codes:
    """The secrets that give all the replies."""
    if not evidence:
        return np.arange(kind.count)
    return np.flatnonzero(np.unpackbits(_fitting_as_bits(kind, evidence)).view(bool))


@lru_cache(maxsize=256)
def _fitting_as_bits(kind: ComparisonKind, evidence: Comparisons) -> Codes:
    # Each turn then filters only what the last one left. As bits, an entry takes at most 256 KB.
    rows, (probe, reply) = fitting(kind, evidence[:-1]), evidence[-1]
    fits = np.zeros(kind.count, bool)
    fits[rows[kind.compare(*probe, rows) == reply]] = True
    return np.packbits(fits)


@lru_cache(maxsize=4096)
def next_probe(kind: ComparisonKind, evidence: Comparisons) -> ThresholdProbe | None:
    """The reference's probe, which depends on the evidence alone. None if no two answers are left."""
    rows = fitting(kind, evidence)
    answers = kind.answers[rows]
    if not len(rows) or (answers == answers[0]).all():
        return None
    return splitting_probe(kind, rows, RandomState(derive_seed(evidence) % 2**32))


def splitting_probe(kind: ComparisonKind, rows: Codes, rng: RandomState) -> ThresholdProbe:
    """Hill climbing towards a probe whose three replies are equally likely."""
    sample = rows if len(rows) <= _SECRETS_WEIGHED else rng.choice(rows, _SECRETS_WEIGHED)
    experiments = kind.propose(rng.choice(sample, _EXPERIMENTS_A_ROUND), rng)
    for _ in range(_ROUNDS):
        unevenness, thresholds = _best_thresholds(kind, experiments, sample)
        best = np.argsort(unevenness, kind="stable")[:_EXPERIMENTS_KEPT]
        probe = ThresholdProbe(tuple(experiments[best[0]].tolist()), int(thresholds[best[0]]))
        varied = kind.vary(experiments[rng.choice(best, _EXPERIMENTS_A_ROUND)], rng)
        if varied is None:
            break
        # Newcomers stand first and so win ties, which lets the search cross a plateau.
        experiments = np.vstack([varied, experiments[best]])
    return probe


def _best_thresholds(kind: ComparisonKind, experiments: Experiments, rows: Codes) -> tuple[Codes, Codes]:
    """For each experiment, the least sum of the squared sizes of the three parts, and the threshold that gives it."""
    values = MOST_THRESHOLD + 2
    measured = np.minimum(kind.measure(experiments, rows), values - 1) + values * np.arange(len(experiments))[:, None]
    equal = np.bincount(measured.ravel(), minlength=values * len(experiments)).reshape(-1, values)[:, :-1]
    greater = len(rows) - equal.cumsum(axis=1)
    squares = (len(rows) - equal - greater) ** 2 + equal**2 + greater**2
    return squares.min(axis=1), squares.argmin(axis=1)
