"""Scripted players of levels 6 to 10."""

import math
import random
from collections import Counter

import numpy as np
from numpy.random import RandomState

from ....core import Action, Player, View
from .kind import ComparisonKind
from .kinds import kind_of
from .orders import varied
from .probes import Round, ThresholdProbe, probe_action, read_probes
from .sampling import sample
from .strategy import telling_probes

_SINGLE_PROBES = 12
"""The last probes matter most, and go one to a turn. Earlier ones go in pairs, which halves the sampling."""
_CONFIRMATIONS = 3
"""The sample can miss the secret, so a lone survivor is put to the test before it is named."""
_VOTERS = 1000


def reference(view: View, rng: random.Random) -> Action:
    """Samples secrets that fit the replies, and asks where they disagree."""
    kind, rounds, count = _kind(view), _rounds(view), _batch(view)
    found = sample(kind, rounds)
    if not count or found.confirmations >= _CONFIRMATIONS:
        return blind(view, rng)
    count = max(count, 2) if _probes_left(view) > _SINGLE_PROBES + 1 and found.fitting.shape[1] > 100 else count
    return probe_action(kind, telling_probes(kind, found, count, RandomState(rng.getrandbits(32))))


def shortcut(view: View, rng: random.Random) -> Action:
    """Goes part by part: each experiment is the last with one small change. Then it infers as the reference does."""
    kind, count, numbers = _kind(view), _batch(view), RandomState(rng.getrandbits(32))
    if not count:
        return blind(view, rng)
    rounds = _rounds(view)
    if not rounds:
        return probe_action(kind, telling_probes(kind, sample(kind, ()), count, numbers))
    (last, threshold), reply = rounds[-1][-1]
    asked = {_as_heard(kind, probe.experiment) for pairs in rounds for probe, _ in pairs}
    changed = [tuple(order) for order in varied(np.tile(last, (100 + count, 1)), numbers).tolist()]
    changed.sort(key=lambda order: _as_heard(kind, order) in asked)
    # The threshold follows the quantity, so that the reply tells what the change did.
    threshold = min(max(threshold + reply - 1, 0), kind.size)
    return probe_action(kind, [ThresholdProbe(order, threshold) for order in changed[:count]])


def blind(view: View, rng: random.Random) -> Action:
    """Answers now, with the commonest answer among the secrets that it has found to fit."""
    kind = _kind(view)
    found = sample(kind, _rounds(view))
    secrets = found.fitting if found.fitting.size else found.walkers
    answers = [Action("submit", kind.solution(secret)) for secret in secrets.T[:_VOTERS]]
    votes = Counter(map(str, answers))
    return max(answers, key=lambda answer: votes[str(answer)])


def at_random(view: View, rng: random.Random) -> Action:
    """Makes random legal probes, then gives the answer of any secret."""
    kind = _kind(view)
    orders = (tuple(rng.sample(range(kind.size), kind.size)) for _ in range(_batch(view)))
    if probes := [ThresholdProbe(order, rng.randint(1, kind.size)) for order in orders]:
        return probe_action(kind, probes)
    return Action("submit", kind.solution(kind.draw(1, RandomState(rng.getrandbits(32)))[:, 0]))


def _kind(view: View) -> ComparisonKind:
    return kind_of(view.brief.public["kind"], view.brief.public["level"])


def _rounds(view: View) -> tuple[Round, ...]:
    kind = _kind(view)
    turns = ((action, reply) for action, reply in view.evidence() if action.name == "probe")
    return tuple(tuple(zip(read_probes(kind, action), reply.data["codes"], strict=True)) for action, reply in turns)


def _as_heard(kind: ComparisonKind, order: tuple[int, ...]) -> object:
    """Equal for orders that are the same experiment."""
    return kind.write_experiment(order) if kind.listed == kind.size else frozenset(order[: kind.listed])


def _probes_left(view: View) -> int:
    # A budget far above the level's own would only make the batches slow.
    return min((view.budget_left or 1) - 1, 100)


def _batch(view: View) -> int:
    """The fewest probes for this turn that leave none unused; 0 if it is time to answer."""
    turns_left = (view.brief.max_turns or 0) - len(view.evidence()) - 1
    return math.ceil(_probes_left(view) / turns_left) if turns_left > 0 else 0


PLAYERS: dict[str, Player] = {"reference": reference, "blind": blind, "random": at_random, "shortcut": shortcut}
