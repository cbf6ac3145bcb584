"""A guest's log is never missing, doubled or made worse."""

import shutil
from concurrent.futures import ThreadPoolExecutor
from itertools import pairwise
from pathlib import Path

import pytest
from inspect_ai.log import read_eval_log

from inspect_interactive.analysis.logs import find_runs
from inspect_interactive.guests.guest import Guest
from inspect_interactive.guests.logbook import Logbook
from tests.guests.playing import WORD, in_order_of_play, only_log, play
from tests.support.running import metrics

ANA = ["--name", "ana"]


@pytest.fixture(autouse=True)
def in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def files():
    return {file: file.read_bytes() for file in Path("logs").rglob("*.eval")}


def counted():
    """The finished episodes that `compare` would read now."""
    skipped = []
    runs = find_runs(["logs"], lambda path, why: skipped.append(why))
    return skipped or sorted(own.id for run in runs for own in run.summaries if not own.error)


def test_a_kill_at_any_moment_leaves_each_finished_episode_once(monkeypatch):
    for sample in (1, 3):
        play(WORD, *ANA, "-T", "perturb=none", "--sample", sample, lines=["submit lemon"])
    moments, replace, reply = [counted()], Path.replace, Guest.reply

    # `compare` blocks, so it cannot run in the eval's own thread.
    def note():
        with ThreadPoolExecutor(1) as thread:
            moments.append(thread.submit(counted).result())

    monkeypatch.setattr(Path, "replace", lambda *paths: (note(), replace(*paths), note())[1])
    monkeypatch.setattr(Guest, "reply", lambda *given: (note(), reply(*given))[1])
    assert play(WORD, *ANA, "-T", "perturb=none", "--limit", 4, lines=["submit lemon"] * 2).exit_code == 0
    assert all(set(before) <= set(after) and len(set(after)) == len(after) for before, after in pairwise(moments))
    assert sorted({len(moment) for moment in moments}) == [2, 3, 4]


def test_the_log_after_an_episode_says_what_the_last_one_says(monkeypatch):
    close, early = Logbook.close, []
    monkeypatch.setattr(Logbook, "close", lambda own, log: (early.append(read_eval_log(own.file)), close(own, log)))
    play("trust", *ANA, "-T", "rounds=2", "--limit", 4, lines=["choose defect"] * 5)
    last = only_log(Path("logs"))
    assert last.results.early_stopping and not early[0].results.early_stopping
    last.results.early_stopping = None
    parts = {"status": True, "total_samples": True, "results": True, "samples": True, "stats": {"model_usage"}}
    assert early[0].model_dump_json(include=parts) == last.model_dump_json(include=parts)


@pytest.mark.parametrize(
    ("old", "new", "resumes"), [("Find it.", "Find it now.", False), ('else "wrong"', 'else "solved"', True)]
)
def test_what_cannot_be_replayed_stays_as_it_was_logged(old, new, resumes, tmp_path):
    source = WORD.read_text().replace('family = "', f'family = "changing{resumes}.')
    (tmp_path / "word.py").write_text(source)
    play("word.py", *ANA, "--limit", 2, lines=["submit lemon", "contains e"])
    before = in_order_of_play(only_log(tmp_path))
    assert [own.ending for own in before] == ["wrong", None]
    (tmp_path / "word.py").write_text(source.replace(old, new))
    changed = play("word.py", *ANA, "--limit", 4, lines=["?"] * 3)
    assert ("cannot be resumed" in changed.stderr, changed.exit_code) == (not resumes, not resumes)
    log = only_log(tmp_path)
    after = in_order_of_play(log)
    assert after[0] == before[0] and after[1].turns[0].action == before[1].turns[0].action
    assert "2 of 4 episodes finished" in changed.stderr and log.eval.task_file == "word.py"
    assert (metrics(log, "solved")["accuracy"], metrics(log, "solved")["missing"]) == (0, 2)


def test_what_would_spoil_the_log_is_refused(monkeypatch):
    def refusal(*options):
        before = files()
        result = play(WORD, *ANA, *options, lines=["submit chair"])
        assert result.exit_code == 1 and files() == before and not result.stdout
        return result.stderr

    monkeypatch.setattr("inspect_interactive.guests.web.server.serve_web", lambda guests, listener: None)
    play(WORD, *ANA, lines=["submit lemon"])
    assert "began these episodes at the terminal" in refusal("--web", "--port", 0)
    (file,) = files()
    copy = shutil.copy(file, "logs/copy.eval")
    assert "hold the same episodes" in refusal()
    Path(copy).unlink()
    shutil.rmtree("logs/.play")
    assert "moves are gone" in refusal()
