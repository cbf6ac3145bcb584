"""Tells games apart by how their probes and goal divide the hypotheses, whatever anything is called."""

import hashlib
from collections.abc import Iterable
from functools import cache

import numpy as np

from ...core.belief import Codes
from .game import DeductionGame, load_game

LEVELS = (1, 2)
MOST_CELLS = 2**20
_ROUNDS = 2


def fingerprint(game_id: str) -> str:
    """One hash for each of the two smallest sizes."""
    return "-".join(_print_at(game_id, level) for level in LEVELS)


def twins(game_ids: Iterable[str]) -> list[tuple[str, str]]:
    """Pairs of games that are the same game at one of their two smallest sizes."""
    owners: dict[str, str] = {}
    found = [
        (owners[part], game_id)
        for game_id in game_ids
        for part in fingerprint(game_id).split("-")
        if owners.setdefault(part, game_id) != game_id
    ]
    return list(dict.fromkeys(found))


def every_column(game: DeductionGame) -> Codes:
    """The replies to every legal move under every hypothesis, a row for each move."""
    cells = len(game.rows) * sum(map(game.move_count, game.probes))
    if cells > MOST_CELLS:
        raise ValueError(f"{game.entry.id} has {cells} hypotheses x moves at level {game.level}; at most {MOST_CELLS}.")
    table = game.world.table
    columns = [probe.vector(table, *move.values) for key, probe in game.probes.items() for move in game.moves(key)]
    return np.array(columns, dtype=np.int64)


def partition_print(columns: Codes, answers: Codes) -> str:
    """A hash that ignores the order of hypotheses and moves, the codes of replies and answers, and repeated moves.

    It refines colours of hypotheses, blocks and moves in turn. Equal structures always hash alike; different ones
    rarely do, which can only make the count of games too low.
    """
    distinct = {row.tobytes(): row for row in _first_alike(columns) if row.any()}
    goal = _first_alike(answers[None])
    blocks = np.vstack([goal, *distinct.values()])
    overlaps = _numbered(_first_alike(blocks * len(answers) + goal))
    cells = np.bincount(overlaps.ravel())[overlaps].astype(np.uint64)
    cells[0] += np.uint64(1 << 32)
    blocks = _numbered(blocks)
    for _ in range(_ROUNDS):
        cells = _mix(cells)
        totals = np.zeros(blocks.size, dtype=np.uint64)
        np.add.at(totals, blocks.ravel(), cells.ravel())
        cells = _mix(cells + _mix(totals[blocks]))
        cells = cells + _mix(cells.sum(axis=0)) + _mix(~cells.sum(axis=1))[:, None]
    return hashlib.sha256(np.sort(_mix(cells).sum(axis=0)).astype("<u8").tobytes()).hexdigest()[:12]


@cache
def _print_at(game_id: str, level: int) -> str:
    game = load_game(game_id, level)
    return partition_print(every_column(game), game.answers)


def _first_alike(codes: Codes) -> Codes:
    """Each entry replaced by the first place in its row that has the same code."""
    order = np.argsort(codes, axis=1, kind="stable")
    ordered = np.take_along_axis(codes, order, axis=1)
    begins = np.zeros(codes.shape, dtype=np.int64)
    begins[:, 1:] = (ordered[:, 1:] != ordered[:, :-1]) * np.arange(1, codes.shape[1])
    first = np.empty_like(order)
    np.put_along_axis(first, order, np.take_along_axis(order, np.maximum.accumulate(begins, axis=1), axis=1), axis=1)
    return first


def _numbered(blocks: Codes) -> Codes:
    """Block numbers that differ between rows."""
    return np.asarray(blocks + np.arange(len(blocks))[:, None] * blocks.shape[1])


def _mix(values: Codes) -> Codes:
    values = (values + np.uint64(1)) * np.uint64(0x9E3779B97F4A7C15)
    values = (values ^ values >> np.uint64(31)) * np.uint64(0xBF58476D1CE4E5B9)
    return np.asarray(values ^ values >> np.uint64(29))
