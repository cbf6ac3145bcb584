"""Held-out splits. A group is a whole mechanism, kind or world, and belongs to `train` or to `test` for good."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass
from typing import Self

from . import options
from .seeds import derive_seed

SPLITS = ("train", "test", "all")


class EmptySplit(ValueError):
    """Everything that the options name is on the other side."""


@dataclass(frozen=True)
class Split:
    """The `split` option. Without a name it changes nothing."""

    name: str | None = None

    @classmethod
    def read(cls, value: object) -> Self:
        return cls(None if value is None else options.one_of("split", value, SPLITS))

    def has(self, group: str, held_out: Collection[str]) -> bool:
        return self.name in (None, "all") or (group in held_out) == (self.name == "test")

    def keep(self, groups: Iterable[str], held_out: Collection[str]) -> list[str]:
        """The groups on this side, in their order. There must be one."""
        kept = [group for group in groups if self.has(group, held_out)]
        if not kept:
            held = ", ".join(held_out)
            raise EmptySplit(f"split={self.name} leaves nothing to play with these options. Held out for test: {held}.")
        return kept

    def check_undivided(self, task: str, bundled: bool) -> None:
        """Without groups, bundled items are all benchmark, and other items have nothing held out."""
        if self.name == "train" and bundled:
            raise EmptySplit(f"The bundled items of {task} are its benchmark. To train, give a dataset of your own.")
        if self.name == "test" and not bundled:
            raise ValueError(f"{task} holds nothing out with these options. Leave out split, and test on other seeds.")

    def seed(self, seed: int) -> int:
        """`train` has seeds of its own, so that none of its instances is one of another run's."""
        return derive_seed("train", seed) if self.name == "train" else seed

    def metadata(self, group: str) -> dict[str, str]:
        return {"split": self.name, "group": group} if self.name else {}


UNSPLIT = Split()
