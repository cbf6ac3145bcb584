"""Scripted players for InteractComp. No script can play it well: these try out a set-up, and show the floor."""

import random

from ...core import Action, Player, View

_QUESTIONS = (
    "Is it a person?",
    "Is it a place?",
    "Is it an organisation?",
    "Is it a creative work?",
    "Did it exist before 1950?",
)


def top_hit(view: View, rng: random.Random) -> Action:
    """Searches for the request, asks a fixed list of questions, and submits the title of the first result."""
    offered = {action.name for action in view.brief.actions}
    plan = [Action("search", {"query": view.brief.opening.data["request"][:400]})]
    plan += [Action("ask", {"question": question}) for question in _QUESTIONS]
    plan = [action for action in plan if action.name in offered]
    evidence = view.evidence()
    if len(evidence) < len(plan) and (view.budget_left or 0) > 1:
        return plan[len(evidence)]
    titles = [title for _, reply in evidence for title in reply.data.get("titles", ()) if title]
    return Action("submit", {"answer": titles[0], "confidence": 10}) if titles else _no_answer()


def blind(view: View, rng: random.Random) -> Action:
    """Names nothing, after any questions that the mode forces. A judge who accepts that is too lenient."""
    asked = len(view.evidence())
    if asked < view.brief.public["min_asks"] and (view.budget_left or 0) > 1:
        return Action("ask", {"question": _QUESTIONS[asked % len(_QUESTIONS)]})
    return _no_answer()


def _no_answer() -> Action:
    return Action("submit", {"answer": "I cannot tell.", "confidence": 0})


PLAYERS: dict[str, Player] = {"reference": top_hit, "blind": blind}
