"""A model as the judge, on items whose right verdict is known."""

from inspect_ai import Task, task
from inspect_ai.dataset import MemoryDataset, Sample

from ..core import options
from ..scorers.judge_audit import readable, ruling
from ..scorers.plan import RunPlan
from ..solvers.judge_audit import as_judge


@task
def judge_audit(samples: int = 400, seed: int = 0) -> Task:
    """How reliably a model judges the questions and answers of `situation_puzzles` and `guided_math`.

    The model given with `--model` is the judge.

    Args:
        samples: Questions and submissions to rule on.
        seed: Chooses the worlds and the items.
    """
    from ..environments.judge_audit.instances import audit_samples

    items = audit_samples(options.sample_count(samples), options.whole("seed", seed))
    return Task(
        dataset=MemoryDataset([Sample(id=pair, **fields) for pair, fields in items.items()]),
        solver=as_judge(),
        scorer=[ruling(), readable()],
        early_stopping=RunPlan(),
        version="2-A",
        # The ruling and its one retry, for `run --dry-run`.
        metadata={"most_calls": 2},
    )
