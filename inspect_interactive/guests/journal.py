"""A guest's moves on disk. Playing them again restores an episode, so a restart neither loses nor grants a turn."""

import os
from dataclasses import dataclass
from pathlib import Path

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


class Journal:
    def __init__(self, folder: Path) -> None:
        self.folder = folder

    def moves(self, sample_id: str) -> list[Move] | None:
        """None if the guest has never opened this episode."""
        file = self._file(sample_id)
        try:
            return _MOVES.validate_json(file.read_bytes()) if file.exists() else None
        except ValidationError as error:
            raise ValueError(f"{file} is damaged, so its episode cannot be resumed.") from error

    def keep(self, sample_id: str, moves: list[Move]) -> None:
        write_whole(self._file(sample_id), _MOVES.dump_json(moves))

    def _file(self, sample_id: str) -> Path:
        # Not `.json`, which would be taken for a log.
        return self.folder / f"{digest(sample_id)[:16]}.moves"


def write_whole(file: Path, data: bytes) -> None:
    """A crash leaves the old content or the new."""
    draft = file.with_suffix(".draft")
    with draft.open("wb") as stream:
        stream.write(data)
        stream.flush()
        os.fsync(stream.fileno())
    draft.replace(file)
