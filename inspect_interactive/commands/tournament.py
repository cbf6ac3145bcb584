"""`inspect-interactive tournament`: models against each other, ending in a leaderboard."""

import json
from collections.abc import Sequence
from itertools import product
from typing import Any, BinaryIO

import click
from upath import UPath

from ..core import options
from ..suites.files import SuiteTask
from ..suites.settings import EvalCommand, Settings, model_arguments, roles_of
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
from .compare import command as compare

GAMES: dict[str, dict[str, Any]] = {"poker": {}, "trust": {"repeats": 40}, "chess": {"mode": "game"}}
"""The tasks in which a model can be the opponent, with the options that make it one, and that give a pairing enough
independent results for a verdict. By default a task spreads its own over many scripted opponents."""


@click.command("tournament", cls=EvalCommand)
@models_option
@click.option("--game", "games", multiple=True, help=f"From {', '.join(GAMES)}; all by default.")
@click.option("--self-play", is_flag=True, help="Each model also meets itself.")
@all_task_options
@log_dir_option
@cluster_options
@dry_run_options
def command(
    models: Sequence[str],
    games: Sequence[str],
    self_play: bool,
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
    """Play every model against every other, then write LOG_DIR/report.html and print the leaderboards.

    Run it again to resume, or with one more model to play only the new pairings. A -T option goes to each game that
    has it.
    """
    if len(models) < 2:
        raise click.UsageError("A tournament needs two models or more, as in --model a/b,c/d.")
    with user_errors():
        if "opponent" in roles_of(settings):
            raise click.UsageError("The tournament chooses the opponents. List every model under --model.")
        chosen = options.some_of("--game", ",".join(games) or None, list(GAMES))
        entries = [
            (SuiteTask(game, {**GAMES[game], "perturb": "none"}, _seated(rival, settings), "--game"), [model])
            for game, model, rival in product(chosen, models, models)
            if self_play or model != rival
        ]
        plan = plan_suite(entries, chosen_options(task_args, task_config), settings)
        if dry_run:
            print_forecast(plan, pilots, log_dir, as_json)
        else:
            logs = run_and_report(plan, log_dir, workers, scheduler)
            click.get_current_context().invoke(compare, logs=logs, as_json=False)


def _seated(model: str, settings: Settings) -> Settings:
    """A model as the opponent, reached as it is when it is the player."""
    arguments = model_arguments(settings)
    if "model_base_url" in settings:
        arguments["base_url"] = settings["model_base_url"]
    return {
        "model_role": (f"opponent={json.dumps({'model': model, 'model_args': arguments} if arguments else model)}",)
    }
