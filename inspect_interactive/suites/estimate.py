"""An upper bound on a task's model calls, without making one."""

from collections import Counter
from collections.abc import Iterator, Mapping

from inspect_ai import Task

from ..core.environment import Environment, Spec
from ..core.services import Services
from ..environments import environment_class
from ..solvers.roles import required_names

_PATIENCE = 3
_TRIES_OF_A_JUDGE = 2


def specs_of(task: Task) -> Iterator[Spec | None]:
    """Each sample's spec; None for a sample that is no episode."""
    for sample in task.dataset:
        spec = (sample.metadata or {}).get("spec")
        yield Spec(**spec) if spec else None


def most_calls(task: Task) -> Counter[str] | None:
    """Calls of the player and of other roles in one epoch, if every turn takes every retry.

    None where the task sets no bound that we know of.
    """
    calls: Counter[str] = Counter()
    for spec in specs_of(task):
        if spec is None:
            if "most_calls" not in (task.metadata or {}):
                return None
            calls["player"] += (task.metadata or {})["most_calls"]
            continue
        turns = _most_turns(environment_class(spec.family)(spec, Services()))
        if turns is None:
            return None
        for role, count in turns.items():
            if role in ("player", "opponent"):
                calls["player" if role == "player" else "roles"] += count * _PATIENCE
            elif count:
                calls["roles"] += count * _TRIES_OF_A_JUDGE * len(required_names(role))
    return calls


def _most_turns(environment: Environment) -> Mapping[str, int] | None:
    if (own := environment.most_turns()) is not None:
        return own
    spec, brief = environment.spec, environment.brief()
    budget = brief.budget if spec.budget is None else spec.budget
    bounds = [] if brief.max_turns is None else [brief.max_turns]
    cheapest = min((action.cost for action in brief.actions if not action.final), default=1)
    if budget is not None and cheapest:
        # One more for an answer that is free.
        bounds.append(budget // min([cheapest, *(a.cost for a in brief.actions if a.cost)]) + 1)
    if not bounds:
        return None
    turns = min(bounds) + (spec.condition == "revision")
    return dict.fromkeys(("player", *environment.roles(spec)), turns)
