"""From a task's name, options and settings to jobs, with every check that needs no model."""

import json
from collections.abc import Mapping, Sequence
from typing import Any

import click
from inspect_ai import Task
from inspect_ai.model import GenerateConfig

from ..core.seeds import digest
from ..environments import environment_class
from ..solvers.names import model_settings, with_settings
from ..solvers.roles import planned_roles, required_names
from ..suites.estimate import specs_of
from ..suites.files import SuiteTask
from ..suites.inputs import endpoints_of, inputs_of
from ..suites.jobs import Job
from ..suites.runner import Planned
from ..suites.settings import Settings, assignments, bearing_on_results, combined, roles_of
from ._tasks import build_task, takes_option, task_name


def plan_suite(
    entries: Sequence[tuple[SuiteTask, Sequence[str]]], options: dict[str, Any], settings: Settings
) -> list[Planned]:
    """Each entry for each of its models. The command line's options and settings win over the entry's."""
    if unused := [name for name in options if not any(takes_option(entry.task, name) for entry, _ in entries)]:
        raise ValueError(f"No task of this suite has the option {unused[0]!r}.")
    plan: list[Planned] = []
    for entry, models in entries:
        own = entry.options | {name: value for name, value in options.items() if takes_option(entry.task, name)}
        try:
            plan += plan_task(entry.task, own, models, combined(entry.settings, settings))
        except (click.ClickException, ValueError) as error:
            raise ValueError(f"{entry.where} ({entry.task}): {error}") from error
    return list({item.job.name: item for item in plan}.values())


def plan_task(name: str, options: dict[str, Any], models: Sequence[str], settings: Settings) -> list[Planned]:
    """One job for each model."""
    assignments(settings, "m")
    roles = roles_of(settings)
    with planned_roles({role: [_name(model) for model in bound] for role, bound in roles.items()}):
        task = build_task(name, options)
        needed = _roles_needed(task)
        for role in sorted(needed):
            required_names(role)
    name = task_name(name, options)
    if name.startswith("inspect_interactive/") and "solver" not in settings:
        # A role that a task does not use must not make its runs look different.
        needed |= {"judge"} if "user" in needed else set()
        roles = {role: bound for role, bound in roles.items() if role in needed}
    settings = {**settings, "model_role": tuple(_binding(role, roles[role]) for role in sorted(roles))}
    samples, files = inputs_of(task, [name, options, bearing_on_results(settings)])
    others = [endpoints_of(model["model"]) for role in sorted(roles) for model in roles[role]]
    return [
        Planned(Job(name, options, model, settings, digest(samples, endpoints_of(model), others), files), task)
        for model in models
    ]


def _roles_needed(task: Task) -> set[str]:
    return {role for spec in specs_of(task) if spec for role in environment_class(spec.family).roles(spec)}


def _name(model: Mapping[str, Any]) -> str:
    config = GenerateConfig(**{key: value for key, value in model.items() if key not in ("model", "model_args")})
    return with_settings(model["model"], model_settings(config, model.get("model_args", {})))


def _binding(role: str, models: Sequence[Mapping[str, Any]]) -> str:
    plain = [model["model"] if len(model) == 1 else model for model in models]
    return f"{role}={json.dumps(plain if len(plain) > 1 else plain[0], sort_keys=True)}"
