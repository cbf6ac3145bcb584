"""Players against each other: differences, leaderboards, ratings, and how much the judge matters."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from .contests import Contest, FigureTable
from .entrants import Entrants, Results
from .figures import HORIZON, Direction
from .gauges import figure_names, gauge_of
from .judges import JudgeEffect, judge_effects
from .paired import holm
from .pools import JUDGE, OPPONENTS, Pool, pools_of, refusals
from .summary import Summary, summary_of
from .tournaments import Ratings, leaderboard


@dataclass
class Comparison:
    summary: Summary
    tables: list[FigureTable] = field(default_factory=list)
    ratings: list[Ratings] = field(default_factory=list)
    judges: list[JudgeEffect] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)

    @property
    def empty(self) -> bool:
        return not (any(table.pairs for table in self.tables) or self.ratings or self.judges)


def entrants_of(results: Results) -> list[Entrants]:
    return [Entrants.of(pool, results) for pool in pools_of(list(results))]


def check_figures(entered: Sequence[Entrants], figures: Sequence[str]) -> None:
    """Raises `ValueError` for a figure that no pool has."""
    known = sorted({name for entrants in entered for name in figure_names(entrants)}) if figures else []
    if unknown := [name for name in figures if name not in known]:
        raise ValueError(f"These logs have no figure {unknown[0]!r}. Choose from: {', '.join(known)}.")


def compare(results: Results, figures: Mapping[str, Direction | None] | None = None) -> Comparison:
    """Compare the clean samples, by default on each task's own figure. `figures` may say which way is better."""
    runs, entered, figures = list(results), entrants_of(results), figures or {}
    check_figures(entered, list(figures))
    notes = refusals([entrants.pool for entrants in entered])
    tournaments: list[tuple[Pool, Ratings]] = []
    for family in pools_of(runs, ignoring=OPPONENTS):
        found = leaderboard(Entrants.of(family, results), any(own.pool.runs == family.runs for own in entered))
        if isinstance(found, Ratings):
            tournaments.append((family, found))
        elif found:
            notes.append(found)
    rated = {run for family, _ in tournaments for run in family.runs}
    players = {name for entrants in entered for name in entrants.pool.players}
    contests = []
    for entrants in entered:
        pool = entrants.pool
        notes += _repeats(entrants, results) + _reducers(pool)
        if len(pool.players) < 2 <= len(players) and pool.runs[0] not in rated:
            notes.append(f"{pool.title}: only {next(iter(pool.players))} played it.")
        for figure in dict.fromkeys(figures or _default_figures(entrants)):
            if gauge := gauge_of(entrants, figure):
                contests.append(Contest(entrants, figure, gauge, figures.get(figure)))
                notes += contests[-1].gaps()
            elif pool.adaptive:
                notes.append(f"{pool.title}: each player met levels of its own, so only horizon can be compared.")
            elif figures:
                notes.append(f"{pool.title}: it has no {figure}.")
            else:
                notes.append(f"{pool.title}: all {sum(map(len, entrants.results.values()))} results are missing.")
    p_values = [found.p for contest in contests for found in contest.leads.values()]
    p_values += [pair.p for _, ratings in tournaments for pair in ratings.pairs]
    corrected = iter(holm(p_values))
    tables = [contest.table({key: next(corrected) for key in contest.leads}, len(p_values)) for contest in contests]
    tournaments = [(family, ratings.judged(corrected)) for family, ratings in tournaments]
    return Comparison(
        summary_of(entered, tables, tournaments),
        [table for table in tables if len(table.leaderboard) > 1],
        [ratings for _, ratings in tournaments],
        judge_effects(entered, pools_of(runs, ignoring=[JUDGE])),
        list(dict.fromkeys(notes)),
    )


def _default_figures(entrants: Entrants) -> list[str]:
    return [entrants.compared_by, *([HORIZON] if entrants.prints_horizon else [])]


def _reducers(pool: Pool) -> list[str]:
    return [
        f"{pool.title}: the log of {name} reduces epochs by {reducer}. The figures here are their mean."
        for name, runs in pool.players.items()
        for run in runs
        for reducer in run.header.eval.config.epochs_reducer or ()
        if reducer != "mean"
    ]


def _repeats(entrants: Entrants, results: Results) -> list[str]:
    """New weights behind an old name and address leave no trace in a log, but for this."""
    notes = []
    for name, runs in entrants.pool.players.items():
        pairs = [pair for run in runs for pair in {result.pair for result in results[run]}]
        if len(pairs) > len(set(pairs)) and runs[0].name is None and not name.startswith("scripted/"):
            notes.append(
                f"{entrants.pool.title}: {len(runs)} logs of {name} repeat instances, and count as epochs of one "
                "player. If they are two, name them: old=LOGS new=LOGS."
            )
    return notes
