"""Scripted players of `ui2html`. They know the generator's templates, and not its draws."""

import random
from typing import Any

from ...core import Action, Player, View
from ...core.seeds import stream
from .targets import Looks, build_page, features


def question(clause: str) -> str:
    return f"In the target, is it true that {clause}?"


def reference(view: View, rng: random.Random) -> Action:
    """Ask about each untold feature in turn while showing the first guess, then submit what was learnt."""
    told = _told(view)
    replies = {action.args["question"]: reply.data["verdict"] for action, reply in view.evidence()}
    looks: Looks = dict(told["looks"])
    for name, values in features(told["kind"]).items():
        if name in looks:
            continue
        for value, clause in values.items():
            looks[name] = value
            if value == list(values)[-1] or replies.get(question(clause)) == "yes":
                break
            if question(clause) not in replies:
                if view.budget_left:
                    return Action("revise", {"html": _page(told, told["looks"]), "question": question(clause)})
                break
    return Action("submit", {"html": _page(told, looks)})


def blind(view: View, rng: random.Random) -> Action:
    """Submit what the request says, with the first value of every other feature."""
    told = _told(view)
    return Action("submit", {"html": _page(told, told["looks"])})


def blank(view: View, rng: random.Random) -> Action:
    """Submit an empty page: the floor for the similarity, and a test of the judge."""
    return Action("submit", {"html": "<!doctype html>"})


def _told(view: View) -> dict[str, Any]:
    if not view.brief.public:
        raise ValueError("This scripted player can only play generated pages. Use scripted/blank, or name a model.")
    return view.brief.public


def _page(told: dict[str, Any], known: Looks) -> str:
    looks = {name: next(iter(values)) for name, values in features(told["kind"]).items()} | known
    return build_page(told["kind"], told["topic"], told["brand"], looks, stream("ui2html.player"))


PLAYERS: dict[str, Player] = {"reference": reference, "blind": blind, "blank": blank}
