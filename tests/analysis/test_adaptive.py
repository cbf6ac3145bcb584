"""Logs of `horizon`, in which each player met levels of its own."""

import json

import pytest
from inspect_ai import task

from inspect_interactive.core.instance import Instance
from inspect_interactive.scorers import horizon, solved
from inspect_interactive.tasks._build import interactive_task
from tests.support.commands import compared, invoke
from tests.support.running import run
from tests.support.toy import Guess


@task
def ladder(level):
    """`scripted/blind` wins where the secret is 1: always at levels 2 and 8, and never at 4 and 10."""
    specs = [Guess.make_spec(level, n, level=level, secret=1 if level in (2, 8) else 2) for n in range(8)]
    return interactive_task([Instance(spec, "guess") for spec in specs], scorers=[solved(), horizon()])


@pytest.fixture(scope="module")
def sources(tmp_path_factory):
    def rounds(levels):
        folder = tmp_path_factory.mktemp("rounds")
        for level in levels:
            run(ladder(level), "scripted/blind", log_dir=str(folder), metadata={"horizon_search": "id"})
        return folder

    return rounds((2, 4)), rounds((8, 10))


def test_rounds_pool_and_are_compared_by_horizon(sources):
    found = compared(f"weak={sources[0]}", f"strong={sources[1]}")
    (table,) = found["tables"]
    assert table["figure"] == "horizon"
    assert [(row["player"], round(row["value"]), row["instances"]) for row in table["leaderboard"]] == [
        ("strong", 9, 16),
        ("weak", 3, 16),
    ]
    assert found["summary"]["wins"] == {"strong": 1}
    refused = invoke("compare", f"weak={sources[0]}", f"strong={sources[1]}", "--figure", "accuracy")
    assert (refused.exit_code, "only horizon can be compared" in refused.stderr) == (1, True)


def test_the_gate_takes_a_margin_in_levels(sources):
    results = [invoke("compare", sources[0], "--baseline", sources[1], "--margin", m, "--json") for m in (2, 7)]
    assert [json.loads(result.stdout)["verdict"] for result in results] == ["worse", "not_shown_worse"]


def test_the_report_draws_the_curve_and_shows_no_accuracy(sources, tmp_path):
    assert invoke("report", f"weak={sources[0]}", f"strong={sources[1]}", "-o", tmp_path / "r.html").exit_code == 0
    text = (tmp_path / "r.html").read_text()
    assert "<h1>strong is better on ladder (adaptive levels).</h1>" in text
    assert "logistic fits" in text
    assert ('data-figure="horizon"' in text, 'data-figure="accuracy"' in text) == (True, False)
