"""Splitting a job into shards, and merging their logs."""

import math

from inspect_ai import Epochs, Task, task_with
from inspect_ai.log import merge_eval_log_shards
from upath import UPath

from .jobs import Job, Part, newest_log

_MOST_SAMPLES = 100
_SHARDS_PER_WORKER = 2
_MERGES_ON = ("", "file", "s3")
_NEEDS_ONE_LOG = {"limit", "sample_id", "sample_shuffle", "log_format", "no_score", "no_log_samples", "scanner"}


def merged_log(job: Job, log_dir: UPath) -> UPath:
    return log_dir / f"{job.name}.eval"


def parts_of(job: Job, samples: int, log_dir: UPath, workers: int) -> list[Part]:
    """What is left to run. A job that has begun keeps its layout, whatever the number of workers is now."""
    shards = _parts_folder(job, log_dir)
    if merged_log(job, log_dir).exists():
        return []
    if not (count := _shard_count(shards)):
        can_merge = log_dir.protocol in _MERGES_ON and not _NEEDS_ONE_LOG & job.settings.keys()
        if not workers or not can_merge or (log_dir / job.name).exists():
            return [Part(job, log_dir / job.name)]
        # Every worker gets as many shards as the others.
        count = min(samples, workers * max(_SHARDS_PER_WORKER, math.ceil(samples / _MOST_SAMPLES / workers)))
        # An empty file's name is the plan, so that it appears whole. Object stores keep no empty folders.
        shards.mkdir(parents=True, exist_ok=True)
        (shards / f"{count}.count").touch()
    bounds = [samples * index // count for index in range(count + 1)]
    return [Part(job, shards / str(index), (bounds[index], bounds[index + 1])) for index in range(count)]


def merge(job: Job, task: Task, log_dir: UPath) -> None:
    """Replace a job's finished shards by one log."""
    parts, shards, merged = _parts_folder(job, log_dir), log_dir / f"{job.name}.shards", merged_log(job, log_dir)
    log_dir.fs.invalidate_cache()
    if parts.exists() and not merged.exists():
        # Copies, so that a merge that is cut short can start again from the parts. Inspect writes the log whole
        # or not at all.
        _remove(shards)
        for index in map(str, range(_shard_count(parts))):
            if (log := newest_log(parts / index)) is None:
                raise FileNotFoundError(f"{parts / index} holds no log. Run the same command again.")
            (shards / index).mkdir(parents=True, exist_ok=True)
            log_dir.fs.copy(log.location, str(shards / index / UPath(log.location).name))
            epochs = Epochs(log.eval.config.epochs or 1, log.eval.config.epochs_reducer)
        merge_eval_log_shards(str(merged), task_with(task, epochs=epochs), sample_count=len(task.dataset))
    _remove(shards)
    _remove(parts)


def _parts_folder(job: Job, log_dir: UPath) -> UPath:
    """Where the shards run. `eval_set` refuses to resume inside a folder named `*.shards`."""
    return log_dir / f"{job.name}.parts"


def _shard_count(parts: UPath) -> int:
    return next((int(plan.stem) for plan in parts.glob("*.count")), 0)


def _remove(folder: UPath) -> None:
    if folder.exists():
        folder.fs.rm(folder.path, recursive=True)
