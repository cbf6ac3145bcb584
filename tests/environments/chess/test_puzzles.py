import base64
import io
import json
import random
import re
from collections import Counter

import chess
import chess.pgn
import pytest
from PIL import Image

from inspect_interactive.core import Spec
from inspect_interactive.environments.chess.instances import BUNDLED
from inspect_interactive.environments.chess.mate import MateSearch, ProofTooLarge, _possible_checks
from inspect_interactive.environments.chess.notation import playing
from inspect_interactive.environments.chess.puzzles import ChessPuzzle
from inspect_interactive.tasks.chess import chess as chess_task
from tests.support.running import call, episodes, metrics, mock, play, run, say

PUZZLES = [json.loads(line) for line in BUNDLED.read_text().splitlines()]
TWO_MATES = "6k1/5ppp/8/8/8/8/8/R3R1K1 w - - 0 1"
ROOK_LADDER = "7k/8/8/8/8/8/R7/1R4K1 w - - 0 1"
LICHESS_HEADER = "PuzzleId,FEN,Moves,Rating,RatingDeviation,Popularity,NbPlays,Themes,GameUrl,OpeningTags"
LICHESS_ROWS = (
    "0000a,6k1/8/8/8/8/8/R7/1R4K1 b - - 0 1,g8h8 a2a7 h8g8 b1b8,900,80,90,100,mate mateIn2 short,,\n"
    "0000b,6k1/8/8/8/8/8/R7/1R4K1 b - - 0 1,g8h8 a2a7,900,80,90,100,crushing,,\n"
    "00012,r5k1/5ppp/8/8/8/8/8/4R1K1 b - - 0 1,a8a7 e1e8,600,80,90,100,mateIn1,,\n"
)


def mates(board, moves):
    """The definition, with no cleverness."""
    return moves > 0 and any(keeps_mate(board, move, moves) for move in list(board.legal_moves))


def keeps_mate(board, move, moves):
    after = board.copy(stack=False)
    after.push(move)
    if after.is_checkmate() or after.is_stalemate() or moves == 1:
        return after.is_checkmate()
    for reply in list(after.legal_moves):
        after.push(reply)
        if not mates(after, moves - 1):
            return False
        after.pop()
    return True


def puzzle(fen, view="board", legal_moves=False, **params):
    return ChessPuzzle.make_spec(0, fen=fen, view=view, legal_moves=legal_moves, **params)


def moves(*texts):
    return lambda view, rng: playing(texts[len(view.history)])


def specs(**options):
    return [Spec(**sample.metadata["spec"]) for sample in chess_task(perturb="none", **options).dataset]


def saved(tmp_path, text, name="puzzles.txt", encoding="utf-8"):
    (tmp_path / name).write_bytes(text.encode(encoding))
    return str(tmp_path / name)


def test_every_bundled_puzzle_comes_from_a_game():
    assert Counter(entry["mate_in"] for entry in PUZZLES) == {1: 100, 2: 100, 3: 100, 4: 40}
    assert len({chess.Board(entry["fen"]).epd() for entry in PUZZLES}) == len(PUZZLES)
    for entry in PUZZLES:
        board = chess.Board()
        for move in entry["history"].split():
            board.push_uci(move)
        assert board.fen() == entry["fen"]


def test_bundled_mates_are_forced_and_the_shortest():
    # The script proved each in full. Here the longer ones are sampled, since they cost the most.
    for length, step in ((1, 1), (2, 1), (3, 3), (4, 10)):
        for entry in [entry for entry in PUZZLES if entry["mate_in"] == length][::step]:
            assert MateSearch(chess.Board(entry["fen"])).distance(length) == length


def test_each_move_is_judged_as_the_plain_definition_does():
    for entry in [entry for entry in PUZZLES if entry["mate_in"] == 2][:12]:
        board = chess.Board(entry["fen"])
        for move in list(board.legal_moves):
            expected = keeps_mate(board, move, 2)
            board.push(move)
            assert MateSearch(board).is_lost(1) == expected, (entry["fen"], move)
            board.pop()


def test_no_check_is_overlooked():
    special = ["5k2/8/8/8/8/8/8/4K2R w K - 0 1", "8/8/8/R2pP2k/8/8/8/4K3 w - d6 0 2", "8/2P1k3/8/8/8/8/8/4K3 w - - 0 1"]
    boards, rng = [chess.Board(fen) for fen in special], random.Random(0)
    for entry in PUZZLES[:150]:
        board = chess.Board(entry["fen"])
        while len(board.move_stack) < 15 and (legal := list(board.legal_moves)):
            boards.append(board.copy(stack=False))
            board.push(rng.choice(legal))
    for board in boards:
        assert set(filter(board.gives_check, board.legal_moves)) <= set(_possible_checks(board)), board.fen()


