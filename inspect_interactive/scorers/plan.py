"""What a run set out to play. Inspect shows a metric only the samples with a score, so it counts the rest from this."""

import math
from collections import Counter
from contextvars import ContextVar
from typing import Any

from inspect_ai.dataset import Sample
from inspect_ai.log import EvalSpec
from inspect_ai.scorer import SampleScore
from inspect_ai.solver import TaskState
from pydantic import JsonValue

_plan: ContextVar[dict[str, Any] | None] = ContextVar("plan", default=None)


class RunPlan:
    """For `Task(early_stopping=)`, the one public place where a task learns its run's settings. It stops no sample."""

    async def start_task(self, task: EvalSpec, samples: list[Sample], epochs: int) -> str:
        if others := [name for name in task.config.epochs_reducer or () if name != "mean"]:
            raise ValueError(
                f"This task averages the epochs of an instance, and cannot reduce them by {others[0]}. Leave out "
                "--epochs-reducer, or give it mean. For pass@k, run with --epochs K and then: "
                "inspect score LOG --scorer inspect_interactive/pass_at_k"
            )
        clean = sum((sample.metadata or {}).get("condition", "clean") == "clean" for sample in samples)
        _plan.set({"first": samples[0].id, "instances": clean, "epochs": epochs} if samples else None)
        return "inspect_interactive/plan"

    async def schedule_sample(self, id: str | int, epoch: int) -> None:
        return None

    async def complete_sample(self, id: str | int, epoch: int, scores: dict[str, SampleScore]) -> None:
        return None

    async def complete_task(self) -> dict[str, JsonValue]:
        return {}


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
