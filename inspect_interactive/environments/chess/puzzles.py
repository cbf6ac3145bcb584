"""Forced mates, move by move against the best defence."""

from collections.abc import Mapping
from typing import Literal

import chess

from ...core import Action, Brief, Environment, Observation, Outcome, Player, Spec, Traits
from ...core.offload import offload
from ...core.services import Services
from .display import Display, side
from .mate import MAX_DEPTH, MateSearch
from .notation import MOVE, read_bare, read_move
from .players import PUZZLE_PLAYERS
from .scoresheet import Scoresheet

_RULES = (
    "This is a chess puzzle. You play {side}, and you can force checkmate in at most {moves}.\n\n"
    "Play one move at a time. The other side answers with its best defence. Every move that still forces mate within "
    "the moves you have left is right, and any other legal move fails the puzzle. Neither side can claim a draw.\n\n"
    "{legend}"
)


class ChessPuzzle(Environment):
    """Params: `fen`, `view` and `legal_moves`; where known, `mate_in` and the `history` of moves."""

    family = "games.chess.puzzles"
    traits = Traits(fixed_benchmark=True)

    def __init__(self, spec: Spec, services: Services) -> None:
        super().__init__(spec, services)
        params = spec.params
        self._display = Display(params["view"], params["legal_moves"])
        self._sheet = Scoresheet() if params.get("history") else Scoresheet(params["fen"])
        for move in params.get("history", "").split():
            self._sheet.play(chess.Move.from_uci(move))
        self._colour = self._sheet.board.turn
        self._left: int = params.get("mate_in", MAX_DEPTH)
        self._solution = ""
        self._ending: Literal["solved", "wrong"] | None = None

    async def prepare(self) -> None:
        """Prove the mate here, so that a dry run need not."""
        params, board = self.spec.params, self._sheet.board
        shortest = await offload(MateSearch(board).distance, self._left)
        if shortest is None:
            raise ValueError(f"There is no forced mate within {_moves(self._left)} from {params['fen']}.")
        self._left = params.get("mate_in", shortest)
        self._solution = await offload(_main_line, board, shortest)

    def most_turns(self) -> Mapping[str, int]:
        return {"player": self.spec.params.get("mate_in", MAX_DEPTH)}

    def brief(self) -> Brief:
        lines = []
        if self._display.view == "moves":
            known = self._sheet.moves()
            lines.append(f"The game so far: {known}" if known else f"You start from: {self._sheet.board.fen()}")
        rules = _RULES.format(side=side(self._colour), moves=_moves(self._left), legend=self._display.legend())
        return Brief(rules, (MOVE,), self._observe(lines))

    async def step(self, action: Action) -> Observation:
        sheet = self._sheet
        move = read_move(sheet.board, action.args["move"])
        after = sheet.board.copy(stack=False)
        after.push(move)
        keeps_mate, reply = await offload(_answer, after, self._left - 1)
        self._left -= 1
        told = f"You played {sheet.play(move)}."
        if reply and (keeps_mate or self._left):
            told += f" {side(not self._colour)} played {sheet.play(reply)}."
        if keeps_mate and reply:
            return self._observe([told])
        self._ending = "solved" if keeps_mate else "wrong"
        verdict = "Checkmate: the puzzle is solved." if keeps_mate else "You cannot force mate in time any more."
        return Observation(f"{told} {verdict}", notes={"fen": sheet.board.fen()})

    def _observe(self, lines: list[str]) -> Observation:
        board = self._sheet.board
        task = f"{side(self._colour)} to move, and to mate in at most {_moves(self._left)}."
        text = "\n".join([*lines, *self._display.position(board), task])
        return Observation(text, {"position": board.epd(), "mate_in": self._left}, notes={"fen": board.fen()})

    def outcome(self) -> Outcome:
        result = float(self._ending == "solved")
        facts = {"pgn": self._sheet.pgn(self._tags())}
        # No headline: payoff equals solved here.
        secret = f"One solution: {self._solution}"
        return Outcome(self._ending, secret, {"payoff": (result, 1)}, facts=facts, shares=("payoff",))

    def exhibit(self) -> str:
        return self._sheet.exhibit(self._tags(), self._colour)

    def _tags(self) -> dict[str, str]:
        result = "*" if self._ending != "solved" else "1-0" if self._colour == chess.WHITE else "0-1"
        return {side(self._colour): "player", side(not self._colour): "best_defence", "Result": result}

    def read_text(self, text: str) -> Action | None:
        return read_bare(text)

    @classmethod
    def players(cls) -> Mapping[str, Player]:
        return PUZZLE_PLAYERS


def _answer(board: chess.Board, left: int) -> tuple[bool, chess.Move | None]:
    """Whether the defender is lost within `left` moves, and its best move if it has any."""
    if not any(board.legal_moves):
        return board.is_check(), None
    search = MateSearch(board)
    escape = search.escape(left)
    return (False, escape) if escape else (True, search.best_defence(left))


def _main_line(start: chess.Board, moves: int) -> str:
    """A shortest mate against the best defence."""
    sheet = Scoresheet(start.fen())
    for left in reversed(range(moves)):
        attack = MateSearch(sheet.board).mating_move(left + 1)
        assert attack is not None
        sheet.play(attack)
        if left:
            sheet.play(MateSearch(sheet.board).best_defence(left))
    return sheet.moves()


def _moves(count: int) -> str:
    return "1 move" if count == 1 else f"{count} moves"
