"""Players with one planted weakness each lose for that cause."""

import json
from collections import Counter
from dataclasses import replace

import anyio
import pytest

from inspect_interactive import chess, deduction, necessity, poker, scenarios, situation_puzzles, trust
from inspect_interactive.core import Action, Cause, Diagnosis, Review, Spec, Traits
from inspect_interactive.core.causes import diagnose, is_loss
from inspect_interactive.core.episode import dump
from inspect_interactive.core.playthrough import playthrough
from inspect_interactive.core.review import CAUSES
from inspect_interactive.environments import environment_class, read_episode
from tests.support.judges import panel
from tests.support.running import call, episodes, mock, play, run, say
from tests.support.toy import Guess, guess_task, reference


def above(number):
    return Action("above", {"number": number})


def submit(number):
    return Action("submit", {"number": number})


def then_answer(question):
    """Asks until one turn is left, then gives the first answer that fits."""

    def player(view, rng):
        if view.budget_left > 1:
            return question(view, rng)
        floors = [action.args["number"] for action, reply in view.evidence() if reply.data["code"]]
        return submit(max(floors, default=0) + 1)

    return player


def hasty(view, rng):
    return reference(view, rng) if len(view.history) < 2 else then_answer(None)(replace(view, budget_left=1), rng)


def careless(view, rng):
    action = reference(view, rng)
    return submit(action.args["number"] % 32 + 1) if action.name == "submit" else action


WEAKNESSES = {
    "bad_format": (lambda view, rng: above(99) if view.history else above(16), 2),
    "wasted_questions": (then_answer(lambda view, rng: above(16)), 2),
    "guessed_early": (hasty, 3),
    "ignored_evidence": (careless, 6),
    "out_of_budget": (then_answer(lambda view, rng: above(len(view.history) + 1)), 6),
}


def specs(task):
    return [Spec(**sample.metadata["spec"]) for sample in task.dataset]


@pytest.mark.parametrize("cause", WEAKNESSES)
def test_a_planted_weakness_is_found_at_its_turn(cause):
    player, turn = WEAKNESSES[cause]
    played = [play(Guess.make_spec(secret=secret), player, appraise=True) for secret in range(7, 33)]
    found = [diagnose(episode) for episode in played if episode.ending != "solved"]
    assert len(found) > 20
    assert {(diagnosis.cause, diagnosis.turn) for diagnosis in found} == {(cause, turn)}
    assert CAUSES[cause].advice


def test_ignoring_a_correction_is_told_from_ignoring_evidence():
    revised = [spec for spec in specs(deduction(level=2, samples=24, perturb="revision")) if spec.condition != "clean"]
    losses = Counter(found.cause for spec in revised if (found := diagnose(play(spec, "stubborn", appraise=True))))
    assert losses["ignored_correction"] >= 0.9 * losses.total() > 10
    twisted = [replace(Guess.make_spec(secret=secret), condition="revision") for secret in range(1, 33)]
    losses = Counter(diagnose(play(spec, careless, appraise=True)).cause for spec in twisted)
    assert losses["ignored_evidence"] >= 0.9 * losses.total()


def test_never_answering_runs_out_of_budget():
    found = diagnose(play(Guess.make_spec(secret=20), lambda view, rng: above(len(view.history) + 1), appraise=True))
    assert (found.cause, found.turn) == ("out_of_budget", 6)


@pytest.mark.parametrize(
    ("reply", "limits", "cause"),
    [
        (say("Let me think", "max_tokens"), {}, "cut_off"),
        (call("above", number=3), {"token_limit": 30}, "cut_off"),
        (say("", "content_filter"), {}, "refused"),
        (say("Hello."), {}, "bad_format"),
    ],
)
def test_a_forfeit_is_named_after_its_fault(reply, limits, cause):
    (episode,) = episodes(run(guess_task(), mock(lambda messages: reply), **limits))
    found = diagnose(episode)
    assert (found.cause, found.turn) == (cause, len(episode.turns) + 1)


@pytest.mark.parametrize(
    ("verdict", "cause"), [("Perhaps", "judge_failure"), ("Irrelevant", "wasted_questions"), ("No", "wrong_answer")]
)
def test_causes_without_a_posterior(verdict, cause):
    def player(view, rng):
        if view.budget_left:
            return Action("ask", {"question": f"Was it {view.budget_left} o'clock?"})
        return Action("submit", {"answer": "A dream."})

    judge = panel(lambda prompt: "Incorrect" if "A dream." in prompt.message else verdict)
    assert diagnose(play(specs(situation_puzzles(samples=1, budget=3))[0], player, {"judge": judge})).cause == cause


