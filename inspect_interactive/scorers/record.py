"""From a sample's stored record to a score, with the rule that a fault is never one."""

from collections.abc import Callable
from typing import Any

from inspect_ai.event import ErrorEvent
from inspect_ai.log import transcript
from inspect_ai.scorer import SampleScore, Score, Scorer, Target
from inspect_ai.solver import TaskState

from ..core.episode import STORE_KEY, Episode, dump
from ..environments import read_episode
from ..solvers.closing import close_record
from .plan import note_plan


def episode_scorer(score_episode: Callable[[Episode], Score]) -> Scorer:
    """A scorer that sees scorable episodes only, and tags each score with its place in the run."""

    async def score(state: TaskState, target: Target) -> Score:
        note_plan(state)
        record = state.store.get(STORE_KEY)
        if record is None:
            return _without_record(state)
        close_record(record)
        episode = read_episode(record)
        if episode.scorable:
            result = score_episode(episode)
        else:
            reason = "error" if episode.error else "judge_failed"
            result = Score.unscored(reason=reason, explanation=episode.error or episode.judge_failure)
        result.metadata = {
            "ending": episode.ending,
            "condition": episode.spec.condition,
            "pair": episode.placement.pair,
            "cluster": episode.placement.cluster,
            "labels": episode.placement.labels,
            **({"traits": traits} if (traits := dump(episode.traits)) else {}),
            **(result.metadata or {}),
        }
        return result

    return score


def details(scores: list[SampleScore], condition: str | None = "clean") -> list[dict[str, Any]]:
    """The metadata and value of each score under a condition, or under all for None."""
    rows = [{**(sample.score.metadata or {}), "value": sample.score.value} for sample in scores]
    return [row for row in rows if condition in (None, row["condition"])]


def group_metric(label: str, value: str, figure: str) -> str:
    """Such as `logic_track_accuracy` or `level_3_accuracy`. Inspect cuts long names, so what differs comes first."""
    return f"{label}_{value}_{figure}" if value[:1].isdigit() else f"{value}_{label}_{figure}"


def _without_record(state: TaskState) -> Score:
    if "spec" not in state.metadata:
        raise ValueError("This sample has no episode record: it is not from an inspect_interactive task.")
    problem = "The sample stopped before its episode opened."
    if transcript().history.find_last(lambda event: isinstance(event, ErrorEvent)) is None:
        raise RuntimeError(f"{problem} The time limit is too short.")
    return Score.unscored(reason="error", explanation=problem)
