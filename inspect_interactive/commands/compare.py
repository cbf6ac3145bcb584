"""`inspect-interactive compare`: which model is better, and how sure is that?"""

import math
from collections.abc import Mapping, Sequence
from dataclasses import asdict, replace
from functools import partial

import click

from ..analysis.anchors import anchors_of
from ..analysis.baselines import Allowance
from ..analysis.compare import check_figures, compare, entrants_of
from ..analysis.entrants import Results, read_results
from ..analysis.figures import Direction
from ..analysis.gate import EVERY_TASK, Gap, gate, lost_logs
from ..analysis.logs import find_runs
from ..analysis.pools import refusals
from ..analysis.suite_index import Index, index_of
from ._logs import announce_skip, baseline_seconds_option, logs_argument, usable_runs
from ._tables import print_json, print_line
from ._tasks import json_option
from ._verdicts import print_comparison, print_gate, print_index, print_summary

WORSE = 3
"""The exit status of a gate that fails."""

_DIRECTIONS: dict[str, Direction] = {"higher": "higher", "lower": "lower"}
_NOTHING = "Nothing is left to compare. Run two models with the same task and options."


@click.command("compare")
@logs_argument
@click.option(
    "--figure",
    "figures",
    multiple=True,
    metavar="NAME",
    help="Compare this metric, such as mean_turns or proven. NAME:lower or NAME:higher says which is better.",
)
@click.option("--baseline", multiple=True, metavar="LOGS", help="Exit with 3 if LOGS are shown to be worse than these.")
@click.option(
    "--margin",
    "margins",
    multiple=True,
    metavar="[TASK=]X",
    help="With --baseline: a loss of up to X, in the figure's own unit, is no failure.",
)
@click.option("--index/--no-index", default=None, help="Give the index; by default where LOGS hold several tasks.")
@baseline_seconds_option
@json_option
def command(
    logs: Sequence[str],
    figures: Sequence[str],
    baseline: Sequence[str],
    margins: Sequence[str],
    index: bool | None,
    baseline_seconds: float,
    as_json: bool,
) -> None:
    """Compare the models in LOGS on the instances that they share.

    LOGS are logs, folders or URLs. Name their players like this: old=logs/a new=logs/b
    """
    if margins and not baseline:
        raise click.UsageError("--margin needs --baseline.")
    if index and baseline:
        raise click.UsageError("A gate checks each task, and gives no index. Leave out --index or --baseline.")
    chosen = dict(map(_figure, figures))
    try:
        if baseline:
            _gate(logs, baseline, chosen, dict(map(_margin, margins)), as_json)
        else:
            _compare(logs, chosen, index, Allowance(seconds=baseline_seconds), as_json)
    except ValueError as error:
        raise click.ClickException(str(error)) from error


def _compare(
    logs: Sequence[str],
    figures: Mapping[str, Direction | None],
    with_index: bool | None,
    allowance: Allowance,
    as_json: bool,
) -> None:
    results = read_results(usable_runs(logs), announce_skip)
    comparison, entered, index = compare(results, figures), entrants_of(results), Index()
    if with_index or (with_index is None and not figures and len(entered) > 1):
        index = index_of(entered, partial(anchors_of, allowance=allowance, clean_only=True))
    for note in (*comparison.notes, *index.notes):
        print_line(note, err=True)
    if comparison.empty and not index.players:
        raise click.ClickException(_NOTHING)
    if as_json:
        print_json(asdict(comparison) | {"index": asdict(index)})
        return
    print_summary(comparison.summary)
    print_index(index)
    print_comparison(comparison)


def _gate(
    logs: Sequence[str],
    baseline: Sequence[str],
    figures: Mapping[str, Direction | None],
    margins: Mapping[str, float],
    as_json: bool,
) -> None:
    (old, lost_old), (new, lost_new) = _side(baseline, "baseline"), _side(logs, "new")
    # The baseline's folder may lie inside the other.
    taken = {run.header.eval.eval_id for run in old}
    new = {run: own for run, own in new.items() if run.header.eval.eval_id not in taken} or new
    entered = entrants_of({**new, **old})
    if entered:
        check_figures(entered, list(figures))
    found = gate(entered, old, figures, margins, [*lost_new, *lost_old])
    notes = refusals([own.pool for own in entered])
    for note in notes:
        print_line(note, err=True)
    if as_json:
        print_json(asdict(found) | {"notes": notes})
    else:
        print_gate(found)
    if found.verdict == "nothing_to_compare":
        raise click.ClickException("Nothing is left to compare. Both sides need results on the same task and options.")
    if found.verdict == "incomplete":
        raise click.ClickException(
            "What is missing could hide a loss. Play it again, as with `inspect eval-retry`, or give only the logs of "
            "the tasks that are to be gated."
        )
    if found.verdict == "worse":
        raise click.exceptions.Exit(WORSE)


def _side(logs: Sequence[str], name: str) -> tuple[Results, list[Gap]]:
    """A side's results, and its logs that gave none."""
    skipped = {}

    def skip(path: str, reason: str) -> None:
        skipped[path] = reason
        announce_skip(path, reason)

    results = read_results([replace(run, name=run.name or name) for run in find_runs(logs, skip)], skip)
    return results, lost_logs(skipped, list(results))


def _figure(given: str) -> tuple[str, Direction | None]:
    name, colon, direction = given.partition(":")
    if colon and direction not in _DIRECTIONS:
        raise click.UsageError(f"--figure {given}: after the colon comes higher or lower.")
    return name, _DIRECTIONS.get(direction)


def _margin(given: str) -> tuple[str, float]:
    task, _, number = given.rpartition("=")
    try:
        margin = float(number)
    except ValueError:
        margin = math.nan
    if not 0 <= margin < math.inf:
        raise click.UsageError(f"--margin {given}: give a number from 0, as in 0.05 or poker=20.")
    return task.removeprefix("inspect_interactive/") or EVERY_TASK, margin
