"""The players of one pool on one figure: a leaderboard, and a verdict on each pair."""

import itertools
import math
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Literal

from ..core import stats
from .entrants import Entrants, forced_rate, forfeit_rate
from .figures import HORIZON, Direction, direction_of, unit_of
from .gauges import Gauge
from .paired import ALPHA, FEWEST_TO_FORECAST, Difference

CANNOT_TELL = "cannot tell yet"


@dataclass(frozen=True)
class Pair:
    """`first` is ahead: it has the better figure, or the higher one in a table that does not say who is better."""

    first: str
    second: str
    difference: float
    low: float
    high: float
    p: float
    p_corrected: float
    instances: int
    clusters: int
    missing: int
    outcome: Literal["better", "higher", "undecided"]
    winner: str | None
    """Only where the outcome is `better`."""
    verdict: str
    more_samples: int | None
    """For each player, where the verdict is open and a forecast can be made."""
    remark: str
    """Where the verdict is open: what would settle it, or why nothing can be said."""


@dataclass(frozen=True)
class Standing:
    """A player's figure over all of its own instances, as in its log."""

    player: str
    value: float
    low: float
    high: float
    why_no_interval: str
    instances: int
    missing: int
    """Episodes without a result: the `unscored` and the `errored`."""
    unscored: int
    errored: int
    forced_rate: float | None
    """In games that move for a player who gives no legal action, the share of such moves."""
    forfeit_rate: float | None
    """In games that such a player loses, the share of games that it left unfinished."""
    best_rank: int | None
    worst_rank: int | None
    """None in a table that does not say who is better."""


@dataclass(frozen=True)
class FigureTable:
    """One figure of one pool."""

    title: str
    task: str
    setup: dict[str, str]
    figure: str
    unit: str
    better: Direction | None
    decisive: bool
    """It is the figure by which the task is compared."""
    leaderboard: list[Standing]
    pairs: list[Pair]


class Contest:
    """A table before the correction that spans all tables."""

    def __init__(self, entrants: Entrants, figure: str, gauge: Gauge, stated: Direction | None = None) -> None:
        self.entrants, self.figure, self._gauge = entrants, figure, gauge
        self._decisive = figure == entrants.compared_by
        self._better = stated or direction_of(figure, entrants.traits, entrants.compared_by)
        self._sign = -1 if self._better == "lower" else 1
        self._estimates = {name: gauge.estimate(name) for name in entrants.results}
        self.leads: dict[tuple[str, str], Difference] = {}
        for a, b in itertools.combinations(filter(gauge.instances, entrants.results), 2):
            found = gauge.lead(a, b)
            if found.instances and self._sign * _middle(found.estimate) < 0:
                self.leads[b, a] = gauge.lead(b, a)
            elif found.instances:
                self.leads[a, b] = found

    def gaps(self) -> list[str]:
        """What could not be compared."""
        title, met = self.entrants.pool.title, set(map(frozenset, self.leads))
        scored = list(filter(self._gauge.instances, self.entrants.results))
        notes = [
            f"{title}: no clean sample of {name} has {self.figure}{f'; {missing} are missing' if missing else ''}."
            for name, results in self.entrants.results.items()
            if name not in scored
            for missing in [sum(not own.figures for own in results)]
        ]
        strangers = [pair for pair in itertools.combinations(scored, 2) if frozenset(pair) not in met]
        return notes + [f"{title}: {a} and {b} share no instance that gives {self.figure}." for a, b in strangers]

    def table(self, corrected: Mapping[tuple[str, str], float], tests: int) -> FigureTable:
        entrants, pool = self.entrants, self.entrants.pool
        pairs = [self._pair(*names, corrected[names], tests) for names in self.leads]
        standings = [self._standing(name, [pair for pair in pairs if pair.winner]) for name in entrants.results]
        standings = [row for row in standings if row.instances or row.missing]
        if self._better:
            placings = self._gauge.placings(self._sign)
            standings.sort(key=lambda row: (row.best_rank, -placings[row.player]))
        order = [standing.player for standing in standings]
        pairs.sort(key=lambda pair: (order.index(pair.first), order.index(pair.second)))
        unit = unit_of(self.figure, entrants.traits)
        about = pool.title, pool.task, pool.setup, self.figure, unit, self._better, self._decisive
        return FigureTable(*about, standings, pairs)

    def _standing(self, name: str, settled: list[Pair]) -> Standing:
        found, results = self._estimates[name], self.entrants.results[name]
        missing = [result for result in results if not result.figures]
        errored = sum(result.errored for result in missing)
        ranked = sum(map(bool, map(self._gauge.instances, self.entrants.results))) + (not self._gauge.instances(name))
        behind, ahead = (sum(getattr(pair, place) == name for pair in settled) for place in ("second", "first"))
        return Standing(
            name,
            *found[:3],
            why_no_interval=self._gauge.why_no_interval(found, len(missing)),
            instances=self._gauge.instances(name),
            missing=len(missing),
            unscored=len(missing) - errored,
            errored=errored,
            forced_rate=forced_rate(results),
            forfeit_rate=forfeit_rate(results),
            best_rank=1 + behind if self._better else None,
            worst_rank=ranked - ahead if self._better else None,
        )

    def _pair(self, first: str, second: str, corrected: float, tests: int) -> Pair:
        found, settled = self.leads[first, second], corrected < ALPHA
        word: Literal["better", "higher"] = "better" if self._better else "higher"
        more = None if settled else found.more_instances(ALPHA / tests)
        return Pair(
            first,
            second,
            *found.estimate[:3],
            p=found.p,
            p_corrected=corrected,
            instances=found.instances,
            clusters=found.estimate.clusters,
            missing=found.missing,
            outcome=word if settled else "undecided",
            winner=first if settled and self._better else None,
            verdict=f"{first} is {word}" if settled else CANNOT_TELL,
            more_samples=more,
            remark="" if settled else self._remark(found, more, tests),
        )

    def _remark(self, found: Difference, more: int | None, tests: int) -> str:
        if found.missing:
            return f"{found.missing:,} of their results are missing; play those again"
        corrected = f"the lead does not survive the correction for {tests} comparisons" if found.p < ALPHA else ""
        if more is not None:
            forecast = f"about {more:,} more samples each would probably settle it, if the lead is real"
            return "; ".join(filter(None, [corrected, forecast]))
        if why := self._gauge.why_no_interval(found.estimate, 0):
            return corrected or f"no interval, since {why}"
        if self.figure == HORIZON:
            return corrected or "the horizons need more episodes"
        too_few = found.estimate.clusters < FEWEST_TO_FORECAST
        return corrected or ("too few results to say how many would settle it" if too_few else found.why_no_forecast)


def _middle(found: stats.Estimate) -> float:
    """The value; or, where only bounds are known, one that has the sign that they show."""
    if not math.isnan(found.value):
        return found.value
    return found.high if found.high < 0 else 0.0
