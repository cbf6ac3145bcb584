"""A pool with each player's results."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

from ..core import Traits
from .figures import ACCURACY, FORCED_RATE, HORIZON
from .logs import DamagedLog, Run, Skip
from .paired import Sheet
from .pools import Pool
from .results import Result, results_of

Results = Mapping[Run, Sequence[Result]]


def read_results(runs: Sequence[Run], skip: Skip) -> dict[Run, list[Result]]:
    """Without the damaged logs. A run in which nothing has a score stays, so that its missing results are counted."""
    results = {}
    for run in runs:
        try:
            # Reading the traits may open a sample, so damage shows here and not later.
            results[run], _ = results_of(run), run.traits
        except DamagedLog as damage:
            skip(run.path, str(damage))
    return results


def forced_rate(results: Sequence[Result]) -> float | None:
    """The share of moves that the game made for the player, in a game that does so."""
    return _rate(results, FORCED_RATE)


def forfeit_rate(results: Sequence[Result]) -> float | None:
    """The share of games that the player left unfinished, in a game that counts those as lost."""
    return _rate(results, "forfeit_rate")


def _rate(results: Sequence[Result], figure: str) -> float | None:
    sheet = Sheet.of(results, figure)
    return sheet.estimate().value if sheet.values else None


@dataclass(frozen=True, eq=False)
class Entrants:
    pool: Pool
    results: dict[str, list[Result]]
    """By player, of the clean samples."""

    @classmethod
    def of(cls, pool: Pool, results: Results) -> "Entrants":
        by_player = {name: [own for run in runs for own in results[run]] for name, runs in pool.players.items()}
        return cls(pool, {name: [r for r in own if r.condition == "clean"] for name, own in by_player.items()})

    @cached_property
    def traits(self) -> Traits:
        return self.pool.runs[0].traits

    @cached_property
    def compared_by(self) -> str:
        """The figure that says who is better."""
        if self.pool.adaptive:
            return HORIZON
        scored = [result for own in self.results.values() for result in own if result.headline]
        if any(self.traits.compare_by in result.figures for result in scored):
            return str(self.traits.compare_by)
        return next((result.headline for result in scored if result.headline), ACCURACY)

    @property
    def prints_horizon(self) -> bool:
        """The task reports a horizon beside the figure by which it is compared."""
        return self.has_levels and not self.pool.adaptive and self.pool.runs[0].has_scorer(HORIZON)

    @cached_property
    def has_levels(self) -> bool:
        """Its instances are won or lost, and are of several levels."""
        results = [result for own in self.results.values() for result in own]
        levels = {result.level for result in results}
        return self.pool.runs[0].solvable and None not in levels and (len(levels) > 1 or self.pool.adaptive)
