"""One task of three episodes that need different things of a page."""

from dataclasses import replace

from inspect_ai import task

from inspect_interactive import chess, discovery, poker
from inspect_interactive.core import Spec
from inspect_interactive.core.instance import Instance
from inspect_interactive.guests.selection import playing_order
from inspect_interactive.scorers import turns_used
from inspect_interactive.tasks._build import interactive_task


@task
def tour():
    tasks = (discovery(level=1, samples=1), chess(samples=1), poker(hands=2))
    box, *games = [Spec(**own.dataset[0].metadata["spec"]) for own in tasks]
    # A seed for which a guest meets them in this order.
    for seed in range(100):
        instances = [Instance(spec, spec.family) for spec in (box, *(replace(own, seed=seed) for own in games))]
        built = interactive_task(instances, scorers=[turns_used()])
        ids = [sample.id for sample in built.dataset]
        if playing_order(ids, []) == ids:
            break
    return built
