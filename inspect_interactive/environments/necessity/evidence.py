"""Lists of evidence about a deduction game: what they settle, and how a player is shown them."""

from collections.abc import Sequence

from ...core import Action, Observation
from ...core.belief import Codes
from ..deduction.game import DeductionGame, Evidence
from ..deduction.telling import Telling

REMOVE = "remove_evidence"


def removable(game: DeductionGame, evidence: Evidence) -> list[int]:
    """Places that can go together and leave a minimal sufficient list. Empty if it is minimal or insufficient.

    This drops each item in turn if the rest still settles the answer. Halving shares the filtering between items.
    """

    def narrowed(rows: Codes, places: Sequence[int]) -> Codes:
        for move, code in (evidence[place] for place in places):
            rows = rows[game.column(move, rows) == code]
        return rows

    def among(places: range, rows: Codes) -> list[int]:
        if game.settled(rows):
            return list(places)
        if len(places) < 2:
            return []
        early, late = places[: len(places) // 2], places[len(places) // 2 :]
        dropped = among(early, narrowed(rows, late))
        return dropped + among(late, narrowed(rows, [place for place in early if place not in dropped]))

    return among(range(len(evidence)), game.rows)


def lines(telling: Telling, evidence: Evidence) -> list[str]:
    """The items in words, numbered from 1."""
    asked = [(telling.ask(move), code) for move, code in evidence]
    return [f"{n}. {action} -> {telling.observation(action, code).text}" for n, (action, code) in enumerate(asked, 1)]


def shown(telling: Telling, evidence: Evidence) -> Observation:
    """The opening of a context. Both solves get the same form, so the second learns nothing of the first."""
    items = "\n".join(lines(telling, evidence)) or "(none)"
    asked = [(telling.ask(move), code) for move, code in evidence]
    data = [{"query": action.name, "args": action.args, "code": code} for action, code in asked]
    return Observation(f"Evidence:\n{items}\n\nSubmit your answer.", {"evidence": data})


def read(telling: Telling, opening: Observation) -> Evidence:
    """The inverse of `shown`."""
    items = opening.data["evidence"]
    return tuple((telling.read_move(Action(item["query"], item["args"])), item["code"]) for item in items)
