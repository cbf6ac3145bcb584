import json
import runpy
from pathlib import Path

import anyio
import pytest
from click.testing import CliRunner

from inspect_interactive import guided_math, proofs
from inspect_interactive.analysis.guided_math import Attempt, compare_at, matched_k
from inspect_interactive.cli import main
from inspect_interactive.core import Action, Spec
from inspect_interactive.core.checker import check_environment
from inspect_interactive.environments.guided_math.environment import GuidedMath
from tests.support.judges import panel
from tests.support.loopback import completion, serving
from tests.support.running import call, episodes, metrics, mock, needs_data, play, run, say


def specs(**options):
    return [Spec(**sample.metadata["spec"]) for sample in guided_math(**options).dataset]


def answering(answer):
    return lambda view, rng: Action("submit", {"answer": answer})


@pytest.fixture
def half(tmp_path):
    path = tmp_path / "half.csv"
    path.write_text("Question;Rationale;Answer\nWhat is the chance of heads?;The coin is fair.;1/2\n")
    return str(path)


def test_the_default_sets_the_problems_of_the_derive_track_and_hides_their_derivations():
    low = proofs(track="derive", level="1,2,3,4,5", samples=10, perturb="none")
    twins = [Spec(**s.metadata["spec"]) for s in low.dataset]
    assert len(specs()) == 50
    for spec, twin in zip(specs(samples=10), twins, strict=True):
        judge = panel(["NO"])
        episode = play(spec, services={"judge": judge})
        derivation = play(twin).outcome.secret
        assert (episode.ending, judge.prompts) == ("solved", [])
        assert derivation in episode.outcome.secret
        assert derivation not in episode.prompt


def test_the_contract():
    judge = panel(lambda prompt: "INCORRECT" if "New answer" in prompt.message else "NO")
    assert anyio.run(check_environment, GuidedMath, specs(samples=1, budget=2)[0], {"judge": judge}) == []


@pytest.mark.parametrize(
    ("answer", "judge_says", "ending", "asked"),
    [
        (r"\frac{2}{4}", "INCORRECT", "solved", 0),
        ("0.51", "CORRECT", "wrong", 0),
        ("one chance in every two", "CORRECT", "solved", 1),
        ("one chance in every three", "NOT CORRECT", "wrong", 1),
        ("one chance in every two", "Who can say?", "judge_failed", 2),
    ],
)
def test_the_judge_rules_only_on_answers_that_cannot_be_read(half, answer, judge_says, ending, asked):
    judge = panel([judge_says])
    episode = play(specs(dataset=half, budget=0)[0], answering(answer), {"judge": judge})
    assert (episode.ending, len(judge.prompts)) == (ending, asked)


@pytest.mark.parametrize(
    ("gold", "answer", "ending"),
    [
        ("Bob", "bob", "solved"),
        ("red", "**Red**.", "solved"),
        ("B", "(b)", "solved"),
        (r"$\mathbb{Z}$", "Z", "solved"),
        ("B", "C", "wrong"),
        ("2x", "2X", "wrong"),
    ],
)
def test_a_word_in_another_case_or_typeface_is_for_the_judge(tmp_path, gold, answer, ending):
    path = tmp_path / "words.json"
    path.write_text(json.dumps([{"problem": "Which?", "solution": "That one.", "answer": gold}]))
    episode = play(specs(dataset=str(path), budget=0)[0], answering(answer), {"judge": panel(["CORRECT"])})
    assert episode.ending == ending


def test_claims_go_to_a_judge_who_holds_the_derivation(half):
    with serving([completion("Yes, since the coin is fair.")]) as server:
        player = mock([call("ask", question="Is it below 1?"), call("submit", answer="0.5")])
        log = run(guided_math(dataset=half), player, model_roles={"judge": server.model()})
    assert "The coin is fair." in server.requests[0]["messages"][-1]["content"]
    assert "fair" not in "".join(message.text for message in log.samples[0].messages)
    assert (metrics(log, "solved")["accuracy"], metrics(log, "turns_used")["mean_turns"]) == (1, 2)


def test_direct_mode_gives_pass_at_k(half):
    player = mock([call("submit", answer=answer) for answer in ("1", "1/2", "2", "3")])
    log = run(guided_math(dataset=half, mode="direct"), player, model_roles={"judge": mock([])}, epochs=4)
    assert metrics(log, "pass_at_k") == {f"pass_at_{k}": k / 4 for k in (1, 2, 3, 4)}
    assert [action.name for action in episodes(log)[0].brief.actions] == ["submit"]


