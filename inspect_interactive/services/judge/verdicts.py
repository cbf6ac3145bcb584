"""Reading a judge's reply. A reply that does not plainly give one verdict has none."""

import re
from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from ...core.reasoning import without_reasoning
from ...core.text import unfence
from .json_verdicts import with_json_as_lines
from .wording import HEADING, LABEL, NAMES, VerdictSet, is_echo, is_heading, letters, opening, plain, standing

# Other labels may as well head one item of a checklist.
_DECISIVE = re.compile(r"verdict|ruling|final|overall")
_LABELLED_SENTENCE = re.compile(r"(?<=[.!。]) ?(?=[*_]{0,2}(?:final )?(?:verdict|ruling)[*_]{0,2} ?:)", re.IGNORECASE)
_QUOTING = re.compile(r"\b(?:wrote|writes|said|says|reads|quotes?|contains|(?:ends|ended) (?:in|with))\b[^.]{0,80}$")
_OWN_LEAD_IN = re.compile(rf"here|json|summary|.*\b(?:so|therefore|thus|hence|my (?:final )?(?:{NAMES}).*)")
_BOXED = re.compile(r"\${0,2}\\boxed\{(?:\\text\{)?([\w ]{1,20})\}\}?\${0,2}")
_STRING = re.compile(r'"(?:[^"\\\n]|\\.)*+"?')
_MARK = re.compile(r"(?:- )?(?:fact )?(\d{1,3}) ?[.:)=-]+ ?(.*)")


class _Statement(NamedTuple):
    """A line that gives a verdict, behind a label or alone."""

    line: int
    label: str
    verdict: str | None


def read_verdict(kind: VerdictSet, reply: str, material: str = "") -> str | None:
    """The verdict that opens a reply, ends it, or is a field of its JSON. None if there is none, or it is taken back.

    `material` is what the judge was shown, by which its quotations of the player are known.

    >>> read_verdict("answer", "NOT CORRECT"), read_verdict("question", "Yes."), read_verdict("question", "Yes, and no")
    ('incorrect', 'yes', None)
    """
    visible = without_reasoning(reply).strip()
    said = unfence(_BOXED.sub(r"\1", re.sub(r"</?(?:answer|verdict)>", "\n", visible)).strip())
    heard = " ".join(letters(words.replace("\\n", "")) for words in _STRING.findall(material))
    lines = _lines(kind, with_json_as_lines(kind, said, heard), heard)
    text = "\n".join(lines)
    opener = opening(kind, text)[0]
    stated = _statements(kind, lines)
    if not opener or LABEL.match(text):
        verdict = _concluding(kind, lines, stated)
    elif not is_heading(text, said):
        verdict = standing(kind, text) or _concluding(kind, lines, stated)
    else:
        verdict = _concluding(kind, lines, [each for each in stated if each.line and each.label])
        # Beside other headings it is one item of a checklist, and no rival to the verdict at the end.
        opener = None if HEADING.search(text) else opener
    # A judge that quotes a player's "</think>" must not lose the verdict that it gave before the quote.
    before_reasoning = None if visible == reply.strip() else opening(kind, plain(reply))[0]
    return verdict if {opener, before_reasoning} <= {None, verdict} else None


def _lines(kind: VerdictSet, said: str, heard: str) -> list[str]:
    """The judge's own lines, made plain. A label on a line of its own is joined to its verdict."""
    # Within quotation marks, a label may be the player's.
    text = said if re.search('["“]', said) else _LABELLED_SENTENCE.sub("\n", said)
    written = [
        line.strip() for line in text.splitlines() if plain(line).strip("-=") and not line.lstrip().startswith("```")
    ]
    lines: list[str] = []
    for index, raw in enumerate(written):
        line, before = plain(raw), lines[-1] if lines else ""
        # A block quote is the judge's own emphasis only where it alone ends the reply, after a whole sentence.
        is_emphasis = index == len(written) - 1 and before[-1:] in ".!。" and not before.startswith(">")
        if is_emphasis and LABEL.match(unquoted := line.removeprefix(">").lstrip()):
            line = unquoted
        verdict, rest = opening(kind, line)
        if verdict and not LABEL.match(line) and (label := LABEL.fullmatch(before)) and ":" not in line:
            lines.pop()
            line = f"{label['name']}: {line}"
        if verdict and len(written) > 1 and raw.startswith(('"', "“")):
            line = f"> {line}"
        elif LABEL.match(line) and (lines or rest or index < len(written) - 1):
            line = f"> {line}" if is_echo(verdict, line.removesuffix(rest), heard) else line
        lines.append(line)
    return lines


