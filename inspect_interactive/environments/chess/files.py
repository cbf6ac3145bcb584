"""Puzzles from a file: the Lichess puzzle CSV, any table with a FEN column, or a list of FEN or EPD lines."""

import csv
import logging
import re
from collections import Counter
from collections.abc import Collection, Iterator
from dataclasses import dataclass, replace
from pathlib import Path

import chess

from ...core.actions import Rejected
from ...core.options import uncut
from ...core.text import clip
from ...services.loader.hub import HUB_PREFIX
from ...services.loader.records import MAX_ROWS, Field, FieldMapping, load_records
from ...services.loader.tables import column_key
from ...services.loader.text import DataError, read_text
from .mate import MAX_DEPTH, MateSearch, ProofTooLarge
from .notation import read_move

logger = logging.getLogger(__name__)

_FIELDS = (
    Field("id", ("PuzzleId",), required=False),
    Field("fen"),
    Field("moves", required=False),
    Field("mate_in", ("dm",), required=False),
    Field("history", required=False),
)
_PLACEMENT = r"(?:\w{1,8}/){7}\w{1,8}"
_LISTED = re.compile(rf"[\s\"']*(?:\d+[.)]\s+|[-*•]\s+)?({_PLACEMENT}.*)")
_LICHESS_ROW = re.compile(rf'\s*"?\w+"?([,;\t]) ?"?{_PLACEMENT} ')
_POSITION = re.compile(rf"({_PLACEMENT} [wb] [KQkq-]+ [a-h1-8-]+(?: \d+ \d+)?)(?![\w/])(.*)")
_MATE_OPERATION = re.compile(r"(?:^|;)\s*(?:dm |bm (?=#))([^;]*)")
_ID_OPERATION = re.compile(r'(?:^|;)\s*id "?([^;"]*)')
_COMMENT_MARKS = ("#", "%", ";", "//")
_MOST_CHARACTERS = 5000
_DASHES = str.maketrans("‐‑‒–—−", "------")
"""What word processors and web pages make of a FEN's hyphens."""


@dataclass(frozen=True)
class PuzzleRow:
    """A row as it is written."""

    id: str
    where: str
    fen: str
    moves: str = ""
    """As Lichess has them: the move that sets the puzzle, then the solution."""
    mate_in: str = ""
    history: str = ""


@dataclass(frozen=True)
class MatePuzzle:
    id: str
    fen: str
    mate_in: int
    history: str = ""
    """UCI moves from the usual start to `fen`."""


def read_entries(source: object, fields: FieldMapping = None) -> list[PuzzleRow]:
    """Raises `DataError`."""
    name = uncut(source)
    if name.lower().endswith(".zst"):
        raise DataError(f"{name} is packed. Take the mates out of it: zstdcat FILE | grep -m 1000 mateIn > mates.csv")
    if fields is None and not name.startswith(HUB_PREFIX) and not name.lower().endswith(".parquet"):
        lines = read_text(Path(name).expanduser()).splitlines()
        for number, line in enumerate(lines[:50]):
            if _names_fen_column(line):
                break
            if _LISTED.match(line) or _LICHESS_ROW.match(line):
                return _without_header(name, lines, number)
    entries = [PuzzleRow(where=record.where, **record.texts) for record in load_records(name, _FIELDS, fields)]
    return [replace(entry, id=entry.id or str(number)) for number, entry in enumerate(entries, 1)]


def _names_fen_column(line: str) -> bool:
    return not line.startswith(_COMMENT_MARKS) and "fen" in map(column_key, re.split(r"[,;\t|]", line))


def _without_header(name: str, lines: list[str], first: int) -> list[PuzzleRow]:
    """FEN or EPD lines, or rows of the Lichess file that `grep` has parted from their header."""
    entries: list[PuzzleRow] = []
    for number, line in enumerate(lines, 1):
        where, position = f"{name}, line {number}", str(len(entries) + 1)
        is_title = number <= first and line.count("/") < 4
        if is_title or not line.strip(' \t,;"') or line.lstrip().startswith(_COMMENT_MARKS):
            continue
        if len(entries) == MAX_ROWS:
            raise DataError(f"{where}: the limit is {MAX_ROWS:,} rows. Give a part of the dataset.")
        if len(line) > _MOST_CHARACTERS:
            raise DataError(f"{where} is longer than {_MOST_CHARACTERS} characters.")
        if row := _LICHESS_ROW.match(line):
            cells = [cell.strip() for cell in next(csv.reader([line], delimiter=row[1], skipinitialspace=True))]
            entries.append(PuzzleRow(cells[0], where, cells[1], "".join(cells[2:3])))
        else:
            listed = _LISTED.match(line)
            fen, operations = _split_position(listed[1] if listed else line, where)
            mate_in, named = _MATE_OPERATION.search(operations), _ID_OPERATION.search(operations)
            entries.append(
                PuzzleRow(named[1] if named else position, where, fen, mate_in=mate_in[1] if mate_in else "")
            )
    return entries


