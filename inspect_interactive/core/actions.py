"""What a player may do, and the tolerant check of what it sent."""

import json
import math
import re
import unicodedata
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Literal

from .literals import FULL_WIDTH, list_items, with_backslashes
from .reasoning import without_box
from .text import clip, encodable, unfence

_NUMBER = re.compile(r"[+-]?(?:\d{1,3}(?:,\d{3})+|\d{1,200})(?:\.\d{1,200})?")
_PERCENT = re.compile(r"\bin percent\b")
_MAX_ITEMS = 1000
_MAX_LIST_LENGTH = 400_000
_NOTHING = ("", "null", "none", "nil", "n/a")
_PLAIN_LISTS = {
    "integers": re.compile(r"\[(?:(?:0|[1-9][0-9]{0,8})(?:, (?!\])|(?=\])))+\]"),
    "strings": re.compile(r'\[(?:"\w+"(?:, (?!\])|(?=\])))+\]'),
}
"""Most lists are written so, and JSON reads them several times faster than our tolerant reader."""
# What chat templates put around a tool's name, and some servers leave there.
_AROUND_NAME = re.compile(r"^(?:functions?|tools?|default_api)[.:]|<\|.*|(?::\d+|[ _.]?(?:commentary|analysis|json))+$")


class Rejected(Exception):
    """An illegal or ambiguous action. The message goes to the player, so it must hold nothing hidden."""


@dataclass(frozen=True)
class Action:
    """A named action and its arguments."""

    name: str
    args: dict[str, Any] = field(default_factory=dict)

    def __str__(self) -> str:
        args = ", ".join(f"{name}={json.dumps(value, ensure_ascii=False)}" for name, value in self.args.items())
        return f"{self.name}({args})"


@dataclass(frozen=True)
class Param:
    """One argument of an action. For the two list types, `choices` and the bounds apply to each item."""

    name: str
    description: str
    type: Literal["string", "integer", "number", "strings", "integers"] = "string"
    choices: tuple[str, ...] = ()
    minimum: int | None = None
    maximum: int | None = None
    max_length: int = 4000
    default: Any = None
    """Used when the player leaves the argument out; None makes it required."""

    def read(self, value: object) -> Any:
        """The value in its declared type. Raises `Rejected`."""
        longest = _MAX_LIST_LENGTH if self.type == "strings" else self.max_length
        if isinstance(value, str):
            if len(value) > longest:
                raise Rejected(f"{self.name} is longer than {longest} characters.")
            if (plain := _PLAIN_LISTS.get(self.type)) and plain.fullmatch(value):
                return self.read(json.loads(value))
            value = without_box(value)
            if self.default is not None and self.type != "string" and value.strip().casefold() in _NOTHING:
                return self.default
        if self.type in ("strings", "integers"):
            return [self._read_item(item) for item in self._items(value)]
        return self._read_item(value)

    def _items(self, value: object) -> Sequence[object]:
        items: Sequence[object] = value if isinstance(value, list | tuple) else [value]
        if isinstance(value, str) and self.type == "strings":
            items = list_items(unfence(value))
        elif isinstance(value, str):
            text = unfence(value).translate(FULL_WIDTH).removesuffix(".")
            items = [part for item in list_items(text) for part in item.split()]
        if len(items) > _MAX_ITEMS:
            raise Rejected(f"{self.name} has more than {_MAX_ITEMS} items.")
        return items

    def _read_item(self, value: object) -> str | int | float:
        return self._read_text(value) if self.type.startswith("string") else self._read_number(value)

    def _read_text(self, value: object) -> str:
        text = encodable(_trimmed(value) if isinstance(value, str) else json.dumps(value, ensure_ascii=False))
        if len(text) > self.max_length:
            raise Rejected(f"{self.name} is longer than {self.max_length} characters.")
        if not text and self.default != "":
            raise Rejected(f"{self.name} is empty.")
        if not self.choices or text in self.choices:
            return text
        matches = [choice for choice in self.choices if _loose(choice) == _loose(text)]
        if len(matches) != 1:
            raise Rejected(f"{self.name} must be one of: {clip(', '.join(self.choices), 300)}.")
        return matches[0]

    def _read_number(self, value: object) -> int | float:
        if isinstance(value, str):
            text = unfence(value).translate(FULL_WIDTH).replace("−", "-").removesuffix(".")
            if _PERCENT.search(self.description):
                text = text.removesuffix("%").rstrip()
            if _NUMBER.fullmatch(text):
                digits, _, decimals = text.replace(",", "").partition(".")
                value = float(f"{digits}.{decimals}") if decimals.strip("0") else int(digits)
        elif isinstance(value, float) and value.is_integer() and abs(value) < 2**53:
            value = int(value)
        wants_whole = self.type != "number"
        if isinstance(value, bool) or not isinstance(value, int if wants_whole else int | float):
            raise Rejected(f"{self.name} takes {'whole numbers' if wants_whole else 'numbers'} only.")
        if abs(value) > 10**200 or not math.isfinite(value):
            raise Rejected(f"{self.name} is too large.")
        if self.minimum is not None and value < self.minimum:
            raise Rejected(f"{self.name} must be at least {self.minimum}.")
        if self.maximum is not None and value > self.maximum:
            raise Rejected(f"{self.name} must be at most {self.maximum}.")
        return value


