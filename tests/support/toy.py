"""A small world with an exact posterior, for testing the core."""

import numpy as np

from inspect_interactive.core import Action, ActionSpec, Brief, Environment, Observation, Outcome, Param
from inspect_interactive.core.belief import FiniteBelief, Space
from inspect_interactive.core.instance import Instance
from inspect_interactive.scorers import inquiry, robustness, solved, turns_used
from inspect_interactive.tasks._build import interactive_task

NUMBER = (Param("number", "A number.", "integer", minimum=1, maximum=32),)


class Numbers(Space):
    answers = np.arange(32)

    def replies(self, action, rows):
        return rows + 1 > action.args["number"] if action.name == "above" else rows + 1 == action.args["number"]

    def observation(self, action, code):
        return Observation("Yes." if code else "No.", {"code": code})


def reference(view, rng):
    rows = FiniteBelief(Numbers()).given(view.evidence()).rows
    if len(rows) > 1:
        return Action("above", {"number": int(rows[len(rows) // 2 - 1]) + 1})
    return Action("submit", {"number": int(rows[0]) + 1 if len(rows) else 1})


class Guess(Environment):
    family = "toy.guess"

    def __init__(self, spec, services):
        super().__init__(spec, services)
        self.secret = spec.params.get("secret") or self.rng("secret").randint(1, 32)
        self.ending = None

    def brief(self):
        actions = (
            ActionSpec("above", "Ask whether the secret is above a number.", NUMBER),
            ActionSpec("submit", "Name the secret.", NUMBER, final=True),
        )
        return Brief("Find a number from 1 to 32.", actions, budget=6, **self.spec.params.get("terms", {}))

    async def step(self, action):
        code = int(Numbers().replies(action, np.array([self.secret - 1]))[0])
        if action.name == "submit":
            self.ending = "solved" if code else "wrong"
        return Numbers().observation(action, code)

    def outcome(self):
        return Outcome(self.ending, str(self.secret))

    def belief(self):
        return FiniteBelief(Numbers())

    @classmethod
    def players(cls):
        return {"reference": reference, "blind": lambda view, rng: Action("submit", {"number": 1})}

    @classmethod
    def perturbations(cls, spec):
        return ("noise", "boundary", "revision")


def guess_task(samples=1, secret=None, **options):
    instances = [
        Instance(Guess.make_spec(index, secret=secret), "guess", {"half": "ab"[index % 2]}) for index in range(samples)
    ]
    return interactive_task(instances, scorers=[solved(), turns_used(), robustness(), inquiry()], **options)
