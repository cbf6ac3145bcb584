"""Players of the `identify` track."""

import random

from ....core import Action, Param, Player, Rejected, View
from .kind import ObjectKind, ProbeArguments, evidence_of
from .kinds import kind_of


def reference(view: View, rng: random.Random) -> Action:
    """Follows the kind's intended strategy."""
    probe = _kind(view).next_probe(evidence_of(view)) if _may_probe(view) else None
    return blind(view, rng) if probe is None else Action("probe", dict(probe))


def shortcut(view: View, rng: random.Random) -> Action:
    """Brute force: tries the obvious probes in order, then names a secret that fits."""
    if _may_probe(view):
        return Action("probe", dict(_kind(view).obvious_probe(len(evidence_of(view)))))
    return blind(view, rng)


def blind(view: View, rng: random.Random) -> Action:
    """Answers now, with a secret that fits whatever is known."""
    kind, evidence = _kind(view), evidence_of(view)
    secret = kind.fit(evidence, rng) if evidence else None
    return Action("submit", {"answer": kind.write(secret or kind.draw(rng))})


def at_random(view: View, rng: random.Random) -> Action:
    """Makes random legal probes, then names any secret."""
    kind = _kind(view)
    if _may_probe(view):
        return Action("probe", dict(random_probe(kind, rng)))
    return Action("submit", {"answer": kind.write(kind.draw(rng))})


def random_probe(kind: ObjectKind, rng: random.Random) -> ProbeArguments:
    def value(param: Param) -> int | list[int]:
        numbers = [rng.randint(param.minimum or 0, param.maximum or 0) for _ in range(kind.lengths.get(param.name, 1))]
        return numbers if param.type == "integers" else numbers[0]

    while True:
        probe = {param.name: value(param) for param in kind.probe_params}
        try:
            kind.check(probe)
        except Rejected:
            continue
        return probe


def _kind(view: View) -> ObjectKind:
    return kind_of(view.brief.public["kind"], view.brief.public["level"])


def _may_probe(view: View) -> bool:
    return view.budget_left is None or view.budget_left > 1


PLAYERS: dict[str, Player] = {"reference": reference, "blind": blind, "random": at_random, "shortcut": shortcut}
