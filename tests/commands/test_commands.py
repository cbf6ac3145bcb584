"""`list`, `play` and `check`, and the examples."""

import inspect
import json
import runpy
import shutil

import pytest
from click.testing import CliRunner
from inspect_ai.log import list_eval_logs, read_eval_log

from inspect_interactive import proofs
from inspect_interactive.cli import main
from inspect_interactive.tasks import TASKS
from tests.support.loopback import completion, serving
from tests.support.processes import ROOT, command
from tests.support.running import episodes, metrics, run

HIDDEN_WORD = ROOT / "examples/hidden_word.py"


def cli(*arguments, input=None):
    return CliRunner().invoke(main, list(map(str, arguments)), input=input)


def test_list_explains_every_option_of_every_task():
    listed = {entry["task"]: entry for entry in json.loads(cli("list", "--json").stdout)}
    for name, factory in TASKS.items():
        entry = listed[f"inspect_interactive/{name}"]
        assert [option["name"] for option in entry["options"]] == list(inspect.signature(factory).parameters)
        assert entry["description"] and all(option["description"] for option in entry["options"]), name
    assert "-T track=" in cli("list", "proofs").stdout
    assert "Choose from: chess" in cli("list", "poofs").stderr


def test_a_person_sees_exactly_what_a_model_sees():
    log = run(proofs(track="logic", level=1, samples=2, protocol="text"), limit=(2, 3))
    (sample,), (episode,) = log.samples, episodes(log)
    typed = "\n".join(str(turn.action) for turn in episode.turns)
    options = ["-T", "track=logic", "-T", "level=1", "--sample", 3]
    result = command("inspect-interactive", "play", "proofs", *options, input=typed)
    shown = [message.text.replace("ACTION: ", "> ", message.role == "assistant") for message in sample.messages]
    ending = f"Ending: solved. Turns: {len(episode.turns)}. Secret: {episode.outcome.secret}"
    assert result.stdout.split() == " ".join([*shown, ending]).split()


def test_play_keeps_the_secret_when_the_input_ends(monkeypatch):
    monkeypatch.chdir(ROOT)
    result = cli("play", "examples/hidden_word.py", input="nonsense\n")
    assert "Rejected:" in result.stdout
    assert result.stdout.endswith("The input ended before the episode did.\n")
    assert "Secret" not in result.stdout


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["proofs", "-T", "level=11"], "level"),
        (["proofs", "-T", "level"], "Write -T NAME=VALUE"),
        (["situation_puzzles"], "--model-role judge="),
    ],
)
def test_play_names_a_mistake(arguments, message):
    result = cli("play", *arguments, input="")
    assert result.exit_code and message in result.stderr


def test_a_users_environment_gets_the_core():
    assert len(HIDDEN_WORD.read_text().splitlines()) < 50
    log = run(runpy.run_path(str(HIDDEN_WORD))["hidden_word"](perturb="all"), limit=6)
    assert metrics(log, "solved")["accuracy"] == 1
    assert metrics(log, "robustness")["noise_pairs"] == metrics(log, "robustness")["boundary_pairs"] == 2
    assert "3 checked, 0 problems." in cli("check", HIDDEN_WORD, "--samples", 3).stdout


def test_check_finds_a_secret_that_is_drawn_globally(tmp_path):
    source = HIDDEN_WORD.read_text().replace('self.rng("secret")', '__import__("random")')
    (tmp_path / "broken.py").write_text(source.replace('family = "', 'family = "broken.'))
    result = cli("check", tmp_path / "broken.py")
    assert result.exit_code == 1
    assert "global random state" in result.stdout


def test_check_proves_a_game():
    result = cli("check", "-T", "game=set.group_tests.any.ends", "-T", "level=1", "--json")
    (row,) = json.loads(result.stdout)["checked"]
    assert (result.exit_code, row["problems"]) == (0, [])
    assert row["blind_win_rate"] <= 0.2


def test_a_users_agent_plays_proofs():
    agent = runpy.run_path(str(ROOT / "examples/own_agent.py"))["agent"]
    log = run(proofs(track="logic", samples=2, level=1, perturb="none"), solver=agent)
    assert metrics(log, "solved")["accuracy"] == 1
    assert not any(episode.mediated for episode in episodes(log))


def test_our_tasks_run_beside_another_suites_solvers_and_scorers(tmp_path):
    folder = shutil.copytree(ROOT / "examples/mixed_suite", tmp_path / "suite")
    with serving([completion("Lima")]) as server:
        result = command("python", "suite.py", "openai-api/loopback/m", "logs", cwd=folder, env=server.environment())
    assert result.returncode == 0, result.stderr
    logs = [read_eval_log(info, header_only=True) for info in list_eval_logs(str(folder / "logs"))]
    accuracy = {log.eval.task: log.results.scores[0].metrics.get("accuracy") for log in logs}
    assert accuracy.keys() == {"capitals", "inspect_interactive/proofs", "inspect_interactive/trust"}
    assert (accuracy["capitals"].value, accuracy["inspect_interactive/proofs"].value) == (1, 0)
