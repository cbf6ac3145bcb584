import math
import shutil

import pytest
from inspect_ai import Task, task_with
from inspect_ai.dataset import Sample

from inspect_interactive.environments.scenarios.instances import FOLDER
from tests.support.commands import compared, edited, guess, invoke, spoil
from tests.support.loopback import completion, serving
from tests.support.running import metrics, run


def compare(*arguments):
    return invoke("compare", *arguments)


@pytest.fixture(scope="module")
def logs(tmp_path_factory):
    folder = tmp_path_factory.mktemp("logs")
    return {name: run(guess(), f"scripted/{name}", log_dir=str(folder)) for name in ("reference", "blind", "random")}


def paths(logs, *names):
    return [logs[name].location for name in names or logs]


def test_the_leaderboard_agrees_with_the_logs(logs):
    found = compared(*paths(logs))
    (accuracy,) = found["tables"]
    for row in accuracy["leaderboard"]:
        own = metrics(logs[row["player"].removeprefix("scripted/")], "solved")
        assert [row["value"], row["low"], row["high"]] == [own["accuracy"], own["accuracy_low"], own["accuracy_high"]]
    assert [(row["best_rank"], row["worst_rank"]) for row in accuracy["leaderboard"]] == [(1, 1), (2, 3), (2, 3)]
    assert [pair["verdict"] for pair in accuracy["pairs"]] == ["scripted/reference is better"] * 2 + ["cannot tell yet"]
    assert all(pair["p_corrected"] > pair["p"] for pair in accuracy["pairs"][:2])
    assert [(pair["outcome"], pair["winner"]) for pair in accuracy["pairs"]] == [
        *[("better", "scripted/reference")] * 2,
        ("undecided", None),
    ]
    assert found["summary"]["sentence"] == "scripted/reference is best on guess."


def test_a_forecast_needs_more_than_a_handful_of_instances(tmp_path):
    def lose(count):
        def change(log):
            for sample in log.samples[:count]:
                sample.scores["solved"].value = sample.scores["robustness"].metadata["headline"][0] = 0
            log.samples = log.samples[: 2 * count + 15]

        return change

    log = run(guess(25), log_dir=str(tmp_path / "whole"))
    (pair,) = compared(f"a={log.location}", f"b={edited(log, tmp_path, lose(5))}")["tables"][0]["pairs"]
    assert pair["more_samples"] >= 25
    assert "more samples each" in pair["remark"]
    (pair,) = compared(f"a={log.location}", f"b={edited(log, tmp_path, lose(2))}")["tables"][0]["pairs"]
    assert (pair["more_samples"], pair["remark"]) == (None, "too few results to say how many would settle it")


def test_missing_results_flatter_nobody(logs, tmp_path):
    patchy = edited(logs["reference"], tmp_path, lambda log: spoil(log, unscored=6, errored=4))
    sources = f"patchy={patchy}", f"whole={logs['random'].location}"
    found = compared(*sources)
    rows = {row["player"]: row for row in found["tables"][0]["leaderboard"]}
    own = metrics(logs["random"], "solved")["accuracy"]
    assert (rows["whole"]["value"], rows["whole"]["instances"], rows["whole"]["missing"]) == (own, 12, 0)
    assert [rows["patchy"][key] for key in ("value", "instances", "unscored", "errored")] == [1, 2, 6, 4]
    assert rows["patchy"]["low"] < 2 / 12
    assert (found["summary"]["wins"], found["summary"]["missing"]) == ({}, 10)
    assert "6 unscored, 4 errored" in compare(*sources).stdout


def test_a_player_without_any_result_keeps_its_row(logs, tmp_path):
    lost = edited(logs["reference"], tmp_path, lambda log: spoil(log, errored=12))
    last = compared(f"lost={lost}", *paths(logs, "blind", "random"))["tables"][0]["leaderboard"][-1]
    assert (last["player"], last["value"], last["errored"]) == ("lost", None, 12)


def test_every_metric_of_the_eval_is_a_figure(logs):
    printed = {}
    for score in logs["random"].results.scores:
        printed = metrics(logs["random"], score.name) | printed
    printed = {name: value for name, value in printed.items() if not math.isnan(value)}
    arguments = [part for name in printed for part in ("--figure", name)]
    tables = {own["figure"]: own for own in compared(*paths(logs, "reference", "random"), *arguments)["tables"]}
    assert len(printed) > 15
    for name, value in printed.items():
        (row,) = (row for row in tables[name]["leaderboard"] if row["player"] == "scripted/random")
        assert row["value"] == pytest.approx(value), name
    assert tables["a_half_accuracy"]["leaderboard"][0]["instances"] == 6


def test_a_metric_that_is_no_ratio_gets_a_verdict(logs):
    (table,) = compared(*paths(logs, "reference", "blind"), "--figure", "query_quality_high:higher")["tables"]
    assert table["pairs"][0]["winner"] == "scripted/reference"
    same = logs["random"].location
    assert compared(f"a={same}", f"b={same}", "--figure", "proven_high")["tables"][0]["pairs"][0]["p"] == 1


def test_other_figures(logs):
    (table,) = compared(*paths(logs), "--figure", "redundant:lower")["tables"]
    assert (table["pairs"][0]["verdict"], table["pairs"][0]["winner"]) == (
        "scripted/reference is better",
        "scripted/reference",
    )
    assert [(row["player"], row["worst_rank"]) for row in table["leaderboard"]] == [
        ("scripted/reference", 1),
        ("scripted/random", 2),
    ]
    refused = compare(*paths(logs), "--figure", "charm")
    assert refused.exit_code == 1
    assert "query_quality" in refused.stderr


