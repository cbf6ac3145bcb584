"""Leaderboards of two-seat games, by what each game is played for."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import combinations
from typing import Literal

from ..core import stats
from ..solvers.names import model_settings, with_settings
from .contests import CANNOT_TELL
from .entrants import Entrants, forced_rate, forfeit_rate
from .facets import grouped
from .figures import unit_of
from .paired import ALPHA, Sheet, placings
from .pools import Pool
from .ratings import Encounter, Rating, bradley_terry
from .results import Result

_POINTS = "points"


@dataclass(frozen=True)
class Lead:
    """`first` less `second`, in their games with each other and with the opponents that both met."""

    first: str
    second: str
    difference: float
    low: float
    high: float
    p: float
    clusters: int
    missing: int
    p_corrected: float = 1.0
    winner: str | None = None
    verdict: str = CANNOT_TELL
    remark: str = ""
    """Where the verdict is open, why."""

    def judged(self, corrected: float) -> "Lead":
        if corrected < ALPHA:
            return replace(self, p_corrected=corrected, winner=self.first, verdict=f"{self.first} is better")
        remark = "the lead does not survive the correction for all comparisons" if self.p < ALPHA else ""
        if self.clusters < stats.FEWEST_CLUSTERS:
            remark = f"a verdict takes {stats.FEWEST_CLUSTERS} independent results, and these are {self.clusters}"
        elif self.missing:
            remark = f"{self.missing:,} of their results are missing; play those again"
        return replace(self, p_corrected=corrected, remark=remark)


@dataclass(frozen=True)
class Ratings:
    """Best first."""

    title: str
    task: str
    method: Literal["bradley_terry", "mean_against_the_field"]
    unit: str
    ratings: list[Rating]
    pairs: list[Lead]
    """Empty where all met the same opponents, since the task's own table tests those."""

    def judged(self, corrected: Iterator[float]) -> "Ratings":
        """Takes one corrected p-value for each of the pairs."""
        return replace(self, pairs=[pair.judged(next(corrected)) for pair in self.pairs])

    @property
    def description(self) -> str:
        if self.method == "bradley_terry":
            return "Bradley-Terry ratings from wins, draws and losses"
        return f"payoff{f' in {self.unit}' if self.unit else ''}, as a mean over the opponents"


def leaderboard(entrants: Entrants, one_pool: bool) -> Ratings | str | None:
    """Of runs that may differ in their opponents. A string says why there is none; None means that none is needed."""
    pool, players = entrants.pool, _players_by_seat_name(entrants.pool)
    if not any(own.opponent for results in entrants.results.values() for own in results):
        return None
    met = {name: _with_opponents(results, players) for name, results in entrants.results.items()}
    rivals = {name: {own.opponent for own in results} - {name} for name, results in met.items()}
    if not any(rivals.values()) or (len(met) < 2 and not pool.runs[0].header.eval.model_roles):
        return None
    if entrants.traits.played_to_win:
        return _by_wins(pool, {_bare(name): results for name, results in met.items()}, one_pool)
    if one_pool:
        return None  # Its own table ranks them.
    with_self = all(any(own.opponent == name for own in results) for name, results in met.items())
    field = {rival for own in rivals.values() for rival in own if all(rival in {name, *rivals[name]} for name in met)}
    if not all(own & field for own in rivals.values()):
        return f"{pool.title}: no leaderboard, since the players did not meet the same opponents."
    figure = entrants.compared_by
    faced = {
        _bare(name): [
            replace(own, opponent=_bare(own.opponent))
            for own in results
            if own.opponent in field and (with_self or own.opponent != name)
        ]
        for name, results in met.items()
    }
    places = placings({name: _weighed(results, figure) for name, results in faced.items()})
    ratings = [_against(name, faced[name], figure) for name in sorted(faced, key=lambda name: -places[name])]
    unit, pairs = unit_of(figure, entrants.traits), _leads({own.player: faced[own.player] for own in ratings}, figure)
    return Ratings(pool.title, pool.task, "mean_against_the_field", unit, ratings, pairs)


def _by_wins(pool: Pool, met: Mapping[str, Sequence[Result]], one_pool: bool) -> Ratings | str:
    games = [Encounter(name, _bare(own.opponent), own.outcome, own.cluster) for name in met for own in met[name]]
    if not (ratings := bradley_terry(games)):
        return f"{pool.title}: no ratings, since no chain of games links all the players."
    ratings = [replace(own, forfeit_rate=forfeit_rate(met.get(own.player, ()))) for own in ratings]
    pairs = [] if one_pool else leads_in(games, [own.player for own in ratings if own.player in met])
    return Ratings(pool.title, pool.task, "bradley_terry", "Elo", ratings, pairs)