def test_a_search_that_is_cut_short_gives_no_verdict():
    with pytest.raises(ProofTooLarge):
        MateSearch(chess.Board(), max_positions=100).distance(4)


@pytest.mark.parametrize("line", [("Ra8#",), ("Re8",)])
def test_any_mate_wins(line):
    assert play(puzzle(TWO_MATES), moves(*line)).ending == "solved"


def test_any_move_that_keeps_the_mate_counts():
    for line in (("Ra7", "Rb8"), ("Rb7", "Ra8")):
        episode = play(puzzle(ROOK_LADDER), moves(*line))
        assert (episode.ending, len(episode.turns)) == ("solved", 2)
        assert chess.Board(episode.turns[-1].observation.notes["fen"]).is_checkmate()
    assert play(puzzle(ROOK_LADDER, mate_in=3), moves("Ra7", "Kf1", "Rb8")).ending == "solved"
    slow = play(puzzle(ROOK_LADDER), moves("Kf1"))
    assert (slow.ending, slow.outcome.measures["payoff"]) == ("wrong", (0, 1))


def test_stalemate_is_not_mate():
    assert play(puzzle("7k/8/5K2/8/8/8/8/6Q1 w - - 0 1", mate_in=2), moves("Qg6")).ending == "wrong"


def test_the_defence_holds_out_to_the_last_move():
    for spec in specs(samples=8):
        episode = play(spec)
        assert (episode.ending, len(episode.turns)) == ("solved", spec.params["mate_in"])
        assert chess.pgn.read_game(io.StringIO(episode.outcome.facts["pgn"])).end().board().is_checkmate()


def test_each_view_shows_what_it_says_and_no_more():
    shown = {}
    for view in ("board", "fen", "moves"):
        episode = play(specs(view=view, level=2, samples=1)[0])
        shown[view] = episode.prompt + episode.turns[0].shown
    assert [text.count("a b c d e f g h") for text in shown.values()] == [2, 0, 0]
    assert [len(re.findall(r"(?:\w+/){7}", text)) for text in shown.values()] == [0, 2, 0]
    assert "The game so far: 1. " in shown["moves"] and "Legal moves" not in "".join(shown.values())
    assert TWO_MATES in play(puzzle(TWO_MATES, view="moves")).prompt


def test_the_list_of_legal_moves_does_not_mark_the_mate():
    listed = re.search("Legal moves: (.*)", play(puzzle(TWO_MATES, legal_moves=True)).prompt)[1].split()
    assert "Ra8" in listed and len(listed) == chess.Board(TWO_MATES).legal_moves.count()
    assert not set("+#") & set("".join(listed))


def test_the_first_samples_hold_every_level_and_follow_the_seed():
    assert [spec.params["mate_in"] for spec in specs(samples=8)] == [1, 2, 3, 4] * 2
    assert specs(samples=4) == specs(samples=8)[:4]
    assert specs(samples=1)[0].params["fen"] != specs(samples=1, seed=1)[0].params["fen"]


def test_an_eval_with_its_picture():
    log = run(chess_task(samples=2))
    assert metrics(log, "solved")["accuracy"] == metrics(log, "payoff")["payoff"] == 1
    assert metrics(log, "solved")["accuracy_low"] == metrics(log, "payoff")["payoff_low"] < 0.5
    assert metrics(log, "turns_used")["mean_turns"] == 1.5
    assert metrics(log, "robustness")["noise_pairs"] == 2
    png = re.search(r"\(data:image/png;base64,(.+?)\)", log.samples[0].scores["solved"].explanation)[1]
    assert Image.open(io.BytesIO(base64.b64decode(png))).size == (336, 336)


def test_an_illegal_move_costs_nothing_and_a_mentioned_one_is_not_played(tmp_path):
    task = chess_task(dataset=saved(tmp_path, TWO_MATES), perturb="none", protocol="text")
    (episode,) = episodes(run(task, mock([say('Ra8 mates.\nACTION: move(move="Qh8")'), say("**Re8#**")])))
    assert (episode.ending, len(episode.rejections), len(episode.turns)) == ("solved", 1, 1)


