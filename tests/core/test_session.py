"""Budgets, perturbations, the posterior and the record."""

import json
import random
import runpy
from collections import Counter
from dataclasses import replace

import anyio
import numpy as np
import pytest

from inspect_interactive.core import Action
from inspect_interactive.core.belief import FiniteBelief
from inspect_interactive.core.checker import check_environment, story
from inspect_interactive.core.episode import dump, load_episode
from inspect_interactive.core.inquiry import inquiry_figures
from inspect_interactive.core.playthrough import replay
from inspect_interactive.core.session import Session
from inspect_interactive.environments import environment_class
from tests.support.running import play
from tests.support.toy import Guess, Numbers, guess_task


def above(number):
    return Action("above", {"number": number})


def submit(number):
    return Action("submit", {"number": number})


def drive(actions, secret=12, condition="clean", budget=None, **terms):
    async def go():
        spec = replace(Guess.make_spec(0, secret=secret, terms=terms), condition=condition, budget=budget)
        session = await Session.open(Guess, spec, appraise=True)
        for action in actions:
            await session.act(action)
        return session

    return anyio.run(go)


def test_answer_only_keeps_the_last_turn_for_the_answer():
    episode = drive([above(1), above(2), submit(12)], budget=2, last_turn="answer_only").episode
    assert (episode.ending, len(episode.rejections)) == ("solved", 1)


def test_extra_answer_allows_an_answer_on_no_budget():
    episode = drive([above(1), submit(12)], budget=0, last_turn="extra_answer").episode
    assert (episode.ending, episode.cost, len(episode.rejections)) == ("solved", 0, 1)


def test_max_turns_ends_the_episode():
    assert drive([above(1), above(2)], max_turns=2).episode.ending == "out_of_budget"


def test_strict_patience_ends_at_the_first_fault():
    assert drive([above(0)], patience=1).episode.ending == "invalid_actions"


@pytest.mark.parametrize("condition", ["clean", "noise", "boundary"])
def test_two_secrets_that_fit_one_history_give_one_view(condition):
    views = [drive([above(8), above(16)], secret, condition).view() for secret in (9, 16)]
    assert views[0] == views[1]


def test_noise_and_boundary_change_words_only():
    clean, noise, boundary = (play(replace(Guess.make_spec(1), condition=c)) for c in ("clean", "noise", "boundary"))
    assert [t.observation.data for t in noise.turns] == [t.observation.data for t in clean.turns]
    assert all(c.observation.text in n.shown != c.shown for c, n in zip(clean.turns, noise.turns, strict=True))
    assert clean.brief.rules in noise.brief.rules != clean.brief.rules
    assert boundary.prompt.endswith(clean.prompt)
    assert "Reply: Correct." in boundary.prompt


def test_revision_defeats_the_stubborn_and_not_the_reference():
    specs = [replace(Guess.make_spec(seed), condition="revision") for seed in range(20)]
    assert {play(spec).ending for spec in specs} == {"solved"}
    assert "solved" not in {play(spec, "stubborn").ending for spec in specs}


@pytest.mark.parametrize("misled", [submit(3), above(4)])
def test_an_action_on_false_evidence_is_held_and_free(misled):
    session = drive([above(16), above(8), misled], condition="revision")
    held = session.episode.events[-1]
    assert (session.over, held.held, session.view().budget_left, len(session.episode.turns)) == (False, True, 4, 2)
    assert "the reply in turn 2, to above(number=8), was false. The true reply is: Yes." in held.shown
    assert "This action was not played" in held.shown
    assert "was played and stays paid for" in held.shown
    assert [reply.data["code"] for _, reply in session.view().evidence()] == [0, 1]


def test_no_false_reply_is_told_that_could_not_be_corrected():
    episode = drive([above(16), above(8)], condition="revision", budget=2).episode
    assert (episode.ending, episode.reached_false_reply, episode.turns[-1].truth) == ("out_of_budget", False, None)


@pytest.mark.parametrize("seed", range(12))
def test_a_twin_gets_the_true_evidence_of_the_clean_run_and_no_more(seed):
    def asks_by_rote(view, rng):
        numbers = random.Random(seed).sample(range(1, 32), 6)
        return above(numbers[len(view.evidence())]) if view.budget_left > 1 else submit(1)

    def evidence(condition):
        async def go():
            session = await Session.open(Guess, replace(Guess.make_spec(seed), condition=condition))
            await session.play_out(asks_by_rote)
            return session.view().evidence(), session.episode.cost

        return anyio.run(go)

    assert evidence("revision") == evidence("clean")


