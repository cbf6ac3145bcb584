"""A position in words, as much of it as the `view` allows."""

from collections import Counter
from collections.abc import Iterator, Sequence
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
            lines.append(f"Legal moves: {' '.join(sorted(_unmarked_moves(board)))}")
        return lines


def _unmarked_moves(board: chess.Board) -> Iterator[str]:
    """The legal moves without their marks of check and mate, which would solve a puzzle.

    `board.san` plays a move to find its mark, so it is asked only where the name is not plain.
    """
    moves = [(move, board.piece_type_at(move.from_square) or 0) for move in board.legal_moves]
    arriving = Counter((piece, move.to_square) for move, piece in moves)
    for move, piece in moves:
        castles = piece == chess.KING and board.is_castling(move)
        if castles or move.promotion or arriving[piece, move.to_square] > 1:
            yield board.san(move).rstrip("+#")
            continue
        takes, target = "x" if board.is_capture(move) else "", chess.SQUARE_NAMES[move.to_square]
        if piece == chess.PAWN:
            yield f"{chess.FILE_NAMES[chess.square_file(move.from_square)]}x{target}" if takes else target
        else:
            yield f"{chess.piece_symbol(piece).upper()}{takes}{target}"


def _diagram(board: chess.Board) -> list[str]:
    cells = ["."] * 64
    for colour in chess.COLORS:
        for piece in chess.PIECE_TYPES:
            symbol = chess.Piece(piece, colour).symbol()
            for square in board.pieces(piece, colour):
                cells[square] = symbol
    rows = [f"{rank + 1} {' '.join(cells[8 * rank : 8 * rank + 8])}" for rank in reversed(range(8))]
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
