import math

import pytest
from inspect_ai import eval, task_with

from inspect_interactive import deduction, horizon


def test_a_player_who_always_wins_gets_a_bound_overall_and_in_each_group(tmp_path):
    task = task_with(deduction(level=[1, 2], samples=12, perturb="mixed"), scorer=horizon(by="mode"))
    (log,) = eval(task, model="scripted/reference", log_dir=str(tmp_path), display="none", epochs=1)
    metrics = {name: metric.value for name, metric in log.results.scores[0].metrics.items()}
    assert next(iter(metrics)) == "horizon"
    assert math.isnan(metrics["horizon"])
    assert math.isnan(metrics["horizon_high"])
    assert metrics["horizon_low"] == pytest.approx(2)
    assert metrics["deductive_low"] >= 1 and not {"deductive", "deductive_high"} & metrics.keys()
    assert all(sample.scores["horizon"].answer.startswith(("submit", "`")) for sample in log.samples)
