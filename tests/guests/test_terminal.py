"""`play --log-dir`: ordinary logs, resuming, and which samples a player with a memory gets."""

import re
import sys
from collections import Counter
from itertools import chain

import pytest
from inspect_ai.log import read_eval_log

from inspect_interactive import clarify, discovery, poker, trust
from inspect_interactive.core import Spec
from inspect_interactive.guests.selection import playing_order, unrelated_samples
from tests.guests.playing import WORD, episodes_by_id, in_order_of_play, only_log, play
from tests.support import running
from tests.support.commands import compared, invoke
from tests.support.loopback import completion, serving
from tests.support.running import episodes, metrics


@pytest.fixture(autouse=True)
def in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def test_a_person_stands_beside_a_model_in_compare_horizon_and_the_report(tmp_path):
    model = running.run(discovery(world="registers", level="1,2", samples=8, perturb="none"), log_dir="logs")
    played = episodes_by_id(model)
    in_order = [played[sample_id] for sample_id in playing_order(list(played), [])]
    assert {episode.ending for episode in in_order} == {"solved"}
    task = ["discovery", "-T", "world=registers", "-T", "level=1,2"]
    options = [*task, "-T", "samples=8", "-T", "perturb=none", "--limit", 8]
    lines = [[turn.action for turn in own.turns] if own.spec.params["level"] == 1 else ["?"] * 3 for own in in_order]
    assert play(*options, "--name", "ana", lines=chain(*lines)).exit_code == 0
    assert play(*options, "--name", "<b>Zoë</b>", lines=["?"] * 24).exit_code == 0
    logs = {log.eval.model: log for log in map(read_eval_log, (tmp_path / "logs").glob("*.eval"))}
    assert [metrics(logs[f"human/{name}"], "solved")["accuracy"] for name in ("ana", "<b>Zoë</b>")] == [0.5, 0]

    own_horizon = metrics(logs["human/ana"], "horizon")["horizon"]
    assert 1 < own_horizon < 2
    tables = compared("logs", "--figure", "accuracy", "--figure", "horizon")["tables"]
    found = {(own["figure"], row["player"]): row["value"] for own in tables for row in own["leaderboard"]}
    assert [found["accuracy", player] for player in ("scripted/reference", "human/ana")] == [1, 0.5]
    assert found["horizon", "human/ana"] == pytest.approx(own_horizon)
    fitted = invoke("horizon", *task, "--model", "human/ana")
    assert f"Horizon: {own_horizon:.1f} (" in fitted.output and "from 8 episodes" in fitted.output
    assert "no log of human/ben" in invoke("horizon", *task, "--model", "human/ben").output
    assert invoke("report", "logs", "--baselines", 0).exit_code == 0
    page = (tmp_path / "report.html").read_text()
    assert re.search(r"people.{0,200}25\.0%", page, re.DOTALL) and "&lt;b&gt;Zoë" in page and "<b>Zoë" not in page


def test_leaving_neither_loses_a_turn_nor_gives_one_back(tmp_path):
    first = play(WORD, "--limit", 3, "--log-dir", "kept", lines=["contains e", "submit lemon", "contains a"])
    assert "human/anonymous: 1 of 3 episodes finished" in first.stderr and first.exit_code == 0
    before = only_log(tmp_path / "kept")
    assert before.status == "success" and metrics(before, "solved")["missing"] == 2
    again = play(WORD, "--limit", 3, "--log-dir", "kept", lines=["contains o", "?", "?", "?"])
    assert again.stdout.lstrip().startswith("Episode 2 of 3") and "> ACTION: contains a" in again.stdout
    old, new = in_order_of_play(before), in_order_of_play(only_log(tmp_path / "kept"))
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


@pytest.mark.parametrize(("task", "hidden"), [(trust, "opponent"), (clarify, "ambiguous"), (poker, "opponents")])
def test_an_episodes_position_does_not_tell_what_is_hidden(task, hidden):
    seen = []
    for seed in range(20):
        chosen = {
            own.id: str(own.metadata["spec"]["params"][hidden])
            for own in unrelated_samples(task(seed=seed).dataset)[:8]
        }
        order = playing_order(list(chosen), [])
        assert sorted(order) == list(chosen)
        seen.append([chosen[name] for name in order])
    assert all(len(set(at_one_position)) > 1 for at_one_position in zip(*seen, strict=True))


def test_a_higher_limit_adds_shuffled_episodes_after_those_that_were_opened(tmp_path):
    arguments = ["trust", "-T", "rounds=2", "-T", "perturb=none", "--name", "ana"]
    first = play(*arguments, "--limit", 2, lines=["choose defect"] * 3)
    again = play(*arguments, "--limit", 6, lines=["choose defect"] * 9)
    assert again.stdout.lstrip().startswith("Episode 2 of 6") and "6 of 6 episodes finished" in again.stderr
    met = re.findall(r"opponent was (\w+)", first.stdout + again.stdout)
    of_a_model = [own.metadata["opponent"] for own in trust(rounds=2, perturb="none").dataset[:6]]
    assert met == [own.spec.params["opponent"] for own in in_order_of_play(only_log(tmp_path))]
    assert sorted(met) == sorted(of_a_model) and set(met[:2]) == set(of_a_model[:2]) and met[2:] != of_a_model[2:]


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
