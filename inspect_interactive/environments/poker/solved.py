"""Kuhn and Leduc poker against an equilibrium opponent, with the exact expected loss of every decision."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import replace

from ...core import Outcome, Player
from ...core.environment import Range
from ...core.seeds import stream
from .betting import Account, Hand
from .limit import ANTE, RULES, LimitHand
from .loss import LossAccount, game_value
from .match import Variant
from .players.equilibrium import equilibrium_player
from .players.simple import SIMPLE_PLAYERS
from .seat import PokerSeat

_RULES_TEXT = {
    "kuhn": (
        "You are playing Kuhn poker. The deck has three cards: J, Q and K, from low to high. Both seats ante 1 chip "
        "and get one private card. There is one round of betting, with at most one bet, of 1 chip, and no raise. "
        "If nobody folds, the higher card takes the pot."
    ),
    "leduc": (
        "You are playing Leduc poker. The deck has six cards: two each of J, Q and K, from low to high. Both seats "
        "ante 1 chip and get one private card. After a round of betting one public card is dealt, and a second round "
        "follows. A bet or raise is by 2 chips in the first round and by 4 in the second, and a round allows one bet "
        "and one raise. If nobody folds, a card that pairs the public one takes the pot, or else the higher card. "
        "Equal ranks split it."
    ),
}
_ALSO = "Sizes are fixed, so you may leave amount at 0. Your opponent plays a Nash equilibrium, and never adapts."


class SolvedPoker(PokerSeat):
    """A spec also names its `variant`."""

    family = "games.poker.solved"
    traits = replace(
        PokerSeat.traits,
        units={**dict.fromkeys(("payoff", "raw_payoff"), "antes per 100 hands"), "expected_loss": "chips a decision"},
    )

    def variant(self, seats: int) -> Variant:
        rules = RULES[self.spec.params["variant"]]
        # The first search is slow, and this runs in a thread.
        self._values = [game_value(rules.name, position) for position in range(seats)]

        def deal(number: int, stacks: Sequence[int]) -> Hand:
            return LimitHand(rules, stream(self.spec.params["deal"], number).sample(rules.deck, 3))

        text = f"{_RULES_TEXT[rules.name]} {_ALSO}"
        roles = ("first to act", "second to act")
        return Variant(rules.name, text, ("Round 1", "Round 2"), roles, (ANTE, ANTE), rules.stack, True, deal)

    def bot(self, name: str) -> Player:
        return equilibrium_player

    def account(self, hand: Hand, number: int) -> Account:
        return LossAccount(hand, self.game.position(self.seat, number))

    def most_decisions(self, against_bots: bool) -> int:
        rules = RULES[self.spec.params["variant"]]
        return len(rules.bet_sizes) * (1 + math.ceil(rules.most_raises / 2))

    def adjusted_range(self) -> tuple[float, float]:
        """No play beats the game's value, and no decision gives away more than both stacks."""
        most_lost = 2 * self.game.variant.stack * self.most_decisions(against_bots=True)
        return min(self._values) - most_lost, max(self._values) * (self.game.hands % 2) / self.game.hands

    def outcome(self) -> Outcome:
        outcome, game = super().outcome(), self.game
        # The two positions' values cancel, so only an odd hand leaves any.
        attainable = self._values[game.position(self.seat, 0)] * (game.hands % 2)
        loss = round(attainable - outcome.measures["chips"][0], 5) + 0.0
        decisions = self._decisions + game.hands - game.number
        measures = {**outcome.measures, "expected_loss": (loss, decisions)}
        bounds: dict[str, Range] = {**outcome.bounds, "expected_loss": (0, 2 * game.variant.stack, "wide")}
        return replace(outcome, measures=measures, intervals=("expected_loss", *outcome.intervals), bounds=bounds)

    @classmethod
    def players(cls) -> Mapping[str, Player]:
        return {**SIMPLE_PLAYERS, "equilibrium": equilibrium_player, "reference": equilibrium_player}
