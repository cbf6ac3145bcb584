"""`compare NEW --baseline OLD`."""

import json
import shutil
from functools import partial

import pytest

from inspect_interactive import poker, scenarios
from tests.support.commands import edited, guess, invoke, spoil
from tests.support.running import run


@pytest.fixture(scope="module")
def logs(tmp_path_factory):
    """Two checkpoints under one name: one solves all 12, and the other 1."""

    def checkpoint(player):
        folder = tmp_path_factory.mktemp(player)
        log = run(guess(), f"scripted/{player}", log_dir=str(tmp_path_factory.mktemp("first")))
        log.location = str(edited(log, folder, lambda own: setattr(own.eval, "model", "lab/model")))
        return log

    return checkpoint("reference"), checkpoint("blind")


def gate(new, old, *more):
    return invoke("compare", getattr(new, "location", new), "--baseline", getattr(old, "location", old), *more)


def test_the_exit_status(logs, tmp_path):
    good, bad = logs
    assert [gate(*sides).exit_code for sides in ((bad, good), (good, bad), (good, good))] == [3, 0, 0]
    assert "Worse than the baseline on 1 of 1: guess." in gate(bad, good).stdout
    assert [gate(*sides).exit_code for sides in ((tmp_path, good), (good, tmp_path))] == [1, 1]
    other = edited(bad, tmp_path, lambda log: log.eval.task_args.update(budget=3))
    result = gate(other, good, "--json")
    assert (result.exit_code, json.loads(result.stdout)["verdict"]) == (1, "nothing_to_compare")


def test_the_json_has_values(logs):
    found = json.loads(gate(logs[1], logs[0], "--json").stdout)
    (check,) = found["checks"]
    assert (found["verdict"], check["verdict"], check["instances"]) == ("worse", "worse", 12)
    assert check["low"] < check["difference"] == pytest.approx(-11 / 12)
    assert check["difference"] < check["high"] < 0


def test_a_loss_must_be_shown_to_pass_the_margin(logs):
    good, bad = logs
    least_loss = -json.loads(gate(bad, good, "--json").stdout)["checks"][0]["high"]
    margins = (least_loss - 0.01, least_loss + 0.01, f"guess={least_loss + 0.01}")
    assert [gate(bad, good, "--margin", margin).exit_code for margin in margins] == [3, 0, 0]
    assert [gate(bad, good, "--margin", margin).exit_code for margin in ("-1", "nan", "5%", "chess=1")] == [2, 2, 2, 1]


def test_the_direction_of_a_figure(logs):
    good, bad = logs
    assert [gate(bad, good, "--figure", figure).exit_code for figure in ("proven", "proven:lower")] == [3, 0]
    assert gate(good, bad, "--figure", "proven:lower").exit_code == 3
    (check,) = json.loads(gate(bad, good, "--figure", "invalid_rate", "--json").stdout)["checks"]
    assert check["better"] == "lower"
    assert "Say which way proven_high is better" in gate(bad, good, "--figure", "proven_high").stderr


def test_missing_results_pass_only_if_they_cannot_hide_a_loss(logs, tmp_path):
    good, bad = logs

    def lacking(log, count):
        return edited(log, tmp_path, partial(spoil, errored=count))

    result = gate(lacking(bad, 9), good, "--json")
    found = json.loads(result.stdout)
    assert (result.exit_code, found["verdict"], found["checks"][0]["missing"]) == (1, "incomplete", 9)
    assert [gate(lacking(good, count), good).exit_code for count in (1, 9, 12)] == [0, 1, 1]
    assert [gate(bad, lacking(good, count)).exit_code for count in (1, 9, 12)] == [3, 1, 1]
    # Nothing limits the turns that it would have taken, or what it would do to a metric of unknown form.
    for figure in ("mean_turns:lower", "efficiency"):
        assert [gate(new, good, "--figure", figure).exit_code for new in (good, lacking(good, 1))] == [0, 1]


@pytest.mark.parametrize(
    ("task", "weak", "status"),
    [
        (partial(scenarios, samples=12), "random", 3),
        (partial(poker, variant="kuhn", samples=24, hands=8), "always_fold", 3),
        # The missing match could have won whole stacks, and so made up for all the others.
        (partial(poker, opponents="always_fold", samples=14, hands=2), "always_fold", 1),
    ],
)
def test_one_missing_result_does_not_switch_the_gate_off(task, weak, status, tmp_path):
    strong = "reference" if status == 3 else "always_all_in"
    old, new = (run(task(perturb="none"), f"scripted/{name}", log_dir=str(tmp_path / name)) for name in (strong, weak))
    assert gate(new, old).exit_code == 3
    assert gate(edited(new, tmp_path, partial(spoil, errored=1)), old).exit_code == status
    assert gate(edited(old, tmp_path, partial(spoil, errored=1)), old).exit_code == 0


def test_a_task_that_gave_no_result_is_no_pass(logs, tmp_path):
    good, bad = logs

    def other_task(name, status="success", created=None):
        def change(log):
            log.eval.task, log.eval.task_id, log.status = "inspect_interactive/other", name, status
            log.eval.eval_id, log.eval.created = name, created or log.eval.created

        (tmp_path / name).mkdir()
        return edited(good, tmp_path / name, change)

    def status(new, old):
        baselines = [part for log in (good.location, *old) for part in ("--baseline", log)]
        return invoke("compare", *new, *baselines).exit_code

    done, again, failed = other_task("done"), other_task("again"), other_task("failed", "error")
    failed_later = other_task("later", "error", "2999-01-01T00:00:00+00:00")
    (stray := tmp_path / "gate.json").write_text("{}")
    same = edited(good, tmp_path, lambda log: None).rename(tmp_path / "same.eval")
    assert status([same, again, stray], [done]) == 0
    assert [status([same, *new], [done]) for new in ([failed], [], [again, failed_later])] == [1, 0, 1]
    assert status([same, failed, again], [done]) == 0
    assert status([bad.location, failed], [done]) == 3
    # A task that is new has no baseline to lose against, unless the baseline's run of it failed.
    assert [status([same, again], old) for old in ([], [failed])] == [0, 1]
    (broken := tmp_path / "broken.eval").write_bytes(done.read_bytes()[:200])
    lost = failed, broken, tmp_path / "absent"
    assert [status([same, log], []) for log in lost] == [1, 1, 1]


def test_the_baseline_may_lie_inside_the_new_folder(logs, tmp_path):
    (tmp_path / "old").mkdir()
    shutil.copy(logs[0].location, tmp_path / "old")
    shutil.copy(logs[1].location, tmp_path)
    assert gate(tmp_path, tmp_path / "old").exit_code == 3


def test_unnamed_logs_that_repeat_instances_are_pointed_out(logs):
    assert "If they are two, name them" in invoke("compare", *(log.location for log in logs)).stderr
