"""Scripted players for `necessity`. An exchange in the current context means that the pruning is due."""

import random

from ...core import Action, View
from ..deduction.telling import Telling
from .evidence import REMOVE, read, removable


def reference(view: View, rng: random.Random) -> Action:
    """Gives the likeliest answer on the evidence, and prunes it to a minimal sufficient list."""
    telling = Telling.of(view.brief)
    game, evidence = telling.game, read(telling, view.brief.opening)
    if view.history:
        return Action(REMOVE, {"numbers": [place + 1 for place in removable(game, evidence)]})
    return telling.submit(game.likeliest(game.fitting(evidence))[0])


def random_pruning(view: View, rng: random.Random) -> Action:
    """Answers as the reference does, but removes each item on the toss of a coin."""
    if view.history:
        return Action(REMOVE, {"numbers": [number for number in _numbers(view) if rng.random() < 0.5]})
    return reference(view, rng)


def blind(view: View, rng: random.Random) -> Action:
    """Reads no evidence: gives the answer that the rules make likeliest, and removes everything."""
    if view.history:
        return Action(REMOVE, {"numbers": list(_numbers(view))})
    telling = Telling.of(view.brief)
    return telling.submit(telling.game.likeliest(telling.game.rows)[0])


def _numbers(view: View) -> range:
    return range(1, len(view.brief.opening.data["evidence"]) + 1)
