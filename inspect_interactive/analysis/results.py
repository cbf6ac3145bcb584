"""Each sample's figures, from the scores in a log's index. This is much quicker than opening its episodes."""

import math
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from inspect_ai.log import EvalSample, EvalSampleSummary
from inspect_ai.scorer import Score

from ..core.environment import Ratio
from .figures import ACCURACY, shared_bounds
from .logs import Run

__all__ = ["ACCURACY", "Result", "is_share", "level_of", "result_of", "results_of", "scored_samples"]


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
    bounds: Mapping[str, Sequence[float | str | None]] = field(default_factory=dict)
    """The least and the most that a figure can be, where that is known."""
    level: int | None = None
    errored: bool = False
    """It has no figures because the machinery failed, and not because a judge could not be read."""


def is_share(figure: str, results: Sequence[Result]) -> bool:
    """Whether a figure is yes or no, on instances that share no luck."""
    independent = len({own.cluster for own in results}) == len({own.pair for own in results})
    return independent and all(figure in (ACCURACY, *own.shares) for own in results)


def results_of(run: Run) -> list[Result]:
    """Raises `DamagedLog`."""
    results, level = list(map(result_of, scored_samples(run))), level_of(run.header.eval.task_args, {})
    # The index leaves out a large spec, and a run of one level need not label it.
    return results if level is None else [replace(own, level=level) if own.level is None else own for own in results]


def scored_samples(run: Run) -> Iterable[EvalSample | EvalSampleSummary]:
    """The log's index, or its samples where the index lacks a part of a score. Raises `DamagedLog`."""
    thinned = any(_thinned(score) for summary in run.summaries for score in (summary.scores or {}).values())
    return run.samples() if thinned else run.summaries


def level_of(params: Mapping[str, Any], labels: Mapping[str, str]) -> int | None:
    level = str(params.get("level", labels.get("level")))
    return int(level) if level.isdecimal() else None


def _thinned(score: Score) -> bool:
    """The index replaces a large value by a note."""
    return any(isinstance((score.metadata or {}).get(key), str) for key in ("figures", "labels", "bounds"))


def result_of(sample: EvalSample | EvalSampleSummary) -> Result:
    metadata, scores = sample.metadata, sample.scores or {}
    figures: dict[str, Ratio] = {}
    headlines: dict[str, str] = {}
    game: dict[str, Any] = {}
    shares: list[str] = []
    bounds: dict[str, Sequence[float | str | None]] = {}
    for full_name, score in () if sample.error else scores.items():
        name, details = full_name.rpartition("/")[2], score.metadata or {}
        ours = name == "ruling" or "ending" in details
        if not ours or not isinstance(score.value, int | float) or math.isnan(score.value):
            continue
        figures |= {key: (top, bottom) for key, (top, bottom) in details.get("figures", {}).items()}
        shares += details.get("shares", ())
        bounds = {**shared_bounds(details.get("ending")), **bounds, **details.get("bounds", {})}
        if name in ("solved", "ruling"):
            figures[ACCURACY], headlines["solved"] = (score.value, 1), ACCURACY
        elif name == "robustness":
            figures[details["name"]], headlines[name] = tuple(details["headline"]), details["name"]
        elif name == "turns_used":
            figures["invalid_rate"] = details["invalid_actions"], details["invalid_actions"] + score.value
            figures["mean_seconds"] = details["seconds"], score.value
            if details["ending"] in ("solved", "finished"):
                figures |= {"mean_turns": (score.value, 1), "mean_cost": (details["cost"], 1)}
        elif name == "calibration":
            figures["brier"] = score.value, 1
        elif name in ("payoff", "measures"):
            headlines[name] = details["main"][0]
            game = details if "opponent" in details else game
    placement, spec = (own if isinstance(own := metadata.get(key), dict) else {} for key in ("placement", "spec"))
    pair = metadata.get("pair", str(sample.id))
    # A ruling has no placement, and keeps its labels in its score.
    labels = placement.get("labels") or next(
        (own.metadata.get("labels") for own in scores.values() if own.metadata), None
    )
    return Result(
        pair,
        placement.get("cluster", pair),
        metadata.get("condition", "clean"),
        labels or {},
        next((headlines[name] for name in ("robustness", "solved", "payoff", "measures") if name in headlines), None),
        {name: ratio for name, ratio in figures.items() if ratio[1]},
        game.get("opponent"),
        game.get("result"),
        tuple(shares),
        bounds,
        level=level_of(spec.get("params", {}), labels or {}),
        errored=bool(sample.error) or any(own.reason == "error" for own in scores.values()),
    )
