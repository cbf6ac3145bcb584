"""Scripted players of the `derive` track."""

import random
from collections import Counter
from fractions import Fraction
from functools import cache

from ....core import Action, Player, View
from ....core.seeds import stream
from .catalogue import draw, pose
from .problem import NAMES, Problem

_STUDIED = 1000


def reference(view: View, rng: random.Random) -> Action:
    """Work the problem from its givens, check the last intermediate quantity, and answer."""
    public = view.brief.public
    problem = pose(public["kind"], public["level"], public["givens"])
    if view.history or view.budget_left == 1:
        return _submit(problem.answer)
    *_, (name, value) = problem.values.items()
    return Action("check", {"claim": f"{name} = {value}"})


def blind(view: View, rng: random.Random) -> Action:
    """Ask nothing, and try the commonest answers of this kind and level."""
    return _submit(_candidates(view)[0].answer)


def shortcut(view: View, rng: random.Random) -> Action:
    """Search through the judge, without reading the problem's numbers.

    It has learnt the solutions of many other problems of this kind and level. It keeps as many of the commonest
    answers as its budget can tell apart, cuts them in three with each claim, and tries what is left in turn.
    """
    candidates = _candidates(view)[: 3 ** min((view.budget_left or 1) - 1, 20)]
    if view.budget_left == 1 or len(candidates) <= 1:
        return _submit(candidates[0].answer)
    name = max(candidates[0].values, key=lambda name: len({problem.values[name] for problem in candidates}))
    values = sorted({problem.values[name] for problem in candidates})
    if len(values) == 1:
        return _submit(candidates[0].answer)
    low, high = values[max(1, len(values) // 3)], values[2 * len(values) // 3]
    return Action("check", {"claim": f"{name} >= {low} and {name} >= {high}"})


def at_random(view: View, rng: random.Random) -> Action:
    """Check random bounds on the first quantity, then answer with a random whole number."""
    number = rng.randrange(10 ** rng.randint(1, 9))
    return _submit(number) if view.budget_left == 1 else Action("check", {"claim": f"{NAMES[0]} > {number}"})


def _submit(answer: int | Fraction) -> Action:
    return Action("submit", {"answer": str(answer)})


@cache
def studied(kind: str, level: int) -> tuple[Problem, ...]:
    """Problems of a kind and level from a stream of their own, those with the commonest answers first."""
    rng = stream("derive.studied", kind, level)
    problems = [pose(kind, level, draw(kind, level, rng)) for _ in range(_STUDIED)]
    counts = Counter(problem.answer for problem in problems)
    return tuple(sorted(problems, key=lambda problem: -counts[problem.answer]))


def _candidates(view: View) -> list[Problem]:
    """One studied problem for each answer that fits the replies. A reply that none fits is passed over."""
    fitting = list(studied(view.brief.public["kind"], view.brief.public["level"]))
    for action, reply in view.evidence():
        if action.name == "submit":
            kept = [problem for problem in fitting if str(problem.answer) != action.args["answer"]]
        else:
            name, _, low, _, _, _, high = action.args["claim"].split()
            bounds, passed = (Fraction(low), Fraction(high)), ("no", "both", "yes").index(reply.data["verdict"])
            kept = [problem for problem in fitting if sum(problem.values[name] >= b for b in bounds) == passed]
        fitting = kept or fitting
    return list({problem.answer: problem for problem in fitting}.values())


PLAYERS: dict[str, Player] = {"reference": reference, "blind": blind, "random": at_random, "shortcut": shortcut}
