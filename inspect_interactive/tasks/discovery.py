"""Experiment on a black box, then state how it works."""

from inspect_ai import Task, task

from ..core import options
from ..core.splits import Split
from ..scorers import calibration, horizon, measures, robustness, solved, turns_used
from ._build import interactive_task

VERSION = "1-A"


@task
def discovery(
    world: options.ListOption | None = None,
    level: options.ListOption | None = None,
    vocabulary: str = "stated",
    samples: int = 120,
    seed: int = 0,
    budget: int | None = None,
    perturb: options.ListOption = "none",
    protocol: str = "tools",
    split: str | None = None,
) -> Task:
    """Experiment on a black box under a budget, then submit a model that behaves exactly as it does.

    Args:
        world: `machine`, `network`, `program`, `registers` or `vault`; all by default.
        level: Difficulty from 1 to 24; the even levels up to 16 by default.
        vocabulary: `stated`, or `hidden` for a player who must invent the parts that the secret is built from.
        samples: Instances, before pairing with perturbations.
        seed: Chooses the instances.
        budget: Replaces each instance's own number of experiments.
        perturb: `none`, `mixed`, `all`, or names from `noise`, `boundary` and `revision`.
        protocol: `tools`, or `text` for a model without tool calling.
        split: `test` plays only the held-out worlds, and `train` only the others. By default `all`.
    """
    from ..environments.discovery.instances import discovery_instances

    instances = discovery_instances(
        world, level, vocabulary, options.sample_count(samples), options.whole("seed", seed), Split.read(split)
    )
    hidden = instances[0].spec.params["vocabulary"] == "hidden"
    return interactive_task(
        instances,
        version=VERSION,
        scorers=[horizon(by="world"), solved(), measures(), calibration(), turns_used(), robustness()],
        perturb=perturb,
        protocol=protocol,
        budget=budget,
        metadata={"arm": "vocabulary=hidden"} if hidden else None,
    )
