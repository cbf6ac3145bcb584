"""Boards and cards in a message. They are found in its text, so a picture shows nothing that a model is not told."""

import base64
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from typing import ClassVar

import chess
import chess.svg

_FENCED = re.compile(r"^```\w*\n(.*?)\n```$\n?", re.DOTALL | re.MULTILINE)
_DIAGRAM = re.compile(r"(?:[1-8](?: [.pnbrqkPNBRQK]){8}\n){8}  a b c d e f g h")
_CARD = r"[2-9TJQKA][cdhs]?"
_CARDS = rf"{_CARD}(?: {_CARD})*"
_TABLE = re.compile(rf"^(\w[\w ]*)\. Your cards: ({_CARDS})\.(?: Board: ({_CARDS})\.)? Pot: (\d+)\.$\n?", re.MULTILINE)
# Only after a label, since "As" and "Ah" are words too.
_CARD_LIST = re.compile(r"(?:cards?|Board|Showdown): [^.\n]*")
_SUITED_CARD = re.compile(r"\b[2-9TJQKA][cdhs]\b")
_SUITS = {"c": ("♣", "clubs"), "d": ("♦", "diamonds"), "h": ("♥", "hearts"), "s": ("♠", "spades"), "": ("", "")}


@dataclass(frozen=True)
class Text:
    kind: ClassVar = "text"
    text: str
    fixed_width: bool = False


@dataclass(frozen=True)
class Card:
    kind: ClassVar = "card"
    rank: str
    symbol: str
    suit: str

    @classmethod
    def of(cls, written: str) -> "Card":
        return cls(written[0].replace("T", "10"), *_SUITS[written[1:]])


@dataclass(frozen=True)
class PokerTable:
    kind: ClassVar = "table"
    street: str
    hand: list[Card]
    board: list[Card]
    pot: str


@dataclass(frozen=True)
class Square:
    name: str
    dark: bool
    piece: str = ""
    picture: str = ""


@dataclass(frozen=True)
class Board:
    kind: ClassVar = "board"
    diagram: str
    squares: list[Square]
    """Row by row, as the side to move sees them."""


Part = Text | Card | PokerTable | Board


def drawn(messages: Sequence[str]) -> list[list[Part]]:
    """The parts of each message. Only the latest position is drawn large."""
    latest = max((n for n, text in enumerate(messages) if _DIAGRAM.search(text) or _TABLE.search(text)), default=None)
    return [list(_parts(text, large=n == latest)) for n, text in enumerate(messages)]


def _parts(message: str, large: bool) -> Iterator[Part]:
    for index, piece in enumerate(_FENCED.split(message)):
        if index % 2 == 0:
            yield from _with_table(piece) if large else _with_cards(piece)
        elif large and _DIAGRAM.fullmatch(piece):
            yield _board(piece, from_black="Black to move" in message)
        else:
            yield Text(piece, fixed_width=True)


def _with_table(text: str) -> Iterator[Part]:
    if found := _TABLE.search(text):
        street, hand, board, pot = found.groups("")
        yield from _with_cards(text[: found.start()])
        yield PokerTable(street, list(map(Card.of, hand.split())), list(map(Card.of, board.split())), pot)
        text = text[found.end() :]
    yield from _with_cards(text)


def _with_cards(text: str) -> Iterator[Part]:
    done = 0
    for listed in _CARD_LIST.finditer(text):
        for card in _SUITED_CARD.finditer(text, *listed.span()):
            yield Text(text[done : card.start()])
            yield Card.of(card[0])
            done = card.end()
    yield Text(text[done:])


def _board(diagram: str, from_black: bool) -> Board:
    symbols = (symbol for row in diagram.splitlines()[:8] for symbol in row.split()[1:])
    squares = [
        Square(chess.square_name(square), bool(chess.BB_SQUARES[square] & chess.BB_DARK_SQUARES), *_piece(symbol))
        for square, symbol in zip(map(chess.square_mirror, chess.SQUARES), symbols, strict=True)
    ]
    return Board(diagram, squares[::-1] if from_black else squares)


@cache
def _piece(symbol: str) -> tuple[str, str]:
    """Its letter, and its picture as a data URI."""
    if symbol == ".":
        return "", ""
    picture = chess.svg.piece(chess.Piece.from_symbol(symbol))
    return symbol, f"data:image/svg+xml;base64,{base64.b64encode(picture.encode()).decode()}"
