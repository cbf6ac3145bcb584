"""Finding the one action of a plain-text message, for `protocol=text`."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise
from typing import Literal

from .actions import Action, ActionSpec, Rejected, find_action, validate
from .call_forms import DECORATION, HEAD, NAMED, BareReader, Call, checked, read_call, read_markup
from .literals import narrowed
from .reasoning import final_box, without_reasoning
from .retractions import leads_up_to_call, takes_back

MAX_REPLY = 400_000
_MOST_CALLS = 100
_MOST_SCANNED = 1_000_000
"""Each false start may cost a pass over the rest of the message."""

_AFTER_MARKER = r"[*_`]{0,3}[ \t]{0,3}:(?:\*\*|__)?\s{0,20}(?:`{3,}[\w-]{0,20}[ \t]*\r?\n\s{0,20})?"
_MARKER = (
    r"(?:^(?:<answer>)?[ \t>*_`#-]{0,12}(?:\d{1,2}[.)] [*_]{0,2})?(?i:(?:final |next |my )?action)"
    rf"|(?<=[.!?。:]) {{0,2}}[*`]{{0,2}}ACTION|<(?i:action)>\s{{0,5}}ACTION){_AFTER_MARKER}"
)
_JSON_WRAPPER = r"(?:<tool_call>|<function_call>|\[TOOL_CALLS\]|<\|START_ACTION\|>|<action>)\s{0,20}(?=[{\[])"
_MENTION = re.compile(rf"ACTION{_AFTER_MARKER}")
_PLAIN_MARKER = re.compile(r"ACTION: (?=\w+\()")
_WORD = re.compile(r"(?<![\w\\])[A-Za-z]{2,}(?=\s|[.,!]?$)|[\u3040-\u9fff]{2}")
_DESCRIPTION = re.compile(
    r"(?:the|my|our|this|that|it|now)\b[a-zI ]*$|(?:about|whether|if)\b"
    r"|(?:[a-z]+ ){0,3}(?:answer|solution|result|guess|question)s?\b",
)
"""Words that speak of an argument and do not give it."""
_WRAPPING = re.compile(r"</?[\w:|▁]{1,40}>|/>|```\w{0,20}|[\s`*.;,\]。]")
_CALL_TOKEN = re.compile(r"<\|tool_call_(?:start|end)\|>")


@dataclass(frozen=True)
class _Candidate:
    """A place in the message where an action may stand."""

    meaning: Action | Rejected
    end: int
    start: int
    standing: Literal["marked", "heading", "unmarked", "prose"]
    """A `heading` is a move after `Action:` that is no call. It may only sum up the call that follows."""


def read_text(text: str, specs: Sequence[ActionSpec], read_bare: BareReader) -> tuple[Action | None, int]:
    """The action of a message, and how many more it holds. Raises `Rejected`."""
    if len(text) > MAX_REPLY:
        raise Rejected(f"The message is longer than {MAX_REPLY} characters.")
    said, text = text, _plain(without_reasoning(text))
    if lone := _lone_call(text, specs):
        return lone, 0
    found = list(_Scanner(text, specs, read_bare).candidates())
    rivals = _rivals(found, text)
    if not rivals:
        bare = read_bare(re.sub(r"</?answer>", "", text).strip()) if text else None
        if bare is None and (boxed := final_box(said)):
            return read_text(boxed, specs, read_bare)
        if bare is None and (reason := next((c.meaning for c in reversed(found) if c.standing == "prose"), None)):
            raise reason if isinstance(reason, Rejected) else _form_of(reason, specs)
        return bare, 0
    first, *others = rivals
    more = [other for other in others if not _same(first.meaning, other.meaning, specs)]
    if more and not _is_batch(rivals, text, specs):
        raise Rejected("Your message held more than one action, so none was played. Send only the one that you mean.")
    if isinstance(first.meaning, Rejected):
        raise first.meaning
    words = text[rivals[-1].end :]
    if words and (action := checked(first.meaning, specs)) and takes_back(words, action, specs, read_bare):
        raise Rejected("Your message went on to doubt its action, so none was played. End it with the action.")
    return first.meaning, len(more)


def _plain(text: str) -> str:
    """With ordinary signs for full-width ones, and for the tokens of Gemma, DeepSeek and Liquid."""
    if "<" in text:
        text = _CALL_TOKEN.sub("\n", text.replace('<|"|>', '"""').replace("｜DSML｜", ""))
    return narrowed(text)


def _lone_call(text: str, specs: Sequence[ActionSpec]) -> Action | None:
    """A short cut for a message that is only the line that the prompt asks for. The scanner would find the same."""
    marker = _PLAIN_MARKER.match(text)
    try:
        call = read_call(text[marker.end() :], specs) if marker else None
    except Rejected:
        return None
    return call.action if marker and call and marker.end() + call.length == len(text) else None


def _rivals(found: Sequence[_Candidate], text: str) -> list[_Candidate]:
    """The candidates that the message may mean to play. What comes before the first marked one is working."""
    actions = [candidate for candidate in found if candidate.standing != "prose"]
    for standing in ("marked", "heading"):
        for index, candidate in enumerate(actions):
            if candidate.standing == standing:
                return actions[index:]
    # Without a marker, only a call that ends the message is clear.
    return actions if actions and not _WRAPPING.sub("", text[actions[-1].end :]) else []


