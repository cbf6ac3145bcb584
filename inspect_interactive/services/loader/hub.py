"""Datasets on the Hugging Face Hub: `hf://owner/name`, with `?config=...&split=...&revision=...` where needed."""

import re
from collections.abc import Collection, Iterable, Iterator
from pathlib import Path
from typing import Any
from urllib.parse import parse_qsl

from .tables import TableRow, numbered_rows, read_table
from .text import MAX_BYTES, DataError, too_large

HUB_PREFIX = "hf://"

_ADDRESS = re.compile(r"hf://(?:datasets/)?(\w[\w.-]*/\w[\w.-]*)/?(?:\?(.*))?")
_SETTINGS = ("config", "split", "revision")
_OWN_FORMATS = re.compile(r"\.(?:csv|tsv|json|jsonl|ndjson|parquet)(?:\.gz)?$", re.IGNORECASE)


def hub_rows(address: str, columns: Collection[str]) -> Iterator[TableRow]:
    """The rows of one split: the one that is named, else the only one, else `test`."""
    parsed = _ADDRESS.fullmatch(address)
    settings = dict(parse_qsl(parsed[2] or "", keep_blank_values=True)) if parsed else {}
    if not parsed or settings.keys() - set(_SETTINGS) or not all(settings.values()):
        raise DataError(f"{address} is not valid. Write hf://owner/name, and add any of ?config=C&split=S&revision=R")
    try:
        yield from _rows(address, parsed[1], settings, columns)
    except DataError:
        raise
    except Exception as error:
        # `datasets` passes on the errors of whichever HTTP client and file reader it uses.
        raise DataError(f"{address} could not be loaded: {error}") from error


def _rows(address: str, repository: str, settings: dict[str, str], columns: Collection[str]) -> Iterator[TableRow]:
    import datasets
    from huggingface_hub import HfFileSystem

    if Path(repository).exists():
        raise DataError(f"`datasets` would read the folder {repository} in place of {address}. Run from elsewhere.")
    builder = datasets.load_dataset_builder(repository, settings.get("config"), revision=settings.get("revision"))
    splits = {str(split): files for split, files in builder.config.data_files.items()}
    split = settings.get("split", next(iter(splits)) if len(splits) == 1 else "test")
    if split not in splits:
        raise DataError(f"{address} has no split {split!r}. Add ?split= with one of: {', '.join(splits)}.")
    files = list(splits[split])
    hub = HfFileSystem(endpoint=datasets.config.HF_ENDPOINT)
    if sum(hub.size(file) for file in files) > MAX_BYTES:
        raise too_large(address)
    if not all(_OWN_FORMATS.search(file) for file in files):
        yield from numbered_rows(_bounded(builder.as_streaming_dataset(split), address), address)
        return
    # `datasets` would guess each column's type, and read the answer 007 as 7.
    for file, copy in zip(files, datasets.DownloadManager().download(files), strict=True):
        yield from read_table(Path(copy), columns, f"hf://{repository}/{file.split('/', 5)[-1]}")


def _bounded(items: Iterable[dict[str, Any]], address: str) -> Iterator[dict[str, Any]]:
    size = 0
    for item in items:
        size += len(str(item))
        if size > MAX_BYTES:
            raise too_large(address)
        yield item
