"""Situation puzzles: explain a strange situation by asking a judge who knows the story."""

from collections.abc import Mapping
from functools import partial

from ...core import Player, Ratio, Spec, Traits, stats
from ...core.services import JudgeFailed, Services
from ...services.judge.ask_submit import AskSubmit
from ...services.judge.prompts import Case, facts_prompt
from ...services.judge.verdicts import read_checklist
from .players import PLAYERS


class SituationPuzzle(AskSubmit):
    family = "dialogue.situation"
    traits = Traits(fixed_benchmark=True)
    goal = (
        "Below is a puzzling situation. A judge knows the story behind it. Work out that story, and submit one "
        "explanation that holds its essential facts. An answer that offers several rival explanations is incorrect."
    )
    answer_form = "What happened and why, in a few sentences."

    def __init__(self, spec: Spec, services: Services) -> None:
        super().__init__(spec, services)
        self._credit: float | None = 0.0

    def make_case(self) -> Case:
        params = self.spec.params
        return Case("story", params["setup"], params["solution"], facts=tuple(params["facts"]))

    async def is_correct(self, answer: str) -> bool:
        correct = await super().is_correct(answer)
        if self.case.facts:
            self._credit = 1.0 if correct else await self._share_of_facts(answer)
        return correct

    async def _share_of_facts(self, answer: str) -> float | None:
        read = partial(read_checklist, len(self.case.facts))
        try:
            checklists = await self.judge.readings(facts_prompt(self.case, answer), read)
        except JudgeFailed:
            # Only wrong answers come here, so leaving their samples unscored would raise the accuracy.
            return None
        return stats.mean(held for checklist in checklists for held in checklist)

    def measures(self) -> dict[str, Ratio]:
        if not self.case.facts:
            return super().measures()
        return {
            "partial_credit": (0, 0) if self._credit is None else (self._credit, 1),
            "partial_credit_unmarked": (int(self._credit is None), 1),
            **super().measures(),
        }

    @classmethod
    def players(cls) -> Mapping[str, Player]:
        return PLAYERS
