"""Which evidence an answer needs, on the games of `deduction`."""

from inspect_ai import Task, task

from ..core.options import ListOption, is_paper
from ..core.splits import Split
from ..scorers import measures, robustness, solved, turns_used
from ._build import interactive_task


@task
def necessity(
    game: ListOption | None = None,
    structure: ListOption | None = None,
    mode: ListOption | None = None,
    level: ListOption | None = None,
    suite: str = "balanced",
    preset: str | None = None,
    seed: int = 0,
    samples: int | None = None,
    perturb: ListOption = "none",
    protocol: str = "tools",
    split: str | None = None,
) -> Task:
    """Whether a model knows which evidence its answer rests on: it solves, prunes, and solves again afresh.

    Args:
        game: Ids from `inspect-interactive list deduction`, or their first parts, such as a mechanism.
        structure: From `set`, `sequence`, `tree` and `graph`. All by default.
        mode: From `deductive`, `inductive` and `abductive`. All by default.
        level: From 1 to 5; a higher level has more hypotheses and more evidence. All by default.
        suite: `balanced` rotates through structures, modes and levels; `full` plays every game at every level.
        preset: `paper`: one malformed action ends the episode.
        seed: Chooses the games, their order, their secrets and the evidence.
        samples: Instances before pairing. By default 120, or all of `suite=full`.
        perturb: `none`, `mixed`, `all`, or names from `noise`, `isomorphic` and `boundary`.
        protocol: `tools` or `text`.
        split: `test` plays only the held-out mechanisms, and `train` only the others. By default `all`.
    """
    from ..environments.deduction.instances import deduction_instances
    from ..environments.necessity.instances import necessity_instances

    games = deduction_instances(
        game, structure, mode, level, suite, seed, samples, is_paper(preset), split=Split.read(split)
    )
    return interactive_task(
        necessity_instances(games),
        scorers=[solved(), measures(), turns_used(), robustness()],
        perturb=perturb,
        protocol=protocol,
        version="2-A",
    )
