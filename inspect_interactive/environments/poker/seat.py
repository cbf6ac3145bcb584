"""The player's seat at a poker table, and its score."""

from abc import abstractmethod
from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from ...core import Action, Brief, Episode, Observation, Outcome, Player, Review, Spec, Traits
from ...core.environment import Range
from ...core.game import GameEnvironment, ModelOpponent
from ...core.offload import offload
from ...core.services import Services
from .betting import Account, Hand
from .match import Match, Variant
from .review import review_match


class PokerSeat(GameEnvironment):
    """The parameters of a spec:

    - `deal`: seeds the cards. Specs that share it and differ in `seat` are duplicates of each other.
    - `seat`, `hands`, `carry_over` and `patience`.
    - `opponents`: clockwise from the player, each a `name`, with `model` if it is that of the role `opponent`.
    - `analysed`: if false, no hand history is written, and the luck of hold'em is left in the payoff.
    """

    traits = Traits(
        lower_is_better=("expected_loss", "forced_rate"),
        units=dict.fromkeys(("payoff", "raw_payoff"), "big blinds per 100 hands"),
    )
    game: Match

    def __init__(self, spec: Spec, services: Services) -> None:
        super().__init__(spec, services)
        params = spec.params
        seats = len(params["opponents"]) + 1
        self.seat = params["seat"]
        self.analysed: bool = params.get("analysed", True)
        self._rivals = {(self.seat + offset) % seats: rival for offset, rival in enumerate(params["opponents"], 1)}
        self.opponents = {
            seat: ModelOpponent(rival["model"]) if "model" in rival else self.bot(rival["name"])
            for seat, rival in self._rivals.items()
        }
        self.game = Match(self.variant(seats), params["hands"], params["carry_over"], params["patience"])
        self._account: Account | None = None
        self._won, self._adjusted = 0, 0.0
        """Over the finished hands."""
        self._open = 0, 0.0
        """The same for the hand in play, were it given up now."""
        self._decisions = self._forced = 0
        self._forced_hands: set[int] = set()
        self._played_in_full: list[float] = []
        """The result of each finished hand in which no move was forced."""
        self._opening_notes: dict[str, Any] = {}

    @abstractmethod
    def variant(self, seats: int) -> Variant: ...

    @abstractmethod
    def bot(self, name: str) -> Player: ...

    @abstractmethod
    def account(self, hand: Hand, number: int) -> Account: ...

    @abstractmethod
    def most_decisions(self, against_bots: bool) -> int:
        """An upper bound on one seat's decisions in a hand."""

    def most_turns(self) -> Mapping[str, int]:
        models = sum(isinstance(opponent, ModelOpponent) for opponent in self.opponents.values())
        turns = self.game.hands * self.most_decisions(against_bots=not models)
        return {"player": turns, "opponent": models * turns} if models else {"player": turns}

    @classmethod
    def roles(cls, spec: Spec) -> tuple[str, ...]:
        return ("opponent",) if any("model" in rival for rival in spec.params["opponents"]) else ()

    @classmethod
    def training_spec(cls, spec: Spec, seed: int) -> Spec:
        return replace(spec, seed=seed, params={**spec.params, "deal": seed, "analysed": False})

    @classmethod
    def perturbations(cls, spec: Spec) -> tuple[str, ...]:
        return ("noise",)

    @classmethod
    def review(cls, episode: Episode) -> Review:
        return review_match(episode)

    async def prepare(self) -> None:
        await super().prepare()
        self._opening_notes = await offload(self._keep_score)

    def brief(self) -> Brief:
        brief = super().brief()
        return replace(brief, opening=_noted(brief.opening, self._opening_notes))

    async def step(self, action: Action) -> Observation:
        observation = await super().step(action)
        self._decisions += 1
        return _noted(observation, await offload(self._keep_score))

    def fallback(self) -> Action:
        spot = self.game.hand.spot
        assert spot is not None
        self._forced += 1
        self._forced_hands.add(self.game.number)
        return spot.action(spot.passive)

    def outcome(self) -> Outcome:
        """A match that stops early is scored as if the player folded from there on, so stopping never pays."""
        game = self.game
        forfeited = self._forced_bets_to_come()
        won, adjusted = self._won + self._open[0] - forfeited, round(self._adjusted + self._open[1] - forfeited, 6)
        hundreds, big_blind = game.hands / 100, max(game.variant.forced_bets)
        measures = {
            "payoff": (adjusted / big_blind, hundreds),
            "raw_payoff": (won / big_blind, hundreds),
            "chips": (adjusted, hundreds),
            "raw_chips": (won, hundreds),
            **game.styles[self.seat].measures(),
            "forced_rate": (self._forced, self._decisions),
            "completed": (game.number, game.hands),
        }
        if models := [seat for seat, opponent in self.opponents.items() if isinstance(opponent, ModelOpponent)]:
            measures["opponent_forced_rate"] = (game.forfeits, sum(map(self.decisions_of, models)))
        facts: dict[str, Any] = {"hands": game.number, "forced": self._forced, "opponents_forced": game.forfeits}
        if game.seats == 2:
            facts |= {"opponent": self._rivals[1 - self.seat]["name"], "result": 0.5 if won == 0 else float(won > 0)}
        stack = game.variant.stack
        return Outcome(
            "finished" if game.number == game.hands else None,
            measures=measures,
            headline="payoff",
            intervals=("raw_payoff",),
            facts=facts,
            bounds={
                **dict.fromkeys(measures, (0, 1)),
                **self._winnings_bounds("raw_", -stack, (game.seats - 1) * stack),
                **self._winnings_bounds("", *self.adjusted_range()),
            },
        )

    def training_reward(self) -> float:
        """A hand that the player did not play to its end costs a stack. Folding for it would reward a weak player."""
        hands, variant = self.game.hands, self.game.variant
        chips = sum(self._played_in_full) - (hands - len(self._played_in_full)) * variant.stack
        return chips / max(variant.forced_bets) / (hands / 100)

    def adjusted_range(self) -> tuple[float, float]:
        """The least and the most chips for a hand, over a match. Taking out the luck leaves the mean as it is."""
        return -self.game.variant.stack, (self.game.seats - 1) * self.game.variant.stack

    def _winnings_bounds(self, prefix: str, least: float, most: float) -> dict[str, Range]:
        units = {"chips": 100, "payoff": 100 / max(self.game.variant.forced_bets)}
        return {prefix + name: (least * unit, most * unit, "wide") for name, unit in units.items()}

    def _forced_bets_to_come(self) -> int:
        game = self.game
        bets = game.variant.forced_bets
        orbits, rest = divmod(max(0, game.hands - game.number - 1), game.seats)
        return orbits * sum(bets) + sum(bets[game.position(self.seat, game.number + 1 + n)] for n in range(rest))

    def _keep_score(self) -> dict[str, Any]:
        """Book the hands that have ended, and value the one in play. Returns notes for the record."""
        game, hands = self.game, []
        while game.finished:
            hands.append(self._book(*game.finished.popleft()))
        self._open = 0, 0.0
        if game.hand.spot:
            account = self._account_of(game.hand, game.number)
            self._open = account.won(), account.adjusted()
        return {"hands": hands} if hands else {}

    def _book(self, number: int, hand: Hand) -> dict[str, Any]:
        account = self._account_of(hand, number)
        won, adjusted = account.won(), round(account.adjusted(), 6)
        self._won += won
        self._adjusted += adjusted
        if number not in self._forced_hands:
            self._played_in_full.append(adjusted)
        seats = self.game.seats_by_position(number)
        names = ["player" if seat == self.seat else f"{self._rivals[seat]['name']} (seat {seat + 1})" for seat in seats]
        contenders = hand.contenders()
        return {
            "number": number + 1,
            "won": won,
            "adjusted": adjusted,
            "cards": {"hole": "".join(hand.holes[account.position]), "board": "".join(hand.board)},
            "shown": {names[position]: "".join(hand.holes[position]) for position in contenders if len(contenders) > 1},
            **({"phh": hand.phh(names, number + 1)} if self.analysed else {}),
            **account.notes(),
        }

    def _account_of(self, hand: Hand, number: int) -> Account:
        if self._account is None or self._account.hand is not hand:
            self._account = self.account(hand, number)
        return self._account


def _noted(observation: Observation, notes: dict[str, Any]) -> Observation:
    return replace(observation, notes={**observation.notes, **notes})
