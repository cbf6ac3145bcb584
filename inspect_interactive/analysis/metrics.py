"""Any metric that an eval prints, also one that is no ratio of sums, such as `efficiency` or `rating`."""

import math
from collections.abc import Collection, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import Any, NamedTuple

from inspect_ai.log import EvalScore
from inspect_ai.scorer import SampleScore
from inspect_ai.util import registry_create

from ..core import stats
from .entrants import Entrants
from .logs import Run
from .paired import Difference
from .results import scored_samples

_MOST_GROUPS = 20


def logged_metrics(run: Run) -> dict[str, EvalScore]:
    """By name. Where scorers share one, the first keeps it, and `SCORER/NAME` reaches each."""
    scores = run.header.results.scores if run.header.results else []
    plain = {name: score for score in reversed(scores) for name in score.metrics}
    shared = {name for score in scores for name in score.metrics if plain[name] is not score}
    return plain | {f"{score.name}/{name}": score for score in scores for name in shared & score.metrics.keys()}


class _Row(NamedTuple):
    pair: str
    score: SampleScore


@dataclass(frozen=True)
class MetricGauge:
    """A player's figure is the one in its log. A lead is tested by the jackknife, with the scorer's own metrics."""

    entrants: Entrants
    name: str
    metrics: Sequence[Any]
    rows: dict[str, list[_Row]]
    logged: dict[str, dict[str, float]]
    """The scorer's metrics, for each player that has a single log."""

    @classmethod
    def of(cls, entrants: Entrants, figure: str) -> "MetricGauge | None":
        players = entrants.pool.players
        found = {run: score for run in entrants.pool.runs if (score := logged_metrics(run).get(figure))}
        if not found:
            return None
        run, score = next(iter(found.items()))
        rows = {name: [row for own in runs for row in _rows(own, score.scorer)] for name, runs in players.items()}
        logged = {
            name: {key: float(metric.value) for key, metric in found[runs[0]].metrics.items()}
            for name, runs in players.items()
            if len(runs) == 1 and runs[0] in found
        }
        return cls(entrants, figure.removeprefix(f"{score.name}/"), _metrics(run, score.scorer), rows, logged)

    def estimate(self, player: str) -> stats.Estimate:
        figures = self.logged.get(player) or self._computed(self.rows[player])
        ends = [figures.get(f"{self.name}_{end}", math.nan) for end in ("low", "high")]
        low, high = (math.nan, math.nan) if self._missing(player) and player not in self.logged else ends
        return stats.Estimate(figures.get(self.name, math.nan), low, high, clusters=self.instances(player))

    def instances(self, player: str) -> int:
        return len({row.pair for row in self.rows[player]})

    def lead(self, first: str, second: str, margin: float = 0) -> Difference:
        given = [{result.pair: result.cluster for result in self.entrants.results[name]} for name in (first, second)]
        clusters = {pair: cluster for pair, cluster in given[0].items() if pair in given[1]}
        values = self._value(first, clusters), self._value(second, clusters)
        missing = self._missing(first) + self._missing(second)
        found, p = stats.Estimate(values[0] - values[1], clusters=len(set(clusters.values()))), 1.0
        if math.isnan(found.value):
            return Difference(*values, found, p, 0, missing)
        # Nothing says what a missing result would do to a metric of unknown form.
        if not missing and found.clusters >= stats.FEWEST_CLUSTERS:
            pairs = list(zip(*(self._pseudo_values(name, clusters) for name in (first, second)), strict=True))
            if all(math.isfinite(own.top + other.top) for own, other in pairs):
                found, p = stats.paired(pairs, margin=margin)
        return Difference(*values, found, p, len(clusters), missing)

    def why_no_interval(self, found: stats.Estimate, missing: int) -> str:
        if found.low <= found.high:
            return ""
        return "results are missing" if missing else "the eval gives none"

    def placings(self, sign: int) -> dict[str, float]:
        """A player's missing results count as the worst player's figure."""
        values = {name: sign * self.estimate(name).value for name in self.rows}
        values = {name: value for name, value in values.items() if not math.isnan(value)}
        return dict.fromkeys(self.rows, -math.inf) | {
            name: value
            - (value - min(values.values())) * self._missing(name) / max(1, len(self.entrants.results[name]))
            for name, value in values.items()
        }

    def completions(self, first: str, second: str) -> Sequence["MetricGauge"]:
        return []

    def _pseudo_values(self, player: str, clusters: Mapping[str, str]) -> list[stats.Tally]:
        """One for each group of clusters. Their mean is the figure, and their spread is its uncertainty."""
        order = {cluster: place for place, cluster in enumerate(dict.fromkeys(clusters.values()))}
        groups = min(len(order), _MOST_GROUPS)
        # Neighbours go together, since a task's order rotates through its levels and tracks.
        group_of = {pair: order[cluster] * groups // len(order) for pair, cluster in clusters.items()}
        without = [self._value(player, {p for p in clusters if group_of[p] != group}) for group in range(groups)]
        whole, centre = self._value(player, clusters), stats.mean(without)
        return [stats.Tally(whole + (groups - 1) * (centre - own), 1) for own in without]

    def _value(self, player: str, pairs: Collection[str]) -> float:
        return self._computed([row for row in self.rows[player] if row.pair in pairs]).get(self.name, math.nan)

    def _computed(self, rows: Sequence[_Row]) -> dict[str, float]:
        figures: dict[str, float] = {}
        for name, metric in self.metrics if rows else ():
            value = metric([row.score for row in rows])
            figures |= value if isinstance(value, dict) else {name: value}
        return figures

    def _missing(self, player: str) -> int:
        return sum(not result.figures for result in self.entrants.results[player])


def _rows(run: Run, scorer: str) -> list[_Row]:
    """What Inspect gives the scorer's metrics."""
    rows = []
    for sample in scored_samples(run):
        score = (sample.scores or {}).get(scorer)
        if score and not (isinstance(score.value, float) and math.isnan(score.value)):
            # A metric would count all that the plan holds and a subset lacks as missing.
            about = {name: value for name, value in sample.metadata.items() if name != "plan"}
            own = SampleScore(score=score, sample_id=sample.id, sample_metadata=about, scorer=scorer)
            rows.append(_Row(sample.metadata.get("pair", str(sample.id)), own))
    return rows


def _metrics(run: Run, scorer: str) -> list[tuple[str, Any]]:
    """Those that are installed here."""
    metrics = []
    for logged in (own for own in run.header.eval.scorers or () if own.name.rpartition("/")[2] == scorer):
        # Metrics may also be given for each key of a score's value. Those have no name of their own.
        for definition in (own for own in logged.metrics or () if not isinstance(own, dict | str)):
            with suppress(LookupError):
                metric = registry_create("metric", definition.name, **(definition.options or {}))
                metrics.append((definition.name.rpartition("/")[2], metric))
    return metrics
