"""Which runs are one player, and what it is called.

A player is a model at one endpoint, with its arguments, settings, limits and solver. It has one name over all tasks.
"""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from inspect_ai.log import EvalPlanStep

from ..solvers.names import setting_text
from . import baselines
from .facets import Facets, argument_facets, config_facets, differing, endpoint_facet, grouped, labelled
from .logs import Run

REFERENCE = f"scripted/{baselines.REFERENCE}"
FLOORS = tuple(f"scripted/{name}" for name in baselines.FLOORS)
BASELINES = (REFERENCE, *FLOORS)

_LIMITS = ("message_limit", "token_limit", "turn_limit", "time_limit", "working_limit", "cost_limit")


def is_person(run: Run) -> bool:
    return run.model.startswith("human/")


def contenders(players: Mapping[str, Sequence[Run]]) -> list[str]:
    """The players that were put to the test. Baselines and people only stand beside them."""
    return [name for name, runs in players.items() if name not in BASELINES and not all(map(is_person, runs))]


def player_names(runs: Sequence[Run]) -> dict[Run, str]:
    names: dict[Run, str] = {}
    for given, group in grouped(runs, lambda run: run.name).items():
        labels = _labels(group)
        names |= labels if given is None else _under_name(given, labels)
    return names


def _under_name(given: str, labels: dict[Run, str]) -> dict[Run, str]:
    """The user's name. Where it covers several players of one task, it comes before each one's own."""
    # Baselines that were run beside a model are no part of it.
    meant = [run for run in labels if labels[run] not in BASELINES] or list(labels)
    by_task = grouped(meant, lambda run: run.task).values()
    if all(map(is_person, meant)) or all(len({labels[run] for run in own}) == 1 for own in by_task):
        return labels | dict.fromkeys(meant, given)
    return labels | {run: f"{given}: {labels[run]}" for run in meant}


def _labels(runs: Sequence[Run]) -> dict[Run, str]:
    """Each run's model and agent, and whatever tells it from the other runs of that model."""
    labels = {}
    for (model, agent), group in grouped(runs, lambda run: (run.model, _agent(run))).items():
        # A suite may give each task settings of its own, so those count only where one task's runs differ in them.
        by_task = grouped(group, lambda run: run.task).values()
        telling = differing(map(_served, group)) + [name for own in by_task for name in differing(map(_settings, own))]
        shown = {run: _chosen(_served(run) | _settings(run), telling) for run in group}
        for alike in grouped(group, lambda run: (run.task, str(shown[run]))).values():  # noqa: B023
            by_the_task = {run: config_facets(run.header.plan.config) for run in alike}
            for run in alike:
                facets = shown[run] | _chosen(by_the_task[run], differing(by_the_task.values()))
                labels[run] = model if is_person(run) else labelled(model, facets, *agent)
    return labels


def _chosen(facets: Facets, names: Sequence[str]) -> Facets:
    return {name: facets.get(name, "default") for name in names}


def _served(run: Run) -> Facets:
    """What says which weights answered."""
    spec = run.header.eval
    return endpoint_facet(spec.model_base_url) | argument_facets(spec.model_args)


def _settings(run: Run) -> Facets:
    spec = run.header.eval
    # The header lacks an endpoint that came from the environment, so the samples record it. Inspect may have started
    # that server itself, on a new port for each task.
    recorded = next((own.metadata["endpoint"] for own in run.summaries if own.metadata.get("endpoint")), None)
    settings = endpoint_facet(spec.model_base_url or recorded) | config_facets(spec.model_generate_config)
    settings |= {
        name: setting_text(limit) for name in _LIMITS if (limit := getattr(spec.config, name, None)) is not None
    }
    for step in run.header.plan.steps:
        if _is_added(step) or step is run.header.plan.steps[-1]:
            passed = {name: value for name, value in step.params_passed.items() if name != "tools"}
            settings |= {f"{_plain(step.solver)}.{name}": value for name, value in argument_facets(passed).items()}
        for tool in _tools(step.params.get("tools")):
            given = argument_facets(tool.get("params", {}))
            settings |= {f"{_plain(tool['name'])}.{name}": value for name, value in given.items()}
    return settings


def _agent(run: Run) -> tuple[str, ...]:
    """Such as `react` or `with python`. A task's own solver needs no mention."""
    steps = [step for step in run.header.plan.steps if _is_added(step)]
    solvers = " + ".join(_plain(step.solver) for step in steps if step.solver != "use_tools").replace("with_", "with ")
    tools = sorted({_plain(tool["name"]) for step in steps for tool in _tools(step.params.get("tools"))})
    words = f"{solvers} with {' + '.join(tools)}".strip() if tools else solvers
    return (words,) if words else ()


def _is_added(step: EvalPlanStep) -> bool:
    return not step.solver.startswith("inspect_interactive/") or _plain(step.solver).startswith("with_")


def _tools(logged: object) -> Iterator[dict[str, Any]]:
    """The tools in a solver's logged argument, which may be nested lists."""
    if isinstance(logged, list | tuple):
        for part in logged:
            yield from _tools(part)
    elif isinstance(logged, dict) and "name" in logged:
        yield logged


def _plain(name: str) -> str:
    return name.rpartition("/")[2]
