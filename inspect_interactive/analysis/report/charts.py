"""The figures behind each chart."""

import math
from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace

from ...core import stats
from ...core.horizon import fit_groups, fit_horizon
from ...core.perturbations import PERTURBATIONS
from ...scorers.calibration import confidence_bin
from ..digest import Digest
from ..entrants import Entrants
from ..figures import ACCURACY, is_percentage, label_of
from ..gauges import trials_of
from .gather import Column
from .scorecard import change, estimate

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
    curves: dict[str, Sequence[tuple[float, float]]] = field(default_factory=dict)
    """Fitted to the points of a series, and drawn in place of the lines between them."""

    @property
    def keys(self) -> list[str | float]:
        keys = list(dict.fromkeys(key for points in self.series.values() for key in points))
        return keys if self.named else sorted(keys)

    @property
    def named(self) -> bool:
        return any(isinstance(key, str) for points in self.series.values() for key in points)


def charts_of(columns: Sequence[Column], entrants: Entrants) -> list[Chart]:
    """Those that the pool has figures for."""
    headline = next((column.headline for column in columns if column.headline), None)
    if headline is None:
        return []
    levels = _horizons(columns, entrants.pool.horizon_groups) if entrants.has_levels else []
    if entrants.pool.adaptive:
        return [chart for chart in levels if chart.series]
    charts = [
        *levels,
        _within_budget(columns),
        _uncertainty(columns),
        *_by_groups(columns, entrants.compared_by, without=["level"] if levels else []),
        _perturbations(columns, headline),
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
        series[column.name][budget] = estimate(column.given, figure)
    name, caption = label_of(figure), "Each point is a run of its own, in which the player was told that budget."
    return Chart(f"{title}: {name.lower()} by budget", caption, "Budget", name, dict(series), is_percentage(figure))


def _series(columns: Iterable[Column], points: Callable[[Column], Points]) -> dict[str, Points]:
    found = {c.name: {key: e for key, e in points(c).items() if not math.isnan(e.value)} for c in columns}
    return {name: own for name, own in found.items() if own}


def _steps(last: int, first: int = 0) -> list[int]:
    stride = max(1, math.ceil((last - first) / _MOST_STEPS))
    return [*range(first, last, stride), last]


def _mean(values: Iterable[tuple[Digest, float]], missing: Sequence[Digest], bounds: stats.Bounds) -> stats.Estimate:
    rows = ((digest.result.cluster, (value, 1)) for digest, value in values)
    return stats.pooled([*rows, *((digest.result.cluster, None) for digest in missing)], bounds=bounds)


def _share(values: Iterable[tuple[Digest, float]], missing: Sequence[Digest] = ()) -> stats.Estimate:
    rows = ((digest.result.pair, (value, 1)) for digest, value in values)
    return stats.pooled([*rows, *((digest.result.pair, None) for digest in missing)], share=True)


def _horizons(columns: Sequence[Column], by: str | None) -> list[Chart]:
    """The curve through the levels, and each group's horizon."""
    trials = {column.name: trials_of([d.result for d in column.given], by) for column in columns if column.clean}

    def points(column: Column) -> Points:
        levels = {digest.result.level for digest in column.clean if digest.result.level is not None}
        return {level: estimate((d for d in column.given if d.result.level == level), ACCURACY) for level in levels}

    caption = "The curves are logistic fits. A player's horizon is the level at which its curve crosses 50%."
    curve = Chart("Accuracy by level", caption, "Level", "Accuracy", _series(columns, points), percentage=True)
    curve.curves.update({name: fit_horizon(own).curve for name, own in trials.items()})
    if by is None:
        return [curve]
    series: dict[str, Points] = defaultdict(dict)
    for name, own in trials.items():
        for group, fit in fit_groups(own).items():
            if not all(map(math.isnan, fit[:3])):
                series[name][group] = stats.Estimate(*fit[:3])
    caption = "Where a horizon lies beyond the levels played, a triangle marks its bound."
    return [curve, Chart(f"Horizon by {by}", caption, label_of(by), "Horizon", dict(series))]


def _within_budget(columns: Sequence[Column]) -> Chart:
    def budgeted(column: Column) -> list[Digest]:
        return [digest for digest in column.clean if digest.budget and ACCURACY in digest.result.figures]

    most = max((d.cost for column in columns for d in budgeted(column) if d.ending == "solved"), default=0)

    def points(column: Column) -> Points:
        own, missing = budgeted(column) if most else [], column.missing
        return {n: _share(((d, d.ending == "solved" and d.cost <= n) for d in own), missing) for n in _steps(most)}

    caption = "The share of instances solved with at most this much of the budget."
    return Chart("Accuracy by budget", caption, "Budget spent", "Accuracy", _series(columns, points), percentage=True)


def _by_groups(columns: Sequence[Column], figure: str, without: Sequence[str]) -> list[Chart]:
    labels = list(dict.fromkeys(label for column in columns for d in column.clean for label in d.result.labels))
    groupings: dict[str, tuple[str, ...]] = {label: (label,) for label in labels if label not in without}
    if {"structure", "mode"} <= groupings.keys():
        groupings = {name: own for name, own in groupings.items() if name not in ("structure", "mode")}
        groupings["cell"] = ("structure", "mode")
    charts = [_by_group(columns, figure, name, own) for name, own in groupings.items()]
    return [chart for chart in charts if 1 < len(chart.keys) <= _MOST_GROUPS]


def _by_group(columns: Sequence[Column], figure: str, name: str, labels: Sequence[str]) -> Chart:
    def points(column: Column) -> Points:
        groups = defaultdict(list)
        for digest in column.given:
            if all(label in digest.result.labels for label in labels):
                groups[", ".join(digest.result.labels[label] for label in labels)].append(digest)
        return {group: estimate(groups[group], figure) for group in sorted(groups)}

    what = label_of(figure)
    return Chart(f"{what} by {name}", "", label_of(name), what, _series(columns, points), is_percentage(figure))


def _perturbations(columns: Sequence[Column], figure: str) -> Chart:
    series = _series(columns, lambda column: {name: change(column, [name]) for name in PERTURBATIONS})
    caption, axis = (
        "A perturbation disturbs a copy of an instance. Left of zero is a drop from the undisturbed one.",
        f"Change in {figure}",
    )
    return Chart("Change under each perturbation", caption, "Perturbation", axis, series, is_percentage(figure), True)


def _uncertainty(columns: Sequence[Column]) -> Chart:
    # Every record holds the reference's course on its own instance, so this line needs no run of the reference.
    played = [column for column in columns if column.logged and column.kind != "reference"]
    courses = {d.result.pair: replace(d, bits=d.reference_bits) for c in played for d in c.clean if d.bits}
    shown = [*played, Column("scripted/reference", list(courses.values()))] if played else columns
    longest = max((len(digest.bits) for column in shown for digest in column.clean), default=0)

    def points(column: Column) -> Points:
        own = [digest for digest in column.clean if digest.bits and longest > 1]
        left = {n: [(d, d.bits[min(n, len(d.bits) - 1)]) for d in own] for n in _steps(longest - 1)}
        return {n: _mean(bits, column.missing, stats.NOT_NEGATIVE) for n, bits in left.items()}

    caption = "n bits are like 2ⁿ equally likely answers. An episode that has ended keeps its last value."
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
        won = {n: [(d, d.bankroll[n - 1] if n else 0) for d in own] for n in _steps(hands)}
        return {n: _mean(chips, column.missing, stats.UNKNOWN) for n, chips in won.items()}

    caption = "The mean over tables, luck included."
    return Chart("Bankroll by hand", caption, "Hands played", "Chips won", _series(columns, points))
