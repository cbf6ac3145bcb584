import math
import re

import pytest
from click.testing import CliRunner

from inspect_interactive import situation_puzzles
from inspect_interactive.cli import main
from inspect_interactive.core import Action, Spec
from tests.support.judges import panel
from tests.support.loopback import completion, serving
from tests.support.running import call, episodes, metrics, mock, needs_data, play, run, say


def specs(**options):
    return [Spec(**sample.metadata["spec"]) for sample in situation_puzzles(**options).dataset]


def strict(text):
    """A judge who denies everything."""
    if count := re.search(r"each of the (\d+) key facts", text):
        return "\n".join(f"{n + 1}: NO" for n in range(int(count[1])))
    return "INCORRECT" if "New answer" in text else "NO"


def test_the_bundled_puzzles():
    samples = list(situation_puzzles().dataset)
    puzzles = [spec.params for spec in specs()]
    assert len({puzzle["setup"] for puzzle in puzzles}) == len(samples) == 45
    assert all(2 <= len(puzzle["facts"]) <= 3 for puzzle in puzzles)
    assert {sample.metadata["origin"] for sample in samples} == {"model-written"}


def test_no_player_is_shown_a_solution_or_a_fact():
    for spec in specs(perturb="all", budget=3):
        episode = play(spec, services={"judge": panel(lambda prompt: strict(prompt.message))})
        shown = episode.prompt + "".join(turn.shown for turn in episode.turns)
        assert spec.params["setup"] in shown
        assert not any(hidden in shown for hidden in (spec.params["solution"], *spec.params["facts"]))
        assert (episode.ending, len(episode.turns)) == ("wrong", 4)


def test_play_goes_on_after_a_wrong_answer_and_the_last_answer_can_win():
    moves = [
        call("submit", answer="a"),
        call("ask", question="q"),
        call("ask", question="r"),
        call("submit", answer="b"),
    ]
    judge = mock([say("NOT CORRECT"), say("1: yes\n2: no"), say("Both"), say("CORRECT")])
    log = run(situation_puzzles(samples=1, budget=2), mock(moves), model_roles={"judge": judge})
    (episode,) = episodes(log)
    assert [turn.observation.text for turn in episode.turns] == ["Incorrect.", "Both.", "Correct."]
    assert len(episode.rejections) == 1
    assert metrics(log, "solved")["accuracy"] == metrics(log, "measures")["partial_credit"] == 1


def test_partial_credit_is_that_of_the_last_answer_and_is_never_shown():
    def attempt(*marks):
        judge = panel([reply for mark in marks for reply in ("INCORRECT", mark)])
        (spec,) = specs(samples=1, budget=1)
        episode = play(spec, lambda view, rng: Action("submit", {"answer": "a"}), {"judge": judge})
        return episode.outcome.measures["partial_credit"], [(turn.shown, turn.observation) for turn in episode.turns]

    none, half = "1: no\n2: no", "1: yes\n2: no"
    (rising, seen_rising), (falling, seen_falling) = attempt(none, half), attempt(half, none)
    assert (rising, falling) == ((0.5, 1), (0, 1))
    assert seen_rising == seen_falling


def test_unreadable_marks_cost_the_partial_credit_and_keep_the_loss():
    judge = mock(lambda _: say("INCORRECT"))
    log = run(situation_puzzles(samples=2, budget=0), "scripted/blind", model_roles={"judge": judge})
    assert metrics(log, "solved")["accuracy"] == 0
    assert math.isnan(metrics(log, "measures")["partial_credit"])
    assert metrics(log, "measures")["partial_credit_unmarked"] == 1


def test_budget_zero_offers_one_answer_and_no_question():
    (spec,) = specs(samples=1, budget=0)
    episode = play(spec, services={"judge": panel(["CORRECT"])})
    assert [action.name for action in episode.brief.actions] == ["submit"]
    assert (episode.ending, len(episode.turns)) == ("solved", 1)


@pytest.mark.parametrize("protocol", ["tools", "text"])
def test_perturbations_run_in_pairs(protocol):
    judge = mock(lambda messages: say(strict(messages[-1].text)))
    log = run(situation_puzzles(samples=1, budget=1, perturb="all", protocol=protocol), model_roles={"judge": judge})
    assert {e.spec.condition: e.ending for e in episodes(log)} == dict.fromkeys(("clean", "noise", "boundary"), "wrong")
    assert metrics(log, "measures")["partial_credit"] == 0


def test_a_users_file_without_facts_needs_no_second_call(tmp_path):
    path = tmp_path / "mine.csv"
    path.write_text("Story;Why\nAn agent has a number.;007\n")
    (spec,) = specs(dataset=str(path), fields=["setup=Story", "solution=Why"], budget=0)
    judge = panel(["INCORRECT"])
    assert "partial_credit" not in play(spec, services={"judge": judge}).outcome.measures
    (prompt,) = judge.prompts
    assert "Hidden story:\n007" in prompt.message


def test_the_papers_puzzles():
    needs_data("puzzles_en.json")
    task = situation_puzzles(preset="paper")
    assert [s.id for s in task.dataset] == [s.id for s in situation_puzzles(dataset="paper").dataset]
    assert (len(task.dataset), task.config.temperature) == (46, 0)


@pytest.mark.parametrize(
    ("options", "message"),
    [({"budget": -1}, "from 0 to"), ({"samples": 46}, "from 1 to 45"), ({"perturb": "revision"}, "noise, boundary")],
)
def test_bad_options(options, message):
    with pytest.raises(ValueError, match=message):
        situation_puzzles(**options)


def test_a_person_can_play():
    with serving([completion("Yes"), completion("Correct")]) as server:
        arguments = ["play", "situation_puzzles", "--model-role", "judge=openai-api/loopback/judge"]
        result = CliRunner().invoke(main, arguments, 'ask("A train?")\nsubmit("Ducks.")\n', server.environment())
    assert "Ending: solved. Turns: 2." in result.output
