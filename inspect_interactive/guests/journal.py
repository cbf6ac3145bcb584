"""A guest's moves on disk. Playing them again restores an episode, so a restart neither loses nor grants a turn."""

import os
from dataclasses import dataclass
from pathlib import Path
from typing import TypeVar

from pydantic import TypeAdapter, ValidationError

from ..core.actions import Action
from ..core.seeds import digest


@dataclass(frozen=True)
class Move:
    sent: Action | str
    """A call, or a line of text."""
    seconds: float
    after: str
    """A hash of the message that it answers."""


_MOVES = TypeAdapter(list[Move])
_IDS = TypeAdapter(list[str])
_T = TypeVar("_T")


class Journal:
    def __init__(self, folder: Path) -> None:
        self.folder = folder

    def opened(self) -> list[str]:
        """The ids of the samples that the guest has opened, in that order."""
        return _read(self.folder / "opened", _IDS) or []

    def moves(self, sample_id: str) -> list[Move] | None:
        """None if the guest has never opened this episode."""
        return _read(self._file(sample_id), _MOVES) if sample_id in self.opened() else None

    def keep(self, sample_id: str, moves: list[Move]) -> None:
        write_whole(self._file(sample_id), _MOVES.dump_json(moves))
        if sample_id not in (opened := self.opened()):
            write_whole(self.folder / "opened", _IDS.dump_json([*opened, sample_id]))

    def _file(self, sample_id: str) -> Path:
        # Not `.json`, which would be taken for a log.
        return self.folder / f"{digest(sample_id)[:16]}.moves"


def _read(file: Path, form: TypeAdapter[_T]) -> _T | None:
    try:
        return form.validate_json(file.read_bytes()) if file.exists() else None
    except ValidationError as error:
        raise ValueError(f"{file} is damaged, so the play cannot be resumed.") from error


def write_whole(file: Path, data: bytes) -> None:
    draft = file.with_suffix(".draft")
    draft.write_bytes(data)
    put_in_place(draft, file)


def put_in_place(draft: Path, file: Path) -> None:
    """A crash leaves the old content or the new."""
    with draft.open("ab") as stream:
        os.fsync(stream.fileno())
    draft.replace(file)
