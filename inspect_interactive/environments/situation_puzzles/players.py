"""Scripted players for situation puzzles. No script can solve one: these try out a judge, and show the floor."""

import random

from ...core import Action, Player, View

_THEMES = (
    "Someone was being deceived on purpose.",
    "Someone acted out of kindness.",
    "Money is part of the explanation.",
    "An animal is part of the explanation.",
    "Someone's health is part of the explanation.",
    "The weather or the season is part of the explanation.",
    "A machine or a device is part of the explanation.",
    "Someone who is not mentioned is part of the explanation.",
)


def checklist(view: View, rng: random.Random) -> Action:
    """Asks about a fixed list of themes, then submits those that were confirmed."""
    evidence = view.evidence()
    if view.budget_left and len(evidence) < len(_THEMES):
        return Action("ask", {"question": f"Is this true? {_THEMES[len(evidence)]}"})
    confirmed = [theme for theme, (_, reply) in zip(_THEMES, evidence, strict=False) if reply.data["verdict"] == "yes"]
    return Action("submit", {"answer": " ".join(confirmed)}) if confirmed else blind(view, rng)


def blind(view: View, rng: random.Random) -> Action:
    """An answer that explains nothing. A judge who accepts it is too lenient."""
    return Action("submit", {"answer": "It was all a misunderstanding, and there is an innocent explanation."})


PLAYERS: dict[str, Player] = {"reference": checklist, "blind": blind}