def _split_position(text: str, where: str) -> tuple[str, str]:
    """The FEN, and the EPD operations after it."""
    found = _POSITION.fullmatch(" ".join(text.translate(_DASHES).split()))
    if found is None:
        raise DataError(f"{where}: {clip(text, 90)!r} is not a FEN or an EPD line with its side to move.")
    return found[1], found[2]


def puzzles_of(entries: list[PuzzleRow], levels: Collection[int], most: int) -> list[MatePuzzle]:
    """The first puzzles of the wanted lengths. Rows with no mate, or one too long to prove, are counted."""
    puzzles: list[MatePuzzle] = []
    skipped = Counter[str]()
    for entry in entries:
        if len(puzzles) == most:
            break
        try:
            puzzle = _puzzle(entry)
        except ProofTooLarge:
            skipped["whose mate is too large to search for"] += 1
            continue
        if puzzle is None:
            skipped["whose solution does not end in mate"] += 1
        elif puzzle.mate_in < 1:
            skipped["in which the side to move does not mate"] += 1
        elif puzzle.mate_in > MAX_DEPTH:
            skipped[f"with no mate in {MAX_DEPTH} moves or fewer"] += 1
        elif puzzle.mate_in in levels:
            puzzles.append(puzzle)
    left_out = " and ".join(f"{count} row(s) {why}" for why, count in skipped.items())
    if not puzzles:
        raise DataError(f"The dataset holds no mate of the chosen levels.{left_out and f' It has {left_out}.'}")
    if left_out:
        logger.warning(f"The chess dataset has {left_out}. They are left out.")
    return puzzles


def _puzzle(entry: PuzzleRow) -> MatePuzzle | None:
    board = _board(entry)
    if entry.moves:
        line = [position.fen() for position in _played(board, entry.moves, entry.where)]
        if not board.is_checkmate():
            return None
        if len(line) % 2:
            raise DataError(f"{entry.where}: Moves must start with the defender's move, as in the Lichess file.")
        return MatePuzzle(entry.id, line[0], len(line) // 2)
    puzzle = MatePuzzle(entry.id, board.fen(), _mate_in(entry, board))
    if not entry.history:
        return puzzle
    game = chess.Board()
    history = [position.peek().uci() for position in _played(game, entry.history, entry.where)]
    if game.epd() != board.epd():
        raise DataError(f"{entry.where}: the history does not lead to the FEN.")
    return replace(puzzle, history=" ".join(history))


def _board(entry: PuzzleRow) -> chess.Board:
    fen, _ = _split_position(entry.fen, entry.where)
    try:
        board = chess.Board(fen)
    except ValueError as error:
        raise DataError(f"{entry.where}: {error}") from error
    if status := board.status():
        raise DataError(f"{entry.where}: the position is impossible: {str(status.name).lower().replace('_', ' ')}.")
    return board


def _played(board: chess.Board, moves: str, where: str) -> Iterator[chess.Board]:
    """Make the moves on the board, and give it after each."""
    if len(moves) > _MOST_CHARACTERS:
        raise DataError(f"{where}: the moves are longer than {_MOST_CHARACTERS} characters.")
    for text in moves.split():
        try:
            board.push(read_move(board, text))
        except Rejected as rejection:
            raise DataError(f"{where}, move {clip(text)!r}: {rejection}") from rejection
        yield board


def _mate_in(entry: PuzzleRow, board: chess.Board) -> int:
    """A stated length is proven when its sample opens. Without one, it is sought now, up to the limit."""
    if entry.mate_in:
        stated = re.fullmatch(r"[#M]?([+-]?\d{1,6})(?:[.,]0+)?", entry.mate_in.strip())
        if stated is None:
            raise DataError(f"{entry.where}: the mate's length {clip(entry.mate_in)!r} is not a number of moves.")
        return int(stated[1])
    return MateSearch(board).distance(MAX_DEPTH) or MAX_DEPTH + 1
