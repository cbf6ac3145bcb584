"""Splitting a job into shards, and merging their logs."""

import math
import shutil
from pathlib import Path

from inspect_ai import Task, task_with
from inspect_ai.log import merge_eval_log_shards, read_eval_log

from .jobs import Job, Part

_MOST_SAMPLES = 100
_SHARDS_PER_WORKER = 2


def merged_log(job: Job, log_dir: Path) -> Path:
    return log_dir / f"{job.name}.eval"


def parts_of(job: Job, samples: int, log_dir: Path, workers: int) -> list[Part]:
    """What is left to run. A job that has begun keeps its layout, whatever the number of workers is now."""
    shards = _parts_folder(job, log_dir)
    if merged_log(job, log_dir).exists():
        return []
    if not shards.exists():
        if not workers or (log_dir / job.name).exists():
            return [Part(job, log_dir / job.name)]
        # Every worker gets as many shards as the others.
        count = min(samples, workers * max(_SHARDS_PER_WORKER, math.ceil(samples / _MOST_SAMPLES / workers)))
        # The folders are the plan, so they appear all at once.
        draft = log_dir / f".{job.name}.draft{count}"
        for index in range(count):
            (draft / str(index)).mkdir(parents=True, exist_ok=True)
        draft.rename(shards)
    count = sum(folder.name.isdecimal() for folder in shards.iterdir())
    bounds = [samples * index // count for index in range(count + 1)]
    return [Part(job, shards / str(index), (bounds[index], bounds[index + 1])) for index in range(count)]


def merge(job: Job, task: Task, log_dir: Path) -> None:
    """Replace a job's finished shards by one log."""
    parts, shards, merged = _parts_folder(job, log_dir), log_dir / f"{job.name}.shards", merged_log(job, log_dir)
    if parts.exists() and not merged.exists():
        # Copies, so that a merge that is cut short can start again from the parts. Inspect writes the log whole
        # or not at all.
        shutil.rmtree(shards, ignore_errors=True)
        for log in parts.glob("*/*.eval"):
            if read_eval_log(log, header_only=True).status == "success":
                (shards / log.parent.name).mkdir(parents=True, exist_ok=True)
                shutil.copyfile(log, shards / log.parent.name / log.name)
        merge_eval_log_shards(str(merged), task_with(task, epochs=job.epochs), sample_count=len(task.dataset))
    for folder in (shards, parts):
        shutil.rmtree(folder, ignore_errors=True)


def _parts_folder(job: Job, log_dir: Path) -> Path:
    """Where the shards run. `eval_set` refuses to resume inside a folder named `*.shards`."""
    return log_dir / f"{job.name}.parts"
