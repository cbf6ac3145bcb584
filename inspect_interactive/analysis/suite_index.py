"""One number for a suite: on each task 0 is the floor player and 100 the reference, and the tasks weigh the same."""

import math
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from ..core import stats
from .anchors import Anchors
from .baselines import FEWEST_INSTANCES
from .entrants import Entrants
from .figures import direction_of
from .paired import Sheet
from .players import REFERENCE, contenders
from .pools import OPPONENTS, Pool

METHOD = (
    "On each task 0 is the scripted floor player and 100 the scripted reference, and no score goes beyond them. "
    "Tasks weigh the same. A missing result counts as 0."
)


class NoScale(Exception):
    """Why a task has no 0 and 100 here, so that no index can be given."""


class LeftOut(Exception):
    """Why a task has no 0 and 100 on these instances anywhere, so that the index is over the others."""


@dataclass(frozen=True)
class Score:
    """From 0 to 100, with a 95% interval."""

    value: float
    low: float
    high: float
    missing: int = 0


@dataclass(frozen=True)
class IndexPart:
    """One pool's share of the index."""

    title: str
    figure: str
    weight: float
    anchors: str
    """What 0 and 100 are."""
    scores: dict[str, Score]


@dataclass
class Index:
    players: dict[str, Score] = field(default_factory=dict)
    """Best first. Empty where the notes say why there is no index."""
    parts: list[IndexPart] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    method: str = METHOD


class Scale(NamedTuple):
    """The figures that score 0 and 100. One that was measured on only some of the instances has an interval."""

    floor: stats.Estimate
    reference: stats.Estimate


def index_of(entered: Sequence[Entrants], anchors_of: Callable[[Pool], Anchors]) -> Index:
    """Over the tasks that the models played, for each player that played them all."""
    index, suite = Index(), _suite(entered)
    index.notes += [f"{own.pool.title} is no part of the index." for own in entered if own not in suite]
    everyone = dict.fromkeys(name for own in suite for name in own.results)
    players = [name for name in everyone if all(name in own.results for own in suite)]
    if not players:
        several = len({own.pool.task for own in suite}) > 1
        return Index(notes=["No index: no player has logs of all these tasks."] if several else [])
    models = {name for own in suite for name in contenders(own.pool.players)}
    index.notes += [f"{name} has no index: it lacks some tasks." for name in everyone if name in models - {*players}]
    scored = []
    for entrants in suite:
        try:
            scored.append((entrants, *_scores(entrants, players, anchors_of(entrants.pool))))
        except LeftOut as reason:
            index.notes.append(f"{entrants.pool.title} is no part of the index: {reason}.")
        except NoScale as reason:
            return Index(notes=[f"No index: on {entrants.pool.title}, {reason}."])
    variants = Counter(entrants.pool.task for entrants, _, _ in scored)
    for entrants, anchors, scores in scored:
        weight = 1 / len(variants) / variants[entrants.pool.task]
        index.parts.append(IndexPart(entrants.pool.title, entrants.compared_by, weight, anchors, scores))
    totals = {name: combined([(part.weight, part.scores[name]) for part in index.parts]) for name in players if scored}
    index.players = dict(sorted(totals.items(), key=lambda item: -item[1].value))
    return index


def combined(parts: Sequence[tuple[float, Score]]) -> Score:
    """The weighted mean. The arms of independent intervals add as squares (Zou and Donner's MOVER).

    What missing results could have been is no chance error, so the arms of tasks that have any add in full.
    """

    def arm(lengths: Sequence[float]) -> float:
        weighed = [(weight * length, own.missing) for (weight, own), length in zip(parts, lengths, strict=True)]
        return math.hypot(*(own for own, missing in weighed if not missing)) + sum(own for own, m in weighed if m)

    value = math.fsum(weight * own.value for weight, own in parts)
    low = value - arm([own.value - own.low for _, own in parts])
    high = value + arm([own.high - own.value for _, own in parts])
    return Score(_clipped(value), _clipped(low), _clipped(high), sum(own.missing for _, own in parts))


