"""Bradley-Terry ratings from head-to-head results, on the Elo scale."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ..core.stats import ALPHA, FEWEST_CLUSTERS, Z_95

_Array = NDArray[np.float64]

_ELO = 400 / math.log(10)
_DRAWS = 400
_LEAST_WEIGHT = 1e-3


class Encounter(NamedTuple):
    player: str
    opponent: str
    outcome: float | None
    """None for a game without a result."""
    cluster: str


@dataclass(frozen=True)
class Rating:
    player: str
    rating: float
    low: float
    high: float
    games: int
    missing: int = 0
    forced_rate: float | None = None
    forfeit_rate: float | None = None


def bradley_terry(games: Sequence[Encounter]) -> list[Rating]:
    """Best first, with a mean of 0. Empty unless games link every player to every other.

    A draw is half a win, and each pair that met gets one imaginary draw, so that a perfect record has a finite
    rating. The interval is a Bayesian bootstrap over clusters. It is widened where they are few, and by as far as the
    rating moves if any one player had won, or had lost, all of its missing games. A player is placed as if it had lost.
    """
    from scipy.sparse.csgraph import connected_components

    games = [game for game in games if game.player != game.opponent]
    names = sorted({name for game in games if game.outcome is not None for name in (game.player, game.opponent)})
    games = [game for game in games if game.player in names and game.opponent in names]
    if not names:
        return []
    first = np.array([names.index(game.player) for game in games])
    second = np.array([names.index(game.opponent) for game in games])
    scored = np.array([game.outcome is not None for game in games], dtype=float)
    outcomes = np.array([game.outcome or 0.0 for game in games])
    clusters = np.unique([game.cluster for game in games], return_inverse=True)[1]
    played, missing = np.zeros((2, len(names), len(names)))
    for counts, counted in ((played, scored), (missing, 1 - scored)):
        np.add.at(counts, (first, second), counted)
        counts += counts.T
    if connected_components(played)[0] > 1:
        return []

    def fit(weights: _Array, imaginary: _Array | float, points: _Array = outcomes) -> _Array:
        from choix import ilsr_pairwise_dense

        wins = np.where(played > 0, np.maximum(imaginary, _LEAST_WEIGHT), 0.0)
        np.add.at(wins, (first, second), weights * points)
        np.add.at(wins, (second, first), weights * (1 - points))
        return _ELO * np.asarray(ilsr_pairwise_dense(wins, max_iter=10_000, tol=1e-5), dtype=np.float64)

    rng = np.random.default_rng(0)
    draws = [
        fit(scored * rng.exponential(size=clusters.max() + 1)[clusters], rng.gamma(0.5, size=played.shape))
        for _ in range(_DRAWS)
    ]
    middle, (low, high) = fit(scored, 0.5), np.percentile(draws, [2.5, 97.5], axis=0)
    stretch = np.array([_stretch(len(set(clusters[(first == i) | (second == i)]))) for i in range(len(names))])
    moved, placings = [np.zeros(len(names))], middle.copy()
    for player in np.flatnonzero(missing.sum(axis=1)):
        counted = np.maximum(scored, (first == player) | (second == player))
        for winner in (first, second):
            moved.append(fit(counted, 0.5, np.where(scored, outcomes, winner == player)) - middle)
        placings[player] += moved[-1][player]
    low = middle + stretch * (low - middle) + np.min(moved, axis=0)
    high = middle + stretch * (high - middle) + np.max(moved, axis=0)
    return [
        Rating(names[i], float(middle[i]), float(low[i]), float(high[i]), int(played[i].sum()), int(missing[i].sum()))
        for i in np.argsort(-placings, kind="stable")
    ]


def _stretch(clusters: int) -> float:
    """The bootstrap's variance is (n - 1) / (n + 1) of the unbiased one, and it lacks Student's allowance."""
    from scipy.special import stdtrit

    if clusters < FEWEST_CLUSTERS:
        return math.nan
    return float(stdtrit(clusters - 1, 1 - ALPHA / 2)) / Z_95 * math.sqrt((clusters + 1) / (clusters - 1))
