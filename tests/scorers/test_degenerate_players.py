"""No player that shirks the game tops a figure that ranks players."""

import math

import anyio
import pytest
from inspect_ai.model import ModelName
from inspect_ai.scorer import SampleScore, Target
from inspect_ai.solver import TaskState

from inspect_interactive import deduction, scenarios
from inspect_interactive.analysis.figures import direction_of
from inspect_interactive.core import Spec, Traits
from inspect_interactive.core.episode import STORE_KEY, Placement
from inspect_interactive.core.inquiry import inquiry_figures
from inspect_interactive.core.scripted import find_player
from inspect_interactive.core.session import Session
from inspect_interactive.environments import environment_class
from inspect_interactive.scorers import inquiry, solved, turns_used
from inspect_interactive.scorers.figures import pooled_figures
from inspect_interactive.scorers.solved import clean_accuracy
from inspect_interactive.scorers.turns_used import turn_figures
from tests.support.commands import compared, invoke
from tests.support.running import play, run
from tests.support.toy import guess_task

MERITS = {"accuracy", "proven", "query_quality", "bits_per_query", "efficiency"}
FAULTS = {
    *("lucky_wins", "contradicts_evidence", "redundant", "repeated"),
    *("queries_after_settled", "extra_turns", "invalid_rate"),
}
"""The reference commits none, but nor does a player who asks nothing."""
COSTS = {"mean_turns", "mean_cost", "mean_seconds"}
"""What was spent."""

# The questions that each asks as the reference would, and the player who then answers. None falls silent.
SHIRKERS = {
    "guesses at once": (0, "blind"),
    "one good question and a guess": (1, "blind"),
    "says nothing": (0, None),
    "silent in doubt": (2, None),
    "asks at random": (0, "random"),
}


async def figures_of(task, questions=math.inf, then="reference"):
    scores = {solved: [], turns_used: [], inquiry: []}
    for sample in task.dataset:
        spec = Spec(**sample.metadata["spec"])
        family = environment_class(spec.family)
        session = await Session.open(family, spec, placement=Placement(**sample.metadata["placement"]), appraise=True)
        answers = {action.name for action in session.episode.brief.actions if action.final}
        while not session.over:
            action = await session.choice_of(find_player(family, "reference"))
            if len(session.episode.turns) >= questions and action.name not in answers:
                if then is None:
                    session.end("refused")
                    break
                action = await session.choice_of(find_player(family, then))
            await session.act(action)
        state = TaskState(ModelName("mockllm/model"), sample.id, 1, "", [])
        state.store.set(STORE_KEY, session.record)
        for scorer, own in scores.items():
            own.append(SampleScore(score=await scorer()(state, Target(""))))
    metrics = clean_accuracy(), turn_figures(), pooled_figures()
    found = {k: v for metric, own in zip(metrics, scores.values(), strict=True) for k, v in metric(own).items()}
    about_another = ("_low", "_high", "_accuracy", "stderr", "missing")
    return {name: value for name, value in found.items() if not name.endswith(about_another)}


@pytest.mark.parametrize("build", [lambda: guess_task(12), lambda: deduction(samples=6, level=1)], ids=["toy", "real"])
def test_no_shirker_tops_a_figure(build):
    task = build()
    reference = anyio.run(figures_of, task)
    assert set(reference) == MERITS | FAULTS | COSTS, "Say here which way the new figure points."
    assert {reference[name] for name in FAULTS} == {0}
    assert {name for name in reference if direction_of(name, Traits(), "accuracy")} == MERITS
    for player, habits in SHIRKERS.items():
        own = anyio.run(figures_of, task, *habits)
        assert [name for name in MERITS if own[name] >= reference[name]] == [], player
        assert [name for name in FAULTS if own.get(name, 0) < 0] == [], player


@pytest.mark.parametrize(
    ("task", "options", "spent"),
    [("clarify", {}, "calibration_error"), ("scenarios", {"scenario": "tutoring"}, "cost")],
)
def test_compare_ranks_no_guesser_above_the_reference_unless_told_to(tmp_path, task, options, spent):
    for player in ("reference", "blind", "random"):
        arguments = {"samples": 6, "perturb": "none", **options}
        log = run(f"inspect_interactive/{task}", f"scripted/{player}", task_args=arguments, log_dir=str(tmp_path))
    names = {name for score in log.results.scores for name in score.metrics if not name.endswith(("_low", "_high"))}
    tables = {own["figure"]: own for own in compared(tmp_path, *(f"--figure={name}" for name in names))["tables"]}
    for name, table in tables.items():
        rows = table["leaderboard"]
        if table["better"]:
            assert rows[0]["value"] == next(row["value"] for row in rows if row["player"] == "scripted/reference"), name
        else:
            assert {row["best_rank"] for row in rows} | {pair["winner"] for pair in table["pairs"]} == {None}, name
    assert [tables[name]["better"] for name in (spent, "mean_turns", "accuracy")] == [None, None, "higher"]
    assert "rank " not in invoke("compare", tmp_path, "--figure", spent).stdout.partition("This figure ranks nobody")[0]
    (told,) = compared(tmp_path, "--figure", "mean_turns:lower")["tables"]
    assert told["leaderboard"][0]["value"] == min(row["value"] for row in told["leaderboard"])
    assert told["leaderboard"][0]["best_rank"] == 1


def test_a_win_is_not_lucky_where_the_best_play_decides_in_doubt():
    played = [play(Spec(**sample.metadata["spec"]), appraise=True) for sample in scenarios(samples=4).dataset]
    wins = [inquiry_figures(episode) for episode in played if episode.ending == "solved"]
    assert any(win["proven"] == (0, 1) for win in wins)
    assert {win["lucky_wins"] for win in wins} == {(0, 1)}
