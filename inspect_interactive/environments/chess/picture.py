"""A board as a PNG, which Inspect View shows where it does not show SVG. The pieces need no font."""

import io
from functools import cache

import chess
from PIL import Image, ImageDraw

from ...core.text import data_uri

_SQUARE, _MARGIN = 40, 16
_DARK, _LIGHT = "#a58a68", "#eadcc0"
_MOVED_DARK, _MOVED_LIGHT = "#a9a845", "#d6d97a"

# Outlines on a grid of 100 by 100, as x, y, x, y, ...; the balls are x, y and radius.
_FOOT = (24, 88, 24, 78, 76, 78, 76, 88)
# fmt: off
_OUTLINES = {
    chess.PAWN: (32, 78, 43, 46, 57, 46, 68, 78),
    chess.KNIGHT: (32, 78, 36, 64, 50, 46, 38, 50, 26, 58, 17, 49, 34, 24, 36, 12, 46, 20, 62, 24, 73, 44, 73, 78),
    chess.BISHOP: (36, 78, 41, 64, 32, 52, 34, 40, 50, 20, 57, 28, 48, 44, 52, 46, 62, 34, 68, 50, 59, 64, 64, 78),
    chess.ROOK: (32, 78, 35, 42, 27, 36, 27, 18, 37, 18, 37, 27, 45, 27, 45, 18, 55, 18, 55, 27, 63, 27, 63, 18, 73, 18,
                 73, 36, 65, 42, 68, 78),
    chess.QUEEN: (29, 78, 13, 30, 32, 54, 31, 20, 44, 50, 50, 14, 56, 50, 69, 20, 68, 54, 87, 30, 71, 78),
    chess.KING: (31, 78, 17, 52, 22, 40, 36, 38, 46, 44, 46, 28, 37, 28, 37, 19, 46, 19, 46, 9, 54, 9, 54, 19, 63, 19,
                 63, 28, 54, 28, 54, 44, 64, 38, 78, 40, 83, 52, 69, 78),
}
# fmt: on
_BALLS = {chess.PAWN: (50, 37, 13), chess.BISHOP: (50, 16, 6), chess.QUEEN: (50, 14, 6)}


def board_picture(board: chess.Board, seen_by: chess.Color) -> str:
    """A data URI of the position, with the last move marked."""
    size = 8 * _SQUARE + _MARGIN
    image = Image.new("RGB", (size, size), "white")
    draw = ImageDraw.Draw(image)
    moved = (board.peek().from_square, board.peek().to_square) if board.move_stack else ()
    for square in chess.SQUARES:
        file, rank = chess.square_file(square), chess.square_rank(square)
        column, row = (file, 7 - rank) if seen_by == chess.WHITE else (7 - file, rank)
        x, y = _MARGIN + column * _SQUARE, row * _SQUARE
        shades = (_MOVED_DARK, _MOVED_LIGHT) if square in moved else (_DARK, _LIGHT)
        image.paste(shades[(file + rank) % 2], (x, y, x + _SQUARE, y + _SQUARE))
        if piece := board.piece_at(square):
            sprite = _sprite(piece.piece_type, piece.color)
            image.paste(sprite, (x, y), sprite)
        if column == 0:
            draw.text((5, y + 14), chess.RANK_NAMES[rank], "black")
        if row == 7:
            draw.text((x + 17, y + _SQUARE + 1), chess.FILE_NAMES[file], "black")
    png = io.BytesIO()
    image.quantize(64, Image.Quantize.FASTOCTREE).save(png, "PNG")
    return data_uri(png.getvalue())


@cache
def _sprite(kind: chess.PieceType, colour: chess.Color) -> Image.Image:
    image = Image.new("RGBA", (100, 100))
    draw, fill = ImageDraw.Draw(image), "white" if colour == chess.WHITE else "#222"
    for outline in (_OUTLINES[kind], _FOOT):
        draw.polygon(outline, fill)
        draw.line((*outline, *outline[:2]), "black", 3, "curve")
    if kind in _BALLS:
        x, y, radius = _BALLS[kind]
        draw.ellipse((x - radius, y - radius, x + radius, y + radius), fill, "black", 3)
    return image.resize((_SQUARE, _SQUARE), Image.Resampling.LANCZOS)
