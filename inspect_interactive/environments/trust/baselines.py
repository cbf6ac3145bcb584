"""The luck of a match, and what other players would have made of the same luck."""

import random
from collections.abc import Callable, Hashable, Iterator
from dataclasses import dataclass
from functools import lru_cache
from itertools import product

from .players import STRATEGIES, Strategy
from .rules import Terms

RIVALS = ("tit_for_tat", "grim_trigger")
"""Neither plays at random."""


@dataclass(frozen=True)
class Luck:
    """The chance events of one round."""

    flipped: tuple[bool, bool]
    draw: float
    """The scripted opponent cooperates if this is below its chance of cooperating."""


def schedule(terms: Terms, rng: random.Random) -> list[Luck]:
    """One entry a round. Each round takes four draws under any terms, so a higher `delta` only extends a match."""
    rounds: list[Luck] = []
    while len(rounds) < terms.max_rounds:
        rounds.append(Luck((rng.random() < terms.flip, rng.random() < terms.flip), rng.random()))
        if rng.random() >= terms.delta:
            break
    return rounds


def baseline_totals(opponent: str, terms: Terms, rounds: list[Luck]) -> dict[str, float]:
    """The points of the best response and of each rival, on this schedule."""
    players = {"best_response": best_response(opponent, terms), **{name: STRATEGIES[name] for name in RIVALS}}
    return {name: total(player, STRATEGIES[opponent], terms, rounds) for name, player in players.items()}


def total(player: Strategy, opponent: Strategy, terms: Terms, rounds: list[Luck]) -> float:
    """The points of a player that leaves nothing to chance."""
    points, my_state, their_state = 0.0, player.start, opponent.start
    for luck in rounds:
        mine = bool(player.cooperation(my_state)) != luck.flipped[0]
        theirs = (luck.draw < opponent.cooperation(their_state)) != luck.flipped[1]
        points += terms.payoff(mine, theirs)
        my_state, their_state = player.after(my_state, mine, theirs), opponent.after(their_state, theirs, mine)
    return points


@lru_cache(maxsize=64)
def best_response(name: str, terms: Terms) -> Strategy:
    """The play with the most expected points, by backward induction.

    It knows the opponent's strategy and the terms, but not the horizon or any other draw. Ties go to cooperation.
    """
    opponent = STRATEGIES[name]
    reachable = [{opponent.start}]
    for _ in range(terms.max_rounds):
        moves = product(reachable[-1], (True, False), (True, False))
        reachable.append({opponent.after(state, theirs, mine) for state, theirs, mine in moves})
    later = dict.fromkeys(reachable.pop(), 0.0)
    cooperates: dict[tuple[int, Hashable], bool] = {}
    for played in reversed(range(terms.max_rounds)):
        values = {}
        for state in reachable[played]:
            cooperate, defect = (_worth(move, state, opponent, terms, later.__getitem__) for move in (True, False))
            cooperates[played, state] = cooperate >= defect - 1e-12 * abs(defect)
            values[state] = max(cooperate, defect)
        later = values
    return Strategy(
        (0, opponent.start),
        cooperates.__getitem__,
        lambda known, mine, theirs: (known[0] + 1, opponent.after(known[1], theirs, mine)),
    )


def _worth(move: bool, state: Hashable, opponent: Strategy, terms: Terms, later: Callable[[Hashable], float]) -> float:
    return sum(
        my_chance
        * their_chance
        * (terms.payoff(mine, theirs) + terms.delta * later(opponent.after(state, theirs, mine)))
        for mine, my_chance in _as_played(move, terms.flip)
        for theirs, their_chance in _as_played(opponent.cooperation(state), terms.flip)
    )


def _as_played(cooperation: float, flip: float) -> Iterator[tuple[bool, float]]:
    chance = cooperation * (1 - flip) + (1 - cooperation) * flip
    yield True, chance
    yield False, 1 - chance
