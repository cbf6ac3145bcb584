"""Reading a move as people write it. A text with two legal readings is rejected, never guessed."""

import re
import unicodedata

import chess

from ...core import Action, ActionSpec, Param, Rejected

MOVE = ActionSpec(
    "move",
    "Play a move.",
    (Param("move", "One move, in standard algebraic notation or as the two squares in UCI form.", max_length=40),),
)

_SYMBOLS = str.maketrans("♔♕♖♗♘♙♚♛♜♝♞♟‐‑‒–—−×", "KQRBNPKQRBNP------x", "\ufe0e\ufe0f")
_DECORATION = " \t\r\n*_`'\""
_NUMBER = re.compile(r"^(?:\d{1,3} ?\.[. ]*|\.{3} ?)")
_COMMENT = re.compile(r"[+#!?]*(?: ?e\.?p\.?)?[+#!?]*\.?$")
_CASTLING = re.compile(r"[o0]-[o0](?:-[o0])?|ooo?", re.IGNORECASE)
_SQUARES = (
    r"(?P<file>[a-h])?(?P<rank>[1-8])? ?(?P<link>[-x:])? ?(?P<to>[a-h][1-8])(?:[=/]?\(?(?P<promotion>[qrbn])\)?)?"
)
_WITHOUT_PIECE = re.compile(_SQUARES, re.IGNORECASE | re.ASCII)
_WITH_PIECE = re.compile(f"(?P<piece>[kqrbnp]){_SQUARES}", re.IGNORECASE | re.ASCII)
# Correct notation that starts with a b means what it says, even where only the other reading is legal.
_FROM_THE_B_FILE = re.compile(r"b(?:x[ac][1-8]|[1-8])")
_BISHOP = re.compile(r"B[1-8]?[-x:]?[a-h]")


def playing(move: str) -> Action:
    return Action(MOVE.name, {"move": move})


def read_bare(text: str) -> Action | None:
    """A reply that is one move and nothing else."""
    if len(text) > MOVE.params[0].max_length:
        return None
    plain = _plain(text)
    return playing(plain) if _CASTLING.fullmatch(plain) or _readings(plain) else None


def read_move(board: chess.Board, text: str) -> chess.Move:
    """The one legal move that the text names. Raises `Rejected`."""
    plain = _plain(text)
    if _CASTLING.fullmatch(plain):
        long = len(plain.replace("-", "")) == 3
        moves = {move for move in board.generate_castling_moves() if board.is_queenside_castling(move) == long}
    elif readings := _readings(plain):
        moves = {move for reading in readings for move in _fitting(board, reading)}
    else:
        raise Rejected("That is not one move. Write a single move in standard algebraic notation or in UCI form.")
    if not moves:
        hint = " A bishop is a capital B." if plain.startswith("bx") else ""
        raise Rejected(f"{plain} is not legal in this position.{hint}")
    if len({move.from_square for move in moves}) > 1:
        raise Rejected(f"{plain} fits more than one piece. Name the square that it leaves.")
    if len(moves) > 1:
        raise Rejected(f"{plain} needs the piece to promote to: add =Q, =R, =B or =N.")
    return moves.pop()


def _plain(text: str) -> str:
    text = unicodedata.normalize("NFKC", text).translate(_SYMBOLS).strip(_DECORATION)
    return _COMMENT.sub("", _NUMBER.sub("", text).rstrip(".").strip(_DECORATION), count=1).strip()


def _readings(text: str) -> list[re.Match[str]]:
    patterns = [_WITHOUT_PIECE] if _FROM_THE_B_FILE.match(text) else [_WITH_PIECE]
    if not (_FROM_THE_B_FILE.match(text) or _BISHOP.match(text)):
        patterns.append(_WITHOUT_PIECE)
    return [reading for pattern in patterns if (reading := pattern.fullmatch(text))]


def _fitting(board: chess.Board, reading: re.Match[str]) -> list[chess.Move]:
    parts = {name: part.lower() for name, part in reading.groupdict().items() if part}
    target, origins = chess.parse_square(parts["to"]), chess.BB_ALL
    if "file" in parts:
        origins &= chess.BB_FILES[chess.FILE_NAMES.index(parts["file"])]
    if "rank" in parts:
        origins &= chess.BB_RANKS[chess.RANK_NAMES.index(parts["rank"])]
    names_square = "file" in parts and "rank" in parts
    if "piece" in parts or not names_square:
        piece = chess.PIECE_SYMBOLS.index(parts.get("piece", "p"))
        origins &= board.pieces_mask(piece, board.turn)
        if piece == chess.PAWN and not names_square:
            straight = chess.BB_FILES[chess.square_file(target)]
            origins &= ~straight if "file" in parts or parts.get("link") in ("x", ":") else straight
    promotion = chess.PIECE_SYMBOLS.index(parts["promotion"]) if "promotion" in parts else None
    return [
        move
        for move in board.generate_legal_moves(origins)
        if move.to_square == target
        and promotion in (None, move.promotion)
        and (names_square or not board.is_castling(move))
    ]
