"""How marbles move under levers and pins, and what the gauge makes of them."""

import itertools
import re
from collections import deque
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

from ...chains import Effect
from ...world import Model, Readings

LEVERS = "ab"
CONTROL = re.compile(r"[ab]|p[1-9][0-9]?")


@dataclass(frozen=True)
class Marbles:
    """Many vaults at once, after the same controls. Slots and marbles count from 0."""

    levers: dict[str, NDArray[Any]]
    """For each lever, a row for each vault: the slot to which each slot's marble goes."""
    slots: NDArray[Any]
    """A row for each vault: the slot of each marble."""

    @classmethod
    def fresh(cls, levers: Sequence[NDArray[Any]]) -> Self:
        count, size = levers[0].shape
        return cls(dict(zip(LEVERS, levers, strict=True)), np.tile(np.arange(size), (count, 1)))

    def after(self, controls: str) -> Self:
        levers, slots = self.levers, self.slots
        vaults = np.arange(len(slots))[:, None]
        for control in CONTROL.findall(controls):
            if control in levers:
                slots = levers[control][vaults, slots]
            else:
                levers = {name: _skipping(lever, int(control[1:]) - 1) for name, lever in levers.items()}
        return replace(self, levers=levers, slots=slots)

    @property
    def held(self) -> NDArray[Any]:
        """A row for each vault: the marble in each slot."""
        return np.argsort(self.slots, axis=1)

    def gauge(self, width: int) -> Readings:
        return np.asarray(_parity(list(self.held.T[:width])))

    def routes(self, slots: tuple[int, ...]) -> dict[tuple[int, ...], str]:
        """For the first vault: the shortest pulls to every place that the marbles in these slots can reach."""
        levers = {name: lever[0].tolist() for name, lever in self.levers.items()}
        routes, queue = {slots: ""}, [slots]
        for here in queue:
            for name, lever in levers.items():
                if (there := tuple(lever[slot] for slot in here)) not in routes:
                    routes[there] = routes[here] + name
                    queue.append(there)
        return routes


def _skipping(lever: NDArray[Any], pinned: int) -> NDArray[Any]:
    skipping = np.where(lever == pinned, lever[:, [pinned]], lever)
    skipping[:, pinned] = pinned
    return skipping


def _parity(marbles: Sequence[Any]) -> Any:
    """1 where an odd number of pairs is out of order."""
    return sum(left > right for left, right in itertools.combinations(marbles, 2)) % 2


@dataclass(frozen=True)
class Levers(Model):
    effects: Sequence[Effect]
    width: int
    """How many slots the gauge looks at."""

    def after(self, controls: str) -> Marbles:
        return Marbles.fresh([effect[None] for effect in self.effects]).after(controls)

    def run(self, text: str) -> int:
        return int(self.after(text).gauge(self.width)[0])

    def difference(self, other: Self) -> str | None:
        """Follows the gauge's slots back through the pulls, last pull first, to the marbles that they show."""
        sources = [[np.argsort(effect).tolist() for effect in model.effects] for model in (self, other)]
        if sources[0] == sources[1]:
            return None
        gauge = tuple(range(self.width))
        queue, seen = deque([(gauge, gauge, "")]), {(gauge, gauge)}
        while queue:
            mine, theirs, pulls = queue.popleft()
            if _parity(mine) != _parity(theirs):
                return pulls
            for lever, my_source, their_source in zip(LEVERS, *sources, strict=True):
                earlier = tuple(my_source[slot] for slot in mine), tuple(their_source[slot] for slot in theirs)
                if earlier not in seen:
                    seen.add(earlier)
                    queue.append((*earlier, lever + pulls))
        return None
