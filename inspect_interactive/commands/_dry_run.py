"""`--dry-run`: what a plan will take, without a call to a model."""

from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from fnmatch import fnmatchcase
from typing import Any

import click
import yaml
from inspect_ai.log import EvalLog, list_eval_logs, read_eval_log
from inspect_ai.model import ModelCost, ModelUsage
from inspect_ai.util import resource
from pydantic import TypeAdapter, ValidationError
from upath import UPath

from ..core.text import clip
from ..solvers.roles import planned_roles
from ..suites.estimate import most_calls
from ..suites.forecast import PLAYER, Spending, pilot_spending, scripted_spending
from ..suites.runner import Planned
from ..suites.settings import roles_of
from ._tables import print_json, print_table
from ._tasks import json_option

_SUMS = ("samples", "calls", "input_tokens", "output_tokens", "dollars", "most_player_calls", "most_role_calls")
_NOTES = {
    "pilot": "pilot: scaled up from a log of the same model, task and options.",
    "scripted": (
        "scripted: from the reference player's first samples. It neither reasons nor errs, so a real model can take "
        "many times the output tokens. For a better forecast, run with --limit 10 first, into the same log folder."
    ),
    None: "unknown: only a pilot can tell, since a script cannot play this task alone. The total leaves it out.",
}


def dry_run_options(command: Callable[..., Any]) -> Callable[..., Any]:
    dry_run = click.option("--dry-run", is_flag=True, help="Forecast calls, tokens and dollars, and stop.")
    pilots = click.option(
        "--pilot", "pilots", multiple=True, metavar="LOGS", help="Logs to forecast from; by default those in LOG_DIR."
    )
    return dry_run(pilots(json_option(command)))


def print_forecast(plan: Sequence[Planned], pilots: Sequence[str], log_dir: UPath, as_json: bool) -> None:
    if missing := [pilot for pilot in pilots if not UPath(pilot).exists()]:
        raise ValueError(f"There is no pilot {missing[0]}.")
    headers = [header for place in pilots or [str(log_dir)] for header in _headers(place)]
    scripted: dict[int, Spending | None] = {}
    bounds = {id(item.task): _bound(item) for item in {id(item.task): item for item in plan}.values()}
    rows = []
    for item in plan:
        prices, spending = _prices(item), pilot_spending(item.job, headers)
        if spending is None:
            if id(item.task) not in scripted:
                scripted[id(item.task)] = scripted_spending(item.job)
            spending = scripted[id(item.task)]
        rows.append(_row(item, spending, bounds[id(item.task)], prices))
    if as_json:
        print_json(rows)
    else:
        _print_rows(rows)


def _bound(item: Planned) -> Mapping[str, int] | None:
    roles = roles_of(item.job.settings)
    with planned_roles({role: [model["model"] for model in bound] for role, bound in roles.items()}):
        return most_calls(item.task)


def _headers(place: str) -> list[EvalLog]:
    headers = []
    for name in [place] if UPath(place).is_file() else [log.name for log in list_eval_logs(place)]:
        with suppress(Exception):  # A damaged log is no pilot.
            headers.append(read_eval_log(name, header_only=True))
    return headers


def _prices(item: Planned) -> dict[str, ModelCost]:
    if (file := item.job.settings.get("model_cost_config")) is None:
        return {}
    if not UPath(file).is_file():
        raise ValueError(f"There is no file {file}.")
    try:
        return TypeAdapter(dict[str, ModelCost]).validate_python(yaml.safe_load(resource(file, type="file")))
    except (yaml.YAMLError, ValidationError):
        fields = ", ".join(ModelCost.model_fields)
        raise ValueError(f"{file} must give each model its dollars for a million tokens of: {fields}.") from None


def _row(
    item: Planned, spending: Spending | None, bound: Mapping[str, int] | None, prices: Mapping[str, ModelCost]
) -> dict[str, Any]:
    job = item.job
    samples = _selected(item) * (job.settings.get("epochs") or item.task.epochs or 1)
    opponents = [model["model"] for model in roles_of(job.settings).get("opponent", ())]
    row: dict[str, Any] = {"task": job.task, "options": job.options, "model": job.model, "opponents": opponents}
    row |= {"basis": None, "basis_samples": 0, **dict.fromkeys(_SUMS), "samples": samples, "role_calls": None}
    if spending:
        scale, usage = samples / spending.samples, sum(spending.usage.values(), ModelUsage())
        cached = (usage.input_tokens_cache_read or 0) + (usage.input_tokens_cache_write or 0)
        dollars, calls = spending.dollars(job, prices), sum(spending.calls.values())
        row |= {
            "basis": spending.basis,
            "basis_samples": spending.samples,
            "calls": round(scale * calls),
            "role_calls": round(scale * (calls - spending.calls.get(PLAYER, 0))),
            "input_tokens": round(scale * (usage.input_tokens + cached)),
            "output_tokens": round(scale * usage.output_tokens),
            "dollars": None if dollars is None else scale * dollars,
        }
    if bound is not None:
        # A selection may hold the longest samples, so it does not lower the bound.
        epochs = job.settings.get("epochs") or item.task.epochs or 1
        row |= {"most_player_calls": bound["player"] * epochs, "most_role_calls": bound["roles"] * epochs}
    return row


def _selected(item: Planned) -> int:
    """How many samples --limit or --sample-id leave."""
    settings, dataset = item.job.settings, item.task.dataset
    if patterns := settings.get("sample_id"):
        return sum(any(fnmatchcase(str(sample.id), own.strip()) for own in patterns.split(",")) for sample in dataset)
    first, _, last = str(settings.get("limit", len(dataset))).rpartition("-")
    return len(range(len(dataset))[int(first or 1) - 1 : int(last)])


def _print_rows(rows: Sequence[dict[str, Any]]) -> None:
    forecast = [row for row in rows if row["basis"]]
    total: dict[str, Any] = {"task": "total", "options": {}, "model": "", "opponents": [], "basis": ""}
    for name in _SUMS:
        values = [row[name] for row in (rows if name == "samples" or name.startswith("most_") else forecast)]
        total[name] = sum(values) if values and None not in values else None
    print_table([_shown(row) for row in [*rows, total]])
    click.echo("\nCalls, tokens and dollars are for the whole run, roles included. They come from:")
    for basis in dict.fromkeys(row["basis"] for row in rows):
        click.echo(f"  {_NOTES[basis]}")
    click.echo("most_calls assumes that every turn is played and takes every retry.")
    if forecast and total["dollars"] is None:
        click.echo("For dollars, give every model's prices with --model-cost-config FILE.")


def _shown(row: Mapping[str, Any]) -> dict[str, str]:
    most = None if row["most_player_calls"] is None else row["most_player_calls"] + row["most_role_calls"]
    counts = {name: row[name] for name in ("samples", "calls", "input_tokens", "output_tokens")}
    return {
        "task": row["task"].removeprefix("inspect_interactive/"),
        "options": clip(" ".join(f"{name}={option}" for name, option in row["options"].items()), 36),
        "model": " v ".join([row["model"], *row["opponents"]]),
        **{name: "unknown" if count is None else f"{count:,}" for name, count in counts.items()},
        "dollars": "unknown" if row["dollars"] is None else f"{row['dollars']:,.2f}",
        "from": f"{row['basis']} ({row['basis_samples']})" if row["basis"] else "",
        "most_calls": "unknown" if most is None else f"{most:,}",
    }
