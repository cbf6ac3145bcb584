"""One figure of two players on the same instances: the difference, and how sure it is."""

import math
from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace

from scipy.optimize import brentq
from scipy.special import ndtri

from ..core import stats
from ..core.environment import Ratio
from ..core.stats import ALPHA, Bounds, Tally
from .results import Result, is_share

__all__ = ["ALPHA", "POWER", "Difference", "Sheet", "difference", "holm", "placings", "shared"]

POWER = 0.8
FEWEST_TO_FORECAST = 20
"""Clusters."""
_MOST_GROWTH = 20
"""No forecast asks for more than this many times the instances played."""


@dataclass(frozen=True)
class Sheet:
    """One player's figure on each instance that it was given. Instances weigh the same, whatever their epochs."""

    is_share: bool
    epochs: dict[str, list[Ratio | None]]
    """By instance. None is a missing result."""
    clusters: dict[str, str]
    bounds: Bounds = stats.UNKNOWN

    @classmethod
    def of(cls, results: Iterable[Result], figure: str, condition: str = "clean") -> "Sheet":
        """A result without any figure is missing. One that only lacks this figure takes no part."""
        given = [own for own in results if own.condition == condition and (figure in own.figures or not own.figures)]
        epochs: dict[str, list[Ratio | None]] = defaultdict(list)
        for result in given:
            epochs[result.pair].append(result.figures.get(figure))
        scored = [result for result in given if result.figures]
        bounds = stats.widest(result.bounds.get(figure, stats.UNKNOWN) for result in scored)
        return cls(is_share(figure, scored), dict(epochs), {result.pair: result.cluster for result in given}, bounds)

    def on(self, pairs: Collection[str]) -> "Sheet":
        """Only these instances."""
        kept = sorted(pair for pair in self.epochs if pair in pairs)
        return replace(self, epochs={p: self.epochs[p] for p in kept}, clusters={p: self.clusters[p] for p in kept})

    def filled(self, figure: float) -> "Sheet":
        """As if each missing episode had been of the usual length, and had this figure."""
        usual = stats.mean(own[1] for epochs in self.epochs.values() for own in epochs if own)
        result = figure * usual, usual
        return replace(self, epochs={pair: [own or result for own in epochs] for pair, epochs in self.epochs.items()})

    def finished(self) -> "Sheet":
        """Without the missing episodes."""
        sheet = self.on(self.values)
        return replace(sheet, epochs={pair: [own for own in epochs if own] for pair, epochs in sheet.epochs.items()})

    @property
    def values(self) -> dict[str, Ratio]:
        """The instances that have a result, their epochs averaged."""
        scored = {pair: [own for own in epochs if own] for pair, epochs in self.epochs.items()}
        return {
            pair: (stats.mean(top for top, _ in own), stats.mean(bottom for _, bottom in own))
            for pair, own in scored.items()
            if own
        }

    @property
    def missing(self) -> int:
        """The episodes without a result."""
        return sum(epochs.count(None) for epochs in self.epochs.values())

    @property
    def by_cluster(self) -> list[Tally]:
        parts: dict[str, list[Tally]] = defaultdict(list)
        for pair, epochs in self.epochs.items():
            weight = 1 / len(epochs)
            parts[self.clusters[pair]] += [
                Tally(own[0] * weight, own[1] * weight, weight) if own else Tally(0, 0, 0, weight) for own in epochs
            ]
        return [stats.add(own) for own in parts.values()]

    def estimate(self) -> stats.Estimate:
        return stats.estimate(self.by_cluster, share=self.is_share, bounds=self.bounds)


@dataclass(frozen=True)
class Difference:
    """The first player's figure less the second's, over the instances that both were given."""

    first: float
    second: float
    estimate: stats.Estimate
    p: float
    instances: int
    """0 if either has no result on them."""
    missing: int = 0
    """The episodes of both without a result. The interval and `p` hold whatever they would have been."""

    @property
    def why_no_forecast(self) -> str:
        """For the reader, where `more_instances` gives None and the verdict is open."""
        if self.missing:
            return "play the missing episodes again first"
        if self.estimate.clusters < FEWEST_TO_FORECAST:
            return f"a forecast takes {FEWEST_TO_FORECAST} independent results"
        return "the difference may well be nothing"

    def more_instances(self, level: float) -> int | None:
        """The further instances that give an 80% chance of p < `level`, given that the true difference is uncertain.

        This is predictive power (Spiegelhalter et al., 1986). There is no forecast from a handful of clusters, from a
        difference that may well be nothing, or while results are missing: those should be played again first.
        """
        if self.estimate.clusters < FEWEST_TO_FORECAST or self.missing or self.p < level:
            return None
        seen, needed = -float(ndtri(self.p / 2)), -float(ndtri(level / 2))

        def surplus(growth: float) -> float:
            return seen * math.sqrt(growth) - needed - float(ndtri(POWER)) * math.sqrt(growth - 1)

        # Even a difference just short of the level takes about twice the instances.
        least = 2.0
        if surplus(_MOST_GROWTH) < 0:
            return None
        growth = least if surplus(least) >= 0 else float(brentq(surplus, least, _MOST_GROWTH))
        clusters = self.estimate.clusters
        return math.ceil(math.ceil(clusters * (growth - 1)) * self.instances / clusters)


def shared(sheets: Sequence[Sheet]) -> list[Sheet]:
    """The sheets, cut to the instances that all of them were given."""
    common = set.intersection(*(set(sheet.epochs) for sheet in sheets))
    return [sheet.on(common) for sheet in sheets]


def placings(sheets: Mapping[str, Sheet], sign: int = 1) -> dict[str, float]:
    """What a leaderboard sorts by, higher first; `sign` is -1 where lower is better.

    A missing result counts as the worst that anybody had, so it lifts nobody. The worst possible would bury its player.
    """
    seen = [sign * own.top / own.bottom for sheet in sheets.values() for own in sheet.by_cluster if own.bottom]
    return {
        name: sign * sheet.filled(sign * min(seen)).estimate().value if sheet.values else -math.inf
        for name, sheet in sheets.items()
    }


def difference(first: Sheet, second: Sheet, margin: float = 0) -> Difference:
    """With a positive `margin`, a small `p` shows that the first leads by more than that."""
    first, second = shared([first, second])
    bounds = stats.widest([first.bounds, second.bounds])
    pairs = list(zip(first.by_cluster, second.by_cluster, strict=True))
    estimate, p = stats.paired(pairs, share=first.is_share and second.is_share, bounds=bounds, margin=margin)
    instances = len(first.epochs) if estimate.clusters else 0
    values = first.estimate().value, second.estimate().value
    return Difference(*values, estimate, p, instances, first.missing + second.missing)


def holm(p_values: Sequence[float]) -> list[float]:
    """Holm's (1979) correction: the chance of any false verdict stays under the level, whatever the dependence."""
    corrected, highest = [1.0] * len(p_values), 0.0
    for place, index in enumerate(sorted(range(len(p_values)), key=p_values.__getitem__)):
        highest = corrected[index] = min(1.0, max(highest, (len(p_values) - place) * p_values[index]))
    return corrected