def leads_in(games: Sequence[Encounter], players: Sequence[str]) -> list[Lead]:
    """In points a game, from whichever seat."""
    sides: dict[str, list[Result]] = {name: [] for name in players}
    for player, opponent, outcome, cluster in games:
        for name, rival, points in ((player, opponent, outcome), (opponent, player, 1 - (outcome or 0))):
            figures = {} if outcome is None else {_POINTS: (points or 0.0, 1.0)}
            if name in sides and name != rival:
                result = Result(cluster, cluster, "clean", {}, _POINTS, figures, rival, bounds={_POINTS: (0, 1)})
                sides[name].append(result)
    # A game between the two is a result of each, and is missing once.
    missing = [{game.player, game.opponent} for game in games if game.outcome is None]
    return [
        replace(lead, missing=sum(lead.first in own or lead.second in own for own in missing))
        for lead in _leads(sides, _POINTS)
    ]


def _leads(faced: Mapping[str, Sequence[Result]], figure: str) -> list[Lead]:
    """Each pair that can be compared, with the one that is ahead first."""
    leads = []
    for a, b in combinations(faced, 2):
        lead = _lead(a, b, faced, figure)
        if lead.clusters:
            leads.append(_lead(b, a, faced, figure) if lead.difference < 0 else lead)
    return leads


def _lead(first: str, second: str, faced: Mapping[str, Sequence[Result]], figure: str) -> Lead:
    """Paired on the deals or openings, since the games that share one are not independent."""

    def meeting(own: Result) -> tuple[str | None, str]:
        return None if own.opponent in (first, second) else own.opponent, own.cluster

    common = set(map(meeting, faced[first])) & set(map(meeting, faced[second]))
    ahead, behind = (
        _weighed(sorted((r for r in faced[name] if meeting(r) in common), key=lambda r: r.cluster), figure)
        for name in (first, second)
    )
    pairs = list(zip(ahead.by_cluster, behind.by_cluster, strict=True))
    found, p = stats.paired(pairs, bounds=stats.widest([ahead.bounds, behind.bounds]))
    return Lead(first, second, *found[:3], p, found.clusters, ahead.missing + behind.missing)


def _against(name: str, results: Sequence[Result], figure: str) -> Rating:
    sheet = _weighed(results, figure)
    # An opponent against which some results are missing weighs no less for that.
    value = _weighed([own for own in results if own.figures], figure).estimate().value
    ends, games = sheet.estimate()[1:3], len(results) - sheet.missing
    return Rating(name, value, *ends, games, sheet.missing, forced_rate(results), forfeit_rate(results))


def _weighed(results: Sequence[Result], figure: str) -> Sheet:
    """Each opponent weighs the same, however long the matches against it were. Each match is an instance."""
    lengths = {
        opponent: len(matches) * stats.mean(own.figures[figure][1] for own in matches if own.figures)
        for opponent, matches in grouped(results, lambda own: own.opponent).items()
    }
    weighed = []
    for number, own in enumerate(results):
        length = lengths[own.opponent]
        figures = {figure: (own.figures[figure][0] / length, own.figures[figure][1] / length)} if own.figures else {}
        weighed.append(replace(own, pair=str(number), figures=figures))
    return Sheet.of(weighed, figure)


def _with_opponents(results: Sequence[Result], players: Mapping[str, str]) -> list[Result]:
    """A missing result has only its label to say whom it was to meet."""
    named = ((own, own.opponent if own.figures else own.labels.get("opponent")) for own in results)
    return [replace(own, opponent=players.get(rival, rival)) for own, rival in named if rival]


def _players_by_seat_name(pool: Pool) -> dict[str, str]:
    """The players, under the names that they have as opponents. A name that fits two players is left out."""
    seats = {
        (seat, name)
        for name, runs in pool.players.items()
        for spec in (run.header.eval for run in runs)
        for seat in (
            with_settings(spec.model, model_settings(spec.model_generate_config, spec.model_args)),
            _bare(spec.model),
            spec.model,
        )
    }
    claims = Counter(seat for seat, _ in seats)
    return {seat: name for seat, name in seats if claims[seat] == 1}


def _bare(name: str | None) -> str:
    """A scripted strategy is one player, whichever seat it had."""
    return str(name).removeprefix("scripted/")
