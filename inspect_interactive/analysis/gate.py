"""Whether a new player is shown to be worse than its baseline."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Literal

from .entrants import Entrants
from .figures import Direction, direction_of
from .gauges import gauge_of
from .logs import Run
from .paired import ALPHA, Difference, holm

EVERY_TASK = ""


@dataclass(frozen=True)
class Check:
    """One figure of one task. The difference is the new player's figure less the baseline's."""

    title: str
    figure: str
    better: Direction
    margin: float
    new: str
    baseline: str
    new_value: float
    baseline_value: float
    difference: float
    low: float
    high: float
    p_corrected: float
    """Of the new player being worse by no more than the margin."""
    instances: int
    missing: int
    verdict: Literal["worse", "not_shown_worse"]


@dataclass(frozen=True)
class Gate:
    verdict: Literal["worse", "not_shown_worse", "nothing_to_compare"]
    checks: list[Check]
    not_compared: list[str]
    """The titles of the pools for which there is no check."""


@dataclass(frozen=True)
class _Match:
    entrants: Entrants
    figure: str
    better: Direction
    margin: float
    new: str
    baseline: str
    change: Difference
    p: float


def gate(
    entered: Sequence[Entrants],
    baseline: Collection[Run],
    figures: Mapping[str, Direction | None],
    margins: Mapping[str, float],
) -> Gate:
    """`figures` may say which way is better, and `margins` are by task. Raises `ValueError`."""
    tasks = {_short_name(entrants) for entrants in entered}
    if unknown := sorted(margins.keys() - tasks - {EVERY_TASK}):
        raise ValueError(f"--margin names the task {unknown[0]!r}. Choose from: {', '.join(sorted(tasks))}.")
    matches = [match for entrants in entered for match in _matches(entrants, baseline, figures, margins)]
    checks = [_check(match, p) for match, p in zip(matches, holm([match.p for match in matches]), strict=True)]
    not_compared = [own.pool.title for own in entered if all(match.entrants is not own for match in matches)]
    if not checks:
        return Gate("nothing_to_compare", checks, not_compared)
    return Gate("worse" if any(own.verdict == "worse" for own in checks) else "not_shown_worse", checks, not_compared)


def _matches(
    entrants: Entrants, baseline: Collection[Run], figures: Mapping[str, Direction | None], margins: Mapping[str, float]
) -> Iterator[_Match]:
    margin = margins.get(_short_name(entrants), margins.get(EVERY_TASK, 0.0))
    for figure, stated in (figures or {entrants.compared_by: None}).items():
        if (gauge := gauge_of(entrants, figure)) is None:
            continue
        better = stated or direction_of(figure, entrants.traits, entrants.compared_by)
        if better is None:
            raise ValueError(f"Say which way {figure} is better: --figure {figure}:higher or --figure {figure}:lower.")
        for new, old in _pairings(entrants, baseline):
            if gauge.instances(new) and gauge.instances(old) and (change := gauge.lead(new, old)).instances:
                loss = gauge.lead(old, new, margin) if better == "higher" else gauge.lead(new, old, margin)
                p = loss.p if loss.estimate.low > margin else 1.0
                yield _Match(entrants, figure, better, margin, new, old, change, p)


def _pairings(entrants: Entrants, baseline: Collection[Run]) -> list[tuple[str, str]]:
    """The one player of each side; or where a side has several, those that are the same model."""
    players = entrants.pool.players
    sides = [[name for name, runs in players.items() if {run in baseline for run in runs} == {old}] for old in (0, 1)]
    # A baseline that was run beside a named model keeps its own name.
    new, old = ([name for name in side if name.startswith(str(players[name][0].name))] or side for side in sides)
    if len(new) == len(old) == 1:
        return [(new[0], old[0])]
    pairs = [(a, b) for a in new for b in old]
    same_label = [(a, b) for a, b in pairs if a.partition(": ")[2] == b.partition(": ")[2] != ""]
    return same_label or [(a, b) for a, b in pairs if players[a][0].model == players[b][0].model]


def _check(match: _Match, corrected: float) -> Check:
    change = match.change
    return Check(
        match.entrants.pool.title,
        match.figure,
        match.better,
        match.margin,
        match.new,
        match.baseline,
        change.first,
        change.second,
        *change.estimate[:3],
        p_corrected=corrected,
        instances=change.instances,
        missing=change.missing,
        verdict="worse" if corrected < ALPHA else "not_shown_worse",
    )


def _short_name(entrants: Entrants) -> str:
    return entrants.pool.task.removeprefix("inspect_interactive/")
