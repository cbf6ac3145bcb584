"""What `compare` finds, laid out for the terminal."""

import math
from collections.abc import Sequence

import click

from ..analysis.compare import Comparison
from ..analysis.contests import FigureTable, Pair, Standing
from ..analysis.gate import Gate
from ..analysis.judges import JudgeEffect
from ..analysis.ratings import Rating
from ..analysis.scale import Score
from ..analysis.suite_index import Index
from ..analysis.summary import Summary
from ..analysis.tournaments import Lead, Ratings
from ._tables import print_line, print_table

_LAPSES = {
    "forced_rate": "forced_rate is the share of moves that the game made for a player who gave no legal action.",
    "forfeit_rate": "forfeit_rate is the share of its own games that a player left unfinished, which count as lost.",
}


def print_summary(summary: Summary) -> None:
    if summary.sentence:
        print_line(summary.sentence, bold=True)
    if summary.missing:
        print_line(f"Missing results: {summary.missing:,}. Intervals and verdicts hold whatever they would have been.")


def print_index(index: Index, by_task: bool = True) -> None:
    if not index.players:
        return
    _heading(f"Index over {len(index.parts)} task{'s' * (len(index.parts) > 1)}")
    print_table([{"model": name, "index": _score(own), "missing": own.missing} for name, own in index.players.items()])
    if by_task:
        click.echo()
        print_table(
            [
                {
                    "task": part.title,
                    "weight": f"{part.weight:.0%}",
                    **{name: _score(part.scores[name]) for name in index.players},
                    "0 and 100": part.anchors,
                }
                for part in index.parts
            ]
        )
        print_line(index.method)


def print_comparison(comparison: Comparison) -> None:
    for table in comparison.tables:
        _print_figure(table)
    for effect in comparison.judges:
        _print_judges(effect)
    for ratings in comparison.ratings:
        _print_ratings(ratings)
    if tests := sum(len(own.pairs) for own in comparison.tables) + sum(len(own.pairs) for own in comparison.ratings):
        click.echo(f"\nIntervals are 95%. Each p is corrected (Holm) for the number of comparisons here: {tests}.")


def print_gate(gate: Gate) -> None:
    worse = list(dict.fromkeys(check.title for check in gate.checks if check.verdict == "worse"))
    tasks = len({check.title for check in gate.checks})
    if worse:
        print_line(f"Worse than the baseline on {len(worse)} of {tasks}: {', '.join(worse)}.", bold=True)
    elif gate.verdict == "incomplete":
        print_line("Cannot tell whether it is worse than the baseline: results are missing.", bold=True)
    elif gate.checks:
        print_line(f"Not shown to be worse than the baseline on any task ({tasks} compared).", bold=True)
    for gap in gate.not_compared:
        print_line(f"{'Could not compare' if gap.blocks else 'Left out'} {gap.title}: {gap.reason}.")
    if not gate.checks:
        return
    click.echo()
    several = len({(check.new, check.baseline) for check in gate.checks}) > 1
    print_table(
        [
            {
                "task": check.title,
                **({"model": check.new} if several else {}),
                "figure": check.figure + " (lower is better)" * (check.better == "lower"),
                "new": _number(check.new_value),
                "baseline": _number(check.baseline_value),
                "change": _number(check.difference),
                "interval": _interval(check.low, check.high),
                "margin": f"{check.margin:g}",
                "instances": check.instances,
                "missing": check.missing,
                "p": _p(check.p_corrected),
                "verdict": check.verdict.replace("_", " "),
            }
            for check in gate.checks
        ]
    )
    click.echo(f"\nIntervals are 95%. Each p is corrected (Holm) for the number of checks: {len(gate.checks)}.")


