"""The forms in which one call is written. Each reader takes a text that starts with the call."""

import html
import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from .actions import Action, ActionSpec, Rejected, find_action, validate
from .arguments import is_keyed, read_arguments
from .literals import STRING, closing, is_quoted, read_json, split

DECORATION = " \t\r`*.;。"

_NAME = r"[A-Za-z_][\w.:-]{0,80}"
HEAD = re.compile(r"[`*]{0,3}((?:functions\.|default_api[.:])?[A-Za-z_]\w{0,63})[`*]{0,3}[ \t]{0,8}", re.ASCII)
_INPUT_LABEL = re.compile(r"\s{0,20}[*_]{0,2}(?:action[ _]input|arguments|parameters)[*_]{0,2} ?:[*_]{0,2}\s*", re.I)
_BLOCK = re.compile(r"\s*`{3,}(?:[\w-]{0,20}[ \t]*\r?\n)?(.*?)`{3,}", re.DOTALL)
_LINE = re.compile(rf"(?:{STRING}|[^\n])*+")
_REMARK = re.compile(r"[`*]{0,3}(?: ?— ?|[.!] |。)[^\W\d]|(?<=[\"']\))[`*]{0,3} (?:--?|–) ")
"""What sets words off from the call before them. A short dash may be a minus, unless the value has ended in a quote."""

# What chat templates put before a call's name, when a server passes the call on as text.
NAMED = (
    r"(?:<function=|<(?:function|invoke|action|tool|tool_call) name=|<tool_name>|<tool_call>\s{0,20}(?:<name>)?"
    r"|<\|tool_call>call:|<\|tool_call_begin\|>|\[TOOL_CALLS\]|\bto=(?=functions\.)"
    r"|<\|tool▁call▁begin\|>(?:function<\|tool▁sep\|>)?)"
    rf"[\"']?({_NAME})[\"']?(?:>|</(?:tool_)?name>)?"
)
_BEFORE_ARGUMENTS = re.compile(
    r"\s*+(?:\[ARGS\]|<\|(?:tool_call_argument_begin|tool▁sep)\|>|(?:```)?json|<arguments>|<parameters>)?\s*+"
)
_PARAMETERS = [
    re.compile(rf"\s*{pattern}", re.DOTALL)
    for pattern in (
        r"<parameter[= ](?:name=)?[\"']?(\w+)[\"']?[^<>]{0,40}>(.*?)</parameter>",
        r"<arg_key>(\w+)</arg_key>\s*<arg_value>(.*?)</arg_value>",
        r"<(\w+)>(.*?)</\1>",
        r'(\w+)="([^"]*)"',
    )
]
_ESCAPED_XML = re.compile(r"(?:[^<&]++|&(?:lt|gt|amp|quot|apos|#\d{1,7}|#x[0-9a-fA-F]{1,6});)*+")

BareReader = Callable[[str], Action | None]


@dataclass(frozen=True)
class Call:
    action: Action
    length: int
    """How many characters of the text it takes."""
    unquoted: str = ""
    """The arguments, if neither brackets nor quotes mark them off from prose."""


def checked(meaning: Action | Rejected, specs: Sequence[ActionSpec]) -> Action | None:
    """The action as it would be played, or None if it would not."""
    try:
        return validate(specs, meaning)[1] if isinstance(meaning, Action) else None
    except Rejected:
        return None


def read_call(text: str, specs: Sequence[ActionSpec]) -> Call | None:
    """`name(...)`, `name[...]`, `name ...` or JSON. None if it names no action. Raises `Rejected`."""
    if text.startswith(("{", "[")):
        return _json_call(text, specs)
    head = HEAD.match(text)
    if head is None or (spec := find_action(specs, head[1])) is None:
        return None
    start = head.end()
    rest, touching = text[start:], head[0] == head[0].rstrip()
    if rest.startswith("(") or (touching and rest.startswith("[")):
        end = _call_end(rest, specs)
        body = rest[1:end]
        # After a space, the brackets of "submit (3, 10)" belong to the one value.
        if end and (touching or len(spec.params) > 1 or is_keyed(body, spec) or len(split(body)) == 1):
            return Call(Action(spec.name, read_arguments(body, spec)), start + end + 1)
        if touching:
            raise Rejected("Put the call alone on its line, and close its brackets.")
    label = _INPUT_LABEL.match(rest) or re.match(r":?\s*(?=\{|```.*\n)|:", rest)
    start += label.end() if label else 0
    body, length = _value(text[start:])
    if text.startswith("`"):
        body = body.rstrip("`")
    marked_off = label or is_quoted(body) or is_keyed(body, spec)
    return Call(Action(spec.name, read_arguments(body, spec, spaced=True)), start + length, "" if marked_off else body)


