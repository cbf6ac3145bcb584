"""One task of three episodes that need different things of a page."""

from inspect_ai import task

from inspect_interactive import chess, discovery, poker
from inspect_interactive.core import Spec
from inspect_interactive.core.instance import Instance
from inspect_interactive.scorers import turns_used
from inspect_interactive.tasks._build import interactive_task


@task
def tour():
    tasks = (discovery(level=1, samples=1), chess(samples=1), poker(hands=2))
    specs = [Spec(**own.dataset[0].metadata["spec"]) for own in tasks]
    return interactive_task([Instance(spec, spec.family) for spec in specs], scorers=[turns_used()])
