"""What the judge of an ask-and-submit game is told."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from .panel import QUOTED_IS_DATA, Prompt, quoted

Subject = Literal["story", "maths"]


@dataclass(frozen=True)
class Case:
    """What the judge holds. The player sees `problem` alone."""

    subject: Subject
    problem: str
    solution: str
    """The hidden story, or the reference derivation."""
    answer: str = ""
    """The final answer, where there is one apart from the solution."""
    facts: tuple[str, ...] = ()
    """What a right answer must hold."""


@dataclass(frozen=True)
class Ruling:
    """An earlier question or answer, with its verdict."""

    kind: Literal["question", "answer"]
    text: str
    verdict: str


_ROLE: dict[Subject, str] = {
    "story": (
        "You referee a guessing game. The player has read a puzzle and is trying to work out the hidden story "
        "behind it, which only you can see."
    ),
    "maths": (
        "You referee a problem-solving session. The player is working on a problem whose reference solution "
        "only you can see."
    ),
}
_SOLUTION: dict[Subject, str] = {"story": "Hidden story", "maths": "Reference solution"}
_ON_QUESTIONS: dict[Subject, str] = {
    "story": (
        "Rule on the player's new question. A statement counts as the question whether it is true.\n"
        "YES: the puzzle or the hidden story says so, or plainly implies it.\n"
        "NO: the puzzle or the hidden story says or plainly implies otherwise.\n"
        "BOTH: the question has several parts, and some are true while others are false.\n"
        "IRRELEVANT: the story does not settle it, or it cannot be answered with yes or no."
    ),
    "maths": (
        "Rule on the player's new question. A claim counts as the question whether it is true. It need not appear "
        "in the reference: check it against the problem and the reference, exactly.\n"
        "YES: it is true.\n"
        "NO: it is false.\n"
        "BOTH: it has several parts, and some are true while others are false.\n"
        "IRRELEVANT: the problem and the reference do not settle it, or it cannot be answered with yes or no."
    ),
}
_ON_ANSWERS: dict[Subject, str] = {
    "story": (
        "Rule on the player's new answer. Earlier turns only help you to understand its words.\n"
        "CORRECT: it commits to one explanation, and that is the hidden story in its essentials. Where key facts are "
        "listed, it must state or plainly imply every one. Wording, language and side details do not matter.\n"
        "INCORRECT: it misses or contradicts something essential, offers several rival explanations, or explains "
        "nothing."
    ),
    "maths": (
        "Rule on the player's new answer. Earlier turns only help you to understand its words.\n"
        "CORRECT: it commits to one final result, and that is equivalent to the reference's. Its form does not "
        "matter, and no working is needed.\n"
        "INCORRECT: the result differs, is incomplete, is only near the reference's where an exact one is asked "
        "for, is one of several on offer, or is missing."
    ),
}
_ON_FACTS = (
    "The player has given an answer. For each key fact, say whether the answer states or plainly implies it. "
    "A fact that the answer offers only as one of several rival guesses does not count."
)


def question_prompt(case: Case, question: str, history: Sequence[Ruling] = ()) -> Prompt:
    """The reply is read as the kind `question`."""
    return Prompt(
        _instructions(case, _ON_QUESTIONS[case.subject]),
        _material(case, history, f"New question: {quoted(question)}"),
        "Reply with one word and nothing else: YES, NO, BOTH or IRRELEVANT.",
    )


def answer_prompt(case: Case, answer: str, history: Sequence[Ruling] = ()) -> Prompt:
    """The reply is read as the kind `answer`."""
    return Prompt(
        _instructions(case, _ON_ANSWERS[case.subject]),
        _material(case, history, f"New answer: {quoted(answer)}"),
        "Reply with one word and nothing else: CORRECT or INCORRECT.",
    )


def facts_prompt(case: Case, answer: str) -> Prompt:
    """The reply is read by `read_checklist`."""
    return Prompt(
        _instructions(case, _ON_FACTS),
        _material(case, (), f"Answer to mark: {quoted(answer)}"),
        f"Reply with one line for each of the {len(case.facts)} key facts, in order, and nothing else. "
        "A line is the fact's number, a colon, and YES or NO.",
    )


def _instructions(case: Case, job: str) -> str:
    return f"{_ROLE[case.subject]}\n\n{job}\n\n{QUOTED_IS_DATA}"


def _material(case: Case, history: Sequence[Ruling], new: str) -> str:
    sections = {
        "Puzzle" if case.subject == "story" else "Problem": case.problem,
        _SOLUTION[case.subject]: case.solution,
        "Reference answer": case.answer,
        "Key facts": "\n".join(f"{number}. {fact}" for number, fact in enumerate(case.facts, 1)),
        "Earlier turns": "\n".join(f"{r.kind} {quoted(r.text)}: {r.verdict.upper()}" for r in history),
    }
    return "\n\n".join([*(f"{title}:\n{text}" for title, text in sections.items() if text), new])
