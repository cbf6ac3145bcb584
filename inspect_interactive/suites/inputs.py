"""The content that a run reads, so that an edited file starts a new run and never revives an old result."""

import hashlib
import os
import re
from collections.abc import Iterator
from pathlib import Path

from inspect_ai import Task

from ..core.seeds import digest


def inputs_of(task: Task, named: object) -> tuple[str, dict[str, str]]:
    """A hash of the task's version and samples, and one for each file that `named` names at any depth, by path."""
    # Inspect gives each message a random id.
    without_ids = {"input": {"__all__": {"id"}}}
    samples = "\n".join(sample.model_dump_json(exclude=without_ids, fallback=_kind) for sample in task.dataset)
    paths = {os.path.realpath(os.path.expanduser(word)) for word in _words(named)}
    # A word such as `paper` may happen to name a folder. One that the task reads is in its samples.
    read = (path for path in paths if os.path.isfile(path) or (os.path.isdir(path) and f'"{path}"' in samples))
    return digest(task.version, samples), {path: content_hash(path) for path in sorted(read)}


def content_hash(path: str) -> str:
    """Of a file or a whole folder; empty if there is neither."""
    place = Path(path)
    if place.is_dir():
        files = sorted(file for file in place.rglob("*") if file.is_file())
        return digest([(str(file.relative_to(place)), content_hash(str(file))) for file in files])
    if not place.is_file():
        return ""
    with place.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def endpoints_of(model: str) -> list[str]:
    """The addresses that the environment sets for a model, such as `OPENAI_BASE_URL`."""
    names = (f"{part.upper().replace('-', '_')}_BASE_URL" for part in model.split("/")[:2])
    return [os.environ[name] for name in names if name in os.environ]


def _words(value: object) -> Iterator[str]:
    """Whatever could be a path, as in `a.yaml,b.yaml`, `solver.py@name` and `prompt=p.txt`."""
    if isinstance(value, dict):
        value = list(value.values())
    if isinstance(value, list | tuple):
        for item in value:
            yield from _words(item)
    elif isinstance(value, str) and "\0" not in value:
        yield from filter(None, (word.strip(' "') for word in (value, *re.split("[,@=]", value))))


def _kind(value: object) -> str:
    return type(value).__name__
