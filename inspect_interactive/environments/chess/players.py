"""Scripted chess players: solvers of puzzles, and the ladder of opponents."""

import random
from dataclasses import dataclass

import chess

from ...core import Action, Player, View
from .engine import Engine, current_engine
from .mate import MateSearch
from .notation import playing


@dataclass(frozen=True)
class LadderOpponent:
    """Stockfish, weakened by overlooking moves. Its own `Skill Level` would not repeat from run to run."""

    rating: int
    """Fitted by scripts/chess_ladder.py, with the random mover at 0."""
    sight: float
    """The chance that it notices each legal move. If it notices none, it moves at random."""
    nodes: int

    def move(self, board: chess.Board, rng: random.Random, engine: Engine) -> chess.Move:
        moves = _legal(board)
        seen = [move for move in moves if rng.random() < self.sight] or [rng.choice(moves)]
        return seen[0] if len(seen) == 1 else engine.search(board, self.nodes, seen).move

    def __call__(self, view: View, rng: random.Random) -> Action:
        return playing(self.move(_game_so_far(view), rng, current_engine()).uci())


LADDER = {
    "random": LadderOpponent(0, 0.0, 0),
    "stockfish_1": LadderOpponent(370, 0.07, 300),
    "stockfish_2": LadderOpponent(810, 0.16, 300),
    "stockfish_3": LadderOpponent(1360, 0.32, 300),
    "stockfish_4": LadderOpponent(1900, 0.55, 300),
    "stockfish_5": LadderOpponent(2170, 0.8, 300),
    "stockfish_6": LadderOpponent(2430, 1.0, 500),
    "stockfish_7": LadderOpponent(3020, 1.0, 5000),
}


def _legal(board: chess.Board) -> list[chess.Move]:
    # Sorted, so that a seeded choice does not depend on the library's order.
    return sorted(board.legal_moves, key=chess.Move.uci)


def _game_so_far(view: View) -> chess.Board:
    board = chess.Board()
    for observation in (view.brief.opening, *(exchange.observation for exchange in view.history)):
        for move in observation.data["played"]:
            board.push(chess.Move.from_uci(move))
    return board


def _forcing_move(board: chess.Board, rng: random.Random) -> Action:
    """A check, or else a capture, without any look ahead."""
    moves = _legal(board)
    forcing = list(filter(board.gives_check, moves)) or list(filter(board.is_capture, moves))
    return playing(rng.choice(forcing or moves).uci())


def _shortest_mate(view: View, rng: random.Random) -> Action:
    board = _puzzle(view)
    search = MateSearch(board)
    mates = (search.mating_move(moves + 1) for moves in range(view.latest.data["mate_in"]))
    return playing(next(filter(None, mates), _legal(board)[0]).uci())


def _puzzle(view: View) -> chess.Board:
    return chess.Board(view.latest.data["position"])


PUZZLE_PLAYERS: dict[str, Player] = {
    "reference": _shortest_mate,
    "blind": lambda view, rng: _forcing_move(_puzzle(view), rng),
    "random": lambda view, rng: playing(rng.choice(_legal(_puzzle(view))).uci()),
}
GAME_PLAYERS: dict[str, Player] = {
    **LADDER,
    "reference": LADDER["stockfish_7"],
    "blind": lambda view, rng: _forcing_move(_game_so_far(view), rng),
}