def test_the_figures_of_a_wasteful_win():
    actions = [above(16), above(16), above(20), above(11), above(12), above(5), submit(12)]
    figures = inquiry_figures(drive(actions, budget=9).episode)
    assert figures["redundant"] == (3, 6)
    assert figures["repeated"] == (1, 6)
    assert figures["queries_after_settled"] == (1, 1)
    assert figures["proven"] == (1, 1)
    assert figures["extra_turns"] == (1, 1)
    # H(1/2) + H(5/16) + H(1/5), against 1 + 1 + 1 + 1 + H(2/5).
    assert figures["query_quality"] == pytest.approx((1 + 0.896038 + 0.721928, 4.970951))


@pytest.mark.parametrize(("answer", "support"), [(12, 1 / 16), (20, 0)])
def test_a_guess_is_not_a_proof(answer, support):
    episode = drive([above(16), submit(answer)]).episode
    assert episode.turns[-1].appraisal.support == support
    assert inquiry_figures(episode)["proven"] == (0, 1)
    assert inquiry_figures(episode)["contradicts_evidence"] == (support == 0, 1)


def test_the_posterior_is_about_the_answer_and_follows_the_weights():
    class Halves(Numbers):
        answers = np.arange(32) // 16 * 10**12
        weights = np.repeat([3.0, 1.0], 16)

    prior = FiniteBelief(Halves())
    assert prior.bits == prior.gain(above(16)) == pytest.approx(0.811278)
    settled = prior.after(above(16), Halves().observation(above(16), 0))
    assert (settled.hypotheses, settled.bits, settled.gain(above(8))) == (16, 0, 0)


@pytest.mark.parametrize("condition", ["clean", "noise", "boundary", "revision"])
def test_the_live_record_is_the_episode_and_replays(condition):
    session = drive([above(16), above(0), above(8), above(3), above(4), submit(12)], condition=condition)
    stored = load_episode(json.loads(json.dumps(session.record)))
    assert stored == session.episode
    assert story(anyio.run(replay, Guess, stored)) == story(stored)


def test_a_record_that_is_read_early_keeps_up():
    async def go():
        session = await Session.open(Guess, replace(Guess.make_spec(0), condition="revision"), appraise=True)
        record = session.record
        return record, await session.play_out(Guess.players()["reference"])

    record, episode = anyio.run(go)
    assert load_episode(json.loads(json.dumps(record))) == episode


def test_a_family_name_is_taken_once_but_a_file_may_load_twice(tmp_path):
    first, second = tmp_path / "first.py", tmp_path / "second.py"
    for file in (first, second):
        file.write_text("from tests.support.toy import Guess\nclass Mine(Guess):\n    family = 'toy.mine'\n")
    runpy.run_path(str(first), run_name="once")
    again = runpy.run_path(str(first), run_name="again")["Mine"]
    assert environment_class("toy.mine") is again
    with pytest.raises(ValueError, match=r"'toy.mine' is taken by Mine in .*first.py"):
        runpy.run_path(str(second))
    assert environment_class("toy.mine") is again
    for _ in range(2):
        exec(first.read_text().replace("toy.mine", "toy.cell"), {"__name__": "notebook"})


def test_a_newer_record_is_refused_by_name():
    with pytest.raises(ValueError, match="format 99"):
        load_episode({**dump(drive([]).episode), "format": 99})


def test_mixed_gives_each_group_every_perturbation():
    samples = list(guess_task(12, perturb="mixed").dataset)
    assert [s.metadata["pair"] for s in samples[::2]] == [s.metadata["pair"] for s in samples[1::2]]
    assert set(Counter((s.metadata["half"], s.metadata["condition"]) for s in samples[1::2]).values()) == {2}


@pytest.mark.parametrize(
    ("option", "valid"),
    [
        ({"perturb": "fog"}, "noise, boundary, revision"),
        ({"protocol": "xml"}, "tools, text"),
        ({"budget": 0}, "from 1"),
    ],
)
def test_a_bad_option_names_the_valid_values(option, valid):
    with pytest.raises(ValueError, match=valid):
        guess_task(**option)


def test_the_checker_passes_a_sound_world_and_catches_unseeded_and_leaky_ones():
    class Unseeded(Guess):
        made = 0

        def __init__(self, spec, services):
            super().__init__(spec, services)
            Unseeded.made += 1
            self.secret = Unseeded.made

    class Leaky(Guess):
        def outcome(self):
            return replace(super().outcome(), secret="a number from 1 to 32")

    def problems(family):
        return " ".join(anyio.run(check_environment, family, Guess.make_spec(0)))

    assert problems(Guess) == ""
    assert "Two plays of one spec differ" in problems(Unseeded)
    assert "The brief holds the secret" in problems(Leaky)
