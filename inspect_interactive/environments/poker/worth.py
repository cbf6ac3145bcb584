"""Rough and exact values of a hold'em hand, as the luck adjustment needs them."""

import json
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from importlib.resources import files

import numpy as np
from numpy.typing import NDArray

from .betting import Bet, Spot
from .cards import Floats

# These only decide how much variance goes. No choice of them can bias the adjustment.
_STAYS = 0.35
"""The chance that a rival who has yet to match the bet will."""
_GROWTH = (0.0, 0.8, 1.6, 2.0, 2.0)
"""What a sure winner still gains, in pots, by the number of betting rounds to come."""
_FACING_TERMS, _BET_TERMS = 7, 8
FEATURES = 1 + 2 * _FACING_TERMS + 3 * _BET_TERMS

PLAIN_WEIGHTS = np.array([1.0, *2 * [1, *[0] * (_FACING_TERMS - 1)], *3 * [1, *[0] * (_BET_TERMS - 1)]])
"""Fold when that is better, and win more with an edge. Fitting starts from here."""


@cache
def fitted_weights(all_bots: bool) -> Floats:
    """As scripts/poker_weights.py fits them. Equity means another thing against a range than against known cards."""
    weights = json.loads(files(__package__).joinpath("weights.json").read_text("utf-8"))
    return np.array(weights["ranges" if all_bots else "cards"])


@dataclass(frozen=True)
class Stakes:
    """The chips at a moment of the hand."""

    invested: tuple[int, ...]
    stacks: tuple[int, ...]
    folded: tuple[bool, ...]
    street: int
    round_over: bool = False

    @classmethod
    def before(cls, spot: Spot) -> "Stakes":
        return cls(spot.invested, spot.stacks, spot.folded, spot.street)

    @classmethod
    def after(cls, spot: Spot, move: Bet) -> "Stakes":
        mover = spot.position
        paid = {"fold": 0, "call": spot.to_call, "raise": move.to - spot.bets[mover]}[move.kind]
        invested, stacks, folded = list(spot.invested), list(spot.stacks), list(spot.folded)
        invested[mover] += paid
        stacks[mover] -= paid
        folded[mover] = move.kind == "fold"
        round_over = spot.last_to_act and move.kind != "raise"
        return cls(tuple(invested), tuple(stacks), tuple(folded), spot.street, round_over)

    def rivals(self, position: int) -> list[int]:
        return [other for other, folded in enumerate(self.folded) if not folded and other != position]

    def features(self, position: int, equities: Mapping[int, Floats], against_random: Floats) -> Floats:
        """Terms whose weighted sum guesses what a position will win, a row for each of several cases.

        `equities` is against each rival alone. `against_random` is how good the cards look, which is what players
        tend to act on. Column 0 is the worth of calling and then checking to a showdown. The rest allow for folding
        and for later bets, and vanish where neither can happen.
        """
        features = np.zeros((len(against_random), FEATURES))
        rivals, sunk = self.rivals(position), self.invested[position]
        if not rivals:
            features[:, 0] = sum(self.invested) - sunk
            return features
        depths = [invested + stack for invested, stack in zip(self.invested, self.stacks, strict=True)]
        depth = min(depths[position], max(depths[rival] for rival in rivals))
        level = min(max(self.invested), depth)
        pot = float(level + sum(min(chips, level) for other, chips in enumerate(self.invested) if other != position))
        unbeaten, odds_against = np.ones(len(features)), np.zeros(len(features))
        for rival in rivals:
            owed = max(0, min(level, depths[rival]) - self.invested[rival])
            stays = _STAYS if owed else 1.0
            pot += stays * owed
            unbeaten *= 1 - stays * (1 - equities[rival])
            odds_against += stays * (1 - equities[rival]) / (equities[rival] + 1e-9)
        # Before the flop, beating one rival and beating the next go together; later they hardly do.
        equity = unbeaten if self.street else 1 / (1 + odds_against)
        features[:, 0] = equity * pot - level
        rounds = 4 - self.street - self.round_over
        to_come = min(depth - level, pot * _GROWTH[rounds])
        edge, looks = 2 * equity - 1, against_random**3
        if level > sunk:
            saved, start = -sunk - features[:, 0], 1 + _FACING_TERMS * bool(self.street)
            folding = np.maximum(saved, 0), saved, saved * looks, saved * looks**3
            going_on = np.multiply((looks, looks * edge, looks**3 * edge), to_come)
            features[:, start : start + _FACING_TERMS] = np.transpose([*folding, *going_on])
        if to_come:
            start = 1 + 2 * _FACING_TERMS + _BET_TERMS * (min(rounds, 3) - 1)
            terms = np.maximum(edge, 0) ** 2, edge**0, edge, edge**3, looks, looks * edge, looks**3, looks**3 * edge
            features[:, start : start + _BET_TERMS] = np.transpose(terms) * to_come
        return features

    def showdown(self, position: int, strengths: Mapping[int, NDArray[np.int16]]) -> Floats:
        """What a position wins, side pots included, in each of many showdowns. Odd chips are split too."""
        own = strengths[position]
        won, paid = np.full(len(own), -float(self.invested[position])), 0
        for level in sorted({min(self.invested[other], self.invested[position]) for other in strengths}):
            pot = sum(min(chips, level) - min(chips, paid) for chips in self.invested)
            eligible = np.stack([strengths[other] for other in strengths if self.invested[other] >= level])
            best = eligible.max(0)
            won += pot * (own == best) / (eligible == best).sum(0)
            paid = level
        return won
