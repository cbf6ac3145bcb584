"""One game from an opening to its result."""

from dataclasses import dataclass

import chess

from ...core import Action, Brief, Observation
from ...core.game import Game
from .display import Display, side
from .notation import MOVE, read_bare, read_move
from .openings import OPENINGS
from .scoresheet import Scoresheet

USUAL_MAX_MOVES = 100
ANALYSIS_NODES = 20_000
WINNING_LEAD = 300
"""In centipawns: what wins a game that reaches its last move."""

_RULES = (
    "You play a game of chess as {side}, from a set opening. A win gives you 1 point, a draw 0.5, and a loss or a "
    "forfeit 0.\n\n"
    "The game is drawn at once by stalemate, by insufficient material, by the third occurrence of a position, or by "
    "fifty moves without a capture or a pawn move. If it is still going after move {last}, an engine judges the "
    "position: a side that leads by {lead} pawns or more wins, and otherwise it is a draw.\n\n"
    "{legend}"
)


@dataclass(frozen=True)
class GameResult:
    winner: chess.Color | None
    reason: str

    def points(self, colour: chess.Color) -> float:
        return 0.5 if self.winner is None else float(self.winner == colour)

    def __str__(self) -> str:
        return f"{'The game is drawn' if self.winner is None else f'{side(self.winner)} wins'} by {self.reason}."


class ChessRules(Game):
    """A seat's number is its colour: 1 for White. After the last move, the result waits for `adjudicate`."""

    def __init__(self, opening: str, max_moves: int, display: Display) -> None:
        self.sheet, self._display = Scoresheet(), display
        self.board = self.sheet.board
        for san in OPENINGS[opening].split():
            self.sheet.play(self.board.parse_san(san))
        self._last_ply = self.board.ply() + 2 * max_moves
        self._seen = [0, 0]
        self.result: GameResult | None = None
        self.engine_seat: int | None = None
        """A seat that reads the board itself, and so is told nothing."""
        self.notes_positions = True
        """For the report's playback."""

    def seat_to_move(self) -> int | None:
        return None if self.result or self.board.ply() >= self._last_ply else int(self.board.turn)

    def brief(self, seat: int) -> Brief:
        terms = {"side": side(bool(seat)), "last": self._last_ply // 2, "lead": WINNING_LEAD // 100}
        return Brief(_RULES.format(**terms, legend=self._display.legend()), (MOVE,))

    def observe(self, seat: int) -> Observation:
        if seat == self.engine_seat:
            return Observation("")
        seen, self._seen[seat] = self._seen[seat], self.board.ply()
        lines = [f"{'Played' if seen else 'The game so far'}: {self.sheet.moves(seen)}"]
        if self.result:
            lines.append(str(self.result))
        elif self.seat_to_move() == seat:
            lines += [*self._display.position(self.board), f"{side(bool(seat))} to move."]
        played = [move.uci() for move in self.board.move_stack[seen:]]
        notes = {"fen": self.board.fen()} if self.notes_positions else {}
        return Observation("\n".join(lines), {"played": played}, notes=notes)

    def apply(self, seat: int, action: Action) -> None:
        self.sheet.play(read_move(self.board, action.args["move"]))
        if outcome := self.board.outcome():
            self.result = GameResult(outcome.winner, outcome.termination.name.lower().replace("_", " "))
        elif self.board.is_repetition(3):
            self.result = GameResult(None, "repetition")
        elif self.board.is_fifty_moves():
            self.result = GameResult(None, "the fifty-move rule")

    def forfeit(self, seat: int) -> None:
        self.result = GameResult(not seat, "forfeit")

    def adjudicate(self, score: int) -> None:
        """End the game by the engine's score for the side to move."""
        leader = self.board.turn == (score > 0)
        self.result = GameResult(leader if abs(score) >= WINNING_LEAD else None, "adjudication")

    def read_text(self, seat: int, text: str) -> Action | None:
        return read_bare(text)
