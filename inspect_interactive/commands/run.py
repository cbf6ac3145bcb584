"""`inspect-interactive run`: a whole suite, from the first call to the report."""

from collections.abc import Sequence
from contextlib import suppress
from itertools import islice
from pathlib import Path
from threading import Thread
from typing import Any

import click

from ..analysis.report.gather import BASELINE_INSTANCES, Mapper, play_baselines
from ..core.environment import Spec
from ..core.episode import Placement
from ..core.text import clip
from ..environments import environment_class
from ..solvers.roles import planned_roles, required_names
from ..suites.cluster import ClusterMap, connect
from ..suites.estimate import most_calls, specs_of
from ..suites.files import SuiteTask, read_suite
from ..suites.jobs import Job
from ..suites.runner import Planned, finished_logs, merge_finished, run_suite
from ._tables import print_json, print_table
from ._tasks import (
    USER_ERRORS,
    build_task,
    json_option,
    parse_options,
    parse_roles,
    role_options,
    takes_option,
    task_name,
    task_options,
)
from .report import write_report


@click.command("run")
@click.argument("suite")
@click.option("--model", "models", required=True, help="One model, or several separated by commas.")
@role_options
@task_options
@click.option("-M", "model_args", multiple=True, metavar="NAME=VALUE", help="An argument of the model's provider.")
@click.option("--log-dir", default="logs", type=click.Path(file_okay=False, path_type=Path), help="A local folder.")
@click.option("--dry-run", is_flag=True, help="Print the samples and an upper bound on model calls, and stop.")
@click.option("--workers", type=click.IntRange(1, 256), help="Start a local Dask cluster with this many processes.")
@click.option("--scheduler", metavar="ADDRESS", help="Join a running Dask cluster.")
@click.option("--max-connections", type=click.IntRange(1), help="Calls to a model at once, over all workers.")
@click.option("--max-tokens", type=click.IntRange(1), help="The longest reply of the player.")
@click.option("--max-retries", type=click.IntRange(0), help="Retries of a failed model call; by default no end.")
@json_option
def command(
    suite: str,
    models: str,
    roles: Sequence[str],
    task_args: Sequence[str],
    model_args: Sequence[str],
    log_dir: Path,
    dry_run: bool,
    workers: int | None,
    scheduler: str | None,
    max_tokens: int | None,
    as_json: bool,
    **run_args: Any,
) -> None:
    """Run SUITE (quick, full, paper or a YAML file), then write LOG_DIR/report.html.

    Run it again to resume: no finished sample is repeated. A -T option goes to each task that has it.
    """
    if workers and scheduler:
        raise click.UsageError("Give --workers or --scheduler, not both.")
    settings = {"model_args": parse_options(model_args), "max_tokens": max_tokens}
    settings = {name: value for name, value in settings.items() if value}
    names = [model.strip() for model in models.split(",") if model.strip()]
    if not names:
        raise click.UsageError("Name a model, as in --model scripted/reference.")
    options, bound, log_dir = parse_options(task_args), parse_roles(roles), log_dir.resolve()
    try:
        with planned_roles({role: [named] if isinstance(named, str) else named for role, named in bound.items()}):
            entries = read_suite(suite)
            if unused := [name for name in options if not any(takes_option(entry.task, name) for entry in entries)]:
                raise ValueError(f"No task of this suite has the option {unused[0]!r}.")
            planned = [item for entry in entries for item in _plan(entry, names, options, bound, settings)]
            plan = list({item.job.name: item for item in planned}.values())
            if dry_run:
                _print_plan(plan, as_json)
                return
        with connect(workers, scheduler) as client:
            failures = run_suite(plan, log_dir, click.echo, client, retry_attempts=2, **run_args)
            mapper: Mapper = ClusterMap(client) if client else map
            if client and not failures:
                # The workers would otherwise stand idle through the merge.
                Thread(target=_play_baselines_ahead, args=(plan, names, mapper), daemon=True).start()
            merge_finished(plan, failures, log_dir)
            if failures:
                causes = "\n".join(f"{name}: {clip(failure, 500)}" for name, failure in failures.items())
                raise click.ClickException(f"Not finished. Run the same command again to resume.\n{causes}")
            write_report(finished_logs(plan, log_dir), log_dir / "report.html", mapper=mapper)
    except USER_ERRORS as error:
        raise click.ClickException(str(error)) from error


def _play_baselines_ahead(plan: Sequence[Planned], models: Sequence[str], mapper: Mapper) -> None:
    """Only a head start: the report asks for the same episodes, and deals with any that fail."""
    for task in {id(item.task): item.task for item in plan}.values():
        about = [sample.metadata for sample in task.dataset if sample.metadata and "placement" in sample.metadata]
        pairs = set(islice(dict.fromkeys(own["pair"] for own in about), BASELINE_INSTANCES))
        instances = [(Spec(**own["spec"]), Placement(**own["placement"])) for own in about if own["pair"] in pairs]
        with suppress(Exception):
            list(play_baselines(models, instances, mapper))


def _plan(
    entry: SuiteTask, models: Sequence[str], options: dict[str, Any], roles: dict[str, Any], settings: dict[str, Any]
) -> list[Planned]:
    options = entry.options | {name: value for name, value in options.items() if takes_option(entry.task, name)}
    try:
        task = build_task(entry.task, options)
        needed = {role for spec in specs_of(task) if spec for role in environment_class(spec.family).roles(spec)}
        for role in sorted(needed):
            required_names(role)
    except (click.ClickException, ValueError) as error:
        raise ValueError(f"{entry.where} ({entry.task}): {error}") from error
    name, settings = task_name(entry.task, options), {**entry.settings, **settings}
    # A role that a task does not use must not make its runs look different.
    used = {role: named for role, named in roles.items() if role in needed or (role == "judge" and "user" in needed)}
    return [Planned(Job(name, options, model, entry.epochs, used, settings), task) for model in models]


def _print_plan(plan: Sequence[Planned], as_json: bool) -> None:
    bounds = {id(task): most_calls(task) for task in {id(item.task): item.task for item in plan}.values()}
    rows: list[dict[str, Any]] = []
    for item in plan:
        job, calls = item.job, bounds[id(item.task)]
        row: dict[str, Any] = {"task": job.task, "options": job.options, "model": job.model}
        row["samples"] = len(item.task.dataset) * job.epochs
        row["most_player_calls"] = None if calls is None else calls["player"] * job.epochs
        row["most_role_calls"] = None if calls is None else calls["roles"] * job.epochs
        rows.append(row)
    if as_json:
        print_json(rows)
        return
    total: dict[str, Any] = {"task": "total", "options": {}, "model": ""}
    for name in ("samples", "most_player_calls", "most_role_calls"):
        total[name] = None if any(row[name] is None for row in rows) else sum(row[name] for row in rows)
    print_table([{name: _shown(value) for name, value in row.items()} for row in [*rows, total]])
    click.echo("The bounds assume that every turn is played and takes every retry. Most runs need far fewer.")


def _shown(value: object) -> str:
    if isinstance(value, dict):
        return clip(" ".join(f"{name}={option}" for name, option in value.items()), 50)
    return "unknown" if value is None else str(value).removeprefix("inspect_interactive/")
