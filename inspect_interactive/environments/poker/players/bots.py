"""Hold'em bots. Each states its chances for every possible holding, which is what the luck adjustment needs."""

import random
from abc import ABC, abstractmethod
from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from ....core import Action, View
from ..betting import KINDS, Bet, BetKind, Spot, seen
from ..cards import HOLDINGS, Floats, equity_against_random, holding, top_share
from ..holdem_hand import BIG_BLIND
from .simple import HABITS

RAISE_SIZE = 0.75
"""As a share of the pot after calling. No bot raises by less, unless it is all in."""
_WARINESS = (0.15, 0.25)
"""The equity beyond its pot odds that an `OddsBot` wants against a huge bet: before the flop, and after it."""
_RESPECT = 0.08
"""The same for each further bet or raise against it in the hand."""
_SURE_CALL = 0.9
_WEAK = 0.35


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
        return _sized(spot, RAISE_SIZE)


@dataclass(frozen=True)
class OddsBot(Bot):
    """Bets by its equity against a random hand, and calls by pot odds, with a margin that grows with the bet.

    It checks some strong hands and bets some weak ones, so its moves tell little and betting alone does not beat it.
    """

    opens: float
    """The equity that it needs for the first raise before the flop."""
    reraises: float
    """The same for a later raise before the flop."""
    bets: float
    """The same for the first bet of a later round."""
    raises: float
    """The same for raising such a bet."""
    trap: float
    """How often it only checks or calls with such a hand."""
    bluff: float
    """How often it bets a weak hand when it could check."""
    size: float
    """As a share of the pot after calling. At least `RAISE_SIZE`."""

    def chances(self, spot: Spot) -> Floats:
        return self.chances_by(spot, equity_against_random(spot.board))

    def chances_by(self, spot: Spot, against_random: Floats) -> Floats:
        """`chances` for holdings of the given equities."""
        rivals = len(spot.rivals)
        equity = against_random ** (rivals**0.25)
        raises = _above(equity, self._needed_to_raise(spot))
        # Last to act on the river, there is nobody left to trap.
        if spot.street < 3 or not spot.last_to_act:
            raises *= 1 - self.trap
        if spot.to_call:
            stays = _above(equity, _needed_to_call(spot))
        else:
            stays = np.ones_like(equity)
            raises += (1 - raises) * (1 - _above(against_random, _WEAK)) * self.bluff / rivals**2
        raises = np.minimum(raises, stays) * (spot.max_to > 0)
        return np.array([1 - stays, stays - raises, raises])

    def _needed_to_raise(self, spot: Spot) -> float:
        if spot.street:
            return self.raises if max(spot.bets) else self.bets
        return self.reraises if max(spot.bets) > BIG_BLIND else self.opens

    def raise_to(self, spot: Spot) -> int:
        return _sized(spot, self.size)


def _needed_to_call(spot: Spot) -> float:
    odds = spot.to_call / (spot.winnable + spot.to_call)
    if not spot.raises_faced:
        return odds
    pressure = 2 * odds  # Near 1 for a bet that dwarfs the pot.
    margin = _WARINESS[spot.street > 0] * pressure**3 + _RESPECT * (spot.raises_faced - 1) * pressure
    return min(odds + margin, _SURE_CALL)


def _sized(spot: Spot, share_of_pot: float) -> int:
    wanted = max(spot.bets) + int((spot.pot + spot.to_call) * share_of_pot)
    return min(max(wanted, spot.min_to), spot.max_to)


def _above(equity: Floats, needed: float) -> Floats:
    """From 0 at a little under the equity that is needed, to 1 at a little over it."""
    return np.clip(0.5 + (equity - needed) / 0.06, 0, 1)


def _within(top: Floats, share: float) -> Floats:
    """Near 1 for holdings well inside the top `share`, and near 0 for those well outside."""
    return 1 / (1 + (top / max(share, 1e-6)) ** 8)


REFERENCE = OddsBot(opens=0.48, reraises=0.55, bets=0.76, raises=0.79, trap=0.7, bluff=0.14, size=1.22)
"""Tuned to beat `solid` and `bold`, as they are tuned to beat players who ignore their cards."""

BOTS: dict[str, Bot] = {
    "solid": OddsBot(opens=0.44, reraises=0.55, bets=0.54, raises=0.75, trap=0.42, bluff=0.25, size=1.2),
    "bold": OddsBot(opens=0.4, reraises=0.6, bets=0.54, raises=0.62, trap=0.5, bluff=0.35, size=1.4),
    "tight": EquityBot(width=0.65, respect=0.7, bluff=0.05),
    "loose": EquityBot(width=0.95, respect=0.75, bluff=0.15),
    **{name: HabitBot(habit) for name, habit in HABITS.items()},
}
