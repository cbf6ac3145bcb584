"""Probes: reading them from an action, writing them as one, and their replies."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from ....core import Action, Rejected
from .kind import ComparisonKind, Secrets

_LONGEST_ITEM = 2


class ThresholdProbe(NamedTuple):
    experiment: tuple[int, ...]
    threshold: int


Round = tuple[tuple[ThresholdProbe, int], ...]
"""The probes of one turn, each with its reply."""


def replies(kind: ComparisonKind, probe: ThresholdProbe, secrets: Secrets) -> NDArray[Any]:
    """Under each secret, 0, 1 or 2 as the quantity is less than, equal to or greater than the threshold."""
    measured = kind.measure(np.array([probe.experiment]), secrets)[0]
    return np.asarray(np.sign(measured.astype(int) - probe.threshold) + 1)


def read_probes(kind: ComparisonKind, action: Action) -> list[ThresholdProbe]:
    """Raises `Rejected`."""
    experiments, thresholds = action.args["experiments"], action.args["thresholds"]
    if len(thresholds) == 1 and all(len(text) <= _LONGEST_ITEM for text in experiments):
        # One experiment that came as a list of its items, or was split at its commas. No item is an experiment alone.
        experiments = [" ".join(experiments)] if experiments else []
    if not experiments or len(experiments) != len(thresholds):
        example = probe_action(kind, [ThresholdProbe(tuple(range(kind.size)), 3)])
        raise Rejected(f"Give one or more experiments and as many thresholds, as in {example}.")
    probes = []
    for number, (text, threshold) in enumerate(zip(experiments, thresholds, strict=True), 1):
        try:
            probes.append(ThresholdProbe(tuple(kind.read_experiment(text)), threshold))
        except Rejected as rejection:
            raise Rejected(f"Nothing was run, because of experiment {number}. {rejection}") from None
    return probes


def probe_action(kind: ComparisonKind, probes: Sequence[ThresholdProbe]) -> Action:
    experiments = [kind.write_experiment(probe.experiment) for probe in probes]
    return Action("probe", {"experiments": experiments, "thresholds": [probe.threshold for probe in probes]})
