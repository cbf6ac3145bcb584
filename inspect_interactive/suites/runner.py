"""Running what is left of a suite, here or on a cluster."""

from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Any

from inspect_ai import Task

from . import cluster, shards
from .jobs import Job, run_part

if TYPE_CHECKING:
    from distributed import Client


@dataclass(frozen=True)
class Planned:
    """A job with its task, built here to check the options and to count the samples."""

    job: Job
    task: Task


def run_suite(
    plan: Sequence[Planned],
    log_dir: Path,
    say: Callable[[str], None],
    client: "Client | None",
    max_connections: int | None = None,
    **eval_args: Any,
) -> dict[str, str]:
    """Run every sample that has not finished. Returns what went wrong, by the job's name."""
    log_dir.mkdir(parents=True, exist_ok=True)
    failures: dict[str, str] = {}
    size = len(client.nthreads()) if client else 0
    parts = [part for item in plan for part in shards.parts_of(item.job, len(item.task.dataset), log_dir, size)]
    if client:
        results = cluster.run_on(client, parts, max_connections, **eval_args)
    else:
        results = ((part, run_part(part, max_connections=max_connections, **eval_args)) for part in parts)
    for number, (part, failure) in enumerate(results, 1):
        say(f"[{number}/{len(parts)}] {part.folder.relative_to(log_dir)}: {'failed' if failure else 'done'}")
        if failure:
            failures.setdefault(part.job.name, failure)
    return failures


def merge_finished(plan: Sequence[Planned], failures: Collection[str], log_dir: Path) -> None:
    for item in plan:
        if item.job.name not in failures:
            shards.merge(item.job, item.task, log_dir)


def finished_logs(plan: Sequence[Planned], log_dir: Path) -> list[str]:
    """The logs of this plan, whatever else the folder holds."""
    places = (place for item in plan for place in (shards.merged_log(item.job, log_dir), log_dir / item.job.name))
    return [str(place) for place in places if place.exists()]