def _print_figure(table: FigureTable) -> None:
    remarks = "; ".join(filter(None, [table.unit, "lower is better" * (table.better == "lower")]))
    _heading(f"{table.title}: {table.figure}" + (f" ({remarks})" if remarks else ""))
    lapses = [name for name in _lapses(table.leaderboard) if name != table.figure]
    print_table(
        [
            {
                **({"rank": _rank(row)} if table.better else {}),
                "model": row.player,
                table.figure: _number(row.value),
                "interval": _interval(row.low, row.high, why_none=row.why_no_interval),
                "instances": row.instances,
                "missing": _missing(row),
                **{name: getattr(row, name) or 0.0 for name in lapses},
            }
            for row in table.leaderboard
        ]
    )
    if not table.better:
        print_line(f"This figure ranks nobody. To rank by it, give --figure {table.figure}:lower or :higher.")
    for name in lapses:
        print_line(_LAPSES[name])
    _print_pairs(table.pairs)


def _lapses(rows: Sequence[Standing | Rating]) -> list[str]:
    return [name for name in _LAPSES if any(getattr(row, name) for row in rows)]


def _print_pairs(pairs: Sequence[Pair | Lead], difference: str = "difference") -> None:
    if pairs:
        click.echo()
    print_table(
        [
            {
                "pair": f"{pair.first} - {pair.second}",
                difference: _number(pair.difference),
                "interval": _interval(pair.low, pair.high),
                "p": _p(pair.p_corrected),
                "verdict": "; ".join(filter(None, [pair.verdict, pair.remark])),
            }
            for pair in pairs
        ]
    )


def _print_ratings(ratings: Ratings) -> None:
    _heading(f"{ratings.title}: {ratings.description}")
    column, decimals = ("rating", 0) if ratings.method == "bradley_terry" else ("payoff", 3)
    lapses = _lapses(ratings.ratings)
    print_table(
        [
            {
                "player": row.player,
                column: _number(row.rating, decimals),
                "interval": _interval(row.low, row.high, decimals, "too few games differ, or too many are missing"),
                "games": row.games,
                "missing": row.missing,
                **{name: getattr(row, name) or 0.0 for name in lapses},
            }
            for row in ratings.ratings
        ]
    )
    for name in lapses:
        print_line(_LAPSES[name])
    _print_pairs(ratings.pairs, "points a game" if ratings.method == "bradley_terry" else "difference")


def _print_judges(effect: JudgeEffect) -> None:
    _heading(f"{effect.title}: {effect.figure} by judge, on {effect.instances} shared instances")
    players = next(iter(effect.values.values()))
    print_table([{"model": name, **{judge: own[name] for judge, own in effect.values.items()}} for name in players])
    if effect.missing:
        print_line(f"These figures leave out {effect.missing:,} missing results.")
    print_line(f"The judge moves a model's {effect.figure} by up to {effect.largest_shift:.3f}.")
    if not math.isnan(effect.kendall_tau):
        print_line(f"Kendall's tau between the judges' rankings is at least {effect.kendall_tau:.2f}.")
    for first, second in effect.reversed_pairs:
        print_line(f"The order of {first} and {second} depends on the judge.")


def _heading(text: str) -> None:
    click.echo()
    print_line(text, bold=True)


def _rank(row: Standing) -> str:
    return str(row.best_rank) if row.best_rank == row.worst_rank else f"{row.best_rank}-{row.worst_rank}"


def _missing(row: Standing) -> str:
    kinds = [f"{count} {kind}" for count, kind in ((row.unscored, "unscored"), (row.errored, "errored")) if count]
    return ", ".join(kinds) or "0"


def _score(score: Score) -> str:
    return f"{score.value:z.0f}" + (f" ({score.low:z.0f} to {score.high:z.0f})" if score.low < score.high else "")


def _p(p: float) -> str:
    return f"{p:.3f}" if p >= 0.001 else "<0.001"


def _number(value: float, decimals: int = 3) -> str:
    return "-" if math.isnan(value) else f"{value:z.{decimals}f}"


def _interval(low: float, high: float, decimals: int = 3, why_none: str = "") -> str:
    if math.isnan(low) and math.isnan(high):
        return f"none: {why_none}" if why_none else "none"
    if math.isnan(low) or math.isnan(high):
        return f"at most {_number(high, decimals)}" if math.isnan(low) else f"at least {_number(low, decimals)}"
    return f"{_number(low, decimals)} to {_number(high, decimals)}"
