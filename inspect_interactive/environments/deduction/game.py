"""The public model of one game at one size: hypotheses, moves and answers, without words or a secret."""

import itertools
import math
import random
from collections import deque
from collections.abc import Callable, Iterator
from typing import Any, NamedTuple
from weakref import WeakValueDictionary

import numpy as np

from ...core.belief import Codes
from ...core.seeds import stream
from .model import Row, Table, World
from .registry import find_game, load_mechanism

MOST_HYPOTHESES = 2**21
_CHUNK = 2**15
_MOST_DRAWS = 10_000
_MOST_LISTED = 1024
_STOCK = 192
_MOST_KEPT_WORLDS = 400
_MOST_KEPT_BYTES = 50_000_000


class Query(NamedTuple):
    """A probe's key and the values of its arguments."""

    probe: str
    values: tuple[Any, ...]


Evidence = tuple[tuple[Query, int], ...]
"""Moves with the codes of their replies."""


class DeductionGame:
    """Get one from `load_game`, so that samples share it. Hypotheses are named by their row in the table."""

    def __init__(self, game_id: str, level: int, variant: int) -> None:
        self.entry, self.level, self.variant = find_game(game_id), level, variant
        self.mechanism = load_mechanism(self.entry.mechanism)
        self.world = load_world(self.entry.mechanism, level, variant)
        self.probes = {key: self.world.probes[key] for key in self.entry.menu}
        self.goal = self.world.goals[self.entry.goal]
        self.rows: Codes = np.arange(len(self.world.table), dtype=np.int32)
        self.answers = self._over(self.rows, lambda table: self.goal.answer.kind.pack(self.goal.vector(table)))
        """The code of the right answer under each hypothesis."""
        self.memo: dict[object, Any] = {}
        """For results that follow from the public model alone."""
        self._fitting: dict[Evidence, Codes] = {}

    def hypothesis(self, row: int) -> Row:
        return tuple(self.world.table[row].tolist())

    def reply(self, move: Query, row: int) -> int:
        """The reply's code under one hypothesis, by the scalar form."""
        return int(self.probes[move.probe].scalar(self.hypothesis(row), *move.values))

    def answer(self, row: int) -> Any:
        """The right answer under one hypothesis, by the scalar form."""
        return self.goal.answer.kind.normal(self.goal.scalar(self.hypothesis(row)))

    def column(self, move: Query, rows: Codes) -> Codes:
        """The reply's code under each of the hypotheses, by the vectorised form."""
        return self._over(rows, lambda table: self.probes[move.probe].vector(table, *move.values))

    def fitting(self, evidence: Evidence) -> Codes:
        """The hypotheses that fit the evidence; none if it is contradictory."""
        cache, known = self._fitting, len(evidence)
        while known and evidence[:known] not in cache:
            known -= 1
        rows = cache[evidence[:known]] if known else self.rows
        for move, code in evidence[known:]:
            rows = rows[self.column(move, rows) == code]
        if known < len(evidence):
            # The cache is replaced and never emptied, because other threads may be reading it.
            if len(cache) > 256 or sum(map(len, list(cache.values()))) > 4 * len(self.rows) + 10_000:
                cache = self._fitting = {}
            cache[evidence] = rows
        return rows

    def settled(self, rows: Codes) -> bool:
        """Whether there are hypotheses, and they agree on the answer."""
        answers = self.answers[rows]
        return bool(len(rows) and (answers == answers[0]).all())

    def likeliest(self, rows: Codes) -> tuple[Any, float]:
        """The commonest answer among the hypotheses, and its share."""
        codes, counts = np.unique(self.answers[rows], return_counts=True)
        return self.goal.answer.kind.unpack(int(codes[counts.argmax()])), float(counts.max() / len(rows))

    def legal(self, move: Query) -> bool:
        condition = self.probes[move.probe].only_if
        return condition is None or bool(condition[0](*move.values))

    def move_count(self, probe: str) -> int:
        """How many moves a probe has, before `only_if`."""
        return math.prod(arg.kind.count for arg in self.probes[probe].args)

    def moves(self, probe: str) -> Iterator[Query]:
        """Every legal move of a probe. See `move_count` first."""
        values = itertools.product(*(arg.kind.every() for arg in self.probes[probe].args))
        return filter(self.legal, (Query(probe, value) for value in values))

    def stock(self, probe: str) -> tuple[list[Query], bool]:
        """Legal moves to choose from, the same every time, and whether they are all that there are."""
        memo = self.world.memo
        if ("stock", probe) not in memo:
            whole, rng = self.move_count(probe) <= _MOST_LISTED, stream("deduction", "stock")
            moves = self.moves(probe) if whole else (self.random_move(probe, rng) for _ in range(_STOCK))
            memo["stock", probe] = list(dict.fromkeys(moves)), whole
        stock: tuple[list[Query], bool] = memo["stock", probe]
        return stock

    def random_move(self, probe: str, rng: random.Random) -> Query:
        for _ in range(_MOST_DRAWS):
            move = Query(probe, tuple(arg.kind.sample(rng) for arg in self.probes[probe].args))
            if self.legal(move):
                return move
        raise ValueError(f"In {self.entry.id}, only_if allows almost no move of {probe}.")

    def _over(self, rows: Codes, form: Callable[[Table], Any]) -> Codes:
        # In chunks, so that a form's intermediate arrays stay small.
        table = self.world.table
        parts = [form(table.take(rows[start : start + _CHUNK], axis=0)) for start in range(0, len(rows), _CHUNK)]
        if len(parts) == 1:
            return np.asarray(parts[0])
        return np.concatenate(parts) if parts else np.zeros(0, dtype=np.int64)


# Whatever a running sample holds is shared; beyond that only the latest are kept.
_worlds: WeakValueDictionary[tuple[str, int, int], World] = WeakValueDictionary()
_games: WeakValueDictionary[tuple[str, int, int], DeductionGame] = WeakValueDictionary()
_latest_worlds: deque[World] = deque(maxlen=_MOST_KEPT_WORLDS)
_latest_games: deque[DeductionGame] = deque(maxlen=8)


def load_world(mechanism: str, level: int, variant: int) -> World:
    world = _worlds.get((mechanism, level, variant))
    if world is None:
        # The name is no part of the seed, so a renamed copy gets the same structure and is caught as a twin.
        world = load_mechanism(mechanism).build(level, stream("deduction", "structure", level, variant))
        if world.table.ndim != 2 or not 0 < len(world.table) <= MOST_HYPOTHESES:
            raise ValueError(f"{mechanism} needs a table of 1 to {MOST_HYPOTHESES} rows, not {world.table.shape}.")
        _worlds[mechanism, level, variant] = world
        _latest_worlds.append(world)
        # A copy, because other threads may be adding to it.
        while sum(kept.table.nbytes for kept in _latest_worlds.copy()) > _MOST_KEPT_BYTES and len(_latest_worlds) > 16:
            _latest_worlds.popleft()
    return world


def load_game(game_id: str, level: int, variant: int = 0) -> DeductionGame:
    game = _games.get((game_id, level, variant))
    if game is None:
        game = _games[game_id, level, variant] = DeductionGame(game_id, level, variant)
        _latest_games.append(game)
    return game
