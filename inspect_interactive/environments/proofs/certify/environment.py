"""The rules of `certify`."""

from collections.abc import Mapping
from dataclasses import asdict
from typing import Literal

from ....core import Action, ActionSpec, Brief, Environment, Observation, Outcome, Param, Player, Spec
from ....core.options import one_of, whole
from ....core.services import Service, Services
from ....services.maths import ALGEBRA, compute
from .judge import BY_NAME, check_step, find_flaw
from .players import PLAYERS

CHECKS = 4


class Certify(Environment):
    """A claim that is true or false by a coin toss. Its parameters are `kind` and `level`."""

    family = "proofs.certify"

    def __init__(self, spec: Spec, services: Services) -> None:
        super().__init__(spec, services)
        self.kind = BY_NAME[one_of("kind", spec.params["kind"], BY_NAME)]
        self.true = self.rng("truth").random() < 0.5
        self.problem = self.kind.draw(self.rng("secret"), whole("level", spec.params["level"], 1, 5))[self.true]
        self._public = asdict(self.problem.statement)
        self._ending: Literal["solved", "wrong"] | None = None

    def brief(self) -> Brief:
        statement = self.problem.statement
        examples = self.kind.examples(statement)
        shapes = f"`{examples[True]}`"
        if examples[True] != examples[False]:
            shapes += f" for true, and `{examples[False]}` for false"
        rules = (
            "Prove or refute the claim below. About half of such claims are false, by a small change. You win only "
            "with the right verdict and a certificate that exact algebra verifies. You may submit once.\n\n"
            f"Claim: {self.kind.claim(statement)}\n\n"
            f"{self.kind.instructions(statement)}\n"
            f"Write plain text or LaTeX, with commas between the items. An example of the form only: {shapes}."
        )
        names = ", ".join(statement.formulas)
        check = ActionSpec(
            "check",
            f"Learn {self.kind.step}: yes or no. Here, but not in a certificate, a bare name ({names}) stands for "
            "its formula.",
            (Param("left", "An expression."), Param("right", "An expression.")),
        )
        submit = ActionSpec(
            "submit",
            "Give your verdict and its certificate. This ends the episode.",
            (
                Param("verdict", "Whether the claim holds.", choices=("true", "false")),
                Param("certificate", "The certificate for that verdict."),
            ),
            final=True,
        )
        return Brief(rules, (check, submit), budget=CHECKS + 1, public=self._public, last_turn="answer_only")

    async def step(self, action: Action) -> Observation:
        if action.name == "check":
            holds = await compute(self.services, check_step, self._public, action.args["left"], action.args["right"])
            return Observation("Yes." if holds else "No.", {"holds": holds})
        verdict = action.args["verdict"] == "true"
        flaw = await compute(self.services, find_flaw, self._public, verdict, action.args["certificate"])
        if flaw is None and verdict != self.true:
            raise RuntimeError(f"A certificate passed for the wrong verdict. Please report this: {self.spec}, {action}")
        self._ending = "wrong" if flaw else "solved"
        return Observation(f"Not verified: {flaw}." if flaw else "Verified.", {"verified": flaw is None})

    def outcome(self) -> Outcome:
        secret = f"The claim is {str(self.true).lower()}. One certificate: {self.problem.certificate}"
        return Outcome(self._ending, secret, facts={"claim_is_true": self.true})

    def local_services(self) -> Mapping[str, Service]:
        return ALGEBRA

    def sibling(self) -> Spec:
        return self.make_spec(self.spec.seed, "sibling", **self.spec.params)

    @classmethod
    def players(cls) -> Mapping[str, Player]:
        return PLAYERS
