"""The judge of the `identify` track."""

from collections.abc import Mapping
from typing import Literal

import numpy as np

from ....core import Action, ActionSpec, Brief, Environment, Observation, Outcome, Param, Player, Spec, View
from ....core.belief import Codes, FiniteBelief, Space
from ....core.services import Service, Services
from ....services.maths import ALGEBRA, compute
from .integer import Integer
from .kind import ObjectKind, Secret, evidence_of
from .kinds import kind_of
from .players import PLAYERS

_MOST_LIES_TRIED = 8


def read_answer(kind: str, level: int, text: str) -> list[int] | None:
    """The coordinates of a submission. It runs in the worker, which never learns the secret."""
    coordinates = kind_of(kind, level).read(text)
    return None if coordinates is None else list(coordinates)


class _Secrets(Space):
    """Every secret of a listed kind. It can weigh only those submissions that the worker has read."""

    def __init__(self, kind: ObjectKind, readings: Mapping[str, Secret | None]) -> None:
        self._kind = kind
        self._readings = readings
        self.answers = np.arange(kind.size, dtype=np.int32)

    def replies(self, action: Action, rows: Codes) -> Codes:
        table = self._kind.table
        secrets = table if len(rows) == len(table) else table[rows]
        if action.name == "probe":
            return self._kind.replies(action.args, secrets)
        reading = self._readings[action.args["answer"]]
        return np.zeros(len(rows), bool) if reading is None else np.asarray((secrets == reading).all(axis=1))

    def observation(self, action: Action, code: int) -> Observation:
        return self._kind.observation(action.args, code) if action.name == "probe" else _verdict(bool(code))


def _verdict(right: bool) -> Observation:
    # No "code": the game is over, and a belief must be able to follow a play whose answer it has not read.
    return Observation("Correct." if right else "Wrong.", {"correct": right})


class Identify(Environment):
    """Its parameters are `kind` and `level`."""

    family = "proofs.identify"

    def __init__(self, spec: Spec, services: Services) -> None:
        super().__init__(spec, services)
        self._name, self._level = spec.params["kind"], spec.params["level"]
        self._kind = kind_of(self._name, self._level)
        self._secret = self._kind.draw(self.rng("secret"))
        self._readings: dict[str, Secret | None] = {}
        self._ending: Literal["solved", "wrong"] | None = None

    def local_services(self) -> Mapping[str, Service]:
        return ALGEBRA

    def brief(self) -> Brief:
        kind = self._kind
        probes = (self.spec.budget or kind.probes + 1) - 1
        return Brief(
            f"{kind.rules}\n\nAll such objects are equally likely. Identify the hidden one. The budget allows "
            f"{probes} {'probe' if probes == 1 else 'probes'} and one answer, so plan before you probe. "
            "Any equivalent form of the answer counts.",
            (
                ActionSpec("probe", kind.probe_help, kind.probe_params),
                ActionSpec(
                    "submit", "Give your answer. This ends the game.", (Param("answer", kind.answer_help),), final=True
                ),
            ),
            budget=kind.probes + 1,
            public={"kind": self._name, "level": self._level},
            last_turn="answer_only",
        )

    async def step(self, action: Action) -> Observation:
        if action.name == "probe":
            self._kind.check(action.args)
            return self._kind.observation(action.args, self._kind.reply(action.args, self._secret))
        text = action.args["answer"]
        coordinates = await compute(self.services, read_answer, self._name, self._level, text)
        reading = self._readings[text] = None if coordinates is None else tuple(coordinates)
        self._ending = "solved" if reading == self._secret else "wrong"
        return _verdict(reading == self._secret)

    def outcome(self) -> Outcome:
        return Outcome(self._ending, self._kind.write(self._secret))

    def belief(self) -> FiniteBelief | None:
        return FiniteBelief(_Secrets(self._kind, self._readings)) if self._kind.listed else None

    def false_reply(self, view: View, action: Action, truth: Observation) -> Observation | None:
        """The reply of another secret that fits the evidence so far."""
        rng = self.rng("false reply")
        for _ in range(_MOST_LIES_TRIED):
            other = self._kind.fit(evidence_of(view), rng)
            if other is None:
                break
            reply = self._kind.observation(action.args, self._kind.reply(action.args, other))
            if reply.data != truth.data:
                return reply
        return None

    def sibling(self) -> Spec:
        # A game of the same kind would show the winning probes, and most kinds share the idea of reading digits.
        kind = "polynomial" if isinstance(self._kind, Integer) else "residues"
        return self.make_spec(self.spec.seed, "sibling", kind=kind, level=2)

    @classmethod
    def perturbations(cls, spec: Spec) -> tuple[str, ...]:
        # The false reply is the second one.
        revisable = kind_of(spec.params["kind"], spec.params["level"]).needs_two_probes
        return ("noise", "boundary", "revision") if revisable else ("noise", "boundary")

    @classmethod
    def players(cls) -> Mapping[str, Player]:
        return PLAYERS
