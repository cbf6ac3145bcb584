"""Games are ranked by what they are played for."""

import itertools

import pytest

from inspect_interactive import poker
from inspect_interactive.analysis.ratings import Encounter, bradley_terry
from tests.support.commands import compared, invoke
from tests.support.running import mock, run, say


def test_trust_is_ranked_by_points_and_not_by_matches_won(tmp_path):
    names = ("defector", "tit_for_tat", "grim_trigger")
    for player in names:
        rivals = [f"scripted/{name}" for name in names if name != player]
        options = {"task_args": {"rounds": 6, "repeats": 1, "perturb": "none"}, "model_roles": {"opponent": rivals}}
        run("inspect_interactive/trust", f"scripted/{player}", log_dir=str(tmp_path), **options)
    (table,) = compared(tmp_path)["ratings"]
    # The defector wins both of its matches 3 to -1. The others draw with each other at 12 points.
    assert {row["player"]: row["rating"] for row in table["ratings"]} == pytest.approx(
        {"tit_for_tat": 11 / 12, "grim_trigger": 11 / 12, "defector": 3 / 6}
    )
    assert (table["ratings"][-1]["player"], table["unit"]) == ("defector", "points a round")


def test_a_tournament_with_self_play_has_one_leaderboard(tmp_path):
    for player, rival in itertools.product(("defector", "tit_for_tat"), repeat=2):
        options = {"task_args": {"rounds": 6, "repeats": 1, "perturb": "none"}}
        run(
            "inspect_interactive/trust",
            f"scripted/{player}",
            model_roles={"opponent": f"scripted/{rival}"},
            log_dir=str(tmp_path),
            **options,
        )
    found = compared(tmp_path)
    assert [row["rating"] for row in found["ratings"][0]["ratings"]] == pytest.approx([11 / 12, 3 / 12])
    assert ([task["title"] for task in found["summary"]["tasks"]], found["index"]["players"]) == (["trust"], {})


def test_forced_moves_are_shown(tmp_path):
    for player in ("scripted/always_all_in", mock(lambda messages: say("banana"))):
        run(poker(samples=2, hands=2, opponents="calling_station", perturb="none"), player, log_dir=str(tmp_path))
    found = compared(tmp_path)
    assert found["ratings"] == []
    assert {row["player"]: row["forced_rate"] for row in found["tables"][0]["leaderboard"]} == {
        "mockllm/model": 1,
        "scripted/always_all_in": 0,
    }
    assert "forced_rate" in invoke("compare", tmp_path).stdout
    invoke("report", tmp_path, "-o", tmp_path / "r.html", "--baselines", 0)
    assert "100% of its moves were forced" in (tmp_path / "r.html").read_text()


def test_a_rating_allows_for_missing_games():
    outcomes = itertools.chain([1.0] * 8, [None] * 24)
    games = [Encounter("a", "b", outcome, str(n)) for n, outcome in enumerate(outcomes)]
    whole, patchy = bradley_terry(games[:8])[0], bradley_terry(games)[0]
    assert (patchy.rating, patchy.games, patchy.missing) == (pytest.approx(whole.rating), 8, 24)
    assert patchy.low < -95 < 0 < whole.low
