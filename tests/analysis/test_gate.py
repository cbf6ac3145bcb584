"""`compare NEW --baseline OLD`."""

import json
import shutil

import pytest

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
    assert "Say which way proven_high is better" in gate(bad, good, "--figure", "proven_high").stderr


def test_missing_results_are_shown_and_none_at_all_is_no_pass(logs, tmp_path):
    good, bad = logs
    found = json.loads(gate(edited(bad, tmp_path, lambda log: spoil(log, errored=9)), good, "--json").stdout)
    assert (found["verdict"], found["checks"][0]["missing"]) == ("not_shown_worse", 9)
    assert gate(edited(bad, tmp_path, lambda log: spoil(log, errored=12)), good).exit_code == 1


def test_the_baseline_may_lie_inside_the_new_folder(logs, tmp_path):
    (tmp_path / "old").mkdir()
    shutil.copy(logs[0].location, tmp_path / "old")
    shutil.copy(logs[1].location, tmp_path)
    assert gate(tmp_path, tmp_path / "old").exit_code == 3


def test_unnamed_logs_that_repeat_instances_are_pointed_out(logs):
    assert "If they are two, name them" in invoke("compare", *(log.location for log in logs)).stderr
