"""One number for a suite: on each task 0 is the floor player and 100 the reference, and the tasks weigh the same."""

import math
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field

from ..core import stats
from .anchors import Anchors
from .baselines import FEWEST_INSTANCES
from .entrants import Entrants
from .figures import direction_of
from .paired import Sheet
from .players import REFERENCE, contenders
from .pools import OPPONENTS, Pool
from .scale import HIGHEST, LOWEST, Mark, Score, Span, combined, is_clear_gap, span_of

METHOD = (
    f"On each task 0 is the scripted floor player and 100 the scripted reference. A task counts from {LOWEST:.0f} to "
    f"{HIGHEST:.0f}, and tasks weigh the same. A missing result counts as the worst that it could have been."
)


class NoScale(Exception):
    """Why a task has no 0 and 100 here, so that no index can be given."""


class LeftOut(Exception):
    """Why a task has no 0 and 100 on these instances anywhere, so that the index is over the others."""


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
            scored.append((entrants, *_spans(entrants, players, anchors_of(entrants.pool))))
        except LeftOut as reason:
            index.notes.append(f"{entrants.pool.title} is no part of the index: {reason}.")
        except NoScale as reason:
            return Index(notes=[f"No index: on {entrants.pool.title}, {reason}."])
    variants = Counter(entrants.pool.task for entrants, _, _ in scored)
    weighed = []
    for entrants, anchors, spans in scored:
        weight = 1 / len(variants) / variants[entrants.pool.task]
        scores = {name: span.score for name, span in spans.items()}
        index.parts.append(IndexPart(entrants.pool.title, entrants.compared_by, weight, anchors, scores))
        weighed.append((weight, spans))
    totals = {name: combined([(weight, spans[name]) for weight, spans in weighed]) for name in players if scored}
    index.players = dict(sorted(totals.items(), key=lambda item: -item[1].value))
    return index


def _suite(entered: Sequence[Entrants]) -> list[Entrants]:
    # A result against chosen levels, or against other models, has no fixed scale.
    suite = [own for own in entered if not own.pool.adaptive and OPPONENTS[0] not in own.pool.setup]
    suite = [own for own in suite if not own.pool.superseded]
    suite = [own for own in suite if contenders(own.pool.players)] or suite
    return [own for own in suite if not own.pool.arm] or suite


def _spans(entrants: Entrants, players: Sequence[str], anchors: Anchors) -> tuple[str, dict[str, Span]]:
    figure = entrants.compared_by
    sheets = {name: Sheet.of(entrants.results[name], figure) for name in players}
    sign = -1 if direction_of(figure, entrants.traits, figure) == "lower" else 1
    if anchors.judged:
        bounds = stats.widest(sheet.bounds for sheet in sheets.values() if sheet.values)
        if not math.isfinite(bounds.high - bounds.low):
            raise LeftOut("it needs a model in a role, and its figure has no fixed range")
        worst, best = (bounds.low, bounds.high)[::sign]
        exact = Mark(worst, {}, bounds), Mark(best, {}, bounds)
        return f"{worst:g} and {best:g}, the ends of its range", {n: span_of(s, *exact) for n, s in sheets.items()}
    if anchors.reasons:
        name, reason = next(iter(anchors.reasons.items()))
        raise NoScale(f"{name} was not played, since {reason}. Run it with the same options and give its log too")
    played = {name: [digest.result for digest in digests] for name, digests in anchors.played.items()}
    results = entrants.results | played
    if REFERENCE not in results or anchors.floor is None:
        raise LeftOut("it has no scripted reference")
    ends = {name: Sheet.of(results[name], figure) for name in (anchors.floor, REFERENCE)}
    marks = {name: [_anchor(*end, sheet) for end in ends.items()] for name, sheet in sheets.items()}
    # One player's short run must not take the task from the others.
    longest = max(sheets, key=lambda name: len(sheets[name].epochs))
    floor, reference = marks[longest]
    if not is_clear_gap(floor, reference, sign) or any(sign * (b.value - a.value) <= 1e-9 for a, b in marks.values()):
        raise LeftOut("the reference is not clearly better than the floor on these instances")
    spans = {name: span_of(sheet, *marks[name]) for name, sheet in sheets.items()}
    by_definition = {anchors.floor: Score(0.0, 0.0, 0.0), REFERENCE: Score(100.0, 100.0, 100.0)}
    spans |= {name: Span(own, own) for name, own in by_definition.items() if name in spans}
    return f"{anchors.floor} at {floor.value:.3g} and {REFERENCE} at {reference.value:.3g}", spans


def _anchor(name: str, own: Sheet, player: Sheet) -> Mark:
    """A scripted player's figure on the player's instances."""
    own = own.on(player.epochs)
    if own.missing:
        raise NoScale(f"{own.missing} results of {name} are missing")
    if len(own.epochs) < min(len(player.epochs), FEWEST_INSTANCES):
        raise NoScale(f"{name} played only {len(own.epochs)} of {len(player.epochs)} instances")
    return Mark.of(own)
