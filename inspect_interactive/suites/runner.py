"""Running what is left of a suite, here or on a cluster."""

from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

from inspect_ai import Task
from upath import UPath

from . import cluster, shards
from .jobs import Job, log_location, run_part

if TYPE_CHECKING:
    from distributed import Client


@dataclass(frozen=True)
class Planned:
    """A job with its task, built here to check the options and to count the samples."""

    job: Job
    task: Task


def run_suite(
    plan: Sequence[Planned], log_dir: UPath, say: Callable[[str], None], client: "Client | None"
) -> dict[str, str]:
    """Run every sample that has not finished. Returns what went wrong, by the job's name."""
    log_dir.mkdir(parents=True, exist_ok=True)
    failures: dict[str, str] = {}
    size = len(client.nthreads()) if client else 0
    parts = [part for item in plan for part in shards.parts_of(item.job, len(item.task.dataset), log_dir, size)]
    if client:
        caps = (item.job.settings.get("max_connections") for item in plan)
        results = cluster.run_on(client, parts, min(filter(None, caps), default=None))
    else:
        results = ((part, run_part(part)) for part in parts)
    for number, (part, failure) in enumerate(results, 1):
        say(f"[{number}/{len(parts)}] {part.folder.relative_to(log_dir)}: {'failed' if failure else 'done'}")
        if failure:
            failures.setdefault(part.job.name, failure)
    return failures


def merge_finished(plan: Sequence[Planned], failures: Collection[str], log_dir: UPath) -> None:
    for item in plan:
        if item.job.name not in failures:
            shards.merge(item.job, item.task, log_dir)


def finished_log(job: Job, log_dir: UPath) -> str:
    """The log of a job that has finished, whatever else the folder holds."""
    merged = shards.merged_log(job, log_dir)
    return str(merged) if merged.exists() else log_location(log_dir / job.name)
