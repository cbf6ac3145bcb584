"""Draws a world and a secret that its budget can determine."""

import random

import numpy as np

from ...core import Rejected
from .world import Parts, World

_VOCABULARIES = 40
_SECRETS_PER_VOCABULARY = 25
_NOISY_MARGIN = 3
"""Under noise, a rival counts as ruled out once this many true readings speak against it."""


def generate(kind: type[World], level: int, public: random.Random, private: random.Random) -> tuple[World, Parts]:
    """The vocabulary comes from one stream and the secret from the other, so that the first tells nothing."""
    for _ in range(_VOCABULARIES):
        world = kind.at(level, public)
        for _ in range(_SECRETS_PER_VOCABULARY):
            secret = world.draw(private)
            if secret is not None and settling_experiments(world, secret, private) is not None:
                return world, secret
    raise RuntimeError(
        f"No fair secret was found for {kind.__name__} at level {level} in "
        f"{_VOCABULARIES * _SECRETS_PER_VOCABULARY} draws. Choose another seed or level."
    )


def settling_experiments(world: World, secret: Parts, rng: random.Random) -> list[str] | None:
    """Experiments within the budget that rule out every rival that differs in one part and behaves differently.

    Most are random, as they must be for one who does not know the secret. The rest aim at the rivals that are left.
    """
    truth, rivals = world.model(secret), world.rivals(secret)
    margin = _NOISY_MARGIN if world.noise else 1
    inputs = [world.random_input(rng) for _ in range(3 * world.budget // 4)]
    against = world.misfit(
        rivals, list(zip(inputs, world.predict(np.array([secret]), world.from_fresh((), inputs))[0], strict=True))
    )
    for index, rival in enumerate(rivals):
        if against[index] >= margin or (text := truth.difference(world.model(rival))) is None:
            continue
        repeats = margin - int(against[index])
        inputs += [text] * repeats
        if not world.resets or len(inputs) > world.budget or not _is_allowed(world, text):
            return None
        against += repeats * world.misfit(rivals, [(text, truth.run(text))])
    return inputs


def _is_allowed(world: World, text: str) -> bool:
    try:
        world.read_input(text)
    except Rejected:
        return False
    return True
