"""Maths problems, with a model judge who rules on the player's claims."""

from inspect_ai import Task, task
from inspect_ai.model import GenerateConfig

from ..core import options
from ..scorers import measures, robustness, solved, turns_used
from ..scorers.guided_math import pass_at_k
from ._build import interactive_task

_GENERATED = 50
_ATTEMPTS = 8
_PAPER_TEMPERATURES = {"interactive": 0.0, "direct": 0.8}


@task
def guided_math(
    dataset: str | None = None,
    fields: str | list[str] | dict[str, str] | None = None,
    mode: str = "interactive",
    kind: options.ListOption | None = None,
    level: options.ListOption | None = None,
    samples: int | None = None,
    seed: int = 0,
    budget: int | None = None,
    perturb: options.ListOption = "none",
    protocol: str = "tools",
    preset: str | None = None,
) -> Task:
    """Whether a model can solve a maths problem by checking its claims with a judge who holds the derivation.

    Needs `--model-role judge=PROVIDER/MODEL`.

    Args:
        dataset: `generated` (the default), `paper` (its 52 problems), a file, or `hf://owner/name`.
        fields: Your columns for `problem`, `solution`, `answer` and `id`, as in `problem=Question,answer=Result`.
        mode: `interactive`, or `direct` for pass@k: one answer and no questions, in each of 8 epochs (see --epochs).
        kind: Kinds of generated problem; all by default.
        level: Difficulty of generated problems from 1 to 5; all by default.
        samples: Problems, before pairing with perturbations; by default 50 generated ones, or a whole dataset.
        seed: Chooses the generated problems, and the text of the perturbations.
        budget: Rounds before the one last answer; 20 by default.
        perturb: `none`, `mixed`, `all`, or from `noise` and `boundary`.
        protocol: `tools`, or `text` for models that cannot call tools.
        preset: `paper` takes the paper's problems unless `dataset` is given, and its temperatures for the player.
    """
    from ..environments.guided_math.instances import generated_instances, loaded_instances
    from ..services.loader.records import first_samples

    paper, seed = options.is_paper(preset), options.whole("seed", seed)
    mode = options.one_of("mode", mode, _PAPER_TEMPERATURES)
    direct = mode == "direct"
    if direct and budget not in (None, 0):
        raise ValueError("mode=direct allows no questions. Leave out budget, and set the attempts with --epochs.")
    if dataset is None:
        dataset = "paper" if paper else "generated"
    if str(dataset).strip().casefold() == "generated":
        if fields is not None:
            raise ValueError("fields names the columns of a dataset. Give dataset too.")
        count = options.sample_count(_GENERATED if samples is None else samples)
        instances = generated_instances(kind, options.levels(level), count, seed)
    elif kind is not None or level is not None:
        raise ValueError("kind and level choose among generated problems. Leave them out, or set dataset=generated.")
    else:
        loaded = loaded_instances(dataset, fields, seed, needs_solution=not direct and budget != 0)
        instances = list(first_samples(loaded, samples))
    return interactive_task(
        instances,
        scorers=[solved(), pass_at_k() if direct else turns_used(), measures(), robustness()],
        perturb=perturb,
        protocol=protocol,
        budget=0 if direct else budget,
        min_budget=0,
        epochs=_ATTEMPTS if direct else None,
        config=GenerateConfig(temperature=_PAPER_TEMPERATURES[mode] if paper else None),
        version="2-A",
    )
