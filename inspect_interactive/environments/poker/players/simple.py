"""Players that ignore their cards, and so suit every variant."""

import random

from ....core import Action, Player, View
from ..betting import Bet, Spot, seen


def always_fold(spot: Spot) -> Bet:
    return spot.passive


def calling_station(spot: Spot) -> Bet:
    return Bet("call")


def always_all_in(spot: Spot) -> Bet:
    """In a fixed-limit game, the largest bet there is."""
    return Bet("raise", spot.max_to) if spot.max_to else Bet("call")


HABITS = {habit.__name__: habit for habit in (always_fold, calling_station, always_all_in)}


def _by_habit(name: str) -> Player:
    def player(view: View, rng: random.Random) -> Action:
        spot, _ = seen(view)
        return spot.action(HABITS[name](spot))

    return player


def _at_random(view: View, rng: random.Random) -> Action:
    """Any legal kind of move, with a raise of up to about the pot."""
    spot, _ = seen(view)
    kind = rng.choice(spot.kinds)
    to = rng.randint(spot.min_to, min(spot.max_to, spot.min_to + spot.pot)) if kind == "raise" else 0
    return spot.action(Bet(kind, to))


def _raiser(view: View, rng: random.Random) -> Action:
    """The smallest bet or raise, whenever nobody has bet in this round. It folds to a bet."""
    spot, _ = seen(view)
    is_unopened = "r" not in spot.line.rpartition("/")[2]
    return spot.action(Bet("raise", spot.min_to) if is_unopened and spot.max_to else spot.passive)


SIMPLE_PLAYERS: dict[str, Player] = {
    **{name: _by_habit(name) for name in HABITS},
    "blind": _by_habit("calling_station"),
    "raiser": _raiser,
    "random": _at_random,
}
