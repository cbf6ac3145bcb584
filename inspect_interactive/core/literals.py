"""Strings, lists and JSON as models write them. Nothing here evaluates what it reads."""

import json
import re
from typing import Any

_DOUBLE = r'(?<!\\)"(?:[^"\\]++|\\.)*+"'
# A single quote opens a string only where a value starts: elsewhere it is an apostrophe or a prime.
_SINGLE = r"(?<![\w)\]}'\\])'(?:[^'\\]++|\\.)*+'(?!\w)"
_LONG = r'""".*?"""(?!")' + r"|'''.*?'''|(?<![^=(,\[ ])```.*?```"
STRING = rf"(?s:{_LONG}|{_DOUBLE}|{_SINGLE}|“[^“”]*+”|「[^「」]*+」|‘(?:[^‘’]|’(?=\w))*+’)"
_TOKEN = re.compile(rf'{STRING}|[()\[\]{{}},;\n"]')
_WHOLE_STRING = re.compile(rf"(?>{STRING})")

_LATEX = (
    r"[fb][a-z]|(?:t(?:imes|ext[a-z]{0,6}|anh?|heta|frac|binom|au|riangle|ilde)"
    r"|r(?:ight|ightarrow|ho|floor|ceil|angle|vert|brace))(?![a-z]{2})|rm\b"
)
_LATEX_WITH_N = r"n(?:eq|e[ \d]|ot|u\b|eg|mid|leq|geq|abla)"
"""These may as well be a line break and the start of a line."""
_LATEX_COMMAND = re.compile(f"{_LATEX}|{_LATEX_WITH_N}|[va][a-z]")
_RAW_LATEX = re.compile(rf"(?<!\\)(?:\\\\)*+\\(?:{_LATEX}|(?![bfnrt]|u[0-9a-fA-F]{{4}})[a-zA-Z])")
_ESCAPE = re.compile(r"(?:\\u[0-9a-fA-F]{4})+|\\.", re.DOTALL)
_CONTROLS = dict(zip("\f\b\v\a\t\r\n", "fbvatrn", strict=True))
_ESCAPES = {**dict(zip("fbtrn", "\f\b\t\r\n", strict=True)), **{sign: sign for sign in "\"'/\\"}}

FULL_WIDTH = {code: code - 0xFEE0 for code in range(0xFF01, 0xFF5F)} | {0x3000: 0x20, 0x3001: 0x2C}
"""A table for `str.translate`: Chinese and Japanese forms of ASCII."""
_VALUE_OR_WIDE = re.compile(rf"(?<=[=:,(\[＝：，（［、]) ?{STRING}|([\uff01-\uff5e\u3000、]+)")


def narrowed(text: str) -> str:
    """Full-width signs as ASCII, except within quoted values."""
    if text.isascii():
        return text
    return _VALUE_OR_WIDE.sub(lambda found: found[0].translate(FULL_WIDTH) if found[1] else found[0], text)


def with_backslashes(text: str) -> str:
    r"""Put back the backslashes of LaTeX that JSON read as escapes, as it reads `"\tan"` as a tab and `an`."""

    def restored(control: re.Match[str]) -> str:
        letter = _CONTROLS[control[0]]
        return f"\\{letter}" if _LATEX_COMMAND.match(letter + text[control.end() : control.end() + 12]) else control[0]

    return re.sub("[\a-\r]", restored, text)


def is_quoted(text: str) -> bool:
    return _WHOLE_STRING.fullmatch(text.strip()) is not None


def unquoted(text: str) -> str:
    """A value without its quotes. It stays text, so that 0.10 and 007 reach the rules as written."""
    text = text.strip()
    if text.startswith("```") or not is_quoted(text):
        return text[1:-1] if re.fullmatch(r"'[^']*(?:\w'\w[^']*)+'", text[:4002]) else text
    return _unescaped(text[3:-3] if text[:3] in ('"""', "'''") else text[1:-1])


def _unescaped(text: str) -> str:
    """JSON's escapes. In a text that shows LaTeX with single backslashes, its commands are left alone."""
    if "\\" not in text:
        return text
    is_raw = _RAW_LATEX.search(text) is not None

    def meant(escape: re.Match[str]) -> str:
        if len(escape[0]) > 2:
            return str(json.loads(f'"{escape[0]}"'))
        sign, after = escape[0][1], text[escape.end() : escape.end() + 12]
        ends_a_row = sign == "\\" and not re.match("[a-zA-Z]{2}", after)
        if is_raw and (ends_a_row or _LATEX_COMMAND.match(sign + after)):
            return escape[0]
        return _ESCAPES.get(sign, escape[0])

    return _ESCAPE.sub(meant, text)


def split(text: str, separators: str = ",") -> list[str]:
    """Split at the separators outside quotes and brackets."""
    parts, depth, start = [], 0, 0
    for token in _TOKEN.finditer(text):
        sign = token[0]
        if sign == '"':
            break
        if len(sign) == 1:
            depth += (sign in "([{") - (sign in ")]}")
            if sign in separators and depth <= 0:
                parts.append(text[start : token.start()])
                start = token.end()
    return [*parts, text[start:]]


def closing(text: str) -> int | None:
    """The index of the bracket that closes the one with which the text starts."""
    opener, depth = text[0], 0
    closer = {"(": ")", "[": "]", "{": "}"}[opener]
    for token in _TOKEN.finditer(text):
        if token[0] == '"':
            break
        depth += (token[0] == opener) - (token[0] == closer)
        if not depth:
            return token.start()
    return None


def list_items(text: str) -> list[str]:
    """The items of a list of texts, with or without brackets and quotes."""
    if text[:1] + text[-1:] in ("[]", "()", "{}") and closing(text) in (None, len(text) - 1):
        text = text[1:-1]
    parts = (part.strip() for part in split(text, ",;\n"))
    return [item for part in parts if (item := unquoted(part) if is_quoted(part) else part.strip("'\""))]


def read_json(text: str) -> Any:
    """JSON whose strings may hold LaTeX or line breaks, or be in other quotes. None if it is no JSON."""
    try:
        return json.loads(re.sub(STRING, lambda found: json.dumps(unquoted(found[0])), text))
    except (ValueError, RecursionError):
        return None
