"""The matches of the `poker` task."""

from collections.abc import Iterator, Sequence
from itertools import count
from typing import Any

from ...core.instance import Instance
from ...core.seeds import derive_seed
from .holdem import Holdem
from .solved import SolvedPoker

Rival = dict[str, Any]
"""A `name`, and for a model its index in the role `opponent` as `model`."""


def lineups(rivals: Sequence[Rival], seats: int) -> list[list[Rival]]:
    """The tables that it takes to seat every rival. Empty seats are filled by starting the list again."""
    others = seats - 1
    return [
        [rivals[(first + offset) % len(rivals)] for offset in range(others)] for first in range(0, len(rivals), others)
    ]


def matches(variant: str, tables: Sequence[list[Rival]], hands: int, paper: bool, seed: int) -> Iterator[Instance]:
    """Endless. Each deal is played at every table from every seat, or at the paper's table from one.

    Each rotation is a sample of its own, so no context holds cards that its seat will meet again.
    """
    family = Holdem if variant == "holdem" else SolvedPoker
    seats = len(tables[0]) + 1
    for number in count():
        deal = derive_seed("poker deal", variant, seats, seed, number)
        for seat in [number % seats] if paper else range(seats):
            for index, table in enumerate(tables):
                spec = family.make_spec(
                    deal,
                    seat,
                    index,
                    variant=variant,
                    deal=deal,
                    seat=seat,
                    opponents=table,
                    hands=hands,
                    carry_over=paper,
                    patience=2 if paper else 3,
                )
                against = ", ".join(dict.fromkeys(rival["name"] for rival in table))
                title = f"{variant}, deal {number + 1}, seat {seat + 1} of {seats}, against {against}"
                yield Instance(spec, title, {"opponent": against} if seats == 2 else {}, cluster=f"deal-{deal:x}")
