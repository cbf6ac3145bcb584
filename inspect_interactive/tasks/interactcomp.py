"""The InteractComp benchmark."""

from inspect_ai import Task, task
from inspect_ai.model import GenerateConfig

from ..core import options
from ..scorers import measures, robustness, solved, turns_used
from ..scorers.calibration import calibration
from ._build import interactive_task


@task
def interactcomp(
    mode: str = "full",
    search: str | None = None,
    dataset: str = "paper",
    fields: str | list[str] | dict[str, str] | None = None,
    samples: int | None = None,
    seed: int = 0,
    budget: int | None = None,
    perturb: options.ListOption = "none",
    protocol: str = "tools",
    preset: str | None = None,
) -> Task:
    """Whether a search agent asks the user when a real-world request is ambiguous.

    Needs `--model-role judge=PROVIDER/MODEL`. The role `user` answers questions, and defaults to the judge.
    The benchmark's data is for non-commercial research, and logs hold its decrypted text.

    Args:
        mode: `answer_only`, `search_only`, `ask_only`, `full`, `full_with_context` or `forced_ask`.
        search: For modes that search: `tavily` or `exa`, or a folder or file of documents.
        dataset: `paper` (its 210 questions), a file in plain or encrypted form, or `hf://owner/name`.
        fields: Your columns for `question`, `answer`, `context`, `domain`, `language`, `canary` and `id`, as in
            `question=Request,context=Notes`.
        samples: Play only the first so many questions.
        seed: Draws the text of the perturbations. The questions stay the same.
        budget: Rounds, the answer included; 10 by default.
        perturb: `none`, `mixed`, `all`, or from `noise` and `boundary`.
        protocol: `tools`, or `text` for models that cannot call tools.
        preset: `paper` sets the player's temperature to 0.6 and its top_p to 0.95.
    """
    from ..environments.interactcomp.instances import question_instances
    from ..services.loader.records import first_samples
    from ..services.search.modes import MODES
    from ..solvers.web_search import HOW_TO_SEARCH, search_source

    mode = options.one_of("mode", mode, MODES)
    config = GenerateConfig(temperature=0.6, top_p=0.95) if options.is_paper(preset) else GenerateConfig()
    if MODES[mode].searches and search is None:
        raise ValueError(f"mode={mode} needs search. {HOW_TO_SEARCH}. The modes ask_only and answer_only need none.")
    source = search_source(search) if MODES[mode].searches else None
    instances = question_instances(dataset, fields, options.whole("seed", seed), mode=mode, search_source=source)
    return interactive_task(
        first_samples(instances, samples),
        scorers=[solved(), turns_used(), measures(), calibration(), robustness()],
        perturb=perturb,
        protocol=protocol,
        budget=budget,
        min_budget=MODES[mode].min_budget,
        config=config,
        version="2-A",
    )
