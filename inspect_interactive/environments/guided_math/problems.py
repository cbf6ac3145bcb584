"""A row of a maths dataset as a problem, its solution and its final answer."""

import re
from dataclasses import dataclass

from ...services.loader.records import Field, Record
from ...services.loader.text import DataError
from ...services.maths.notation import closing_brace

FIELDS = (
    Field("problem", ("question",)),
    Field("solution", ("derivation", "rationale"), required=False, parts=True),
    Field("answer", ("final_answer", "exp_ans"), required=False, parts=True),
)
_AFTER_HASHES = re.compile(r"(?:^|\s)####[ \t]*([^\n]+)\Z")
_BOX = re.compile(r"\\(?:boxed|fbox)(?:\s*(?=\{)| +([^\s$]+))")


@dataclass(frozen=True)
class LoadedProblem:
    problem: str
    solution: str
    answer: str
    """Empty where the solution boxes several results."""
    in_words: bool
    """Whether the judge must see an answer that differs from `answer`."""


def read_problem(record: Record, needs_solution: bool) -> LoadedProblem:
    """The answer may stand only in a worked solution, in either column. Raises `DataError`."""
    solution, answer = record["solution"], record["answer"]
    if _AFTER_HASHES.search(answer) or (_BOX.search(answer) and re.search(r"[a-z]{2} [a-z]{2}", _outside_box(answer))):
        solution, results = solution or answer, _results(answer)
    else:
        results = [", ".join(record.lists["answer"])] if answer else _results(solution)
    if not results:
        raise DataError(
            f"{record.where}: the field 'answer' is missing or empty, and no solution ends in '#### ANSWER' or holds "
            "\\boxed{ANSWER}. To use another column, add -T fields=answer=NAME"
        )
    if needs_solution and not solution:
        raise DataError(
            f"{record.where}: the field 'solution' is missing or empty, and the judge needs it to rule on questions. "
            "To use another column, add -T fields=solution=NAME. To ask no questions, add -T mode=direct"
        )
    # A list may hold the parts of one answer or several that are right, and a box may hold a step on the way.
    return LoadedProblem(
        record["problem"], solution, results[0] if len(results) == 1 else "", len(record.lists["answer"]) > 1
    )


def _outside_box(text: str) -> str:
    box = _BOX.search(text)
    end = closing_brace(text, box.end()) if box and not box[1] else None
    return text[: box.start()] + text[end + 1 :] if box and end else text


def _results(solution: str) -> list[str]:
    """What follows GSM8K's `####`, or else each different thing that is boxed."""
    if not _BOX.search(solution):
        return [found[1].strip()] if (found := _AFTER_HASHES.search(solution)) else []
    boxed = []
    for box in _BOX.finditer(solution):
        end = None if box[1] else closing_brace(solution, box.end())
        boxed.append(solution[box.end() + 1 : end].strip() if end else box[1])
    return list(dict.fromkeys(filter(None, boxed)))
