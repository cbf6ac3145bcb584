"""Scripted players for `conjecture`."""

import random
from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np

from ....core import Action, Player, View
from .family import any_secret, fitting
from .kind import ConjectureKind, Inputs, Numbers, Reply
from .kinds import kind_of
from .sieve import Sieve
from .space import LinearSystems

_SECRETS_WEIGHED = 400
_INPUTS_WEIGHED = 100
_OPENING_BITS = 6


def reference(view: View, rng: random.Random) -> Action:
    """Opens with a few random experiments, then asks where the secrets that fit disagree most."""
    kind = _kind(view)
    if not _experiments_left(view):
        return blind(view, rng)
    if not view.evidence():
        opening = _OPENING_BITS if kind.one_bit else kind.weight_count
        return _at_random_inputs(kind, min(opening, _experiments_left(view)), rng)
    space = _fitting(view)
    secrets = space.listed()
    if secrets is None:
        secrets = space.sample(_SECRETS_WEIGHED, rng)
    count = secrets.shape[1]
    inputs = _most_telling(kind, secrets[:, rng.sample(range(count), min(count, _SECRETS_WEIGHED))], rng)
    return blind(view, rng) if inputs is None else _experiment(kind, [inputs])


def blind(view: View, rng: random.Random) -> Action:
    """Answers now: for a secret that fits, if few enough are left to list, and otherwise for any."""
    kind, secrets = _kind(view), _fitting(view).listed()
    return _submit(kind, any_secret(kind, rng) if secrets is None else rng.choice(secrets.T.tolist()))


def shortcut(view: View, rng: random.Random) -> Action:
    """Chooses every experiment before it has seen a reply, then answers for a secret that fits them all."""
    if view.evidence() or not _experiments_left(view):
        return blind(view, rng)
    return _at_random_inputs(_kind(view), _experiments_left(view), rng)


def at_random(view: View, rng: random.Random) -> Action:
    """Random experiments, then the certificate of any secret."""
    kind = _kind(view)
    return _at_random_inputs(kind, 1, rng) if _experiments_left(view) else _submit(kind, any_secret(kind, rng))


def _most_telling(kind: ConjectureKind[Any], secrets: Numbers, rng: random.Random) -> Inputs | None:
    """The inputs at which the fewest pairs of secrets give the same reply. None if no inputs part any."""
    count = secrets.shape[1]
    if count == 1:
        return None
    best, fewest = None, count**2
    good_enough = 0.502 * count**2 + 0.5 if kind.one_bit else count
    for tried, inputs in enumerate(rng.sample(kind.legal_inputs, len(kind.legal_inputs)), 1):
        confused = int((np.bincount(kind.predict(secrets, inputs)) ** 2).sum())
        if confused < fewest:
            best, fewest = inputs, confused
        if best is not None and (tried >= _INPUTS_WEIGHED or fewest <= good_enough):
            break
    return best


def _at_random_inputs(kind: ConjectureKind[Any], count: int, rng: random.Random) -> Action:
    return _experiment(kind, rng.sample(kind.legal_inputs, min(count, len(kind.legal_inputs))))


def _experiment(kind: ConjectureKind[Any], experiments: Sequence[Inputs]) -> Action:
    return Action("experiment", {name: [each[i] for each in experiments] for i, name in enumerate(kind.input_ranges())})


def _submit(kind: ConjectureKind[Any], secret: list[int]) -> Action:
    return Action("submit", {"certificate": kind.find_certificate(secret)})


def _kind(view: View) -> ConjectureKind[Any]:
    return kind_of(view.brief.public["kind"], view.brief.public["level"])


def _fitting(view: View) -> LinearSystems | Sieve:
    kind = _kind(view)
    turns = []
    for action, seen in view.evidence():
        experiments = zip(*(action.args[name] for name in kind.input_ranges()), strict=True)
        turns.append(tuple(map(Reply, experiments, seen.data["shown"])))
    return fitting(kind, tuple(turns))


def _experiments_left(view: View) -> int:
    assert view.budget_left is not None
    return view.budget_left - 1


PLAYERS: Mapping[str, Player] = {"reference": reference, "blind": blind, "random": at_random, "shortcut": shortcut}
