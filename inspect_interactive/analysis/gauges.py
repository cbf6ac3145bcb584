"""Ways to measure one figure of a pool's players, and one player's lead over another."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Protocol

from ..core import stats
from ..core.horizon import Trial, fit_horizon, horizon_difference
from ..scorers.record import group_metric
from .entrants import Entrants
from .figures import ACCURACY, HORIZON
from .metrics import MetricGauge, logged_metrics
from .paired import Difference, Sheet, difference, placings, shared
from .results import Result


class Gauge(Protocol):
    def estimate(self, player: str) -> stats.Estimate:
        """Over all of the player's own instances."""

    def instances(self, player: str) -> int:
        """Those that have a result."""

    def lead(self, first: str, second: str, margin: float = 0) -> Difference:
        """With a positive `margin`, a small p shows that `first` is higher by more than that."""

    def why_no_interval(self, found: stats.Estimate, missing: int) -> str:
        """Empty if it has both ends."""

    def placings(self, sign: int) -> dict[str, float]:
        """What a leaderboard sorts by, higher first. `sign` is -1 where lower is better. No missing result lifts it."""

    def completions(self, first: str, second: str) -> Sequence["Gauge"]:
        """Gauges without missing results, in which `first` leads as it might have. Empty if nothing limits that."""


def gauge_of(entrants: Entrants, figure: str) -> Gauge | None:
    """None if the pool has no such figure."""
    if figure == HORIZON:
        return HorizonGauge.of(entrants) if entrants.has_levels else None
    if entrants.pool.adaptive:
        return None
    if sheet := _sheet_figures(entrants).get(figure):
        name, labels = sheet
        chosen = {p: [r for r in own if labels.items() <= r.labels.items()] for p, own in entrants.results.items()}
        return SheetGauge({player: Sheet.of(own, name) for player, own in chosen.items()})
    return MetricGauge.of(entrants, figure)


def figure_names(entrants: Entrants) -> set[str]:
    """All that `gauge_of` knows."""
    names = {HORIZON} if entrants.has_levels else set()
    return names | {*_sheet_figures(entrants), *(name for run in entrants.pool.runs for name in logged_metrics(run))}


def _sheet_figures(entrants: Entrants) -> dict[str, tuple[str, dict[str, str]]]:
    """Each name with the ratio that it sums and the labels that it keeps to, as `level_3_accuracy` does."""
    results = [result for own in entrants.results.values() for result in own]
    labels = {item for result in results for item in result.labels.items()}
    headlines = {result.headline for result in results if result.headline}
    grouped = {group_metric(*label, name): (name, dict([label])) for label in labels for name in headlines}
    return grouped | {name: (name, {}) for result in results for name in result.figures}


@dataclass(frozen=True)
class SheetGauge:
    """A ratio of sums, paired on the instances that both players were given."""

    sheets: dict[str, Sheet]

    def estimate(self, player: str) -> stats.Estimate:
        return self.sheets[player].estimate()

    def instances(self, player: str) -> int:
        return len(self.sheets[player].values)

    def lead(self, first: str, second: str, margin: float = 0) -> Difference:
        return difference(self.sheets[first], self.sheets[second], margin)

    def why_no_interval(self, found: stats.Estimate, missing: int) -> str:
        return stats.why_no_interval(found, missing)

    def placings(self, sign: int) -> dict[str, float]:
        return placings(self.sheets, sign)

    def completions(self, first: str, second: str) -> Sequence[Gauge]:
        ahead, behind = shared([self.sheets[first], self.sheets[second]])
        bounds = stats.widest([ahead.bounds, behind.bounds])
        if (ahead.missing and math.isinf(bounds.high)) or (behind.missing and math.isinf(bounds.low)):
            return []
        # An extreme result can hide a lead by the spread that it adds, so the finished episodes are tested alone too.
        return [
            SheetGauge({first: ahead.filled(bounds.high), second: behind.filled(bounds.low)}),
            SheetGauge({first: ahead.finished(), second: behind.finished()}),
        ]


def trials_of(results: Sequence[Result], by: str | None) -> list[Trial]:
    """`by` is the label whose groups differ in difficulty."""
    return [
        Trial(
            result.pair,
            result.level,
            bool(result.figures[ACCURACY][0]) if ACCURACY in result.figures else None,
            result.labels.get(by, "") if by else "",
        )
        for result in results
        if result.level is not None and result.condition == "clean"
    ]


@dataclass(frozen=True)
class HorizonGauge:
    """The level won half of the time. The players need share no instance."""

    trials: dict[str, list[Trial]]

    @classmethod
    def of(cls, entrants: Entrants) -> "HorizonGauge":
        by = entrants.pool.horizon_groups
        return cls({player: trials_of(own, by) for player, own in entrants.results.items()})

    def estimate(self, player: str) -> stats.Estimate:
        fit = fit_horizon(self.trials[player])
        return stats.Estimate(fit.value, fit.low, fit.high, fit.stderr, self.instances(player))

    def instances(self, player: str) -> int:
        return len({trial.instance for trial in self.trials[player] if trial.won is not None})

    def lead(self, first: str, second: str, margin: float = 0) -> Difference:
        ahead, behind = self.trials[first], self.trials[second]
        found, p = horizon_difference(ahead, behind)
        if margin:
            shifted, p = horizon_difference(ahead, [trial._replace(level=trial.level + margin) for trial in behind])
            p = p if shifted.low > 0 else 1.0
        missing = sum(trial.won is None for trial in (*ahead, *behind))
        lead = Difference(self.estimate(first).value, self.estimate(second).value, found, p, 0, missing)
        return replace(lead, instances=min(self.instances(first), self.instances(second)))

    def why_no_interval(self, found: stats.Estimate, missing: int) -> str:
        return "" if found.low <= found.high else "it may lie beyond the levels played"

    def placings(self, sign: int) -> dict[str, float]:
        fits = {player: fit_horizon(self._filled(player, won=False)) for player in self.trials}
        # A horizon beyond the levels played has one end of its interval, or none.
        return {
            player: next((own for own in (fit.value, fit.low) if not math.isnan(own)), -math.inf)
            for player, fit in fits.items()
        }

    def completions(self, first: str, second: str) -> Sequence[Gauge]:
        return [HorizonGauge({first: self._filled(first, won=True), second: self._filled(second, won=False)})]

    def _filled(self, player: str, won: bool) -> list[Trial]:
        return [trial._replace(won=won) if trial.won is None else trial for trial in self.trials[player]]
