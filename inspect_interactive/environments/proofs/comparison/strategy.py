"""Probes on which the sampled secrets disagree most."""

from typing import Any

import numpy as np
from numpy.random import RandomState
from numpy.typing import NDArray

from .kind import ComparisonKind, Experiments, Secrets
from .orders import varied
from .probes import ThresholdProbe, replies
from .sampling import Population

_SECRETS_WEIGHED = 200
_EXPERIMENTS_A_ROUND = 60
_EXPERIMENTS_KEPT = 6
_ROUNDS = 12
_DOUBTERS = 40


def telling_probes(kind: ComparisonKind, found: Population, count: int, rng: RandomState) -> list[ThresholdProbe]:
    """Each probe splits the groups that the earlier ones of its turn would leave."""
    fitting = found.fitting[:, :_SECRETS_WEIGHED]
    # Walkers that nearly fit stand in for the secrets that were missed, and decide between equally good probes.
    doubters = found.walkers[:, rng.randint(found.walkers.shape[1], size=_DOUBTERS)]
    secrets = np.hstack([fitting, doubters])
    weights = np.repeat([max(1, _SECRETS_WEIGHED // max(1, fitting.shape[1])), 1], [fitting.shape[1], _DOUBTERS])
    groups, probes = np.zeros(len(weights), int), []
    for _ in range(count):
        probes.append(_splitting_probe(kind, secrets, weights, groups, rng))
        groups = np.unique(3 * groups + replies(kind, probes[-1], secrets), return_inverse=True)[1]
    return probes


def _splitting_probe(
    kind: ComparisonKind, secrets: Secrets, weights: NDArray[Any], groups: NDArray[Any], rng: RandomState
) -> ThresholdProbe:
    """Hill climbing towards a probe whose three replies are equally likely."""
    experiments = kind.suggest(secrets[:, rng.randint(len(weights), size=_EXPERIMENTS_A_ROUND)], rng)
    for _ in range(_ROUNDS):
        unevenness, thresholds = _best_thresholds(kind, experiments, secrets, weights, groups)
        best = np.argsort(unevenness, kind="stable")[:_EXPERIMENTS_KEPT]
        probe = ThresholdProbe(tuple(experiments[best[0]].tolist()), int(thresholds[best[0]]))
        newcomers = varied(experiments[rng.choice(best, _EXPERIMENTS_A_ROUND)], rng)
        newcomers[::2] = varied(newcomers[::2], rng)
        # Newcomers stand first and so win ties, which lets the search cross a plateau.
        experiments = np.vstack([newcomers, experiments[best]])
    return probe


def _best_thresholds(
    kind: ComparisonKind, experiments: Experiments, secrets: Secrets, weights: NDArray[Any], groups: NDArray[Any]
) -> tuple[NDArray[Any], NDArray[Any]]:
    """For each experiment, the least sum of the squared weights of the parts, and the threshold that gives it."""
    shape = (len(experiments), groups.max() + 1, kind.size + 1)
    cells = (np.arange(shape[0])[:, None] * shape[1] + groups) * shape[2] + kind.measure(experiments, secrets)
    equal = np.bincount(cells.ravel(), np.tile(weights, shape[0]), np.prod(shape)).reshape(shape)
    at_most = equal.cumsum(axis=2)
    squares = ((at_most - equal) ** 2 + equal**2 + (at_most[:, :, -1:] - at_most) ** 2).sum(axis=1)
    return squares.min(axis=1), squares.argmin(axis=1)
