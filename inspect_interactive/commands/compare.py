"""`inspect-interactive compare`: which model is better, and how sure is that?"""

import math
from collections.abc import Sequence
from dataclasses import asdict

import click

from ..analysis.compare import CANNOT_TELL, FigureTable, JudgeEffect, Pair, Ratings, compare
from ._logs import announce_skip, logs_argument, usable_runs
from ._tables import print_json, print_line, print_table
from ._tasks import json_option


@click.command("compare")
@logs_argument
@click.option("--figure", "figures", multiple=True, help="Compare this figure, such as mean_turns or proven.")
@json_option
def command(logs: Sequence[str], figures: Sequence[str], as_json: bool) -> None:
    """Compare the models in LOGS (logs or folders) on the instances that they share."""
    try:
        comparison = compare(usable_runs(logs), announce_skip, figures)
    except ValueError as error:
        raise click.ClickException(str(error)) from error
    for note in comparison.notes:
        print_line(note, err=True)
    if comparison.empty:
        raise click.ClickException("Nothing is left to compare. Run two models with the same task and options.")
    if as_json:
        print_json(asdict(comparison))
        return
    for table in comparison.tables:
        _print_figure(table)
    for ratings in comparison.ratings:
        _print_ratings(ratings)
    for effect in comparison.judges:
        _print_judges(effect)
    if tests := sum(len(table.pairs) for table in comparison.tables):
        click.echo(f"\nIntervals are 95%. Each p is corrected (Holm) for the number of comparisons here: {tests}.")


def _print_figure(table: FigureTable) -> None:
    _heading(f"{table.title}: {table.figure}")
    print_table(
        [
            {
                "rank": row.best_rank if row.best_rank == row.worst_rank else f"{row.best_rank}-{row.worst_rank}",
                "model": row.player,
                table.figure: row.value,
                "interval": _interval(row.low, row.high),
                "instances": row.instances,
                "unscored": row.unscored,
            }
            for row in table.leaderboard
        ]
    )
    click.echo()
    print_table(
        [
            {
                "pair": f"{pair.first} - {pair.second}",
                "difference": pair.difference,
                "interval": _interval(pair.low, pair.high),
                "p": pair.p_corrected if pair.p_corrected >= 0.001 else "<0.001",
                "verdict": _verdict(pair),
            }
            for pair in table.pairs
        ]
    )


def _verdict(pair: Pair) -> str:
    if pair.verdict != CANNOT_TELL:
        return pair.verdict
    if pair.more_samples is not None:
        return f"{CANNOT_TELL}; about {pair.more_samples:,} more samples each would settle it"
    return f"{CANNOT_TELL}; {'too few samples to say how many more' if pair.clusters < 2 else 'no difference so far'}"


def _print_ratings(ratings: Ratings) -> None:
    _heading(f"{ratings.title}: Bradley-Terry ratings from wins, draws and losses")
    print_table(
        [
            {
                "player": r.player,
                "rating": round(r.rating),
                "interval": f"{r.low:.0f} to {r.high:.0f}",
                "games": r.games,
            }
            for r in ratings.ratings
        ]
    )


def _print_judges(effect: JudgeEffect) -> None:
    _heading(f"{effect.title}: {effect.figure} by judge, on {effect.instances} shared instances")
    players = next(iter(effect.values.values()))
    print_table([{"model": name, **{judge: own[name] for judge, own in effect.values.items()}} for name in players])
    print_line(f"The judge moves a model's {effect.figure} by up to {effect.largest_shift:.3f}.")
    if not math.isnan(effect.kendall_tau):
        print_line(f"Kendall's tau between the judges' rankings is at least {effect.kendall_tau:.2f}.")
    for first, second in effect.reversed_pairs:
        print_line(f"The order of {first} and {second} depends on the judge.")


def _heading(text: str) -> None:
    click.echo()
    print_line(text, bold=True)


def _interval(low: float, high: float) -> str:
    return "none" if math.isnan(low) else f"{low:.3f} to {high:.3f}"
