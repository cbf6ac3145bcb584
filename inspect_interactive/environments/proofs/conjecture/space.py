"""Narrowing down a kind's secrets, of which there are up to a few million."""

import random
from functools import lru_cache
from typing import Any, NamedTuple

import numpy as np

from .kind import ConjectureKind, Inputs, Numbers

_COLUMNS_AT_ONCE = 2**14


class ExperimentReply(NamedTuple):
    """An experiment and its reply."""

    inputs: Inputs
    threshold: int | None
    reply: tuple[int, ...]


def replies(kind: ConjectureKind[Any], secrets: Numbers, inputs: Inputs, threshold: int | None = None) -> Numbers:
    """Each secret's reply, as a column. Without a threshold, all that experiments on these inputs can tell."""
    secrets = secrets.astype(np.int64)
    if not kind.narrow:
        return np.array(kind.results(secrets, inputs))
    values = kind.compared(secrets, inputs)
    return (values if threshold is None else values > threshold)[np.newaxis]


def reply_of(kind: ConjectureKind[Any], secret: list[int], inputs: Inputs, threshold: int | None = None) -> list[int]:
    return [int(number) for number in replies(kind, np.array([secret]).T, inputs, threshold)[:, 0]]


@lru_cache(maxsize=64)
def fitting(kind: ConjectureKind[Any], evidence: tuple[ExperimentReply, ...]) -> Numbers:
    """The secrets that give all these replies."""
    return _narrowed(kind, fitting(kind, evidence[:-1]), evidence[-1]) if evidence else kind.secrets


def any_of(secrets: Numbers, rng: random.Random) -> list[int]:
    return [int(part) for part in secrets[:, rng.randrange(secrets.shape[1])]]


def draw(kind: ConjectureKind[Any], rng: random.Random) -> list[int]:
    """A secret that the legal experiments can tell from every other."""
    while True:
        secret, rivals = any_of(kind.secrets, rng), kind.secrets
        for inputs in reversed(kind.legal_inputs):
            rivals = _narrowed(kind, rivals, ExperimentReply(inputs, None, tuple(reply_of(kind, secret, inputs))))
            if rivals.shape[1] == 1:
                return secret


def _narrowed(kind: ConjectureKind[Any], secrets: Numbers, seen: ExperimentReply) -> Numbers:
    reply = np.array([seen.reply]).T
    parts = np.split(secrets, range(_COLUMNS_AT_ONCE, secrets.shape[1], _COLUMNS_AT_ONCE), axis=1)
    fits = [(replies(kind, part, seen.inputs, seen.threshold) == reply).all(axis=0) for part in parts]
    return secrets.compress(np.concatenate(fits), axis=1)
