"""The instances from which a trainer's episodes are drawn. The task itself turns the options into them."""

import inspect
import os
import warnings
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from threading import Lock
from typing import Any

from inspect_ai import Task

from ..core import options
from ..core.environment import Environment, Spec
from ..core.episode import Placement
from ..core.seeds import digest
from ..core.splits import SPLITS, EmptySplit, Split
from ..environments import environment_class
from ..tasks import TASKS

TaskFunction = Callable[..., Task]

_ENOUGH = 5000
"""Instances. So many cover nearly every game of the largest catalogue at each of its levels."""
_MOST_POOLS = 16


@dataclass(frozen=True)
class Template:
    """An instance of the task, to be played with a new secret each time."""

    family: type[Environment]
    spec: Spec
    placement: Placement
    group: str
    level: int | None


class TemplatePool:
    def __init__(self, task: str, split: str, templates: Sequence[Template]) -> None:
        self.task, self.split = task, split
        self._all = _by_level(templates)
        self._with_belief = _by_level([t for t in templates if t.family.belief is not Environment.belief])

    def by_level(self, posterior: bool) -> Mapping[int | None, Sequence[Template]]:
        """The key None has all of them. With `posterior`, only those of families that can have one."""
        return self._with_belief if posterior else self._all


def _by_level(templates: Sequence[Template]) -> dict[int | None, list[Template]]:
    grouped: dict[int | None, list[Template]] = {}
    for template in templates:
        for key in {None, template.level}:
            grouped.setdefault(key, []).append(template)
    return grouped


_pools: dict[tuple[TaskFunction, str], TemplatePool] = {}
_building = Lock()


def pool_of(task: str | TaskFunction, split: str | None, task_options: Mapping[str, Any]) -> TemplatePool:
    """Environments with the same options share one, so that making thousands of them is cheap."""
    function = task if callable(task) else TASKS[options.one_of("task", task.rpartition("/")[2], TASKS)]
    key = function, repr((split, sorted(task_options.items()), _modified(task_options)))
    with _building:
        if key not in _pools:
            if len(_pools) >= _MOST_POOLS:
                del _pools[next(iter(_pools))]
            _pools[key] = _chosen(function, split, task_options)
        return _pools[key]


def _modified(task_options: Mapping[str, Any]) -> list[float]:
    """When each file that the options name was last changed."""
    texts = [options.uncut(value) for value in task_options.values()]
    paths = [os.path.expanduser(part.strip()) for text in texts for part in (text, *text.split(","))]
    return [os.path.getmtime(path) for path in paths if os.path.isfile(path)]


def _chosen(function: TaskFunction, split: str | None, task_options: Mapping[str, Any]) -> TemplatePool:
    if split is not None:
        return _build(function, options.one_of("split", split, SPLITS), task_options)
    try:
        return _build(function, "train", task_options)
    except EmptySplit as empty:
        warnings.warn(f"{empty} Playing split='test', which is not fit to train on.", stacklevel=2)
        return _build(function, "test", task_options)


def _build(function: TaskFunction, split: str, task_options: Mapping[str, Any]) -> TemplatePool:
    name, parameters = function.__name__, inspect.signature(function).parameters
    if unknown := sorted(task_options.keys() - parameters.keys()):
        raise ValueError(f"{name} has no option {unknown[0]!r}. Choose from: {', '.join(parameters)}.")
    arguments = {key: value for key, value in (("perturb", "none"), ("split", split)) if key in parameters}
    arguments |= task_options
    templates = _templates(function, arguments)
    if "samples" in parameters and "samples" not in arguments:
        templates = _widened(function, arguments, templates)
    if "split" not in parameters:
        fixed = any(template.family.traits.fixed_benchmark for template in templates)
        Split(split).check_undivided(name, bundled=fixed and arguments.get("dataset") is None)
    return TemplatePool(name, split, templates)


def _templates(function: TaskFunction, arguments: Mapping[str, Any]) -> list[Template]:
    name, templates = function.__name__, []
    for sample in function(**arguments).dataset:
        metadata = sample.metadata or {}
        if "spec" not in metadata:
            raise ValueError(f"{name} has no episodes to play, so it is no training environment.")
        spec = Spec(**metadata["spec"])
        family = environment_class(spec.family)
        if roles := family.roles(spec):
            raise ValueError(f"{name} needs a model as {roles[0]}, so it is no training environment.")
        level = int(metadata["level"]) if str(metadata.get("level")).isdecimal() else None
        templates.append(Template(family, spec, Placement(**metadata["placement"]), metadata.get("group", name), level))
    return templates


def _widened(function: TaskFunction, arguments: Mapping[str, Any], templates: list[Template]) -> list[Template]:
    """A default run is a sample of what the task offers. Ask for more while that brings anything new."""
    while len(templates) < _ENOUGH:
        try:
            more = _templates(function, {**arguments, "samples": min(4 * len(templates), _ENOUGH)})
        except ValueError:
            # The other options are valid, so the task has no more.
            break
        if _variety(more) <= _variety(templates):
            break
        templates = more
    return templates


def _variety(templates: Sequence[Template]) -> int:
    return len({digest(t.spec.family, t.family.training_spec(t.spec, 0).params) for t in templates})
