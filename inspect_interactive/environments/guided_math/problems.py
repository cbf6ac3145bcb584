"""A row of a maths dataset as a problem, its solution and its final answer."""

import logging
import re
from collections.abc import Sequence
from dataclasses import dataclass

from ...services.loader.records import Field, Record
from ...services.loader.text import DataError
from ...services.maths.notation import closing_brace

logger = logging.getLogger(__name__)

FIELDS = (
    Field("problem", ("question",)),
    Field("solution", ("derivation", "rationale"), required=False, parts=True),
    Field("answer", ("final_answer", "exp_ans"), required=False, parts=True),
)
_HASHES = re.compile(r"(?<!\S)####[ \t]*([^\n]+)")
_BOX = re.compile(r"\\(?:boxed|fbox|framebox(?:\[[^]]*\])*)(?:\s*(?=\{)| +([^\s$]+))")
_BLANK = re.compile(r"(?:[\s~]|\\[ ,;:!]|\\q?quad|\\(?:[hv]?phantom|hspace)\{[^{}]*\})*")
_NUMBER = re.compile(r"-?\d+(?:[.,]\d+)*")


@dataclass(frozen=True)
class LoadedProblem:
    problem: str
    solution: str
    answer: str
    """Empty where the solution boxes several results."""
    in_words: bool
    """Whether the judge must see an answer that differs from `answer`."""


def read_problems(records: Sequence[Record], needs_solution: bool) -> list[tuple[Record, LoadedProblem]]:
    """Leaves out, with a warning, rows whose solution states no result, such as proofs. Raises `DataError`."""
    rows = [(record, _problem(record, needs_solution)) for record in records]
    left_out = [record for record, problem in rows if problem is None]
    # So many are no stray proofs: the answers are in a column that we do not read.
    if 2 * len(left_out) > len(rows):
        raise _no_answer(left_out[0])
    if left_out:
        logger.warning(
            f"The maths dataset has {len(left_out)} row(s) whose solution states no final answer. They are left out. "
            f"The first is {left_out[0].where}."
        )
    return [(record, problem) for record, problem in rows if problem]


def _no_answer(record: Record) -> DataError:
    return DataError(
        f"{record.where}: the field 'answer' is missing or empty, and no solution ends in '#### ANSWER' or holds "
        "\\boxed{ANSWER}. To use another column, add -T fields=answer=NAME"
    )


def _problem(record: Record, needs_solution: bool) -> LoadedProblem | None:
    """The answer may stand only in a worked solution, in either column."""
    solution, answer = record["solution"], record["answer"]
    if not solution and not answer:
        raise _no_answer(record)
    if _is_worked(answer):
        solution, results = solution or answer, _results(answer) or _results(solution)
    else:
        results = [", ".join(record.lists["answer"])] if answer else _results(solution)
    if not results:
        return None
    if needs_solution and not solution:
        raise DataError(
            f"{record.where}: the field 'solution' is missing or empty, and the judge needs it to rule on questions. "
            "To use another column, add -T fields=solution=NAME. To ask no questions, add -T mode=direct"
        )
    # A list may hold the parts of one answer or several that are right, and a box may hold a step on the way.
    return LoadedProblem(
        record["problem"], solution, results[0] if len(results) == 1 else "", len(record.lists["answer"]) > 1
    )


def _is_worked(answer: str) -> bool:
    """Whether a cell is something else than the final answer alone."""
    if _after_hashes(answer):
        return True
    return bool(_BOX.search(answer) and (not _boxed(answer) or re.search(r"[a-z]{2} [a-z]{2}", _outside_box(answer))))


def _outside_box(text: str) -> str:
    box = _BOX.search(text)
    end = closing_brace(text, box.end()) if box and not box[1] else None
    return text[: box.start()] + text[end + 1 :] if box and end else text


def _results(solution: str) -> list[str]:
    return _boxed(solution) or _after_hashes(solution)


def _after_hashes(solution: str) -> list[str]:
    """What follows GSM8K's `####` on its line, and then any later text that has other numbers."""
    found = list(_HASHES.finditer(solution))
    if not found:
        return []
    result, rest = found[-1][1].strip(), solution[found[-1].end() :].strip()
    if rest and re.search(r"(?<![\\a-zA-Z])[a-zA-Z]{3}", result) and not rest.rstrip(".").endswith(f" {result}"):
        return []  # A Markdown heading.
    return [result] if set(_NUMBER.findall(rest)) <= set(_NUMBER.findall(result)) else [result, rest]


def _boxed(solution: str) -> list[str]:
    """Each different thing that is boxed. An empty box ends a proof, or is a blank to fill in."""
    boxed = []
    for box in _BOX.finditer(solution):
        end = None if box[1] else closing_brace(solution, box.end())
        boxed.append(solution[box.end() + 1 : end] if end else box[1])
    return list(dict.fromkeys(text.strip() for text in boxed if text and not _BLANK.fullmatch(text)))
