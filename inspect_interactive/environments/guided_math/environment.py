"""A maths problem, and a model judge who holds its derivation and rules on claims in free text."""

from collections.abc import Mapping
from dataclasses import replace

from ...core import Brief, Player, Ratio, Spec
from ...core.services import Service, Services
from ...services.judge.ask_submit import AskSubmit
from ...services.judge.prompts import Case, answer_prompt
from ...services.maths import ALGEBRA, Verdict, compare, wording_decides
from ..proofs.derive.catalogue import KINDS, draw, pose
from ..proofs.derive.problem import Problem
from .players import PLAYERS

_ON_UNITS = (
    "Where the reference answer has no unit, it is in the unit that the problem asks for, which may be per cent or "
    "millions. An answer that names a unit must be the same quantity. Of a multiple-choice answer, either the letter "
    "or its value is enough."
)


def generated_case(problem: Problem) -> Case:
    """What the judge holds for a problem of the `derive` generator."""
    return Case("maths", problem.statement, problem.derivation, str(problem.answer))


class GuidedMath(AskSubmit):
    """The spec names a `kind` and a `level` to generate, or holds a `problem`, its `solution` and its `answer`."""

    family = "dialogue.guided_math"
    goal = (
        "Solve the problem below. A judge holds a reference solution. Give your answer in exact form, not rounded, "
        "unless the problem asks otherwise. An expression such as (3^40 - binomial(20, 7))/5! is read as its value."
    )
    answer_form = "The final answer alone, with no working."

    def __init__(self, spec: Spec, services: Services) -> None:
        super().__init__(spec, services)
        self._public = {}
        if "kind" in spec.params:
            kind, level = spec.params["kind"], spec.params["level"]
            self._public = {"kind": kind, "level": level, "givens": draw(kind, level, self.rng("secret"))}
        self._answers_to_judge = 0

    def make_case(self) -> Case:
        if self._public:
            return generated_case(pose(**self._public))
        params = self.spec.params
        return Case("maths", params["problem"], params["solution"], params["answer"])

    def brief(self) -> Brief:
        return replace(super().brief(), public=self._public)

    async def is_correct(self, answer: str) -> bool:
        verdict = await compare(self.services, self.case.answer, answer)
        if await self._stands(verdict, answer):
            return verdict == Verdict.equivalent
        prompt = answer_prompt(self.case, answer, self.history)
        if not self._public:
            prompt = replace(prompt, instructions=f"{prompt.instructions}\n\n{_ON_UNITS}")
        correct = await self.judge.verdict("answer", prompt) == "correct"
        self._answers_to_judge += 1
        return correct

    async def _stands(self, verdict: Verdict, answer: str) -> bool:
        """Whether the reader's verdict needs no judge."""
        if verdict == Verdict.unreadable or (verdict == Verdict.different and self.spec.params.get("in_words")):
            return False
        if self._public:  # Generated problems ask for pure numbers.
            return True
        return not await wording_decides(self.services, self.case.problem, self.case.answer, answer, verdict)

    def measures(self) -> dict[str, Ratio]:
        answers = sum(ruling.kind == "answer" for ruling in self.history)
        return {**super().measures(), "answers_to_judge": (self._answers_to_judge, answers)}

    def local_services(self) -> Mapping[str, Service]:
        return ALGEBRA

    def sibling(self) -> Spec:
        # Another kind, so that the earlier game is no worked example. Its right answer needs no judge.
        kind = self.rng("sibling").choice([kind for kind in KINDS if kind != self._public.get("kind")])
        return self.make_spec(self.spec.seed, "sibling", kind=kind, level=1)

    @classmethod
    def players(cls) -> Mapping[str, Player]:
        return PLAYERS
