"""An answer against the secret: the verdict, partial credit, and what the player's own readings said of it."""

import random
from dataclasses import dataclass

import numpy as np

from .world import Model, Trials, World

_EXAM_DRAWS = 200


@dataclass(frozen=True)
class Judgement:
    difference: str | None
    """A short input on which the answer is wrong, with both readings."""
    plan_fault: str | None
    agreement: float
    """The share of random inputs, not tried before, on which the answer gives the true reading."""
    extra_misfit: int
    """How many more of the player's readings the answer gets wrong than the secret does."""

    @property
    def won(self) -> bool:
        return self.difference is None and self.plan_fault is None

    @property
    def words(self) -> str:
        return "Correct." if self.won else " ".join(filter(None, ("Wrong.", self.difference, self.plan_fault)))


def judge_answer(
    world: World, truth: Model, trials: Trials, model: str, plan: str | None, rng: random.Random
) -> Judgement:
    """Raises `Rejected` where the answer cannot be read, which never depends on the secret."""
    answer, inputs = world.read(model), [text for text, _ in trials]
    plan_fault = None if plan is None else world.plan_fault(truth, inputs, plan)
    tried = world.from_fresh((), inputs)
    drawn = {world.exam_input(rng) for _ in range(_EXAM_DRAWS)}
    # At the lowest levels a player can try every input.
    exam = drawn - set(tried) or drawn
    agreement = sum(answer.run(text) == truth.run(text) for text in exam) / len(exam)

    def misfit(box: Model) -> int:
        predicted = np.array([box.run(text) for text in tried], int)
        return int(world.errors(predicted, np.array([seen for _, seen in trials], int)).sum())

    difference = None
    if (text := truth.difference(answer)) is not None:
        true, given = (world.say(box.run(text)) for box in (truth, answer))
        difference = f'On "{text}" a fresh box gives {true}, and your model {given}.'
    return Judgement(difference, plan_fault, agreement, misfit(answer) - misfit(truth))
