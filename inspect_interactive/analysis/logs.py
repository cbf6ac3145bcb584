"""Finding our runs among Inspect logs, and streaming their episodes."""

import itertools
import json
import os
import re
import zipfile
from collections.abc import Callable, Generator, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import datetime
from functools import cached_property
from pathlib import Path
from urllib.parse import unquote, urlsplit
from urllib.request import url2pathname

from inspect_ai.log import (
    EvalLog,
    EvalSample,
    EvalSampleSummary,
    list_eval_logs,
    read_eval_log,
    read_eval_log_sample_summaries,
    read_eval_log_samples_by_id,
)
from pydantic import TypeAdapter

from ..core import Traits
from ..core.episode import STORE_KEY, Episode
from ..core.text import clip
from ..environments import read_episode, traits_of

Skip = Callable[[str, str], None]
"""Told the path of a log that is left out, and why."""

_BULKY_FIELDS = {"events", "events_data", "messages", "attachments"}
_CHUNK = 100
_SUFFIXES = (".eval", ".json")
_NOT_LOGS = ("logs.json", "eval-set.json", "listing.json")
_NAMED = re.compile(r"([^=:]+)=(.+)", re.DOTALL)


class DamagedLog(Exception):
    """A log whose header could be read and whose samples could not."""


@dataclass(frozen=True, eq=False)
class Run:
    """One finished eval of an interactive task, ours or a user's."""

    path: str
    header: EvalLog
    summaries: list[EvalSampleSummary]
    name: str | None = None
    """What the user calls its player, as in `old=logs/a`."""

    @property
    def local_file(self) -> Path | None:
        if self.path.startswith("file://"):
            return Path(url2pathname(urlsplit(self.path).path))
        return None if "://" in self.path else Path(self.path)

    @property
    def task(self) -> str:
        return self.header.eval.task

    @property
    def model(self) -> str:
        return self.header.eval.model

    @property
    def started(self) -> tuple[datetime, str]:
        """To sort by. The header's time is only to the second, and its samples' times are finer."""
        first = min(summary.started_at or "" for summary in self.summaries)
        return datetime.fromisoformat(self.header.eval.created).astimezone(), first

    @cached_property
    def instances(self) -> dict[int, str]:
        """The id of each instance that it played, by its place in the task's list."""
        return {at: own.metadata["pair"] for own in self.summaries if "pair" in own.metadata and (at := _place(own)[0])}

    @property
    def solvable(self) -> bool:
        """Its episodes are right or wrong, which a game's are not."""
        return self.has_scorer("solved")

    @cached_property
    def traits(self) -> Traits:
        """As its scores state them, or else as its family declares them today. Raises `DamagedLog`."""
        scores = (score for summary in self.summaries for score in (summary.scores or {}).values())
        stated = next((own for score in scores if isinstance(own := (score.metadata or {}).get("traits"), dict)), None)
        if stated:
            return TypeAdapter(Traits).validate_python(stated)
        spec = self.summaries[0].metadata.get("spec")
        # The index replaces a large value by a note.
        spec = next(self.samples()).metadata["spec"] if isinstance(spec, str) else spec
        return traits_of(spec["family"]) if spec else Traits()

    def has_scorer(self, name: str) -> bool:
        return any(scorer.name.rpartition("/")[2] == name for scorer in self.header.eval.scorers or ())

    def episodes(self, *also: str) -> Iterator[tuple[EvalSample, Episode | None]]:
        """Each sample with its record, if it has one. Raises `DamagedLog`."""
        with _reading():
            for sample in self.samples(*also):
                episode = read_episode(sample.store[STORE_KEY]) if STORE_KEY in sample.store else None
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
            if not also and (file := self.local_file) and file.is_file() and (yield from self._light_samples(file)):
                return
            keys = ((summary.id, summary.epoch) for summary in self.summaries)
            while chunk := list(itertools.islice(keys, _CHUNK)):
                yield from read_eval_log_samples_by_id(self.path, chunk, exclude_fields=_BULKY_FIELDS - set(also))

    def _light_samples(self, file: Path) -> Generator[EvalSample, None, bool]:
        """Straight from the archive, since Inspect's way of leaving fields out is many times slower.

        Returns False, before any sample, if the archive is laid out in another way.
        """
        with zipfile.ZipFile(file) as archive:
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


def find_runs(sources: Sequence[str], skip: Skip) -> list[Run]:
    """The usable runs in the given logs and folders. Each is a path or a URL, with or without `NAME=` before it."""
    runs: dict[tuple[str | None, str], Run] = {}
    files = ((name, file) for name, place in map(split_name, sources) for file in _log_files(place, skip))
    for name, path in dict.fromkeys(files):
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
        elif (name, header.eval.eval_id) in runs:
            skip(path, f"it is a copy of {runs[name, header.eval.eval_id].path}")
        else:
            runs[name, header.eval.eval_id] = Run(path, header, sorted(summaries, key=_place), name)
    return list(runs.values())


def split_name(source: str) -> tuple[str | None, str]:
    """The name and the place in `NAME=PLACE`. A file or folder whose own name holds `=` is taken whole."""
    named = _NAMED.fullmatch(source)
    if named is None or os.path.exists(source):
        return None, source
    # A shell leaves the tilde in `old-1=~/logs` as it is.
    return named[1].strip(), os.path.expanduser(named[2])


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


def _log_files(place: str, skip: Skip) -> Iterator[str]:
    try:
        files = _remote_files(place) if "://" in place else _local_files(Path(place))
    except Exception as error:  # Each file system has errors of its own.
        skip(place, f"it cannot be read ({clip(' '.join(str(error).split()), 160)})")
        return
    if not files:
        skip(place, "it holds no log" if os.path.isdir(place) or "://" in place else "there is no such file or folder")
    for file in files:
        # A shard is a part of a run; its merged log stands for it.
        folders = Path(file.removeprefix(place.rstrip("/"))).parts[:-1]
        if any(folder.endswith((".shards", ".parts")) for folder in folders):
            skip(file, "it is a shard, not a whole run")
        else:
            yield file


def _remote_files(url: str) -> list[str]:
    if url.startswith("file://"):
        # Inspect's listing does not read `%20` as a space.
        url = url if os.path.exists(url.removeprefix("file://")) else unquote(url)
    return [url] if url.endswith(_SUFFIXES) else sorted(log.name for log in list_eval_logs(url))


def _local_files(path: Path) -> list[str]:
    """Inspect's listing would pass over a `.json` log that was renamed."""
    if path.is_file():
        return [str(path)]
    found = (file for file in sorted(path.rglob("*")) if file.suffix in _SUFFIXES and file.name not in _NOT_LOGS)
    return [str(file) for file in found if not file.name.startswith(".")]


def _damage(error: Exception) -> str:
    return f"it is damaged or no Inspect log ({clip(' '.join(str(error).split()), 160)})"
