"""The index of a suite, and the scripted players that anchor it."""

import math
import time

import pytest

from benchmarks.coverage import index_coverage
from inspect_interactive import judge_audit, scenarios
from inspect_interactive.analysis import baselines
from inspect_interactive.analysis.baselines import Allowance, play_instances
from inspect_interactive.analysis.paired import Sheet
from inspect_interactive.analysis.scale import Mark, combined, is_clear_gap, span_of
from inspect_interactive.analysis.worker import Worker
from inspect_interactive.core.episode import Placement
from inspect_interactive.core.stats import SHARE, UNKNOWN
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
    assert good["value"] == pytest.approx(100)
    assert bad["low"] < bad["value"] < bad["high"]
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


def test_missing_results_count_as_losses(logs, tmp_path):
    patchy = edited(logs["reference"]["guess"], tmp_path, lambda log: spoil(log, errored=6))
    score = compared(f"a={patchy}", "--index", *HERE)["index"]["players"]["a"]
    floor = metrics(run(guess(8), "scripted/blind"), "solved")["accuracy"]
    assert (score["value"], score["missing"]) == (
        pytest.approx(100 * (0.25 - floor) / (1 - floor)),
        6,
    )
    assert score["low"] < score["value"] < 100 <= score["high"]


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
    assert f"<h1>a scores {alone['value']:z.0f} on the index" in output.read_text()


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


@pytest.mark.parametrize("suite", ["4 tasks, at the floor", "2 tasks of 100, past the reference"])
def test_the_interval_covers_and_luck_does_not_move_the_index(suite):
    covered, error, width = index_coverage(suite, trials=60)
    assert covered >= 0.9
    assert abs(error) < 4
    assert width < 50


def sheet(results, bounds=UNKNOWN):
    epochs = {str(n): [None if own is None else (own, 1)] for n, own in enumerate(results)}
    return Sheet(bounds == SHARE, epochs, {pair: pair for pair in epochs}, bounds)


def span(player, floor, reference, bounds=UNKNOWN):
    return span_of(sheet(player, bounds), Mark.of(sheet(floor, bounds)), Mark.of(sheet(reference, bounds)))


def test_a_player_may_be_under_the_floor_or_over_the_reference():
    floor, reference = 3 * [1] + 9 * [0], 9 * [1] + 3 * [0]
    under, over = (span(12 * [won], floor, reference, SHARE).score for won in (0, 1))
    assert (under.value, over.value) == pytest.approx((-50, 150))
    assert under.low < -50 < under.high
    assert over.low < 150 < over.high


def test_a_ruinous_game_does_not_swamp_the_other_tasks():
    won, ruin = span(12 * [1], 12 * [0], 12 * [1], SHARE), span(range(-5000, -4988), 12 * [0], 12 * [1])
    assert combined([(0.75, won), (0.25, ruin)]).value == 50


def test_luck_that_all_share_cancels_and_a_gap_within_luck_is_no_scale():
    luck = [40, -70, 10, 0, 90, -30, 20, -60]
    floor, reference, player = ([own + skill for own in luck] for skill in (0, 2, 1))
    assert is_clear_gap(Mark.of(sheet(floor)), Mark.of(sheet(reference)), 1)
    assert not is_clear_gap(Mark.of(sheet(floor)), Mark.of(sheet(reference[::-1])), 1)
    score = span(player, floor, reference).score
    assert 0 < score.low < score.value == pytest.approx(50)
    assert 50 < score.high < 100


@pytest.mark.parametrize("sign", [1, -1], ids=["higher is better", "lower is better"])
@pytest.mark.parametrize("bounded", [True, False])
def test_hiding_its_worst_results_does_not_lift_a_player(sign, bounded):
    results, floor, reference = ([sign * x for x in own] for own in ([-3, -2, 0, 1, 1, 0, 1, 0], 8 * [0], 8 * [1]))
    bounds = UNKNOWN._replace(low=-4, high=4) if bounded else UNKNOWN
    whole, hidden = (span(own, floor, reference, bounds).score for own in (results, [None, None, *results[2:]]))
    assert (whole.value, hidden.value, hidden.missing) == (-25, -62.5 if bounded else -100, 2)
    assert hidden.low <= whole.low
    assert hidden.high >= whole.high


def test_a_task_with_a_judge_stays_within_its_range():
    bounds = UNKNOWN._replace(low=0, high=10)
    ends = Mark(0, {}, bounds), Mark(10, {}, bounds)
    for results in ([0, 0, 0], [10, 10, 9, 10], [None, None]):
        score = span_of(sheet(results, bounds), *ends).score
        assert 0 <= score.low < score.high <= 100
