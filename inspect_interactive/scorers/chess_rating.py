"""An Elo rating on the scale of the chess ladder."""

import math
from collections import defaultdict
from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

from inspect_ai.scorer import Metric, SampleScore, Score, Scorer, metric, scorer

from ..core import stats
from ..core.episode import Episode
from .headline import with_interval
from .plan import missing_episodes
from .record import details, episode_scorer

_REACH = 3000
"""No rating is sought further than this from the opponents'."""


class RatedGame(NamedTuple):
    cluster: str
    opponent: float
    points: float


def performance(games: Sequence[RatedGame]) -> stats.Estimate:
    """The rating whose expected points equal the points won, with a 95% interval.

    The interval inverts the score test, as Wilson's does. It is widened where games of one opening agree more than
    independent ones would, and never narrowed. Nothing but wins, or nothing but losses, bounds a rating on one side
    only: the rating and the other bound are then NaN.
    """
    if not games:
        return stats.Estimate()
    ratings = [game.opponent for game in games]
    floor, ceiling = min(ratings) - _REACH, max(ratings) + _REACH

    def surplus(rating: float) -> float:
        return math.fsum(game.points - _expected(rating, game) for game in games)

    rating = _root(surplus, floor, ceiling)
    widening = _design_effect(games, rating)

    def margin(rating: float) -> float:
        return stats.Z_95 * math.sqrt(widening * _variance(games, rating))

    low = _root(lambda r: surplus(r) - margin(r), floor, ceiling)
    high = _root(lambda r: surplus(r) + margin(r), floor, ceiling)
    return stats.Estimate(rating, low, high, clusters=len({game.cluster for game in games}))


def _expected(rating: float, game: RatedGame) -> float:
    return 1 / (1 + math.pow(10, (game.opponent - rating) / 400))


def _variance(games: Sequence[RatedGame], rating: float) -> float:
    return math.fsum(p * (1 - p) for p in (_expected(rating, game) for game in games))


def _design_effect(games: Sequence[RatedGame], rating: float) -> float:
    residuals: dict[str, float] = defaultdict(float)
    for game in games:
        residuals[game.cluster] += game.points - _expected(rating, game)
    count = len(residuals)
    if count < 2 or math.isnan(rating):
        # There is no spread to go by, so take the worst case: an opening's games all say the same.
        return len(games) / count
    return max(1.0, count / (count - 1) * math.fsum(r * r for r in residuals.values()) / _variance(games, rating))


def _root(falling: Callable[[float], float], low: float, high: float) -> float:
    """Where a function crosses zero, or NaN if it does not."""
    from scipy.optimize import brentq

    return float(brentq(falling, low, high)) if falling(low) > 0 > falling(high) else math.nan


def _games(rows: Sequence[dict[str, Any]]) -> list[RatedGame]:
    points = stats.totals((row["pair"], (row["value"], 1)) for row in rows)
    return [
        RatedGame(row["cluster"], row["opponent_rating"], points[pair][0] / points[pair][1])
        for pair, row in {row["pair"]: row for row in rows}.items()
    ]


def _filled(rows: Sequence[dict[str, Any]], missing: Sequence[dict[str, str]], points: int) -> list[RatedGame]:
    """The games, if each missing one was lost to the weakest opponent met (0), or won against the strongest (1)."""
    opponent = (max if points else min)(row["opponent_rating"] for row in rows)
    return _games([*({**row, "value": points, "opponent_rating": opponent} for row in missing), *rows])


@metric(scores="unreduced")
def ladder_rating() -> Metric:
    """The rating over clean games against the ladder. The epochs of a game count as one game."""

    def compute(scores: list[SampleScore]) -> dict[str, float]:
        rows = [row for row in details(scores) if row["opponent_rating"] is not None]
        games = _games(rows)
        estimate = performance(games)
        if games and (missing := missing_episodes(scores)):
            low, high = (performance(_filled(rows, missing, points)) for points in (0, 1))
            estimate = estimate._replace(low=low.low, high=high.high)
        return {**with_interval("rating", estimate), "games": len(games)}

    return compute


@scorer(metrics=[ladder_rating()])
def chess_rating() -> Scorer:
    """The game's points. The metric turns those against the ladder into a rating; a model opponent has none."""

    def score(episode: Episode) -> Score:
        facts = episode.outcome.facts
        return Score(value=facts["result"], metadata={"opponent_rating": facts.get("opponent_rating")})

    return episode_scorer(score)
