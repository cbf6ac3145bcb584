"""From instances to Inspect samples, paired with their perturbations."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace

from inspect_ai.dataset import Sample

from ..core import options
from ..core.episode import Placement, dump
from ..core.instance import Instance
from ..core.perturbations import PERTURBATIONS
from ..core.seeds import digest
from ..environments import environment_class


def paired_samples(instances: Sequence[Instance], perturb: object, budget: int | None) -> list[Sample]:
    """Each instance clean, followed by its perturbed twins."""
    samples = []
    for index, (instance, perturbations) in enumerate(zip(instances, _perturbations(instances, perturb), strict=True)):
        spec = instance.spec
        pair = f"{index + 1:04d}-{digest(spec.family, spec.params, spec.seed)[:8]}"
        placement = Placement(pair, instance.cluster or pair, instance.labels, list(perturbations))
        for condition in ("clean", *perturbations):
            played = replace(spec, condition=condition, budget=spec.budget if budget is None else budget)
            metadata = {
                **instance.labels,
                **instance.metadata,
                "pair": pair,
                "condition": condition,
                "spec": dump(played),
                "placement": dump(placement),
            }
            samples.append(Sample(instance.title, id=f"{pair}-{condition}", metadata=metadata))
    return samples


def _perturbations(instances: Sequence[Instance], perturb: object) -> Iterator[Sequence[str]]:
    offered = [environment_class(i.spec.family).perturbations(i.spec) for i in instances]
    names = [name for name in PERTURBATIONS if any(name in offer for offer in offered)]
    modes = ("none", "mixed", "all")
    chosen = options.some_of("perturb", perturb or "none", [*modes, *names])
    if len(chosen) > 1 and set(chosen) & set(modes):
        raise ValueError(f"perturb takes one of {', '.join(modes)}, or a list from: {', '.join(names)}.")
    # Each group has its own rotation, so that no perturbation falls in step with a track or a level.
    turns: Counter[object] = Counter()
    for instance, offer in zip(instances, offered, strict=True):
        if chosen == ["mixed"] and offer:
            group = tuple(instance.labels.items())
            turns.setdefault(group, len(turns))
            yield [offer[turns[group] % len(offer)]]
            turns[group] += 1
        else:
            yield [name for name in offer if name in chosen or chosen == ["all"]]
