"""The reference's choice of probe: greedy information for its cost. The same state always gives the same move."""

import itertools
import random
from collections.abc import Iterator, Sequence

import numpy as np

from ...core.belief import Codes
from ...core.seeds import stream
from .game import DeductionGame, Evidence, Query
from .spaces import entropies, thinned

_ROWS = 384
_DISSENTERS = 8
_FEW_MOVES = 48
_DRAWS = 24
_CLIMBS = 3
_NEIGHBOURS = 8
_MOST_SCANNED = 20_000
_BATCH = 48
_MOST_REMEMBERED = 4096
_SIDE_WEIGHT = 0.1
"""The worth of a bit about the hypothesis alone. It leads on where no single probe tells about the answer."""


def planned_move(game: DeductionGame, evidence: Evidence) -> Query | None:
    """`best_move` on evidence that leaves the answer open, remembered for the samples that share the game."""
    plan: dict[Evidence, Query | None] = game.memo.setdefault("plan", {})
    if evidence in plan:
        return plan[evidence]
    move = best_move(game, game.fitting(evidence), game.entry.menu)
    if len(plan) < _MOST_REMEMBERED:
        plan[evidence] = move
    return move


def best_move(game: DeductionGame, rows: Codes, menu: Sequence[str]) -> Query | None:
    """The best move found among the probes of `menu`, or None if none was found that tells any rows apart."""
    rng = stream("deduction", "search", len(rows), int(rows[0]), int(rows[-1]))
    search = _Search(game, _sample(game, rows), rng)
    for probe in menu:
        search.explore(probe)
    for probe in menu:
        if search.best is None:
            search.scan(probe)
    return search.best


def _sample(game: DeductionGame, rows: Codes) -> Codes:
    if len(rows) <= _ROWS:
        return rows
    sample = rows[thinned(len(rows), _ROWS)]
    if not game.settled(sample):
        return sample
    # The sample missed the few hypotheses that keep the answer open.
    others = rows[game.answers[rows] != game.answers[sample[0]]]
    return np.concatenate([sample, others[thinned(len(others), _DISSENTERS)]])


class _Search:
    def __init__(self, game: DeductionGame, rows: Codes, rng: random.Random) -> None:
        self.game, self.rows, self.rng = game, rows, rng
        self.table = game.world.table[rows]
        self.answers = np.unique(game.answers[rows], return_inverse=True)[1]
        self.bits = entropies(self.answers[None])[0]
        self.apart = self.answers.max() + 1 == len(rows)
        self.best: Query | None = None
        self.worth = 0.0

    def explore(self, probe: str) -> None:
        """Try all of a probe's moves if they are few; otherwise draw some, and climb from the best."""
        stock, whole = self.game.stock(probe)
        if whole and len(stock) <= _FEW_MOVES:
            self._try(stock)
            return
        top = self._try([*self._suggested(probe), *self.rng.sample(stock, min(_DRAWS, len(stock)))])
        for _ in range(_CLIMBS):
            if self.worth >= self.bits / self.game.probes[probe].cost:
                break
            nearby = [move for _ in range(_NEIGHBOURS) if self.game.legal(move := self._near(top))]
            top = self._try([top, *nearby])

    def scan(self, probe: str) -> None:
        """Look further, until some move tells something."""
        moves = self._further(probe)
        while self.best is None and (batch := list(itertools.islice(moves, _BATCH))):
            self._try(batch)

    def _further(self, probe: str) -> Iterator[Query]:
        stock, whole = self.game.stock(probe)
        yield from self.rng.sample(stock, len(stock))
        if whole:
            return
        for _ in range(_CLIMBS):
            yield from self._suggested(probe)
        yield from (self.game.random_move(probe, self.rng) for _ in range(_MOST_SCANNED // 4))
        if self.game.move_count(probe) <= _MOST_SCANNED:
            yield from self.game.moves(probe)

    def _suggested(self, key: str) -> Iterator[Query]:
        probe = self.game.probes[key]
        if probe.suggest is None:
            return
        for _ in range(_DRAWS):
            values = probe.suggest(self.game.hypothesis(self.rows[self.rng.randrange(len(self.rows))]), self.rng)
            move = Query(key, tuple(arg.kind.normal(value) for arg, value in zip(probe.args, values, strict=True)))
            if self.game.legal(move):
                yield move

    def _near(self, move: Query) -> Query:
        values = list(move.values)
        place = self.rng.randrange(len(values))
        values[place] = self.game.probes[move.probe].args[place].kind.near(values[place], self.rng)
        return Query(move.probe, tuple(values))

    def _try(self, moves: Sequence[Query]) -> Query:
        """The best of some moves of one probe. It becomes `best` if it beats all before."""
        probe = self.game.probes[moves[0].probe]
        replies = np.array([probe.vector(self.table, *move.values) for move in moves], dtype=np.int64)
        told = entropies(replies)
        # Where every row has its own answer, all that a reply tells is about the answer.
        gain = told if self.apart else self.bits + told - entropies(replies * len(self.answers) + self.answers)
        # Rounded, so that the last bits of a logarithm break no tie.
        worth = np.round((gain + _SIDE_WEIGHT * told) / probe.cost, 9)
        top = int(worth.argmax())
        if worth[top] > self.worth:
            self.best, self.worth = moves[top], float(worth[top])
        return moves[top]
