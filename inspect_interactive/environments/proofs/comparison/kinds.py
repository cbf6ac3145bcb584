"""The kinds by name, and the difficulty of each level."""

from functools import cache
from typing import NamedTuple

from ....core import options
from .isomorphism import Isomorphism, IsomorphismByLargestComponent
from .kind import ComparisonKind
from .orbit import Orbit
from .pairing import Pairing
from .ring import Ring, RingByLongestArc
from .square_root import SquareRoot
from .tree import LabelledTree, TreeByLargestComponent


class Level(NamedTuple):
    """`python -m benchmarks.proofs` shows how many probes the reference needs."""

    rules: type[ComparisonKind]
    """The higher levels measure a maximum, since counts add up and can be solved for like equations."""
    size: int
    """Each kind says what this counts."""
    probes: int


LEVELS = range(6, 11)
KINDS: dict[str, dict[int, Level]] = {
    "ring": {
        6: Level(Ring, 9, 14),
        7: Level(Ring, 11, 19),
        8: Level(RingByLongestArc, 12, 21),
        9: Level(RingByLongestArc, 15, 28),
        10: Level(RingByLongestArc, 17, 32),
    },
    "tree": {
        6: Level(LabelledTree, 7, 15),
        7: Level(LabelledTree, 8, 17),
        8: Level(TreeByLargestComponent, 10, 23),
        9: Level(TreeByLargestComponent, 12, 28),
        10: Level(TreeByLargestComponent, 13, 30),
    },
    "pairing": {
        6: Level(Pairing, 14, 17),
        7: Level(Pairing, 16, 19),
        8: Level(Pairing, 18, 21),
        9: Level(Pairing, 20, 24),
        10: Level(Pairing, 24, 29),
    },
    "orbit": {
        6: Level(Orbit, 12, 15),
        7: Level(Orbit, 15, 18),
        8: Level(Orbit, 19, 21),
        9: Level(Orbit, 22, 24),
        10: Level(Orbit, 26, 28),
    },
    "square_root": {
        6: Level(SquareRoot, 8, 15),
        7: Level(SquareRoot, 9, 17),
        8: Level(SquareRoot, 11, 21),
        9: Level(SquareRoot, 12, 23),
        10: Level(SquareRoot, 14, 28),
    },
    "isomorphism": {
        6: Level(Isomorphism, 7, 14),
        7: Level(Isomorphism, 9, 18),
        8: Level(IsomorphismByLargestComponent, 10, 20),
        9: Level(IsomorphismByLargestComponent, 12, 25),
        10: Level(IsomorphismByLargestComponent, 14, 30),
    },
}


def kinds_in(track: str) -> tuple[str, ...]:
    return tuple(name for name, levels in KINDS.items() if levels[LEVELS[0]].rules.track == track)


def level_of(name: str, level: int) -> Level:
    return KINDS[options.one_of("kind", name, KINDS)][options.whole("level", level, LEVELS[0], LEVELS[-1])]


@cache
def kind_of(name: str, level: int) -> ComparisonKind:
    """The rules of a kind and level. They hold no secret, so episodes and players share them."""
    rules, size, _ = level_of(name, level)
    return rules(size)
