"""Boards and cards in a message. They are found in its text, so a picture shows nothing that a model is not told."""

import base64
import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal

import chess
import chess.svg

_FENCED = re.compile(r"^```\w*\n(.*?)\n```$\n?", re.DOTALL | re.MULTILINE)
_DIAGRAM = re.compile(r"(?:[1-8](?: [.pnbrqkPNBRQK]){8}\n){8}  a b c d e f g h")
_CARD = r"[2-9TJQKA][cdhs]"
# Only after a label, since "As" and "Ah" are words too.
_CARD_LIST = re.compile(r"(?:cards?|Board|Showdown): [^.\n]*")
_SUITS = {"c": ("♣", "clubs"), "d": ("♦", "diamonds"), "h": ("♥", "hearts"), "s": ("♠", "spades")}


@dataclass(frozen=True)
class Part:
    kind: Literal["text", "fixed", "board", "card"]
    text: str
    picture: str = ""
    """A board's data URI, or a card's face."""
    suit: str = ""


def parts(message: str, draw_boards: bool) -> Iterator[Part]:
    for index, piece in enumerate(_FENCED.split(message)):
        if index % 2 == 0:
            yield from _with_cards(piece)
        elif draw_boards and _DIAGRAM.fullmatch(piece):
            yield Part("board", piece, _board_picture(piece, from_black="Black to move" in message))
        else:
            yield Part("fixed", piece)


def _with_cards(text: str) -> Iterator[Part]:
    done = 0
    for listed in _CARD_LIST.finditer(text):
        for card in re.compile(rf"\b{_CARD}\b").finditer(text, *listed.span()):
            rank, (symbol, suit) = card[0][0].replace("T", "10"), _SUITS[card[0][1]]
            yield Part("text", text[done : card.start()])
            yield Part("card", f"{rank} of {suit}", rank + symbol, suit)
            done = card.end()
    yield Part("text", text[done:])


def _board_picture(diagram: str, from_black: bool) -> str:
    board = chess.BaseBoard.empty()
    for rank, row in enumerate(reversed(diagram.splitlines()[:8])):
        for file, symbol in enumerate(row.split()[1:]):
            if symbol != ".":
                board.set_piece_at(chess.square(file, rank), chess.Piece.from_symbol(symbol))
    drawn = chess.svg.board(board, orientation=not from_black)
    return f"data:image/svg+xml;base64,{base64.b64encode(drawn.encode()).decode()}"
