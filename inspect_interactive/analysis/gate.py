"""Whether a new player is shown to be worse than its baseline."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import Literal

from inspect_ai.log import EvalLog, read_eval_log

from .entrants import Entrants
from .figures import Direction, direction_of, usual_direction
from .gauges import Gauge, gauge_of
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
    verdict: Literal["worse", "incomplete", "not_shown_worse"]
    """`incomplete` where the missing results could have made it `worse`."""


@dataclass(frozen=True)
class Gap:
    """A task or a log for which there is no check."""

    title: str
    reason: str
    blocks: bool
    """It could hide a loss, so the gate cannot pass."""


@dataclass(frozen=True)
class Gate:
    verdict: Literal["worse", "incomplete", "not_shown_worse", "nothing_to_compare"]
    checks: list[Check]
    not_compared: list[Gap]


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
    least_p: float
    """What `p` might have been, had no result been missing."""


def gate(
    entered: Sequence[Entrants],
    baseline: Collection[Run],
    figures: Mapping[str, Direction | None],
    margins: Mapping[str, float],
    lost: Sequence[Gap] = (),
) -> Gate:
    """`figures` may say which way is better, and `margins` are by task. Raises `ValueError`."""
    tasks = {_short_name(entrants) for entrants in entered}
    if unknown := sorted(margins.keys() - tasks - {EVERY_TASK}):
        raise ValueError(f"--margin names the task {unknown[0]!r}. Choose from: {', '.join(sorted(tasks))}.")
    found = [item for entrants in entered for item in _matches(entrants, baseline, figures, margins)]
    matches = [item for item in found if isinstance(item, _Match)]
    gaps = list(dict.fromkeys([*lost, *(item for item in found if isinstance(item, Gap))]))
    checks = list(map(_check, matches, holm([own.p for own in matches]), holm([own.least_p for own in matches])))
    verdicts = {check.verdict for check in checks}
    if not checks:
        return Gate("nothing_to_compare", checks, gaps)
    if "worse" in verdicts:
        return Gate("worse", checks, gaps)
    incomplete = "incomplete" in verdicts or any(gap.blocks for gap in gaps)
    return Gate("incomplete" if incomplete else "not_shown_worse", checks, gaps)


def lost_logs(skipped: Mapping[str, str], runs: Sequence[Run]) -> list[Gap]:
    """Of one side's skipped paths, each with its reason, those that held or should have held a run that `runs` lack."""
    gaps = []
    for path, reason in skipped.items():
        try:
            header = read_eval_log(path, header_only=True)
        except Exception:  # A broken archive can raise nearly anything.
            # A folder of logs may hold other JSON, such as this gate's own output.
            gaps += [] if path.endswith(".json") else [Gap(path, reason, blocks=True)]
            continue
        ours = header.eval.task.startswith("inspect_interactive/") or any(run.task == header.eval.task for run in runs)
        if ours and not any(_replaces(run.header, header) for run in runs):
            gaps.append(Gap(path, reason, blocks=True))
    return gaps


def _replaces(finished: EvalLog, skipped: EvalLog) -> bool:
    """A retry leaves the failed log beside its own, and a merge its shards. An earlier run stands for no later one."""
    one, other = ((own.task, own.task_args, own.model, own.model_roles) for own in (finished.eval, skipped.eval))
    ended, began = map(
        datetime.fromisoformat, (finished.stats.completed_at or finished.eval.created, skipped.eval.created)
    )
    return (one == other or finished.eval.task_id == skipped.eval.task_id) and ended >= began


def _matches(
    entrants: Entrants, baseline: Collection[Run], figures: Mapping[str, Direction | None], margins: Mapping[str, float]
) -> Iterator[_Match | Gap]:
    title, margin = entrants.pool.title, margins.get(_short_name(entrants), margins.get(EVERY_TASK, 0.0))
    news, olds = _sides(entrants, baseline)
    pairings = _pairings(entrants, news, olds)
    for old in (name for name in olds if all(name != paired for _, paired in pairings)):
        yield Gap(title, f"{old} has no new run to meet", blocks=False)
    for new in (name for name in news if all(name != paired for paired, _ in pairings)):
        yield Gap(title, f"{new} has no baseline to meet", blocks=False)
    for figure, stated in (figures or {entrants.compared_by: None}).items():
        gauge = gauge_of(entrants, figure)
        better = stated or direction_of(figure, entrants.traits, entrants.compared_by) or usual_direction(figure)
        if gauge and better is None:
            raise ValueError(f"Say which way {figure} is better: --figure {figure}:higher or --figure {figure}:lower.")
        for new, old in pairings:
            if not (gauge and gauge.instances(old)):
                scored = any(result.figures for result in entrants.results[old])
                yield Gap(title, f"{old} has no {figure if scored else 'result'}", blocks=not scored)
            elif not (better and gauge.instances(new) and (change := gauge.lead(new, old)).instances):
                yield Gap(title, f"{new} has no {figure} on the instances of {old}", blocks=True)
            else:
                sides = (old, new) if better == "higher" else (new, old)
                p = _p_of_loss(gauge, *sides, margin)
                completions = gauge.completions(*sides) if change.missing else [gauge]
                least_p = min(
                    (p if own is gauge else _p_of_loss(own, *sides, margin) for own in completions), default=0
                )
                yield _Match(entrants, figure, better, margin, new, old, change, p, least_p)


def _p_of_loss(gauge: Gauge, higher: str, lower: str, margin: float) -> float:
    loss = gauge.lead(higher, lower, margin)
    return loss.p if loss.estimate.low > margin else 1.0


def _sides(entrants: Entrants, baseline: Collection[Run]) -> tuple[list[str], list[str]]:
    """The new players and the baseline's. A scripted player that was run beside a side's model is neither."""
    players = {name: runs for name, runs in entrants.pool.players.items() if name.startswith(str(runs[0].name))}
    new, old = ([name for name, runs in players.items() if {r in baseline for r in runs} == {side}] for side in (0, 1))
    return new, old


def _pairings(entrants: Entrants, new: Sequence[str], old: Sequence[str]) -> list[tuple[str, str]]:
    """The one player of each side; or where a side has several, those that are the same model."""
    players = entrants.pool.players
    pairs = [(a, b) for a in new for b in old]
    if len(pairs) == 1:
        return pairs
    same_label = [(a, b) for a, b in pairs if a.partition(": ")[2] == b.partition(": ")[2] != ""]
    return same_label or [(a, b) for a, b in pairs if players[a][0].model == players[b][0].model]


def _check(match: _Match, corrected: float, least: float) -> Check:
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
        verdict="worse"
        if corrected < ALPHA
        else "incomplete"
        if change.missing and least < ALPHA
        else "not_shown_worse",
    )


def _short_name(entrants: Entrants) -> str:
    return entrants.pool.task.removeprefix("inspect_interactive/")
