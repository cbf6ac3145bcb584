import json
import random

import chess
import pytest

from inspect_interactive.core import Rejected
from inspect_interactive.environments.chess.notation import read_bare, read_move
from tests.support.running import CASES

SHARED = [tuple(json.loads(line).values()) for line in (CASES / "chess_moves.jsonl").read_text("utf-8").splitlines()]
CASTLES = "r3k2r/8/8/8/8/8/8/R3K2R b KQkq - 0 1"
BISHOP_OR_PAWN = "4k3/8/8/8/8/2p5/1P1B4/4K3 w - - 0 1"
BISHOP_ONLY = "4k3/8/8/8/8/2p5/3B4/4K3 w - - 0 1"
PASSING = "4k3/8/8/3pP3/8/8/8/4K3 w - d6 0 2"
OWN = [
    (CASTLES, "1... O-O-O", "e8c8"),
    (CASTLES, "…0–0+", "e8g8"),
    (CASTLES, "e8g8", "e8g8"),
    (CASTLES, "Kg8", None),
    (CASTLES, "000", None),
    (BISHOP_OR_PAWN, "bc3", None),
    (BISHOP_OR_PAWN, "BXC3", None),
    (BISHOP_OR_PAWN, "B2B4", "b2b4"),
    (BISHOP_OR_PAWN, "b4", "b2b4"),
    (BISHOP_OR_PAWN, "be3", "d2e3"),
    (BISHOP_OR_PAWN, "c3", None),
    (BISHOP_ONLY, "bxc3", None),
    (BISHOP_ONLY, "♝×c3", "d2c3"),
    (PASSING, "exd6 e.p.", "e5d6"),
    (PASSING, "d6", None),
    (PASSING, "e6=Q", None),
    (PASSING, "**2. e6!?**.", "e5e6"),
    (PASSING, "e6 Ke7", None),
    (PASSING, "not e6", None),
    ("8/4P3/8/8/8/k7/8/K7 w - - 0 1", "e7e8", None),
    ("8/4P3/8/8/8/k7/8/K7 w - - 0 1", "e8=K", None),
]


@pytest.mark.parametrize(("fen", "text", "move"), SHARED + OWN)
def test_cases(fen, text, move):
    board = chess.Board(fen)
    if move is None:
        with pytest.raises(Rejected, match=r"\w"):
            read_move(board, text)
    else:
        assert read_move(board, text).uci() == move
        assert read_move(board, read_bare(text).args["move"]).uci() == move


def test_every_standard_name_of_a_move_is_read_and_no_other_case_is_misread():
    rng = random.Random(0)
    for _ in range(2):
        board = chess.Board()
        while not board.is_game_over() and board.ply() < 200:
            moves = list(board.legal_moves)
            exact = {board.san(move) for move in moves}
            for move in rng.sample(moves, min(6, len(moves))):
                for text in (board.san(move), board.lan(move), move.uci()):
                    assert read_move(board, text) == move, (board.fen(), text)
                for text in {board.san(move).lower(), board.san(move).upper(), move.uci().upper()} - exact:
                    try:
                        assert read_move(board, text) == move, (board.fen(), text)
                    except Rejected:
                        assert text[0] in "bB"
            board.push(rng.choice(moves))


@pytest.mark.parametrize("text", ["I considered e4", "e4 or d4", "banana", "e4\nd4", "e4 " * 2000])
def test_prose_is_no_move(text):
    assert read_bare(text) is None
