"""The figures behind each chart."""

import math
from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace

from ...core import stats
from ...core.perturbations import PERTURBATIONS
from ...scorers.calibration import confidence_bin
from ..digest import Digest
from ..results import ACCURACY
from .gather import Column
from .scorecard import change, estimate, is_percentage, label_of

_MOST_STEPS = 30
_MOST_GROUPS = 24

Points = dict[str | float, stats.Estimate]


@dataclass(frozen=True)
class Chart:
    """Lines where the points are keyed by numbers, and rows of dots where they are keyed by names."""

    title: str
    caption: str
    x_label: str
    y_label: str
    series: dict[str, Points]
    percentage: bool = False
    signed: bool = False
    diagonal: bool = False

    @property
    def keys(self) -> list[str | float]:
        keys = list(dict.fromkeys(key for points in self.series.values() for key in points))
        return keys if self.named else sorted(keys)

    @property
    def named(self) -> bool:
        return any(isinstance(key, str) for points in self.series.values() for key in points)


def charts_of(columns: Sequence[Column]) -> list[Chart]:
    """Those that the pool has figures for."""
    figure = next((column.headline for column in columns if column.headline), None)
    if figure is None:
        return []
    charts = [
        _within_budget(columns),
        _uncertainty(columns),
        *_by_groups(columns, figure),
        _perturbations(columns, figure),
        _calibration(columns),
        _bankroll(columns),
    ]
    return [chart for chart in charts if chart.series]


def budget_sweep(title: str, by_budget: Mapping[int, Sequence[Column]]) -> Chart:
    """Separate runs under different budgets."""
    columns = [(budget, column) for budget, own in by_budget.items() for column in own if column.clean]
    figure = next((column.headline for _, column in columns if column.headline), ACCURACY)
    series: dict[str, Points] = defaultdict(dict)
    for budget, column in columns:
        series[column.name][budget] = estimate(column.clean, figure)
    name, caption = label_of(figure), "Each point is a run of its own, in which the player was told that budget."
    return Chart(f"{title}: {name.lower()} by budget", caption, "Budget", name, dict(series), is_percentage(figure))


def _series(columns: Iterable[Column], points: Callable[[Column], Points]) -> dict[str, Points]:
    found = {c.name: {key: e for key, e in points(c).items() if not math.isnan(e.value)} for c in columns}
    return {name: own for name, own in found.items() if own}


def _steps(last: int, first: int = 0) -> list[int]:
    stride = max(1, math.ceil((last - first) / _MOST_STEPS))
    return [*range(first, last, stride), last]


def _mean(values: Iterable[tuple[Digest, float]]) -> stats.Estimate:
    return stats.pooled((digest.result.cluster, (value, 1)) for digest, value in values)


def _share(values: Iterable[tuple[Digest, float]]) -> stats.Estimate:
    return stats.pooled(((digest.result.pair, (value, 1)) for digest, value in values), share=True)


def _within_budget(columns: Sequence[Column]) -> Chart:
    def budgeted(column: Column) -> list[Digest]:
        return [digest for digest in column.clean if digest.budget and ACCURACY in digest.result.figures]

    most = max((d.cost for column in columns for d in budgeted(column) if d.ending == "solved"), default=0)

    def points(column: Column) -> Points:
        own = budgeted(column) if most else []
        return {spent: _share((d, d.ending == "solved" and d.cost <= spent) for d in own) for spent in _steps(most)}

    caption = "The share of instances solved with at most this much of the budget."
    return Chart("Accuracy by budget", caption, "Budget spent", "Accuracy", _series(columns, points), percentage=True)


def _by_groups(columns: Sequence[Column], figure: str) -> list[Chart]:
    labels = list(dict.fromkeys(label for column in columns for d in column.clean for label in d.result.labels))
    groupings: dict[str, tuple[str, ...]] = {label: (label,) for label in labels}
    if {"structure", "mode"} <= groupings.keys():
        groupings = {name: own for name, own in groupings.items() if name not in ("structure", "mode")}
        groupings["cell"] = ("structure", "mode")
    charts = [_by_group(columns, figure, name, own) for name, own in groupings.items()]
    return [chart for chart in charts if 1 < len(chart.keys) <= _MOST_GROUPS]


def _by_group(columns: Sequence[Column], figure: str, name: str, labels: Sequence[str]) -> Chart:
    def points(column: Column) -> Points:
        groups = defaultdict(list)
        for digest in column.clean:
            if all(label in digest.result.labels for label in labels):
                groups[", ".join(digest.result.labels[label] for label in labels)].append(digest)
        return {group: estimate(groups[group], figure) for group in sorted(groups)}

    what = label_of(figure)
    return Chart(f"{what} by {name}", "", label_of(name), what, _series(columns, points), is_percentage(figure))


def _perturbations(columns: Sequence[Column], figure: str) -> Chart:
    series = _series(columns, lambda column: {name: change(column, [name]) for name in PERTURBATIONS})
    caption, axis = "Against the clean run of the same instance. Left of zero is a drop.", f"Change in {figure}"
    return Chart("Change under each perturbation", caption, "Perturbation", axis, series, is_percentage(figure), True)


def _uncertainty(columns: Sequence[Column]) -> Chart:
    # Every record holds the reference's course on its own instance, so this line needs no run of the reference.
    played = [column for column in columns if column.logged and column.kind != "reference"]
    courses = {d.result.pair: replace(d, bits=d.reference_bits) for c in played for d in c.clean if d.bits}
    shown = [*played, Column("scripted/reference", list(courses.values()))] if played else columns
    longest = max((len(digest.bits) for column in shown for digest in column.clean), default=0)

    def points(column: Column) -> Points:
        own = [digest for digest in column.clean if digest.bits and longest > 1]
        return {n: _mean((d, d.bits[min(n, len(d.bits) - 1)]) for d in own) for n in _steps(longest - 1)}

    caption = "The entropy of the answer. An episode that has ended keeps its last value."
    return Chart("Uncertainty by turn", caption, "Turns taken", "Bits left", _series(shown, points))


def _calibration(columns: Sequence[Column]) -> Chart:
    def points(column: Column) -> Points:
        bins = defaultdict(list)
        for digest in column.clean:
            if digest.confidence is not None:
                bins[confidence_bin(digest.confidence)].append((digest, digest.confidence))
        return {
            round(100 * stats.mean(stated for _, stated in own), 1): _share((d, d.ending == "solved") for d, _ in own)
            for own in bins.values()
        }

    caption, series = "Answers in five bins. Points under the diagonal are overconfident.", _series(columns, points)
    return Chart("Calibration", caption, "Stated confidence (%)", "Accuracy", series, percentage=True, diagonal=True)


def _bankroll(columns: Sequence[Column]) -> Chart:
    def points(column: Column) -> Points:
        own = [digest for digest in column.clean if digest.bankroll]
        hands = min((len(digest.bankroll) for digest in own), default=0)
        return {n: _mean((d, d.bankroll[n - 1] if n else 0) for d in own) for n in _steps(hands)}

    caption = "The mean over tables, luck included."
    return Chart("Bankroll by hand", caption, "Hands played", "Chips won", _series(columns, points))
