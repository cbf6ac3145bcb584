"""The environment as a trainer drives it."""

import asyncio
import runpy
import sys
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import gymnasium
import pytest
from gymnasium.utils.env_checker import check_env

from inspect_interactive.core.messages import Message
from inspect_interactive.rl import Curriculum, make, make_async
from tests.support.cases import needs_stockfish
from tests.support.processes import ROOT
from tests.support.running import play
from tests.support.training import GAME, SMALL, reference, rollout, small


@pytest.mark.filterwarnings("error", "ignore:.*not having a spec")
@pytest.mark.parametrize("name", SMALL)
def test_it_passes_gymnasiums_checker(name):
    if name == "chess_game":
        needs_stockfish()
    check_env(small(name))


@pytest.mark.parametrize("name", ["deduction", "necessity", "poker", "proofs", "trust"])
def test_an_episode_is_the_one_that_a_session_plays_from_its_spec(name):
    env = small(name)
    rewards = rollout(env, reference)
    replayed = play(env.episode.spec)
    assert [(t.action, t.shown) for t in env.episode.turns] == [(t.action, t.shown) for t in replayed.turns]
    assert rewards == [0] * (len(rewards) - 1) + [replayed.headline[0] / replayed.headline[1]]


def test_a_seed_fixes_the_episodes_that_follow_and_each_has_new_cards():
    def openings(env, seed):
        return [env.reset(seed=seed)[0], *(env.reset()[0] for _ in range(7))]

    first = openings(small("poker"), 1)
    assert first == openings(small("poker", seed=1), None) != openings(small("poker"), 2)
    assert len(set(first)) == 8


def test_a_fresh_context_is_flagged_and_says_again_how_to_act():
    env = small("necessity")
    seen = [env.reset(seed=0), *(env.step(env.scripted())[::4] for _ in range(3))]
    assert [(info["fresh"], "ACTION:" in text) for text, info in seen] == [(True, True), (False, False)] * 2
    assert [info.get("ending") for _, info in seen] == [None, None, None, "solved"]


def test_a_message_that_was_cut_off_is_no_move():
    env = small("trust")
    env.reset(seed=0)
    assert "cut off" in env.step(Message(env.scripted(), stop="truncated"))[0]
    assert not env.episode.turns


def test_it_plays_alike_inside_a_running_loop_in_threads_and_awaited():
    def played(seed):
        return rollout(small("deduction", reward="bits"), reference, seed)

    async def awaited(seed):
        env, rewards, over = make_async(**SMALL["deduction"], reward="bits"), [], False
        await env.reset(seed=seed)
        while not over:
            _, reward, over, _, _ = await env.step(await env.scripted())
            rewards.append(reward)
        return rewards

    async def notebook():
        return played(3), await asyncio.gather(*map(awaited, range(20)))

    with ThreadPoolExecutor(4) as threads:
        expected = list(threads.map(played, range(20)))
    assert asyncio.run(notebook()) == (expected[3], expected)


def test_gymnasiums_vector_of_forked_processes_plays_as_the_environments_do_alone():
    needs_stockfish()
    makers = [lambda: small("chess_game"), lambda: small("trust")]
    with pytest.raises(ValueError, match="shared_memory=False"):
        gymnasium.vector.AsyncVectorEnv(makers)
    alone = [maker() for maker in makers]
    openings = tuple(env.reset(seed=seed)[0] for seed, env in enumerate(alone))
    moves = [env.scripted("blind") for env in alone]
    vector = gymnasium.vector.AsyncVectorEnv(makers, shared_memory=False, context="fork")
    try:
        vector.reset_async(seed=0)
        assert vector.reset_wait(timeout=60)[0] == openings
        assert vector.step(moves)[0] == tuple(env.step(move)[0] for env, move in zip(alone, moves, strict=True))
    finally:
        vector.close(terminate=True)


def test_a_task_of_ones_own_is_an_environment():
    env = make(runpy.run_path(str(ROOT / "examples" / "hidden_word.py"))["hidden_word"], samples=2)
    assert rollout(env, lambda env: "Pass.") == [0, 0, 0]


def test_a_scenario_file_is_read_again_once_it_has_changed(tmp_path):
    text = (ROOT / "inspect_interactive/task_data/scenario_files/tutoring.yaml").read_text(encoding="utf-8")
    for name in ("first", "second"):
        (tmp_path / "own.yaml").write_text(text.replace("name: tutoring", f"name: {name}"), encoding="utf-8")
        assert make("scenarios", scenario=str(tmp_path / "own.yaml"), samples=1).reset()[1]["group"] == name


def test_the_curriculum_follows_the_win_rate_of_all_who_share_it():
    shared = Curriculum(window=2)
    envs = [make("deduction", game=GAME, level="1,2", samples=4, curriculum=shared) for _ in range(2)]
    levels = []
    for seed, policy in enumerate([reference] * 4 + [lambda env: "Pass."] * 3):
        rollout(envs[seed % 2], policy, seed)
        levels.append(envs[seed % 2].episode.spec.params["level"])
    assert levels == [1, 1, 2, 2, 2, 2, 1]
    assert envs[0].reset(options={"level": 2})[1]["level"] == 2


@pytest.mark.parametrize(
    ("task", "options", "message"),
    [
        ("deductoin", {}, "Choose from: chess"),
        ("deduction", {"levels": 1}, "no option 'levels'. Choose from: game"),
        ("deduction", {"level": 9}, "Choose from: 1, 2"),
        ("deduction", {"reward": "dense"}, "outcome, proven, bits"),
        ("deduction", {"split": "dev"}, "train, test, all"),
        ("deduction", {"protocol": "tools"}, "Choose from: text"),
        ("trust", {"reward": "bits"}, "needs an exact posterior"),
        ("trust", {"curriculum": True}, "needs a task with levels"),
        ("situation_puzzles", {}, "needs a model as judge"),
        ("judge_audit", {"samples": 1}, "no episodes"),
    ],
)
def test_a_bad_option_says_what_is_valid(task, options, message):
    with pytest.raises(ValueError, match=message):
        make(task, **options)


def test_a_step_outside_an_episode_or_without_text_is_an_error():
    env = small("trust")
    with pytest.raises(RuntimeError, match="Call reset"):
        env.step("defect")
    rollout(env, reference)
    with pytest.raises(RuntimeError, match=r"over\. Call reset"):
        env.step("defect")
    with pytest.raises(TypeError, match="not int"):
        env.step(1)


def test_a_missing_extra_is_named(monkeypatch):
    monkeypatch.setitem(sys.modules, "gymnasium", None)
    with pytest.raises(ImportError, match=r"inspect_interactive\[rl\]"):
        runpy.run_path(str(ROOT / "inspect_interactive/rl/__init__.py"))


@pytest.mark.parametrize(("name", "player"), [("poker", "solid"), ("chess_game", "reference")])
def test_leaving_out_the_analysis_changes_nothing_that_the_player_sees(name, player):
    if name == "chess_game":
        needs_stockfish()
    env = small(name)
    rewards = rollout(env, lambda env: env.scripted(player))
    spec = env.episode.spec
    full = play(replace(spec, params={**spec.params, "analysed": True}), player)
    assert [full.prompt, *(t.shown for t in full.turns)] == [env.episode.prompt, *(t.shown for t in env.episode.turns)]
    won, out_of = full.outcome.measures["raw_payoff" if name == "poker" else "payoff"]
    assert sum(rewards) == won / out_of
