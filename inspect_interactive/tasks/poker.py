"""Poker: hold'em over duplicate deals, and two games small enough to score exactly."""

from itertools import islice
from typing import Any

from inspect_ai import Task, task

from ..core import options
from ..scorers import payoff, robustness, turns_used
from ..solvers.roles import bound_names
from ._build import interactive_task

_DEALS = 20
_PAPER_SEATS, _PAPER_TABLES, _PAPER_HANDS = 6, 10, 500
_MOST_HANDS = 5000


@task
def poker(
    variant: str = "holdem",
    seats: int | None = None,
    opponents: options.ListOption | None = None,
    hands: int | None = None,
    samples: int | None = None,
    seed: int = 0,
    preset: str | None = None,
    perturb: options.ListOption | None = None,
    protocol: str = "tools",
) -> Task:
    """Winnings at poker, with the luck of the cards taken out.

    Args:
        variant: `holdem` (no-limit), or `kuhn` or `leduc`, which score each decision exactly against an
            equilibrium opponent.
        seats: 2 to 8, the player's included. By default 2.
        opponents: Bots from `solid`, `bold`, `tight`, `loose`, `calling_station`, `always_all_in` and `always_fold`.
            They join any models of `--model-role opponent=a,b`. With neither, `solid` and `bold`.
        hands: In each match. By default 12 for hold'em, and 4 otherwise.
        samples: The number of matches. By default 20 deals, each played from every seat against every opponent.
        seed: Chooses the cards and the bots' draws.
        preset: `paper` is hold'em at 10 tables of six for 500 hands, with stacks carried over, no duplicate deals
            and one retry. `seats`, `hands` and `samples` still apply.
        perturb: `noise`, the default without a preset, plays each match clean and under noise. Also `none`.
        protocol: `tools` or `text`.
    """
    from ..environments.poker.instances import lineups, matches

    variant = options.one_of("variant", variant, ("holdem", "kuhn", "leduc"))
    paper = options.is_paper(preset)
    if seats is None:
        seats = _PAPER_SEATS if paper else 2
    seats = options.whole("seats", seats, 2, 8)
    if variant != "holdem" and (paper or seats != 2):
        raise ValueError(f"variant={variant} has two seats and no preset. Leave those options out, or use holdem.")
    if hands is None:
        hands = _PAPER_HANDS if paper else 12 if variant == "holdem" else 4
    hands = options.whole("hands", hands, 1, _MOST_HANDS)
    tables = lineups(_rivals(variant, opponents), seats)
    if samples is None:
        samples = len(tables) * (_PAPER_TABLES if paper else _DEALS * seats)
    if perturb is None:
        perturb = "none" if paper else "noise"
    instances = matches(variant, tables, hands, paper, options.whole("seed", seed))
    return interactive_task(
        list(islice(instances, options.sample_count(samples))),
        scorers=[payoff(), turns_used(), robustness()],
        perturb=perturb,
        protocol=protocol,
        version="2-A",
    )


def _rivals(variant: str, opponents: object) -> list[dict[str, Any]]:
    from ..environments.poker.players.bots import BOTS

    models = [{"name": name, "model": index} for index, name in enumerate(bound_names("opponent"))]
    if variant != "holdem":
        if models:
            raise ValueError(f"variant={variant} is scored against the equilibrium. Drop --model-role opponent.")
        return [
            {"name": options.one_of("opponents", "equilibrium" if opponents is None else opponents, ["equilibrium"])}
        ]
    if opponents is None:
        return models or [{"name": "solid"}, {"name": "bold"}]
    return models + [
        {"name": options.one_of("opponents", name, BOTS)} for name in options.listed("opponents", opponents)
    ]
