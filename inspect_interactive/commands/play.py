"""`inspect-interactive play`: a person or an outside agent in the model's seat."""

import sys
import tempfile
import unicodedata
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import ExitStack, contextmanager, redirect_stdout, suppress
from pathlib import Path
from typing import Any

import click
from click.core import ParameterSource
from inspect_ai.log import read_eval_log_sample_summaries

from ..core.environment import Spec
from ..core.episode import Protocol
from ..environments import environment_class
from ..guests.guest import LEFT, Guest
from ..guests.selection import named_sample, unrelated_samples
from ..guests.sitting import Sitting
from ..guests.terminal import play_at_terminal
from ..scorers.plan import RunPlan
from ..solvers.roles import planned_roles, required_names
from ._tasks import USER_ERRORS, build_task, parse_options, parse_roles, role_options, task_name, task_options

_LONGEST_NAME = 60
_Front = Callable[[Sequence[Guest]], None]


@click.command("play")
@click.argument("task")
@task_options
@role_options
@click.option("--sample", help="Play one sample: its position from 1, or its id.")
@click.option("--limit", type=click.IntRange(1), help="How many to play. By default 1, and all with --web or --mcp.")
@click.option("--name", "names", multiple=True, help="Who plays. With --web, a list: ana,ben.")
@click.option("--log-dir", help="Keep the log and the moves here. With --name, --web or --mcp, by default ./logs.")
@click.option("--web", is_flag=True, help="Serve a page, with a private link for each name.")
@click.option("--host", default="127.0.0.1", show_default=True, help="Where --web listens.")
@click.option("--port", default=8765, type=click.IntRange(0, 65535), show_default=True, help="0 takes a free one.")
@click.option("--mcp", is_flag=True, help="Serve an agent over MCP, on standard input and output.")
def command(
    task: str,
    task_args: Sequence[str],
    roles: Sequence[str],
    sample: str | None,
    limit: int | None,
    names: Sequence[str],
    log_dir: str | None,
    web: bool,
    host: str,
    port: int,
    mcp: bool,
) -> None:
    """Play TASK at the terminal or in a browser, or let an agent play it over MCP.

    At the terminal you see what a model sees under protocol=text. Type one action a line; the word ACTION: and the
    brackets may be left out. Piped input works too. The secret is shown only once the episode has ended.

    Where a log is kept, the same command resumes the play.
    """
    if web and mcp:
        raise click.UsageError("Give --web or --mcp, not both.")
    if not web and {_source("host"), _source("port")} != {ParameterSource.DEFAULT}:
        raise click.UsageError("--host and --port need --web.")
    if sample and limit:
        raise click.UsageError("Give --sample or --limit, not both.")
    if log_dir and "://" in log_dir:
        raise click.UsageError("play needs a local --log-dir, since it saves every move at once.")
    models, options = _models(names, web, mcp), parse_options(task_args)
    if mcp and options.get("protocol") == "text":
        raise click.UsageError("An agent over MCP calls tools. Leave out -T protocol=text.")
    bound = {role: own if isinstance(own, list) else [own] for role, own in parse_roles(roles).items()}
    kept = bool(log_dir or names or web or mcp)
    try:
        with ExitStack() as stack:
            front = stack.enter_context(_front(web, mcp, host, port))
            # Under --mcp, whatever a task file prints must stay off the wire.
            with redirect_stdout(sys.stderr if mcp else sys.stdout):
                version, ids = _plan(task, options, bound, sample, limit or (None if web or mcp else 1))
            folder = Path(log_dir or ("logs" if kept else stack.enter_context(tempfile.TemporaryDirectory())))
            folder = folder.expanduser().absolute()
            protocol: Protocol = "tools" if web or mcp else "text"
            sitting = Sitting(task_name(task, options), version, options, bound, ids, protocol, folder)
            with suppress(KeyboardInterrupt), sitting.open(models) as guests:
                front(guests)
            _sum_up(sitting, kept)
    except USER_ERRORS as error:
        raise click.ClickException(str(error)) from error


def _source(option: str) -> ParameterSource | None:
    return click.get_current_context().get_parameter_source(option)


def _models(lists: Sequence[str], web: bool, mcp: bool) -> list[str]:
    names = [unicodedata.normalize("NFC", name.strip()) for listed in lists for name in listed.split(",")]
    if any(not name or len(name) > _LONGEST_NAME or not name.isprintable() for name in names):
        raise click.UsageError(f"A name has 1 to {_LONGEST_NAME} printable characters.")
    if len(set(names)) < len(names):
        raise click.UsageError("Each player needs a name of their own.")
    if len(names) > 1 and not web:
        raise click.UsageError("Several play at once only with --web.")
    return [f"{'mcp' if mcp else 'human'}/{name}" for name in names or ["anonymous"]]


@contextmanager
def _front(web: bool, mcp: bool, host: str, port: int) -> Iterator[_Front]:
    """What talks to the guests. A missing extra or a busy port shows here, before any log is touched."""
    if web:
        with _needs_extra("web"):
            from ..guests.web.server import listening, serve_web
        with listening(host, port) as listener:
            yield lambda guests: serve_web(guests, listener)
    elif mcp:
        with _needs_extra("mcp"):
            from ..guests.mcp_server import serve_mcp
        yield lambda guests: serve_mcp(guests[0])
    else:
        yield lambda guests: play_at_terminal(guests[0])


@contextmanager
def _needs_extra(extra: str) -> Iterator[None]:
    try:
        yield
    except ImportError as error:
        advice = f"Install it with: pip install 'inspect_interactive[{extra}]'"
        raise ImportError(f"--{extra} needs the {extra} extra ({error}). {advice}") from error


def _plan(
    name: str, options: dict[str, Any], roles: Mapping[str, Sequence[str]], sample: str | None, limit: int | None
) -> tuple[str, list[str]]:
    """The task's version, and the ids of the samples to play."""
    with planned_roles(roles):
        task = build_task(name, options)
        samples = list(task.dataset)
        if not isinstance(task.early_stopping, RunPlan) or "placement" not in (samples[0].metadata or {}):
            raise ValueError(f"{name} has no episodes to play.")
        if sample is None:
            chosen = unrelated_samples(samples)[:limit]
        elif one := named_sample(samples, sample):
            chosen = [one]
        else:
            raise ValueError(f"{name} has no sample {sample}. Samples are counted from 1 to {len(samples)}.")
        for spec in (Spec(**(own.metadata or {})["spec"]) for own in chosen):
            for role in environment_class(spec.family).roles(spec):
                required_names(role)
    return str(task.version), [str(own.id) for own in chosen]


def _sum_up(sitting: Sitting, kept: bool) -> None:
    """On standard error, which an MCP client does not take for messages."""
    for model, logbook in sitting.logbooks.items():
        if kept and logbook.file:
            finished = sum(not summary.error for summary in read_eval_log_sample_summaries(logbook.file))
            counts = f"{finished} of {len(logbook.sample_ids)} episodes finished"
            click.echo(f"{model}: {counts}. Log: {logbook.file}", err=True)
    if faults := [fault for own in sitting.logbooks.values() for fault in own.faults if LEFT not in fault]:
        raise click.ClickException("\n".join(dict.fromkeys(faults)))
