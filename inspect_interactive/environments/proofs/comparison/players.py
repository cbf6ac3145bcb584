"""Scripted players of levels 6 to 10."""

import random

import numpy as np
from numpy.random import RandomState

from ....core import Action, Player, View
from .kind import ComparisonKind
from .kinds import kind_of
from .strategy import Comparisons, ThresholdProbe, fitting, next_probe, splitting_probe


def reference(view: View, rng: random.Random) -> Action:
    """Splits the secrets that fit as evenly as it can, until they share one answer."""
    kind = _kind(view)
    probe = next_probe(kind, _evidence(view)) if _may_probe(view) else None
    return blind(view, rng) if probe is None else _ask(kind, probe)


def shortcut(view: View, rng: random.Random) -> Action:
    """Ignores the replies while it asks: each probe would be a good first one. Then it infers perfectly."""
    if not _may_probe(view):
        return blind(view, rng)
    kind, numbers = _kind(view), RandomState(rng.getrandbits(32))
    asked = [probe.experiment for probe, _ in _evidence(view)]
    # A few secrets at a time, so that the best probe differs from turn to turn.
    probes = (splitting_probe(kind, numbers.randint(kind.count, size=30), numbers) for _ in range(5))
    probe = next((probe for probe in probes if probe.experiment not in asked), None)
    return at_random(view, rng) if probe is None else _ask(kind, probe)


def blind(view: View, rng: random.Random) -> Action:
    """Answers now, with the likeliest answer. Before any probe, no player can do better."""
    kind = _kind(view)
    rows = fitting(kind, _evidence(view))
    if not len(rows):
        return Action("submit", kind.solution(rng.randrange(kind.count)))
    answers = kind.answers[rows]
    shared_by = np.bincount(answers)[answers]
    likeliest = rows[shared_by == shared_by.max()]
    return Action("submit", kind.solution(int(likeliest[rng.randrange(len(likeliest))])))


def at_random(view: View, rng: random.Random) -> Action:
    """Makes random legal probes, then gives the answer of any secret."""
    kind = _kind(view)
    row = rng.randrange(kind.count)
    if not _may_probe(view):
        return Action("submit", kind.solution(row))
    experiment = rng.choice(kind.propose(np.array([row]), RandomState(rng.getrandbits(32))).tolist())
    return _ask(kind, ThresholdProbe(tuple(experiment), rng.randint(1, 10)))


def _ask(kind: ComparisonKind, probe: ThresholdProbe) -> Action:
    written = kind.write_experiment(list(probe.experiment))
    return Action("probe", {kind.experiment_param.name: written, "threshold": probe.threshold})


def _kind(view: View) -> ComparisonKind:
    return kind_of(view.brief.public["kind"], view.brief.public["size"])


def _evidence(view: View) -> Comparisons:
    kind = _kind(view)
    probes = ((action, reply) for action, reply in view.evidence() if action.name == "probe")
    return tuple((ThresholdProbe(*kind.read_probe(action.args)), reply.data["code"]) for action, reply in probes)


def _may_probe(view: View) -> bool:
    return view.budget_left is None or view.budget_left > 1


PLAYERS: dict[str, Player] = {"reference": reference, "blind": blind, "random": at_random, "shortcut": shortcut}
