"""From an action's parameters to the fields of a form, and back."""

from collections.abc import Mapping, Sequence
from typing import Literal

from ...core.actions import Action, ActionSpec, Param, find_action
from ...core.prompts import describe_param

_MOST_RADIO_BUTTONS = 8
_LONGEST_LINE = 2000


def field_name(param: Param) -> str:
    return f"arg.{param.name}"


def widget(param: Param) -> Literal["radio", "select", "number", "lines", "line"]:
    if param.type == "string" and param.choices:
        return "radio" if len(param.choices) <= _MOST_RADIO_BUTTONS else "select"
    if param.type in ("integer", "number"):
        return "number"
    return "lines" if _by_line(param) or (param.type == "string" and param.max_length > _LONGEST_LINE) else "line"


def hint(param: Param) -> str:
    words = describe_param(param)
    if _by_line(param):
        return f"{words} Write one on each line."
    if is_list(param):
        choices = f" Choose from: {', '.join(param.choices)}." if param.choices else ""
        return f"{words} Put commas between them.{choices}"
    return words


def items_of(argument: object) -> list[str]:
    return [str(item) for item in argument] if isinstance(argument, list) else [str(argument)]


def is_list(param: Param) -> bool:
    return param.type in ("strings", "integers")


def action_of(specs: Sequence[ActionSpec], fields: Mapping[str, str]) -> Action | None:
    """The session checks the values, as it does a model's."""
    spec = find_action(specs, fields.get("action", ""))
    if spec is None:
        return None
    args: dict[str, object] = {}
    for param in spec.params:
        text = fields.get(field_name(param), "").replace("\r\n", "\n").strip()
        if _by_line(param) and (text or param.default is None):
            args[param.name] = [line.strip() for line in text.split("\n") if line.strip()]
        elif text or param.default is None:
            args[param.name] = text
    return Action(spec.name, args)


def _by_line(param: Param) -> bool:
    """An item of free text may hold commas of its own."""
    return param.type == "strings" and not param.choices
