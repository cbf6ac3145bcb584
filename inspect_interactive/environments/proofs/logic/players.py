"""Players of the `logic` track."""

import random

from ....core import Action, Player, View
from .claims import Claim, Worlds, write_claim
from .kinds import puzzle_of
from .puzzle import Puzzle, members


def reference(view: View, rng: random.Random) -> Action:
    """Halves the remaining worlds with every question, which no strategy betters in the worst case."""
    puzzle, worlds = _remaining(view)
    if worlds.bit_count() > 1 and _may_ask(view):
        return _ask(_selecting(puzzle, worlds, worlds.bit_count() // 2))
    return _guess(puzzle, worlds, rng)


def shortcut(view: View, rng: random.Random) -> Action:
    """Asks about each variable in turn, skipping those already settled, then names a world that fits."""
    puzzle, worlds = _remaining(view)
    if worlds.bit_count() > 1 and _may_ask(view):
        return _ask(next(name for name, holds in puzzle.variables.items() if worlds & holds not in (0, worlds)))
    return _guess(puzzle, worlds, rng)


def blind(view: View, rng: random.Random) -> Action:
    """Names a world that fits the clues."""
    return _guess(*_remaining(view), rng)


def at_random(view: View, rng: random.Random) -> Action:
    """Asks random claims, then names any world."""
    puzzle = _puzzle(view)
    if _may_ask(view):
        return _ask([rng.choice(("and", "or", "xor")), *rng.sample(list(puzzle.variables), 2)])
    return Action("submit", puzzle.answer(rng.randrange(puzzle.size)))


def _puzzle(view: View) -> Puzzle:
    return puzzle_of(view.brief.public["kind"], view.brief.public["level"])


def _remaining(view: View) -> tuple[Puzzle, Worlds]:
    puzzle = _puzzle(view)
    worlds = puzzle.fitting(view.brief.public["clues"])
    for action, reply in view.evidence():
        if action.name == "ask":
            holds = puzzle.read(action.args["claim"])
            worlds &= holds if reply.data["code"] else ~holds
    return puzzle, worlds


def _selecting(puzzle: Puzzle, worlds: Worlds, count: int) -> Claim:
    """A claim that holds in exactly `count` of the worlds, which must be some but not all of them."""
    parts: list[tuple[Claim, Worlds]] = []
    for name, holds in puzzle.variables.items():
        if worlds & holds not in (0, worlds):
            parts += [(name, worlds & holds), (["not", name], worlds & ~holds)]
    literal, part = min(parts, key=lambda option: abs(option[1].bit_count() - count))
    missing = count - part.bit_count()
    if missing > 0:
        return ["or", literal, _selecting(puzzle, worlds ^ part, missing)]
    return ["and", literal, _selecting(puzzle, part, count)] if missing else literal


def _may_ask(view: View) -> bool:
    return view.budget_left is None or view.budget_left > 1


def _ask(claim: Claim) -> Action:
    return Action("ask", {"claim": write_claim(claim)})


def _guess(puzzle: Puzzle, worlds: Worlds, rng: random.Random) -> Action:
    return Action("submit", puzzle.answer(rng.choice(members(worlds) or [0])))


PLAYERS: dict[str, Player] = {"reference": reference, "blind": blind, "random": at_random, "shortcut": shortcut}
