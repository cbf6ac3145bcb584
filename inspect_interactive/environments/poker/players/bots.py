"""Hold'em bots. Each states its chances for every possible holding, which is what the luck adjustment needs."""

import random
from abc import ABC, abstractmethod
from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from ....core import Action, View
from ..betting import KINDS, Bet, BetKind, Spot, seen
from ..cards import HOLDINGS, Floats, holding, top_share
from .simple import HABITS

RAISE_SIZE = 0.75
"""As a share of the pot after calling. No bot raises by less, unless it is all in."""


class Bot(ABC):
    """A player whose move depends on its own cards, the spot and fresh randomness, and on nothing else."""

    @abstractmethod
    def chances(self, spot: Spot) -> Floats:
        """A row for each of `KINDS` and a column for each of `HOLDINGS`."""

    @abstractmethod
    def raise_to(self, spot: Spot) -> int:
        """The size of a raise, whatever the cards."""

    def move(self, spot: Spot, kind: BetKind) -> Bet:
        return Bet(kind, self.raise_to(spot) if kind == "raise" else 0)

    def choose(self, spot: Spot, hole: tuple[str, ...], rng: random.Random) -> Bet:
        (kind,) = rng.choices(KINDS, self.chances(spot)[:, holding(hole)].tolist())
        return self.move(spot, kind)

    def __call__(self, view: View, rng: random.Random) -> Action:
        spot, hole = seen(view)
        return spot.action(self.choose(spot, hole, rng))


@dataclass(frozen=True)
class HabitBot(Bot):
    habit: Callable[[Spot], Bet]

    def chances(self, spot: Spot) -> Floats:
        chances = np.zeros((len(KINDS), len(HOLDINGS.key)))
        chances[KINDS.index(self.habit(spot).kind)] = 1
        return chances

    def raise_to(self, spot: Spot) -> int:
        return self.habit(spot).to


@dataclass(frozen=True)
class EquityBot(Bot):
    """Ranks its holding by equity, and plays a top share that shrinks with rivals, raises and the price."""

    width: float
    """The share of holdings that it plays heads-up for the price of the small blind."""
    respect: float
    """What is left of that share after each bet or raise against it."""
    bluff: float
    """How often it bets a weak holding when it could check."""

    def chances(self, spot: Spot) -> Floats:
        top = top_share(spot.board)
        share = self.width * self.respect**spot.raises_faced / len(spot.rivals) ** 0.65
        if spot.to_call:
            if spot.raises_faced:
                share *= min(1.5, max(0, spot.winnable / spot.to_call - 1) ** 0.3)
            stays = _within(top, share)
            raises = _within(top, share * (0.2 if spot.raises_faced else 0.65))
        else:
            stays = np.ones_like(top)
            raises = _within(top, share * 0.55)
            raises += (1 - raises) * self.bluff / len(spot.rivals)
        raises *= spot.max_to > 0
        return np.stack([1 - stays, stays - raises, raises])

    def raise_to(self, spot: Spot) -> int:
        wanted = max(spot.bets) + int((spot.pot + spot.to_call) * RAISE_SIZE)
        return min(max(wanted, spot.min_to), spot.max_to)


def _within(top: Floats, share: float) -> Floats:
    """Near 1 for holdings well inside the top `share`, and near 0 for those well outside."""
    return 1 / (1 + (top / max(share, 1e-6)) ** 8)


BOTS: dict[str, Bot] = {
    "tight": EquityBot(width=0.65, respect=0.7, bluff=0.05),
    "loose": EquityBot(width=0.95, respect=0.75, bluff=0.15),
    **{name: HabitBot(habit) for name, habit in HABITS.items()},
}
