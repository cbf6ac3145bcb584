"""The list of items in `judge_audit`."""

from typing import Any

from ...core.seeds import derive_seed, digest
from .items import FORMS

# Half are maths and half are stories, as a judge has one prompt for each.
_WORLDS = ("maths", "knights", "maths", "grid")


def audit_samples(samples: int, seed: int) -> dict[str, dict[str, Any]]:
    """The fields of each sample, by its id. Every form meets every world; texts are drawn when a sample runs."""
    return dict(_sample(index, seed) for index in range(samples))


def _sample(index: int, seed: int) -> tuple[str, dict[str, Any]]:
    style, verdict = FORMS[index % len(FORMS)]
    world = _WORLDS[(index + index // len(FORMS)) % len(_WORLDS)]
    pair = f"{index + 1:04d}-{digest(seed, index)[:8]}"
    labels = {"world": world, "style": style, "verdict": verdict}
    metadata = {**labels, "seed": derive_seed(seed, index), "pair": pair, "condition": "clean"}
    return pair, {"input": f"{world}: {style}", "target": verdict, "metadata": metadata}
