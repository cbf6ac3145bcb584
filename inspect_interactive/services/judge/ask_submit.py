"""The protocol of the model-judged proofs: ask the judge closed questions, and submit until an answer is right."""

from abc import abstractmethod
from functools import cached_property
from typing import ClassVar, Literal

from ...core import Action, ActionSpec, Brief, Environment, Observation, Outcome, Param, Ratio, Spec
from ...core.services import Services
from .panel import Panel
from .prompts import Case, Ruling, answer_prompt, question_prompt

ROUNDS = 20

_REPLIES = (
    "The reply to a question is one word: Yes, No, Both (some parts are true and others false) or Irrelevant (it is "
    "not settled, or is not a yes-or-no question). The reply to an answer is Correct, which wins, or Incorrect, "
    "after which you may go on while your budget lasts. Use as few turns as you can."
)
_NO_INTERACTION = "You cannot ask anything this time. You have one answer."


class AskSubmit(Environment):
    """Each question or answer costs one round, and one last answer is free, so a budget of 0 is one direct attempt.

    A subclass gives `goal`, `answer_form` and `make_case`. Its task passes `min_budget=0`.
    """

    goal: ClassVar[str]
    """The first paragraph of the rules."""
    answer_form: ClassVar[str]
    """What the argument of `submit` should hold."""

    def __init__(self, spec: Spec, services: Services) -> None:
        super().__init__(spec, services)
        self.judge = Panel(services)
        self.history: list[Ruling] = []
        self.rounds = ROUNDS if spec.budget is None else spec.budget

    @abstractmethod
    def make_case(self) -> Case:
        """The problem and its hidden solution. Called once, in a thread."""

    @cached_property
    def case(self) -> Case:
        return self.make_case()

    @classmethod
    def roles(cls, spec: Spec) -> tuple[str, ...]:
        return ("judge",)

    def brief(self) -> Brief:
        question = Param("question", "One question or claim that can be answered with yes or no.", max_length=2000)
        ask = ActionSpec("ask", "Put a question to the judge.", (question,))
        submit = ActionSpec("submit", "Give your answer.", (Param("answer", self.answer_form),), final=True)
        return Brief(
            f"{self.goal}\n\n{_REPLIES if self.rounds else _NO_INTERACTION}",
            (ask, submit) if self.rounds else (submit,),
            Observation(self.case.problem, {"problem": self.case.problem}),
            budget=self.rounds,
            last_turn="extra_answer",
        )

    async def step(self, action: Action) -> Observation:
        if action.name == "ask":
            text = action.args["question"]
            ruling = Ruling("question", text, await self.rule_on_question(text))
        else:
            text = action.args["answer"]
            ruling = Ruling("answer", text, "correct" if await self.is_correct(text) else "incorrect")
        self.history.append(ruling)
        return Observation(f"{ruling.verdict.capitalize()}.", {"verdict": ruling.verdict})

    async def rule_on_question(self, question: str) -> str:
        """`yes`, `no`, `both` or `irrelevant`."""
        return await self.judge.verdict("question", question_prompt(self.case, question, self.history))

    async def is_correct(self, answer: str) -> bool:
        return await self.judge.verdict("answer", answer_prompt(self.case, answer, self.history)) == "correct"

    def measures(self) -> dict[str, Ratio]:
        """The first one is reported with an interval."""
        questions = [ruling.verdict for ruling in self.history if ruling.kind == "question"]
        return {
            "questions": (len(questions), 1),
            "answers": (len(self.history) - len(questions), 1),
            "irrelevant_questions": (questions.count("irrelevant"), len(questions)),
            **self.judge.measures(),
        }

    def outcome(self) -> Outcome:
        ending: Literal["solved", "wrong"] | None = None
        if self.history and self.history[-1].verdict == "correct":
            ending = "solved"
        elif len(self.history) > self.rounds:
            ending = "wrong"
        secret = "\n\n".join(part for part in (self.case.answer, self.case.solution) if part)
        return Outcome(ending, secret, self.measures())
