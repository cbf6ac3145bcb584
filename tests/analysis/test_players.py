"""Who counts as one player, what it is called, and where logs may lie."""

import copy
import shutil
from dataclasses import replace

import pytest
from inspect_ai.agent import react
from inspect_ai.log import EvalPlanStep, read_eval_log, write_eval_log
from inspect_ai.solver import use_tools
from inspect_ai.tool import think

from inspect_interactive import episode_tools, keep_playing, mediator
from inspect_interactive.analysis.logs import Run, find_runs, split_name
from inspect_interactive.analysis.players import player_names
from inspect_interactive.analysis.pools import pools_of
from tests.support.commands import guess
from tests.support.running import run


@pytest.fixture(scope="module")
def plain(tmp_path_factory):
    log = run(guess(2), log_dir=str(tmp_path_factory.mktemp("logs")))
    return find_runs([log.location], pytest.fail)[0]


def variant(original, name=None, **fields):
    header = copy.deepcopy(original.header)
    for field, value in ({"model": "m"} | fields).items():
        setattr(header.eval, field, value)
    return Run(original.path, header, original.summaries, name)


def names(*runs):
    return list(map(player_names(runs).get, runs))


@pytest.mark.parametrize(
    ("field", "values", "labels"),
    [
        ("model_base_url", ("http://h:1/v1", "http://me:pw@h:2/v1?k=s"), ["m [endpoint=h:1]", "m [endpoint=h:2]"]),
        ("model_args", ({"tokenizer": "a"}, {}), ["m [tokenizer=a]", "m [tokenizer=default]"]),
        ("model_base_url", ("http://h:1/v1", "http://h:1/v1/"), ["m", "m"]),
    ],
)
def test_checkpoints_under_one_name_are_kept_apart(plain, field, values, labels):
    assert names(*(variant(plain, **{field: value}) for value in values)) == labels
    # Also where each played another task, so that no index mixes them.
    assert names(*(variant(plain, task=f"t{n}", **{field: value}) for n, value in enumerate(values))) == labels


def test_an_endpoint_from_the_environment_keeps_runs_of_one_task_apart(plain):
    def at(endpoint, **fields):
        own = variant(plain, **fields)
        return replace(own, summaries=[own.summaries[0].model_copy(update={"metadata": {"endpoint": endpoint}})])

    assert names(at("h:1/v1"), at("h:2/v1")) == ["m [endpoint=h:1]", "m [endpoint=h:2]"]
    assert names(at("h:1/v1"), at("h:2/v1", task="other")) == ["m", "m"]


def test_a_credential_is_never_shown(plain):
    found = names(*(variant(plain, model_args={"hf_token": token}) for token in ("hunter1", "hunter2")))
    assert len(set(found)) == 2
    assert "hunter" not in str(found)


def test_a_player_has_one_name_on_every_task(plain):
    warm, other_warm, other = variant(plain), variant(plain, task="other"), variant(plain, task="third")
    for own in (warm, other_warm):
        own.header.eval.model_generate_config.temperature = 0.7
    other.header.plan.config.temperature = 0
    assert (
        names(variant(plain), other, warm, other_warm) == ["m [temperature=default]"] * 2 + ["m [temperature=0.7]"] * 2
    )


def test_agents_have_readable_names_and_pair_with_the_plain_run(plain, tmp_path):
    agent = react(tools=[episode_tools(), think()], submit=False, on_continue=keep_playing)
    for solver in ([use_tools(think()), mediator()], agent):
        run(guess(2), solver=solver, log_dir=str(tmp_path))
    (pool,) = pools_of([plain, *find_runs([str(tmp_path)], pytest.fail)])
    assert list(pool.players) == [f"scripted/reference{own}" for own in ("", " [react with think]", " [with think]")]


def test_long_prompts_that_differ_at_their_ends_stay_two_short_names(plain):
    runs = [variant(plain), variant(plain)]
    for own, end in zip(runs, "ab", strict=True):
        own.header.plan.steps.insert(
            1, EvalPlanStep(solver="system_message", params={"template": "Be good. " * 50 + end})
        )
    first, second = names(*runs)
    assert first != second
    assert len(first) < 80


def test_the_users_names(plain):
    reference = variant(plain, "new", model="scripted/reference")
    assert names(variant(plain, "old"), variant(plain, "new"), reference) == ["old", "new", "scripted/reference"]
    assert names(variant(plain, "old"), variant(plain, "old", model="n")) == ["old: m", "old: n"]


def test_a_folder_may_have_an_equals_sign_in_its_name(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "step=100").mkdir()
    sources = ["step=100", "new=step=100", "a b=s3://bucket/step=1", "s3://bucket/step=1"]
    expected = [(None, "step=100"), ("new", "step=100"), ("a b", "s3://bucket/step=1"), (None, "s3://bucket/step=1")]
    assert list(map(split_name, sources)) == expected


def test_an_arm_is_named_even_when_alone_and_people_join_the_models(plain):
    assert pools_of([variant(plain, metadata={"arm": "vocabulary=hidden"})])[0].title == "guess (vocabulary=hidden)"
    person = variant(plain, model="human/ann", task_args=plain.header.eval.task_args | {"protocol": "text"})
    assert [list(pool.players) for pool in pools_of([variant(plain), person])] == [["human/ann", "m"]]


def test_logs_at_urls(plain, tmp_path):
    (folder := tmp_path / "my logs").mkdir()
    shutil.copy(plain.path, folder)
    remote = f"memory://{tmp_path.name}"
    write_eval_log(read_eval_log(plain.path), f"{remote}/deep/a.eval")
    for url in (folder.as_uri(), remote, f"{remote}/deep/a.eval"):
        (found,) = find_runs([url], pytest.fail)
        assert [episode.ending for _, episode in found.episodes()] == ["solved"] * 2
    reasons = []
    assert not find_runs([f"{remote}-absent", "nonsense://x"], lambda path, reason: reasons.append(reason))
    assert [reason.split(" (")[0] for reason in reasons] == ["it holds no log", "it cannot be read"]
