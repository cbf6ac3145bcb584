import io
import json
import math
import os
import random
import signal
import subprocess
import sys
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import anyio
import chess.pgn
import pytest

from inspect_interactive.core import Spec
from inspect_interactive.core.playthrough import replay
from inspect_interactive.environments.chess import engine as engines
from inspect_interactive.environments.chess.display import Display
from inspect_interactive.environments.chess.game import ChessGame
from inspect_interactive.environments.chess.notation import playing
from inspect_interactive.environments.chess.openings import OPENINGS
from inspect_interactive.environments.chess.players import LADDER
from inspect_interactive.environments.chess.rules import ChessRules
from inspect_interactive.scorers.chess_rating import RatedGame, performance
from inspect_interactive.tasks.chess import chess as chess_task
from tests.support import loopback
from tests.support.running import call, episodes, metrics, mock, needs, play, run


@pytest.fixture
def stockfish():
    try:
        return engines.find_engine()
    except ValueError:
        return needs(None, "Stockfish")


@pytest.fixture
def watched(stockfish, tmp_path, monkeypatch):
    """Stockfish behind a script that notes each process id, and that fails once the file `broken` exists."""
    monkeypatch.setattr(engines, "_engines", {})
    script = tmp_path / "engine"
    script.write_text(f'#!/bin/sh\necho $$ >> "{tmp_path}/pids"\n[ -e "{tmp_path}/broken" ] || exec "{stockfish}"\n')
    script.chmod(0o755)
    yield str(script), lambda: [int(pid) for pid in (tmp_path / "pids").read_text().split()]
    for engine in engines._engines.values():
        engine.close()


def game(opponent="random", colour="white", max_moves=3, **params):
    shown = {"view": "board", "legal_moves": False, "opening": "Italian Game"}
    return ChessGame.make_spec(0, opponent=opponent, colour=colour, max_moves=max_moves, **shown, **params)


def moves(*texts):
    return lambda view, rng: playing(texts[len(view.history)])


def replying(*texts):
    """The service of an opposing model that sends these."""
    queue = iter(texts)

    async def service(request):
        return {"text": next(queue), "protocol": "text"}

    return {"opponent": service}


def short(model="scripted/reference", options=None, **eval_args):
    # By name, so that the task is made after any role is bound.
    options = {"mode": "game", "samples": 1, "max_moves": 2, "perturb": "none", **(options or {})}
    return run("inspect_interactive/chess", model, task_args=options, **eval_args)


def is_running(pid):
    state = subprocess.run(["ps", "-o", "stat=", "-p", str(pid)], capture_output=True, text=True).stdout.strip()
    return state[:1] not in ("", "Z")


def test_openings_are_legal_and_distinct():
    assert len({ChessRules(name, 1, Display("fen", False)).board.epd() for name in OPENINGS}) == len(OPENINGS) == 30


def test_each_opening_is_played_with_both_colours_and_meets_every_rung(stockfish):
    samples = chess_task(mode="game", samples=480, perturb="none").dataset
    params = [sample.metadata["spec"]["params"] for sample in samples]
    assert set(Counter((p["opening"], p["opponent"], p["colour"]) for p in params).values()) == {1}
    assert {p["opponent"] for p in params[:16]} == set(LADDER)
    assert len({sample.metadata["placement"]["cluster"] for sample in samples}) == 30


def test_a_mate_with_its_analysis_and_pgn(stockfish):
    spec = game('a "b"', model=0, max_moves=9)
    episode = play(spec, moves("Ng5", "Qh5", "Qxf7"), replying("a6", "a5"))
    outcome = episode.outcome
    assert (episode.ending, outcome.facts["result"], outcome.facts["reason"]) == ("finished", 1, "checkmate")
    losses = [turn.observation.notes["centipawn_loss"] for turn in episode.turns]
    assert losses[0] >= 300 and losses[2] == 0
    assert outcome.measures["centipawn_loss"] == (sum(losses), 3)
    assert outcome.measures["blunder_rate"] == (sum(loss >= 300 for loss in losses), 3)
    written = chess.pgn.read_game(io.StringIO(outcome.facts["pgn"]))
    assert not written.errors and written.headers["Result"] == "1-0"
    assert written.end().board().fen() == episode.turns[-1].observation.notes["fen"]
    assert "data:image/png" in episode.exhibit