@dataclass(frozen=True)
class ActionSpec:
    """An action as the rules offer it. `final` marks one that gives an answer or a decision."""

    name: str
    description: str
    params: tuple[Param, ...] = ()
    cost: int = 1
    final: bool = False

    def read(self, args: Mapping[str, object]) -> Action:
        """The action with every argument in its declared type. Raises `Rejected`."""
        given = {name.strip().casefold(): value for name, value in args.items() if value is not None}
        if len(given) < sum(value is not None for value in args.values()):
            raise Rejected("An argument was given twice.")
        if given.keys() - {param.name.casefold() for param in self.params}:
            raise Rejected(f"Unknown argument. The form is {self.signature}.")
        read: dict[str, Any] = {}
        for param in self.params:
            value = given.get(param.name.casefold())
            if value is None and param.default is None:
                raise Rejected(f"{param.name} is missing. The form is {self.signature}.")
            read[param.name] = param.default if value is None else param.read(value)
        return Action(self.name, read)

    @property
    def signature(self) -> str:
        return f"{self.name}({', '.join(param.name for param in self.params)})"


def find_action(specs: Sequence[ActionSpec], name: str) -> ActionSpec | None:
    """The action that `name` stands for, in any letter case and without a chat template's additions."""
    named = {spec.name.casefold(): spec for spec in specs}
    wanted = name[:200].strip().casefold()
    return named.get(wanted) or named.get(_AROUND_NAME.sub("", wanted).strip())


def validate(specs: Sequence[ActionSpec], action: Action) -> tuple[ActionSpec, Action]:
    """Match an action to the rules. Raises `Rejected`."""
    spec = find_action(specs, action.name)
    if spec is None:
        raise Rejected(f"Unknown action. The actions are: {', '.join(spec.name for spec in specs)}.")
    return spec, spec.read(action.args)


def _trimmed(text: str) -> str:
    r"""Without a fence or space around it. A tab that JSON made of the start of `\tan x` is no space."""
    text = text.lstrip(" ")
    opens_lines = text.startswith("\n") and "\n" in text[1:]
    if not opens_lines and (start := with_backslashes(text[:14])).startswith("\\") and text[0] != "\\":
        text = start[:2] + text[1:]
    return unfence(text)


def _loose(text: str) -> str:
    # Only inner separators are levelled: a leading minus is a sign.
    text = unicodedata.normalize("NFKC", text).casefold().strip("*'\" \t\n").rstrip(".!")
    return re.sub(r"(?<=[^\W\d])[\s_-]+(?=[^\W\d])", " ", text)
