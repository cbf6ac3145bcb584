"""Whether the words after an action take it back, or only explain it.

They take it back if they break off, deny it, or put another move forward. Another call is put forward unless its
clause sets it aside. A mere word, such as "raise" or "12", is too common for that. It counts where a clause chooses it,
once the text has turned against the action, or where it opens a phrase of a text that never names the action.
"""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from . import cues
from .actions import Action, ActionSpec, Rejected
from .call_forms import BareReader, checked, read_call
from .literals import closing

_LONGEST = 10_000
"""A message that goes on for longer has not ended with its action, and would be slow to weigh."""
_SAME, _OTHER = "\ue000", "\ue001"
"""These stand in for calls, so that the words of an argument are not read as the player's own."""

_LAYOUT = re.compile(r"[*`]|(?<!\w)_+|_(?!\w)|^ {0,8}\d{1,2}[.)] ", re.MULTILINE)
_CLAUSE_END = re.compile(r"(?<=[.!?;])\s|(?<=。)|(?<!:)\n|(?=\b(?:so|therefore|thus|hence)\b)", re.IGNORECASE)
_BULLET = re.compile(r"^[\s>#/(.,—–-]*(?<!-(?=\d))")
_NUMBER = r"\d{1,200}(?:,\d{3}){0,60}(?:\.\d{1,200})?"
_TYPESETTING = re.compile(r"\\(?:boxed|[dt]?frac|text[a-z]*|math[a-z]+|left|right|cdot|times)")
_PART = re.compile(rf"(?:(?<![\w)}}])(?<![\w)}}] )-)?{_NUMBER}|[^\W\d_]+")


@dataclass(frozen=True)
class _Mention:
    """Something that a clause names, and the words around it."""

    kind: str
    """A `call`, a `choice`, a game's `bare` move, a `number` like the action's, a `boxed` value or another `value`."""
    is_action: bool
    before: str
    after: str


def takes_back(words: str, action: Action, specs: Sequence[ActionSpec], read_bare: BareReader) -> bool:
    """Whether the `words` that follow a valid `action` leave it in doubt."""
    if len(words) > _LONGEST:
        return True
    finder = _Finder(action, specs, read_bare)
    clauses = [(clause, list(finder.mentions(clause))) for clause in _clauses(finder.masked(words))]
    own = (mention for _, mentions in clauses for mention in mentions if mention.is_action and mention.kind != "value")
    is_named = any(not cues.SETS_ASIDE.search(mention.before) for mention in own)
    is_question = any(spec.final for spec in specs) and not any(s.final for s in specs if s.name == action.name)
    has_turned = False
    for clause, mentions in clauses:
        if cues.BREAKS_OFF.search(clause):
            return True
        has_turned = has_turned or cues.TURNS.search(clause) is not None
        if cues.LATER.search(clause):
            continue
        is_real = cues.UNREAL.search(clause) is None
        may_urge = is_real and not is_named
        repeats_action = False
        for mention in mentions:
            if mention.is_action and mention.kind != "value" and is_real and cues.DENIES.search(mention.before):
                return True
            is_put_forward = not cues.SETS_ASIDE.search(mention.before) and (
                (not is_question and (mention.kind == "boxed" or cues.ANSWERS.search(mention.before)))
                or (mention.kind != "value" and _is_chosen(mention, action))
                or (mention.kind != "value" and is_real and (has_turned or mention.kind == "call"))
                or (mention.kind in ("choice", "bare") and may_urge and _is_urged(mention))
            )
            if is_put_forward and not mention.is_action:
                return True
            repeats_action = repeats_action or bool(is_put_forward)
        if cues.REPLACES.search(clause) and not repeats_action:
            return True
    return False


def leads_up_to_call(words: str) -> bool:
    """Whether words put forward the call after them, as "So I play" does and "Never write" does not."""
    clause = _clauses(words[-300:].rstrip(" *`"))[-1]
    is_set_aside = any(cue.search(clause) for cue in (cues.LATER, cues.UNREAL, cues.SETS_ASIDE))
    return not is_set_aside and (clause.endswith(",") or cues.CHOOSES.search(clause) is not None)


def _clauses(text: str) -> list[str]:
    text = re.sub(r"\s+", lambda space: "\n" if "\n" in space[0] else " ", _LAYOUT.sub("", text)).replace("’", "'")
    return [_BULLET.sub("", piece).strip() for piece in _CLAUSE_END.split(text)]


