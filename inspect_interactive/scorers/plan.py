"""What a run set out to play. Inspect shows a metric only the samples with a score, so it counts the rest from this."""

import math
from collections import Counter
from contextvars import ContextVar
from typing import Any

from inspect_ai.dataset import Sample
from inspect_ai.log import EvalSpec
from inspect_ai.scorer import SampleScore, ScoreReducer
from inspect_ai.solver import TaskState
from inspect_ai.util import EarlyStop
from pydantic import JsonValue

from ..solvers.guests import current_guest
from .reducers import find_reducer

_plan: ContextVar[dict[str, Any] | None] = ContextVar("plan", default=None)


class RunPlan:
    """For `Task(early_stopping=)`, the one public place where a task learns its run's settings.

    It stops no sample of a model. A guest's sample waits here until the guest asks for it.
    """

    async def start_task(self, task: EvalSpec, samples: list[Sample], epochs: int) -> str:
        reducer = _chosen_reducer(task)
        clean = sum((sample.metadata or {}).get("condition", "clean") == "clean" for sample in samples)
        _plan.set({"first": samples[0].id, "instances": clean, "epochs": epochs, **reducer} if samples else None)
        return "inspect_interactive/plan"

    async def schedule_sample(self, id: str | int, epoch: int) -> EarlyStop | None:
        if (guest := current_guest()) and not await guest.wants(str(id)):
            return EarlyStop(id=id, epoch=epoch, reason="The player left before this episode.")
        return None

    async def complete_sample(self, id: str | int, epoch: int, scores: dict[str, SampleScore]) -> None:
        return None

    async def complete_task(self) -> dict[str, JsonValue]:
        if guest := current_guest():
            guest.finish()
        return {}


def _chosen_reducer(task: EvalSpec) -> dict[str, str]:
    """The plan's entry for a reducer other than the mean. Raises `ValueError` for one that would be ignored."""
    names = task.config.epochs_reducer or []
    if set(names) <= {"mean"}:
        return {}
    if not task.scorers or task.scorers[0].name.rpartition("/")[2] != "solved":
        raise ValueError("This task has no accuracy, and averages its epochs. Leave out --epochs-reducer.")
    if len(names) > 1 or find_reducer(names[0]) is None:
        raise ValueError("Give --epochs-reducer one of: mean, max, median, mode, pass_at_K, pass_k_K, at_least_K.")
    return {"reducer": names[0]}


def planned_reducer(scores: list[SampleScore]) -> ScoreReducer | None:
    """None for the mean."""
    names = ((sample.sample_metadata or {}).get("plan", {}).get("reducer") for sample in scores)
    return find_reducer(next(filter(None, names), "mean"))


def note_plan(state: TaskState) -> None:
    """Keep the plan in the sample's metadata, where it outlasts merging shards and scoring the log again."""
    if plan := _plan.get():
        state.metadata.setdefault("plan", plan)


def missing_episodes(scores: list[SampleScore]) -> list[dict[str, str]] | None:
    """The `pair` and `cluster` of each planned clean episode that has no score. None if the plan is not known."""
    plans = [plan for sample in scores if (plan := (sample.sample_metadata or {}).get("plan"))]
    if not plans:
        return None
    # Shards begin at different samples. A run that was extended begins at the same one, and its last plan is largest.
    shards = {plan["first"]: plan["instances"] for plan in sorted(plans, key=lambda plan: plan["instances"])}
    epochs = max(plan["epochs"] for plan in plans)
    rows = [row for sample in scores if (row := sample.score.metadata or {}).get("condition") == "clean"]
    played = Counter((row["pair"], row.get("cluster", row["pair"])) for row in rows)
    # Of an instance without any score we know nothing, so take its cluster to be of the usual size.
    size = math.ceil(len(played) / len({cluster for _, cluster in played})) if played else 1
    unseen = {(f"missing {n}", f"missing {n // size}"): 0 for n in range(sum(shards.values()) - len(played))}
    return [
        {"pair": pair, "cluster": cluster}
        for (pair, cluster), count in {**played, **unseen}.items()
        for _ in range(epochs - count)
    ]