def _is_batch(rivals: Sequence[_Candidate], text: str, specs: Sequence[ActionSpec]) -> bool:
    """Whether a question is directly followed by the next steps. Two moves, or two answers, compete instead."""
    first = rivals[0].meaning
    spec = find_action(specs, first.name) if isinstance(first, Action) else None
    between = (text[earlier.end : later.start] for earlier, later in pairwise(rivals))
    is_question = spec is not None and not spec.final and any(other.final for other in specs)
    return is_question and not any(_WRAPPING.sub("", gap) for gap in between)


def _same(first: Action | Rejected, second: Action | Rejected, specs: Sequence[ActionSpec]) -> bool:
    return checked(first, specs) == checked(second, specs)


def _form_of(action: Action, specs: Sequence[ActionSpec]) -> Rejected:
    """Why words after a marker are no action."""
    spec, _ = validate(specs, action)
    return Rejected(f"Write the call in full, with text in double quotes. The form is {spec.signature}.")


class _Scanner:
    """Reads a message from left to right, so that nothing within a call's arguments is taken for another call."""

    def __init__(self, text: str, specs: Sequence[ActionSpec], read_bare: BareReader) -> None:
        self._text, self._specs, self._read_bare = text, specs, read_bare
        names = "|".join(re.escape(spec.name) for spec in specs)
        marked = rf"(?P<marker>{_MARKER}|{_JSON_WRAPPER})|{NAMED}|^[ \t]{{0,20}}<((?i:{names}))(?:>| (?=\w+=))"
        unmarked = rf"^(?:<answer>|<action>)?[ \t]{{0,20}}(?:\[?(?=[`*]{{0,3}}(?i:{names})\()|(?=\[?\s{{0,20}}\{{))"
        self._marked = re.compile(marked, re.MULTILINE)
        self._any = re.compile(rf"{marked}|(?P<mention>{_MENTION.pattern})|{unmarked}", re.MULTILINE)

    def candidates(self) -> Iterator[_Candidate]:
        first = self._marked.search(self._text)
        position = first.start() if first and not self._within_first_call(first.start()) else 0
        scanned = 0
        for _ in range(_MOST_CALLS):
            if scanned > _MOST_SCANNED:
                break
            start = self._any.search(self._text, position)
            if start is None:
                return
            candidate = self._read(start)
            if candidate and not (start["mention"] and first is None):
                yield candidate
            elif candidate and candidate.standing == "marked" and leads_up_to_call(self._text[: start.start()]):
                yield replace(candidate, standing="unmarked")
            is_call = candidate is not None and candidate.standing != "prose"
            if not (candidate and is_call and isinstance(candidate.meaning, Action)):
                scanned += len(self._text) - start.end()
            position = max(candidate.end if candidate and is_call else 0, start.start() + len(start[0].rstrip()) + 1)
        raise Rejected("Your message held too many actions. Send only the one that you mean.")

    def _within_first_call(self, position: int) -> bool:
        start = self._any.search(self._text)
        call = self._read(start) if start and start.start() < position and not start["mention"] else None
        return call is not None and call.end > position

    def _read(self, start: re.Match[str]) -> _Candidate | None:
        text, at = self._text[start.end() :], start.end()
        name, marker = start[2] or start[3], start["marker"] or start["mention"]
        standing: Literal["marked", "unmarked"] = "marked" if name or marker else "unmarked"
        line = text.partition("\n")[0]
        if marker and self._marked.match(self._text, at):
            return None
        try:
            call = read_markup(name, text, self._specs) if name else read_call(text, self._specs)
        except Rejected as reason:
            is_heading = marker is not None and "ction" in marker
            broken = _Candidate(reason, at + len(line), start.start(), "heading" if is_heading else standing)
            return broken if name or marker else None
        if call and not call.unquoted and (name or "(" in line or checked(call.action, self._specs)):
            return _Candidate(call.action, at + call.length, start.start(), standing)
        if not marker:
            return _Candidate(call.action, at + call.length, start.start(), standing) if call else None
        action, standing_of_words = self._words(marker, line, call)
        return _Candidate(action, at + (call.length if call else len(line)), start.start(), standing_of_words)

    def _words(self, marker: str, line: str, call: Call | None) -> tuple[Action, Literal["marked", "heading", "prose"]]:
        """What follows a marker and is no whole call: a call without brackets, a bare move, or prose."""
        exact = "ACTION" in marker
        standing: Literal["marked", "heading"] = "marked" if exact else "heading"
        head = HEAD.match(line)
        if call is None:
            if line.strip() and (bare := self._read_bare(line.strip())):
                return bare, standing
            is_call = exact and head and head[1] != "name" and line.startswith("(", head.end())
            return Action(head[1] if head else ""), "marked" if is_call else "prose"
        spec = find_action(self._specs, call.action.name)
        if spec and any(param.type == "string" and not param.choices for param in spec.params):
            words = call.unquoted.rstrip(DECORATION)
            is_sentence = not exact or (head is not None and head[1].istitle())
            if ((is_sentence and _WORD.search(words)) or _DESCRIPTION.match(words)) and not words.endswith("?"):
                return call.action, "prose"
        return call.action, standing if exact or checked(call.action, self._specs) else "prose"
