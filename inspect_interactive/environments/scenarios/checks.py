"""What a schema cannot say: that names refer to something, that tables are whole, and that the world is small."""

import math
from collections.abc import Collection, Mapping, Sequence
from typing import Any

import numpy as np

from ...core.text import clip
from .format import ChanceRule, Decision, Rule, Scenario, Step

MAX_CASES = 100_000
"""Combinations of the values of all variables."""
MAX_STATES = 1_000
"""Combinations of the values of the variables that are hidden or that change."""
MAX_BRANCHES = 64
"""The states to which one action can lead from one state."""
MAX_REPLIES = 50
MAX_TURNS = 60

KeyPath = tuple[str | int, ...]


class ScenarioFault(Exception):
    """A fault in a scenario, and the keys that lead to it."""

    def __init__(self, path: KeyPath, message: str) -> None:
        super().__init__(message)
        self.path = path


def check(scenario: Scenario) -> None:
    """Raise the first `Problem`."""
    _Checker(scenario).run()


class _Checker:
    def __init__(self, scenario: Scenario) -> None:
        self.scenario = scenario
        self.domains = {name: variable.domain for name, variable in scenario.variables.items()}
        self.visible = [name for name, variable in scenario.variables.items() if variable.visible]

    def run(self) -> None:
        scenario = self.scenario
        self._sizes()
        self._variables()
        self._changes(("every_turn",), scenario.every_turn)
        for name, step in scenario.actions.items():
            self._action(name, step)
        for name, decision in scenario.decisions.items():
            self._decision(name, decision)
        if all(decision.requires or decision.after for decision in scenario.decisions.values()):
            raise ScenarioFault(
                ("decisions",), "One decision must be open at all times: without `requires` or `after`."
            )
        if all(decision.right_when is None for decision in scenario.decisions.values()):
            raise ScenarioFault(("decisions",), "No decision has `right_when`, so no case could be solved.")
        for index, ending in enumerate(scenario.endings):
            self._condition(("endings", index, "when"), ending.when, self.visible, "visible")
            self._table(("endings", index, "worth"), ending.worth)

    def _sizes(self) -> None:
        for names, most, which in (
            (self.scenario.tracked, MAX_STATES, "The variables that are hidden or that change"),
            (list(self.domains), MAX_CASES, "The variables"),
        ):
            if (count := math.prod(len(self.domains[name]) for name in names)) > most:
                raise ScenarioFault(
                    ("variables",), f"{which} have {count:,} combinations of values; the most is {most:,}."
                )
        if (turns := sum(step.times for step in self.scenario.actions.values())) > MAX_TURNS:
            raise ScenarioFault(("actions",), f"Their `times` add up to {turns}; the most is {MAX_TURNS}.")

    def _variables(self) -> None:
        above: list[str] = []
        for name, variable in self.scenario.variables.items():
            if len(set(variable.values)) < len(variable.values):
                raise ScenarioFault(("variables", name, "values"), "A value is listed twice.")
            path = ("variables", name, "prior")
            self._table(path, variable.prior, above)
            self._results(path, variable.prior, name)
            above.append(name)

    def _action(self, name: str, step: Step) -> None:
        path = ("actions", name)
        actions = list(self.scenario.actions)
        self._preconditions(path, step, actions[: actions.index(name)], "an action listed above this one")
        self._changes((*path, "changes"), step.changes)
        self._table((*path, "reply"), step.reply)
        self._results((*path, "reply"), step.reply, None)
        if len({text for rule in step.reply for text in rule.then}) > MAX_REPLIES:
            raise ScenarioFault((*path, "reply"), f"An action has at most {MAX_REPLIES} different replies.")
        tables = self.scenario.changes_of(step).values()
        if (branches := math.prod(max(len(rule.then) for rule in table) for table in tables)) > MAX_BRANCHES:
            raise ScenarioFault(path, f"Its changes can turn out in {branches:,} ways; the most is {MAX_BRANCHES}.")

    def _decision(self, name: str, decision: Decision) -> None:
        path = ("decisions", name)
        if name in self.scenario.actions:
            raise ScenarioFault(path, "An action has this name too.")
        self._preconditions(path, decision, self.scenario.actions, "an action")
        self._table((*path, "worth"), decision.worth)
        self._condition((*path, "right_when"), decision.right_when or {}, self.domains)

    def _preconditions(self, path: KeyPath, move: Step | Decision, actions: Collection[str], kind: str) -> None:
        # A refusal that depended on a hidden variable would reveal it for free.
        self._condition((*path, "requires"), move.requires, self.visible, "visible")
        for index, name in enumerate(move.after):
            _expect((*path, "after", index), name, actions, kind)

    def _changes(self, path: KeyPath, changes: Mapping[str, Sequence[ChanceRule]]) -> None:
        for name, table in changes.items():
            _expect((*path, name), name, self.domains, "a variable")
            self._table((*path, name), table, whole=False)
            self._results((*path, name), table, name)

    def _results(self, path: KeyPath, table: Sequence[ChanceRule], variable: str | None) -> None:
        for index, rule in enumerate(table):
            if not any(rule.then.values()):
                raise ScenarioFault((*path, index, "then"), "At least one weight must be above 0.")
            if variable is not None:
                for value in rule.then:
                    _expect((*path, index, "then", value), value, self.domains[variable], f"a value of {variable}")

    def _condition(
        self, path: KeyPath, condition: Mapping[str, Sequence[str]], allowed: Collection[str], kind: str = ""
    ) -> None:
        for name, values in condition.items():
            _expect((*path, name), name, self.domains, "a variable")
            _expect((*path, name), name, allowed, kind)
            for index, value in enumerate(values):
                _expect((*path, name, index), value, self.domains[name], f"a value of {name}")

    def _table(
        self, path: KeyPath, table: Sequence[Rule[Any]], above: Collection[str] | None = None, whole: bool = True
    ) -> None:
        allowed = self.domains if above is None else above
        for index, rule in enumerate(table):
            self._condition((*path, index, "when"), rule.when, allowed, "a variable listed above this one")
        used = {name: values for name, values in self.domains.items() if any(name in rule.when for rule in table)}
        covered = np.zeros([len(values) for values in used.values()], dtype=bool)
        for index, rule in enumerate(table):
            cells = np.ix_(*(np.isin(values, rule.when.get(name, values)) for name, values in used.items()))
            if covered[cells].all():
                raise ScenarioFault(
                    (*path, index), "This row is never used, because the rows above it cover all its cases."
                )
            covered[cells] = True
        if whole and not covered.all():
            gap = zip(used.items(), np.argwhere(~covered)[0], strict=True)
            case = " and ".join(f"{name} is {values[index]!r}" for (name, values), index in gap)
            raise ScenarioFault(path, f"No row holds when {case}. Add one, or end with a row without `when`.")


def _expect(path: KeyPath, given: str, valid: Collection[str], kind: str) -> None:
    if given not in valid:
        choices = f" Choose from: {clip(', '.join(valid), 400)}." if valid else ""
        raise ScenarioFault(path, f"{clip(given, 80)!r} is not {kind}.{choices}")
