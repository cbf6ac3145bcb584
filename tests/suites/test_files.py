import json

import pytest
from click.testing import CliRunner

import inspect_interactive
from inspect_interactive.cli import main
from inspect_interactive.suites.files import MAX_BYTES, read_suite
from inspect_interactive.tasks import TASKS

SUITE = """\
format: 1
tasks:
  - trust
  - task: proofs
    options: {level: [1, 2], perturb: none, samples: 4}
    epochs: 2
    temperature: 0.5
"""


def saved(folder, text, encoding="utf-8"):
    (path := folder / "suite.yaml").write_bytes(text.encode(encoding))
    return str(path)


def dry_run(suite, *arguments):
    return CliRunner().invoke(
        main, ["run", suite, "--model", "some/model", "--dry-run", "--log-dir", "memory://none", *arguments]
    )


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_suite_of_format_1(tmp_path, encoding):
    trust, proofs = read_suite(saved(tmp_path, SUITE.replace("\n", "\r\n"), encoding))
    assert (trust.task, trust.options, trust.settings) == ("trust", {}, {})
    assert proofs.options == {"level": [1, 2], "perturb": "none", "samples": 4}
    assert proofs.settings == {"epochs": 2, "temperature": 0.5}


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("format: 2\ntasks: [proofs]", "line 1: This version reads format 1"),
        ("- proofs\n- task: trust\n  option: {}", "line 3: Unknown key 'option'"),
        ("- options: {level: 1}", "line 1: Name the task"),
        ("- {task: proofs, epochs: 0}", "epochs"),
        ("- {task: proofs, reasoning_effort: huge}", "line 1: Invalid value for '--reasoning-effort'"),
        ("reasoning_efort: high\ntasks: [proofs]", "Did you mean reasoning_effort?"),
        ("- {task: proofs, model_role: {judge: {temperature: 1}}}", "Write judge=PROVIDER/MODEL"),
        ("tasks: []", "A suite is a list of tasks"),
        ("- proofs\n- poofs", "line 2 (poofs): There is no task 'poofs'"),
        ("- {task: proofs, options: {level: 11}}", "line 1 (proofs): level"),
        ("- {task: proofs, options: {levle: 1}}", "has no option 'levle'"),
        ("- situation_puzzles", "--model-role judge="),
        ("- !!python/object/apply:os.getcwd []", "line 1"),
        ("[" * 5000, "line 1"),
        ("#" * (MAX_BYTES + 1), "larger than"),
    ],
    ids=lambda value: value[:30],
)
def test_a_bad_suite_names_its_fault(tmp_path, text, message):
    result = dry_run(saved(tmp_path, text))
    assert result.exit_code == 1
    assert message in result.stderr


def test_a_dry_run_counts_samples_and_calls_without_a_key(tmp_path):
    suite = saved(
        tmp_path,
        "- {task: trust, options: {rounds: 4, repeats: 3, perturb: none}, epochs: 2}\n"
        "- {task: situation_puzzles, options: {samples: 2}}",
    )
    roles = ["--model-role", "judge=a/b,c/d", "--model-role", "opponent=e/f"]
    trust, puzzles = json.loads(dry_run(suite, *roles, "-T", "budget=5", "--json").stdout)
    assert (trust["samples"], trust["most_player_calls"], trust["most_role_calls"]) == (6, 6 * 4 * 3, 6 * 4 * 3)
    assert (puzzles["samples"], puzzles["most_player_calls"]) == (2, 2 * 6 * 3)
    assert puzzles["most_role_calls"] >= 2 * 6 * 2 * 2
    assert "No task of this suite has the option 'colour'" in dry_run(suite, "-T", "colour=red").stderr


def test_quick_is_every_task_that_needs_only_the_player_and_full_is_all():
    rows = json.loads(dry_run("quick", "--json", "--limit", "1").stdout)
    judged = {"situation_puzzles", "guided_math", "ui2html", "interactcomp"}
    assert {row["task"].removeprefix("inspect_interactive/") for row in rows} == TASKS.keys() - judged
    assert all(row["most_player_calls"] >= row["samples"] for row in rows)
    assert {entry.task for entry in read_suite("full")} == TASKS.keys()
    assert all(entry.options["preset"] == "paper" for entry in read_suite("paper"))


@pytest.mark.parametrize("suite", ["quick", "frontier", "full", "paper"])
def test_each_task_of_a_suite_is_large_enough_for_a_verdict(suite):
    entries = read_suite(suite)
    # Passed over: what needs a download or Stockfish, and the whole catalogue, which is slow to list.
    for entry in (own for own in entries if own.task not in ("situation_puzzles", "guided_math", "interactcomp")):
        if entry.options.get("mode") != "game" and entry.options.get("suite") != "full":
            samples = getattr(inspect_interactive, entry.task)(**entry.options).dataset
            clusters = len({own.metadata.get("placement", {}).get("cluster", own.id) for own in samples})
            # The least p that so many clusters allow, after the correction for every task and its horizon.
            assert 2 ** (1 - clusters) * 2 * len(entries) < 0.05, entry.task
