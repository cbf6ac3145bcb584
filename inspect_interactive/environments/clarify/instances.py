"""The instances of `clarify`."""

from collections.abc import Sequence

from ...core.instance import Instance
from ...core.seeds import stream
from ...core.splits import UNSPLIT, Split
from .environment import Clarify

HELD_OUT = ("ships", "bands")
"""The domains of `split=test`."""


def clarify_instances(
    count: int, seed: int, levels: Sequence[int], domains: Sequence[str], mode: str, split: Split = UNSPLIT
) -> list[Instance]:
    """Levels take turns, and every fourth request of a level is unambiguous. The mode changes no catalogue."""
    domains, seed = split.keep(domains, HELD_OUT), split.seed(seed)
    instances = []
    for index in range(count):
        number, place = divmod(index, len(levels))
        level = levels[place]
        # Shuffled in blocks, so that no domain falls in step with the unambiguous requests.
        block, turn = divmod(number, len(domains))
        domain = stream("clarify domains", seed, level, block).sample(domains, len(domains))[turn]
        ambiguous = (level + number) % 4 != 0
        spec = Clarify.make_spec(seed, level, number, level=level, domain=domain, mode=mode, ambiguous=ambiguous)
        labels = {"level": str(level), "domain": domain, "request": "ambiguous" if ambiguous else "unambiguous"}
        instances.append(Instance(spec, f"{domain}, level {level}", labels, split.metadata(domain)))
    return instances
