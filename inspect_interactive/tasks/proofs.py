"""Find a hidden mathematical truth by questioning an exact judge."""

from inspect_ai import Task, task

from ..core import options
from ..core.splits import Split
from ..scorers import horizon, inquiry, robustness, solved, turns_used
from ._build import interactive_task

VERSION = "2-A"


@task
def proofs(
    track: options.ListOption | None = None,
    kind: options.ListOption | None = None,
    level: options.ListOption | None = None,
    samples: int = 100,
    seed: int = 0,
    budget: int | None = None,
    perturb: options.ListOption = "mixed",
    protocol: str = "tools",
    split: str | None = None,
) -> Task:
    """Identify, derive, certify, deduce or conjecture a hidden mathematical truth, before an exact judge.

    Args:
        track: `identify`, `derive`, `certify`, `logic` or `conjecture`; all by default.
        kind: Kinds of problem within the tracks; all by default.
        level: Difficulty from 1 to 10; all by default. Each kind is played at those of the levels that it has.
        samples: Instances, before pairing with perturbations.
        seed: Chooses the instances.
        budget: Replaces each instance's own budget.
        perturb: `none`, `mixed`, `all`, or names from `noise`, `boundary` and `revision`.
        protocol: `tools`, or `text` for a model without tool calling.
        split: `test` plays only the held-out kinds, and `train` only the others. By default `all`.
    """
    from ..environments.proofs.instances import proof_instances, proof_levels

    instances = proof_instances(
        track, kind, proof_levels(level), options.sample_count(samples), options.whole("seed", seed), Split.read(split)
    )
    return interactive_task(
        instances,
        version=VERSION,
        scorers=[solved(), horizon(), turns_used(), robustness(), inquiry(partial=True)],
        perturb=perturb,
        protocol=protocol,
        budget=budget,
    )
