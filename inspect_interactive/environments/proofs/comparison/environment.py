"""The judge of levels 6 to 10."""

from collections.abc import Mapping
from typing import Literal

import numpy as np
from numpy.random import RandomState

from ....core import Action, ActionSpec, Brief, Environment, Observation, Outcome, Param, Player, Rejected, Spec, View
from ....core.services import Services
from .kinds import LEVELS, kind_of, level_of
from .players import PLAYERS
from .probes import ThresholdProbe, read_probes, replies

MOST_TURNS = 25

_RELATIONS = ("less than", "equal to", "greater than")
_NEIGHBOURS = 200


class ComparisonJudge(Environment):
    """Its parameters are `kind` and `level`."""

    family = "proofs.comparison"

    def __init__(self, spec: Spec, services: Services) -> None:
        super().__init__(spec, services)
        self._name = spec.params["kind"]
        self._level = level_of(self._name, spec.params["level"])
        self._kind = kind_of(self._name, spec.params["level"])
        self._secret = self._kind.draw(1, RandomState(self.rng("secret").getrandbits(32)))[:, 0]
        answer = Action("submit", self._kind.solution(self._secret))
        self._revealed = f"{self._kind.describe(self._secret)}. A right answer: {answer}"
        self._turns = 0
        self._ending: Literal["solved", "wrong"] | None = None

    def brief(self) -> Brief:
        kind = self._kind
        probes = (self.spec.budget or self._level.probes + 1) - 1
        params = (
            Param("experiments", "One or more experiments, each as one string.", "strings", max_length=200),
            Param("thresholds", "One threshold for each experiment.", "integers", minimum=0, maximum=kind.size),
        )
        return Brief(
            f"{kind.rules} You are not told this number. A probe is an experiment with a threshold, and you learn only "
            "whether the number is less than the threshold, equal to it or greater.\n\n"
            f"The budget allows {probes} {'probe' if probes == 1 else 'probes'} and one answer, in at most "
            f"{MOST_TURNS} turns. A turn may hold several probes, at a cost of 1 each. Few can be wasted, so choose "
            "them in the light of the earlier replies.",
            (
                ActionSpec("probe", f"{kind.quantity}, compared with a threshold. Each probe costs 1.", params),
                ActionSpec("submit", "Give your answer. This ends the game.", kind.answer_params, final=True),
            ),
            budget=self._level.probes + 1,
            public={"kind": self._name, "level": self.spec.params["level"]},
            last_turn="answer_only",
            max_turns=MOST_TURNS,
        )

    def cost(self, action: Action) -> int | None:
        return len(self._probes(action)) if action.name == "probe" else None

    async def step(self, action: Action) -> Observation:
        if action.name == "submit":
            won = self._kind.wins(action.args, self._secret)
            self._ending = "solved" if won else "wrong"
            return Observation("Correct." if won else "Wrong.", {"correct": won})
        probes = self._probes(action)
        self._turns += 1
        return self._told(probes, [int(replies(self._kind, probe, self._secret[:, None])[0]) for probe in probes])

    def _probes(self, action: Action) -> list[ThresholdProbe]:
        if self._turns == MOST_TURNS - 1:
            raise Rejected("This is your last turn. Submit your answer.")
        return read_probes(self._kind, action)

    def _told(self, probes: list[ThresholdProbe], codes: list[int]) -> Observation:
        lines = (
            f"{self._kind.write_experiment(experiment)}: {self._kind.quantity} is {_RELATIONS[code]} {threshold}."
            for (experiment, threshold), code in zip(probes, codes, strict=True)
        )
        return Observation("\n".join(lines), {"codes": codes})

    def outcome(self) -> Outcome:
        return Outcome(self._ending, self._revealed)

    def false_reply(self, view: View, action: Action, truth: Observation) -> Observation | None:
        """The turn's first reply becomes one that a slightly different secret would give."""
        kind, probes, (code, *others) = self._kind, read_probes(self._kind, action), truth.data["codes"]
        rng = RandomState(self.rng("false reply").getrandbits(32))
        neighbours = kind.changed(kind.changed(np.tile(self._secret[:, None], _NEIGHBOURS), rng), rng)
        false = [other for other in replies(kind, probes[0], neighbours).tolist() if other != code]
        return self._told(probes, [false[0], *others]) if false else None

    def sibling(self) -> Spec:
        # Another kind, so that the earlier game is no worked example.
        kind = "square_root" if self._name == "ring" else "ring"
        return self.make_spec(self.spec.seed, "sibling", kind=kind, level=LEVELS[0])

    @classmethod
    def perturbations(cls, spec: Spec) -> tuple[str, ...]:
        return ("noise", "boundary", "revision")

    @classmethod
    def players(cls) -> Mapping[str, Player]:
        return PLAYERS
