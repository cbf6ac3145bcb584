"""Verdicts in the JSON objects of a judge's reply."""

import json
import re
from typing import Any

from .wording import LABEL, VERDICTS, VerdictSet, is_echo, is_heading, letters, plain, standing

_MOST_OBJECTS = 50


def with_json_as_lines(kind: VerdictSet, said: str, heard: str) -> str:
    """The text with a labelled line in place of each JSON object that names a verdict."""
    decoder = json.JSONDecoder(object_pairs_hook=tuple, strict=False)
    readable = said if '"' in said else said.replace("'", '"')
    pieces, done, start = [], 0, 0
    for _ in range(_MOST_OBJECTS):
        if (start := said.find("{", start)) < 0:
            break
        try:
            fields, end = decoder.raw_decode(readable, start)
            verdicts = _in_fields(kind, fields)
        except (ValueError, RecursionError):
            start += 1
            continue
        if verdicts:
            verdict = verdicts.pop() if len(verdicts) == 1 else None
            lead_in = said[done:start].rpartition("\n")[2].replace("```json", "").strip("`*_ ")
            # An object in the middle of a sentence is spoken of. One that is the whole reply is the judge's own.
            is_quoted = lead_in[-1:] not in ":.!：。" or (
                letters(said[start:end]) != letters(said) and is_echo(verdict, said[start:end], heard)
            )
            pieces += [said[done:start], f"\n{'> > ' * is_quoted}Final ruling: {verdict or 'unclear'}\n"]
            done = end
        start = end
    return "".join([*pieces, said[done:]])


def _in_fields(kind: VerdictSet, fields: tuple[tuple[str, Any], ...]) -> set[str | None]:
    """What the fields of an object rule. None stands for a field that should hold a verdict, and does not."""
    yes, no = VERDICTS[kind][:2]
    verdicts: set[str | None] = set()
    for key, value in fields:
        name = plain(key)
        if kind == "answer" and name in ("correct", "is correct"):
            word = plain(str(value))
            verdicts.add({"true": yes, "yes": yes, "false": no, "no": no}.get(word))
        elif not LABEL.fullmatch(name):
            continue
        elif isinstance(value, tuple):
            verdicts |= _in_fields(kind, value)
        elif isinstance(value, bool):
            # To a judge of answers, this field may be the player's answer.
            verdicts |= set() if (kind, name) == ("answer", "answer") else {yes if value else no}
        elif isinstance(value, str):
            verdict = None if is_heading(plain(value), value) else standing(kind, plain(value))
            if verdict or re.search("verdict|ruling", name):
                verdicts.add(verdict)
    return verdicts
