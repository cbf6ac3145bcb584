"""Leaderboards of two-seat games, by what each game is played for."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Literal

from ..solvers.names import model_settings, with_settings
from .entrants import Entrants, forced_rate, placing
from .facets import grouped
from .figures import unit_of
from .paired import Sheet
from .pools import Pool
from .ratings import Encounter, Rating, bradley_terry
from .results import Result


@dataclass(frozen=True)
class Ratings:
    """Best first."""

    title: str
    task: str
    method: Literal["bradley_terry", "mean_against_the_field"]
    unit: str
    ratings: list[Rating]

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
        games = [Encounter(_bare(name), _bare(r.opponent), r.outcome, r.cluster) for name in met for r in met[name]]
        if ratings := bradley_terry(games):
            return Ratings(pool.title, pool.task, "bradley_terry", "Elo", ratings)
        return f"{pool.title}: no ratings, since no chain of games links all the players."
    if one_pool:
        return None  # Its own table ranks them.
    with_self = all(any(own.opponent == name for own in results) for name, results in met.items())
    field = {rival for own in rivals.values() for rival in own if all(rival in {name, *rivals[name]} for name in met)}
    if not all(own & field for own in rivals.values()):
        return f"{pool.title}: no leaderboard, since the players did not meet the same opponents."
    ratings = [
        _against(name, [r for r in met[name] if r.opponent in field - (set() if with_self else {name})], entrants)
        for name in met
    ]
    ratings.sort(key=lambda own: -placing(own.rating, own.low, own.missing))
    return Ratings(
        pool.title, pool.task, "mean_against_the_field", unit_of(entrants.compared_by, entrants.traits), ratings
    )


def _against(name: str, results: Sequence[Result], entrants: Entrants) -> Rating:
    """Each opponent weighs the same, however long the matches against it were."""
    figure, weighed = entrants.compared_by, []
    for matches in grouped(results, lambda own: own.opponent).values():
        length = sum(own.figures[figure][1] for own in matches if figure in own.figures)
        for own in matches:
            figures = (
                {figure: (own.figures[figure][0] / length, own.figures[figure][1] / length)} if own.figures else {}
            )
            weighed.append(replace(own, pair=f"{own.opponent} {own.pair}", figures=figures))
    sheet = Sheet.of(weighed, figure)
    games = len(weighed) - sheet.missing
    return Rating(_bare(name), *sheet.estimate()[:3], games, sheet.missing, forced_rate(results))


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
