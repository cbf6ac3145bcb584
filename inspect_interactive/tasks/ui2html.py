"""Rebuilding a web page from an incomplete request, with a model judge who sees the target."""

from inspect_ai import Task, task

from ..core import options
from ..scorers import payoff, robustness, turns_used
from ._build import interactive_task

_GENERATED = 50


@task
def ui2html(
    dataset: str | None = None,
    kind: options.ListOption | None = None,
    samples: int | None = None,
    seed: int = 0,
    budget: int | None = None,
    perturb: options.ListOption = "none",
    protocol: str = "tools",
    preset: str | None = None,
) -> Task:
    """Whether a model can rebuild a web page that it cannot see, by asking yes-or-no questions.

    Needs the extra `ui2html`, Chromium, and `--model-role judge=PROVIDER/MODEL` with a model that reads images.

    Args:
        dataset: `generated` (the default), or a folder of screenshots, which the role `summarizer` describes.
        kind: Kinds of generated page; all ten by default.
        samples: Pages, before pairing with perturbations; by default 50 generated ones, or a whole folder.
        seed: Chooses the generated pages, and the text of the perturbations.
        budget: Rounds before the submission; 20 by default. 0 is the baseline of a single round.
        perturb: `none`, `mixed`, `all`, or from `noise` and `boundary`.
        protocol: `tools`, or `text` for models that cannot call tools.
        preset: `paper` changes nothing: the defaults are its protocol, and its screenshots were not released.
    """
    from ..environments.ui2html.browser import find_chromium
    from ..environments.ui2html.instances import folder_instances, generated_instances

    find_chromium()
    options.is_paper(preset)
    seed = options.whole("seed", seed)
    if dataset is None or str(dataset).strip().casefold() == "generated":
        instances = generated_instances(kind, options.sample_count(_GENERATED if samples is None else samples), seed)
    elif kind is not None:
        raise ValueError("kind chooses among generated pages. Leave out kind or dataset.")
    else:
        instances = folder_instances(dataset, samples, seed)
    return interactive_task(
        instances,
        scorers=[payoff(), turns_used(), robustness()],
        perturb=perturb,
        protocol=protocol,
        budget=budget,
        min_budget=0,
        version="2-A",
    )
