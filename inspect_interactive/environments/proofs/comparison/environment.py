"""The judge of levels 6 to 10."""

from collections.abc import Mapping
from typing import Any, Literal

import numpy as np

from ....core import Action, ActionSpec, Brief, Environment, Observation, Outcome, Param, Player, Spec
from ....core.belief import Codes, FiniteBelief, Space
from ....core.services import Service, Services
from ....services.maths import ALGEBRA
from .kind import ComparisonKind
from .kinds import LEVELS, kind_of, level_of
from .players import PLAYERS
from .strategy import MOST_THRESHOLD

_RELATIONS = ("less than", "equal to", "greater than")
_THRESHOLD = Param("threshold", "The number to compare with.", "integer", minimum=0, maximum=MOST_THRESHOLD)


class _Secrets(Space):
    """Every secret of a kind. It can weigh only those submissions that the judge has read."""

    def __init__(self, kind: ComparisonKind, readings: Mapping[str, Any]) -> None:
        self._kind = kind
        self._readings = readings
        self.answers = kind.answers

    def replies(self, action: Action, rows: Codes) -> Codes:
        if action.name == "probe":
            return self._kind.compare(*self._kind.read_probe(action.args), rows)
        return self._kind.wins(self._readings[str(action)], rows)

    def observation(self, action: Action, code: int) -> Observation:
        if action.name == "probe":
            text = f"{self._kind.quantity} is {_RELATIONS[code]} {action.args['threshold']}."
            return Observation(text, {"code": code})
        # No "code": the game is over, and a belief must be able to follow a play whose answer it has not read.
        return Observation("Correct." if code else "Wrong.", {"correct": bool(code)})


class ComparisonJudge(Environment):
    """Its parameters are `kind` and `level`."""

    family = "proofs.comparison"

    def __init__(self, spec: Spec, services: Services) -> None:
        super().__init__(spec, services)
        self._name = spec.params["kind"]
        self._level = level_of(self._name, spec.params["level"])
        self._kind = kind_of(self._name, self._level.size)
        self._row = self.rng("secret").randrange(self._kind.count)
        answer = Action("submit", self._kind.solution(self._row))
        self._revealed = f"{self._kind.describe(self._row)}. A right answer: {answer}"
        self._readings: dict[str, Any] = {}
        self._secrets = _Secrets(self._kind, self._readings)
        self._ending: Literal["solved", "wrong"] | None = None

    def local_services(self) -> Mapping[str, Service]:
        return ALGEBRA

    def brief(self) -> Brief:
        kind = self._kind
        probes = (self.spec.budget or self._level.probes + 1) - 1
        return Brief(
            f"{kind.rules} You are not told this number. You name a threshold, and learn only whether the number is "
            "less than it, equal to it or greater.\n\n"
            f"The budget allows {probes} {'probe' if probes == 1 else 'probes'} and one answer. Few probes can be "
            "wasted, so choose each in the light of the earlier replies.",
            (
                ActionSpec(
                    "probe", f"{kind.quantity}, compared with a threshold.", (kind.experiment_param, _THRESHOLD)
                ),
                ActionSpec("submit", "Give your answer. This ends the game.", kind.answer_params, final=True),
            ),
            budget=self._level.probes + 1,
            public={"kind": self._name, "size": self._level.size},
            last_turn="answer_only",
        )

    async def step(self, action: Action) -> Observation:
        if action.name == "submit":
            self._readings[str(action)] = await self._kind.read_answer(action.args, self.services)
        code = int(self._secrets.replies(action, np.array([self._row]))[0])
        if action.name == "submit":
            self._ending = "solved" if code else "wrong"
        return self._secrets.observation(action, code)

    def outcome(self) -> Outcome:
        return Outcome(self._ending, self._revealed)

    def belief(self) -> FiniteBelief:
        return FiniteBelief(self._secrets)

    def sibling(self) -> Spec:
        # Another kind, so that the earlier game is no worked example.
        kind = "orbit" if self._name == "tree" else "tree"
        return self.make_spec(self.spec.seed, "sibling", kind=kind, level=LEVELS[0])

    @classmethod
    def perturbations(cls, spec: Spec) -> tuple[str, ...]:
        return ("noise", "boundary", "revision")

    @classmethod
    def players(cls) -> Mapping[str, Player]:
        return PLAYERS
