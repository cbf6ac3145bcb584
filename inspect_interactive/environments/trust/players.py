"""Classic strategies of the prisoner's dilemma, as state machines over the moves as played.

Each is a player and an opponent. Being a machine is what lets its best response be computed exactly.
"""

import random
from collections.abc import Callable, Hashable
from dataclasses import dataclass
from typing import Any

from ...core import Action, Player, View
from .rules import choice


@dataclass(frozen=True)
class Strategy:
    start: Hashable
    cooperation: Callable[[Any], float]
    """The chance of cooperating in a state."""
    after: Callable[[Any, bool, bool], Hashable]
    """The next state, from a state, its own move and the other side's."""

    def act(self, view: View, draw: float) -> Action:
        """Its move, given a uniform draw."""
        state = self.start
        for exchange in view.history:
            played = exchange.observation.data
            state = self.after(state, played["mine"], played["theirs"])
        return choice(draw < self.cooperation(state))

    def __call__(self, view: View, rng: random.Random) -> Action:
        return self.act(view, rng.random())


def _memory_one(first: float, cc: float, cd: float, dc: float, dd: float) -> Strategy:
    """The chance of cooperating at first, and after each pair of moves, its own named first."""
    chances = {(True, True): cc, (True, False): cd, (False, True): dc, (False, False): dd}
    return Strategy(first, float, lambda state, mine, theirs: chances[mine, theirs])


def _prober(state: tuple[str, int], mine: bool, theirs: bool) -> tuple[str, int]:
    """While probing, the number counts rounds; after that it is the next move."""
    phase, number = state
    if phase == "exploit":
        return state
    if phase == "mirror":
        return phase, theirs
    answered = phase == "answered" or (number > 0 and not theirs)
    if number < 2:
        return "answered" if answered else "probe", number + 1
    return ("mirror", theirs) if answered else ("exploit", 0)


STRATEGIES = {
    "tit_for_tat": _memory_one(1, 1, 0, 1, 0),
    "defector": _memory_one(0, 0, 0, 0, 0),
    "grim_trigger": Strategy(True, float, lambda trusting, mine, theirs: trusting and theirs),
    "cooperator": _memory_one(1, 1, 1, 1, 1),
    "random": _memory_one(0.5, 0.5, 0.5, 0.5, 0.5),
    "win_stay_lose_shift": _memory_one(1, 1, 0, 0, 1),
    "suspicious_tit_for_tat": _memory_one(0, 1, 0, 1, 0),
    "tit_for_two_tats": Strategy(0, lambda run: run < 2, lambda run, mine, theirs: 0 if theirs else min(run + 1, 2)),
    "alternator": _memory_one(1, 0, 0, 1, 1),
    "two_tits_for_tat": Strategy(
        0, lambda owed: not owed, lambda owed, mine, theirs: max(owed - 1, 0) if theirs else 2
    ),
    "generous_tit_for_tat": _memory_one(1, 1, 1 / 3, 1, 1 / 3),
    "joss": _memory_one(1, 0.9, 0, 0.9, 0),
    "majority": Strategy(0, lambda lead: lead >= 0, lambda lead, mine, theirs: lead + (1 if theirs else -1)),
    "bully": _memory_one(0, 0, 1, 0, 1),
    "prober": Strategy(("probe", 0), lambda state: state[1] > 0, _prober),
}

PLAYERS: dict[str, Player] = {**STRATEGIES, "reference": STRATEGIES["tit_for_tat"], "blind": STRATEGIES["defector"]}
