"""What a seat is shown is what python-chess would print."""

import random

import chess

from inspect_interactive.environments.chess.display import Display

SPECIAL = ["r3k2r/1P6/8/2PpP3/8/8/Q6Q/R3K2R w KQkq d6 0 2", "4k3/8/8/8/1b6/2N3N1/8/4K3 w - - 0 1"]


def test_the_board_and_the_legal_moves_are_the_librarys():
    rng = random.Random(0)
    for fen in [chess.STARTING_FEN, *SPECIAL] * 2:
        board = chess.Board(fen)
        while board.ply() < 100 and (moves := list(board.legal_moves)):
            _, *rows, _, _, _, listed = Display("board", legal_moves=True).position(board)
            assert rows == [f"{8 - index} {row}" for index, row in enumerate(str(board).splitlines())]
            assert listed.split()[2:] == sorted(board.san(move).rstrip("+#") for move in moves)
            board.push(rng.choice(moves))
