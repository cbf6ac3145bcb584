"""A user's file as text, however it was saved."""

import gzip
import json
import re
import unicodedata
import zlib
from pathlib import Path

MAX_BYTES = 100_000_000

_SPREADSHEETS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")


class DataError(ValueError):
    """A dataset that cannot be used. The message names the place and the cause."""


def too_large(name: object, max_bytes: int = MAX_BYTES) -> DataError:
    return DataError(f"{name} holds more than the limit of {max_bytes / 1e6:g} MB. Give a part of it.")


def read_bytes(path: Path, max_bytes: int = MAX_BYTES) -> bytes:
    """A file's content, unpacked if it is gzipped. The limit applies before and after unpacking."""
    if not path.is_file():
        raise DataError(f"{path} is a folder, not a file." if path.is_dir() else f"There is no file {path}.")
    if path.stat().st_size > max_bytes:
        raise too_large(path, max_bytes)
    try:
        data = path.read_bytes()
        if data.startswith(b"\x1f\x8b"):
            with gzip.open(path) as packed:
                data = packed.read(max_bytes + 1)
    except (OSError, EOFError, zlib.error) as error:
        raise DataError(f"{path} cannot be read: {error}") from error
    if len(data) > max_bytes:
        raise too_large(path, max_bytes)
    return data


def read_text(path: Path, max_bytes: int = MAX_BYTES) -> str:
    """A file as `decode_text` reads it."""
    return decode_text(read_bytes(path, max_bytes), str(path))


def decode_text(data: bytes, name: str) -> str:
    """UTF-8, UTF-16 or UTF-32, as composed text with plain line ends and no byte order mark."""
    if data.startswith(_SPREADSHEETS):
        raise DataError(f"{name} is a workbook or an archive. Save it as CSV in UTF-8.")
    try:
        text = data.decode(json.detect_encoding(data))
    except UnicodeDecodeError as error:
        line = error.object.count(b"\n", 0, error.start) + 1
        raise DataError(f"{name}, line {line}: the encoding is not Unicode. Save the file as UTF-8.") from error
    text = text.rstrip("\x00\x1a")
    if "\x00" in text:
        line = text.count("\n", 0, text.index("\x00")) + 1
        raise DataError(f"{name}, line {line}: there is a NUL character, so this is not plain text.")
    return unicodedata.normalize("NFC", re.sub(r"\r\r?\n|\r", "\n", text.replace("\ufeff", "")))
