"""Bradley-Terry ratings from head-to-head results, on the Elo scale."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

_ELO = 400 / math.log(10)
_DRAWS = 400
_LEAST_WEIGHT = 1e-3


class Encounter(NamedTuple):
    player: str
    opponent: str
    outcome: float
    cluster: str


@dataclass(frozen=True)
class Rating:
    player: str
    rating: float
    low: float
    high: float
    games: int


def bradley_terry(games: Sequence[Encounter]) -> list[Rating]:
    """Best first, with a mean of 0. Empty unless games link every player to every other.

    A draw is half a win, and each pair that met gets one imaginary draw, so that a perfect record has a finite
    rating. The interval is a Bayesian bootstrap over clusters; for two players it is Jeffreys's.
    """
    from scipy.sparse.csgraph import connected_components

    games = [game for game in games if game.player != game.opponent]
    names = sorted({name for game in games for name in (game.player, game.opponent)})
    if not names:
        return []
    first = np.array([names.index(game.player) for game in games])
    second = np.array([names.index(game.opponent) for game in games])
    outcomes = np.array([game.outcome for game in games])
    clusters = np.unique([game.cluster for game in games], return_inverse=True)[1]
    played = np.zeros((len(names), len(names)))
    np.add.at(played, (first, second), 1)
    played += played.T
    if connected_components(played)[0] > 1:
        return []

    def fit(weights: NDArray[np.float64], imaginary: NDArray[np.float64] | float) -> NDArray[np.float64]:
        from choix import ilsr_pairwise_dense

        wins = np.where(played > 0, np.maximum(imaginary, _LEAST_WEIGHT), 0.0)
        np.add.at(wins, (first, second), weights * outcomes)
        np.add.at(wins, (second, first), weights * (1 - outcomes))
        return _ELO * np.asarray(ilsr_pairwise_dense(wins, max_iter=10_000, tol=1e-5), dtype=np.float64)

    rng = np.random.default_rng(0)
    draws = [
        fit(rng.exponential(size=clusters.max() + 1)[clusters], rng.gamma(0.5, size=played.shape))
        for _ in range(_DRAWS)
    ]
    rows = zip(names, fit(np.ones(len(games)), 0.5), *np.percentile(draws, [2.5, 97.5], axis=0), played, strict=True)
    ratings = [Rating(name, float(mid), float(low), float(high), int(met.sum())) for name, mid, low, high, met in rows]
    return sorted(ratings, key=lambda rating: -rating.rating)
