"""Decision problems that are described in YAML files."""

from inspect_ai import Task, task

from ..core import options
from ..core.splits import Split
from ..scorers import inquiry, measures, robustness, solved, turns_used
from ._build import interactive_task

VERSION = "2-A"


@task
def scenarios(
    scenario: options.ListOption | None = None,
    samples: int = 100,
    seed: int = 0,
    budget: int | None = None,
    perturb: options.ListOption = "mixed",
    protocol: str = "tools",
    split: str | None = None,
) -> Task:
    """Buy the evidence that is worth its price, then decide or hand the case to a person.

    Args:
        scenario: From `customer_support`, `research_assistant`, `tutoring` and `transaction_review`, or paths of
            your own scenario files; the four by default.
        samples: Cases over all scenarios, before pairing with perturbations.
        seed: Chooses the cases.
        budget: The most that the player may spend; by default each file's own.
        perturb: `none`, `mixed`, `all`, or names from `noise`, `boundary` and `revision`.
        protocol: `tools`, or `text` for a model without tool calling.
        split: `test` plays only the held-out scenarios, and `train` only the others. By default `all`.
    """
    from ..environments.scenarios.instances import chosen_scenarios, scenario_instances

    return interactive_task(
        scenario_instances(
            chosen_scenarios(scenario), options.sample_count(samples), options.whole("seed", seed), Split.read(split)
        ),
        version=VERSION,
        scorers=[measures(), solved(), turns_used(), inquiry(), robustness()],
        perturb=perturb,
        protocol=protocol,
        budget=budget,
        min_budget=0,
    )
