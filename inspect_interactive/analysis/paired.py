"""One figure of two players on the same instances: the difference, and how sure it is."""

import math
from collections import Counter
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass

from scipy.special import ndtr, ndtri, stdtr

from ..core import stats
from ..core.environment import Ratio
from .results import Result, is_share

ALPHA = 0.05
POWER = 0.8


@dataclass(frozen=True)
class Sheet:
    """One player's figure on each instance, its epochs averaged."""

    is_share: bool
    values: dict[str, Ratio]
    clusters: dict[str, str]

    @classmethod
    def of(cls, results: Iterable[Result], figure: str, condition: str = "clean") -> "Sheet":
        scored = [result for result in results if result.condition == condition and figure in result.figures]
        epochs = Counter(result.pair for result in scored)
        sums = stats.totals((result.pair, result.figures[figure]) for result in scored)
        values = {pair: (sums[pair][0] / count, sums[pair][1] / count) for pair, count in epochs.items()}
        return cls(is_share(figure, scored), values, {result.pair: result.cluster for result in scored})

    def on(self, pairs: Collection[str]) -> "Sheet":
        """Only these instances."""
        kept = sorted(pair for pair in self.values if pair in pairs)
        return Sheet(self.is_share, {p: self.values[p] for p in kept}, {p: self.clusters[p] for p in kept})

    @property
    def by_cluster(self) -> list[Ratio]:
        return list(stats.totals((self.clusters[pair], value) for pair, value in self.values.items()).values())

    def estimate(self) -> stats.Estimate:
        return stats.pooled(enumerate(self.by_cluster), share=self.is_share)


@dataclass(frozen=True)
class Difference:
    """The first player's figure less the second's, over the instances that both have a score for."""

    first: float
    second: float
    estimate: stats.Estimate
    p: float
    instances: int

    def more_instances(self, level: float) -> int | None:
        """The further instances that give an 80% chance of p < `level`, if the true difference is the one seen."""
        estimate = self.estimate
        if not estimate.value or math.isnan(estimate.stderr):
            return None
        reach = float(ndtri(1 - level / 2) + ndtri(POWER))
        clusters = estimate.clusters * (reach * estimate.stderr / estimate.value) ** 2
        clusters = max(clusters, 1 - math.log2(level), estimate.clusters + 1)
        return math.ceil((math.ceil(clusters) - estimate.clusters) * self.instances / estimate.clusters)


def shared(sheets: Sequence[Sheet]) -> list[Sheet]:
    """The sheets, cut to the instances that all of them have."""
    common = set.intersection(*(set(sheet.values) for sheet in sheets))
    return [sheet.on(common) for sheet in sheets]


def difference(first: Sheet, second: Sheet) -> Difference:
    first, second = shared([first, second])
    pairs = list(zip(second.by_cluster, first.by_cluster, strict=True))
    changes = [a[0] / a[1] - b[0] / b[1] for b, a in pairs]
    if first.is_share and second.is_share:
        estimate = stats.proportion_change(changes)
        # The interval is centred on a slightly shrunken difference, and the test must agree with it.
        p = 2 * float(ndtr(-abs(math.fsum(changes)) / (len(changes) + 2) / estimate.stderr)) if changes else 1.0
    else:
        estimate = stats.ratio_change(pairs)
        p = _t_test(estimate)
    # With k clusters that differ, no test can honestly be surer than k coins that all fall one way.
    floor = 2.0 ** (1 - sum(abs(change) > 1e-12 for change in changes))
    values = first.estimate().value, second.estimate().value
    return Difference(*values, estimate, min(1.0, max(p, floor)), len(first.values))


def holm(p_values: Sequence[float]) -> list[float]:
    """Holm's (1979) correction: the chance of any false verdict stays under the level, whatever the dependence."""
    corrected, highest = [1.0] * len(p_values), 0.0
    for place, index in enumerate(sorted(range(len(p_values)), key=p_values.__getitem__)):
        highest = corrected[index] = min(1.0, max(highest, (len(p_values) - place) * p_values[index]))
    return corrected


def _t_test(estimate: stats.Estimate) -> float:
    if estimate.clusters < 2 or not estimate.value:
        return 1.0
    return 2 * float(stdtr(estimate.clusters - 1, -abs(estimate.value) / estimate.stderr)) if estimate.stderr else 0.0