def test_a_forfeit_is_unsolved(tmp_path):
    log = run(chess_task(dataset=saved(tmp_path, TWO_MATES), perturb="none"), mock([call("move", move="--")] * 3))
    assert metrics(log, "solved")["accuracy"] == metrics(log, "payoff")["payoff"] == 0


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        (f"{LICHESS_HEADER}\n{LICHESS_ROWS}", "utf-8"),
        (LICHESS_ROWS, "utf-8"),
        (f"My puzzles\n\n{LICHESS_HEADER}\n{LICHESS_ROWS}".replace(",", ";").replace("\n", "\r\n"), "utf-16"),
    ],
)
def test_the_lichess_format(tmp_path, text, encoding):
    task = chess_task(dataset=saved(tmp_path, text, "puzzles.csv", encoding), perturb="none")
    assert [(s.metadata["puzzle"], s.metadata["level"]) for s in task.dataset] == [("0000a", "2"), ("00012", "1")]
    first = Spec(**task.dataset[0].metadata["spec"])
    assert chess.Board(first.params["fen"]).epd() == chess.Board(ROOK_LADDER).epd()
    assert play(first, moves("Rb7", "Ra8")).ending == "solved"


def test_rows_without_an_id_are_numbered(tmp_path):
    task = chess_task(dataset=saved(tmp_path, f"id,fen\nown,{TWO_MATES}\n,{ROOK_LADDER}\n", "p.csv"), perturb="none")
    assert [sample.metadata["puzzle"] for sample in task.dataset] == ["own", "2"]


def test_a_column_of_another_name_is_read_as_the_error_advises(tmp_path):
    path = saved(tmp_path, f'Position,Source\n"{ROOK_LADDER}",a book\n', "p.csv")
    assert [spec.params["mate_in"] for spec in specs(dataset=path, fields="fen=Position")] == [2]
    path = saved(tmp_path, f"Source,Position,Page\nbook,{ROOK_LADDER},12\n", "p.csv")
    assert [spec.params["fen"] for spec in specs(dataset=path, fields="fen=Position")] == [ROOK_LADDER]


def test_typographic_dashes_in_a_fen(tmp_path):
    (spec,) = specs(dataset=saved(tmp_path, ROOK_LADDER.replace("-", "–")))
    assert spec.params["fen"] == ROOK_LADDER


def test_fen_and_epd_lists(tmp_path):
    epd = ROOK_LADDER.removesuffix(" 0 1")
    text = f'Mates\n# FEN, or EPD\n{TWO_MATES}\n\n{epd} bm Ra7; id "ladder";\n{epd} dm 3;\n{epd} dm 9;\n'
    task = chess_task(dataset=saved(tmp_path, text), perturb="none")
    assert [(s.metadata["puzzle"], s.metadata["level"]) for s in task.dataset] == [
        ("1", "1"),
        ("ladder", "2"),
        ("3", "3"),
    ]
    assert len(specs(dataset=saved(tmp_path, text), level=2)) == 1


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("8/8/8/8/8/8/8/R5K1 w - - 0 1", "line 1: the position is impossible: .*king"),
        ("7k/8/8/8/8/8/8/6K1 w - - 0 1", "1 row.* with no mate in 4 moves or fewer"),
        ("7k/8/6K1/8/8/8/8/R7 b - - bm #-1;\n7k/8/6K1/8/8/8/8/R7 b - - dm -1;", "2 row.* does not mate"),
        (f"{TWO_MATES}\n6k1/5ppp/8/8/8/8/8/R3R1K1", "line 2: .* side to move"),
        ("6k1/5ppp/8/8/8/8/8/R3R1K1 w - - dm many;", "not a number of moves"),
        (f"FEN,Moves\n{TWO_MATES},a1a8", "must start with the defender's move"),
        (f"FEN,Moves\n{TWO_MATES},a1b8", "row 2, move 'a1b8'.* not legal"),
        (f"FEN,history\n{TWO_MATES},e2e4", "does not lead to the FEN"),
        (LICHESS_ROWS.splitlines()[1], "1 row.* does not end in mate"),
    ],
)
def test_bad_files(tmp_path, text, message):
    with pytest.raises(ValueError, match=message):
        chess_task(dataset=saved(tmp_path, text))


def test_a_stated_mate_that_is_none_is_an_error_and_no_loss():
    with pytest.raises(ValueError, match="no forced mate within 1 move"):
        play(puzzle(ROOK_LADDER, mate_in=1))


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"mode": "blitz"}, "puzzles, game"),
        ({"view": "3d"}, "board, fen, moves"),
        ({"level": 5}, "1, 2, 3, 4"),
        ({"fields": "fen=Position"}, "dataset=FILE"),
        ({"dataset": "lichess_db_puzzle.csv.zst"}, "zstdcat"),
        ({"opponents": "random"}, "only to mode=game"),
        ({"mode": "game", "level": 1}, "only to mode=puzzles"),
        ({"mode": "game", "opponents": "nobody"}, "stockfish_1"),
        ({"mode": "game", "engine": "no-such-engine"}, "apt install stockfish"),
    ],
)
def test_bad_options(options, message):
    with pytest.raises(ValueError, match=message):
        chess_task(**options)
