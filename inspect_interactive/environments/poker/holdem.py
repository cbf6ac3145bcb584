"""No-limit Texas hold'em for 2 to 8 seats."""

import math
from collections.abc import Mapping, Sequence

from ...core import Player
from ...core.seeds import derive_seed, stream
from .betting import Account, Hand, RawAccount
from .cards import DECK, build_tables
from .holdem_hand import BIG_BLIND, SMALL_BLIND, STACK, HoldemHand, blinds
from .luck import LuckAccount
from .match import Variant
from .players.bots import BOTS, RAISE_SIZE, REFERENCE, Bot
from .players.simple import SIMPLE_PLAYERS
from .seat import PokerSeat


class Holdem(PokerSeat):
    family = "games.poker.holdem"
    slow_opponents = True

    def variant(self, seats: int) -> Variant:
        build_tables()

        def deal(number: int, stacks: Sequence[int]) -> Hand:
            return HoldemHand(stacks, stream(self.spec.params["deal"], number).sample(DECK, 2 * seats + 5))

        start = "the match" if self.spec.params["carry_over"] else "every hand"
        rules = (
            f"You are playing no-limit Texas hold'em by the usual rules. The blinds are {SMALL_BLIND} and {BIG_BLIND}, "
            f"with no ante and no rake. Each seat starts {start} with {STACK} chips. Everyone who reaches a showdown "
            "shows their cards. T is a ten."
        )
        roles = ("small blind", "big blind", *["no blind"] * (seats - 3), "button")
        if seats == 2:
            roles = ("big blind", "button and small blind, first to act before the flop")
        streets = ("Preflop", "Flop", "Turn", "River")
        return Variant("holdem", rules, streets, roles, tuple(blinds(seats)), STACK, False, deal)

    def bot(self, name: str) -> Player:
        return BOTS[name]

    def account(self, hand: Hand, number: int) -> Account:
        if not self.analysed:
            return RawAccount(hand, self.game.position(self.seat, number))
        bots = {self.game.position(seat, number): bot for seat, bot in self.opponents.items() if isinstance(bot, Bot)}
        seed = derive_seed(self.spec.seed, "luck", number)
        return LuckAccount(hand, self.game.position(self.seat, number), bots, seed)

    def most_decisions(self, against_bots: bool) -> int:
        """One on each street, and one more for each raise by another seat."""
        seats = self.game.seats
        if against_bots:
            # Short of an all-in, a bot's raise multiplies the pot.
            raises = math.ceil(math.log(seats * STACK / (SMALL_BLIND + BIG_BLIND), 1 + RAISE_SIZE))
        else:
            raises = STACK * (seats if self.spec.params["carry_over"] else 1) // BIG_BLIND
        all_ins = seats - 1
        return len(self.game.variant.streets) + raises + all_ins

    @classmethod
    def players(cls) -> Mapping[str, Player]:
        return {**SIMPLE_PLAYERS, **BOTS, "reference": REFERENCE}
