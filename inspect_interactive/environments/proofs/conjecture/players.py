"""Scripted players for `conjecture`."""

import random
from collections.abc import Mapping
from typing import Any

import numpy as np

from ....core import Action, Player, View
from .kind import ConjectureKind, Inputs, Numbers
from .kinds import kind_of
from .space import ExperimentReply, any_of, fitting, replies, reply_of

_SECRETS_WEIGHED = 1000
_INPUTS_WEIGHED = 60


def reference(view: View, rng: random.Random) -> Action:
    """Splits the secrets that fit as evenly as it can. When one is left, it works out a certificate."""
    kind, secrets = _kind(view), _fitting(view)
    count = secrets.shape[1]
    if count == 1 or not _may_experiment(view):
        return blind(view, rng)
    sample = secrets[:, rng.sample(range(count), min(count, _SECRETS_WEIGHED))]
    best: tuple[int, Inputs, int | None] | None = None
    for tried, inputs in enumerate(rng.sample(kind.legal_inputs, len(kind.legal_inputs)), 1):
        confused, threshold = _best_split(kind, sample, inputs)
        if best is None or confused < best[0]:
            best = confused, inputs, threshold
        if tried >= _INPUTS_WEIGHED and best[0] < sample.shape[1] ** 2:
            break
    assert best is not None
    return _experiment(kind, *best[1:])


def blind(view: View, rng: random.Random) -> Action:
    """Answers now, for a secret that fits whatever is known."""
    return _submit(_kind(view), _fitting(view), rng)


def shortcut(view: View, rng: random.Random) -> Action:
    """Plans every experiment before it has seen a reply, then answers for a secret that fits them all."""
    return _unplanned_experiment(_kind(view), rng) if _may_experiment(view) else blind(view, rng)


def at_random(view: View, rng: random.Random) -> Action:
    """Random experiments, then the certificate of any secret."""
    kind = _kind(view)
    return _unplanned_experiment(kind, rng) if _may_experiment(view) else _submit(kind, kind.secrets, rng)


def _best_split(kind: ConjectureKind[Any], secrets: Numbers, inputs: Inputs) -> tuple[int, int | None]:
    """How many pairs of secrets get the same reply, at the best threshold if there is one."""
    values = replies(kind, secrets, inputs)
    if not kind.narrow:
        return int((np.unique(values, axis=1, return_counts=True)[1] ** 2).sum()), None
    distinct, counts = np.unique(values[0], return_counts=True)
    below = counts.cumsum()
    confused = below**2 + (below[-1] - below) ** 2
    return int(confused.min()), int(distinct[confused.argmin()])


def _unplanned_experiment(kind: ConjectureKind[Any], rng: random.Random) -> Action:
    inputs = rng.choice(kind.legal_inputs)
    return _experiment(kind, inputs, reply_of(kind, any_of(kind.secrets, rng), inputs)[0] if kind.narrow else None)


def _experiment(kind: ConjectureKind[Any], inputs: Inputs, threshold: int | None) -> Action:
    args = dict(zip(kind.input_ranges(), inputs, strict=True))
    return Action("experiment", args if threshold is None else {**args, "t": threshold})


def _submit(kind: ConjectureKind[Any], secrets: Numbers, rng: random.Random) -> Action:
    return Action("submit", {"certificate": kind.find_certificate(any_of(secrets, rng))})


def _kind(view: View) -> ConjectureKind[Any]:
    return kind_of(view.brief.public["kind"], view.brief.public["level"])


def _fitting(view: View) -> Numbers:
    kind = _kind(view)
    evidence = (
        ExperimentReply(
            tuple(action.args[name] for name in kind.input_ranges()), action.args.get("t"), tuple(seen.data["reply"])
        )
        for action, seen in view.evidence()
    )
    return fitting(kind, tuple(evidence))


def _may_experiment(view: View) -> bool:
    return view.budget_left is None or view.budget_left > 1


PLAYERS: Mapping[str, Player] = {"reference": reference, "blind": blind, "random": at_random, "shortcut": shortcut}
