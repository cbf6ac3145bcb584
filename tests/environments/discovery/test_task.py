"""`discovery` as it is played."""

import json
import math
import random
from collections import Counter
from dataclasses import replace
from itertools import product

import anyio
import numpy as np
import pytest

from inspect_interactive import discovery
from inspect_interactive.core import Action
from inspect_interactive.core.session import Session
from inspect_interactive.environments.discovery.environment import MOST_TURNS, Discovery
from inspect_interactive.environments.discovery.instances import discovery_instances
from inspect_interactive.environments.discovery.worlds import NAMES
from tests.support.running import episodes, metrics, play, run


def spec_of(world, level=2, vocabulary="stated"):
    return discovery_instances(world, level, vocabulary, 1, 0)[0].spec


def acted(spec, actions):
    """The episode after actions that are made from the environment."""

    async def episode():
        session = await Session.open(Discovery, spec)
        for action in actions(session.environment):
            await session.act(action)
        return session.episode

    return anyio.run(episode)


def experiment(*inputs):
    return Action("experiment", {"inputs": list(inputs)})


def submit(model, **more):
    return Action("submit", {"model": model, "confidence": 80, **more})


def test_the_reference_wins_every_world_and_its_horizon_is_only_a_bound():
    log = run(discovery(level="1,2", samples=5, protocol="text"))
    assert {episode.spec.params["world"] for episode in episodes(log)} == set(NAMES)
    assert metrics(log, "solved")["accuracy"] == metrics(log, "measures")["agreement"] == 1
    horizon = metrics(log, "horizon")
    assert math.isnan(horizon["horizon"]) and math.isnan(horizon["horizon_high"])
    assert metrics(log, "calibration")["brier"] < 0.05


@pytest.mark.parametrize("world", ["program", "vault"])
def test_the_reference_wins_at_level_10(world):
    assert play(spec_of(world, 10)).ending == "solved"


@pytest.mark.parametrize("player", ["blind", "random"])
def test_guessing_loses(player):
    assert {play(instance.spec, player).ending for instance in discovery_instances(None, 4, "stated", 10, 0)} == {
        "wrong"
    }


def test_the_default_run_meets_each_world_equally_at_each_level_and_its_start_is_spread():
    cells = [(sample.metadata["world"], sample.metadata["level"]) for sample in discovery().dataset]
    assert set(Counter(cells).values()) == {3}
    assert len({world for world, _ in cells[:5]}) == len({level for _, level in cells[:5]}) == 5


def test_a_level_above_the_cap_is_refused():
    with pytest.raises(ValueError, match="from 1 to 24"):
        discovery(level=25)


@pytest.mark.parametrize("world", NAMES)
def test_the_hidden_arm_has_the_same_secret_and_budget_and_tells_no_vocabulary(world):
    stated, hidden = (play(spec_of(world, 5, arm), "blind") for arm in ("stated", "hidden"))
    assert (hidden.outcome.secret, hidden.brief.budget) == (stated.outcome.secret, stated.brief.budget)
    assert hidden.brief.public["vocabulary"] == () != stated.brief.public["vocabulary"]
    told = hidden.prompt + json.dumps(hidden.brief.public)
    # A few are the rules' own examples.
    assert sum(word in told for word in stated.brief.public["vocabulary"]) <= 3


def test_each_experiment_costs_one_and_a_turn_with_a_bad_one_runs_none():
    episode = acted(
        spec_of("machine"), lambda _: [experiment("A b", "-"), experiment("a", "abc"), experiment(*"a" * 99)]
    )
    assert (episode.cost, episode.turns[0].observation.data["inputs"]) == (2, ["ab", "-"])
    assert "experiment 2" in episode.rejections[0].reason and "That costs 99" in episode.rejections[1].reason


def test_the_last_turn_is_kept_for_the_answer():
    episode = acted(spec_of("machine", 6), lambda box: [*[experiment("a")] * MOST_TURNS, submit(box.secret)])
    assert (episode.ending, len(episode.turns), len(episode.rejections)) == ("solved", MOST_TURNS, 1)


def test_the_vault_goes_on_from_the_experiment_before():
    apart = acted(spec_of("vault", 6), lambda _: [experiment("a", "b"), experiment("ab", "b")])
    for turn, runs in zip(apart.turns, (["a", "ab"], ["abab", "ababb"]), strict=True):
        fresh = [acted(spec_of("vault", 6), lambda _, run=run: [experiment(run)]).turns[0] for run in runs]
        assert turn.observation.data["readings"] == [each.observation.data["readings"][0] for each in fresh]


def test_a_loss_shows_where_the_answer_differs_and_earns_partial_credit():
    def nearly(box):
        x, y, z = next(
            text for text in map("".join, product("0123456", repeat=3)) if box.truth.run(text) != box.truth.run("000")
        )
        return [submit(f"if x + y + z == 0 then x, y, z = {x}, {y}, {z}; {box.secret}")]

    episode = acted(spec_of("program"), nearly)
    assert episode.ending == "wrong" and 'On "000" a fresh box gives' in episode.turns[-1].shown
    assert 0.95 < episode.outcome.measures["agreement"][0] <= 1


_ALL_RED = "q: red, a->q, b->q"


@pytest.mark.parametrize(
    ("world", "actions", "cause"),
    [
        ("machine", lambda box: [submit(_ALL_RED)], "untested_model"),
        ("machine", lambda box: [experiment("-", "a", "b", "aa", "ab", "ba", "bb"), submit(_ALL_RED)], "no_fit"),
        (
            "machine",
            lambda box: [
                experiment(*"-" * (box.budget - 1)),
                submit(_ALL_RED.replace("red", box.world.say(box.truth.run("-")))),
            ],
            "missed_part",
        ),
        ("vault", lambda box: [submit(box.secret, plan="-")], "bad_plan"),
    ],
)
def test_causes_of_loss(world, actions, cause):
    assert Discovery.review(acted(spec_of(world), actions)).diagnosis.cause == cause


def test_revision_changes_one_reading_and_the_reference_recovers():
    episode = play(replace(spec_of("machine"), condition="revision"))
    (lie,) = (turn for turn in episode.turns if turn.truth)
    readings = zip(lie.observation.data["readings"], lie.truth.data["readings"], strict=True)
    assert sum(told != true for told, true in readings) == 1
    assert episode.ending == "solved" and episode.cost <= episode.brief.budget


@pytest.mark.parametrize(("world", "level", "stated"), [("machine", 7, 0), ("machine", 12, 0.15), ("network", 4, 0.04)])
def test_readings_are_wrong_as_often_as_the_rules_say_and_then_revision_does_not_apply(world, level, stated):
    spec = spec_of(world, level)
    box = Discovery(spec, None)
    rng, count = random.Random(0), 5000
    seen = np.array([box.world.observe(1, rng) for _ in range(count)])
    lamps = 2 if world == "network" else 1
    assert box.world.errors(np.array(1), seen).mean() / lamps == pytest.approx(stated, rel=0.15)
    assert (f"wrong with a chance of {stated:.0%}" in box.brief().rules) == bool(stated)
    assert ("revision" in Discovery.perturbations(spec)) == (not stated)
