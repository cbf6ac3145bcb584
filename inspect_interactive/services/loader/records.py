"""The one loader behind every `dataset=` option: a file or a hub's dataset in, checked records of text out."""

import json
import math
import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, TypeVar

from ...core import options
from ...core.literals import list_items
from ...core.text import clip, encodable
from .hub import HUB_PREFIX, hub_rows
from .tables import TableRow, column_key, read_table
from .text import DataError

T = TypeVar("T")

MAX_ROWS = options.MAX_SAMPLES
_QUOTED_LIST = re.compile(r"""\s*\[\s*["'].*["']\s*\]\s*""", re.DOTALL)
"""A list as Python or JSON writes it into a cell."""

FieldMapping = str | Sequence[str] | Mapping[str, str] | None
"""The `fields` option: `ours=theirs` pairs as a list or a comma-separated string, or a dict."""


@dataclass(frozen=True)
class Field:
    """A field that a task reads."""

    name: str
    aliases: tuple[str, ...] = ()
    """Other names for its column. Of several in one row, the first that has a value wins, `name` before all."""
    required: bool = True
    many: bool = False
    """A list of texts: a list, or one cell with an item on each line or between bars."""
    parts: bool = False
    """One text, which may come as a list of its parts. They are joined by line breaks, and kept in `lists`."""


ID = Field("id", required=False)


@dataclass(frozen=True)
class Record:
    """One row. `record[name]` is a field's text, empty if it is optional and absent."""

    id: str
    """From the field `id`; without one, the position from 1."""
    where: str
    """The file and the row, for messages."""
    texts: dict[str, str]
    lists: dict[str, tuple[str, ...]]
    """The fields that take `many` or `parts`."""

    def __getitem__(self, name: str) -> str:
        return self.texts[name]


def load_records(source: object, fields: Sequence[Field], mapping: FieldMapping = None) -> list[Record]:
    """Read a dataset. Raises `DataError`, a `ValueError` that names the file, the row and the field.

    Args:
        source: A path, or `hf://owner/name`.
        fields: What to read. An optional field `id` is added unless it is among them.
        mapping: The user's names for columns.
    """
    if not any(field.name == ID.name for field in fields):
        fields = [ID, *fields]
    renamed = _read_mapping(mapping, fields)
    taken = {column_key(column) for column in renamed.values()}
    columns = {
        field: (renamed[field.name],)
        if field.name in renamed
        else tuple(column for column in (field.name, *field.aliases) if column_key(column) not in taken)
        for field in fields
    }
    name = options.uncut(source)
    known = [column for names in columns.values() for column in names]
    rows = hub_rows(name, known) if name.startswith(HUB_PREFIX) else read_table(Path(name).expanduser(), known)
    records, seen = _records(rows, columns)
    if not records:
        raise DataError(f"{name} holds no rows.")
    for field_name, column in renamed.items():
        if column_key(column) not in seen:
            raise DataError(f"{name} has no column {column!r}, which fields names for {field_name!r}.")
    return records


def first_samples(items: Sequence[T], samples: object) -> Sequence[T]:
    """The `samples` option of a task with a fixed dataset; all of it for None."""
    return items if samples is None else items[: options.whole("samples", samples, 1, len(items))]


def _read_mapping(mapping: FieldMapping, fields: Sequence[Field]) -> dict[str, str]:
    if mapping is None:
        return {}
    if isinstance(mapping, Mapping):
        pairs = [[str(ours), str(theirs)] for ours, theirs in mapping.items()]
    else:
        pairs = [re.split("[=:]", item, maxsplit=1) for item in options.listed("fields", mapping)]
    names = [field.name for field in fields]
    if any(len(pair) != 2 or not pair[1].strip() for pair in pairs):
        raise ValueError(f"Write fields=FIELD=COLUMN,FIELD=COLUMN. The fields are: {', '.join(names)}.")
    return {options.one_of("fields", ours, names): theirs.strip() for ours, theirs in pairs}


def _records(rows: Iterable[TableRow], columns: Mapping[Field, Sequence[str]]) -> tuple[list[Record], set[str]]:
    """The records, and the key of every column that was met."""
    records: dict[str, Record] = {}
    seen: set[str] = set()
    for position, row in enumerate(rows, 1):
        if position > MAX_ROWS:
            raise DataError(f"{row.where}: the limit is {MAX_ROWS:,} rows. Give a part of the dataset.")
        cells: dict[str, list[Any]] = {}
        for column, value in row.cells:
            cells.setdefault(column_key(column), []).append(value)
        seen.update(cells)
        values = {field: _value(row, cells, field, names) for field, names in columns.items()}
        texts = {field.name: "\n".join(items) for field, items in values.items() if not field.many}
        lists = {field.name: items for field, items in values.items() if field.many or field.parts}
        record = Record(texts["id"] or str(position), row.where, texts, lists)
        first = records.setdefault(record.id, record)
        if first is not record:
            raise DataError(f"{row.where}: the field 'id' repeats {clip(record.id, 80)!r}, as in {first.where}.")
    return list(records.values()), seen


def _value(row: TableRow, cells: Mapping[str, list[Any]], field: Field, names: Sequence[str]) -> tuple[str, ...]:
    place = f"{row.where}: the field {field.name!r}"
    for name in names:
        found = {items for value in cells.get(column_key(name), ()) if (items := _items(value, field, place))}
        if len(found) > 1:
            raise DataError(f"{place} is in two columns that differ.")
        if found:
            return found.pop()
    if not field.required:
        return ()
    if any(column_key(name) in cells for name in names):
        raise DataError(f"{place} is empty.")
    present = clip(", ".join(column for column, _ in row.cells if column), 300)
    raise DataError(f"{place} is missing. The row has: {present}. To use one of these, add -T fields={field.name}=NAME")


def _items(value: Any, field: Field, place: str) -> tuple[str, ...]:
    if isinstance(value, str) and (field.many or field.parts) and _QUOTED_LIST.fullmatch(value):
        value = list_items(value.strip())
    elif isinstance(value, str) and field.many:
        value = _split(value)
    is_list = isinstance(value, list) and (field.many or field.parts or len(value) < 2)
    return tuple(text for item in (value if is_list else [value]) if (text := _text(item, place)))


def _split(cell: str) -> Any:
    if cell.lstrip().startswith("["):
        try:
            return json.loads(cell, parse_int=str, parse_float=str)
        except (ValueError, RecursionError):
            pass
    return cell.split("\n" if "\n" in cell.strip() else "|")


def _text(value: Any, place: str) -> str:
    if value is None or (isinstance(value, float) and math.isnan(value)):
        return ""
    if isinstance(value, list | dict | bytes):
        raise DataError(f"{place} must be text, not {'a list' if isinstance(value, list) else 'an object'}.")
    text = str(value).lower() if isinstance(value, bool) else str(value)
    return encodable(text).replace("\r\n", "\n").replace("\xa0", " ").strip()
