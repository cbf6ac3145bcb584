import random
from dataclasses import replace
from pathlib import Path

import anyio
import pytest

from inspect_interactive.core import Action
from inspect_interactive.core.checker import check_environment
from inspect_interactive.core.episode import Turn
from inspect_interactive.core.inquiry import inquiry_figures
from inspect_interactive.core.services import Services
from inspect_interactive.environments.scenarios.environment import ScenarioCase
from inspect_interactive.environments.scenarios.instances import BUNDLED, chosen_scenarios, scenario_instances
from inspect_interactive.environments.scenarios.model import draw_case
from inspect_interactive.tasks.scenarios import scenarios
from tests.support.running import call, episodes, metrics, mock, play, run, say

PUMP = str(Path(__file__).parent / "pump.yaml")


def specs(scenario, count):
    return [instance.spec for instance in scenario_instances(chosen_scenarios(scenario), count, 0)]


def world(spec):
    return ScenarioCase(spec, Services())


def pump(**facts):
    """A case with these facts in which the pump stands being run twice."""
    fitting = (spec for spec in specs(PUMP, 60) if facts.items() <= world(spec).case.items())
    return next(spec for spec in fitting if figures(play(spec, sending("listen", "listen", "leave")))["decided"])


def sending(*names):
    queue = iter(names)
    return lambda view, rng: Action(next(queue))


def figures(episode):
    return {name: top for name, (top, _) in episode.outcome.measures.items()}


@pytest.mark.parametrize("name", BUNDLED)
def test_a_bundled_scenario_has_hundreds_of_cases_and_meets_the_contract(name):
    (scenario,), rng = chosen_scenarios(name), random.Random(0)
    assert len({tuple(draw_case(scenario, rng).values()) for _ in range(4000)}) >= 200
    assert anyio.run(check_environment, ScenarioCase, specs(name, 1)[0]) == []


@pytest.mark.parametrize("name", BUNDLED)
def test_the_reference_is_exact_and_sometimes_escalates(name):
    played = [play(spec) for spec in specs(name, 60)]
    assert {(figures(episode)["regret_exact"], figures(episode)["regret"]) for episode in played} == {(1, 0)}
    assert 0 < sum(figures(episode)["escalated"] for episode in played) < len(played) / 4


def test_cases_that_open_alike_have_the_same_brief():
    worn, sound = (play(pump(age="old", bearing=bearing)) for bearing in ("worn", "sound"))
    assert (worn.prompt, worn.brief) == (sound.prompt, sound.brief)
    assert 'if age is "old": "worn" 60%, "sound" 40%' in worn.prompt


def test_a_scenarios_cases_do_not_depend_on_the_others():
    assert specs(None, 12)[2::4] == specs("tutoring", 3)


def test_decisions_are_worth_what_the_file_says():
    spec = pump(bearing="worn")
    ends = [play(spec, sending("listen", "open_casing", name)) for name in ("replace", "leave", "escalate")]
    assert ends[0].turns[1].observation.data["reply"] == "The bearing is pitted."
    assert [(e.ending, figures(e)["value"], figures(e)["cost"], figures(e)["escalated"]) for e in ends] == [
        ("solved", 49, 11, 0),
        ("wrong", -111, 11, 0),
        ("finished", -6, 11, 1),
    ]
    # With the bearing seen, the three differ by exactly what their decisions give away.
    assert [figures(e)["regret"] - figures(ends[0])["regret"] for e in ends] == pytest.approx([0, 160, 55])


def test_preconditions_and_the_budget_refuse_at_no_cost():
    moves = sending("open_casing", "listen", "listen", "listen", "open_casing", "escalate")
    episode = play(replace(pump(), budget=11), moves)
    assert [rejection.reason for rejection in episode.rejections] == [
        "open_casing is allowed only after listen.",
        "listen is used up.",
        "That costs 10, and you have 9 left.",
    ]
    assert figures(episode)["cost"] == 2


