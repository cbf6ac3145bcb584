"""Searching a kind's family of secrets, and drawing one."""

import random
from functools import lru_cache
from typing import Any

import numpy as np

from .kind import ConjectureKind, Inputs, Numbers, Reply, random_state
from .sieve import Sieve
from .space import LinearSystems

_DRAWN_AT_ONCE = 2000
_MOST_DRAWS = 200


def whole_family(kind: ConjectureKind[Any]) -> LinearSystems | Sieve:
    return Sieve.whole(kind) if kind.one_bit else LinearSystems.whole(kind)


@lru_cache(maxsize=48)
def fitting(kind: ConjectureKind[Any], turns: tuple[tuple[Reply, ...], ...]) -> LinearSystems | Sieve:
    """What is left after the replies of these turns."""
    return fitting(kind, turns[:-1]).given(turns[-1]) if turns else whole_family(kind)


def allowed_among(kind: ConjectureKind[Any], count: int, rng: random.Random) -> Numbers:
    """Those of `count` random shapes with random weights that the rules allow."""
    state = random_state(rng)
    shapes = kind.shapes[:, state.randint(kind.shapes.shape[1], size=count)]
    secrets = np.vstack([shapes, state.randint(-kind.bound, kind.bound + 1, (kind.weight_count, count))])
    return secrets[:, kind.allows(secrets)]


def any_secret(kind: ConjectureKind[Any], rng: random.Random) -> list[int]:
    while True:
        secrets: list[list[int]] = allowed_among(kind, _DRAWN_AT_ONCE, rng).T.tolist()
        for secret in secrets:
            if kind.well_posed(secret):
                return secret


def draw(kind: ConjectureKind[Any], rng: random.Random) -> list[int]:
    """A secret that the legal experiments can tell from every other."""
    for _ in range(_MOST_DRAWS):
        secret = any_secret(kind, rng)
        if _stands_alone(kind, secret, rng.sample(kind.legal_inputs, len(kind.legal_inputs))):
            return secret
    raise ValueError(f"At this setting of {kind.name}, the experiments cannot tell the secrets apart.")


def _stands_alone(kind: ConjectureKind[Any], secret: list[int], experiments: list[Inputs]) -> bool:
    space, step = whole_family(kind), kind.weight_count + 5
    for start in range(0, len(experiments), step):
        space = space.given(kind.reply(secret, inputs) for inputs in experiments[start : start + step])
        rivals = space.listed()
        if rivals is not None and rivals.shape[1] <= 1:
            assert rivals.T.tolist() == [secret], "The equations disagree with the judge's replies."
            return True
    return False
