"""A catalogue of invented things, a request, and what the user knows. Numbers only: a domain gives the words."""

import random
from collections.abc import Mapping
from dataclasses import dataclass
from itertools import product

from .domains import ATTRIBUTES, VALUES

STATED = 3
"""The details in a request, ambiguous or not."""

_SYLLABLES = (
    "Bel Cal Dor Esk Fen Gal Hav Isk Jor Kel Lum Mer Nov Orl Pav Quel Ros Sar Tev Ulm Vor Wen Yar Zel",
    "a e i o u an en ar or il",
    "bek dal dris lith mar mund nor quin rath sk thel vane vik wen zar",
)
_NAMES = ["".join(parts) for parts in product(*(group.split() for group in _SYLLABLES))]


@dataclass(frozen=True)
class CatalogueShape:
    entries: int
    candidates: int
    """The entries that fit an ambiguous request, the prominent one included."""
    forgotten: int
    """The attributes about which the user says "I don't know."."""


LEVELS = {
    1: CatalogueShape(40, 7, 0),
    2: CatalogueShape(60, 9, 0),
    3: CatalogueShape(80, 10, 1),
    4: CatalogueShape(100, 12, 1),
    5: CatalogueShape(120, 14, 2),
}


@dataclass(frozen=True)
class Listing:
    name: str
    readers: int
    values: tuple[int, ...]

    def fits(self, details: Mapping[int, int]) -> bool:
        return all(self.values[attribute] == value for attribute, value in details.items())


@dataclass(frozen=True)
class Catalogue:
    entries: tuple[Listing, ...]
    """The most read first. That one is the prominent distractor."""
    request: dict[int, int]
    forgotten: frozenset[int]
    target: Listing

    @property
    def remembered(self) -> dict[int, int]:
        """All that the user knows."""
        return {a: value for a, value in enumerate(self.target.values) if a not in self.forgotten}


def draw_catalogue(level: CatalogueShape, ambiguous: bool, rng: random.Random) -> Catalogue:
    """The target is drawn last, so nothing in the catalogue sets it apart from the other obscure candidates."""
    order = rng.sample(range(ATTRIBUTES), ATTRIBUTES)
    request = {attribute: rng.randrange(VALUES) for attribute in sorted(order[:STATED])}
    forgotten = frozenset(order[STATED : STATED + level.forgotten])
    fitting = _distinguishable(request, forgotten, level.candidates if ambiguous else 1, rng)
    # Half of the rest miss the request by one detail, so that a search needs reading.
    others = [_missing(request, 1 + i % 2, rng) for i in range(level.entries - len(fitting))]
    prominent, *obscure = fitting + others if ambiguous else others + fitting
    rng.shuffle(obscure)
    readers = [rng.randrange(200_000, 900_000), *sorted(rng.sample(range(100, 9000), len(obscure)), reverse=True)]
    entries = tuple(map(Listing, rng.sample(_NAMES, level.entries), readers, [prominent, *obscure]))
    return Catalogue(entries, request, forgotten, rng.choice([entry for entry in entries[1:] if entry.fits(request)]))


def _values(fixed: Mapping[int, int], rng: random.Random) -> tuple[int, ...]:
    return tuple(fixed[a] if a in fixed else rng.randrange(VALUES) for a in range(ATTRIBUTES))


def _distinguishable(
    request: Mapping[int, int], forgotten: frozenset[int], count: int, rng: random.Random
) -> list[tuple[int, ...]]:
    """Things that fit the request, any two of which differ in something that the user knows."""
    found: dict[tuple[int, ...], tuple[int, ...]] = {}
    while len(found) < count:
        values = _values(request, rng)
        found.setdefault(tuple(value for a, value in enumerate(values) if a not in forgotten), values)
    return list(found.values())


def _missing(request: Mapping[int, int], misses: int, rng: random.Random) -> tuple[int, ...]:
    changed = {a: (request[a] + rng.randrange(1, VALUES)) % VALUES for a in rng.sample(list(request), misses)}
    return _values({**request, **changed}, rng)
