"""An environment with an exact posterior. Try: inspect eval examples/faulty_cell.py --model scripted/reference"""

import numpy as np
from inspect_ai import task

from inspect_interactive import Instance, inquiry, interactive_task, robustness, solved
from inspect_interactive.core import Action, ActionSpec, Brief, Environment, Observation, Outcome, Param
from inspect_interactive.core.belief import FiniteBelief, Space


class Cells(Space):
    """Hypothesis number i says that cell i is the faulty one."""

    def __init__(self, count):
        self.answers = np.arange(count)

    def replies(self, action, rows):
        if action.name == "test":
            return np.isin(rows, action.args["cells"])
        return rows == action.args["cell"]

    def observation(self, action, code):
        words = ("They pass.", "They fail.") if action.name == "test" else ("Wrong.", "Correct.")
        return Observation(words[code], {"code": code})


class FaultyCell(Environment):
    family = "example.faulty_cell"

    def __init__(self, spec, services):
        super().__init__(spec, services)
        self.count = spec.params["cells"]
        self.space = Cells(self.count)
        self.faulty, self.ending = self.rng("secret").randrange(self.count), None

    def brief(self):
        last = self.count - 1
        cells = Param("cells", "The cells to test together.", type="integers", minimum=0, maximum=last)
        cell = Param("cell", "The faulty cell.", type="integer", minimum=0, maximum=last)
        return Brief(
            f"One of the cells numbered 0 to {last} is faulty. A group fails its test if it holds that cell.",
            (ActionSpec("test", "Test a group.", (cells,)), ActionSpec("submit", "Answer.", (cell,), final=True)),
            budget=last.bit_length() + 1,
            public={"cells": self.count},
        )

    async def step(self, action):
        code = int(self.space.replies(action, np.array([self.faulty]))[0])
        if action.name == "submit":
            self.ending = "solved" if code else "wrong"
        return self.space.observation(action, code)

    def outcome(self):
        return Outcome(self.ending, secret=f"Cell {self.faulty}")

    def belief(self):
        return FiniteBelief(self.space)

    @classmethod
    def perturbations(cls, spec):
        return ("noise", "boundary", "revision")

    @classmethod
    def players(cls):
        return {"reference": halve}


def halve(view, rng):
    left = FiniteBelief(Cells(view.brief.public["cells"])).given(view.evidence()).rows.tolist()
    if len(left) > 1:
        return Action("test", {"cells": left[: len(left) // 2]})
    return Action("submit", {"cell": left[0] if left else 0})


@task
def faulty_cell(cells=16, samples=20, seed=0, perturb="mixed"):
    specs = [FaultyCell.make_spec(seed, index, cells=cells) for index in range(samples)]
    instances = [Instance(spec, "A faulty cell") for spec in specs]
    return interactive_task(instances, scorers=[solved(), inquiry(), robustness()], perturb=perturb)
