"""`inspect-interactive horizon`: the level at which a model wins half of the time, found in few episodes."""

from collections.abc import Sequence
from typing import Any, BinaryIO

import click
from upath import UPath

from ..analysis.compare import entrants_of
from ..analysis.entrants import read_results
from ..analysis.gauges import HorizonGauge
from ..analysis.logs import find_runs
from ..core import options
from ..core.horizon import Horizon, Trial, fit_groups, fit_horizon
from ..solvers.guests import is_guest
from ..solvers.roles import planned_roles
from ..suites.runner import Planned
from ..suites.search import Search
from ..suites.settings import EvalCommand, Settings, combined, roles_of
from ._logs import announce_skip
from ._plan import plan_task
from ._running import all_task_options, chosen_options, log_dir_option, models_option, report_into, user_errors
from ._tables import print_line, print_table
from ._tasks import build_task, takes_option, task_name

_HIGHEST_LEVEL = 50
_INSTANCES_AT_A_LEVEL = 300
_CHOSEN_HERE = ("limit", "sample_id", "sample_shuffle", "epochs")


@click.command("horizon", cls=EvalCommand)
@click.argument("task", default="discovery")
@models_option
@all_task_options
@log_dir_option
@click.option(
    "--precision",
    default=1.0,
    type=click.FloatRange(0.1, 50),
    show_default=True,
    help="Stop when half of the 95% interval is at most this many levels.",
)
@click.option("--max-episodes", default=200, type=click.IntRange(1), show_default=True, help="For each model.")
@click.option("--round-size", type=click.IntRange(1, 100), help="Episodes played at once; by default about 5.")
def command(
    task: str,
    models: Sequence[str],
    task_args: Sequence[str],
    task_config: BinaryIO | None,
    log_dir: UPath,
    precision: float,
    max_episodes: int,
    round_size: int | None,
    settings: Settings,
) -> None:
    """Find the level of TASK (by default discovery) that a model wins half of the time, then write a report.

    Each round is an ordinary eval at the level that says most. Run it again to resume, or to go on to a finer
    --precision. `-T level=2,4,6` limits it to those levels.

    human/NAME and mcp/NAME play no rounds. Their horizon is fitted to the logs that `play` kept in --log-dir.
    """
    if refused := [name for name in _CHOSEN_HERE if name in settings]:
        raise click.UsageError(
            f"horizon chooses the samples. Use --max-episodes, not --{refused[0].replace('_', '-')}."
        )
    chosen = chosen_options(task_args, task_config)
    task_name(task, chosen)
    if not takes_option(task, "level"):
        raise click.UsageError(f"{task} has no levels, so it has no horizon.")
    settings = combined({"display": "none", "metadata": ("horizon_search=true",)}, settings)
    defaults = {"samples": _INSTANCES_AT_A_LEVEL, "perturb": "none"}
    chosen = {name: value for name, value in defaults.items() if takes_option(task, name)} | chosen
    if chosen.get("perturb", "none") != "none":
        raise click.UsageError("The horizon counts clean episodes only. Leave out -T perturb.")
    with user_errors():
        levels, logs = _levels(task, chosen, settings), []
        for model in models:

            def plan(level: int, model: str = model) -> Planned:
                return plan_task(task, chosen | {"level": level}, [model], settings)[0]

            if is_guest(model):
                logs += _print_kept(model, plan(levels[0]).task.name, log_dir)
                continue
            search = Search(plan, levels, log_dir, round_size)
            print_line(f"{model}, on levels {levels[0]} to {levels[-1]} of {task}", bold=True)
            why = search.run(precision, max_episodes, print_line)
            _print_result(search.trials, search.by, why)
            logs += search.logs
        report_into(log_dir, "report.html", logs)


def _levels(task: str, chosen: dict[str, Any], settings: Settings) -> list[int]:
    """Those that were asked for, or else each that the task accepts with these options."""
    asked = "level" in chosen
    wanted = options.listed("level", chosen["level"]) if asked else range(1, _HIGHEST_LEVEL + 1)
    levels, problems = [], []
    with planned_roles({role: [own["model"] for own in bound] for role, bound in roles_of(settings).items()}):
        for level in sorted({options.whole("level", level) for level in wanted}):
            try:
                build_task(task, chosen | {"level": level, "samples": 1})
                levels.append(level)
            except click.ClickException as problem:
                problems.append(problem)
            except TypeError as error:
                raise ValueError(f"{task} must take the options level and samples: {error}") from error
    if problems and (asked or not levels):
        raise problems[0]
    if len(levels) < 2:
        raise ValueError("A horizon lies between levels, and these options leave only one.")
    return levels


def _print_kept(guest: str, task: str, log_dir: UPath) -> list[str]:
    """One horizon for each set of options under which the guest has played. Returns the logs."""
    found = find_runs([str(log_dir)], announce_skip) if log_dir.exists() else []
    runs = [run for run in found if (run.model, run.task) == (guest, task)]
    if not runs:
        raise ValueError(f"{log_dir} holds no log of {guest} on {task}. Make one with: inspect-interactive play")
    for entrants in entrants_of(read_results(runs, announce_skip)):
        print_line(f"{guest}, on {entrants.pool.title}", bold=True)
        trials = HorizonGauge.of(entrants).trials[guest]
        _print_result(trials, entrants.pool.horizon_groups, "They are those that `play` kept.")
    return [run.path for run in runs]


def _print_result(trials: Sequence[Trial], by: str | None, why: str) -> None:
    print_line(f"Horizon: {fit_horizon(trials)}, from {len(trials)} episodes. {why}", bold=True)
    if missing := sum(trial.won is None for trial in trials):
        print_line(f"{missing} have no score. They count as losses, and as wins for the interval's upper end.")
    groups: dict[str, Horizon] = fit_groups(trials) if by else {}
    print_table([{str(by): group, "horizon": str(fit)} for group, fit in groups.items()])
