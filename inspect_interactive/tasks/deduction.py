"""The catalogue of games with an exact posterior."""

from inspect_ai import Task, task

from ..core.options import ListOption, is_paper
from ..core.splits import Split
from ..scorers import inquiry, robustness, solved, turns_used
from ._build import interactive_task


@task
def deduction(
    game: ListOption | None = None,
    structure: ListOption | None = None,
    mode: ListOption | None = None,
    level: ListOption | None = None,
    suite: str = "balanced",
    preset: str | None = None,
    seed: int = 0,
    samples: int | None = None,
    budget: int | None = None,
    perturb: ListOption = "none",
    protocol: str = "tools",
    judge: str = "fixed",
    split: str | None = None,
) -> Task:
    """Whether a model asks the right questions about something hidden, and stops when it knows the answer.

    Args:
        game: Ids from `inspect-interactive list deduction`, or their first parts, such as a mechanism.
        structure: From `set`, `sequence`, `tree` and `graph`. All by default.
        mode: From `deductive`, `inductive` and `abductive`. All by default.
        level: From 1 to 5; a higher level has more hypotheses. All by default.
        suite: `balanced` rotates through structures, modes and levels; `full` plays every game at every level.
        preset: `paper` allows 100 turns of equal cost, and one malformed action ends the episode.
        seed: Chooses the games, their order and their secrets.
        samples: Instances before pairing. By default 120, or all of `suite=full`.
        budget: Replaces each game's own budget, which follows from what the reference player needs.
        perturb: `none`, `mixed`, `all`, or names from `noise`, `isomorphic`, `boundary` and `revision`.
        protocol: `tools` or `text`.
        judge: `fixed` draws one secret. `adversarial` fixes none, gives the least helpful replies, and accepts only
            a proven answer, within a budget that the reference just meets.
        split: `test` plays only the held-out mechanisms, and `train` only the others. By default `all`.
    """
    from ..environments.deduction.instances import deduction_instances

    return interactive_task(
        deduction_instances(
            game, structure, mode, level, suite, seed, samples, is_paper(preset), judge, Split.read(split)
        ),
        scorers=[solved(), turns_used(), robustness(), inquiry()],
        perturb=perturb,
        protocol=protocol,
        budget=budget,
        version="2-A",
    )