def _is_chosen(mention: _Mention, action: Action) -> bool:
    """As in "I will just call" or "Calling is better", or alone in its clause."""
    stands_alone = not (mention.before + mention.after).strip(" .!")
    before = mention.before.removesuffix(f"{action.name} ")
    return bool(stands_alone or cues.CHOOSES.search(before) or cues.PREFERS.match(mention.after))


def _is_urged(mention: _Mention) -> bool:
    """As in "Weak hand, fold and wait", "Quick fold" or "Folding saves chips"."""
    if not mention.after.strip(" .!") and mention.before.count(" ") == 1:
        return True
    is_dismissed = cues.IS_NO_MOVE.match(mention.after) or cues.FINDS_FAULT.search(mention.after)
    opens = cues.OPENS_PHRASE.search(mention.before) if mention.kind == "choice" else not mention.before
    return bool(opens and not is_dismissed)


class _Finder:
    """Finds what prose names, and compares it with the action."""

    def __init__(self, action: Action, specs: Sequence[ActionSpec], read_bare: BareReader) -> None:
        self._action, self._specs, self._read_bare = action, specs, read_bare
        self._parts = _parts(" ".join(map(str, [action.name, *action.args.values()])))
        self._has_number = any(re.search("[1-9]", str(value)) for value in action.args.values())
        params = next(spec.params for spec in specs if spec.name == action.name)
        choices = [choice for param in params for choice in param.choices]
        self._choices = choices + [spec.name for spec in specs if not spec.params]
        own = _spellings([choice for choice in self._choices if _parts(choice) <= self._parts])
        self._own = re.compile(own, re.IGNORECASE)
        self._named = re.compile(
            rf"(?P<call>[{_SAME}{_OTHER}])|\\boxed\{{(?P<boxed>[^\n$]{{1,200}})\}}"
            rf"|(?<![\w-])(?P<choice>{_spellings(self._choices)})(?![\w-])(?: (?:to )?\$?(?P<size>{_NUMBER}))?"
            rf"|(?<![a-z\d.])(?P<number>-?{_NUMBER}(?:[/^{{}}]{{1,3}}{_NUMBER}){{0,20}})(?![a-z\d])"
            r"|[a-z][a-z\d=+#-]{0,40}",
            re.IGNORECASE,
        )

    def masked(self, text: str) -> str:
        """The text with a sign for each call. One that cannot be read counts as another."""
        names = "|".join(re.escape(spec.name) for spec in self._specs)
        pieces = []
        while name := re.search(rf"(?<![a-z\d])(?:{names})(?=\()", text, re.IGNORECASE):
            end = closing(text[name.end() :])
            if end is None:
                return _OTHER
            end += name.end() + 1
            pieces += [text[: name.start()], _SAME if self._is_action(text[name.start() : end]) else _OTHER]
            text = text[end:]
        return "".join([*pieces, text])

    def _is_action(self, text: str) -> bool:
        try:
            call = read_call(text, self._specs)
        except Rejected:
            return False
        return call is not None and checked(call.action, self._specs) == self._action

    def mentions(self, clause: str) -> Iterator[_Mention]:
        for found in self._named.finditer(clause):
            before, after = clause[max(found.start() - 80, 0) : found.start()], clause[found.end() : found.end() + 60]
            # The comparison is loose, since prose may write `1/2` as a fraction in LaTeX.
            is_action = found[0] != _OTHER and _parts(found[0]) <= self._parts
            if found["choice"]:
                size = found["size"] if self._has_number else None
                is_action = bool(self._own.fullmatch(found["choice"])) and _parts(size or "") <= self._parts
                yield _Mention("choice", is_action, before, after)
            elif found["call"] or found["boxed"]:
                yield _Mention("call" if found["call"] else "boxed", is_action, before, after)
            elif found["number"]:
                yield _Mention("number" if self._has_number else "value", is_action, before, after)
            elif not self._choices and self._read_bare(found[0]):
                yield _Mention("bare", is_action, before, after)
            elif found[0].istitle() or before.endswith('"'):
                yield _Mention("value", is_action, before, after)


def _spellings(choices: Sequence[str]) -> str:
    """A pattern for choices as prose writes them: `all_in` also as "all in", and `raise` also as "raising"."""
    words = ("[ _-]?".join(map(re.escape, re.split("[ _-]", choice))) for choice in choices)
    return "|".join(f"{word}|{word.removesuffix('e')}[a-z]?ing" for word in words) or "(?!)"


def _parts(text: str) -> set[str]:
    return {part.replace(",", "") for part in _PART.findall(_TYPESETTING.sub(" ", text.casefold()))}
