"""Games are ranked by what they are played for."""

import itertools
import math
from functools import partial

import pytest

from benchmarks.verdicts import verdicts
from inspect_interactive import poker
from inspect_interactive.analysis.paired import Sheet, placings
from inspect_interactive.analysis.ratings import Encounter, bradley_terry
from inspect_interactive.analysis.tournaments import leads_in
from tests.support.commands import compared, edited, invoke, spoil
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


def test_forfeits_are_shown_on_a_leaderboard(tmp_path):
    options = {"task_args": {"rounds": 2, "repeats": 1, "perturb": "none"}, "log_dir": str(tmp_path)}
    silent = mock(lambda messages: say("banana"))
    for player, rival in ((silent, "scripted/defector"), ("scripted/defector", silent)):
        run("inspect_interactive/trust", player, model_roles={"opponent": rival}, **options)
    assert [row["forfeit_rate"] for row in compared(tmp_path)["ratings"][0]["ratings"]] == [0, 1]
    assert "forfeit_rate" in invoke("compare", tmp_path).stdout
    invoke("report", tmp_path, "-o", tmp_path / "r.html", "--baselines", 0)
    assert "it forfeited 100.0% of its games" in (tmp_path / "r.html").read_text()


def test_the_small_games_are_counted_in_antes(tmp_path):
    for player in ("reference", "random"):
        run(poker(variant="kuhn", samples=1, hands=1, perturb="none"), f"scripted/{player}", log_dir=str(tmp_path))
    assert compared(tmp_path)["tables"][0]["unit"] == "antes per 100 hands"


def test_a_rating_allows_for_missing_games():
    outcomes = itertools.chain([1.0] * 8, [None] * 24)
    games = [Encounter("a", "b", outcome, str(n)) for n, outcome in enumerate(outcomes)]
    whole, patchy = bradley_terry(games[:8])[0], bradley_terry(games)[0]
    assert (patchy.rating, patchy.games, patchy.missing) == (pytest.approx(whole.rating), 8, 24)
    assert patchy.low < -95 < 0 < whole.low
    assert math.isnan(bradley_terry(games[:5])[0].low)
    steady = [Encounter("c", "b", float(n < 6), str(n)) for n in range(8)]
    assert [row.player for row in bradley_terry(games[:8] + steady)] == ["a", "c", "b"]
    assert bradley_terry(games + steady)[0].player == "c"


def test_a_missing_result_neither_lifts_a_player_nor_buries_it():
    def order(sign=1, **players):
        sheets = {
            name: Sheet(
                False,
                {str(n): [own and (own, 1)] for n, own in enumerate(results)},
                {str(n): str(n) for n in range(10)},
            )
            for name, results in players.items()
        }
        places = placings(sheets, sign)
        return sorted(places, key=lambda name: -places[name])

    steady = [1, 5] * 5
    assert order(steady=steady, patchy=[5] * 9 + [None]) == ["patchy", "steady"]
    assert order(patchy=[5] * 2 + [None] * 8, steady=steady) == ["steady", "patchy"]
    assert order(-1, steady=steady, patchy=[1] * 9 + [None]) == ["patchy", "steady"]
    assert order(-1, patchy=[1] * 2 + [None] * 8, steady=steady) == ["steady", "patchy"]


def test_one_errored_match_does_not_invert_a_tournament(tmp_path):
    names = ("scripted/always_all_in", "scripted/always_fold")
    task = {"task_args": {"samples": 12, "hands": 2, "perturb": "none"}, "log_dir": str(tmp_path / "logs")}
    winner, loser = (
        run("inspect_interactive/poker", player, model_roles={"opponent": rival}, **task)
        for player, rival in (names, names[::-1])
    )
    found = compared(edited(winner, tmp_path, partial(spoil, errored=1)), loser.location)
    first, second = found["ratings"][0]["ratings"]
    assert (first["player"], first["missing"]) == ("always_all_in", 1)
    assert -10_000 < first["low"] < second["rating"] < first["rating"] < first["high"]
    (task,) = found["summary"]["tasks"]
    assert (task["winner"], task["remark"]) == (None, "1 of their results are missing; play those again")


def test_a_sweep_is_a_verdict_only_over_enough_openings():
    def sweep(openings):
        seats = [("a", "b", 1.0), ("b", "a", 0.0)] * 2
        (lead,) = leads_in([Encounter(*game, str(n)) for n in range(openings) for game in seats], ["b", "a"])
        return lead.judged(lead.p).winner

    assert [sweep(openings) for openings in (2, 5, 8)] == [None, None, "a"]


@pytest.mark.parametrize(("players", "openings"), [(2, 2), (2, 16), (3, 8)])
def test_equal_players_seldom_get_a_verdict(players, openings):
    assert verdicts(players, openings, suits=0.4, trials=200) <= 0.07
