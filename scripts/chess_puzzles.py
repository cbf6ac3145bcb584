"""Make the bundled chess puzzles: python scripts/chess_puzzles.py OUTPUT.jsonl

Stockfish plays itself from the task's openings, each side overlooking some of its moves. Where it announces a mate,
python-chess alone proves the mate and that none is shorter. Each game gives at most one puzzle, so puzzles are
independent. The same version of Stockfish gives the same file.
"""

import argparse
import json
from collections import Counter
from collections.abc import Iterator
from itertools import count
from pathlib import Path

import chess

from inspect_interactive.core.seeds import stream
from inspect_interactive.environments.chess.engine import MATE, Engine, shared_engine
from inspect_interactive.environments.chess.mate import MateSearch, ProofTooLarge
from inspect_interactive.environments.chess.openings import OPENINGS

WANTED = {1: 100, 2: 100, 3: 100, 4: 40}
NODES = 600
MOST_PLIES = 100
LEAST_PIECES = 12
LEAST_MOVES = 15
MOST_PROOF_POSITIONS = 60_000


def announced_mates(engine: Engine, game: int) -> Iterator[tuple[int, chess.Board]]:
    """Each position of one game in which the engine sees a mate, with its length."""
    rng, board = stream("chess puzzles", game), chess.Board()
    for san in rng.choice(list(OPENINGS.values())).split():
        board.push_san(san)
    attacker = game % 2 == 0
    while board.ply() < MOST_PLIES and len(board.piece_map()) >= LEAST_PIECES and not board.is_game_over():
        moves = list(board.legal_moves)
        # A defender who sees every capture but few quiet moves loses to attacks, and not only by dropping pieces.
        sight = 0.9 if board.turn == attacker else 0.2
        seen = [move for move in moves if board.is_capture(move) or rng.random() < sight] or moves
        line = engine.search(board, NODES, seen)
        if MATE - line.score in WANTED and len(moves) >= LEAST_MOVES:
            yield MATE - line.score, board.copy()
        board.push(line.move)


def is_proven(board: chess.Board, moves: int) -> bool:
    try:
        return MateSearch(board, MOST_PROOF_POSITIONS).distance(moves) == moves
    except ProofTooLarge:
        return False


def puzzles(engine: Engine) -> Iterator[dict[str, object]]:
    made, positions = Counter[int](), set[str]()
    for game in count():
        if made == Counter(WANTED):
            return
        # Long mates are the rare ones.
        for moves, board in sorted(announced_mates(engine, game), key=lambda found: -found[0]):
            if made[moves] < WANTED[moves] and board.epd() not in positions and is_proven(board, moves):
                made[moves] += 1
                positions.add(board.epd())
                yield {"fen": board.fen(), "mate_in": moves, "history": " ".join(m.uci() for m in board.move_stack)}
                break


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("output", type=Path)
    with parser.parse_args().output.open("w", encoding="utf-8") as output:
        for puzzle in puzzles(shared_engine()):
            print(json.dumps(puzzle), file=output, flush=True)


if __name__ == "__main__":
    main()
