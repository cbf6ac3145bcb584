"""Which samples a guest plays, and in what order. Unlike a model, a guest remembers earlier episodes."""

from collections import defaultdict
from collections.abc import Sequence

from inspect_ai.dataset import Sample

from ..core.seeds import digest


def unrelated_samples(samples: Sequence[Sample]) -> list[Sample]:
    """No twins, and one sample of each cluster: the others hold the same secret, or the same cards."""
    clusters: dict[str, list[Sample]] = defaultdict(list)
    for sample in samples:
        metadata = sample.metadata or {}
        if metadata["condition"] == "clean":
            clusters[metadata["placement"]["cluster"]].append(sample)
    # Always taking the first would always give the same seat, colour or opponent.
    chosen = {members[index % len(members)].id for index, members in enumerate(clusters.values())}
    return [sample for sample in samples if sample.id in chosen]


def playing_order(chosen: Sequence[str], opened: Sequence[str]) -> list[str]:
    """The ids that were opened before, and then the rest shuffled: a task's own order cycles through hidden facts.

    An id holds a hash of its instance's seed, so the order is as private as the secrets are.
    """
    return [name for name in opened if name in chosen] + sorted(set(chosen) - set(opened), key=digest)


def named_sample(samples: Sequence[Sample], name: str) -> Sample | None:
    """By its position from 1, or by its id."""
    if name.isdecimal():
        return samples[int(name) - 1] if 0 < int(name) <= len(samples) else None
    return next((sample for sample in samples if sample.id == name), None)
