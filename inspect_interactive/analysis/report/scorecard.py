"""Each player's figures, as the scorers define them."""

import itertools
import math
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from ...core import stats
from ...core.horizon import fit_horizon
from ...core.perturbations import PERTURBATIONS
from ...scorers.robustness import change_from_clean
from ..digest import Digest
from ..entrants import Entrants
from ..figures import ACCURACY, HORIZON, TERMS, is_percentage, label_of
from ..gauges import trials_of
from ..paired import Sheet
from .gather import Column

_AGREEMENT, _CHANGE = "epochs_agree", "change"
_DECISIONS = "Decision quality"

_DIMENSIONS = {
    "Completion": (ACCURACY, HORIZON, "played_out"),
    "Efficiency": ("mean_turns", "mean_cost", "extra_turns"),
    "Information strategy": ("query_quality", "bits_per_query", "redundant", "queries_after_settled"),
    _DECISIONS: ("proven", "lucky_wins", "brier"),
    "Consistency": ("contradicts_evidence", "invalid_rate", _AGREEMENT),
    "Robustness": (_CHANGE,),
    "Tokens": ("player_tokens", "role_tokens"),
}
_ON_CHOSEN_LEVELS = {"Completion": (HORIZON,), "Consistency": ("invalid_rate",)}
"""The other figures depend on the levels, which were not the same for each player."""


class Cell(NamedTuple):
    value: str
    interval: str = ""


@dataclass(frozen=True)
class Row:
    figure: str
    label: str
    meaning: str
    cells: list[Cell]


def estimate(digests: Iterable[Digest], figure: str) -> stats.Estimate:
    """Over the clean ones. The interval allows for those without a result."""
    return Sheet.of((digest.result for digest in digests), figure).estimate()


def change(column: Column, conditions: Sequence[str] = PERTURBATIONS) -> stats.Estimate:
    """The headline figure under perturbation less that of the same instances clean."""
    rows = [
        {
            **vars(result),
            "headline": result.figures[result.headline],
            "headline_bounds": result.bounds.get(result.headline, stats.UNKNOWN),
            "binary": result.headline == ACCURACY,
            "twins": digest.twins,
            "reached_false_reply": digest.reached_false_reply,
        }
        for digest in column.digests
        if (result := digest.result).headline in result.figures and result.headline
    ]
    return change_from_clean(rows, conditions).estimate


@dataclass(frozen=True)
class Scorecard:
    entrants: Entrants

    def rows(self, columns: Sequence[Column]) -> dict[str, list[Row]]:
        """By dimension. A figure that no player has is left out."""
        measures = dict.fromkeys(name for column in columns for digest in column.clean for name in digest.measures)
        dimensions = {**_DIMENSIONS, _DECISIONS: (*measures, *_DIMENSIONS[_DECISIONS])}
        card = {}
        for dimension, figures in (_ON_CHOSEN_LEVELS if self.entrants.pool.adaptive else dimensions).items():
            rows = [
                Row(own, label_of(own), self._meaning(own), [self.cell(c, own) for c in columns]) for own in figures
            ]
            card[dimension] = [row for row in rows if any(value for value, _ in row.cells)]
        return card

    def cell(self, column: Column, figure: str) -> Cell:
        if figure == _CHANGE:
            return shown(change(column), is_percentage(column.headline), signed=True)
        if figure == HORIZON:
            return self._horizon(column)
        found = _agreement(column.clean) if figure == _AGREEMENT else estimate(column.given, figure)
        return shown(found, is_percentage(figure), why_none=stats.why_no_interval(found, len(column.missing)))

    def _horizon(self, column: Column) -> Cell:
        if not (self.entrants.has_levels and column.clean):
            return Cell("")
        trials = trials_of([digest.result for digest in column.given], self.entrants.pool.horizon_groups)
        value, _, interval = str(fit_horizon(trials)).partition(" (")
        return Cell(value, interval.removesuffix(")"))

    def _meaning(self, figure: str) -> str:
        if figure in TERMS:
            return TERMS[figure].meaning
        traits = self.entrants.traits
        return "; ".join(
            filter(None, [traits.units.get(figure), "lower is better" * (figure in traits.lower_is_better)])
        )


def shown(found: stats.Estimate, percentage: bool = False, signed: bool = False, why_none: str = "") -> Cell:
    """A signed percentage is a difference, so it is in points."""
    known = [abs(x) for x in found[:3] if not math.isnan(x)]
    if not known:
        return Cell("")
    scale = 100 if percentage else 1
    size = max(known) * scale
    decimals = 1 if percentage else 0 if size >= 100 else 1 if size >= 20 else 2 if size >= 1 else 3
    value, low, high = (f"{x * scale:{'+' * signed}z,.{decimals}f}".replace("-", "−") for x in found[:3])
    # A figure that sits on its only known end has no more of an interval than one with neither.
    if all(math.isnan(end) or end == found.value for end in found[1:3]) and math.isnan(found.high - found.low):
        interval = f"no interval: {why_none}" if why_none else "no interval"
    elif math.isnan(found.low) or math.isnan(found.high):
        interval = f"at most {high}" if math.isnan(found.low) else f"at least {low}"
    else:
        interval = f"{low} to {high}"
    unit = (" points" if signed else "%") if percentage else ""
    return Cell(interval) if math.isnan(found.value) else Cell(value + unit, interval)


def _agreement(digests: Iterable[Digest]) -> stats.Estimate:
    endings = defaultdict(list)
    for digest in digests:
        endings[digest.result.pair].append((digest.ending, digest.diagnosis is None))
    repeated = (own for own in endings.values() if len(own) > 1)
    return stats.proportion([stats.mean(a == b for a, b in itertools.combinations(own, 2)) for own in repeated])
