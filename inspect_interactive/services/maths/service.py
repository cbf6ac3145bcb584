"""The ways into the algebra worker: as an environment's service, and as a plain function."""

import atexit
import os
from collections.abc import Callable, Mapping
from typing import Any

from ...core.actions import Rejected
from ...core.offload import Lane
from ...core.services import Service, Services
from .pool import WorkerPool
from .verdict import Verdict

# At least two, so that one explosive input holds up no other sample.
_POOL = WorkerPool(size=max(2, min(4, os.cpu_count() or 1)))
atexit.register(_POOL.close)
if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=_POOL.disown)

_LANE = Lane(_POOL.size)


async def _algebra(request: dict[str, Any]) -> dict[str, Any]:
    return await _LANE.run(_POOL.run, request)


ALGEBRA: Mapping[str, Service] = {"algebra": _algebra}
"""What an environment that calls `compute` or `compare` returns from `local_services`."""


async def compute(services: Services, function: Callable[..., Any], *args: Any) -> Any:
    """Run a module-level function in the worker. Its arguments and its result are JSON.

    Raises `Rejected` if it raised `Unreadable`, or ran out of time or memory.
    """
    if not function.__qualname__.isidentifier() or function.__module__ == "__main__":
        raise ValueError(f"The worker cannot import {function.__qualname__}: define it at the top of a module.")
    request = {"module": function.__module__, "function": function.__name__, "args": list(args)}
    reply = await services.call("algebra", request)
    if "unreadable" in reply:
        raise Rejected(reply["unreadable"])
    return reply["value"]


async def compare(services: Services, gold: str, answer: str) -> Verdict:
    """`check_answer` through an environment's services."""
    return _verdict(await services.call("algebra", _comparison(gold, answer)))


async def wording_decides(services: Services, problem: str, gold: str, answer: str, verdict: Verdict) -> bool:
    """Whether the problem could overturn `verdict`, as it can for `420 cm` or `420 m` where the gold is `420`."""
    args = [problem, gold, answer, verdict == Verdict.equivalent]
    request = {"module": f"{__package__}.wording", "function": "wording_decides", "args": args}
    reply = await services.call("algebra", request)
    return "unreadable" in reply or bool(reply["value"])


def check_answer(gold: str, answer: str) -> Verdict:
    r"""Whether an answer in plain text, LaTeX or Unicode means the same as the gold one.

    A gold that cannot be read gives `unreadable`, unless the answer repeats it. Safe to call from any thread.

    >>> check_answer(r"\frac{\sqrt{2}}{2}", "1/√2")
    <Verdict.equivalent: 'equivalent'>
    """
    return _verdict(_POOL.run(_comparison(gold, answer)))


def worker_cpu_seconds() -> float:
    """The CPU time that this process's workers have used so far, their start-up included."""
    return _POOL.cpu_seconds


def _comparison(gold: object, answer: object) -> dict[str, Any]:
    if not isinstance(gold, str) or not isinstance(answer, str):
        raise TypeError(f"gold and answer must be text, not {type(gold).__name__} and {type(answer).__name__}.")
    # The reader refuses far shorter texts, so cutting one changes no verdict.
    texts = [gold[:100_000], answer[:100_000]]
    return {"module": f"{__package__}.answers", "function": "judge", "args": texts}


def _verdict(reply: Mapping[str, Any]) -> Verdict:
    return Verdict.unreadable if "unreadable" in reply else Verdict(reply["value"])