def score_on(scale: Scale, sheet: Sheet) -> Score:
    found, (floor, reference) = sheet.estimate(), scale
    if math.isnan(found.value):
        return Score(0.0, 0.0, 100.0, sheet.missing)
    gap = reference.value - floor.value
    share = (found.value - floor.value) / gap
    mix = min(1.0, max(0.0, share))

    def arms(own: stats.Estimate) -> tuple[float, float]:
        """Towards 0 and towards 100. An end that is not known is at any distance."""
        down, up = (math.inf if math.isnan(x) else x / abs(gap) for x in (own.value - own.low, own.high - own.value))
        return (down, up) if gap > 0 else (up, down)

    def reach(side: int) -> float:
        # An anchor that is truly higher makes the score lower.
        anchors = [weight * arms(own)[1 - side] for weight, own in ((mix, reference), (1 - mix, floor)) if weight]
        return math.hypot(arms(found)[side], *anchors)

    episodes = sum(map(len, sheet.epochs.values()))
    value = 100 * mix * (1 - sheet.missing / episodes)
    return Score(
        value, min(value, _clipped(100 * (share - reach(0)))), _clipped(100 * (share + reach(1))), sheet.missing
    )


def _suite(entered: Sequence[Entrants]) -> list[Entrants]:
    # A result against chosen levels, or against other models, has no fixed scale.
    suite = [own for own in entered if not own.pool.adaptive and OPPONENTS[0] not in own.pool.setup]
    suite = [own for own in suite if contenders(own.pool.players)] or suite
    return [own for own in suite if not own.pool.arm] or suite


def _scores(entrants: Entrants, players: Sequence[str], anchors: Anchors) -> tuple[str, dict[str, Score]]:
    figure = entrants.compared_by
    sheets = {name: Sheet.of(entrants.results[name], figure) for name in players}
    sign = -1 if direction_of(figure, entrants.traits, figure) == "lower" else 1
    if anchors.judged:
        bounds = stats.widest(sheet.bounds for sheet in sheets.values() if sheet.values)
        if not math.isfinite(bounds.high - bounds.low):
            raise LeftOut("it needs a model in a role, and its figure has no fixed range")
        worst, best = bounds[::sign]
        scale = Scale(_exact(worst), _exact(best))
        return f"{worst:g} and {best:g}, the ends of its range", {n: score_on(scale, s) for n, s in sheets.items()}
    if anchors.reasons:
        name, reason = next(iter(anchors.reasons.items()))
        raise NoScale(f"{name} was not played, since {reason}. Run it with the same options and give its log too")
    played = {name: [digest.result for digest in digests] for name, digests in anchors.played.items()}
    results = entrants.results | played
    if REFERENCE not in results or anchors.floor is None:
        raise LeftOut("it has no scripted reference")
    ends = {name: Sheet.of(results[name], figure) for name in (anchors.floor, REFERENCE)}
    scores = {}
    for name, sheet in sheets.items():
        scale = Scale(*(_anchor(anchor, own, sheet) for anchor, own in ends.items()))
        if not sign * (scale.reference.value - scale.floor.value) > 1e-9:
            raise LeftOut("the reference does no better than the floor on these instances")
        scores[name] = score_on(scale, sheet)
    return " and ".join(f"{name} at {own.estimate().value:.3g}" for name, own in ends.items()), scores


def _anchor(name: str, own: Sheet, player: Sheet) -> stats.Estimate:
    """A scripted player's figure on the player's instances. If it played them all, it is exact."""
    own = own.on(player.epochs)
    if own.missing:
        raise NoScale(f"{own.missing} results of {name} are missing")
    if len(own.epochs) == len(player.epochs):
        return _exact(own.estimate().value)
    if len(own.epochs) < FEWEST_INSTANCES:
        raise NoScale(f"{name} played only {len(own.epochs)} of {len(player.epochs)} instances")
    return own.estimate()


def _exact(value: float) -> stats.Estimate:
    return stats.Estimate(value, value, value)


def _clipped(score: float) -> float:
    return min(100.0, max(0.0, score))
