"""The rows of a JSON, JSON Lines, CSV, TSV or Parquet file. Nothing in a text file is turned into a number."""

import csv
import io
import json
import re
import unicodedata
from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass
from functools import lru_cache
from itertools import islice
from pathlib import Path
from typing import Any

from ...core.text import unfence
from .text import MAX_BYTES, DataError, decode_text, read_bytes, too_large

_DELIMITERS = ",\t;|"
_HEADER_WITHIN = 50
_JSON_SUFFIXES = {".json", ".jsonl", ".ndjson"}
_JSON_START = re.compile(r'\s*(?:\[\s*)?\{\s*"')
_SPACE = re.compile(r"\s*")


@dataclass(frozen=True)
class TableRow:
    """One row, with its cells under the names that the file gives them."""

    where: str
    """The file and the row, for messages."""
    cells: tuple[tuple[str, Any], ...]


@lru_cache(maxsize=1024)
def column_key(name: str) -> str:
    """A column's name without its letter case, spaces and separators."""
    return re.sub(r"[\s_\-\u200b]+", "", unicodedata.normalize("NFKC", name).casefold()).strip(":*#\"'")


def read_table(path: Path, columns: Collection[str], name: str = "", max_bytes: int = MAX_BYTES) -> Iterator[TableRow]:
    """The rows that are not empty.

    Args:
        path: The file.
        columns: Names that the header may hold. They tell it from a title above it, and show the delimiter.
        name: What messages call the file; by default its path.
        max_bytes: A larger file is refused.
    """
    name = name or str(path)
    data = read_bytes(path, max_bytes)
    if data.startswith(b"PAR1"):
        return numbered_rows(_parquet_items(data, name, max_bytes), name)
    text = decode_text(data, name)
    if text.lstrip().startswith("```"):
        text = unfence(text)
    if _JSON_SUFFIXES & {suffix.lower() for suffix in Path(name).suffixes[-2:]} or _JSON_START.match(text):
        return _json_rows(text, name)
    return _delimited_rows(text, name, {column_key(column) for column in columns})


def numbered_rows(items: Iterable[Any], name: str) -> Iterator[TableRow]:
    """Objects as rows, counted from 1."""
    return _object_rows((f"{name}, row {number}", item) for number, item in enumerate(items, 1))


def _object_rows(items: Iterable[tuple[str, Any]]) -> Iterator[TableRow]:
    for where, item in items:
        if item is not None and not isinstance(item, dict):
            raise DataError(f"{where}: a row must be an object with named fields.")
        if item and any(value not in (None, "") for value in item.values()):
            yield TableRow(where, tuple(item.items()))


def _parquet_items(data: bytes, name: str, max_bytes: int) -> Iterator[dict[str, Any]]:
    import pyarrow
    import pyarrow.parquet

    try:
        file = pyarrow.parquet.ParquetFile(io.BytesIO(data))
        if sum(file.metadata.row_group(i).total_byte_size for i in range(file.num_row_groups)) > max_bytes:
            raise too_large(name, max_bytes)
        unpacked = 0
        for batch in file.iter_batches(batch_size=64):
            # The sizes in the footer count a repeated value once.
            unpacked += batch.nbytes
            if unpacked > max_bytes:
                raise too_large(name, max_bytes)
            yield from batch.to_pylist()
    except (pyarrow.ArrowException, OSError) as error:
        raise DataError(f"{name} is not valid Parquet: {error}") from error


def _json_rows(text: str, name: str) -> Iterator[TableRow]:
    values = list(_json_values(text, name))
    if len(values) != 1:
        return _object_rows((f"{name}, row {line}", value) for line, value in values)
    top = values[0][1]
    if isinstance(top, dict):
        lists = [key for key, value in top.items() if isinstance(value, list) and value and isinstance(value[0], dict)]
        if len(lists) > 1:
            raise DataError(f"{name} holds several lists of rows: {', '.join(lists)}. Give a file with one.")
        top = top[lists[0]] if lists else [top]
    return numbered_rows(top if isinstance(top, list) else [top], name)


def _json_values(text: str, name: str) -> Iterator[tuple[int, Any]]:
    """Each top-level value with its line: one for JSON, many for JSON Lines."""

    def without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
        found: dict[str, Any] = {}
        for key, value in pairs:
            if key in found and found[key] != value:
                raise DataError(f"{name}, from line {line}: an object gives the field {key!r} two values.")
            found[key] = value
        return found

    decoder = json.JSONDecoder(
        parse_int=str, parse_float=str, parse_constant=float, object_pairs_hook=without_repeats, strict=False
    )
    line, counted, position = 1, 0, 0
    while (space := _SPACE.match(text, position)) and (position := space.end()) < len(text):
        line, counted = line + text.count("\n", counted, position), position
        try:
            value, position = decoder.raw_decode(text, position)
        except json.JSONDecodeError as error:
            raise DataError(f"{name}, line {error.lineno}, column {error.colno}: invalid JSON. {error.msg}.") from error
        except RecursionError as error:
            raise DataError(f"{name}, line {line}: the JSON is nested too deeply.") from error
        yield line, value


def _delimited_rows(text: str, name: str, columns: set[str]) -> Iterator[TableRow]:
    if not text.strip():
        return
    lines = io.StringIO(text)
    delimiter, above = _find_header(list(islice(lines, _HEADER_WITHIN)), name, columns)
    lines.seek(0)
    reader = csv.reader(islice(lines, above, None), delimiter=delimiter, skipinitialspace=True, strict=True)
    number = above
    try:
        header = [cell.strip() for cell in next(reader)]
        width = max((index for index, title in enumerate(header, 1) if title), default=0)
        number += 1
        for number, raw in enumerate(reader, above + 2):
            cells, where = [cell.strip() for cell in raw], f"{name}, row {number}"
            if any(cells[width:]):
                raise DataError(f"{where} has more cells than the header. Quote any text that holds {delimiter!r}.")
            if any(cells) and cells != header:
                yield TableRow(where, tuple(zip(header, cells + [""] * len(header), strict=False)))
    except csv.Error as error:
        raise DataError(f"{name}, row {number + 1}: {error}. Check the quotation marks.") from error


def _find_header(lines: list[str], name: str, columns: set[str]) -> tuple[str, int]:
    """The delimiter and the number of lines above the header: the first line that names the most columns."""

    def named(delimiter: str, index: int) -> int:
        cells = next(csv.reader([lines[index][:50_000]], delimiter=delimiter, skipinitialspace=True), [])
        return len(columns & {column_key(cell) for cell in cells})

    choices = [(delimiter, index) for index in range(len(lines)) for delimiter in _DELIMITERS]
    best = max(choices, key=lambda choice: named(*choice))
    if named(*best):
        return best
    # No known name: the first line with a delimiter serves, so that the message can list the file's own columns.
    delimiter, index = max(choices[: 5 * len(_DELIMITERS)], key=lambda choice: lines[choice[1]].count(choice[0]) > 0)
    if not lines[index].strip(f"{delimiter} \n\"'"):
        raise DataError(f"{name} has no header that names any of: {', '.join(sorted(columns))}.")
    return delimiter, index
