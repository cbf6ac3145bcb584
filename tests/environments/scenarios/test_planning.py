"""The planner and the regret, against a plain walk over every line of play that shares no code with them."""

import math
import random
from collections import defaultdict
from itertools import product
from pathlib import Path

import pytest

from inspect_interactive.core import Action
from inspect_interactive.core.services import Services
from inspect_interactive.core.stats import mean
from inspect_interactive.environments.scenarios import planning
from inspect_interactive.environments.scenarios.checks import check
from inspect_interactive.environments.scenarios.environment import ScenarioCase
from inspect_interactive.environments.scenarios.format import Scenario
from inspect_interactive.environments.scenarios.instances import chosen_scenarios, load_scenario, scenario_instances
from tests.support.running import play

PUMP = load_scenario(Path(__file__).parent / "pump.yaml")


def holds(condition, case):
    return all(case[name] in values for name, values in condition.items())


def row(table, case):
    return next((rule.then for rule in table if holds(rule.when, case)), None)


def shares(weights):
    return [(result, weight / sum(weights.values())) for result, weight in weights.items() if weight]


def opening_worlds(scenario, opening):
    worlds = [({}, 1.0)]
    for name, variable in scenario.variables.items():
        worlds = [({**case, name: v}, p * q) for case, p in worlds for v, q in shares(row(variable.prior, case))]
    worlds = [(case, p) for case, p in worlds if opening.items() <= case.items()]
    return [(case, p / sum(q for _, q in worlds)) for case, p in worlds]


def walk(scenario, worlds, taken, left, choose=max):
    """The score of each legal move, weighted by the chance of getting here."""
    values = {}
    for name, move in {**scenario.decisions, **scenario.actions}.items():
        if not holds(move.requires, worlds[0][0]) or not set(move.after) <= set(taken):
            continue
        if name in scenario.decisions:
            values[name] = sum(p * row(move.worth, case) for case, p in worlds)
            continue
        if move.cost > left or taken.count(name) == move.times:
            continue
        values[name], seen = -move.cost * sum(p for _, p in worlds), defaultdict(list)
        changes = {**scenario.every_turn, **move.changes}
        for case, p in worlds:
            for drawn in product(*(shares(row(table, case) or {case[v]: 1}) for v, table in changes.items())):
                new = {**case, **{v: value for v, (value, _) in zip(changes, drawn, strict=True)}}
                chance = p * math.prod(q for _, q in drawn)
                if ending := next((e for e in scenario.endings if holds(e.when, new)), None):
                    values[name] += chance * row(ending.worth, new)
                    continue
                visible = [value for v, value in new.items() if scenario.variables[v].visible]
                for reply, q in shares(row(move.reply, new)):
                    seen[reply, *visible].append((new, chance * q))
        for branch in seen.values():
            values[name] += choose(walk(scenario, branch, [*taken, name], left - move.cost, choose).values())
    return values


def random_scenario(rng):
    names = ["shown", "first", "second", "mood"]

    def chances(results="ab"):
        return dict(zip(results, rng.sample([0, 1, 2, 5, 9], len(results)), strict=True))

    def table(make, over=names):
        return [{"when": {rng.choice(over): "a"}, "then": make()}, {"then": make()}]

    def worth():
        return table(lambda: rng.randint(-50, 50))

    def terms(earlier):
        return rng.choice([{}, {}, {"requires": {"mood": "a"}}, {"after": earlier[-1:]}])

    variables = {
        name: {"description": "x", "visible": i in (0, 3), "prior": table(chances, names[:i]) if i else chances()}
        for i, name in enumerate(names)
    }
    actions = {}
    for name in ("p", "q", "r"):
        changes = {
            variable: table(chances)[: rng.randint(1, 2)] for variable in rng.sample(names[1:], rng.randint(0, 2))
        }
        step = {"cost": rng.randint(0, 3), "reply": table(chances), "changes": changes, "times": 1 + (name == "p")}
        actions[name] = {"description": "x", **step, **terms(list(actions))}
    scenario = {
        "budget": rng.randint(2, 7),
        "every_turn": rng.choice([{}, {"mood": table(chances)[:1]}]),
        "endings": rng.choice([[], [{"when": {"mood": "b", "shown": "a"}, "reply": "x", "worth": worth()}]]),
        "decisions": {
            "yes": {"description": "x", "worth": worth(), "right_when": {"first": "a"}},
            "no": {"description": "x", "worth": worth(), **terms(list(actions))},
        },
    }
    return Scenario(format=1, name="drawn", goal="x", variables=variables, actions=actions, **scenario)


def specs(scenario, count):
    return [instance.spec for instance in scenario_instances([scenario], count, 0)]


def assert_optimal(scenario):
    case = ScenarioCase(specs(scenario, 1)[0], Services())
    expected = walk(scenario, opening_worlds(scenario, case.opening), [], scenario.budget)
    assert case.plan.exact and case.plan.values == pytest.approx(expected)


def test_the_plan_is_optimal_in_random_scenarios():
    for seed in range(60):
        scenario = random_scenario(random.Random(seed))
        check(scenario)
        assert_optimal(scenario)


@pytest.mark.parametrize("scenario", chosen_scenarios(None), ids=lambda scenario: scenario.name)
def test_the_plan_is_optimal_in_the_bundled_scenarios_at_a_small_budget(scenario):
    budget = {"customer_support": 6, "tutoring": 8}.get(scenario.name, 15)
    assert_optimal(scenario.model_copy(update={"budget": budget}))


def expected_score(choose):
    openings = [opening_worlds(PUMP, {"age": age}) for age in ("new", "old")]
    return mean(choose(walk(PUMP, worlds, [], PUMP.budget, choose).values()) for worlds in openings)


def assert_mean(episodes, figure, expected):
    values = [episode.outcome.measures[figure][0] for episode in episodes]
    error = math.sqrt(mean((value - mean(values)) ** 2 for value in values) / len(values))
    assert mean(values) == pytest.approx(expected, abs=3 * error)


def test_played_cases_earn_what_the_rules_promise_and_regret_is_the_shortfall():
    best, aimless = expected_score(max), expected_score(mean)
    assert best - aimless > 25
    reference, random_play = ([play(spec, player) for spec in specs(PUMP, 400)] for player in ("reference", "random"))
    assert {episode.outcome.measures["regret"] for episode in reference} == {(0, 1)}
    assert_mean(reference, "value", best)
    assert_mean(random_play, "value", aimless)
    assert_mean(random_play, "regret", best - aimless)


def test_a_search_that_cannot_finish_says_so_and_compares_with_the_references_own_play(monkeypatch):
    monkeypatch.setattr(planning, "MAX_WORK", 60)
    for spec in specs(PUMP, 10):
        reference, other = play(spec).outcome, play(spec, lambda view, rng: Action("escalate")).outcome
        assert other.measures["regret_exact"] == (0, 1) and "optimal_value" not in other.measures
        assert reference.measures["regret"] == (0, 1)
        assert other.measures["regret"] == (reference.measures["value"][0] - 5, 1)
