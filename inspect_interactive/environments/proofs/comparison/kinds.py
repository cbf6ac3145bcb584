"""The kinds by name, and the difficulty of each level."""

from functools import cache
from typing import NamedTuple

from ....core import options
from .isomorphism import Isomorphism
from .kind import ComparisonKind
from .orbit import Orbit
from .pairing import Pairing
from .ring import Ring
from .square_root import SquareRoot
from .tree import LabelledTree


class Limits(NamedTuple):
    """`python -m benchmarks.proofs` shows how many probes the reference needs at a size."""

    size: int
    """Each kind says what this counts."""
    probes: int


LEVELS = range(6, 11)
KINDS: dict[str, type[ComparisonKind]] = {
    "ring": Ring,
    "tree": LabelledTree,
    "pairing": Pairing,
    "orbit": Orbit,
    "square_root": SquareRoot,
    "isomorphism": Isomorphism,
}
DIFFICULTY: dict[str, dict[int, Limits]] = {
    "ring": {6: Limits(9, 14), 7: Limits(11, 19), 8: Limits(12, 21), 9: Limits(14, 25), 10: Limits(15, 28)},
    "tree": {6: Limits(7, 15), 7: Limits(8, 17), 8: Limits(10, 23), 9: Limits(11, 26), 10: Limits(12, 29)},
    "pairing": {6: Limits(14, 17), 7: Limits(16, 19), 8: Limits(18, 21), 9: Limits(20, 24), 10: Limits(24, 29)},
    "orbit": {6: Limits(12, 15), 7: Limits(15, 18), 8: Limits(19, 21), 9: Limits(22, 24), 10: Limits(26, 28)},
    "square_root": {6: Limits(8, 15), 7: Limits(9, 17), 8: Limits(11, 21), 9: Limits(12, 23), 10: Limits(14, 28)},
    "isomorphism": {6: Limits(7, 14), 7: Limits(9, 18), 8: Limits(10, 20), 9: Limits(12, 25), 10: Limits(13, 28)},
}


def kinds_in(track: str) -> tuple[str, ...]:
    return tuple(name for name, kind in KINDS.items() if kind.track == track)


def level_of(name: str, level: int) -> Limits:
    return DIFFICULTY[options.one_of("kind", name, KINDS)][options.whole("level", level, LEVELS[0], LEVELS[-1])]


@cache
def kind_of(name: str, size: int) -> ComparisonKind:
    """The rules of a kind and size. They hold no secret, so episodes and players share them."""
    return KINDS[name](size)
