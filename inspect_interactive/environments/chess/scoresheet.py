"""A board together with the record of how it came about."""

import textwrap
from collections.abc import Mapping

import chess

from ...core.text import code_block
from .display import numbered
from .picture import board_picture

_ROSTER = {"Event": "?", "Site": "?", "Date": "????.??.??", "Round": "?", "White": "?", "Black": "?", "Result": "*"}


class Scoresheet:
    def __init__(self, fen: str = chess.STARTING_FEN) -> None:
        self.board = chess.Board(fen)
        self.sans: list[str] = []
        self._start = self.board.fen()
        self._first_ply = self.board.ply()

    def play(self, move: chess.Move) -> str:
        """Make a move and return its name. An illegal one is a fault of the machinery."""
        if not self.board.is_legal(move):
            raise RuntimeError(f"{move} is not legal in {self.board.fen()}.")
        self.sans.append(self.board.san_and_push(move))
        return self.sans[-1]

    def moves(self, since: int = 0) -> str:
        return numbered(self.sans[since:], self._first_ply + since)

    def pgn(self, tags: Mapping[str, str]) -> str:
        # It is stored after every turn, and chess.pgn would replay the whole game each time.
        setup = {} if self._start == chess.STARTING_FEN else {"SetUp": "1", "FEN": self._start}
        header = {**_ROSTER, **setup, **tags}
        lines = [f'[{name} "{_escaped(value)}"]' for name, value in header.items()]
        return "\n".join([*lines, "", f"{self.moves()} {header['Result']}".strip()])

    def exhibit(self, tags: Mapping[str, str], seen_by: chess.Color) -> str:
        """The last position and the PGN, as Markdown."""
        header, _, moves = self.pgn(tags).rpartition("\n")
        pgn = f"{header}\n{textwrap.fill(moves, 79, break_on_hyphens=False)}"
        return f"![The last position]({board_picture(self.board, seen_by)})\n\n{code_block(pgn)}"


def _escaped(value: str) -> str:
    return " ".join(value.split()).replace("\\", "\\\\").replace('"', '\\"')
