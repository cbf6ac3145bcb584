"""Stored results of calibration, which would otherwise take most of the time that a game needs to start.

Each mechanism's are stored with a hash of its file, the search and the calibration. After a change they are worked out
as they are needed, until `python -m inspect_interactive.environments.deduction.survey` stores them again.
"""

import json
from collections.abc import Iterable, Sequence
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

from ...core.seeds import digest
from .game import DeductionGame
from .registry import mechanism_names

STORED_LEVELS = (1, 2, 3)
"""Those that trainers play most. The higher ones would make the file much slower to write."""
_FILE = Path(__file__).with_name("budgets.json")


class Calibration(NamedTuple):
    budget: int
    overruns: Sequence[int] | None
    """The secrets that the reference does not find within the budget. None where there are too many to try each."""


Calibrations = dict[str, list[list[Calibration]]]
"""For each game of a mechanism, a row for each level and a column for each variant."""


def stored_calibration(game: DeductionGame) -> Calibration | None:
    levels = _current(game.entry.mechanism).get(game.entry.id)
    return Calibration(*levels[game.level - 1][game.variant]) if levels and game.level in STORED_LEVELS else None


def stale_mechanisms() -> list[str]:
    return [name for name in mechanism_names() if not _current(name)]


def store(results: Iterable[tuple[str, Calibrations]]) -> None:
    """Write the file after each mechanism, so that an interrupted run loses little."""
    stored = {name: _stored()[name] for name in mechanism_names() if _current(name)}
    for name, games in results:
        stored[name] = {"source": _source_hash(name), "games": games}
        lines = (f"{json.dumps(key)}: {json.dumps(stored[key], separators=(',', ':'))}" for key in sorted(stored))
        _FILE.write_text("{\n" + ",\n".join(lines) + "\n}\n", encoding="utf-8")


@cache
def _stored() -> dict[str, Any]:
    return dict(json.loads(_FILE.read_text(encoding="utf-8"))) if _FILE.exists() else {}


@cache
def _current(mechanism: str) -> Calibrations:
    stored = _stored().get(mechanism)
    return stored["games"] if stored and stored["source"] == _source_hash(mechanism) else {}


def _source_hash(mechanism: str) -> str:
    files = (f"mechanisms/{mechanism.replace('.', '/')}.py", "search.py", "calibration.py")
    return digest([(_FILE.parent / file).read_text(encoding="utf-8") for file in files])[:12]
