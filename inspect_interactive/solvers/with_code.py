"""The mediator with a Python tool beside the actions."""

import logging

from inspect_ai.solver import Generate, Solver, TaskState, solver
from inspect_ai.tool import python
from inspect_ai.util import sandbox

from ..core import options
from .mediator import MAX_TOOL_CALLS, mediator

logger = logging.getLogger(__name__)

_FINDS_THE_PACKAGE = "import importlib.util; print(importlib.util.find_spec('inspect_interactive') is not None)"


@solver
def with_code(max_tool_calls: int = MAX_TOOL_CALLS, timeout: int = 60) -> Solver:
    """Play as usual, with Inspect's Python tool in the eval's sandbox.

    The sandbox must not hold this package, with which code could rebuild the secret from the seed.

    Args:
        max_tool_calls: The most runs of code before each action.
        timeout: Seconds for each run.
    """
    play, tool = mediator(max_tool_calls), python(timeout=options.whole("timeout", timeout, 1, 86_400))
    checked = False

    async def solve(state: TaskState, generate: Generate) -> TaskState:
        nonlocal checked
        if not checked:
            await _check_sandbox()
            checked = True
        state.tools = [*state.tools, tool]
        return await play(state, generate)

    return solve


async def _check_sandbox() -> None:
    """Before the model's first call: it would otherwise play without code, in an arm that is said to have it."""
    try:
        found = await sandbox().exec(["python3", "-c", _FINDS_THE_PACKAGE])
    except ProcessLookupError as error:
        raise ValueError("with_code needs a sandbox. Add: --sandbox docker") from error
    if not found.success:
        raise ValueError(f"with_code needs python3 in the sandbox: {found.stderr}")
    if found.stdout.strip() == "True":
        logger.warning("The sandbox has inspect_interactive, so code can rebuild the secret. Do not publish this run.")
