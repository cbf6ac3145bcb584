"""Each sample's figures, from the scores in a log's index. This is much quicker than opening its episodes."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from inspect_ai.scorer import Score

from ..core.environment import Ratio
from .logs import Run

ACCURACY = "accuracy"


@dataclass(frozen=True)
class Result:
    """One epoch of one sample. An unscored one has no figures."""

    pair: str
    cluster: str
    condition: str
    labels: dict[str, str]
    headline: str | None = None
    figures: dict[str, Ratio] = field(default_factory=dict)
    opponent: str | None = None
    outcome: float | None = None
    """Against `opponent`: 1 for a win, 0.5 for a draw and 0 for a loss."""
    shares: tuple[str, ...] = ()
    """The figures besides accuracy that are yes or no."""
    bounds: Mapping[str, Sequence[float | None]] = field(default_factory=dict)
    """The least and the most that a figure can be, where that is known."""


def is_share(figure: str, results: Sequence[Result]) -> bool:
    """Whether a figure is yes or no, on instances that share no luck."""
    independent = len({own.cluster for own in results}) == len({own.pair for own in results})
    return independent and all(figure in (ACCURACY, *own.shares) for own in results)


def results_of(run: Run) -> list[Result]:
    """Raises `DamagedLog`."""
    if any(_thinned(score) for summary in run.summaries for score in (summary.scores or {}).values()):
        return [result_of(sample.id, sample.metadata, sample.scores or {}) for sample in run.samples()]
    return [result_of(summary.id, summary.metadata, summary.scores or {}) for summary in run.summaries]


def _thinned(score: Score) -> bool:
    """The index replaces a large value by a note."""
    return any(isinstance((score.metadata or {}).get(key), str) for key in ("figures", "labels", "bounds"))


def result_of(sample_id: object, metadata: Mapping[str, Any], scores: Mapping[str, Score]) -> Result:
    figures: dict[str, Ratio] = {}
    headlines: dict[str, str] = {}
    game: dict[str, Any] = {}
    shares: list[str] = []
    bounds: dict[str, Sequence[float | None]] = {ACCURACY: (0, 1), "mean_turns": (0, None), "mean_cost": (0, None)}
    for full_name, score in scores.items():
        name, details = full_name.rpartition("/")[2], score.metadata or {}
        ours = name == "ruling" or "ending" in details
        if not ours or not isinstance(score.value, int | float) or math.isnan(score.value):
            continue
        figures |= {key: (top, bottom) for key, (top, bottom) in details.get("figures", {}).items()}
        shares += details.get("shares", ())
        bounds |= details.get("bounds", {})
        if name in ("solved", "ruling"):
            figures[ACCURACY], headlines["solved"] = (score.value, 1), ACCURACY
        elif name == "robustness":
            figures[details["name"]], headlines[name] = tuple(details["headline"]), details["name"]
        elif name == "turns_used" and details["ending"] in ("solved", "finished"):
            figures |= {"mean_turns": (score.value, 1), "mean_cost": (details["cost"], 1)}
        elif name in ("payoff", "measures"):
            headlines[name] = details["main"][0]
            game = details if "opponent" in details else game
    placement = metadata.get("placement")
    placement = placement if isinstance(placement, dict) else {}
    pair = metadata.get("pair", str(sample_id))
    return Result(
        pair,
        placement.get("cluster", pair),
        metadata.get("condition", "clean"),
        placement.get("labels", {}),
        next((headlines[name] for name in ("robustness", "solved", "payoff", "measures") if name in headlines), None),
        {name: ratio for name, ratio in figures.items() if ratio[1]},
        game.get("opponent"),
        game.get("result"),
        tuple(shares),
        bounds,
    )
