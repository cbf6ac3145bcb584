"""The kinds of puzzle, by name."""

from collections.abc import Callable
from functools import cache

from ....core import options
from .grid import Grid
from .knights import Knights
from .puzzle import Puzzle
from .rule import HiddenRule

_PUZZLES: dict[str, Callable[[int], Puzzle]] = {"knights": Knights, "grid": Grid, "rule": HiddenRule}
KINDS = tuple(_PUZZLES)


@cache
def puzzle_of(kind: str, level: int) -> Puzzle:
    """The worlds of a kind and level. They hold no secret, so episodes and players share them."""
    return _PUZZLES[options.one_of("kind", kind, KINDS)](options.whole("level", level, 1, 5))
