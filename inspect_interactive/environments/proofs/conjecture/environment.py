"""The rules of `conjecture`."""

from collections.abc import Mapping
from typing import Literal

from ....core import Action, ActionSpec, Brief, Environment, Observation, Outcome, Param, Player, Rejected, Spec
from ....core.services import Service, Services
from ....services.maths import ALGEBRA, compute
from ....services.maths.arithmetic import blaming_the_text
from .family import draw
from .kind import Inputs
from .kinds import KINDS, kind_of
from .players import PLAYERS


def verifies(name: str, level: int, secret: list[int], certificate: str) -> bool:
    """Runs in the algebra worker."""
    kind = kind_of(name, level)
    with blaming_the_text():
        law = kind.read(certificate)
    return kind.proves(law, secret)


class Conjecture(Environment):
    """Its parameters are `kind` and `level`."""

    family = "proofs.conjecture"

    def __init__(self, spec: Spec, services: Services) -> None:
        super().__init__(spec, services)
        self._level = spec.params["level"]
        self._kind = kind_of(spec.params["kind"], self._level)
        self.secret = draw(self._kind, self.rng("secret"))
        self._solution = (
            f"{self._kind.describe(self.secret)}. One certificate: {self._kind.find_certificate(self.secret)}"
        )
        self._ending: Literal["solved", "wrong"] | None = None

    def brief(self) -> Brief:
        kind = self._kind
        experiments = (self.spec.budget or kind.experiments + 1) - 1
        rules = (
            f"Experiment on a hidden object, then prove something about it.\n\n{kind.rules()}\n\n"
            f"An experiment tells you {kind.shown()}. The budget allows {experiments} "
            f"experiment{'' if experiments == 1 else 's'} and one answer, so choose with care. You may make several "
            "experiments in one turn. The object was drawn at random, and the legal experiments can tell it from "
            "every other that fits this description. You win if exact arithmetic verifies your certificate for it."
        )
        submit = ActionSpec(
            "submit",
            "Give your certificate. This ends the episode.",
            (Param("certificate", "Plain text or LaTeX, with numbers in place of the hidden letters."),),
            final=True,
        )
        return Brief(
            rules,
            (self._experiment(), submit),
            budget=kind.experiments + 1,
            public={"kind": kind.name, "level": self._level},
            last_turn="answer_only",
        )

    def _experiment(self) -> ActionSpec:
        kind = self._kind
        inputs = tuple(
            Param(name, f"The {name} of each experiment, in order.", "integers", minimum=values[0], maximum=values[-1])
            for name, values in kind.input_ranges().items()
        )
        return ActionSpec("experiment", f"Learn {kind.shown()}, at one input or several. Each costs 1.", inputs)

    def cost(self, action: Action) -> int | None:
        return len(self._experiments(action)) if action.name == "experiment" else None

    def _experiments(self, action: Action) -> list[Inputs]:
        names = list(self._kind.input_ranges())
        lengths = {len(action.args[name]) for name in names}
        if len(lengths) > 1 or 0 in lengths:
            raise Rejected(f"Give one {' and one '.join(names)} for each experiment, and at least one experiment.")
        experiments = list(zip(*(action.args[name] for name in names), strict=True))
        for inputs in experiments:
            if refusal := self._kind.refusal(inputs):
                raise Rejected(refusal)
        return experiments

    async def step(self, action: Action) -> Observation:
        kind = self._kind
        if action.name == "submit":
            text = action.args["certificate"]
            verified = await compute(self.services, verifies, kind.name, self._level, self.secret, text)
            self._ending = "solved" if verified else "wrong"
            return Observation("Verified." if verified else "Not verified.", {"verified": verified})
        experiments = self._experiments(action)
        return Observation(
            "\n".join(kind.report(self.secret, inputs) for inputs in experiments),
            {"shown": [kind.reply(self.secret, inputs).shown for inputs in experiments]},
        )

    def outcome(self) -> Outcome:
        return Outcome(self._ending, self._solution)

    def local_services(self) -> Mapping[str, Service]:
        return ALGEBRA

    def sibling(self) -> Spec:
        # A game of the same kind would show how its certificates are built.
        return self.make_spec(self.spec.seed, "sibling", kind=KINDS[KINDS.index(self._kind.name) - 1], level=2)

    @classmethod
    def players(cls) -> Mapping[str, Player]:
        return PLAYERS
