"""The kinds by name, and the difficulty of each level."""

from functools import cache
from typing import NamedTuple

from ....core import options
from .change import Coinage
from .cycles import Cycles
from .inverse import Inverse
from .kind import ComparisonKind
from .orbit import Orbit
from .square_root import SquareRoot
from .tree import LabelledTree


class Limits(NamedTuple):
    """`python -m benchmarks.proofs` shows how many probes the reference needs at a size."""

    size: int
    """Each kind says what this counts."""
    probes: int


LEVELS = range(6, 11)
KINDS: dict[str, type[ComparisonKind]] = {
    "cycles": Cycles,
    "tree": LabelledTree,
    "change": Coinage,
    "orbit": Orbit,
    "square_root": SquareRoot,
    "inverse": Inverse,
}
DIFFICULTY: dict[str, dict[int, Limits]] = {
    "cycles": {6: Limits(6, 13), 7: Limits(7, 15), 8: Limits(8, 17), 9: Limits(9, 18), 10: Limits(9, 16)},
    "tree": {6: Limits(6, 13), 7: Limits(7, 15), 8: Limits(7, 13), 9: Limits(8, 15), 10: Limits(8, 13)},
    "change": {6: Limits(3, 13), 7: Limits(4, 15), 8: Limits(4, 13), 9: Limits(5, 14), 10: Limits(6, 14)},
    "orbit": {6: Limits(10, 12), 7: Limits(13, 14), 8: Limits(16, 15), 9: Limits(18, 15), 10: Limits(20, 14)},
    "square_root": {6: Limits(6, 11), 7: Limits(7, 13), 8: Limits(8, 14), 9: Limits(9, 15), 10: Limits(9, 13)},
    "inverse": {6: Limits(4, 13), 7: Limits(5, 16), 8: Limits(5, 14), 9: Limits(6, 18), 10: Limits(6, 16)},
}


def kinds_in(track: str) -> tuple[str, ...]:
    return tuple(name for name, kind in KINDS.items() if kind.track == track)


def level_of(name: str, level: int) -> Limits:
    return DIFFICULTY[options.one_of("kind", name, KINDS)][options.whole("level", level, LEVELS[0], LEVELS[-1])]


@cache
def kind_of(name: str, size: int) -> ComparisonKind:
    """The rules of a kind and size. They hold no secret, so episodes and players share them."""
    return KINDS[name](size)
