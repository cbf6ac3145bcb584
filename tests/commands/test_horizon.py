import random

import pytest
from inspect_ai.log import list_eval_logs

from benchmarks.horizon import PLAYERS, adaptive
from tests.support.commands import invoke


def test_it_climbs_to_a_bound_and_resumes_without_repeating_a_round(tmp_path, monkeypatch):
    reported = []
    monkeypatch.setattr("inspect_interactive.commands.horizon.report_into", lambda *own: reported.append(own[2]))
    arguments = ["horizon", "clarify", "--model", "scripted/reference", "-T", "samples=20", "--log-dir", tmp_path]
    first = invoke(*arguments, "-T", "level=1,2", "--max-episodes", 5)
    assert first.exit_code == 0, first.output
    assert "short of the precision" in first.stdout
    again = invoke(*arguments, "-T", "level=1,2")
    assert "Horizon: at least 2.0" in again.stdout.splitlines()[-1]
    assert reported[1][:1] == reported[0]
    assert len(list_eval_logs(str(tmp_path))) == len(reported[1]) > 1


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["poker"], "has no levels"),
        (["clarify", "-T", "level=2,99"], "level"),
        (["clarify", "-T", "level=2"], "only one"),
        (["clarify", "--epochs", 3], "--max-episodes"),
    ],
)
def test_what_has_no_horizon_is_refused(arguments, message):
    result = invoke("horizon", *arguments, "--model", "a/b")
    assert result.exit_code
    assert message in result.stderr


@pytest.mark.parametrize("horizon", [3.5, 19.5])
def test_the_search_closes_in_from_either_side(horizon):
    fit, episodes = adaptive(PLAYERS["steep"](horizon), random.Random(0))
    assert fit.value == pytest.approx(horizon, abs=1)
    assert fit.high - fit.low <= 2
    assert episodes <= 60