@pytest.mark.parametrize(
    ("change", "reason"),
    [
        (lambda log: setattr(log.eval, "task_version", "2-A"), "task version (1-A / 2-A)"),
        (lambda log: log.eval.task_args.update(budget=3), "option budget (3 / none)"),
        (lambda log: setattr(log.eval, "metadata", {"engine": "Stockfish 99"}), "engine (Stockfish 99 / none)"),
    ],
)
def test_runs_that_differ_are_not_pooled(logs, tmp_path, change, reason):
    result = compare(edited(logs["blind"], tmp_path, change), *paths(logs, "reference"))
    assert result.exit_code == 1
    assert f"They differ in {reason}." in result.stderr


def test_a_solved_episode_takes_a_turn(logs):
    (table,) = compared(*paths(logs), "--figure", "mean_turns")["tables"]
    assert min(row["low"] for row in table["leaderboard"]) == 1


MATES = [f"7k/6pp/8/8/8/8/8/{rank} w - - dm 1;" for rank in ("R5K1", "1R4K1", "2R3K1", "3R2K1")]
SCENARIO = (FOLDER / "tutoring.yaml").read_text(encoding="utf-8")


@pytest.mark.parametrize(
    ("task", "option", "name", "before", "after", "more"),
    [
        ("chess", "dataset", "mates.epd", MATES[:2], MATES[2:], {}),
        ("chess", "dataset", "mates.epd", MATES[:2], MATES[:3], {}),
        (
            "scenarios",
            "scenario",
            "own.yaml",
            [SCENARIO],
            [SCENARIO.replace("name: tutoring", "name: x")],
            {"samples": 2},
        ),
    ],
    ids=["rows replaced", "a row added", "a scenario edited"],
)
def test_runs_of_an_edited_file_are_not_pooled(tmp_path, task, option, name, before, after, more):
    for lines in (before, after):
        (tmp_path / name).write_text("\n".join(lines), encoding="utf-8")
        options = {option: str(tmp_path / name), "perturb": "none", **more}
        log = run(f"inspect_interactive/{task}", task_args=options, log_dir=str(tmp_path / "logs"))
    found = compared(f"a={tmp_path / 'logs'}", f"b={log.location}", "--baseline-seconds", 0)
    (table,) = found["tables"]
    assert table["title"] == f"{task} (inputs=latest)"
    assert [row["instances"] for row in table["leaderboard"]] == [len(log.samples)] * 2
    assert "They differ in inputs" in found["notes"][0]
    assert f"{task} (inputs=earlier 1) is no part of the index." in found["index"]["notes"]
    invoke("report", tmp_path / "logs", "-o", tmp_path / "report.html", "--baselines", 0)
    assert f"<h2>{task} (inputs=earlier 1)" in (tmp_path / "report.html").read_text(encoding="utf-8")


def test_more_samples_of_the_same_inputs_are_pooled(logs, tmp_path):
    fewer = run(guess(3), "scripted/blind", log_dir=str(tmp_path))
    assert compared(fewer.location, *paths(logs, "random"))["tables"][0]["pairs"][0]["instances"] == 3


def test_one_model_with_other_settings_is_another_player(logs, tmp_path):
    warm = run(guess(), "scripted/blind", log_dir=str(tmp_path), temperature=0.7, max_connections=3)
    (table,) = compared(warm.location, *paths(logs, "blind"))["tables"]
    names = {row["player"] for row in table["leaderboard"]}
    assert names == {"scripted/blind [temperature=0.7]", "scripted/blind [temperature=default]"}


def test_another_reducer_is_pointed_out(logs, tmp_path):
    best_of = edited(logs["blind"], tmp_path, lambda log: setattr(log.eval.config, "epochs_reducer", ["max"]))
    assert "reduces epochs by max" in compared(best_of, *paths(logs, "random"))["notes"][0]


def test_unusable_logs_are_named_and_skipped(logs, tmp_path):
    (tmp_path / "empty.eval").touch()
    (tmp_path / "notes.json").write_text("[1, 2]")
    with open(logs["blind"].location, "rb") as whole:
        (tmp_path / "cut.eval").write_bytes(whole.read()[:-200])
    edited(logs["blind"], tmp_path, lambda log: setattr(log, "status", "started"))
    run(task_with(Task([Sample("Hi")], solver=[]), name="unrelated"), "scripted/blind", log_dir=str(tmp_path), limit=0)
    result = compare(tmp_path, tmp_path / "absent")
    assert result.exit_code == 1
    assert result.stderr.count("Skipped") == 6
    for path in paths(logs):
        shutil.copy(path, tmp_path)
    assert compared(tmp_path, *paths(logs))["tables"] == compared(*paths(logs))["tables"]


def test_a_ranking_that_depends_on_the_judge(tmp_path):
    def respond(request):
        name = request["model"]
        if name in ("tea", "coffee"):
            return completion(calls=[("submit", {"answer": f"It was the {name}!"})])
        return completion("Correct" if f"the {name.removeprefix('likes_')}!" in str(request) else "Incorrect")

    with serving(respond) as server:
        for player in ("tea", "coffee"):
            for judge in ("likes_tea", "likes_coffee"):
                options = {"task_args": {"samples": 2, "budget": 0}, "model_roles": {"judge": server.model(judge)}}
                run("inspect_interactive/situation_puzzles", server.model(player), log_dir=str(tmp_path), **options)
    found = compared(tmp_path)
    assert len(found["tables"]) == 2
    assert "They differ in role judge" in found["notes"][0]
    (effect,) = found["judges"]
    assert (effect["largest_shift"], effect["kendall_tau"], len(effect["reversed_pairs"])) == (1, -1, 1)
    assert "depends on the judge" in compare(tmp_path).stdout
