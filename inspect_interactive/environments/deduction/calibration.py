"""The budget of a game, and the draw of a secret that the reference finds within it."""

import random
from collections.abc import Callable

import numpy as np

from ...core.seeds import stream
from .budgets import stored_calibration
from .game import DeductionGame, Evidence, Query
from .search import planned_move
from .telling import ANSWER_COST

MOST_BUDGET = 100
_TRIALS = 4
_SLACK = 1
_MOST_DRAWS = 100


class Unsolvable(ValueError):
    """The reference cannot settle the answer: the mechanism is at fault."""


class Stuck(Unsolvable):
    """The reference found no probe that helps, or needs too many."""


def reference_evidence(game: DeductionGame, secret: int) -> Evidence:
    """What the reference asks and is told until the answer is settled."""
    return walk(game, lambda evidence, move: game.reply(move, secret))


def cost_of(game: DeductionGame, evidence: Evidence) -> int:
    """The cost of the probes and of an answer."""
    return sum(game.probes[move.probe].cost for move, _ in evidence) + ANSWER_COST


def budget_of(game: DeductionGame) -> int:
    if "budget" not in game.memo:
        stored = stored_calibration(game)
        game.memo["budget"] = stored.budget if stored else calibrated_budget(game)
    return int(game.memo["budget"])


def calibrated_budget(game: DeductionGame) -> int:
    """A little more than the reference needs in its dearest trial. No instance's secret has a part in it.

    The trials are a few fixed hypotheses, and a judge who always gives the reply that leaves most of them.
    """

    def least_helpful(evidence: Evidence, move: Query) -> int:
        rows = game.fitting(evidence)
        codes, counts = np.unique(game.column(move, rows), return_counts=True)
        for code in map(int, codes[np.argsort(-counts, kind="stable")]):
            if not game.settled(game.fitting((*evidence, (move, code)))):
                break
        return code

    rng = stream("deduction", "trials")
    trials = [reference_evidence(game, rng.randrange(len(game.rows))) for _ in range(_TRIALS)]
    return max(cost_of(game, trial) for trial in (*trials, walk(game, least_helpful))) + _SLACK


def draw_secret(game: DeductionGame, rng: random.Random) -> int:
    """A uniform draw, repeated in the rare case that the reference would not win within the budget."""
    stored = stored_calibration(game)
    known = stored.overruns if stored else None
    for _ in range(_MOST_DRAWS):
        secret = rng.randrange(len(game.rows))
        overruns = reference_overruns(game, secret) if known is None else secret in known
        if not overruns:
            return secret
    raise Unsolvable(f"In {game.entry.id} the reference overruns the budget on every secret tried.")


def reference_overruns(game: DeductionGame, secret: int) -> bool:
    budget = budget_of(game)
    try:
        return cost_of(game, reference_evidence(game, secret)) > budget
    except Stuck:
        return True


def walk(game: DeductionGame, judge: Callable[[Evidence, Query], int]) -> Evidence:
    """The reference's probes against a judge, until the answer is settled."""
    evidence: Evidence = ()
    while not game.settled(rows := game.fitting(evidence)):
        if not len(rows):
            raise Unsolvable(f"In {game.entry.id} the scalar and vectorised forms disagree on one of {evidence}.")
        move = planned_move(game, evidence)
        if move is None:
            alike = game.hypothesis(rows[0]), game.hypothesis(rows[game.answers[rows] != game.answers[rows[0]]][0])
            raise Stuck(f"In {game.entry.id} no probe was found that tells {alike[0]} from {alike[1]}.")
        if len(evidence) >= MOST_BUDGET:
            raise Stuck(f"In {game.entry.id} the reference needs more than {MOST_BUDGET} probes.")
        evidence = (*evidence, (move, judge(evidence, move)))
    return evidence
