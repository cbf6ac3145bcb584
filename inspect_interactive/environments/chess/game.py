"""A whole game against a rung of the ladder or a model, with each move weighed by the engine."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from functools import cached_property
from typing import Any

import chess

from ...core import Action, Episode, Observation, Outcome, Player, Review, Spec, Traits, View
from ...core.game import GameEnvironment, ModelOpponent, ServicePlayer
from ...core.offload import wait_in_thread
from ...core.services import Service, Services
from .display import Display, side
from .engine import Engine, find_engine, shared_engine
from .notation import playing, read_move
from .players import GAME_PLAYERS, LADDER
from .review import BLUNDER, review_game
from .rules import ANALYSIS_NODES, ChessRules, GameResult

DECIDED = 1000
"""Scores are cut off at this many centipawns either way, mates included."""

_RESULTS = {chess.WHITE: "1-0", chess.BLACK: "0-1", None: "1/2-1/2"}
_TERMINATIONS = {"forfeit": "rules infraction", "abandonment": "abandoned", "adjudication": "adjudication"}


class ChessGame(GameEnvironment):
    """Params: `opening`, `colour`, `opponent`, `max_moves`, `view`, `legal_moves`; optionally `model` and `engine`.

    With `analysed` false, the engine does not weigh the player's moves, and no position is noted or drawn.
    """

    family = "games.chess.game"
    traits = Traits(
        lower_is_better=("centipawn_loss", "blunder_rate", "forfeit_rate"),
        units={"payoff": "points a game"},
        played_to_win=True,
    )
    game: ChessRules

    def __init__(self, spec: Spec, services: Services) -> None:
        super().__init__(spec, services)
        params = spec.params
        self.game = ChessRules(params["opening"], params["max_moves"], Display(params["view"], params["legal_moves"]))
        self._colour = params["colour"] == "white"
        self._rung = None if "model" in params else LADDER[params["opponent"]]
        self.seat = int(self._colour)
        self.game.engine_seat = 1 - self.seat if self._rung else None
        self.opponents = {
            1 - self.seat: ServicePlayer(self._rung_move) if self._rung else ModelOpponent(params["model"])
        }
        self._analysed: bool = params.get("analysed", True)
        self.game.notes_positions = self._analysed
        self._engine_name = ""
        self._losses: list[int] = []

    @classmethod
    def training_spec(cls, spec: Spec, seed: int) -> Spec:
        return replace(spec, seed=seed, params={**spec.params, "analysed": False})

    def local_services(self) -> Mapping[str, Service]:
        async def engine(work: Callable[[Engine], Any]) -> Any:
            return await wait_in_thread(lambda: work(shared_engine(self._engine_path)))

        return {"engine": engine}

    @cached_property
    def _engine_path(self) -> str:
        return find_engine(self.spec.params.get("engine"))

    async def prepare(self) -> None:
        self._engine_name = await self.services.call("engine", Engine.name)
        await super().prepare()

    async def _rung_move(self, view: View) -> Action:
        rung, board = self._rung, self.game.board
        assert rung is not None
        rng = self.rng("opponent", board.ply())
        return playing(await self.services.call("engine", lambda engine: rung.move(board, rng, engine).uci()))

    async def step(self, action: Action) -> Observation:
        board = self.game.board
        analysis = await self._weigh(read_move(board, action.args["move"])) if self._analysed else {}
        observation = await super().step(action)
        if self.game.seat_to_move() is None and self.game.result is None:
            score = await self.services.call("engine", lambda engine: engine.search(board, ANALYSIS_NODES).score)
            self.game.adjudicate(score)
            observation = replace(observation, text=f"{observation.text}\n{self.game.result}")
        return replace(observation, notes={**observation.notes, **analysis})

    async def _weigh(self, move: chess.Move) -> dict[str, Any]:
        board = self.game.board
        analysis: dict[str, Any] = await self.services.call("engine", lambda engine: _analyse(engine, board, move))
        # In a position that is already lost every move costs nothing, which would flatter the worst play.
        if analysis["best_score"] <= -DECIDED:
            return analysis
        self._losses.append(max(0, analysis["best_score"] - analysis["score"]))
        return {**analysis, "centipawn_loss": self._losses[-1]}

    @property
    def _result(self) -> GameResult:
        """A game that stops before its end is lost, so that no forfeit or limit can save one."""
        return self.game.result or GameResult(not self._colour, "abandonment")

    def outcome(self) -> Outcome:
        result, losses = self._result, self._losses
        points = result.points(self._colour)
        measures = {
            "payoff": (points, 1.0),
            "centipawn_loss": (sum(losses), len(losses)),
            "blunder_rate": (sum(loss >= BLUNDER for loss in losses), len(losses)),
            "win_rate": (float(points == 1), 1),
            "draw_rate": (float(points == 0.5), 1),
            "forfeit_rate": (float(result.reason == "abandonment"), 1),
            "adjudicated_rate": (float(result.reason == "adjudication"), 1),
        }
        facts = {
            "opponent": self.spec.params["opponent"],
            "result": points,
            "reason": result.reason,
            "engine": self._engine_name,
            "pgn": self.game.sheet.pgn(self._tags()) if self._analysed or self.game.result else "",
        }
        if self._rung:
            facts["opponent_rating"] = self._rung.rating
        else:
            measures["opponent_forfeit_rate"] = (float(result.reason == "forfeit"), 1)

        return Outcome(
            "finished" if self.game.result else None,
            measures=measures,
            headline="payoff",
            intervals=("centipawn_loss", "blunder_rate"),
            facts=facts,
            bounds={**dict.fromkeys(measures, (0, 1)), "centipawn_loss": (0, None)},
        )

    @classmethod
    def review(cls, episode: Episode) -> Review:
        return review_game(episode)

    def exhibit(self) -> str:
        return self.game.sheet.exhibit(self._tags(), self._colour) if self._analysed else ""

    def _tags(self) -> dict[str, str]:
        return {
            side(self._colour): "player",
            side(not self._colour): self.spec.params["opponent"],
            "Result": _RESULTS[self._result.winner],
            "Termination": _TERMINATIONS.get(self._result.reason, "normal"),
            "Opening": self.spec.params["opening"],
            "Annotator": self._engine_name,
        }

    def most_turns(self) -> Mapping[str, int]:
        return dict.fromkeys(("player", *self.roles(self.spec)), self.spec.params["max_moves"])

    @classmethod
    def players(cls) -> Mapping[str, Player]:
        return GAME_PLAYERS

    @classmethod
    def roles(cls, spec: Spec) -> tuple[str, ...]:
        return ("opponent",) if "model" in spec.params else ()


def _analyse(engine: Engine, board: chess.Board, move: chess.Move) -> dict[str, Any]:
    best = engine.search(board, ANALYSIS_NODES)
    played = best if best.move == move else engine.search(board, ANALYSIS_NODES, [move])
    best_score, score = (max(-DECIDED, min(DECIDED, line.score)) for line in (best, played))
    return {"best_move": board.san(best.move), "best_score": best_score, "score": score}
