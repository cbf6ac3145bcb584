"""The kinds by name, and the difficulty of each level."""

from functools import cache
from typing import NamedTuple

from ....core import options
from .change import Change
from .cycles import Cycles
from .inverse import Inverse
from .kind import ComparisonKind
from .orbit import Orbit
from .square_root import SquareRoot
from .tree import Tree


class Level(NamedTuple):
    """`python -m benchmarks.proofs` shows how many probes the reference needs at a size."""

    size: int
    """Each kind says what this counts."""
    probes: int


LEVELS = range(6, 11)
KINDS: dict[str, type[ComparisonKind]] = {
    "cycles": Cycles,
    "tree": Tree,
    "change": Change,
    "orbit": Orbit,
    "square_root": SquareRoot,
    "inverse": Inverse,
}
DIFFICULTY: dict[str, dict[int, Level]] = {
    "cycles": {6: Level(6, 13), 7: Level(7, 15), 8: Level(8, 17), 9: Level(9, 18), 10: Level(9, 16)},
    "tree": {6: Level(6, 13), 7: Level(7, 15), 8: Level(7, 13), 9: Level(8, 15), 10: Level(8, 13)},
    "change": {6: Level(3, 13), 7: Level(4, 15), 8: Level(4, 13), 9: Level(5, 14), 10: Level(6, 14)},
    "orbit": {6: Level(10, 12), 7: Level(13, 14), 8: Level(16, 15), 9: Level(18, 15), 10: Level(20, 14)},
    "square_root": {6: Level(6, 11), 7: Level(7, 13), 8: Level(8, 14), 9: Level(9, 15), 10: Level(9, 13)},
    "inverse": {6: Level(4, 13), 7: Level(5, 16), 8: Level(5, 14), 9: Level(6, 18), 10: Level(6, 16)},
}


def kinds_in(track: str) -> tuple[str, ...]:
    return tuple(name for name, kind in KINDS.items() if kind.track == track)


def level_of(name: str, level: int) -> Level:
    return DIFFICULTY[options.one_of("kind", name, KINDS)][options.whole("level", level, LEVELS[0], LEVELS[-1])]


@cache
def kind_of(name: str, size: int) -> ComparisonKind:
    """The rules of a kind and size. They hold no secret, so episodes and players share them."""
    return KINDS[name](size)
