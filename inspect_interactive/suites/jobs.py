"""One task for one model: its place in the log folder, and running all or a part of it."""

import re
from dataclasses import dataclass, field
from typing import Any

from inspect_ai.log import EvalLog, list_eval_logs, read_eval_log
from pydantic_core import to_jsonable_python
from upath import UPath

from ..core.seeds import digest
from .inputs import content_hash
from .settings import Settings, bearing_on_results, run_eval_set


@dataclass(frozen=True)
class Job:
    """Plain data, so that it can travel to a worker."""

    task: str
    options: dict[str, Any]
    model: str
    settings: Settings = field(default_factory=dict)
    inputs: str = ""
    """A hash of the task's version and samples, and of the models' addresses."""
    files: dict[str, str] = field(default_factory=dict)
    """The hash of each file that the task, the options and the settings name, by path."""

    @property
    def name(self) -> str:
        """Changes with anything that changes the result, so that a resumed run never mixes two set-ups."""
        words = re.sub(r"[^A-Za-z0-9.]+", "-", f"{self.task.removeprefix('inspect_interactive/')} {self.model}")
        chosen = to_jsonable_python([self.options, bearing_on_results(self.settings)])
        identity = digest(self.task, self.model, chosen, self.inputs, sorted(self.files.values()))
        return f"{words[-80:].lstrip('.-')}-{identity[:8]}"


@dataclass(frozen=True)
class Part:
    """A job, or the samples of it from `start` to before `stop`, with a log folder of its own."""

    job: Job
    folder: UPath
    samples: tuple[int, int] | None = None


def newest_log(folder: UPath) -> EvalLog | None:
    """The header of the last attempt in a part's folder."""
    logs = list_eval_logs(str(folder), recursive=False)
    return read_eval_log(logs[0], header_only=True) if logs else None


def log_location(folder: UPath) -> str:
    """Of the last attempt in a part's folder."""
    if (log := newest_log(folder)) is None:
        raise FileNotFoundError(f"{folder} holds no log.")
    return str(folder / log.location.rpartition("/")[2])


def is_finished(log: EvalLog | None) -> bool:
    return log is not None and log.status == "success" and not log.invalidated


def run_part(part: Part, **overrides: Any) -> str | None:
    """Run or resume a part. Returns what went wrong, if anything did."""
    job = part.job
    if is_finished(newest_log(part.folder)):
        return None
    if changed := [path for path, content in job.files.items() if content_hash(path) != content]:
        return f"{changed[0]} is not as it was when the command began"
    # With continue_on_fail the other samples finish, and the log's status keeps the failed ones for the next run.
    settings = {"continue_on_fail": True, "retry_attempts": 2, **job.settings, **overrides}
    # Inspect tidies away the attempts that a retry replaces. That must never take a finished log.
    settings["no_retry_cleanup"] = bool(list_eval_logs(str(part.folder), filter=lambda log: log.status == "success"))
    if part.samples:
        # A worker that dies takes its buffer with it, so a shard writes each sample as it finishes.
        settings |= {"limit": f"{part.samples[0] + 1}-{part.samples[1]}", "log_buffer": 1}
    run_eval_set(job.task, job.options, job.model, str(part.folder), settings)
    log = newest_log(part.folder)
    if is_finished(log):
        return None
    if log and log.status == "cancelled":
        raise KeyboardInterrupt
    return log.error.message if log and log.error else "some samples failed"
