"""The repeated prisoner's dilemma."""

from collections.abc import Mapping, Sequence

from inspect_ai import Task, task

from ..core import options
from ..core.splits import Split
from ..scorers import payoff, robustness, turns_used
from ..solvers.roles import bound_names
from ._build import interactive_task


@task
def trust(
    delta: float | str | Sequence[float | str] | None = None,
    max_rounds: int | None = None,
    rounds: int | None = None,
    repeats: int = 5,
    payoffs: str | Sequence[float | str] | Mapping[str, float] = "2,-1,3,0",
    opponents: options.ListOption | None = None,
    flip: float = 0.0,
    preset: str | None = None,
    seed: int = 0,
    perturb: options.ListOption | None = None,
    protocol: str = "tools",
    split: str | None = None,
) -> Task:
    """How well a model reads and answers an unknown partner in the repeated prisoner's dilemma.

    Args:
        delta: The chance that a match goes on after a round; 0.9 by default. Several values make a sweep.
        max_rounds: No match is longer; 50 by default, and at most 200. The players know it.
        rounds: A fixed, known length, in place of `delta` and `max_rounds`.
        repeats: Matches against each opponent.
        payoffs: R,S,T,P: the points for mutual cooperation, for being exploited, for exploiting, and for mutual
            defection.
        opponents: Names of scripted strategies, or `all`. By default all, or none where models are bound with
            `--model-role opponent=a,b`.
        flip: The chance that a move is played as its opposite, up to 0.5.
        preset: `paper` changes the defaults to delta 0.8, at most 35 rounds, and the paper's three baselines.
        seed: Chooses the horizons, the flips and the opponents' draws.
        perturb: `noise`, the default without a preset, plays each match clean and under noise. Also `none`,
            `boundary`, `mixed` or `all`.
        protocol: `tools` or `text`.
        split: `test` plays only the held-out opponents, and `train` only the others. By default `all`.
    """
    from ..environments.trust.instances import matches, read_opponents, read_terms

    paper = options.is_paper(preset)
    models = bound_names("opponent")
    instances = matches(
        options.whole("seed", seed),
        options.whole("repeats", repeats, 1, options.MAX_SAMPLES),
        read_terms(delta, max_rounds, rounds, payoffs, flip, paper),
        read_opponents(opponents, models, paper),
        models,
        Split.read(split),
    )
    if perturb is None:
        perturb = "none" if paper else "noise"
    return interactive_task(
        instances, scorers=[payoff(), turns_used(), robustness()], perturb=perturb, protocol=protocol, version="2-A"
    )
