"""`play --log-dir`: ordinary logs, resuming, and which samples a player with a memory gets."""

import sys
from collections import Counter

import pytest
from click.testing import CliRunner
from inspect_ai.log import read_eval_log

from inspect_interactive import discovery, poker
from inspect_interactive.cli import main
from inspect_interactive.core import Spec
from inspect_interactive.guests.selection import unrelated_samples
from tests.support import running
from tests.support.commands import compared, invoke
from tests.support.loopback import completion, serving
from tests.support.processes import ROOT
from tests.support.running import episodes, metrics

WORD = ROOT / "examples/hidden_word.py"


@pytest.fixture(autouse=True)
def in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def play(*arguments, lines=()):
    return CliRunner().invoke(main, ["play", *map(str, arguments)], input="".join(f"{line}\n" for line in lines))


def only_log(folder):
    (file,) = folder.glob("*.eval")
    return read_eval_log(file)


def test_a_person_stands_beside_a_model_in_compare_and_the_report(tmp_path):
    task = discovery(level="1,2", samples=2)
    model = running.run(task, log_dir="logs")
    clean = [episode for episode in episodes(model) if episode.spec.condition == "clean"]
    winning = [turn.action for episode in clean for turn in episode.turns]
    options = ["discovery", "-T", "level=1,2", "-T", "samples=2", "--limit", 2]
    assert play(*options, "--name", "ana", lines=winning).exit_code == 0
    assert play(*options, "--name", "<b>Zoë</b>", lines=["?"] * 6).exit_code == 0
    logs = {log.eval.model: log for log in map(read_eval_log, (tmp_path / "logs").glob("*.eval"))}
    assert metrics(logs["human/ana"], "solved")["accuracy"] == 1
    assert metrics(logs["human/<b>Zoë</b>"], "solved")["accuracy"] == 0
    assert [turn.shown for turn in episodes(logs["human/ana"])[0].turns] == [turn.shown for turn in clean[0].turns]
    assert metrics(logs["human/ana"], "horizon")["horizon_low"] == metrics(model, "horizon")["horizon_low"]
    for figure in ("accuracy", "horizon"):
        (table,) = compared("logs", "--figure", figure)["tasks"]
        print(table, file=sys.stderr)
    assert invoke("report", "logs", "--baselines", 0).exit_code == 0
    page = (tmp_path / "report.html").read_text()
    assert "</i>people</span></span><b>50.0%" in page and "<b>Zoë" not in page
    assert 0


def test_leaving_neither_loses_a_turn_nor_gives_one_back(tmp_path):
    first = play(WORD, "--limit", 3, "--log-dir", "kept", lines=["contains e", "submit lemon", "contains a"])
    assert "human/anonymous: 1 of 3 episodes finished" in first.stderr and first.exit_code == 0
    before = only_log(tmp_path / "kept")
    assert before.status == "success" and metrics(before, "solved")["missing"] == 2
    again = play(WORD, "--limit", 3, "--log-dir", "kept", lines=["contains o", "?", "?", "?"])
    assert again.stdout.lstrip().startswith("Episode 2 of 3") and "> ACTION: contains a" in again.stdout
    old, new = episodes(before), episodes(only_log(tmp_path / "kept"))
    assert new[0].events == old[0].events and new[0].turns[0].seconds == old[0].turns[0].seconds
    assert [turn.action.args["letter"] for turn in new[1].turns] == ["a", "o"] and new[1].cost == 2
    fewer = play(WORD, "--limit", 2, "--log-dir", "kept")
    assert fewer.exit_code == 1 and "repeats only some of them" in fewer.stderr
    assert len(only_log(tmp_path / "kept").samples) == 3


def test_a_resumed_episode_keeps_its_judges_replies(tmp_path, monkeypatch):
    arguments = ["situation_puzzles", "--name", "ana", "--model-role", "judge=openai-api/loopback/judge"]
    with serving([completion("YES"), completion("NO")]) as server:
        for name, value in server.environment().items():
            monkeypatch.setenv(name, value)
        play(*arguments, lines=["ask Is it night?"])
        play(*arguments, lines=["ask Is it cold?"])
    (episode,) = episodes(only_log(tmp_path / "logs"))
    assert [turn.observation.text.upper()[:2] for turn in episode.turns] == ["YE", "NO"] and len(server.requests) == 2
    monkeypatch.delenv("LOOPBACK_API_KEY")
    keyless = play(*arguments)
    assert keyless.exit_code == 1 and "LOOPBACK_API_KEY" in str(keyless.exception)
    assert episodes(only_log(tmp_path / "logs")) == [episode]


def test_moves_are_not_replayed_into_changed_rules(tmp_path):
    source = WORD.read_text().replace('family = "', 'family = "changing.')
    (tmp_path / "word.py").write_text(source)
    play("word.py", "--name", "ana", lines=["contains e"])
    (tmp_path / "word.py").write_text(source.replace("Find it.", "Find it now."))
    changed = play("word.py", "--name", "ana")
    assert changed.exit_code == 1 and "cannot be resumed" in changed.stderr


def test_nobody_meets_a_secret_or_a_deal_twice():
    samples = list(poker(perturb="all").dataset)
    chosen = [sample.metadata for sample in unrelated_samples(samples)]
    clusters = {sample.metadata["placement"]["cluster"] for sample in samples}
    assert sorted(own["placement"]["cluster"] for own in chosen) == sorted(clusters)
    assert {own["condition"] for own in chosen} == {"clean"}
    seats = Counter(Spec(**own["spec"]).params["seat"] for own in chosen)
    assert len(seats) == 2 and max(seats.values()) - min(seats.values()) <= 1


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ([WORD, "--name", "ana,ben"], "only with --web"),
        ([WORD, "--web", "--name", "ana, ana"], "a name of their own"),
        ([WORD, "--name", "a\nb"], "printable"),
        ([WORD, "--sample", 0], "counted from 1 to 40"),
        ([WORD, "--log-dir", "memory://logs"], "local --log-dir"),
        ([WORD, "--web", "--mcp"], "not both"),
        ([WORD, "--port", 80], "need --web"),
        ([WORD, "--mcp", "-T", "protocol=text"], "calls tools"),
        (["judge_audit"], "no episodes to play"),
    ],
)
def test_a_mistake_is_named_before_anything_is_written(arguments, message, tmp_path):
    result = play(*arguments)
    assert result.exit_code and message in result.stderr and not list(tmp_path.iterdir())


@pytest.mark.parametrize(
    ("extra", "library", "module"), [("web", "uvicorn", "web.server"), ("mcp", "mcp", "mcp_server")]
)
def test_a_missing_extra_is_named(extra, library, module, monkeypatch):
    monkeypatch.delitem(sys.modules, f"inspect_interactive.guests.{module}", raising=False)
    monkeypatch.setitem(sys.modules, library, None)
    result = play(WORD, f"--{extra}")
    assert result.exit_code == 1 and f"inspect_interactive[{extra}]" in result.stderr