@pytest.mark.parametrize("protocol", ["tools", "text"])
def test_perturbations_run_in_pairs(protocol):
    log = run(guided_math(samples=1, perturb="all", protocol=protocol), model_roles={"judge": mock([])})
    clean, *others = sorted(episodes(log), key=lambda episode: episode.spec.condition != "clean")
    assert len({clean.prompt, *(episode.prompt for episode in others)}) == 3
    assert (metrics(log, "robustness")["pairs"], metrics(log, "robustness")["change"]) == (2, 0)


def test_the_papers_problems():
    needs_data("puzzle_math.json")
    problems = specs(preset="paper", mode="direct")
    assert len(problems) == 52
    assert [guided_math(preset="paper", mode=m).config.temperature for m in ("interactive", "direct")] == [0, 0.8]
    for spec in problems:
        assert play(spec, answering(spec.params["answer"]), {"judge": panel(["INCORRECT"])}).ending == "solved"
    for index, answer in ((31, "Z"), (49, problems[49].params["answer"].title())):
        assert play(problems[index], answering(answer), {"judge": panel(["CORRECT"])}).ending == "solved"


@pytest.mark.parametrize(
    ("interactive", "direct", "k"),
    [
        (279.06, 208.88, 1),
        (3749.96, 686.52, 5),
        (479.10, 244.37, 2),
        (3430.19, 1702.38, 2),
        (6608.13, 1741.48, 4),
        (15802.67, 1991.92, 8),
        (10, 1000, 1),
    ],
)
def test_the_rule_for_k_gives_table_2_of_the_paper(interactive, direct, k):
    assert matched_k(interactive, direct) == k


def test_a_problem_with_an_unscored_episode_is_left_out_on_both_sides():
    interactive = [Attempt(*row, 1) for row in (("a", True), ("b", True), ("c", True), ("d", None))]
    tries = {"a": (False, False), "b": (False, True), "c": (None, True), "d": (None, None)}
    figures = compare_at(2, interactive, [Attempt(name, won, 1) for name in tries for won in tries[name]])
    assert [figures[name] for name in ("problems", "left_out", "pass_at_k", "gain")] == [2, 2, 0.5, 0.5]


def test_the_comparison_at_matched_tokens_counts_no_token_of_the_judge(half, tmp_path):
    def respond(request):
        if "tools" not in request:
            return completion("Yes")
        if len(request["tools"]) == 1:
            return completion(calls=[("submit", {"answer": "1/3"})])
        asking = len(request["messages"]) < 6
        return completion(calls=[("ask", {"question": "Fair?"}) if asking else ("submit", {"answer": "1/2"})])

    command = runpy.run_path(str(Path(__file__).parents[3] / "examples" / "matched_tokens.py"))["main"]
    model = "openai-api/loopback/both"
    arguments = ["--model", model, "--model-role", f"judge={model}", "-T", f"dataset={half}", "--log-dir", tmp_path]
    with serving(respond) as server:
        result = CliRunner().invoke(command, arguments, env=server.environment())
    figures = json.loads(result.stdout)
    assert [figures[name] for name in ("interactive_tokens", "direct_tokens", "k", "gain")] == [30, 10, 3, 1]
    assert len(server.requests) == 3 + 2 + 3


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"mode": "direct", "budget": 3}, "--epochs"),
        ({"mode": "batch"}, "interactive, direct"),
        ({"dataset": "paper", "level": 2}, "generated problems"),
        ({"fields": "problem=Q"}, "Give dataset"),
    ],
)
def test_bad_options(options, message):
    with pytest.raises(ValueError, match=message):
        guided_math(**options)


def test_without_a_judge_the_player_is_never_called():
    calls = []
    log = run(guided_math(samples=1), mock(lambda messages: calls.append(1) or say("")), status="error")
    assert "--model-role judge=" in log.error.message
    assert not calls


def test_a_person_can_play(half):
    with serving([completion("Yes")]) as server:
        arguments = ["play", "guided_math", "-T", f"dataset={half}", "--model-role", "judge=openai-api/loopback/judge"]
        result = CliRunner().invoke(main, arguments, "ask Is it below 1?\nsubmit 0.5\n", server.environment())
    assert "Ending: solved. Turns: 2." in result.output
