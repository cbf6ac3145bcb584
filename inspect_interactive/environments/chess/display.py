"""A position in words, as much of it as the `view` allows."""

from collections.abc import Sequence
from dataclasses import dataclass

import chess

VIEWS = ("board", "fen", "moves")


def side(colour: chess.Color) -> str:
    return chess.COLOR_NAMES[colour].capitalize()


def numbered(sans: Sequence[str], first_ply: int = 0) -> str:
    """Moves as a score sheet gives them."""
    words = []
    for ply, san in enumerate(sans, first_ply):
        number = f"{ply // 2 + 1}. " if ply % 2 == 0 else f"{ply // 2 + 1}... " if ply == first_ply else ""
        words.append(number + san)
    return " ".join(words)


@dataclass(frozen=True)
class Display:
    view: str
    legal_moves: bool

    def legend(self) -> str:
        """The paragraph of the rules that says what is shown."""
        return {
            "board": "You see the board before each move. Capital letters are White's pieces, small letters Black's.",
            "fen": "You see the position as a FEN before each move.",
            "moves": "You play blindfold: you are told the moves, and keep track of the position yourself.",
        }[self.view]

    def position(self, board: chess.Board) -> list[str]:
        """The lines that a seat sees before it moves."""
        lines = []
        if self.view == "board":
            lines += _diagram(board)
        elif self.view == "fen":
            lines.append(f"FEN: {board.fen()}")
        if self.legal_moves:
            # With its marks of check and mate, the list would solve a puzzle.
            moves = sorted(board.san(move).rstrip("+#") for move in board.legal_moves)
            lines.append(f"Legal moves: {' '.join(moves)}")
        return lines


def _diagram(board: chess.Board) -> list[str]:
    rows = [f"{8 - index} {row}" for index, row in enumerate(str(board).splitlines())]
    rights = [
        f"{side(colour)} {name}"
        for colour in chess.COLORS
        for name, has in (("O-O", board.has_kingside_castling_rights), ("O-O-O", board.has_queenside_castling_rights))
        if has(colour)
    ]
    status = f"Castling rights: {', '.join(rights) or 'none'}."
    if board.ep_square is not None and board.has_legal_en_passant():
        status += f" En passant is possible on {chess.square_name(board.ep_square)}."
    # Inspect View shows a fenced block in a fixed-width font.
    return ["```", *rows, "  a b c d e f g h", "```", status]
