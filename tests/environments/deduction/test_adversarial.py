from dataclasses import replace

import anyio
import pytest

from inspect_interactive.core.checker import check_environment
from inspect_interactive.core.services import Services
from inspect_interactive.environments.deduction.environment import Deduction
from inspect_interactive.environments.deduction.instances import deduction_instances
from inspect_interactive.tasks.deduction import deduction
from tests.support.running import episodes, metrics, play, run

SOME = "set.group_tests,sequence.banned_neighbours,graph.blocked_links"
SPECS = [instance.spec for instance in deduction_instances(SOME, level=1, samples=9, judge="adversarial")]


def test_the_reference_just_meets_the_budget_in_a_real_eval():
    log = run(deduction(game=SOME, level=1, samples=2, judge="adversarial", perturb="all"))
    assert metrics(log, "solved")["accuracy"] == 1
    assert len({episode.spec.condition for episode in episodes(log)}) == 5
    assert all(episode.cost == episode.brief.budget for episode in episodes(log))


def test_only_a_proven_answer_wins():
    for spec in SPECS:
        budget = play(spec).brief.budget
        for player, shortened in (("reference", budget - 1), ("random", budget), ("blind", budget)):
            episode = play(replace(spec, budget=shortened), player, appraise=True)
            assert (episode.ending == "solved") == (episode.turns[-1].appraisal.support == 1)
            assert player != "blind" or episode.ending == "wrong"


def test_each_reply_leaves_most_answers_and_the_revealed_secret_fits_them_all():
    for spec in SPECS:
        world = Deduction(spec, Services())
        game, rows, rng = world.game, world.game.rows.tolist(), world.rng("test")
        for _ in range(3):
            move = game.random_move(rng.choice(game.entry.menu), rng)
            left = {}
            for row in rows:
                left.setdefault(game.reply(move, row), []).append(row)
            rows = left[world.judge.reply(move)]
            counts = {tuple(group): len({game.answers[row] for row in group}) for group in left.values()}
            assert counts[tuple(rows)] == max(counts.values())
        guess = game.answer(rows[0])
        assert world.judge.accepts(guess) == (game.answer(world.secret) == guess) == (counts[tuple(rows)] == 1)
        assert world.secret in rows


def test_the_contract():
    assert anyio.run(check_environment, Deduction, SPECS[0]) == []


def test_an_unknown_judge():
    with pytest.raises(ValueError, match="fixed, adversarial"):
        deduction(game=SOME, samples=1, judge="cruel")