def _statements(kind: VerdictSet, lines: list[str]) -> list[_Statement]:
    """The labelled lines and the lone verdicts, except those that are introduced as a quotation."""
    found = []
    for index, line in enumerate(lines):
        (verdict, rest), labelled = opening(kind, line), LABEL.match(line)
        if not (labelled.end() < len(line) if labelled else verdict and not rest.strip(" .!")):
            continue
        label, before = labelled["name"] if labelled else "", lines[index - 1] if index else ""
        is_own = LABEL.fullmatch(before) or _OWN_LEAD_IN.fullmatch(before.removesuffix(":"))
        if _QUOTING.search(before) or (before.endswith((":", " not", " or")) and not is_own):
            continue
        is_item = not is_own and not _DECISIVE.search(label) and _names_an_item(before, bool(label))
        found.append(_Statement(index, label, None if is_item else verdict))
    return found


def _names_an_item(line: str, is_label_next: bool) -> bool:
    """Whether a verdict on the next line would be about one item of a checklist."""
    is_title = bool(re.fullmatch(r"(?:\d[.)] )?[^ .!:。]+(?: [^ .!:。]+){0,3}", line))
    if is_label_next:
        return is_title and not line.startswith("- ")
    return is_title or bool(re.search(r"\?$|^(?:key )?fact", line))


def _concluding(kind: VerdictSet, lines: list[str], stated: list[_Statement]) -> str | None:
    """The last verdict that is labelled, or alone on the last line. No other statement may give another."""
    last = next((each for each in reversed(stated) if each.verdict), None)
    if last is None or not (last.label or last.line == len(lines) - 1):
        return None
    text = "\n".join(lines[last.line :])
    if not _DECISIVE.search(last.label) and last.verdict != "incorrect" and HEADING.search(text):
        return None
    uses = Counter(each.label for each in stated)
    for other in (each for each in stated if each.verdict != last.verdict):
        # "Answer:" may also restate the player's.
        is_same_label = other.label == last.label and last.label not in ("", "answer")
        is_withdrawn = other.line > last.line and _DECISIVE.search(other.label)
        # A label that recurs belongs to the items of a checklist.
        is_item = last.label and other.label and uses[other.label] > 1
        if is_same_label or is_withdrawn or (other.verdict and not is_item):
            return None
    return standing(kind, text)


def read_checklist(count: int, reply: str) -> tuple[bool, ...] | None:
    """Numbered lines, each with yes or no, that mark every one of `count` items once.

    >>> read_checklist(2, "1: yes\\n2: no")
    (True, False)
    """
    lines = re.split(r"[\n{}]|[,;] ?(?=\d{1,3} ?[.:)=-])", plain(without_reasoning(reply)))
    marks = [(int(m[1]), read_verdict("question", m[2])) for line in lines if (m := _MARK.fullmatch(line.strip()))]
    if [number for number, _ in marks] != list(range(1, count + 1)) or any(v not in ("yes", "no") for _, v in marks):
        return None
    return tuple(verdict == "yes" for _, verdict in marks)


def read_marks(names: Sequence[str], top: int, reply: str) -> dict[str, int] | None:
    """One whole number from 0 to `top` for each name, on lines or as JSON. A remark may follow, if it has no number.

    >>> read_marks(("layout", "text"), 20, "Layout: 14/20\\nText: 3")
    {'layout': 14, 'text': 3}
    """
    named = rf"({'|'.join(names)})s? ?[:=]"
    lines = re.split(rf"[\n{{}}]|[,;] ?(?={named.replace('(', '(?:')})", plain(without_reasoning(reply)))
    marks: dict[str, int] = {}
    for line in lines:
        if found := re.fullmatch(rf"(?:- |\d[.)] )?{named} ?(.*)", line.strip()):
            mark = re.fullmatch(rf"(\d{{1,3}})(?: ?/ ?{top}| out of {top})?(?: ?[.,;(—–-]\D*)?", found[2])
            if mark is None or found[1] in marks or int(mark[1]) > top:
                return None
            marks[found[1]] = int(mark[1])
    return marks if len(marks) == len(names) else None
