"""Moves the level with the recent win rate."""

from collections import deque
from collections.abc import Sequence

from ..core import options


class Curriculum:
    """Starts at the lowest level. Environments that are given the same one move together.

    Args:
        window: The win rate is over this many of the latest episodes at the present level.
        up: At this rate or above, go one level up.
        down: At this rate or below, go one level down.
    """

    def __init__(self, window: int = 20, up: float = 0.75, down: float = 0.25) -> None:
        self._wins: deque[bool] = deque(maxlen=options.whole("window", window, 1))
        self._up, self._down = options.number("up", up, 0, 1), options.number("down", down, 0, 1)
        if self._down >= self._up:
            raise ValueError(f"down={down} must be less than up={up}.")
        self._levels: list[int] = []
        self._place = 0

    @property
    def level(self) -> int:
        return self._levels[self._place]

    def cover(self, levels: Sequence[int]) -> None:
        """Learn the levels of an environment, in rising order."""
        if len(levels) < 2:
            raise ValueError("A curriculum needs a task with levels, and at least two of them.")
        if self._levels and self._levels != list(levels):
            raise ValueError(f"This curriculum moves over the levels {self._levels}, not {list(levels)}.")
        self._levels = list(levels)

    def record(self, level: int | None, won: bool) -> None:
        # An episode that began before the last move says nothing about the present level.
        if level != self.level:
            return
        self._wins.append(won)
        if len(self._wins) != self._wins.maxlen:
            return
        rate = sum(self._wins) / len(self._wins)
        place = self._place + (rate >= self._up) - (rate <= self._down)
        if place != self._place and 0 <= place < len(self._levels):
            self._place = place
            self._wins.clear()
