"""`inspect-interactive run`: a whole suite, from the first call to the report."""

from collections.abc import Sequence
from typing import BinaryIO

import click
from upath import UPath

from ..suites.files import read_suite
from ..suites.settings import EvalCommand, Settings
from ._dry_run import dry_run_options, print_forecast
from ._plan import plan_suite
from ._running import (
    all_task_options,
    chosen_options,
    cluster_options,
    log_dir_option,
    models_option,
    run_and_report,
    user_errors,
)


@click.command("run", cls=EvalCommand)
@click.argument("suite")
@models_option
@all_task_options
@log_dir_option
@cluster_options
@dry_run_options
def command(
    suite: str,
    models: Sequence[str],
    task_args: Sequence[str],
    task_config: BinaryIO | None,
    log_dir: UPath,
    workers: int | None,
    scheduler: str | None,
    dry_run: bool,
    pilots: Sequence[str],
    as_json: bool,
    settings: Settings,
) -> None:
    """Run SUITE (quick, frontier, full, paper or a YAML file), then write LOG_DIR/report.html.

    Run it again to resume: no finished sample is repeated. A -T option goes to each task that has it.
    """
    with user_errors():
        entries = [(entry, models) for entry in read_suite(suite)]
        plan = plan_suite(entries, chosen_options(task_args, task_config), settings)
        if dry_run:
            print_forecast(plan, pilots, log_dir, as_json)
        else:
            run_and_report(plan, log_dir, workers, scheduler)