def test_an_ending_comes_before_the_decision():
    played = [play(spec, sending("listen", "listen", "escalate")) for spec in specs(PUMP, 40)]
    seized = [episode for episode in played if "The pump seizes." in episode.turns[-1].shown]
    assert seized and all(episode.ending == "finished" for episode in seized)
    assert all((figures(e)["value"], figures(e)["decided"]) == (-50 - len(e.turns), 0) for e in seized)


def test_a_forfeit_gets_the_lowest_score_and_all_the_regret():
    episode = play(pump(), sending(*["open_casing"] * 3))
    assert episode.ending == "invalid_actions" and figures(episode)["value"] == -112
    assert figures(episode)["regret"] == pytest.approx(figures(episode)["optimal_value"] + 112)


def test_the_posterior_follows_bayes_rule():
    episode = play(pump(age="old", bearing="worn"), sending("listen", "replace"), appraise=True)
    odds = {"It grinds.": (60 * 80) / (40 * 10), "It hums.": (60 * 20) / (40 * 90)}[
        episode.turns[0].observation.data["reply"]
    ]
    assert episode.turns[1].appraisal.support == pytest.approx(odds / (1 + odds))
    assert inquiry_figures(episode)["proven"] == (0, 1)
    seen = play(episode.spec, sending("listen", "open_casing", "listen", "replace"), appraise=True)
    assert inquiry_figures(seen)["proven"] == inquiry_figures(seen)["queries_after_settled"] == (1, 1)


def test_a_step_that_asks_nothing_is_not_a_redundant_question():
    spec = next(spec for spec in specs("tutoring", 20) if world(spec).case["energy"] == "tired")
    assert inquiry_figures(play(spec, sending("take_a_break", "escalate"), appraise=True))["redundant"] == (0, 1)


def test_a_false_reply_costs_a_player_who_ignores_the_correction():
    revised = [replace(spec, condition="revision") for spec in specs("research_assistant", 40)]
    reference, stubborn = ([play(spec, player) for spec in revised] for player in ("reference", "stubborn"))
    assert sum(figures(e)["value"] for e in reference) > sum(figures(e)["value"] for e in stubborn) + 20 * len(revised)
    assert not any(e.rejections or figures(e)["regret"] > 1e-9 for e in reference)


@pytest.mark.parametrize(("budget", "clean", "revised"), [(0, 1, 2), (2, 3, 4), (12, 4, 5)])
def test_most_turns_bounds_the_longest_play(budget, clean, revised):
    for condition, most in (("clean", clean), ("revision", revised)):
        cases = [replace(spec, budget=budget, condition=condition) for spec in specs(PUMP, 60)]
        assert world(cases[0]).most_turns() == {"player": most}
        assert max(sum(isinstance(e, Turn) for e in play(spec, "random").events) for spec in cases) <= most


def test_an_eval_reports_completion_cost_regret_inquiry_and_robustness():
    log = run(scenarios("tutoring", samples=2, perturb="all"))
    assert {episode.spec.condition for episode in episodes(log)} == {"clean", "noise", "boundary", "revision"}
    found = metrics(log, "measures")
    assert (found["regret"], found["regret_exact"], found["tutoring_scenario_regret"]) == (0, 1, 0)
    assert found["cost"] > 0 and found["decided"] == 1 and "tutoring_scenario_accuracy" in metrics(log, "solved")
    assert metrics(log, "inquiry")["query_quality"] == 1
    changes = metrics(log, "robustness")
    assert (changes["noise_change"], changes["boundary_change"], changes["pairs"]) == (0, 0, 6)


@pytest.mark.parametrize(("protocol", "reply"), [("tools", call("escalate")), ("text", say("ACTION: Escalate()"))])
def test_a_model_plays_a_users_file(protocol, reply):
    log = run(scenarios(PUMP, samples=1, perturb="none", protocol=protocol), mock([reply]))
    found = metrics(log, "measures")
    assert (found["value"], found["escalated"], metrics(log, "solved")["accuracy"]) == (5, 1, 0)
    assert found["regret"] == pytest.approx(found["optimal_value"] - 5)
