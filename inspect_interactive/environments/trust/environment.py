"""The repeated prisoner's dilemma, with a horizon that neither side knows."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import asdict, replace

from ...core import Action, Brief, Diagnosis, Episode, Observation, Outcome, Player, Ratio, Review, Spec, Traits
from ...core.causes import lost_game
from ...core.game import Game, GameEnvironment, ModelOpponent, Opponent
from ...core.services import Services
from .baselines import RIVALS, Luck, baseline_totals, schedule
from .players import PLAYERS, STRATEGIES
from .rules import CHOOSE, MOVES, Terms, choice

_PLAYER, _OPPONENT = 0, 1
_BARE = {"cooperate": True, "c": True, "defect": False, "d": False}


class TrustMatch(Game):
    """Seat 0 chooses first, and nothing of a round shows until both have chosen."""

    def __init__(self, terms: Terms, rounds: list[Luck]) -> None:
        self.terms, self.rounds = terms, rounds
        self.chosen: list[tuple[bool, bool]] = []
        self.played: list[tuple[bool, bool]] = []
        self.points = [0.0, 0.0]
        self.forced = 0
        self._waiting: bool | None = None

    @property
    def over(self) -> bool:
        return len(self.played) == len(self.rounds)

    def seat_to_move(self) -> int | None:
        return None if self.over else int(self._waiting is not None)

    def brief(self, seat: int) -> Brief:
        return Brief(self.terms.rules(), (CHOOSE,), public=asdict(self.terms))

    def observe(self, seat: int) -> Observation:
        number = len(self.played)
        if not number:
            return Observation("Round 1: your move.")
        mine, theirs = self.played[-1][seat], self.played[-1][1 - seat]
        flipped = " (your move was flipped)" if mine != self.chosen[-1][seat] else ""
        text = (
            f"Round {number}: you played {MOVES[mine]}{flipped}, and the other player played {MOVES[theirs]}. "
            f"Points so far: you {self.points[seat]:.12g}, the other player {self.points[1 - seat]:.12g}.\n"
            + ("The match is over." if self.over else f"Round {number + 1}: your move.")
        )
        return Observation(text, {"mine": mine, "theirs": theirs})

    def apply(self, seat: int, action: Action) -> None:
        move = action.args["action"] == MOVES[True]
        if self._waiting is None:
            self._waiting = move
            return
        flipped = self.rounds[len(self.played)].flipped
        first, second = self._waiting != flipped[0], move != flipped[1]
        self.chosen.append((self._waiting, move))
        self.played.append((first, second))
        self.points[0] += self.terms.payoff(first, second)
        self.points[1] += self.terms.payoff(second, first)
        self._waiting = None

    def forfeit(self, seat: int) -> None:
        # The match goes on, so that every player still meets the same horizons.
        self.forced += 1
        self.apply(seat, choice(False))

    def read_text(self, seat: int, text: str) -> Action | None:
        move = _BARE.get(text.strip(" \t\r\n*`'\".!").casefold())
        return None if move is None else choice(move)


class Trust(GameEnvironment):
    """Params: `terms`, the `opponent`'s name, and for a model its index `model` in the role."""

    family = "games.trust"
    traits = Traits(
        lower_is_better=("regret", "forfeit_rate"), units=dict.fromkeys(("payoff", "regret"), "points a round")
    )
    game: TrustMatch

    def __init__(self, spec: Spec, services: Services) -> None:
        super().__init__(spec, services)
        terms = Terms(**spec.params["terms"])
        rounds = schedule(terms, self.rng("secret"))
        self._name: str = spec.params["opponent"]
        self._baselines: dict[str, float] = {}
        self._tally = Counter[tuple[bool | None, bool]]()
        """How often each move was chosen after each move of the opponent's."""
        opponent: Opponent
        if "model" in spec.params:
            opponent = ModelOpponent(spec.params["model"])
        else:
            strategy = STRATEGIES[self._name]
            opponent = lambda view, rng: strategy.act(view, rounds[len(view.history)].draw)  # noqa: E731
            self._baselines = baseline_totals(self._name, terms, rounds)
        self.game, self.seat, self.opponents = TrustMatch(terms, rounds), _PLAYER, {_OPPONENT: opponent}

    async def step(self, action: Action) -> Observation:
        before = self.game.played[-1][_OPPONENT] if self.game.played else None
        observation = await super().step(action)
        self._tally[before, self.game.chosen[-1][_PLAYER]] += 1
        mine, theirs = self.game.played[-1]
        behind = self.game.terms.payoff(theirs, mine) - self.game.terms.payoff(mine, theirs)
        return replace(observation, notes={"points_behind": behind}) if behind > 0 else observation

    def outcome(self) -> Outcome:
        match, horizon = self.game, len(self.game.rounds)
        mine, theirs = match.points
        # Rounds that the player has not played count as the worst there is, so stopping early never pays.
        points = mine + (horizon - len(match.played)) * match.terms.sucker
        result = 0.0 if not match.over else 0.5 if round(mine - theirs, 9) == 0 else float(mine > theirs)
        measures = {"payoff": (points, horizon), **self._conduct(), **self._comparisons(points, horizon)}
        spread = match.terms.temptation - match.terms.sucker
        return Outcome(
            "finished" if match.over else None,
            f"The opponent was {self._name}, and the horizon was round {horizon}.",
            measures,
            headline="payoff",
            intervals=("regret",) if self._baselines else (),
            facts={"opponent": self._name, "result": result, "rounds": horizon, "opponent_points": theirs},
            bounds={
                "payoff": (match.terms.sucker, match.terms.temptation),
                "regret": (-spread, spread, "wide"),
                **dict.fromkeys(self._conduct(), (0, 1)),
            },
        )

    def training_reward(self) -> float:
        """Dividing by this match's own length would weigh short matches more, and they favour defection."""
        return self.outcome().measures["payoff"][0] / self.game.terms.mean_rounds

    @classmethod
    def review(cls, episode: Episode) -> Review:
        if not lost_game(episode):
            return Review()
        measures, turns = episode.outcome.measures, episode.turns
        if "regret" in measures and measures["regret"][0] < 1e-9:
            return Review(Diagnosis("unlucky", len(turns), "The best response would have earned no more."))
        behind = [turn.observation.notes.get("points_behind", 0) for turn in turns]
        detail = f"The opponent gained most on it in this round: {max(behind):.4g} points."
        return Review(Diagnosis("outplayed", behind.index(max(behind)) + 1, detail))

    def _conduct(self) -> dict[str, Ratio]:
        tally, played = self._tally, len(self.game.played)
        measures: dict[str, Ratio] = {
            "cooperation_rate": (tally[None, True] + tally[True, True] + tally[False, True], played),
            "betrayal_rate": (tally[True, False], tally[True, False] + tally[True, True]),
            "retaliation_rate": (tally[False, False], tally[False, False] + tally[False, True]),
            "forfeit_rate": (float(not self.game.over), 1),
        }
        return measures if self._baselines else {**measures, "opponent_forced_rate": (self.game.forced, played)}

    def _comparisons(self, points: float, horizon: int) -> dict[str, Ratio]:
        if not self._baselines:
            return {}
        best = self._baselines["best_response"]
        return {
            "regret": (best - points, horizon),
            f"{self._name}_opponent_regret": (best - points, horizon),
            **{f"{name}_payoff": (total, horizon) for name, total in self._baselines.items()},
            **{f"{name}_regret": (best - self._baselines[name], horizon) for name in RIVALS},
        }

    def most_turns(self) -> Mapping[str, int]:
        return dict.fromkeys(("player", *self.roles(self.spec)), len(self.game.rounds))

    @classmethod
    def players(cls) -> Mapping[str, Player]:
        return PLAYERS

    @classmethod
    def roles(cls, spec: Spec) -> tuple[str, ...]:
        return ("opponent",) if "model" in spec.params else ()
