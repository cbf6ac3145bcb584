"""`inspect-interactive play`: a person in the model's seat."""

import re
import sys
import tempfile
from collections.abc import Sequence
from typing import Any

import anyio.to_thread
import click
import inspect_ai
from inspect_ai.solver import Generate, Solver, TaskState, solver

from ..core.actions import find_action
from ..core.messages import Feedback, Message
from ..core.prompts import system_prompt
from ..core.session import Session
from ..solvers.current import current_session
from ._tasks import USER_ERRORS, parse_options, parse_roles, role_options, task_name, task_options


@click.command("play")
@click.argument("task")
@task_options
@role_options
@click.option("--sample", default="1", help="A sample's position from 1, or its id.")
def command(task: str, task_args: Sequence[str], roles: Sequence[str], sample: str) -> None:
    """Play one sample of TASK, seeing what a model sees under protocol=text.

    Type one action a line; the word ACTION: and the brackets may be left out. Piped input works too. The
    secret is shown only once the episode has ended.
    """
    options = parse_options(task_args)
    position = int(sample) if sample.isdecimal() else None
    if position == 0:
        raise click.UsageError("Samples are counted from 1.")
    selection: dict[str, Any] = {"limit": (position - 1, position)} if position else {"sample_id": sample}
    # A real eval resolves tasks, roles and services exactly as it does for a model.
    with tempfile.TemporaryDirectory() as log_dir:
        try:
            logs = inspect_ai.eval(
                task_name(task, options),
                task_args=options,
                solver=terminal_player(),
                model="none",
                model_roles=parse_roles(roles),
                display="none",
                score=False,
                log_dir=log_dir,
                **selection,
            )
        except USER_ERRORS as error:
            raise click.ClickException(str(error)) from error
        for log in logs:
            if log.error:
                raise click.ClickException(log.error.message)
        if not any(log.samples for log in logs):
            raise click.ClickException(f"{task} has no sample {sample}.")


@solver
def terminal_player() -> Solver:  # inspect-evals-lint: ignore[IETS005] -- tested through the play command
    async def solve(state: TaskState, generate: Generate) -> TaskState:
        session = current_session()
        session.episode.protocol = "text"
        click.echo(system_prompt("text") + "\n")
        _show(session.opening)
        while not session.over:
            line = await anyio.to_thread.run_sync(_read_line, abandon_on_cancel=True)
            if line is None:
                click.echo("The input ended before the episode did.")
                return state
            _show(await session.respond(Message(_marked(line, session))))
        _sum_up(session)
        return state

    return solve


def _read_line() -> str | None:
    while True:
        click.echo("> ", nl=False)
        line = sys.stdin.readline()
        if not sys.stdin.isatty() or not line:
            click.echo(line.rstrip())
        if not line or line.strip():
            return line.strip().lstrip("\ufeff") or None


def _marked(line: str, session: Session) -> str:
    first_word = re.split(r"\W", line, maxsplit=1)[0]
    action = find_action(session.episode.brief.actions, first_word)
    return f"ACTION: {action.name}{line.removeprefix(first_word)}" if action else line


def _show(feedback: Feedback) -> None:
    click.echo(feedback.text)
    if feedback.images:
        click.echo(f"[{len(feedback.images)} image(s), which a terminal cannot show]")
    click.echo()


def _sum_up(session: Session) -> None:
    episode = session.episode
    click.echo(f"Ending: {episode.ending}. Turns: {len(episode.turns)}.")
    for name, (top, bottom) in episode.outcome.measures.items():
        if bottom:
            click.echo(f"{name}: {top / bottom:.4g}")
    if episode.outcome.secret:
        click.echo(f"Secret: {episode.outcome.secret}")
