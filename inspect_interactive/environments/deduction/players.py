"""Scripted players for every game of `deduction`."""

import random

from ...core import Action, View
from .game import DeductionGame, Evidence, Query
from .search import best_move, planned_move
from .telling import ANSWER_COST, Telling


def reference(view: View, rng: random.Random) -> Action:
    """Asks the best probe that it finds, and answers once the answer is settled or nothing more can be asked."""
    telling = Telling.of(view.brief)
    game = telling.game
    evidence = _read(telling, view)
    rows = game.fitting(evidence)
    menu = _affordable(telling, view)
    if menu and len(rows) and not game.settled(rows):
        move = _next_in_plan(game, evidence)
        if move is None or move.probe not in menu:
            move = best_move(game, rows, menu)
        if move is not None:
            return telling.ask(move)
    return blind(view, rng)


def random_probes(view: View, rng: random.Random) -> Action:
    """Spends the budget on random legal probes, then reasons perfectly from their replies."""
    telling = Telling.of(view.brief)
    menu = _affordable(telling, view)
    return telling.ask(telling.game.random_move(rng.choice(menu), rng)) if menu else blind(view, rng)


def blind(view: View, rng: random.Random) -> Action:
    """Gives the likeliest answer now. Of contradictory evidence it keeps the beginning."""
    telling = Telling.of(view.brief)
    evidence = _read(telling, view)
    while not len(rows := telling.game.fitting(evidence)):
        evidence = evidence[:-1]
    return telling.submit(telling.game.likeliest(rows)[0])


def _read(telling: Telling, view: View) -> Evidence:
    return tuple((telling.read_move(action), reply.data["code"]) for action, reply in view.evidence())


def _affordable(telling: Telling, view: View) -> list[str]:
    left = view.budget_left
    offers = zip(telling.game.probes, view.brief.actions, strict=False)
    return [key for key, action in offers if left is None or action.cost + ANSWER_COST <= left]


def _next_in_plan(game: DeductionGame, evidence: Evidence) -> Query | None:
    """The first move of the clean game whose reply is not known yet; None if another player strayed from it."""
    rows, known = game.fitting(evidence), dict(evidence)
    path: Evidence = ()
    while (move := planned_move(game, path)) is not None:
        if move not in known:
            replies = game.column(move, rows)
            if (replies != replies[0]).any():
                break
            known[move] = int(replies[0])
        path = (*path, (move, known[move]))
    return move if dict(evidence).keys() <= dict(path).keys() else None
