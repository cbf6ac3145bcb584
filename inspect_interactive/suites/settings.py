"""Settings: the flags of `inspect eval`. Inspect's own command declares, reads and applies them.

Inspect exports no handle on its command line, so this is the one module that reaches inside it.
"""

import json
from collections.abc import Iterator
from contextlib import suppress
from copy import copy
from difflib import get_close_matches
from typing import Any

import click
import yaml
from click.core import ParameterSource
from inspect_ai._cli.eval import eval_command, eval_set_command  # inspect-evals-lint: ignore[IECQ001] -- see above
from inspect_ai._util.dotenv import init_dotenv  # inspect-evals-lint: ignore[IECQ001] -- see above
from inspect_ai._util.error import PrerequisiteError  # inspect-evals-lint: ignore[IECQ001] -- see above
from inspect_ai.util import resource

Settings = dict[str, Any]
"""The flags that were given, under the names and with the values that Inspect's command line gives them."""

_NOT_SETTINGS = {"tasks", "t", "task_config", "model", "model_spec", "run_config", "log_dir", "json_output", "detach"}
_FLAGS = {str(flag.name): flag for flag in eval_command.params if flag.name not in _NOT_SETTINGS}
_SYNONYMS = {"model_args": "m", "solver_args": "s", "model_roles": "model_role"}
_RANGES = {"epochs": (1, 1000), "temperature": (0, 2), "top_p": (0, 1), "max_connections": (1, 100_000)}
_HOUSEKEEPING = (
    *("max_connections", "adaptive_connections", "max_samples", "max_tasks", "max_subprocesses", "max_sandboxes"),
    *("max_retries", "timeout", "attempt_timeout", "stream_idle_timeout", "retry_on_error", "batch", "ctl_server"),
    *("display", "no_ansi", "no_score_display", "log_level", "log_buffer", "log_shared", "no_log_realtime"),
)
"""These change how a run goes and not what it finds. Any other flag, even a future one, is taken to change results."""


class EvalCommand(click.Command):
    """A command that also takes the flags of `inspect eval`. Its callback gets them as `settings`."""

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.params += [_changed(flag, hidden=True) for flag in _FLAGS.values()]
        self.epilog = (
            "It also takes the flags of `inspect eval`, such as --model-role, -M, --reasoning-effort, --token-limit "
            "and --max-connections. See `inspect eval --help`."
        )

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        init_dotenv()
        rest = super().parse_args(ctx, args)
        ctx.params = {name: value for name, value in ctx.params.items() if name not in _FLAGS} | {
            "settings": _given(ctx)
        }
        return rest


def read_setting(key: str, value: object) -> Settings:
    """A suite file's `reasoning_effort: high`, as `--reasoning-effort high` gives it. Raises `ValueError`."""
    name = key.replace("-", "_")
    flag = _FLAGS.get(_SYNONYMS.get(name, name))
    if flag is None:
        hint = "".join(
            f" Did you mean {near}?" for near in get_close_matches(name, ["options", *_FLAGS, *_SYNONYMS], 1)
        )
        raise ValueError(f"Unknown key {key!r}.{hint} Write task, options, or a flag of `inspect eval`.")
    try:
        return _given(_context(list(_arguments(flag, value))))
    except click.ClickException as error:
        raise ValueError(error.format_message()) from None


def combined(first: Settings, second: Settings) -> Settings:
    """The second wins. Flags that repeat, such as -M, add up, and the last value for a name counts."""
    return (
        first | second | {name: first[name] + second[name] for name in first.keys() & second if _FLAGS[name].multiple}
    )


def bearing_on_results(settings: Settings) -> Settings:
    return {name: value for name, value in settings.items() if name not in _HOUSEKEEPING}


def assignments(settings: Settings, name: str) -> dict[str, Any]:
    """What a flag that repeats assigns, such as `model_role`. Raises `ValueError`."""
    assigned = {}
    for argument in settings.get(name, ()):
        key, equals, text = argument.partition("=")
        problem = f"Write {_FLAGS[name].opts[0]} NAME=VALUE, where the value is YAML, not {argument!r}."
        if not equals:
            raise ValueError(problem)
        try:
            assigned[key.replace("-", "_")] = yaml.safe_load(text)
        except yaml.YAMLError:
            raise ValueError(problem) from None
    return assigned


def model_arguments(settings: Settings) -> dict[str, Any]:
    """What --model-config and -M give the player's provider."""
    stored = yaml.safe_load(resource(settings["model_config"], type="file")) if "model_config" in settings else {}
    return {**stored, **assignments(settings, "m")}


def roles_of(settings: Settings) -> dict[str, list[dict[str, Any]]]:
    """Each role's models, in the form `{model: NAME, temperature: 1}`. It needs no key. Raises `ValueError`."""
    roles = {}
    for role, bound in assignments(settings, "model_role").items():
        listed = bound.split(",") if isinstance(bound, str) else bound if isinstance(bound, list) else [bound]
        roles[role] = [{"model": model.strip()} if isinstance(model, str) else model for model in listed if model != ""]
        if not all(isinstance(model, dict) and isinstance(model.get("model"), str) for model in roles[role]):
            raise ValueError(f"Write {role}=PROVIDER/MODEL, or {role}={{model: PROVIDER/MODEL, temperature: 1}}.")
    return roles


def run_eval_set(task: str, options: dict[str, Any], model: str, log_dir: str, settings: Settings) -> None:
    """`inspect eval-set`, in this process. The logs tell how it went. Raises `ValueError` if it cannot start."""
    with _context([task, "--model", model, "--log-dir", log_dir]) as context:
        context.params |= settings | {"task_config": options}
        try:
            with suppress(click.exceptions.Exit):
                context.command.invoke(context)
        except PrerequisiteError as error:
            from rich.text import Text

            raise ValueError(Text.from_markup(str(error.message)).plain) from None


def _context(arguments: list[str]) -> click.Context:
    # The environment's settings were read once, with the command line. A worker's own must not join them.
    flags = [_changed(flag, envvar=None) for flag in eval_set_command.params]
    return click.Command("eval-set", callback=eval_set_command.callback, params=flags).make_context(None, arguments)


def _changed(flag: click.Parameter, **attributes: object) -> click.Parameter:
    changed = copy(flag)
    vars(changed).update(attributes)
    return changed


def _given(context: click.Context) -> Settings:
    names = (name for name in _FLAGS if context.get_parameter_source(name) is not ParameterSource.DEFAULT)
    given = {name: context.params[name] for name in names if name in context.params}
    for name in given.keys() & _RANGES:
        least, most = _RANGES[name]
        if not least <= given[name] <= most:
            raise click.UsageError(f"{name} must be from {least} to {most:,}, not {given[name]}.")
    return given


def _arguments(flag: click.Parameter, value: object) -> Iterator[str]:
    if isinstance(flag, click.Option) and flag.is_flag:
        if not isinstance(value, bool):
            raise ValueError(f"{flag.name} is true or false, not {value!r}.")
        yield from flag.opts[:1] if value else flag.secondary_opts[:1]
        return
    if isinstance(value, dict):
        texts = [f"{key}={json.dumps(item)}" for key, item in value.items()] if flag.multiple else [json.dumps(value)]
    elif isinstance(value, list):
        texts = list(map(str, value)) if flag.multiple else [",".join(map(str, value))]
    else:
        texts = [str(value).lower() if isinstance(value, bool) else str(value)]
    for text in texts:
        yield from (flag.opts[0], text)