def test_a_repetition_is_a_draw(stockfish):
    episode = play(game("m", model=0, max_moves=9), moves(*["Ng1", "Nf3"] * 2), replying(*["Nb8", "Nc6"] * 2))
    assert (episode.outcome.facts["result"], episode.outcome.facts["reason"]) == (0.5, "repetition")


@pytest.mark.parametrize(
    ("colour", "white", "black", "points"),
    [("white", "Ng5", "Qxg5", 0), ("black", "Ng5", "Qxg5", 1), ("white", "d3", "Qg5", 1), ("black", "d3", "d6", 0.5)],
)
def test_the_engine_judges_a_game_at_its_cap(stockfish, colour, white, black, points):
    mine, theirs = (white, black) if colour == "white" else (black, white)
    episode = play(game("m", colour, model=0, max_moves=1), moves(mine), replying(theirs))
    assert (episode.outcome.facts["result"], episode.outcome.facts["reason"]) == (points, "adjudication")
    assert "by adjudication" in episode.turns[-1].shown


def test_games_repeat_under_concurrency_and_replay_without_an_engine(stockfish, monkeypatch):
    spec = game("stockfish_4", "black", max_moves=4)
    with ThreadPoolExecutor(3) as pool:
        first, *others = pool.map(lambda _: play(spec, "stockfish_3"), range(3))
    assert all(other.outcome == first.outcome for other in others)
    monkeypatch.setattr(engines, "find_engine", lambda option: pytest.fail("The replay asked for an engine."))
    assert anyio.run(replay, ChessGame, first).outcome == first.outcome


def test_an_eval_reports_a_rating_and_the_engine(stockfish):
    log = short("scripted/stockfish_5", {"samples": 2, "opponents": "stockfish_2", "perturb": "noise"})
    assert log.eval.metadata["engine"].startswith("Stockfish")
    assert episodes(log)[0].outcome.facts["engine"] == log.eval.metadata["engine"]
    assert {"payoff", "centipawn_loss", "blunder_rate"} <= metrics(log, "payoff").keys()
    assert metrics(log, "chess_rating")["games"] == metrics(log, "robustness")["noise_pairs"] == 2
    assert metrics(log, "turns_used")["mean_turns"] == 2


def test_a_forfeit_and_a_limit_are_losses(stockfish):
    forfeit = short(mock([call("move", move="Ke5")] * 3))
    limit = short(options={"max_moves": 9}, message_limit=4)
    for log, ending in ((forfeit, "invalid_actions"), (limit, "limit")):
        (episode,) = episodes(log)
        assert (episode.ending, metrics(log, "payoff")["payoff"]) == (ending, 0)
        assert episode.outcome.facts["pgn"].endswith("0-1")
        assert math.isnan(metrics(log, "chess_rating")["rating"])


def test_a_scripted_model_takes_the_other_seat(stockfish):
    log = short("scripted/blind", {"samples": 2}, model_roles={"opponent": "scripted/random"})
    assert [(e.outcome.facts["opponent"], len(e.turns)) for e in episodes(log)] == [("scripted/random", 2)] * 2
    assert metrics(log, "chess_rating")["games"] == 0


def test_an_opposing_model_can_forfeit_before_the_players_first_move(stockfish):
    with loopback.serving([loopback.completion("THEIR PLAN", [("move", {"move": "Ke5"})])]) as server:
        log = short(options={"samples": 2}, model_roles={"opponent": server.model("rival")})
    assert [(len(e.turns), e.outcome.facts["result"]) for e in episodes(log)] == [(1, 1), (0, 1)]
    assert metrics(log, "payoff")["opponent_forfeit_rate"] == 1
    assert "THEIR PLAN" not in json.dumps([m.text for sample in log.samples for m in sample.messages])


