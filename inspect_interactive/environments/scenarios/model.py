"""A scenario as arrays over the states of a case. It holds what the rules tell, and no secret."""

import math
import random
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import product
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from ...core import Observation
from .format import ChanceRule, Decision, Rule, Scenario, Step, WorthRule, restore

Floats = NDArray[np.float64]
Mask = NDArray[np.bool_]


@dataclass(frozen=True)
class CompiledAction:
    """An action, compiled."""

    transition: Any
    """A sparse matrix: the chance of each state after, by the state before."""
    replies: tuple[str, ...]
    likelihood: Floats
    """The chance of each reply, by the state after."""


class Model:
    """The cases of a scenario that open with the same visible facts."""

    def __init__(self, scenario: Scenario, opening: Mapping[str, str]) -> None:
        self.scenario = scenario
        variables, tracked = scenario.variables, scenario.tracked
        self._domains = {name: v.domain if name in tracked else [opening[name]] for name, v in variables.items()}
        self.size = math.prod(len(values) for values in self._domains.values())
        grid = np.indices([len(values) for values in self._domains.values()]).reshape(len(variables), self.size)
        self._codes = dict(zip(variables, grid, strict=True))

        self.prior = self.holds({name: [value] for name, value in opening.items()}).astype(np.float64)
        for name, variable in variables.items():
            own = self._chances(variable.prior, self._domains[name])
            self.prior *= own[np.arange(self.size), self._codes[name]]
        self.prior /= self.prior.sum()

        self.moves = {name: self._compile(step) for name, step in scenario.actions.items()}
        self.worth = {name: self._amounts(decision.worth) for name, decision in scenario.decisions.items()}
        self.right = {n: self.holds(d.right_when) for n, d in scenario.decisions.items() if d.right_when is not None}
        self.answers = np.unique(np.array(list(self.right.values())), axis=1, return_inverse=True)[1].ravel()
        """For each state, a code that is equal where the same decisions are right."""

        self.ending = self._first_holding([ending.when for ending in scenario.endings])
        """For each state, the ending that it brings after an action, or -1."""
        self.ending_worth = np.zeros(self.size)
        for index, ending in enumerate(scenario.endings):
            self.ending_worth[self.ending == index] = self._amounts(ending.worth)[self.ending == index]

        watched = [name for name in tracked if variables[name].visible]
        self.sights = [dict(zip(watched, v, strict=True)) for v in product(*(self._domains[n] for n in watched))]
        """What the visible variables that change can show."""
        self.sight = self._first_holding([{name: [value] for name, value in s.items()} for s in self.sights])
        choices: dict[str, Step | Decision] = {**scenario.actions, **scenario.decisions}
        self._met = {name: self.holds(choice.requires) for name, choice in choices.items()}

    def holds(self, condition: Mapping[str, Sequence[str]]) -> Mask:
        held = np.ones(self.size, dtype=bool)
        for name, values in condition.items():
            held &= np.array([value in values for value in self._domains[name]])[self._codes[name]]
        return held

    def state_of(self, case: Mapping[str, str]) -> int:
        return int(self.holds({name: [value] for name, value in case.items()}).argmax())

    def case_of(self, state: int) -> dict[str, str]:
        return {name: values[self._codes[name][state]] for name, values in self._domains.items()}

    def allowed(self, name: str, states: NDArray[np.intp], taken: NDArray[np.int8]) -> Mask:
        """Whether preconditions and `times` allow an action or a decision, for each state and row of counts."""
        actions = list(self.scenario.actions)
        move: Step | Decision = self.scenario.actions.get(name) or self.scenario.decisions[name]
        allowed: Mask = self._met[name][states]
        for earlier in move.after:
            allowed = allowed & (taken[:, actions.index(earlier)] > 0)
        if isinstance(move, Step):
            allowed = allowed & (taken[:, actions.index(name)] < move.times)
        return allowed

    def observation(self, reply: str, sight: int) -> Observation:
        """A reply with the visible variables that can have changed, and the ending that they bring."""
        shown = self.sights[sight]
        lines = [reply, *(f'After that action, {name} is "{value}".' for name, value in shown.items())]
        if (ending := self.ending[np.argmax(self.sight == sight)]) >= 0:
            lines.append(self.scenario.endings[ending].reply)
        return Observation("\n".join(lines), {"reply": reply, "visible": shown})

    def _compile(self, step: Step) -> CompiledAction:
        before, after, chance = np.arange(self.size), np.arange(self.size), np.ones(self.size)
        sizes = [len(values) for values in self._domains.values()]
        for name, table in self.scenario.changes_of(step).items():
            chances = self._chances(table, self._domains[name])
            unchanged = ~chances.any(axis=1)
            chances[unchanged, self._codes[name][unchanged]] = 1
            branch, value = np.nonzero(chances[before])
            stride = math.prod(sizes[list(self._domains).index(name) + 1 :])
            before = before[branch]
            after = after[branch] + (value - self._codes[name][before]) * stride
            chance = chance[branch] * chances[before, value]
        replies = tuple(dict.fromkeys(text for rule in step.reply for text in rule.then))
        transition = csr_array((chance, (before, after)), shape=(self.size, self.size))
        return CompiledAction(transition, replies, self._chances(step.reply, replies))

    def _first_holding(self, conditions: Sequence[Mapping[str, Sequence[str]]]) -> NDArray[np.intp]:
        first = np.full(self.size, -1, dtype=np.intp)
        for index in reversed(range(len(conditions))):
            first[self.holds(conditions[index])] = index
        return first

    def _rows(self, table: Sequence[Rule[Any]]) -> NDArray[np.intp]:
        return self._first_holding([rule.when for rule in table])

    def _chances(self, table: Sequence[ChanceRule], results: Sequence[str]) -> Floats:
        """The chance of each result, by state. All are 0 where no row holds."""
        rows = [[rule.then.get(result, 0) / sum(rule.then.values()) for result in results] for rule in table]
        return np.array([*rows, [0.0] * len(results)])[self._rows(table)]

    def _amounts(self, table: Sequence[WorthRule]) -> Floats:
        return np.array([rule.then for rule in table])[self._rows(table)]


def model_of(stored: str, opening: Mapping[str, str]) -> Model:
    """The model for a stored scenario and its visible facts. Cases that open alike share it."""
    return _shared_model(stored, tuple(sorted(opening.items())))


@lru_cache(maxsize=128)
def _shared_model(stored: str, opening: tuple[tuple[str, str], ...]) -> Model:
    return Model(restore(stored), dict(opening))


def draw_case(scenario: Scenario, rng: random.Random) -> dict[str, str]:
    """A value for every variable."""
    case: dict[str, str] = {}
    for name, variable in scenario.variables.items():
        chances = next(rule.then for rule in variable.prior if all(case[n] in v for n, v in rule.when.items()))
        case[name] = rng.choices(list(chances), list(chances.values()))[0]
    return case
