"""Keeping other people's text short, and keeping it text."""

import base64
import re

_FENCED = re.compile(r"(`{3,})(?:[\w+-]*[ \t]*\r?\n)?(.*?)\1", re.DOTALL)


def clip(text: str, length: int = 40) -> str:
    """At most `length` characters, with a mark where some were cut."""
    return text if len(text) <= length else text[: length - 1] + "…"


def encodable(text: str) -> str:
    """Replace lone surrogates, which JSON can carry in but no log can store."""
    return text.encode(errors="replace").decode()


def printable(text: str) -> str:
    """One line with no control character, which could steer a terminal or break XML."""
    return "".join(character if character.isprintable() else " " for character in text)


def data_uri(picture: bytes, kind: str = "png") -> str:
    return f"data:image/{kind};base64,{base64.b64encode(picture).decode()}"


def unfence(text: str) -> str:
    """Remove a code fence or backticks that wrap the whole text."""
    text = text.strip()
    if text.count("```") == 2 and (fenced := _FENCED.fullmatch(text)):
        return fenced[2].strip()
    if text.count("`") == 2 and text[0] == text[-1] == "`":
        return text[1:-1].strip()
    return text


def _backticks(text: str, least: int) -> str:
    return "`" * max([least, *(len(run) + 1 for run in re.findall("`+", text))])


def code_span(text: str, length: int = 300) -> str:
    """One line of Markdown that shows the text literally."""
    line = clip(" ".join(text.split()), length)
    ticks = _backticks(line, 1)
    return f"{ticks} {line} {ticks}" if line else ""


def code_block(text: str) -> str:
    """A Markdown block that shows the text literally."""
    ticks = _backticks(text, 3)
    return f"{ticks}text\n{text}\n{ticks}"
