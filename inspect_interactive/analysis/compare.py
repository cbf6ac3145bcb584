"""Players against each other: differences, leaderboards, ratings, and how much the judge matters."""

import itertools
import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from .logs import DamagedLog, Run, Skip
from .paired import ALPHA, Difference, Sheet, difference, holm, shared
from .pools import JUDGE, OPPONENTS, Pool, pools_of, refusals
from .ratings import Encounter, Rating, bradley_terry
from .results import Result, results_of

CANNOT_TELL = "cannot tell yet"
_BESIDE_THE_HEADLINE = "query_quality"

Results = Mapping[str, Sequence[Result]]
"""By the path of their run."""


@dataclass(frozen=True)
class Pair:
    """`first` has the higher figure."""

    first: str
    second: str
    difference: float
    low: float
    high: float
    p: float
    p_corrected: float
    instances: int
    clusters: int
    verdict: str
    more_samples: int | None
    """For each player, where the verdict is open and there is a difference to extrapolate from."""


@dataclass(frozen=True)
class Standing:
    player: str
    value: float
    low: float
    high: float
    instances: int
    unscored: int
    best_rank: int
    worst_rank: int


@dataclass(frozen=True)
class FigureTable:
    """One figure of one pool."""

    title: str
    task: str
    setup: dict[str, str]
    figure: str
    leaderboard: list[Standing]
    pairs: list[Pair]


@dataclass(frozen=True)
class Ratings:
    title: str
    ratings: list[Rating]


@dataclass(frozen=True)
class JudgeEffect:
    """The same players and instances under several judges."""

    title: str
    figure: str
    instances: int
    values: dict[str, dict[str, float]]
    """By judge, then by player."""
    largest_shift: float
    kendall_tau: float
    """The least between any two judges' rankings."""
    reversed_pairs: list[tuple[str, str]]


@dataclass
class Comparison:
    tables: list[FigureTable] = field(default_factory=list)
    ratings: list[Ratings] = field(default_factory=list)
    judges: list[JudgeEffect] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)

    @property
    def empty(self) -> bool:
        return not (self.tables or self.ratings or self.judges)


def compare(runs: Sequence[Run], skip: Skip, figures: Sequence[str] = ()) -> Comparison:
    """Compare the clean samples. By default the figures are each task's headline and the quality of the queries."""
    return compare_results(runs, _read(runs, skip), figures)


def compare_results(runs: Sequence[Run], results: Results, figures: Sequence[str] = ()) -> Comparison:
    """The same, from results that have been read. A run without a score takes no part."""
    runs = [run for run in runs if any(result.headline for result in results.get(run.path, ()))]
    known = sorted({name for own in results.values() for result in own for name in result.figures})
    if unknown := [name for name in figures if name not in known]:
        raise ValueError(f"These logs have no figure {unknown[0]!r}. Choose from: {', '.join(known)}.")
    pools = pools_of(runs)
    comparison = Comparison(notes=refusals(pools))
    contests = []
    for pool in pools:
        players = _by_player(pool, results)
        if len(players) < 2:
            comparison.notes.append(f"{pool.title}: only {next(iter(players))} played it.")
            continue
        for figure in dict.fromkeys(figures or [_headline(players), _BESIDE_THE_HEADLINE]):
            contest = _Contest(pool, players, figure, ranked=not figures)
            if contest.differences:
                contests.append(contest)
            if figure in (*figures, _headline(players)):
                comparison.notes += contest.gaps()
    p_values = [found.p for contest in contests for found in contest.differences.values()]
    corrected = iter(holm(p_values))
    for contest in contests:
        comparison.tables.append(contest.table({key: next(corrected) for key in contest.differences}, len(p_values)))
    for pool in pools_of(runs, ignoring=OPPONENTS):
        _rate(pool, _by_player(pool, results), comparison)
    comparison.judges = _judge_effects(pools, pools_of(runs, ignoring=[JUDGE]), results)
    return comparison


