from collections import Counter
from dataclasses import replace

import pytest

from inspect_interactive.core.services import Services
from inspect_interactive.environments.deduction.environment import Deduction
from inspect_interactive.environments.deduction.instances import deduction_instances
from inspect_interactive.environments.deduction.registry import all_games
from inspect_interactive.tasks.deduction import deduction
from tests.support.running import call, episodes, metrics, mock, play, run

GAME = "set.group_tests.any.all"
SOME = "set.group_tests,sequence.banned_neighbours,graph.blocked_links"


def test_the_reference_solves_every_condition_in_a_real_eval():
    log = run(deduction(game=SOME, level=2, samples=3, perturb="all"))
    assert metrics(log, "solved")["accuracy"] == 1
    assert len(log.samples) == 15
    for episode in episodes(log):
        assert episode.ending == "solved"
        assert episode.turns[-1].appraisal.support == 1
        assert episode.baseline.cost == episode.cost


def test_the_reference_survives_false_replies_and_the_stubborn_player_does_not():
    specs = [replace(i.spec, condition="revision") for i in deduction_instances(SOME, level="1,2", samples=30)]
    assert all(play(spec).ending == "solved" for spec in specs)
    assert sum(play(spec, "stubborn").ending == "solved" for spec in specs) <= 7


@pytest.mark.parametrize("player", ["blind", "random"])
def test_weak_players_act_legally_and_mostly_lose(player):
    played = [play(i.spec, player) for i in deduction_instances(GAME, level=3, samples=12)]
    assert not any(episode.rejections for episode in played)
    assert sum(episode.ending == "wrong" for episode in played) >= 9


def test_the_secret_varies_and_the_brief_does_not():
    worlds = [Deduction(Deduction.make_spec(seed, game=GAME, level=2), Services()) for seed in range(30)]
    assert len({world.secret for world in worlds}) > 20
    assert all(world.brief() == worlds[0].brief() for world in worlds)


def test_an_answer_is_read_in_any_order_and_a_bad_one_costs_nothing():
    (instance,) = deduction_instances(GAME, level=1, samples=1)
    world = Deduction(instance.spec, Services())
    a, b, c = (item + 1 for item in world.game.answer(world.secret))
    replies = [call("submit", tokens=[a, a, b]), call("submit", tokens=[a, b]), call("submit", tokens=f"{c}, {a} {b}")]
    (episode,) = episodes(run(deduction(game=GAME, level=1, samples=1), mock(replies)))
    assert (episode.ending, episode.cost, len(episode.rejections)) == ("solved", 1, 2)


def test_the_paper_preset_is_strict():
    task = deduction(game=GAME, level=1, samples=1, preset="paper")
    (episode,) = episodes(run(task, mock([call("test_tokens", tokens=[99])])))
    assert (episode.ending, episode.brief.budget) == ("invalid_actions", 100)


def test_the_reference_answers_when_a_small_budget_runs_out():
    episode = play(replace(Deduction.make_spec(0, game=GAME, level=3), budget=3))
    assert [turn.final for turn in episode.turns] == [False, False, True]


@pytest.mark.parametrize("budget", [None, 2, 3, 4])
@pytest.mark.parametrize("player", ["reference", "random"])
def test_a_dear_probe_is_charged_and_leaves_room_for_the_answer(player, budget):
    specs = [i.spec for i in deduction_instances("graph.inverted_gates.read+count.all", level=1, samples=4)]
    played = [play(replace(spec, budget=budget), player) for spec in specs]
    for episode in played:
        dear = sum(turn.action.name == "count_gates" for turn in episode.turns)
        assert episode.cost == len(episode.turns) + dear <= episode.brief.budget
        assert episode.turns[-1].final
        assert not episode.rejections
    assert budget or any(episode.cost > len(episode.turns) for episode in played)


def test_every_beginning_of_the_default_is_balanced():
    instances = deduction_instances()
    assert len({instance.spec.seed for instance in instances}) == 120
    for length in range(1, 121):
        cells = Counter((i.labels["structure"], i.labels["mode"]) for i in instances[:length])
        levels = Counter(i.labels["level"] for i in instances[:length])
        assert max(cells.values()) - min(cells.values()) <= 1
        assert max(levels.values()) - min(levels.values()) <= 1
    assert deduction_instances(samples=7) == instances[:7] != deduction_instances(samples=7, seed=1)


def test_the_full_suite_has_every_game_at_every_level_once():
    played = sorted((i.spec.params["game"], i.spec.params["level"]) for i in deduction_instances(suite="full"))
    assert played == sorted((entry.id, level) for entry in all_games() for level in range(1, 6))


@pytest.mark.parametrize(
    ("options", "named"),
    [
        ({"game": "set.group_test"}, "set.group_tests"),
        ({"structure": "ring"}, "sequence"),
        ({"mode": "x"}, "abductive"),
        ({"suite": "all"}, "full"),
        ({"game": GAME, "structure": "tree"}, "No game fits"),
        ({"game": GAME, "suite": "full", "samples": 6}, "has 5"),
    ],
)
def test_a_bad_option_names_the_valid_values(options, named):
    with pytest.raises(ValueError, match=named):
        deduction(**options)
