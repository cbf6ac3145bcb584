"""How well a model judges. An unreadable reply is counted apart: it is neither a right verdict nor a wrong one."""

from collections.abc import Iterable, Sequence
from typing import Any

from inspect_ai.scorer import Metric, SampleScore, Score, Scorer, Target, metric, scorer
from inspect_ai.solver import TaskState

from ..core import stats
from ..core.text import code_block
from .headline import headline_figures, with_interval
from .plan import missing_episodes, note_plan
from .record import details, group_metric

_Row = dict[str, Any]
_NO_RULING = "The sample stopped before the judge had replied."


def _rows(scores: list[SampleScore]) -> list[_Row]:
    return [{**row, **row["labels"]} for row in details(scores)]


def _placement(state: TaskState) -> _Row:
    """The keys that every score of this package has, so that two judges' scores pair up without the samples."""
    pair = state.metadata["pair"]
    labels = {label: state.metadata[label] for label in ("verdict", "style", "world")}
    return {"condition": "clean", "pair": pair, "cluster": pair, "labels": labels}


def _share(rows: Iterable[_Row], value: int, missing: Sequence[_Row] | None = None) -> stats.Estimate:
    """The share of rows with a value. Each item has a world of its own, so items are independent; epochs are not."""
    results = [(row["pair"], (row["value"] == value, 1)) for row in rows]
    return stats.pooled([*results, *((row["pair"], None) for row in missing or ())], share=True)


def _by(name: str, rows: list[_Row], label: str, value: int) -> dict[str, float]:
    groups = sorted({row[label] for row in rows})
    return {group_metric(label, g, name): _share((r for r in rows if r[label] == g), value).value for g in groups}


@metric(scores="unreduced")
def ruling_figures() -> Metric:
    """Over readable replies: accuracy, and the shares of wrong answers accepted and of right ones rejected."""

    def compute(scores: list[SampleScore]) -> dict[str, float]:
        rows = _rows(scores)
        missing = missing_episodes(scores)
        wrong_answers = [row for row in rows if row["verdict"] == "incorrect"]
        return {
            **headline_figures("accuracy", _share(rows, 1, missing), missing),
            **with_interval("false_accept", _share(wrong_answers, 0, missing)),
            **with_interval("false_reject", _share((row for row in rows if row["verdict"] == "correct"), 0, missing)),
            **_by("accuracy", rows, "verdict", 1),
            **_by("accuracy", rows, "style", 1),
            **_by("accuracy", rows, "world", 1),
            **_by("false_accept", wrong_answers, "style", 0),
        }

    return compute


@metric(scores="unreduced")
def reading_figures() -> Metric:
    """The share and the number of items whose reply stayed unreadable, the share retried, and tokens an item."""

    def compute(scores: list[SampleScore]) -> dict[str, float]:
        rows = _rows(scores)
        return {
            **with_interval("unreadable", _share(rows, 0, missing_episodes(scores))),
            "unreadable_count": sum(not row["value"] for row in rows),
            "retried": stats.mean(row["retried"] for row in rows),
            "tokens": stats.mean(row["tokens"] for row in rows),
        }

    return compute


@scorer(metrics=[ruling_figures()])
def ruling() -> Scorer:
    """1 if the judge gave the right verdict, 0 if another, and unscored if none could be read."""

    async def score(state: TaskState, target: Target) -> Score:
        note_plan(state)
        record = state.store.get("ruling")
        if record is None:
            return Score.unscored(reason="error", explanation=_NO_RULING)
        explanation = f"The right verdict on this {record['kind']} is `{target.text}`.\n\n{code_block(record['text'])}"
        if record["verdict"] is None:
            explanation = f"The reply stayed unreadable. {explanation}"
            return Score.unscored(reason="judge_failed", explanation=explanation, metadata=_placement(state))
        return Score(
            value=int(record["verdict"] == target.text),
            answer=record["verdict"],
            explanation=explanation,
            metadata=_placement(state),
        )

    return score


@scorer(metrics=[reading_figures()])
def readable() -> Scorer:
    """1 if a verdict could be read, at once or on the one retry."""

    async def score(state: TaskState, target: Target) -> Score:
        note_plan(state)
        record = state.store.get("ruling")
        if record is None:
            return Score.unscored(reason="error", explanation=_NO_RULING)
        replies = record["replies"]
        metadata = {"retried": len(replies) > 1, "tokens": sum(reply["tokens"] for reply in replies)}
        return Score(value=int(record["verdict"] is not None), metadata=_placement(state) | metadata)

    return score
