"""A catalogue in the words of a domain: its entries, its search, and the reading of questions and answers."""

from collections.abc import Mapping, Sequence
from functools import cached_property

from ...core import Action, Observation, Rejected
from ...services.search.bm25 import SearchIndex, tokens
from .catalogue import Listing
from .domains import Domain

PAGE = 8
"""The results of one search."""

YES = Observation("Yes.", {"reply": "yes"})
NO = Observation("No.", {"reply": "no"})
UNKNOWN = Observation("I don't know.", {"reply": "unknown"})


class Library:
    """It does not know which entry the user means."""

    def __init__(self, entries: Sequence[Listing], domain: Domain) -> None:
        self.entries = entries
        self.domain = domain

    def words(self, details: Mapping[int, int]) -> dict[str, str]:
        attributes = self.domain.attributes
        return {attributes[a]: self.domain.values[attributes[a]][value] for a, value in details.items()}

    def search(self, query: str) -> list[Listing]:
        return [self.entries[position] for position in self._index.search(query, PAGE)]

    def listing(self, entries: Sequence[Listing]) -> Observation:
        lines = [f"- {entry.name} ({entry.readers:,} readers a year). {self._describe(entry)}" for entry in entries]
        data = [[entry.name, entry.readers, *self._details(entry).values()] for entry in entries]
        return Observation("\n".join(lines) or "No entry holds any of those words.", {"entries": data})

    def question(self, action: Action) -> tuple[int, int]:
        """The attribute and the value of an `ask`. Raises `Rejected`."""
        attribute, value = action.args["attribute"], action.args["value"]
        values = self.domain.values[attribute]
        if value not in values:
            raise Rejected(f"The {attribute} is one of: {', '.join(values)}.")
        return self.domain.attributes.index(attribute), values.index(value)

    def named(self, answer: str) -> Listing | None:
        """The entry whose name is in an answer. Raises `Rejected` if there are several."""
        words = set(tokens(answer))
        named = [entry for entry in self.entries if entry.name.casefold() in words]
        if len(named) > 1:
            raise Rejected("Give one name and no other.")
        return named[0] if named else None

    @cached_property
    def _index(self) -> SearchIndex:
        return SearchIndex([f"{entry.name} {self._describe(entry)}" for entry in self.entries])

    def _details(self, entry: Listing) -> dict[str, str]:
        return self.words(dict(enumerate(entry.values)))

    def _describe(self, entry: Listing) -> str:
        details = "; ".join(f"{attribute}: {value}" for attribute, value in self._details(entry).items())
        return f"{self.domain.noun.capitalize()}. {details}."
