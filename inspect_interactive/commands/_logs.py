"""What the analysis commands share: the LOGS argument, the progress bar and the output file."""

import os
import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import TextIO

import click

from ..analysis.baselines import BASELINE_SECONDS
from ..analysis.logs import Run, Skip, find_runs
from ._tables import print_line

NOTHING_LEFT = "No finished log of an interactive task is left."

logs_argument = click.argument("logs", nargs=-1, required=True)
baseline_seconds_option = click.option(
    "--baseline-seconds",
    default=BASELINE_SECONDS,
    type=click.FloatRange(0),
    show_default=True,
    help="The most time for a scripted player on one task, where the logs lack it; 0 for no limit.",
)


def announce_skip(path: str, reason: str) -> None:
    print_line(f"Skipped {path}: {reason}.", err=True)


def usable_runs(logs: Sequence[str], skip: Skip = announce_skip) -> list[Run]:
    runs = find_runs(logs, skip)
    if not runs:
        raise click.ClickException(NOTHING_LEFT)
    return runs


@contextmanager
def progress(label: str, length: int) -> Iterator[Callable[[], None]]:
    """A bar on a terminal's standard error."""
    with click.progressbar(length=length, label=label, file=sys.stderr, hidden=not sys.stderr.isatty()) as bar:
        yield lambda: bar.update(1)


@contextmanager
def replacing(path: Path, runs: Sequence[Run], encoding: str = "utf-8") -> Iterator[TextIO]:
    """A file that takes the place of `path` once it is whole, so that a failure leaves the old one."""
    if path.suffix == ".eval" or path.resolve() in {run.local_file.resolve() for run in runs if run.local_file}:
        raise click.ClickException(f"{path} is the name of a log. Choose another for -o.")
    # A device or a pipe, such as /dev/stdout, must be written and never replaced.
    special = path.exists() and not path.is_file()
    target = path if special else path.resolve()
    draft = target if special else target.with_name(f".{target.name}.{os.getpid()}")
    try:
        target.parent.mkdir(parents=True, exist_ok=True)
        try:
            with draft.open("w", encoding=encoding, errors="replace", newline="") as file:
                yield file
            if not special:
                draft.replace(target)
        finally:
            if not special:
                draft.unlink(missing_ok=True)
    except OSError as error:
        raise click.ClickException(f"Cannot write {path}: {error.strerror}.") from error
