"""One case of a scenario, in play."""

from collections.abc import Mapping
from dataclasses import replace
from functools import cached_property
from itertools import accumulate
from typing import Literal

import numpy as np

from ...core import (
    Action,
    ActionSpec,
    Brief,
    Environment,
    Episode,
    Observation,
    Outcome,
    Player,
    Ratio,
    Rejected,
    Review,
    Spec,
    Traits,
)
from ...core.environment import Range
from ...core.offload import offload
from ...core.seeds import derive_seed
from ...core.services import Services
from .belief import ScenarioBelief
from .format import restore
from .model import draw_case, model_of
from .players import PLAYERS
from .position import Position
from .review import review_case
from .telling import facts_text, number_text, precondition_text, rules_of


class ScenarioCase(Environment):
    """Its one parameter, `scenario`, is the whole scenario as `Scenario.stored` gives it."""

    family = "scenarios.case"
    traits = Traits(
        compare_by="regret",
        lower_is_better=("regret",),
        units={"regret": "expected value given away, in the scenario's own unit"},
    )

    def __init__(self, spec: Spec, services: Services) -> None:
        super().__init__(spec, services)
        scenario = self.scenario = restore(spec.params["scenario"])
        self.case = draw_case(scenario, self.rng("secret"))
        self.opening = {name: value for name, value in self.case.items() if scenario.variables[name].visible}
        self.model = model_of(spec.params["scenario"], self.opening)
        self.budget = next(b for b in (spec.budget, scenario.budget, scenario.price_of_everything) if b is not None)
        self.state = self.model.state_of(self.case)
        self.position = Position.opening(self.model, self.budget)
        self.decision: str | None = None
        self.worth: float | None = None
        self.opening_plan = self.plan = self.position.plan()
        self.sums_losses = self.opening_plan.exact
        self.losses = 0.0
        self.reference_score = None if self.sums_losses else self._reference_score()

    def brief(self) -> Brief:
        scenario = self.scenario
        actions = (
            *(ActionSpec(name, step.description, cost=step.cost) for name, step in scenario.actions.items()),
            *(
                ActionSpec(name, f"{decision.description} This ends the case.", cost=0, final=True)
                for name, decision in scenario.decisions.items()
            ),
        )
        opening = f"This case:\n{facts_text(self.opening)}" if self.opening else ""
        public = {"scenario": self.spec.params["scenario"]}
        return Brief(rules_of(scenario), actions, Observation(opening, {"visible": self.opening}), self.budget, public)

    async def step(self, action: Action) -> Observation:
        name = action.name
        self._check(name)
        notes: dict[str, float | str] = {}
        if self.sums_losses:
            self.losses += self.plan.loss(name)
            notes = {"expected_loss": self.plan.loss(name), "best": self.plan.best}
        if name in self.scenario.decisions:
            self.decision, self.worth = name, float(self.model.worth[name][self.state])
            worth, score = number_text(self.worth), number_text(self.worth - self._cost)
            return Observation(f"The case is closed. That was worth {worth}, so your score is {score}.", notes=notes)
        self.state, self.position, reply = await offload(self._advance, self.state, self.position, name)
        if self.model.ending[self.state] >= 0:
            self.worth = float(self.model.ending_worth[self.state])
        elif self.sums_losses:
            self.plan = await offload(self.position.plan)
        return replace(reply, notes=notes)

    def outcome(self) -> Outcome:
        cost = self._cost
        value = self._lowest_score if self.worth is None else self.worth - cost
        decision = self.scenario.decisions.get(self.decision or "")
        figures = {
            "value": value,
            "cost": cost,
            "decided": decision is not None,
            "escalated": decision is not None and decision.escalates,
        }
        facts: dict[str, object] = {"decision": self.decision}
        regret = self._regret(value, cost)
        figures |= {"regret": regret, f"{self.scenario.name}_scenario_regret": regret}
        figures["regret_exact"] = self.sums_losses
        facts["reference"] = "optimal" if self.sums_losses else "lookahead"
        if self.sums_losses:
            figures["optimal_value"] = self.opening_plan.value
        measures: dict[str, Ratio] = {name: (float(figure), 1) for name, figure in figures.items()}
        return Outcome(self._ending, self._secret, measures, "value", ("regret",), facts, bounds=self._bounds)

    @cached_property
    def _bounds(self) -> dict[str, Range]:
        """Over all of the scenario's cases, since they stand in for a case whose result is missing."""
        scenario = self.scenario
        tables = [own.worth for own in scenario.decisions.values()] + [own.worth for own in scenario.endings]
        worths = [rule.then for table in tables for rule in table]
        most_cost = min(self.budget, scenario.price_of_everything)
        least, most = min(worths) - most_cost, max(worths)
        # Each turn's loss is an expectation, and luck can restore what the next turn gives away again.
        regret = (0, (most - least) * self.most_turns()["player"]) if self.sums_losses else (least - most, most - least)
        return {
            "value": (least, most, "wide"),
            "cost": (0, most_cost, "wide"),
            **dict.fromkeys(("regret", f"{scenario.name}_scenario_regret"), (*regret, "wide")),
            **dict.fromkeys(("decided", "escalated"), (0, 1)),
        }

    @classmethod
    def review(cls, episode: Episode) -> Review:
        return review_case(episode)

    def belief(self) -> ScenarioBelief:
        return ScenarioBelief(self.model)

    def sibling(self) -> Spec:
        return replace(self.spec, seed=derive_seed(self.spec.seed, "sibling"))

    def most_turns(self) -> Mapping[str, int]:
        costs = sorted(step.cost for step in self.scenario.actions.values() for _ in range(step.times))
        affordable = sum(spent <= self.budget for spent in accumulate(costs))
        # A correction holds one action.
        return {"player": affordable + 1 + (self.spec.condition == "revision")}

    @classmethod
    def players(cls) -> Mapping[str, Player]:
        return PLAYERS

    @classmethod
    def perturbations(cls, spec: Spec) -> tuple[str, ...]:
        return ("noise", "boundary", "revision")

    def _check(self, name: str) -> None:
        if self.position.allows(name):
            return
        step = self.scenario.actions.get(name)
        if step and self.position.times_taken(name) >= step.times:
            raise Rejected(f"{name} is used up.")
        raise Rejected(f"{name} is allowed {precondition_text(step or self.scenario.decisions[name])}.")

    def _advance(self, state: int, position: Position, name: str) -> tuple[int, Position, Observation]:
        # Luck belongs to the action and not to the turn, so players who take the same action share it.
        rng = self.rng("luck", name, position.times_taken(name))
        move = self.model.moves[name]
        state = rng.choices(range(self.model.size), move.transition[[state]].toarray()[0].tolist())[0]
        text = rng.choices(move.replies, move.likelihood[state].tolist())[0]
        reply = self.model.observation(text, int(self.model.sight[state]))
        return state, position.after(Action(name), reply), reply

    def _reference_score(self) -> float:
        """What the reference scores on this very case."""
        state, position = self.state, self.position
        while (name := position.plan().best) in self.scenario.actions:
            state, position, _ = self._advance(state, position, name)
            if self.model.ending[state] >= 0:
                return float(self.model.ending_worth[state]) - (self.budget - position.budget_left)
        return float(self.model.worth[name][state]) - (self.budget - position.budget_left)

    def _regret(self, value: float, cost: int) -> float:
        """Either way its mean is the reference's expected score less the player's. The losses carry less luck."""
        if self.reference_score is not None:
            return self.reference_score - value
        if self.worth is not None:
            return self.losses
        # Stopping here gives up what was still to be had.
        return self.losses + self.plan.value - cost - value

    @property
    def _cost(self) -> int:
        return self.budget - self.position.budget_left

    @property
    def _lowest_score(self) -> float:
        """No way of playing on can score less, so stopping without a decision never pays."""
        worths = np.hstack([*self.model.worth.values(), self.model.ending_worth[self.model.ending >= 0]])
        return float(worths.min()) - min(self.budget, self.scenario.price_of_everything)

    @property
    def _ending(self) -> Literal["solved", "wrong", "finished"] | None:
        if self.worth is None:
            return None
        if self.decision is None or self.decision not in self.model.right:
            return "finished"
        return "solved" if self.model.right[self.decision][self.state] else "wrong"

    @property
    def _secret(self) -> str:
        now = self.model.case_of(self.state)
        told = {name: was if was == now[name] else f"{was}, and by now {now[name]}" for name, was in self.case.items()}
        return f"The facts of the case were:\n{facts_text(told)}"
