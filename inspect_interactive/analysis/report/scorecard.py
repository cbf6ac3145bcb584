"""Each player's figures, as the scorers define them."""

import itertools
import math
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from ...core import stats
from ...core.inquiry import INQUIRY_SHARES
from ...core.perturbations import PERTURBATIONS
from ...scorers.robustness import change_from_clean
from ..digest import Digest
from ..results import ACCURACY, is_share
from .gather import Column

_AGREEMENT, _CHANGE = "epochs_agree", "change"
_PERCENTAGES = (ACCURACY, *INQUIRY_SHARES, "played_out", "query_quality", "redundant", "invalid_rate", _AGREEMENT)
_DECISIONS = "Decision quality"

_DIMENSIONS = {
    "Completion": {ACCURACY: "Accuracy", "played_out": "Played to the end"},
    "Efficiency": {
        "mean_turns": "Turns to finish",
        "mean_cost": "Budget spent to finish",
        "extra_turns": "Turns over the reference",
    },
    "Information strategy": {
        "query_quality": "Query quality",
        "bits_per_query": "Bits per query",
        "redundant": "Redundant queries",
        "queries_after_settled": "Queries after it was settled",
    },
    _DECISIONS: {"proven": "Answers proven", "lucky_wins": "Wins that were guesses", "brier": "Brier score"},
    "Consistency": {
        "contradicts_evidence": "Answers against the evidence",
        "invalid_rate": "Invalid messages",
        _AGREEMENT: "Epochs with the same ending",
    },
    "Robustness": {_CHANGE: "Change under perturbation"},
    "Tokens": {"player_tokens": "Player, per episode", "role_tokens": "Judges and opponents"},
}


class Cell(NamedTuple):
    value: str
    interval: str = ""


@dataclass(frozen=True)
class Row:
    figure: str
    label: str
    cells: list[Cell]


def estimate(digests: Iterable[Digest], figure: str) -> stats.Estimate:
    """Total over total. A share of independent instances gets Wilson's interval, the rest a clustered one."""
    results = [digest.result for digest in digests if figure in digest.result.figures]
    found = stats.pooled(((own.cluster, own.figures[figure]) for own in results), share=is_share(figure, results))
    if figure in _PERCENTAGES and found.clusters > 1:
        return found._replace(low=max(0.0, found.low), high=min(1.0, found.high))
    return found


def change(column: Column, conditions: Sequence[str] = PERTURBATIONS) -> stats.Estimate:
    """The headline figure under perturbation less that of the same instances clean."""
    rows = [
        {**vars(result), "headline": result.figures[result.headline], "binary": result.headline == ACCURACY}
        for digest in column.digests
        if (result := digest.result).headline in result.figures and result.headline
    ]
    return change_from_clean(rows, conditions)[0]


def scorecard(columns: Sequence[Column]) -> dict[str, list[Row]]:
    """Rows by dimension. A figure that no player has is left out."""
    measures = dict.fromkeys(name for column in columns for digest in column.clean for name in digest.measures)
    dimensions = {**_DIMENSIONS, _DECISIONS: {name: label_of(name) for name in measures} | _DIMENSIONS[_DECISIONS]}
    card = {}
    for dimension, figures in dimensions.items():
        rows = [Row(name, label, [cell(column, name) for column in columns]) for name, label in figures.items()]
        card[dimension] = [row for row in rows if any(value for value, _ in row.cells)]
    return card


def cell(column: Column, figure: str) -> Cell:
    if figure == _CHANGE:
        return shown(change(column), is_percentage(column.headline), signed=True)
    found = _agreement(column.clean) if figure == _AGREEMENT else estimate(column.clean, figure)
    return shown(found, is_percentage(figure))


def shown(found: stats.Estimate, percentage: bool, signed: bool = False) -> Cell:
    """A signed percentage is a difference, so it is in points."""
    if math.isnan(found.value):
        return Cell("")
    scale = 100 if percentage else 1
    size = max(abs(x) for x in found[:3] if not math.isnan(x)) * scale
    decimals = 1 if percentage else 0 if size >= 100 else 1 if size >= 20 else 2 if size >= 1 else 3
    value, low, high = (f"{x * scale:{'+' * signed}z,.{decimals}f}".replace("-", "−") for x in found[:3])
    unit = (" points" if signed else "%") if percentage else ""
    return Cell(value + unit, "" if math.isnan(found.low) or low == high else f"{low} to {high}")


def is_percentage(figure: str | None) -> bool:
    return figure in _PERCENTAGES


def label_of(name: str) -> str:
    return name.replace("_", " ").capitalize()


def _agreement(digests: Iterable[Digest]) -> stats.Estimate:
    endings = defaultdict(list)
    for digest in digests:
        endings[digest.result.pair].append((digest.ending, digest.diagnosis is None))
    repeated = (own for own in endings.values() if len(own) > 1)
    return stats.proportion([stats.mean(a == b for a, b in itertools.combinations(own, 2)) for own in repeated])
