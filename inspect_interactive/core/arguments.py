"""The arguments of a call that is written as text."""

import re
from typing import Any

from .actions import ActionSpec, Rejected
from .literals import STRING, is_quoted, read_json, split, unquoted

_KEYED = re.compile(r"\s*[\"']?(\w+)[\"']?\s*[=:](?!=)(.*)", re.DOTALL)
_SIMPLE = re.compile(r'(\w+)=(?:"([^"\\]+)"|(-?\d+|\[[\d, -]*\]))(?:, |\Z)')


def is_keyed(text: str, spec: ActionSpec) -> bool:
    """Whether the text starts by naming one of the action's parameters."""
    pair = _KEYED.match(text.removeprefix("{"))
    return pair is not None and any(pair[1].casefold() == param.name.casefold() for param in spec.params)


def read_arguments(body: str, spec: ActionSpec, spaced: bool = False) -> dict[str, Any]:
    """By name, by position or as an object. If `spaced`, spaces may stand for commas. Raises `Rejected`."""
    body = body.strip()
    names = [param.name.casefold() for param in spec.params]
    if simple := _simple(body, names):
        return simple
    if body[:1] + body[-1:] == "{}" and (is_keyed(body, spec) or not names):
        if isinstance(whole := read_json(body), dict):
            return whole
        body = body[1:-1].strip()
    if not body:
        return {}
    parts = split(body)
    if spaced and len(parts) == 1 and len(names) > 1:
        parts = re.findall(rf"(?:{STRING}|\S)+", body)
    if len(parts) > 1 and not parts[-1].strip():
        parts.pop()
    keyed, positional = _sorted_parts(parts, spec)
    if len(names) == 1 and positional and spec.params[0].type not in ("integer", "number"):
        positional = [",".join(positional)]
    if len(positional) > len(names) or keyed.keys() & set(names[: len(positional)]):
        raise Rejected(f"The arguments do not fit. The form is {spec.signature}.")
    given = dict(zip(names, positional, strict=False)) | keyed
    optional = {param.name.casefold() for param in spec.params if param.default is not None}
    return {
        name: None if name in optional and text.strip() in ("None", "null") else unquoted(text)
        for name, text in given.items()
    }


def _simple(body: str, names: list[str]) -> dict[str, str] | None:
    """A short cut for the usual arguments: named, and whole numbers or text without escapes."""
    args: dict[str, str] = {}
    position = 0
    while position < len(body):
        pair = _SIMPLE.match(body, position)
        if pair is None or pair[1] not in names or pair[1] in args:
            return None
        args[pair[1]], position = pair[2] or pair[3], pair.end()
    return args


def _sorted_parts(parts: list[str], spec: ActionSpec) -> tuple[dict[str, str], list[str]]:
    """The values that have a name, and those before them. A value without quotes may hold commas."""
    keyed: dict[str, list[str]] = {}
    positional: list[str] = []
    for part in parts:
        if is_keyed(part, spec) and (pair := _KEYED.fullmatch(part)):
            if pair[1].casefold() in keyed:
                raise Rejected("An argument was given twice.")
            keyed[pair[1].casefold()] = [pair[2]]
        elif keyed:
            pieces = next(reversed(keyed.values()))
            if is_quoted(pieces[-1]):
                raise Rejected(f"Unknown argument. The form is {spec.signature}.")
            pieces.append(part)
        else:
            positional.append(part)
    return {name: ",".join(pieces) for name, pieces in keyed.items()}, positional
