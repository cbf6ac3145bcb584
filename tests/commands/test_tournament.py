import json

from inspect_ai.log import list_eval_logs, read_eval_log

from tests.support.commands import invoke

MODELS = ("--model", "scripted/reference,scripted/random")


def test_each_model_meets_the_other_and_the_leaderboard_names_both(tmp_path, monkeypatch):
    monkeypatch.setattr("inspect_interactive.commands._running.report_into", lambda *arguments: None)
    result = invoke(
        "tournament", *MODELS, "--game", "trust", "-T", "rounds=3", "-T", "repeats=2", "--log-dir", tmp_path
    )
    assert result.exit_code == 0, result.output
    specs = [read_eval_log(log, header_only=True).eval for log in list_eval_logs(str(tmp_path))]
    assert sorted((spec.model, spec.model_roles["opponent"].model) for spec in specs) == [
        ("scripted/random", "scripted/reference"),
        ("scripted/reference", "scripted/random"),
    ]
    leaderboard = result.stdout.rpartition(": done")[2]
    assert "reference" in leaderboard and "random" in leaderboard

    options = ("-T", "rounds=3", "--limit", 1, "--log-dir", tmp_path, "--dry-run", "--json")
    rows = json.loads(invoke("tournament", *MODELS, "--game", "trust", "--self-play", *options).stdout)
    assert sum(row["opponents"] == [row["model"]] for row in rows) == 2


def test_the_default_trust_tournament_tells_the_best_from_the_worst(tmp_path, monkeypatch):
    monkeypatch.setattr("inspect_interactive.commands._running.report_into", lambda *arguments: None)
    models = ("--model", "scripted/defector,scripted/cooperator")
    result = invoke("tournament", *models, "--game", "trust", "-T", "rounds=1", "--log-dir", tmp_path)
    assert "scripted/defector is better on trust." in result.stdout


def test_one_model_is_no_tournament():
    assert "two models or more" in invoke("tournament", "--model", "a/b,a/b").stderr
