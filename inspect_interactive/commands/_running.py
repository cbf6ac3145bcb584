"""What the commands that run evals share: their options, running a plan, and the report at the end."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from itertools import islice
from pathlib import Path
from tempfile import TemporaryDirectory
from threading import Thread
from typing import TYPE_CHECKING, Any

import click
import yaml
from upath import UPath

from ..analysis.baselines import BASELINE_INSTANCES, Mapper, play_baselines
from ..core.environment import Spec
from ..core.episode import Placement
from ..core.text import clip
from ..suites.cluster import ClusterMap, connect
from ..suites.runner import Planned, finished_log, merge_finished, run_suite
from ._tasks import USER_ERRORS, parse_options, task_options
from .report import write_report

if TYPE_CHECKING:
    from distributed import Client


def _models(context: click.Context, flag: click.Parameter, text: str) -> list[str]:
    if not (names := list(dict.fromkeys(filter(None, map(str.strip, text.split(",")))))):
        raise click.UsageError("Name a model, as in --model scripted/reference.")
    return names


def _log_dir(context: click.Context, flag: click.Parameter, text: str) -> UPath:
    try:
        folder = UPath(text)
        if folder.protocol not in ("", "file", "local"):
            folder.fs  # noqa: B018 -- loads the scheme's library, or says which one is missing
            return folder
    except (ValueError, ImportError) as error:
        raise click.BadParameter(str(error)) from error
    local = Path(folder.path if folder.protocol else text).expanduser().resolve()
    if local.is_file():
        raise click.BadParameter(f"{text} is a file.")
    return UPath(local)


models_option = click.option(
    "--model", "models", required=True, callback=_models, help="One model, or several separated by commas."
)
log_dir_option = click.option("--log-dir", default="logs", callback=_log_dir, help="A folder, or a URL such as s3://.")


def all_task_options(command: Callable[..., Any]) -> Callable[..., Any]:
    file = click.option("--task-config", type=click.File("rb"), help="A YAML or JSON file of task options.")
    return task_options(file(command))


def cluster_options(command: Callable[..., Any]) -> Callable[..., Any]:
    workers = click.option("--workers", type=click.IntRange(1, 256), help="Start a local Dask cluster of this size.")
    return workers(click.option("--scheduler", metavar="ADDRESS", help="Join a running Dask cluster.")(command))


def chosen_options(task_args: Sequence[str], task_config: Any) -> dict[str, Any]:
    """The options of --task-config, and over them those of -T."""
    with suppress(yaml.YAMLError):
        if isinstance(stored := yaml.safe_load(task_config) if task_config else {}, dict):
            return stored | parse_options(task_args)
    raise click.UsageError("--task-config must hold a mapping, such as `level: 2`.")


@contextmanager
def user_errors() -> Iterator[None]:
    try:
        yield
    except USER_ERRORS as error:
        raise click.ClickException(str(error)) from error
    except KeyboardInterrupt:
        click.echo("Stopped. Run the same command again to resume.", err=True)
        raise


def run_and_report(plan: Sequence[Planned], log_dir: UPath, workers: int | None, scheduler: str | None) -> list[str]:
    """Returns the plan's logs."""
    if workers and scheduler:
        raise click.UsageError("Give --workers or --scheduler, not both.")
    if (workers or scheduler) and log_dir.protocol == "memory":
        raise click.UsageError("Workers cannot see this process's memory://. Give a folder or another URL.")
    with connect(workers, scheduler) as client:
        logs = run_plan(plan, log_dir, click.echo, client)
        report_into(log_dir, "report.html", logs, ClusterMap(client) if client else map)
    return logs


def run_plan(
    plan: Sequence[Planned], log_dir: UPath, say: Callable[[str], None], client: "Client | None" = None
) -> list[str]:
    """Run what is left of a plan, and return its logs."""
    failures = run_suite(plan, log_dir, say, client)
    if client and not failures:
        # The workers would otherwise stand idle through the merge.
        Thread(target=_play_baselines_ahead, args=(plan, ClusterMap(client)), daemon=True).start()
    merge_finished(plan, failures, log_dir)
    if failures:
        causes = "\n".join(f"{name}: {clip(failure, 500)}" for name, failure in failures.items())
        raise click.ClickException(f"Not finished. Run the same command again to resume.\n{causes}")
    return [finished_log(item.job, log_dir) for item in plan]


def report_into(log_dir: UPath, name: str, logs: Sequence[str], mapper: Mapper = map) -> None:
    if not log_dir.protocol:
        write_report(logs, Path(log_dir.path) / name, mapper=mapper)
        return
    with TemporaryDirectory() as folder:
        write_report(logs, draft := Path(folder) / name, mapper=mapper)
        (log_dir / name).write_bytes(draft.read_bytes())
    click.echo(f"Moved it to {log_dir / name}")


def _play_baselines_ahead(plan: Sequence[Planned], mapper: Mapper) -> None:
    """Only a head start: the report asks for the same episodes, and deals with any that fail."""
    models = list(dict.fromkeys(item.job.model for item in plan))
    for task in {id(item.task): item.task for item in plan}.values():
        about = [sample.metadata for sample in task.dataset if sample.metadata and "placement" in sample.metadata]
        pairs = set(islice(dict.fromkeys(own["pair"] for own in about), BASELINE_INSTANCES))
        instances = [(Spec(**own["spec"]), Placement(**own["placement"])) for own in about if own["pair"] in pairs]
        with suppress(Exception):
            list(play_baselines(models, instances, mapper))
