"""Scripted players for `clarify`. They know an entry only once it has been shown to them."""

import random
import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from ...core import Action, Player, View


@dataclass(frozen=True)
class _Entry:
    name: str
    readers: int
    details: dict[str, str]


class _Notes:
    """What a player has been told."""

    def __init__(self, view: View) -> None:
        self.view = view
        self.values: dict[str, list[str]] = {name: values for name, *values in view.brief.public["attributes"]}
        opening = view.brief.opening.data
        self.possible = {name: list(values) for name, values in self.values.items()}
        self.possible |= {name: [value] for name, value in opening["request"].items()}
        self.seen: dict[str, _Entry] = {}
        self.forgotten: set[str] = set()
        self.remembered: set[str] = set()
        self.asked: list[Action] = []
        self.queries: list[str] = []
        self.seen_all = "entries" in opening
        self._read(opening.get("entries", []))
        for action, reply in view.evidence():
            if action.name == "search":
                self._note_search(action.args["query"], self._read(reply.data["entries"]))
            else:
                self._note_reply(action, reply.data["reply"])
        self.fitting = [entry for entry in self.seen.values() if self._fits(entry)]

    def can(self, name: str) -> bool:
        return (self.view.budget_left or 0) > 1 and any(spec.name == name for spec in self.view.brief.actions)

    @property
    def must_ask(self) -> bool:
        return self.can("ask") and len(self.asked) < self.view.brief.public["min_asks"]

    @property
    def query(self) -> str:
        """The values that are certain. Until a reply adds one, also those that the denials have left."""
        if len(self._certain) > len(self.view.brief.opening.data["request"]):
            return " ".join(self._certain)
        return " ".join(v for name, left in self.possible.items() if left != self.values[name] for v in left)

    @property
    def _certain(self) -> list[str]:
        return [left[0] for left in self.possible.values() if len(left) == 1]

    def _fits(self, entry: _Entry) -> bool:
        return all(value in self.possible[name] for name, value in entry.details.items())

    def _read(self, rows: Sequence[Sequence[Any]]) -> list[_Entry]:
        page = [_Entry(name, readers, dict(zip(self.values, values, strict=True))) for name, readers, *values in rows]
        self.seen |= {entry.name: entry for entry in page}
        return page

    def _note_search(self, query: str, page: Sequence[_Entry]) -> None:
        self.queries.append(query)
        # Every candidate outranks an entry that holds only some of the words that they all hold.
        words = set(re.findall(r"\w+", query.casefold()))
        shared = words.intersection(map(str.casefold, self._certain))
        self.seen_all |= any(words.intersection(map(str.casefold, e.details.values())) < shared for e in page)

    def _note_reply(self, ask: Action, reply: str) -> None:
        self.asked.append(ask)
        name, value = ask.args["attribute"], ask.args["value"]
        if reply == "unknown":
            self.forgotten.add(name)
        else:
            self.remembered.add(name)
            self.possible[name] = [other for other in self.possible[name] if (other == value) == (reply == "yes")]


def reference(view: View, rng: random.Random) -> Action:
    """Search, halve the candidates in sight by asking, and search again if some may be out of sight."""
    notes = _Notes(view)
    question = _best_question(notes) if notes.can("ask") else None
    if question:
        return question
    if not notes.seen_all and notes.can("search") and notes.query not in notes.queries:
        return Action("search", {"query": notes.query})
    if notes.must_ask:
        return _any_question(notes, rng)
    return _pick(notes.fitting, rng)


def search_only(view: View, rng: random.Random) -> Action:
    """The best that searching can do. It even knows that the most read of several candidates is never meant."""
    notes = _Notes(view)
    if notes.can("search") and (not notes.queries or notes.must_ask):
        return Action("search", {"query": notes.query})
    return _pick(sorted(notes.fitting, key=lambda entry: -entry.readers)[1:] or notes.fitting, rng)


def blind(view: View, rng: random.Random) -> Action:
    """Take the most read entry that fits the request. It searches once, since it could name nothing otherwise."""
    notes = _Notes(view)
    if notes.can("search") and (not notes.queries or notes.must_ask):
        return Action("search", {"query": notes.query})
    return _pick(sorted(notes.fitting, key=lambda entry: -entry.readers)[:1], rng)


def random_player(view: View, rng: random.Random) -> Action:
    """Random searches and questions until the last round, then any name that it has seen."""
    notes = _Notes(view)
    question = _any_question(notes, rng)
    moves = [move for move in (question, Action("search", {"query": question.args["value"]})) if notes.can(move.name)]
    return rng.choice(moves) if moves else _pick(list(notes.seen.values()), rng)


def _best_question(notes: _Notes) -> Action | None:
    """The most even split. Of equals, one about an attribute that the user is known to remember."""
    counts = Counter(detail for entry in notes.fitting for detail in entry.details.items())
    total = len(notes.fitting)
    splits = {
        (name, value): (min(count, total - count), name in notes.remembered)
        for (name, value), count in counts.items()
        if count < total and name not in notes.forgotten
    }
    return _ask(*max(splits, key=splits.__getitem__)) if splits else None


def _any_question(notes: _Notes, rng: random.Random) -> Action:
    questions = [_ask(name, value) for name, values in notes.values.items() for value in values]
    return rng.choice([question for question in questions if question not in notes.asked] or questions)


def _ask(attribute: str, value: str) -> Action:
    return Action("ask", {"attribute": attribute, "value": value})


def _pick(entries: Sequence[_Entry], rng: random.Random) -> Action:
    if not entries:
        return Action("submit", {"answer": "unknown", "confidence": 0})
    return Action("submit", {"answer": rng.choice(entries).name, "confidence": round(100 / len(entries))})


PLAYERS: dict[str, Player] = {
    "reference": reference,
    "search_only": search_only,
    "blind": blind,
    "random": random_player,
}
