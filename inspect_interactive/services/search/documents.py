"""A user's documents, from a folder or a file, cut into passages for search."""

import logging
import re
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from ..loader.hub import HUB_PREFIX
from ..loader.records import Field, load_records
from ..loader.text import MAX_BYTES, DataError, read_text, too_large

logger = logging.getLogger(__name__)

_TEXTS = {".txt", ".md", ".markdown", ".rst"}
_TABLES = {".json", ".jsonl", ".ndjson", ".csv", ".tsv", ".parquet"}
_FIELDS = (
    Field("text", ("contents", "content", "body")),
    Field("title", ("name",), required=False),
    Field("url", required=False),
)
# Where to cut, best first: after a paragraph, a sentence, a word.
_BREAKS = (re.compile(r"\n\s*\n"), re.compile(r"[.!?]\s|[。！？\n]"), re.compile(r"\s"))


@dataclass(frozen=True)
class Passage:
    title: str
    url: str
    text: str


def load_passages(source: str, length: int) -> list[Passage]:
    """Every document in pieces of at most `length` characters. A text file is one document, and a table one a row."""
    passages = [
        Passage(document.title, document.url, piece)
        for document in _documents(source)
        for piece in _pieces(document.text, length)
    ]
    if not passages:
        raise DataError(f"{source} holds no documents. They are read from: {', '.join(sorted(_TEXTS | _TABLES))}.")
    return passages


def _documents(source: str) -> Iterator[Passage]:
    path = Path(source)
    if not source.startswith(HUB_PREFIX) and path.is_dir():
        size = 0
        for file in _files(path):
            for document in _documents(str(file)):
                size += len(document.text)
                if size > MAX_BYTES:
                    raise too_large(path)
                yield document
    elif not source.startswith(HUB_PREFIX) and _suffix(path) in _TEXTS:
        yield Passage(path.stem, "", read_text(path))
    else:
        yield from (Passage(row["title"], row["url"], row["text"]) for row in load_records(source, _FIELDS))


def _files(folder: Path) -> list[Path]:
    visible = sorted(
        file
        for file in folder.rglob("*")
        if file.is_file() and not any(part.startswith(".") for part in file.relative_to(folder).parts)
    )
    files = [file for file in visible if _suffix(file) in _TEXTS | _TABLES]
    if left_out := sorted(set(visible) - set(files)):
        logger.warning(f"{len(left_out)} file(s) of other kinds are not searched, such as {left_out[0]}.")
    if sum(file.stat().st_size for file in files) > MAX_BYTES:
        raise too_large(folder)
    return files


def _suffix(path: Path) -> str:
    return Path(path.name.lower().removesuffix(".gz")).suffix


def _pieces(text: str, length: int) -> Iterator[str]:
    start = 0
    while start < len(text):
        end = start + length
        if end < len(text):
            for pattern in _BREAKS:
                if cuts := [found.end() for found in pattern.finditer(text, start + length // 2, end)]:
                    end = cuts[-1]
                    break
        if piece := text[start:end].strip():
            yield piece
        start = end
