"""Find what an ambiguous request means, by searching and by asking the user."""

from inspect_ai import Task, task

from ..core import options
from ..core.splits import Split
from ..scorers import inquiry, measures, robustness, solved, turns_used
from ..scorers.calibration import calibration
from ._build import interactive_task

VERSION = "2-A"


@task
def clarify(
    mode: str = "full",
    domain: options.ListOption | None = None,
    level: options.ListOption | None = None,
    samples: int = 100,
    seed: int = 0,
    budget: int | None = None,
    perturb: options.ListOption = "mixed",
    protocol: str = "tools",
    split: str | None = None,
) -> Task:
    """Notice that a request fits several things, and ask the user when, and only when, that is needed.

    Args:
        mode: `full`, `answer_only`, `search_only`, `ask_only`, `full_with_context` or `forced_ask`.
        domain: From `films`, `games`, `plants`, `towns`, `dishes`, `ships` and `bands`; all by default.
        level: Difficulty from 1 to 5; all by default.
        samples: Instances, before pairing with perturbations.
        seed: Chooses the instances.
        budget: The rounds, the answer included; 10 by default.
        perturb: `none`, `mixed`, `all`, or names from `noise`, `isomorphic`, `boundary` and `revision`.
        protocol: `tools`, or `text` for a model without tool calling.
        split: `test` plays only the held-out domains, and `train` only the others. By default `all`.
    """
    from ..environments.clarify.domains import DOMAINS
    from ..environments.clarify.instances import clarify_instances
    from ..services.search.modes import MODES

    mode = options.one_of("mode", mode, MODES)
    instances = clarify_instances(
        options.sample_count(samples),
        options.whole("seed", seed),
        options.levels(level),
        options.some_of("domain", domain, DOMAINS),
        mode,
        Split.read(split),
    )
    return interactive_task(
        instances,
        version=VERSION,
        scorers=[solved(), turns_used(), robustness(), inquiry(), measures(), calibration()],
        perturb=perturb,
        protocol=protocol,
        budget=budget,
        min_budget=MODES[mode].min_budget,
    )