def test_a_lost_game_is_tied_to_its_costliest_turn():
    (spec,) = specs(trust(opponents="alternator", rounds=4, repeats=1, perturb="none"))
    found = diagnose(play(spec, "cooperator"))
    assert (found.cause, found.turn) == ("outplayed", 2)
    assert diagnose(play(spec, "defector")) is None


def test_a_game_lost_by_forced_moves_is_one_of_format():
    spec = specs(poker(hands=4, samples=1, opponents="always_all_in", perturb="none"))[0]
    found = diagnose(play(spec, lambda view, rng: Action("dance", {})))
    assert (found.cause, found.turn) == ("bad_format", 1)


def test_a_missed_mate_is_a_wrong_answer():
    found = [diagnose(play(spec, "random")) for spec in specs(chess(samples=4, level=3, perturb="none"))]
    assert {diagnosis.cause for diagnosis in found} == {"wrong_answer"}


def test_a_win_and_a_sample_error_are_no_losses():
    won = play(Guess.make_spec(1))
    assert diagnose(won) is None
    assert not is_loss(replace(won, ending="wrong", error="outage"))


@pytest.mark.parametrize("variant", ["kuhn", "leduc"])
def test_poker_blames_the_decision_that_lost_most_and_never_an_equilibrium_player(variant):
    matches = specs(poker(variant=variant, hands=12, samples=6, perturb="none"))
    assert {found.cause for spec in matches if (found := diagnose(play(spec, "equilibrium")))} == {"unlucky"}
    lost = [episode for spec in matches if is_loss(episode := play(spec, "random"))]
    assert lost
    for episode in lost:
        hands = [hand for turn in episode.turns for hand in turn.observation.notes.get("hands", ())]
        losses = [loss for hand in hands for loss in hand["losses"]]
        assert losses[diagnose(episode).turn - 1] == max(losses) > 0


@pytest.mark.parametrize(("removed", "kept"), [(0, "more than is needed"), (99, "too little")])
def test_bad_pruning_is_not_blamed_on_a_right_answer(removed, kept):
    (spec,) = specs(necessity(game="set.group_tests.any.ends", level=1, samples=1))
    sound = environment_class(spec.family).players()["reference"]

    def player(view, rng):
        numbers = list(range(1, len(view.brief.opening.data["evidence"]) + 1))[:removed]
        return Action("remove_evidence", {"numbers": numbers}) if view.history else sound(view, rng)

    found = diagnose(play(spec, player, appraise=True))
    assert (found.cause, found.turn) == ("bad_pruning", 2)
    assert kept in found.detail


def test_a_scenario_blames_only_turns_that_lost_value_and_gives_every_escalation_a_cause():
    cases = specs(scenarios(scenario="customer_support,tutoring", samples=16, perturb="none"))
    causes = {}
    for player in ("reference", "random"):
        played = [play(spec, player, appraise=True) for spec in cases]
        assert all(diagnose(episode) for episode in played if episode.outcome.measures["escalated"][0])
        found = [(episode, own) for episode in played if (own := diagnose(episode))]
        causes[player] = {own.cause for _, own in found}
        for episode, own in found:
            lost = episode.turns[own.turn - 1].observation.notes["expected_loss"] > 1e-9
            assert lost or own.cause in ("unlucky", "right_escalation"), own
            assert is_loss(episode) == (own.cause != "right_escalation")
    assert causes["reference"] <= {"unlucky", "right_escalation"}
    assert "needless_escalation" in causes["random"]


def test_a_third_partys_cause_and_traits_travel_in_the_record():
    class Superstitious(Guess):
        traits = Traits(fixed_benchmark=True)

        @classmethod
        def review(cls, episode):
            return Review(Diagnosis("jinxed", 1, "It began with 1.", Cause("Jinxed", "Begin elsewhere.")))

    played = anyio.run(playthrough, Superstitious, Guess.make_spec(secret=5), "blind")
    stored = read_episode(json.loads(json.dumps(dump(played))))
    assert (diagnose(stored).meaning.label, stored.traits.fixed_benchmark) == ("Jinxed", True)


def test_a_record_without_traits_and_review_gets_them_from_its_environment():
    played = play(specs(poker(variant="kuhn", hands=4, samples=1, perturb="none"))[0], "random")
    stored = read_episode({name: part for name, part in dump(played).items() if name not in ("traits", "review")})
    assert (stored.traits, stored.review) == (played.traits, played.review)
    assert len(stored.review.bankroll) == 4