def _value(text: str) -> tuple[str, int]:
    """The arguments of a call without brackets, and their length: a code block, an object, or the rest of the line."""
    if block := _BLOCK.match(text):
        return block[1], block.end()
    if text.startswith("{") and (end := closing(text)) and _ends_line(text[end + 1 :]):
        return text[: end + 1], end + 1
    line = next(_LINE.finditer(text))[0]
    if re.match(r"\n.*(?:=|->)", text[len(line) :]) and re.search(r"[=;]|->", line) and not line.endswith('"'):
        raise Rejected("Put a value of several lines in double quotes, within the call's brackets.")
    return line.strip(), len(line)


def _ends_line(after: str) -> bool:
    """Whether nothing but decoration, closing tags or a comment stands on the rest of a line."""
    rest = re.sub(r"</\w+>|\]", "", after.partition("\n")[0])
    return not rest.strip(DECORATION) or re.match(r"\s+(?:#|//) [^()]*$", rest) is not None


def _call_end(text: str, specs: Sequence[ActionSpec]) -> int | None:
    """The index of a call's closing bracket, if at most a remark follows it on its line."""
    end = closing(text)
    if end and (end + 1 == len(text) or _ends_line(text[end + 1 :]) or _REMARK.match(text, end + 1)):
        return end
    # Half-open intervals leave brackets unbalanced.
    line = text.partition("\n")[0].rstrip(DECORATION)
    is_whole = text[0] + line[-1] == "()" and end in (None, len(line) - 2) and line.count('"') % 2 == 0
    if is_whole and line.count("[") != line.count("]") and not any(f"{spec.name}(" in line for spec in specs):
        return len(line) - 1
    return None


def _json_call(text: str, specs: Sequence[ActionSpec]) -> Call | None:
    end = closing(text)
    call = read_json(text[: end + 1]) if end else None
    if isinstance(call, list) and len(call) == 1:
        call = call[0]
    if isinstance(call, dict) and isinstance(call.get("function"), dict):
        call = call["function"]
    if end is None or not isinstance(call, dict):
        return None
    key = next((k for k in ("name", "tool", "function", "action") if find_action(specs, str(call.get(k)))), None)
    if key is None or (spec := find_action(specs, str(call.pop(key)))) is None:
        return None
    args = next((call[k] for k in ("arguments", "parameters", "args", "action_input") if k in call), call)
    args = read_arguments(args, spec) if isinstance(args, str) else args
    if not isinstance(args, dict):
        raise Rejected("The arguments must be a JSON object.")
    return Call(Action(spec.name, args), end + 1)


def read_markup(name: str, text: str, specs: Sequence[ActionSpec]) -> Call:
    """The arguments that follow a name in a chat template's markup, as XML or as an object. Raises `Rejected`."""
    spec = find_action(specs, name)
    if spec is None:
        return Call(Action(name), 0)
    start = next(_BEFORE_ARGUMENTS.finditer(text)).end()
    if text.startswith(("{", "("), start) and (end := closing(text[start:])):
        body = text[start : start + end + 1]
        return Call(Action(spec.name, read_arguments(body if body[0] == "{" else body[1:-1], spec)), start + end + 1)
    args, position = {}, start
    while found := next(filter(None, (pattern.match(text, position) for pattern in _PARAMETERS)), None):
        if found[1] in args:
            raise Rejected("An argument was given twice.")
        args[found[1]], position = _xml_text(found[2]), found.end()
    if not args and (content := re.match(rf"(.*?)</{re.escape(name)}>", text, re.DOTALL)):
        return Call(Action(spec.name, read_arguments(_xml_text(content[1]), spec)), content.end())
    return Call(Action(spec.name, args), position)


def _xml_text(text: str) -> str:
    """Most templates escape nothing. So a value with a bare `<` or `&`, such as a page of HTML, keeps its entities."""
    text = text.strip()
    if data := re.fullmatch(r"<!\[CDATA\[(.*)\]\]>", text, re.DOTALL):
        return data[1].replace("]]><![CDATA[", "").strip()
    return html.unescape(text) if _ESCAPED_XML.fullmatch(text) else text