class _Contest:
    """The players of a pool on one figure, before the correction that spans all tables."""

    def __init__(self, pool: Pool, players: Results, figure: str, ranked: bool) -> None:
        self._pool, self._players, self._figure = pool, players, figure
        self._word = "better" if ranked else "higher"
        sheets = {name: Sheet.of(results, figure) for name, results in players.items()}
        self._sheets = {name: sheet for name, sheet in sheets.items() if sheet.values}
        self.differences: dict[tuple[str, str], Difference] = {}
        for a, b in itertools.combinations(self._sheets, 2):
            found = difference(sheets[a], sheets[b])
            if found.estimate.value < 0:
                self.differences[b, a] = difference(sheets[b], sheets[a])
            elif found.instances:
                self.differences[a, b] = found

    def gaps(self) -> list[str]:
        """What could not be compared."""
        title, met = self._pool.title, set(map(frozenset, self.differences))
        without = [name for name in self._players if name not in self._sheets]
        strangers = [pair for pair in itertools.combinations(self._sheets, 2) if frozenset(pair) not in met]
        return [
            *([f"{title}: no clean sample of {', '.join(without)} has {self._figure}."] if without else []),
            *(f"{title}: {a} and {b} share no scored instance." for a, b in strangers),
        ]

    def table(self, corrected: Mapping[tuple[str, str], float], tests: int) -> FigureTable:
        pairs = [self._pair(*names, corrected[names], tests) for names in self.differences]
        settled = [pair for pair in pairs if pair.verdict != CANNOT_TELL]
        standings = []
        for name, sheet in zip(self._sheets, shared(list(self._sheets.values())), strict=True):
            estimate = sheet.estimate()
            unscored = sum(result.condition == "clean" and not result.figures for result in self._players[name])
            best = 1 + sum(pair.second == name for pair in settled)
            worst = len(self._sheets) - sum(pair.first == name for pair in settled)
            standings.append(Standing(name, *estimate[:3], len(sheet.values), unscored, best, worst))
        standings.sort(key=lambda standing: (-standing.value if standing.instances else 0, standing.best_rank))
        order = [standing.player for standing in standings]
        pairs.sort(key=lambda pair: (order.index(pair.first), order.index(pair.second)))
        return FigureTable(self._pool.title, self._pool.task, self._pool.setup, self._figure, standings, pairs)

    def _pair(self, first: str, second: str, corrected: float, tests: int) -> Pair:
        found, settled = self.differences[first, second], corrected < ALPHA
        verdict = f"{first} is {self._word}" if settled else CANNOT_TELL
        more = None if settled else found.more_instances(ALPHA / tests)
        value, low, high, _, clusters = found.estimate
        return Pair(first, second, value, low, high, found.p, corrected, found.instances, clusters, verdict, more)


def _read(runs: Sequence[Run], skip: Skip) -> dict[str, list[Result]]:
    results = {}
    for run in runs:
        try:
            own = results_of(run)
        except DamagedLog as damage:
            skip(run.path, str(damage))
            continue
        if any(result.headline for result in own):
            results[run.path] = own
        else:
            skip(run.path, "no sample has a score")
    return results


def _by_player(pool: Pool, results: Results) -> dict[str, list[Result]]:
    return {name: [result for run in runs for result in results[run.path]] for name, runs in pool.players.items()}


def _headline(players: Results) -> str:
    return next(result.headline for results in players.values() for result in results if result.headline)


def _rate(pool: Pool, players: Results, comparison: Comparison) -> None:
    # A scripted strategy is one player, whichever seat it had.
    games = [
        Encounter(name.removeprefix("scripted/"), r.opponent.removeprefix("scripted/"), r.outcome, r.cluster)
        for name, results in players.items()
        for r in results
        if r.condition == "clean" and r.opponent is not None and r.outcome is not None
    ]
    if len(players) < 2 or all(game.player == game.opponent for game in games):
        return
    if ratings := bradley_terry(games):
        comparison.ratings.append(Ratings(pool.title, ratings))
    else:
        comparison.notes.append(f"{pool.title}: no ratings, since no chain of games links all the players.")


def _judge_effects(pools: Sequence[Pool], but_for_the_judge: Sequence[Pool], results: Results) -> list[JudgeEffect]:
    effects = []
    for family in but_for_the_judge:
        judged = {
            pool.setup[JUDGE]: _by_player(pool, results)
            for pool in pools
            if pool.task == family.task
            and JUDGE in pool.setup
            and pool.setup == {**family.setup, JUDGE: pool.setup[JUDGE]}
        }
        names = [name for name in family.players if all(name in players for players in judged.values())]
        if len(judged) > 1 and names and (effect := _judge_effect(family.title, judged, names)):
            effects.append(effect)
    return effects


def _judge_effect(title: str, judged: Mapping[str, Results], names: Sequence[str]) -> JudgeEffect | None:
    from scipy.stats import kendalltau

    figure = _headline(next(iter(judged.values())))
    cells = list(itertools.product(judged, names))
    sheets = shared([Sheet.of(judged[judge][name], figure) for judge, name in cells])
    if not sheets[0].values:
        return None
    found = {cell: sheet.estimate().value for cell, sheet in zip(cells, sheets, strict=True)}
    values = {judge: {name: found[judge, name] for name in names} for judge in judged}
    columns = [list(column.values()) for column in values.values()]
    ranking = [column for column in columns if len(set(column)) > 1]
    taus = [float(kendalltau(a, b).statistic) for a, b in itertools.combinations(ranking, 2)]
    leads = {(a, b): [own[a] - own[b] for own in values.values()] for a, b in itertools.combinations(names, 2)}
    return JudgeEffect(
        title,
        figure,
        len(sheets[0].values),
        values,
        largest_shift=max(max(row) - min(row) for row in zip(*columns, strict=True)),
        kendall_tau=min(taus) if taus and len(ranking) == len(columns) else math.nan,
        reversed_pairs=[pair for pair, lead in leads.items() if min(lead) < 0 < max(lead)],
    )
