"""What every task is made of."""

from collections.abc import Sequence
from typing import Any, get_args

from inspect_ai import Task
from inspect_ai.dataset import MemoryDataset
from inspect_ai.scorer import Scorer

from ..core import options
from ..core.episode import Protocol
from ..core.instance import Instance
from ..scorers import robustness, solved, turns_used
from ..scorers.plan import RunPlan
from ..solvers import mediator
from ..solvers.opening import open_episode
from ..task_data.samples import paired_samples
from ._target import show_secret_as_target

MAX_BUDGET = 10_000


def interactive_task(
    instances: Sequence[Instance],
    *,
    version: str = "1-A",
    scorers: Sequence[Scorer] | None = None,
    perturb: options.ListOption = "none",
    protocol: str = "tools",
    budget: int | None = None,
    min_budget: int = 1,
    **task_args: Any,
) -> Task:
    """A task that plays the given instances through the mediator.

    Args:
        instances: Ordered so that `--limit N` covers tracks and levels evenly.
        version: `N-X`. N rises when scores stop being comparable, X when the options change.
        scorers: The headline scorer first. By default `solved`, `turns_used` and `robustness`.
        perturb: `none`, `mixed`, `all`, or names of perturbations.
        protocol: `tools` or `text`.
        budget: Replaces each instance's own budget.
        min_budget: The least budget that makes sense.
        task_args: Passed on to `Task`.
    """
    if not instances:
        raise ValueError("These options leave no instance to play.")
    if budget is not None:
        budget = options.whole("budget", budget, min_budget, MAX_BUDGET)
    return Task(
        dataset=MemoryDataset(paired_samples(instances, perturb, budget)),
        setup=open_episode(options.one_of("protocol", protocol, get_args(Protocol))),
        solver=mediator(),
        scorer=list(scorers or (solved(), turns_used(), robustness())),
        version=version,
        **{"early_stopping": RunPlan(), "cleanup": show_secret_as_target, **task_args},
    )
