"""The calls and tokens that a job is likely to take, from a pilot's log or else from scripted play."""

import json
import random
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from tempfile import TemporaryDirectory

from inspect_ai.event import ModelEvent
from inspect_ai.log import EvalLog, read_eval_log_sample_summaries, read_eval_log_samples_by_id
from inspect_ai.model import ModelCost, ModelUsage, compute_model_cost
from upath import UPath

from ..core import stats
from ..solvers.names import setting_text
from .jobs import Job, Part, is_finished, newest_log, run_part
from .settings import roles_of

PLAYER = ""
"""The player's key among the roles."""

_MOST_SAMPLES_READ = 60
_SCRIPTED_SAMPLES = 12
_SCRIPTED_SECONDS = 20
_CHARACTERS_PER_TOKEN = 4
_SIZE_OPTIONS = ("samples", "repeats", "seed", "perturb")
_LENGTH_SETTINGS = ("reasoning_effort", "reasoning_tokens", "effort", "max_tokens")


@dataclass(frozen=True)
class Spending:
    """What some samples took, in all, by role."""

    basis: str
    """`pilot` or `scripted`."""
    samples: int
    calls: Mapping[str, int]
    usage: Mapping[str, ModelUsage]

    def dollars(self, job: Job, prices: Mapping[str, ModelCost]) -> float | None:
        """At the prices of the job's own models. None if one of them has no price."""
        models = {role: [model["model"] for model in bound] for role, bound in roles_of(job.settings).items()}
        models = {"user": models.get("judge", []), **models, PLAYER: [job.model]}
        if not all(models.get(role) and set(models[role]) <= prices.keys() for role in self.usage):
            return None
        return sum(
            stats.mean(compute_model_cost(prices[model], usage) for model in models[role])
            for role, usage in self.usage.items()
        )


def pilot_spending(job: Job, headers: Sequence[EvalLog]) -> Spending | None:
    """From the largest log of the same task, model and options. Only its size and seed may differ."""
    pilots = [header for header in headers if is_finished(header) and _is_pilot(header, job)]
    largest = max(pilots, key=lambda header: len(header.eval.dataset.sample_ids or ()), default=None)
    return _spending(largest, "pilot") if largest else None


def scripted_spending(job: Job) -> Spending | None:
    """From the reference player on the first samples. None where it cannot play without a model, such as a judge."""
    roles = roles_of(job.settings)
    # Another package's task might call a model of its own choosing.
    if not job.task.startswith("inspect_interactive/") or roles.keys() - {"opponent"}:
        return None
    rivals = ["scripted/reference", *["scripted/random"] * (len(roles["opponent"]) - 1)] if roles else []
    settings = {
        "model_role": (f"opponent={','.join(rivals)}",) if rivals else (),
        "limit": _scripted_limit(job),
        "epochs": 1,
        "time_limit": _SCRIPTED_SECONDS,
        "no_score": True,
        "no_fail_on_error": True,
        "no_log_realtime": True,
        "display": "none",
        "log_level": "error",
    }
    with TemporaryDirectory() as folder:
        run_part(Part(replace(job, model="scripted/reference", settings=settings), UPath(folder)))
        log = newest_log(UPath(folder))
        return _spending(log, "scripted") if log else None


def _scripted_limit(job: Job) -> str:
    limit = job.settings.get("limit", "")
    return limit if limit.isdecimal() and int(limit) < _SCRIPTED_SAMPLES else str(_SCRIPTED_SAMPLES)


def _is_pilot(header: EvalLog, job: Job) -> bool:
    def chosen(options: Mapping[str, object]) -> dict[str, str]:
        return {name: setting_text(value) for name, value in options.items() if name not in _SIZE_OPTIONS}

    spec, config = header.eval, header.eval.model_generate_config.merge(header.plan.config)
    bound = {role: own if isinstance(own, list) else [own] for role, own in (spec.model_roles or {}).items()}
    return (
        job.task in (spec.task, f"{spec.task_file}@{spec.task}", spec.task_file)
        and spec.model == job.model
        and chosen(spec.task_args_passed) == chosen(job.options)
        and all(getattr(config, name) == job.settings.get(name) for name in _LENGTH_SETTINGS)
        and all(
            [model.model for model in bound.get(role, ())] == [model["model"] for model in planned]
            for role, planned in roles_of(job.settings).items()
        )
    )


def _spending(header: EvalLog, basis: str) -> Spending | None:
    scripted = basis == "scripted"
    summaries = read_eval_log_sample_summaries(header.location)
    whole = sorted((own.id, own.epoch) for own in summaries if not own.error and not (scripted and own.limit))
    chosen = random.Random(0).sample(whole, min(len(whole), _MOST_SAMPLES_READ))
    calls: Counter[str] = Counter()
    usage: dict[str, ModelUsage] = defaultdict(ModelUsage)
    for sample in read_eval_log_samples_by_id(header.location, chosen) if chosen else ():
        for event in sample.events:
            if isinstance(event, ModelEvent) and event.output.usage:
                calls[event.role or PLAYER] += 1
                usage[event.role or PLAYER] += event.output.usage + (_tools_usage(event) if scripted else ModelUsage())
    return Spending(basis, len(chosen), calls, usage) if calls else None


def _tools_usage(event: ModelEvent) -> ModelUsage:
    """A provider charges for the tools' descriptions, which a scripted player does not count."""
    tokens = len(json.dumps([tool.model_dump(exclude_none=True) for tool in event.tools])) // _CHARACTERS_PER_TOKEN
    return ModelUsage(input_tokens=tokens, total_tokens=tokens)
