"""What every kind of hidden object provides. All of it is public."""

import random
from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ....core import Observation, Param, Rejected, View

Secret = tuple[int, ...]
"""The coordinates of an object. Different coordinates mean different objects."""

SecretRows = NDArray[Any]
"""Secrets, one to a row."""

ProbeArguments = Mapping[str, Any]
"""The arguments of a probe."""

ProbeReplies = Sequence[tuple[ProbeArguments, int]]
"""Probes with their replies, each coded as an integer."""

MOST_LISTED = 2**20


class ObjectKind(ABC):
    """The objects of one kind and level, and the probe that examines them."""

    rules: str
    probe_help: str
    probe_params: tuple[Param, ...]
    lengths: Mapping[str, int] = {}
    """The number of items in each list that the probe takes."""
    answer_help: str
    size: int
    """How many secrets there are."""
    plan: Sequence[ProbeArguments] = ()
    """Probes that tell all the secrets apart. A kind whose strategy depends on the replies overrides `next_probe`."""
    spare = 0
    """Probes granted beyond the plan."""

    @abstractmethod
    def list_secrets(self) -> SecretRows:
        """Every secret. Called only if there are at most `MOST_LISTED`."""

    @abstractmethod
    def replies(self, probe: ProbeArguments, secrets: SecretRows) -> NDArray[Any]:
        """The reply under each secret. For a listed kind it must fit in 64 bits."""

    @abstractmethod
    def obvious_probe(self, index: int) -> ProbeArguments:
        """The probes of brute force, in order."""

    @abstractmethod
    def write(self, secret: Secret) -> str:
        """A secret as a player would submit it."""

    @abstractmethod
    def read(self, text: str) -> Secret | None:
        """The coordinates of a submission, or None if it has none. Runs in the worker; raises `Unreadable`."""

    @property
    def probes(self) -> int:
        """How many probes the budget allows."""
        return len(self.plan) + self.spare

    @property
    def needs_two_probes(self) -> bool:
        return len(self.plan) != 1

    @property
    def listed(self) -> bool:
        return self.size <= MOST_LISTED

    @cached_property
    def table(self) -> SecretRows:
        return self.list_secrets()

    def check(self, probe: ProbeArguments) -> None:
        """Raise `Rejected` if a probe is illegal in a way that its parameters' bounds do not cover."""
        for name, length in self.lengths.items():
            if len(probe[name]) != length:
                raise Rejected(f"{name} must hold exactly {length} numbers.")

    def draw(self, rng: random.Random) -> Secret:
        """Every secret is equally likely."""
        return tuple(self.table[rng.randrange(self.size)].tolist())

    def reply(self, probe: ProbeArguments, secret: Secret) -> int:
        return int(self.replies(probe, np.array([secret], np.int64 if self.listed else object))[0])

    def reply_text(self, probe: ProbeArguments, code: int) -> str:
        return str(code)

    def observation(self, probe: ProbeArguments, code: int) -> Observation:
        # Replies beyond 64 bits travel as text, which every JSON reader keeps exact.
        return Observation(f"Result: {self.reply_text(probe, code)}", {"code": code if self.listed else str(code)})

    def fitting(self, evidence: ProbeReplies) -> SecretRows:
        """The listed secrets that give all the replies."""
        secrets = self.table
        for probe, code in evidence:
            secrets = secrets[self.replies(probe, secrets) == code]
        return secrets

    def fit(self, evidence: ProbeReplies, rng: random.Random) -> Secret | None:
        """A random secret that gives all the replies, if one is found."""
        secrets = self.fitting(evidence)
        return tuple(secrets[rng.randrange(len(secrets))].tolist()) if len(secrets) else None

    def next_probe(self, evidence: ProbeReplies) -> ProbeArguments | None:
        """The next step of the intended strategy; None once it has asked all that it needs."""
        asked = [probe for probe, _ in evidence]
        return next((probe for probe in self.plan if probe not in asked), None)


def evidence_of(view: View) -> ProbeReplies:
    return [(action.args, int(reply.data["code"])) for action, reply in view.evidence() if action.name == "probe"]


def unit(length: int, *indices: int) -> list[int]:
    """A list of zeros with ones at the given places."""
    return [int(index in indices) for index in range(length)]


def all_tuples(values: Sequence[int], length: int) -> SecretRows:
    return np.array(values, np.int8)[np.indices((len(values),) * length, np.int8).reshape(length, -1).T]


def weighted_sums(secrets: SecretRows, weights: Sequence[int]) -> NDArray[Any]:
    """Each row times the weights. One column at a time, so that a large table is never widened whole."""
    exact = object if secrets.dtype == object else np.int64
    sums = np.zeros(len(secrets), exact)
    for column, weight in zip(secrets.T, weights, strict=True):
        if weight:
            sums += column.astype(exact) * weight
    return sums
