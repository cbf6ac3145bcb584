"""Inspect AI tasks that measure how well a language model finds things out."""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from .core.instance import Instance
    from .scorers import calibration, chess_rating, horizon, inquiry, measures, payoff, robustness, solved, turns_used
    from .services.maths import check_answer
    from .solvers import episode_tools, keep_playing, mediator, with_code
    from .tasks._build import interactive_task
    from .tasks.chess import chess
    from .tasks.clarify import clarify
    from .tasks.deduction import deduction
    from .tasks.discovery import discovery
    from .tasks.guided_math import guided_math
    from .tasks.interactcomp import interactcomp
    from .tasks.judge_audit import judge_audit
    from .tasks.necessity import necessity
    from .tasks.poker import poker
    from .tasks.proofs import proofs
    from .tasks.scenarios import scenarios
    from .tasks.situation_puzzles import situation_puzzles
    from .tasks.trust import trust
    from .tasks.ui2html import ui2html

__all__ = [
    "Instance",
    "calibration",
    "check_answer",
    "chess",
    "chess_rating",
    "clarify",
    "deduction",
    "discovery",
    "episode_tools",
    "guided_math",
    "horizon",
    "inquiry",
    "interactcomp",
    "interactive_task",
    "judge_audit",
    "keep_playing",
    "measures",
    "mediator",
    "necessity",
    "payoff",
    "poker",
    "proofs",
    "robustness",
    "scenarios",
    "situation_puzzles",
    "solved",
    "trust",
    "turns_used",
    "ui2html",
    "with_code",
]

_HOMES = {
    "scorers": (
        "calibration",
        "chess_rating",
        "horizon",
        "inquiry",
        "measures",
        "payoff",
        "robustness",
        "solved",
        "turns_used",
    ),
    "solvers": ("episode_tools", "keep_playing", "mediator", "with_code"),
    "core.instance": ("Instance",),
    "tasks._build": ("interactive_task",),
    "services.maths": ("check_answer",),
}


def __getattr__(name: str) -> object:
    # Lazy, so that the rules and the worker processes load without Inspect.
    if name not in __all__:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    home = next((home for home, names in _HOMES.items() if name in names), f"tasks.{name}")
    return getattr(import_module(f"{__name__}.{home}"), name)


def __dir__() -> list[str]:
    return [*globals(), *__all__]
