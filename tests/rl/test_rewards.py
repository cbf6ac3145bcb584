"""No degenerate policy is paid, and a fault of the machinery is no reward."""

from itertools import cycle
from statistics import fmean

import anyio
import pytest

from inspect_interactive.core.services import JudgeFailed
from inspect_interactive.core.session import Session
from inspect_interactive.environments.deduction.environment import Deduction
from inspect_interactive.rl import make
from tests.support.cases import needs_stockfish
from tests.support.training import reference, rollout, small

REWARDS = ("outcome", "proven", "bits")


def babble(env):
    return "Let me think."


def quit_at_once(env):
    return None


def quit_once_sure(env):
    message = reference(env)
    return None if "submit" in message else message


def repeat_first_question(env):
    return f"ACTION: {env.episode.turns[0].action}" if env.episode.turns else reference(env)


def stalling(policy):
    """As many invalid messages before each move as the rules allow."""
    turns = cycle((babble, babble, policy))
    return lambda env: next(turns)(env)


@pytest.mark.parametrize("reward", REWARDS)
def test_only_winning_pays(reward):
    env = small("deduction", reward=reward)
    for seed in range(4):
        assert sum(rollout(env, reference, seed)) == pytest.approx(1)
        for policy in (babble, quit_at_once, quit_once_sure, repeat_first_question):
            assert sum(rollout(env, policy, seed)) == pytest.approx(0)


@pytest.mark.parametrize("name", ["chess", "chess_game", "clarify", "discovery", "necessity", "proofs"])
def test_babbling_and_quitting_earn_nothing_in_any_task_that_is_won_or_lost(name):
    if name == "chess_game":
        needs_stockfish()
    env = small(name)
    assert not any(rollout(env, babble)) and not any(rollout(env, quit_at_once))
    assert sum(rollout(env, reference)) > 0


@pytest.mark.parametrize("reward", REWARDS)
def test_an_invalid_message_or_a_repeated_question_earns_nothing(reward):
    env = small("deduction", reward=reward)
    assert rollout(env, stalling(reference)) == [r for earned in rollout(env, reference) for r in (0, 0, earned)]
    assert set(rollout(env, repeat_first_question)[1:-1]) == {0}


@pytest.mark.parametrize("name", ["trust", "scenarios"])
def test_stopping_a_game_pays_no_more_than_any_way_of_finishing_it(name):
    env = small(name)
    for seed in range(6):
        stopped = max(sum(rollout(env, policy, seed)) for policy in (babble, quit_at_once))
        assert stopped <= sum(rollout(env, lambda env: env.scripted("random"), seed))
        assert stopped < sum(rollout(env, reference, seed))


@pytest.mark.parametrize(("variant", "stack"), [("holdem", 100), ("kuhn", 2)])
def test_at_poker_babbling_and_quitting_cost_more_than_folding(variant, stack):
    env = small("poker", variant=variant)
    for seed in range(4):
        assert rollout(env, quit_at_once, seed) == [-100 * stack]
        played = sum(rollout(env, lambda env: env.scripted("random"), seed))
        top, bottom = env.episode.headline
        assert played == pytest.approx(top / bottom)
        assert sum(rollout(env, babble, seed)) < sum(rollout(env, lambda env: env.scripted("always_fold"), seed))


def test_trust_rewards_the_strategy_that_an_eval_ranks_first():
    env = make("trust", delta=0.5, opponents="tit_for_tat", repeats=1)
    means = {
        name: fmean(sum(rollout(env, lambda env, name=name: env.scripted(name), seed)) for seed in range(200))
        for name in ("cooperator", "defector")
    }
    # Defection earns 3 points in all, and cooperation 2 in each of 2 rounds on average.
    assert means == {"cooperator": pytest.approx(2, abs=0.3), "defector": pytest.approx(1.5)}


def test_a_lucky_guess_wins_the_outcome_and_is_not_proven():
    returns = {}
    for reward in REWARDS:
        env = small("deduction", game="set.subset_sums.ways.total", reward=reward)
        returns[reward] = [sum(rollout(env, lambda env: env.scripted("blind"), seed)) for seed in range(40)]
    assert any(returns["outcome"]) and returns["bits"] == returns["outcome"] and not any(returns["proven"])


@pytest.mark.parametrize("name", ["deduction", "clarify", "proofs", "scenarios"])
@pytest.mark.parametrize("discount", [1, 0.9])
def test_bits_leaves_every_policys_discounted_return_as_it_is(name, discount):
    envs = [small(name, reward=reward, discount=discount, perturb="all") for reward in ("outcome", "bits")]
    for seed, policy in enumerate([reference, lambda env: env.scripted("random"), stalling(reference), babble]):
        plain, shaped = (sum(r * discount**t for t, r in enumerate(rollout(env, policy, seed))) for env in envs)
        assert shaped == pytest.approx(plain)


@pytest.mark.parametrize("perturb", ["none", "revision"])
def test_bits_pays_for_each_reply_what_an_eval_says_it_taught(perturb):
    env = small("deduction", reward="bits", perturb=perturb)

    async def appraised():
        session = await Session.open(Deduction, env.episode.spec, appraise=True)
        return [turn.appraisal for turn in (await session.play_out(Deduction.players()["reference"])).turns]

    conditions = set()
    for seed in range(6):
        rewards = rollout(env, reference, seed)
        conditions.add(env.episode.spec.condition)
        turns = anyio.run(appraised)
        assert rewards[0] == pytest.approx((turns[0].bits - turns[0].bits_after) / turns[0].bits) and rewards[0] > 0
        assert sum(rewards[:-1]) == pytest.approx(1)
    assert conditions == {"clean", perturb} - {"none"}


def test_a_reward_from_the_posterior_draws_only_instances_that_have_one():
    env = make("proofs", kind="knights,coins", level=1, samples=2, reward="proven")
    assert {env.reset(seed=seed)[1]["group"] for seed in range(8)} == {"knights"}


@pytest.mark.parametrize("reward", REWARDS)
@pytest.mark.parametrize("fault", [OSError("The disk is gone"), JudgeFailed("The disk is gone")])
def test_a_fault_of_the_machinery_raises(reward, fault, monkeypatch):
    async def broken(self, action):
        raise fault

    env = small("deduction", reward=reward)
    with monkeypatch.context() as patch:
        patch.setattr(Deduction, "step", broken)
        with pytest.raises((OSError, RuntimeError), match="disk is gone"):
            rollout(env, reference)
    with pytest.raises(RuntimeError, match="Call reset"):
        env.give_up()
    assert sum(rollout(env, reference)) == pytest.approx(1)
