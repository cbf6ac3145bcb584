"""Model-written replies and files with their right results. Only the cases that need a log go through Inspect."""

import json

import anyio
import pytest
from inspect_ai import Epochs

import inspect_interactive
from inspect_interactive.core import Action, Spec
from inspect_interactive.core.messages import Message
from inspect_interactive.core.scripted import find_player
from inspect_interactive.core.session import Session
from inspect_interactive.environments import environment_class
from tests.support.commands import invoke
from tests.support.judges import panel
from tests.support.running import CASES, call, metrics, mock, run, say

FOLDER = CASES / "replies"
ALL = [json.loads(line) for line in (FOLDER / "cases.jsonl").read_text("utf-8").splitlines()]


def having(*keys):
    cases = [case for case in ALL if case["input"].keys() & {"export", "epochs"} == set(keys)]
    return pytest.mark.parametrize("case", cases, ids=lambda case: case["kind"])


def task_of(case, folder):
    options = dict(case["options"])
    if "rows" in case["input"]:
        options["dataset"] = str(folder / "rows.jsonl")
        (folder / "rows.jsonl").write_text("\n".join(map(json.dumps, case["input"]["rows"])))
    elif "dataset" in options:
        options["dataset"] = str(FOLDER / options["dataset"])
    return getattr(inspect_interactive, case["task"])(**options)


async def played(case, spec, judge):
    family, script = environment_class(spec.family), case["input"]["player"]
    session = await Session.open(family, spec, {"judge": judge}, protocol=case["options"].get("protocol", "tools"))
    if isinstance(script, str):
        return await session.play_out(find_player(family, script.removeprefix("scripted/")))
    for said in script:
        is_text = isinstance(said, str)
        await session.respond(Message(said) if is_text else Message(calls=(Action(said["tool"], said["arguments"]),)))
    return session.episode


@having()
def test_a_reply_is_played_as_it_was_meant(case, tmp_path):
    task, judge = task_of(case, tmp_path), panel(case["input"].get("judge", ["no verdict"]))
    episode = anyio.run(played, case, Spec(**task.dataset[0].metadata["spec"]), judge)
    first = next(iter(episode.turns), None)
    seen = {
        "samples": len(task.dataset),
        "ending": episode.ending,
        "played": first and [first.action.name, first.action.args],
        "reply": first and first.shown.split("\n")[0],
        "judge_calls": len(judge.prompts),
    }
    allowed = case["expected"].get("any_of", [case["expected"]])
    assert any({key: seen[key] for key in expected} == expected for expected in allowed), seen


@having("export")
def test_reasoning_is_not_exported(case, tmp_path):
    given, logs, target = case["input"], tmp_path / "logs", tmp_path / "rows.out"
    run(task_of(case, tmp_path), mock(map(say, given["player"])), model_roles={"judge": mock([])}, log_dir=str(logs))
    invoke("export", logs, "-o", target, *given["export"])
    (row,) = target.read_text().splitlines()
    assert "ACTION: submit" in row and not any(word in row for word in given["look_for"])


@having("epochs")
def test_epochs_are_reduced_as_asked(case, tmp_path):
    player = mock(call(said["tool"], **said["arguments"]) for said in case["input"]["player"])
    log = run(task_of(case, tmp_path), player, model_roles={"judge": mock([])}, epochs=Epochs(*case["input"]["epochs"]))
    assert metrics(log, "solved")["accuracy"] == case["expected"]["accuracy"]
