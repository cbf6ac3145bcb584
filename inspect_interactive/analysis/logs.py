"""Finding our runs among Inspect logs, and streaming their episodes."""

import itertools
import json
import zipfile
from collections.abc import Callable, Generator, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from inspect_ai.log import (
    EvalLog,
    EvalSample,
    EvalSampleSummary,
    read_eval_log,
    read_eval_log_sample_summaries,
    read_eval_log_samples_by_id,
)

from ..core.episode import STORE_KEY, Episode, load_episode
from ..core.text import clip

Skip = Callable[[str, str], None]
"""Told the path of a log that is left out, and why."""

_BULKY_FIELDS = {"events", "events_data", "messages", "attachments"}
_CHUNK = 100
_NOT_LOGS = ("logs.json", "eval-set.json", "listing.json")


class DamagedLog(Exception):
    """A log whose header could be read and whose samples could not."""


@dataclass(frozen=True)
class Run:
    """One finished eval of an interactive task, ours or a user's."""

    path: str
    header: EvalLog
    summaries: list[EvalSampleSummary]

    @property
    def task(self) -> str:
        return self.header.eval.task

    @property
    def model(self) -> str:
        return self.header.eval.model

    @property
    def solvable(self) -> bool:
        """Its episodes are right or wrong, which a game's are not."""
        return any(scorer.name.rpartition("/")[2] == "solved" for scorer in self.header.eval.scorers or ())

    def episodes(self, *also: str) -> Iterator[tuple[EvalSample, Episode | None]]:
        """Each sample with its record, if it has one. Raises `DamagedLog`."""
        with _reading():
            for sample in self.samples(*also):
                episode = load_episode(sample.store[STORE_KEY]) if STORE_KEY in sample.store else None
                if episode and sample.error:
                    episode.error = episode.error or sample.error.message
                yield sample, episode

    def samples(self, *also: str) -> Iterator[EvalSample]:
        """A few in memory at a time, without events, messages and attachments unless named. Raises `DamagedLog`."""
        with _reading():
            if self.path.endswith(".json"):
                # This format has no index, so it can only be read whole.
                yield from sorted(read_eval_log(self.path).samples or (), key=_place)
                return
            if not also and (yield from self._light_samples()):
                return
            keys = ((summary.id, summary.epoch) for summary in self.summaries)
            while chunk := list(itertools.islice(keys, _CHUNK)):
                yield from read_eval_log_samples_by_id(self.path, chunk, exclude_fields=_BULKY_FIELDS - set(also))

    def _light_samples(self) -> Generator[EvalSample, None, bool]:
        """Straight from the archive, since Inspect's way of leaving fields out is many times slower.

        Returns False, before any sample, if the archive is laid out in another way.
        """
        with zipfile.ZipFile(self.path) as archive:
            members = [f"samples/{summary.id}_epoch_{summary.epoch}.json" for summary in self.summaries]
            if not set(members) <= set(archive.namelist()):
                return False
            for member in members:
                fields = json.loads(archive.read(member))
                yield EvalSample.model_validate({name: fields[name] for name in fields.keys() - _BULKY_FIELDS})
        return True


@contextmanager
def _reading() -> Iterator[None]:
    try:
        yield
    except DamagedLog:
        raise
    except Exception as error:
        raise DamagedLog(_damage(error)) from error


def find_runs(paths: Sequence[str], skip: Skip) -> list[Run]:
    """The usable runs in the given logs and folders."""
    runs: dict[str, Run] = {}
    for path in dict.fromkeys(_log_files(paths, skip)):
        try:
            header = read_eval_log(path, header_only=True)
            summaries = read_eval_log_sample_summaries(path) if header.status == "success" else []
        except Exception as error:  # A broken archive can raise nearly anything.
            skip(path, _damage(error))
            continue
        if header.status != "success":
            skip(path, f"it is unfinished (status {header.status})")
        elif not summaries:
            skip(path, "it holds no samples")
        elif not header.eval.task.startswith("inspect_interactive/") and "placement" not in summaries[0].metadata:
            skip(path, f"{clip(header.eval.task, 80)} is not an interactive task")
        elif header.eval.eval_id in runs:
            skip(path, f"it is a copy of {runs[header.eval.eval_id].path}")
        else:
            runs[header.eval.eval_id] = Run(path, header, sorted(summaries, key=_place))
    return list(runs.values())


def tokens_of(sample: EvalSample, counted: str = "total_tokens") -> tuple[int, int]:
    """The player's and the roles'. Where one model plays and judges, only the usage by role tells the two apart."""
    everyone, roles = (
        sum(getattr(usage, counted) for usage in usages.values()) for usages in (sample.model_usage, sample.role_usage)
    )
    return everyone - roles, roles


def _place(sample: EvalSample | EvalSampleSummary) -> tuple[int, str, int]:
    """The task's own order. A log holds samples as they finished, and the quick ones are no fair miniature."""
    number = str(sample.id).partition("-")[0]
    return int(number) if number.isdecimal() else 0, str(sample.id), sample.epoch


def _log_files(paths: Sequence[str], skip: Skip) -> Iterator[str]:
    for name in paths:
        path = Path(name)
        if path.is_dir():
            for file in sorted(path.rglob("*")):
                # A shard is a part of a run; its merged log stands for it.
                folders = file.relative_to(path).parts[:-1]
                if file.suffix not in (".eval", ".json") or file.name in _NOT_LOGS or file.name.startswith("."):
                    continue
                if any(folder.endswith((".shards", ".parts")) for folder in folders):
                    skip(str(file), "it is a shard, not a whole run")
                else:
                    yield str(file)
        elif path.is_file():
            yield str(path)
        else:
            skip(name, "there is no such file or folder")


def _damage(error: Exception) -> str:
    return f"it is damaged or no Inspect log ({clip(' '.join(str(error).split()), 160)})"
