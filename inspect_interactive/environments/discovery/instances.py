"""The instances of `discovery`."""

import itertools
from collections import Counter
from collections.abc import Sequence

from ...core import options
from ...core.instance import Instance
from ...core.splits import UNSPLIT, Split
from .environment import Discovery
from .worlds import NAMES

HIGHEST_LEVEL = 24
LADDER = (2, 4, 6, 8, 10, 12, 14, 16)
HELD_OUT = ("network", "vault")
"""The worlds of `split=test`."""
VOCABULARIES = ("stated", "hidden")


def discovery_instances(
    world: object, level: object, vocabulary: object, samples: int, seed: int, split: Split = UNSPLIT
) -> list[Instance]:
    """Worlds take turns and the levels move at each step, so that the first few samples cover both."""
    worlds, seed = split.keep(options.some_of("world", world, NAMES), HELD_OUT), split.seed(seed)
    told = options.one_of("vocabulary", vocabulary, VOCABULARIES)
    levels = _levels(level)
    made: Counter[tuple[str, int]] = Counter()
    instances = []
    for name, height in itertools.islice(itertools.cycle(_cells(worlds, levels)), samples):
        # The vocabulary option is no part of the seed, so both arms have the same secrets.
        spec = Discovery.make_spec(seed, name, height, made[name, height], world=name, level=height, vocabulary=told)
        made[name, height] += 1
        instances.append(
            Instance(spec, f"{name}, level {height}", {"world": name}, {"level": height, **split.metadata(name)})
        )
    return instances


def _levels(level: object) -> list[int]:
    if level is None:
        return list(LADDER)
    return list(
        dict.fromkeys(options.whole("level", item, 1, HIGHEST_LEVEL) for item in options.listed("level", level))
    )


def _cells(worlds: Sequence[str], levels: Sequence[int]) -> list[tuple[str, int]]:
    """Each world at each level once. In every round the worlds stand spread over the levels."""
    return [
        (name, levels[(round_ + place * len(levels) // len(worlds)) % len(levels)])
        for round_ in range(len(levels))
        for place, name in enumerate(worlds)
    ]
