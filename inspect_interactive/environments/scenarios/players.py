"""Scripted players for any scenario."""

import random

from ...core import Action, Player, View
from .model import model_of
from .position import Position


def reference(view: View, rng: random.Random) -> Action:
    """The optimal move where the search can reach the end of the case, and otherwise the best by looking ahead."""
    return Action(_position(view).plan().best)


def blind(view: View, rng: random.Random) -> Action:
    """The decision that is worth most on the opening facts."""
    values = _position(view).plan().values
    decisions = [spec.name for spec in view.brief.actions if spec.final and spec.name in values]
    return Action(max(decisions, key=lambda name: round(values[name], 9)))


def random_player(view: View, rng: random.Random) -> Action:
    """Any legal action or decision."""
    position = _position(view)
    legal = [spec for spec in view.brief.actions if spec.cost <= position.budget_left and position.allows(spec.name)]
    return Action(rng.choice(legal).name)


def _position(view: View) -> Position:
    model = model_of(view.brief.public["scenario"], view.brief.opening.data["visible"])
    position = Position.opening(model, view.brief.budget or 0)
    for action, reply in view.evidence():
        position = position.after(action, reply)
    return position


PLAYERS: dict[str, Player] = {"reference": reference, "blind": blind, "random": random_player}
