"""One row for each sample, safe to open in a spreadsheet."""

import csv
import re
from collections.abc import Collection, Iterable, Iterator
from typing import Any, TextIO

from inspect_ai.log import EvalSample

from ...core.episode import Episode
from ...core.text import clip, printable
from ..digest import digest_sample
from ..logs import Run

_MOST_TEXT = 500
# A spreadsheet set to semicolons starts a cell after one too.
_FORMULA = re.compile(r"""(^|;)(?=[\s"]*[=+\-@＝＋－＠])""")


def table_rows(
    run: Run, sample: EvalSample, episode: Episode | None, causes: Collection[str]
) -> Iterator[dict[str, Any]]:
    """An unscored sample has empty figures, not zeros."""
    digest, spec = digest_sample(sample, episode, run.solvable), run.header.eval
    found, result = digest.diagnosis, digest.result
    if causes and not (found and found.cause in causes):
        return
    answers = [str(turn.action) for turn in episode.turns if turn.final] if episode else []
    yield {
        "task": run.task,
        "task_version": spec.task_version,
        "options": " ".join(f"{name}={value}" for name, value in spec.task_args.items() if value is not None),
        "model": run.model,
        "log": run.path,
        "sample": digest.sample,
        "epoch": digest.epoch,
        "pair": result.pair,
        "cluster": f"c-{result.cluster}",
        "condition": result.condition,
        "ending": digest.ending,
        "headline": result.headline,
        "cause": found and found.cause,
        "cause_turn": found and found.turn,
        "turns": episode and len(episode.turns),
        "budget_spent": episode and episode.cost,
        "budget": digest.budget,
        "answer": answers[-1] if answers else None,
        **{f"label_{name}": value for name, value in result.labels.items()},
        **dict(_figures(result.figures)),
    }


def _figures(figures: dict[str, tuple[float, float]]) -> Iterator[tuple[str, float]]:
    for name, (top, bottom) in figures.items():
        if name not in ("mean_turns", "mean_cost"):
            yield name, top / bottom
            if bottom != 1:
                yield f"{name}_weight", bottom


def write_table(rows: Iterable[dict[str, Any]], columns: Collection[str], file: TextIO) -> None:
    writer = csv.writer(file)
    writer.writerow(map(safe_cell, columns))
    writer.writerows([safe_cell(row.get(name)) for name in columns] for row in rows)


def safe_cell(value: object) -> object:
    """Text on one line, with an apostrophe wherever a spreadsheet would start a formula."""
    if not isinstance(value, str):
        return value
    return _FORMULA.sub(r"\1'", printable(clip(value, _MOST_TEXT)))