def test_an_opponents_outage_is_no_win(stockfish):
    with loopback.serving([loopback.failure(401)]) as server:
        roles = {"opponent": server.model("rival", max_retries=0)}
        log = short(options={"samples": 2}, model_roles=roles, fail_on_error=False)
    for sample in log.samples:
        assert sample.error and all(math.isnan(score.value) for score in (sample.scores or {}).values())


def test_a_killed_engine_is_restarted_once(watched):
    path, pids = watched
    expected = play(game("stockfish_5", engine=path), "random")

    def killer(view, rng):
        if len(view.history) == 1:
            os.kill(pids()[-1], signal.SIGKILL)
        return expected.turns[len(view.history)].action

    assert play(game("stockfish_5", engine=path), killer).outcome == expected.outcome
    assert len(pids()) == 2


def test_an_engine_that_stays_dead_is_a_sample_error(watched):
    path, pids = watched

    def kill_and_move(messages):
        Path(path).with_name("broken").touch()
        os.kill(pids()[-1], signal.SIGKILL)
        return call("move", move="h3")

    log = short(mock(kill_and_move), {"engine": path}, fail_on_error=False)
    assert "also after a restart" in log.samples[0].error.message
    assert not episodes(log)[0].turns and len(pids()) == 2
    with pytest.raises(ValueError, match="engine=PATH"):
        chess_task(mode="game", engine=path)


@pytest.mark.parametrize("end", ["pass", "raise SystemError", "import os; os.kill(os.getpid(), 9)"])
def test_no_engine_outlives_the_process(watched, end):
    path, pids = watched
    code = f"from {engines.__name__} import shared_engine; print(shared_engine({path!r}).name(), flush=True); {end}"
    assert (
        "Stockfish" in subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, timeout=60).stdout
    )
    deadline = time.monotonic() + 20
    while is_running(pids()[0]):
        assert time.monotonic() < deadline
        time.sleep(0.05)


def test_a_missing_engine_says_how_to_install_it(monkeypatch, tmp_path):
    monkeypatch.setenv("PATH", str(tmp_path))
    monkeypatch.setattr(engines, "_GAMES_FOLDERS", (str(tmp_path),))
    with pytest.raises(ValueError, match="apt install stockfish"):
        chess_task(mode="game")
    assert play(Spec(**chess_task(samples=1).dataset[0].metadata["spec"])).ending == "solved"


def rated(points, opponent=1000):
    return [RatedGame(str(index), opponent, value) for index, value in enumerate(points)]


def test_a_rating_is_the_elo_difference_of_the_score():
    estimate = performance(rated([1, 1, 1, 0] * 25))
    assert estimate.value == pytest.approx(1000 + 400 * math.log10(3))
    # Wilson's interval for 75 of 100 is 0.657 to 0.825.
    assert (estimate.low, estimate.high) == pytest.approx((1113, 1269), abs=2)


def test_a_sweep_bounds_the_rating_on_one_side_only():
    wins, losses = performance(rated([1] * 10)), performance(rated([0] * 10))
    assert math.isnan(wins.value) and math.isnan(wins.high) and wins.low == pytest.approx(1166, abs=1)
    assert math.isnan(losses.value) and math.isnan(losses.low) and losses.high == pytest.approx(834, abs=1)
    assert math.isnan(performance([]).value)


@pytest.mark.parametrize("copies", [1, 4])
def test_the_interval_covers_the_true_rating(copies):
    rng, covered = random.Random(0), 0
    for _ in range(300):
        true, games = rng.uniform(100, 2900), []
        for index, rung in enumerate(list(LADDER.values()) * 4):
            won = rng.random() < 1 / (1 + 10 ** ((rung.rating - true) / 400))
            games += [RatedGame(str(index), rung.rating, won)] * copies
        estimate = performance(games)
        covered += not (true < estimate.low or true > estimate.high)
    assert covered / 300 > 0.9
