"""Which runs met the same test."""

import json
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass

from inspect_ai.model import ModelConfig

from ..solvers.names import setting_text
from .facets import Facets, argument_facets, config_facets, differing, endpoint_facet, grouped, labelled
from .logs import Run
from .players import is_person, player_names

JUDGE = "role judge"
OPPONENTS = ("role opponent", "option opponents")

# More samples only add instances. Another seed may deal the same puzzles under other ids, so it is not pooled.
_HOW_MANY = ("samples", "repeats")
# The engine's version stands for its path.
_NOT_THE_TEST = (*_HOW_MANY, "engine")
_CHOSEN_BY_A_SEARCH = ("level", "seed")
_SEARCH, _ARM, _PROTOCOL, _INPUTS = "levels", "arm", "option protocol", "inputs"
_LATEST = "latest"


@dataclass(frozen=True, eq=False)
class Pool:
    """Runs of one task with the same version, options, inputs, roles and engine."""

    task: str
    setup: Facets
    players: dict[str, list[Run]]
    apart: Facets
    """The part of `setup` in which other runs of the task differ."""

    @property
    def runs(self) -> list[Run]:
        return [run for runs in self.players.values() for run in runs]

    @property
    def adaptive(self) -> bool:
        """Its runs are rounds of `horizon`, so each player met the levels at which it wins about half the time."""
        return _SEARCH in self.setup

    @property
    def horizon_groups(self) -> str | None:
        """The label, such as `world`, by whose groups the task fits its horizon."""
        scorers = self.runs[0].header.eval.scorers or ()
        return next(((own.options or {}).get("by") for own in scorers if own.name.endswith("horizon")), None)

    @property
    def arm(self) -> str | None:
        """A variant that the task itself says is to be reported apart."""
        return self.setup.get(_ARM)

    @property
    def superseded(self) -> bool:
        """A file that its options name has changed since, and the task was run again."""
        return self.setup.get(_INPUTS, _LATEST) != _LATEST

    @property
    def title(self) -> str:
        apart = [name for name in self.apart if name in self.setup and name not in (_ARM, _SEARCH)]
        parts = [f"{name.split()[-1]}={self.setup[name]}" for name in apart]
        parts += [self.arm] if self.arm else []
        parts += ["adaptive levels"] if self.adaptive else []
        return self.task.removeprefix("inspect_interactive/") + (f" ({', '.join(dict.fromkeys(parts))})" * bool(parts))


def pools_of(runs: Sequence[Run], ignoring: Collection[str] = ()) -> list[Pool]:
    """Sort runs into pools, by every facet of their set-up but those ignored."""
    pools, names = [], player_names(runs)
    for task, group in sorted(grouped(runs, lambda run: run.task).items()):
        setups = _setups(group, ignoring)
        apart_by = differing(setups.values())
        for members in _alike(setups):
            setup, players = setups[members[0]], grouped(members, names.__getitem__)
            apart = {name: setup.get(name, "none") for name in apart_by}
            pools.append(Pool(task, setup, dict(sorted(players.items())), apart))
    return pools


def refusals(pools: Sequence[Pool]) -> list[str]:
    """For each task whose runs are kept apart, a sentence that says why."""
    sentences = []
    for task in dict.fromkeys(pool.task for pool in pools if pool.apart):
        aparts = [pool.apart for pool in pools if pool.task == task]
        # An arm is an option under another name.
        names = [name for name in aparts[0] if name != _ARM] or [_ARM]
        reasons = (f"{name} ({' / '.join(dict.fromkeys(apart[name] for apart in aparts))})" for name in names)
        sentences.append(f"Runs of {task} are not pooled. They differ in {' and in '.join(reasons)}.")
    return sentences


def _alike(setups: Mapping[Run, Facets]) -> list[list[Run]]:
    by_setup = grouped(setups, lambda run: json.dumps(setups[run], sort_keys=True))
    return [by_setup[setup] for setup in sorted(by_setup)]


def _setups(runs: Sequence[Run], ignoring: Collection[str]) -> dict[Run, Facets]:
    """Of the runs of one task."""
    # A role that is bound and that no run of the task ever called is no part of it.
    called = {role for run in runs for role in run.header.stats.role_usage}
    roles = {run: _roles(run, called) for run in runs}
    bound = [model for own in roles.values() for models in own.values() for model in models]
    by_name = grouped(bound, lambda model: model.model)
    served_twice = {name for name, own in by_name.items() if differing(endpoint_facet(m.base_url) for m in own)}
    setups = {}
    for run in runs:
        setup = _options(run)
        for role, models in roles[run].items():
            setup[f"role {role}"] = ",".join(_role_text(model, model.model in served_twice) for model in models)
        setups[run] = setup
    # The protocol says how a model writes its actions, which is nothing to a person.
    of_models = [setup for run, setup in setups.items() if not is_person(run)]
    for run in filter(is_person, runs):
        alike = (setup for setup in of_models if differing([setup, setups[run]]) == [_PROTOCOL])
        if setups[run] not in of_models:
            setups[run] = next(alike, setups[run])
    for same in _alike(setups):
        if _SEARCH not in setups[same[0]] and len(editions := _editions(same)) > 1:
            for age, edition in enumerate(editions):
                setups |= {run: setups[run] | {_INPUTS: f"earlier {age}" if age else _LATEST} for run in edition}
    return {run: {name: own[name] for name in own if name not in ignoring} for run, own in setups.items()}


def _editions(runs: Sequence[Run]) -> list[list[Run]]:
    """Runs with the same options, split by the content of the files that these name. The latest come first."""
    editions: list[list[Run]] = []
    for run in sorted(runs, key=lambda run: run.started, reverse=True):
        if fitting := next((own for own in editions if all(_same_inputs(run, other) for other in own)), None):
            fitting.append(run)
        else:
            editions.append([run])
    return editions


def _same_inputs(first: Run, second: Run) -> bool:
    """A log holds no file, but an instance's id holds its place in the list and a hash of its content."""
    specs = first.header.eval, second.header.eval
    as_many = all(specs[0].task_args.get(name) == specs[1].task_args.get(name) for name in _HOW_MANY)
    if as_many and specs[0].dataset.samples != specs[1].dataset.samples:
        return False
    return all(second.instances.get(place, pair) == pair for place, pair in first.instances.items())


def _options(run: Run) -> Facets:
    spec = run.header.eval
    declared = spec.metadata or {}
    searched = bool(declared.get("horizon_search"))
    setup = {"task version": str(spec.task_version)}
    for name, value in sorted(spec.task_args.items()):
        if name not in _NOT_THE_TEST and value is not None and not (searched and name in _CHOSEN_BY_A_SEARCH):
            setup[f"option {name}"] = setting_text(value)
    setup |= {name: str(declared[name]) for name in ("engine", _ARM) if declared.get(name)}
    return setup | ({_SEARCH: "adaptive"} if searched else {})


def _roles(run: Run, called: Collection[str]) -> dict[str, list[ModelConfig]]:
    return {
        role: bound if isinstance(bound, list) else [bound]
        for role, bound in sorted((run.header.eval.model_roles or {}).items())
        if role in called or (role == "judge" and "user" in called)
    }


def _role_text(model: ModelConfig, with_endpoint: bool) -> str:
    endpoint = endpoint_facet(model.base_url if with_endpoint else None)
    return labelled(model.model, endpoint | argument_facets(model.args) | config_facets(model.config))
