"""Situation puzzles, refereed by a model."""

from inspect_ai import Task, task
from inspect_ai.model import GenerateConfig

from ..core import options
from ..scorers import measures, robustness, solved, turns_used
from ._build import interactive_task


@task
def situation_puzzles(
    dataset: str | None = None,
    fields: str | list[str] | dict[str, str] | None = None,
    samples: int | None = None,
    seed: int = 0,
    budget: int | None = None,
    perturb: options.ListOption = "none",
    protocol: str = "tools",
    preset: str | None = None,
) -> Task:
    """Whether a model can explain a strange situation by asking yes-or-no questions.

    Needs `--model-role judge=PROVIDER/MODEL`.

    Args:
        dataset: `bundled` (45 model-written puzzles, the default), `paper` (its 46), a file, or `hf://owner/name`.
        fields: Your columns for `setup`, `solution`, `facts`, `title` and `id`, as in `setup=Story,solution=Why`.
        samples: Play only the first so many puzzles.
        seed: Draws the text of the perturbations. The puzzles stay the same.
        budget: Rounds before the one last answer; 20 by default. 0 is the control without interaction.
        perturb: `none`, `mixed`, `all`, or from `noise` and `boundary`.
        protocol: `tools`, or `text` for models that cannot call tools.
        preset: `paper` takes the paper's puzzles unless `dataset` is given, and the player's temperature 0.
    """
    from ..environments.situation_puzzles.instances import puzzle_instances
    from ..services.loader.records import first_samples

    paper = options.is_paper(preset)
    if dataset is None:
        dataset = "paper" if paper else "bundled"
    return interactive_task(
        first_samples(puzzle_instances(dataset, fields, options.whole("seed", seed)), samples),
        scorers=[solved(), turns_used(), measures(), robustness()],
        perturb=perturb,
        protocol=protocol,
        budget=budget,
        min_budget=0,
        config=GenerateConfig(temperature=0 if paper else None),
        version="2-A",
    )
