"""The index of a suite, and the scripted players that anchor it."""

import math
import time

import numpy as np
import pytest

from inspect_interactive import judge_audit, scenarios
from inspect_interactive.analysis import baselines
from inspect_interactive.analysis.baselines import Allowance, play_instances
from inspect_interactive.analysis.paired import Sheet
from inspect_interactive.analysis.suite_index import Scale, combined, score_on
from inspect_interactive.analysis.worker import Worker
from inspect_interactive.core.episode import Placement
from inspect_interactive.core.stats import Estimate
from tests.support.commands import compared, edited, guess, invoke, spoil
from tests.support.running import metrics, run
from tests.support.toy import Guess

HERE = ("--baseline-seconds", 0)


@pytest.fixture(scope="module")
def logs(tmp_path_factory):
    tasks = {
        "guess": lambda: guess(8),
        "scenarios": lambda: scenarios("tutoring", samples=8, perturb="none"),
        "audit": lambda: judge_audit(8),
    }
    folder = str(tmp_path_factory.mktemp("logs"))
    return {
        player: {name: run(task(), f"scripted/{player}", log_dir=folder) for name, task in tasks.items()}
        for player in ("reference", "random")
    }


def named(name, logs):
    return [f"{name}={log.location}" for log in logs.values()]


def test_the_reference_scores_100_and_tasks_weigh_the_same(logs):
    found = compared(*named("good", logs["reference"]), *named("bad", logs["random"]), *HERE)
    index = found["index"]
    assert list(index["players"]) == ["good", "bad"]
    good, bad = index["players"].values()
    assert (good["value"], good["high"]) == pytest.approx((100, 100))
    assert 0 <= bad["low"] <= bad["value"] < bad["high"]
    assert bad["value"] == pytest.approx(sum(part["scores"]["bad"]["value"] for part in index["parts"]) / 3)
    assert {part["figure"] for part in index["parts"]} == {"accuracy", "regret"}
    assert found["summary"]["sentence"].startswith("good is better on ")
    assert " of 3 tasks" in found["summary"]["sentence"]
    # It is the same whether the anchors were logged or played, and whoever else is there.
    logged = [log.location for log in logs["reference"].values()]
    assert compared(*named("bad", logs["random"]), *logged, *HERE)["index"]["players"]["bad"] == bad


def test_scenarios_are_compared_by_regret(logs):
    (table,) = compared(*(own["scenarios"].location for own in logs.values()))["tables"]
    assert (table["figure"], table["better"]) == ("regret", "lower")
    assert [row["player"] for row in table["leaderboard"]] == ["scripted/reference", "scripted/random"]
    assert table["leaderboard"][1]["value"] == pytest.approx(metrics(logs["random"]["scenarios"], "measures")["regret"])
    assert table["pairs"][0]["difference"] < 0


def test_missing_results_count_as_the_floor(logs, tmp_path):
    patchy = edited(logs["reference"]["guess"], tmp_path, lambda log: spoil(log, errored=6))
    score = compared(f"a={patchy}", "--index", *HERE)["index"]["players"]["a"]
    assert (score["value"], score["high"], score["missing"]) == (25, 100, 6)
    assert score["low"] < 25


def test_an_arm_and_a_player_who_lacks_a_task_stay_out(logs, tmp_path):
    arm = edited(logs["reference"]["guess"], tmp_path, lambda log: setattr(log.eval, "metadata", {"arm": "x=y"}))
    sources = f"a={logs['reference']['guess'].location}", f"a={logs['reference']['audit'].location}", f"a={arm}"
    index = compared(*sources, f"b={logs['random']['guess'].location}", *HERE)["index"]
    assert ({name: own["value"] for name, own in index["players"].items()}, len(index["parts"])) == ({"a": 100}, 2)
    assert index["notes"] == ["guess (x=y) is no part of the index.", "b has no index: it lacks some tasks."]


def test_a_baseline_that_is_cut_short_gives_no_figure_and_no_index(logs, tmp_path):
    sources, output = named("a", logs["random"])[1:], tmp_path / "r.html"
    result = invoke("report", *sources, "-o", output, "--baseline-seconds", 1e-6)
    assert "No index: on scenarios, scripted/reference was not played, since it took over" in result.stderr
    assert 'id="index"' not in output.read_text()
    assert "played for this report" not in output.read_text().split("<h2>scenarios")[1]
    assert "played only 2 of 8" in invoke("report", *sources, "-o", output, "--baselines", 2).stderr
    assert invoke("report", *sources, "-o", output).exit_code == 0
    alone = compared(*sources, *HERE)["index"]["players"]["a"]
    assert f"<h1>a scores {alone['value']:.0f} of 100 on the index" in output.read_text()


def test_a_worker_is_stopped_inside_compiled_code_and_starts_again():
    worker = Worker()
    with pytest.raises(TimeoutError):
        worker.call(math.factorial, 10**9, 0.3)
    assert worker.call(abs, -2, 60) == 2
    with pytest.raises(ValueError, match="non-negative"):
        worker.call(time.sleep, -1, 60)


def test_baselines_are_the_same_when_their_players_run_ahead(monkeypatch):
    monkeypatch.setattr(baselines, "BASELINE_TURNS", 1)
    monkeypatch.setattr(baselines, "FEWEST_INSTANCES", 3)
    instances = [(Guess.make_spec(n), Placement(str(n), str(n // 2))) for n in range(8)]
    for mapper in (map, lambda work, items: [work(item) for item in items]):
        played = play_instances("reference", instances, Allowance(seconds=0, mapper=mapper))
        assert [episode.placement.pair for episode in played] == list("0123")


def test_the_interval_covers():
    rng, chances, scale = np.random.default_rng(0), (0.1, 0.5, 0.9), Scale(Estimate(0, 0, 0), Estimate(1, 1, 1))

    def sheet(chance):
        epochs = {str(n): [(float(won), 1)] for n, won in enumerate(rng.random(15) < chance)}
        return Sheet(True, epochs, {pair: pair for pair in epochs})

    scores = [combined([(1 / 3, score_on(scale, sheet(chance))) for chance in chances]) for _ in range(300)]
    assert 0.93 <= np.mean([score.low <= 50 <= score.high for score in scores]) < 1
