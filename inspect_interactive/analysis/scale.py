"""A figure on the scale where 0 is the floor player and 100 the reference, and the mean of such scores."""

import math
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from scipy.optimize import brentq
from scipy.special import stdtrit

from ..core import stats
from ..core.mean_interval import lower_end
from .paired import Sheet

LOWEST, HIGHEST = -100.0, 200.0
"""So that no task swamps the others. At 0 and 100, where players are, limits would cut off one side of their luck."""
_REACH = 3
"""An unseen result may lie this many standard deviations away, or 100 points. For a share it may lie anywhere."""


@dataclass(frozen=True)
class Score:
    """With a 95% interval."""

    value: float
    low: float
    high: float
    missing: int = 0


class Span(NamedTuple):
    """A task's score if every missing result went as badly as it could, and if it went as well."""

    worst: Score
    best: Score

    @property
    def score(self) -> Score:
        return replace(self.worst, high=max(self.worst.high, self.best.high))


@dataclass(frozen=True)
class Mark:
    """A player's figure, and what luck may have done to it. One without `shifts` is exact."""

    value: float
    shifts: dict[str, float]
    """By cluster: how far it moves the figure. Their squares add up to the variance."""
    bounds: stats.Bounds = stats.UNKNOWN

    @classmethod
    def of(cls, sheet: Sheet) -> "Mark":
        """Of a sheet without missing results."""
        clusters = dict(zip(dict.fromkeys(map(sheet.clusters.get, sheet.epochs)), sheet.by_cluster, strict=True))
        total, count = stats.add(clusters.values()), len(clusters)
        value, size = total.top / total.bottom, total.bottom * math.sqrt(max(1, count - 1) / count)
        return cls(value, {str(k): (own.top - value * own.bottom) / size for k, own in clusters.items()}, sheet.bounds)


def is_clear_gap(floor: Mark, reference: Mark, sign: int) -> bool:
    """Whether the reference leads by more than luck. Dividing by a gap that may be nothing would give noise."""
    noise = math.hypot(*_shifts([(1, reference), (-1, floor)]))
    return sign * (reference.value - floor.value) > stats.Z_95 * noise + 1e-9


def span_of(sheet: Sheet, floor: Mark, reference: Mark) -> Span:
    def filled(figure: float, limit: float) -> Score:
        if not sheet.values or (sheet.missing and math.isinf(figure)):
            edge = _limited(_scaled(figure, floor, reference)) if math.isfinite(figure) else limit
            return Score(edge, edge, edge, sheet.missing)
        return replace(_score(Mark.of(sheet.filled(figure)), floor, reference), missing=sheet.missing)

    bounds = sheet.bounds if sheet.values else reference.bounds
    worst, best = (bounds.low, bounds.high)[:: 1 if reference.value > floor.value else -1]
    found = filled(worst, LOWEST)
    return Span(found, filled(best, HIGHEST) if sheet.missing else found)


def combined(parts: Sequence[tuple[float, Span]]) -> Score:
    """The weighted mean of independent tasks."""
    worst, best = (_mean([(weight, span[side]) for weight, span in parts]) for side in (0, 1))
    return Span(worst, best).score


def _score(player: Mark, floor: Mark, reference: Mark) -> Score:
    """Fieller's interval: each score at which the player cannot be told from that mix of floor and reference."""
    value, gap = _limited(_scaled(player.value, floor, reference)), reference.value - floor.value
    # Exact anchors are the ends of the figure's range.
    count, ranged = len(player.shifts), player.bounds == stats.SHARE or not reference.shifts
    if count < stats.FEWEST_CLUSTERS and not ranged:
        return Score(value, LOWEST, HIGHEST)
    quantile = float(stdtrit(min(len(own.shifts) or count for own in (player, floor, reference)), 1 - stats.ALPHA / 2))

    def lead(score: float, side: int) -> float:
        """The least by which the player is above `score` (side 1) or below it (side -1)."""
        mix = [(100, player), (score - 100, floor), (-score, reference)]
        terms = [(side * weight / gap, own) for weight, own in mix if weight]
        results = [count * shift for shift in _shifts(terms)]
        possible = sum(
            weight * (own.value - own.bounds[weight < 0]) * count / len(own.shifts)
            for weight, own in terms
            if own.shifts
        )
        likely = max(100, _REACH * math.hypot(*results) / math.sqrt(count))
        reach = possible if ranged else min(possible, likely)
        return sum(weight * own.value for weight, own in terms) + lower_end(results, -reach, quantile)

    def end(limit: float, side: int) -> float:
        if lead(limit, side) <= 0:
            return limit
        return value if lead(value, side) >= 0 else float(brentq(lead, limit, value, (side,), xtol=1e-3))

    least, most = (LOWEST, HIGHEST) if reference.shifts else (0.0, 100.0)
    return Score(value, end(least, 1), end(most, -1))


def _mean(parts: Sequence[tuple[float, Score]]) -> Score:
    halves = [weight * (own.high - own.low) / 2 for weight, own in parts]
    spread = math.hypot(*halves)

    def arm(limit: float, ends: Sequence[float]) -> float:
        """Spreads add as squares. Skews average out by each task's share of the variance, as in Cornish and Fisher."""
        arms = [weight * abs(own.value - end) for (weight, own), end in zip(parts, ends, strict=True)]
        skew = sum((own - half) * (half / spread) ** 2 for own, half in zip(arms, halves, strict=True) if half)
        # A limit cuts off one side of a task's luck. That error has one sign, so it adds in full.
        cut = sum(max(0, half - own) for own, half, end in zip(arms, halves, ends, strict=True) if end == limit)
        return min(spread + skew, sum(arms)) + cut

    value = math.fsum(weight * own.value for weight, own in parts)
    down, up = arm(LOWEST, [own.low for _, own in parts]), arm(HIGHEST, [own.high for _, own in parts])
    return Score(value, _limited(value - down), _limited(value + up), sum(own.missing for _, own in parts))


def _shifts(terms: Sequence[tuple[float, Mark]]) -> list[float]:
    """Of a weighted sum of figures. Luck that the players share on a cluster cancels."""
    summed: dict[str, float] = defaultdict(float)
    for weight, own in terms:
        for cluster, shift in own.shifts.items():
            summed[cluster] += weight * shift
    return list(summed.values())


def _scaled(figure: float, floor: Mark, reference: Mark) -> float:
    return 100 * (figure - floor.value) / (reference.value - floor.value) + 0.0


def _limited(score: float) -> float:
    return min(HIGHEST, max(LOWEST, score))
