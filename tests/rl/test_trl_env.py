"""The adapter, called as TRL 1.20's GRPOTrainer calls it. `make grpo` runs it under the trainer itself."""

import inspect

import pytest

from inspect_interactive.environments.deduction.environment import Deduction
from inspect_interactive.rl import trl_environment
from tests.support.training import GAME, SMALL

ROW = {"prompt": [{"role": "user", "content": ""}], "seed": 4}


def next_call(rollout):
    return rollout.env.scripted().removeprefix("ACTION: ")


def test_a_group_shares_its_episode_and_each_rollout_gets_its_own_reward():
    factory = trl_environment(**SMALL["deduction"], reward="proven")
    winner, silent = factory(), factory()
    assert [name for name, _ in inspect.getmembers(type(winner), inspect.isfunction) if name[0] != "_"] == [
        "act",
        "get_reward",
        "reset",
    ]
    prompt = winner.reset(**ROW)
    assert prompt == silent.reset(**ROW) and "`act`" in prompt and "ACTION:" not in prompt
    assert winner.env.episode.spec == silent.env.episode.spec
    while not winner.env.episode.ending:
        winner.act(next_call(winner))
    assert winner.act("submit(values=[1, 2, 3])") == "The episode is over."
    assert (winner.get_reward(), silent.get_reward()) == (1, 0)
    winner.reset(**ROW)
    assert winner.get_reward() == 0


def test_a_model_that_stops_in_a_game_gets_the_worst_payoff_and_not_zero():
    rollout = trl_environment(**SMALL["trust"])()
    rollout.reset(**ROW)
    assert rollout.get_reward() == rollout.get_reward() == -1


def test_a_fault_that_trl_swallows_in_a_tool_is_raised_by_the_reward(monkeypatch):
    rollout = trl_environment(**SMALL["deduction"])()
    rollout.reset(**ROW)
    monkeypatch.setattr(Deduction, "step", lambda self, action: 1 / 0)
    for call in (lambda: rollout.act(next_call(rollout)), rollout.get_reward):
        with pytest.raises(ZeroDivisionError):
            call()


def test_the_rollouts_share_one_curriculum():
    factory = trl_environment("deduction", game=GAME, level="1,2", samples=4, curriculum=True)
    assert factory().env.curriculum is factory().env.curriculum is not None


def test_what_would_train_on_something_else_than_asked_is_refused():
    with pytest.raises(ValueError, match="column `seed`"):
        trl_environment(**SMALL["trust"])().reset(prompt=ROW["prompt"])
    with pytest.raises(ValueError, match="outcome, proven"):
        trl_environment(**SMALL["deduction"], reward="bits")
