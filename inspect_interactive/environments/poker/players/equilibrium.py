"""Equilibrium play in Kuhn and Leduc poker, from the tables that scripts/poker_equilibria.py solves."""

import json
import random
from collections.abc import Mapping
from functools import cache
from importlib.resources import files

from ....core import Action, View
from ..betting import Bet, BetKind, seen
from ..limit import situation

MixedStrategy = Mapping[str, Mapping[BetKind, float]]
"""The chance of each kind of move, by `situation`."""


@cache
def equilibrium(variant: str) -> MixedStrategy:
    strategies: dict[str, MixedStrategy] = json.loads(files(__package__).joinpath("equilibria.json").read_text("utf-8"))
    return strategies[variant]


def equilibrium_player(view: View, rng: random.Random) -> Action:
    spot, (hole,) = seen(view)
    chances = equilibrium(view.brief.public["variant"])[situation(hole, spot.board, spot.line)]
    (kind,) = rng.choices(list(chances), list(chances.values()))
    return spot.action(Bet(kind, spot.max_to if kind == "raise" else 0))
