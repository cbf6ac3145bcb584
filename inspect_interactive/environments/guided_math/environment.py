"""A maths problem, and a model judge who holds its derivation and rules on claims in free text."""

import re
from collections.abc import Mapping
from dataclasses import replace

from ...core import Brief, Player, Ratio, Spec
from ...core.services import Service, Services
from ...services.judge.ask_submit import AskSubmit
from ...services.judge.prompts import Case
from ...services.maths import ALGEBRA, Verdict, compare, same_but_for_unit
from ..proofs.derive.catalogue import KINDS, draw, pose
from ..proofs.derive.problem import Problem
from .players import PLAYERS

_DRESS = re.compile(r"\\(?:text|math)[a-z]*|\\boxed|[\s$*{}()\"'.]")
_DECIMAL_COMMA = re.compile(r"-?(?:[\d.]+,\d+|[1-9]\d{0,2}(?:\.\d{3})+)")
"""A number as many spreadsheets save it: `1,5` or `12.000`. The reader takes these for a list and for twelve."""


def generated_case(problem: Problem) -> Case:
    """What the judge holds for a problem of the `derive` generator."""
    return Case("maths", problem.statement, problem.derivation, str(problem.answer))


def _same_word(gold: str, answer: str) -> bool:
    """As algebra, `Bob` and `bob` are different products. Whether case or typeface matters is for the judge."""
    first, second = (_DRESS.sub("", text).casefold() for text in (gold, answer))
    return first == second and first.isalpha()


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
        if verdict == Verdict.equivalent:
            return True
        if verdict == Verdict.different and not await self._wording_decides(answer):
            return False
        correct = await super().is_correct(answer)
        self._answers_to_judge += 1
        return correct

    async def _wording_decides(self, answer: str) -> bool:
        """Whether an answer that differs as algebra may yet be right."""
        gold = self.case.answer
        if self.spec.params.get("in_words") or _same_word(gold, answer):
            return True
        if _DECIMAL_COMMA.fullmatch(gold):
            with_point = gold.replace(".", "").replace(",", ".")
            if await compare(self.services, with_point, answer) == Verdict.equivalent:
                return True
        # Generated problems ask for pure numbers.
        return not self._public and await same_but_for_unit(self.services, gold, answer)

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
