"""Standard maths files, and answers that only the problem's wording can settle."""

import json

import pytest

from inspect_interactive import guided_math
from inspect_interactive.core import Action, Spec
from tests.support.judges import panel
from tests.support.running import play


def spec_of(tmp_path, mode="direct", **row):
    path = tmp_path / "rows.jsonl"
    path.write_text(json.dumps({"problem": "How many?", **row}))
    return Spec(**guided_math(dataset=str(path), mode=mode).dataset[0].metadata["spec"])


@pytest.mark.parametrize(
    ("row", "answer", "solution"),
    [
        ({"answer": "3*400 = 1200\n#### 1,200"}, "1,200", "3*400 = 1200\n#### 1,200"),
        ({"solution": "Add. #### 7"}, "7", "Add. #### 7"),
        ({"answer": r"So it is $\boxed{\frac{1}{2}}$."}, r"\frac{1}{2}", r"So it is $\boxed{\frac{1}{2}}$."),
        ({"solution": r"$\boxed 9$, so $\boxed{9}$"}, "9", r"$\boxed 9$, so $\boxed{9}$"),
        ({"solution": r"$\boxed{1}$ or $\boxed{2}$"}, "", r"$\boxed{1}$ or $\boxed{2}$"),
        ({"solution": r"$\boxed{1}$", "answer": "2"}, "2", r"$\boxed{1}$"),
        ({"solution": ["First.", "Second."], "final_answer": ["|x|"]}, "|x|", "First.\nSecond."),
        ({"answer": r"['\\frac{1}{2}', '3']"}, r"\frac{1}{2}, 3", ""),
        ({"answer": "[1, 2]"}, "[1, 2]", ""),
    ],
)
def test_the_answer_is_found_where_standard_files_keep_it(tmp_path, row, answer, solution):
    params = spec_of(tmp_path, **row).params
    assert (params["answer"], params["solution"]) == (answer, solution)


@pytest.mark.parametrize(("row", "message"), [({"answer": "1"}, "mode=direct"), ({"solution": "It is 1."}, "'answer'")])
def test_what_is_missing_is_named(tmp_path, row, message):
    with pytest.raises(ValueError, match=f"row 1: .*{message}"):
        spec_of(tmp_path, "interactive", **row)


@pytest.mark.parametrize(
    ("gold", "answer", "judged"),
    [
        ("25", r"$\boxed{25\%}$", True),
        ("25", "x = 25 %", True),
        ("420", "420m", True),
        ("420 m", "420", True),
        ("20", "20 m^2", True),
        ("3, 4", "3 m, 4 m", True),
        ("15", "15 men", True),
        ("1,5", "3/2", True),
        ("12.000", "12000", True),
        ("1,5", "15", False),
        ("0.125", "125", False),
        ("25", "26%", False),
        ("420", "42 m", False),
        ("12", "12x", False),
        ("12", "12 pi", False),
        ("12", "12 million", False),
        ("12 g", "12 m", False),
    ],
)
def test_the_judge_decides_a_possible_unit_and_nothing_else(tmp_path, gold, answer, judged):
    for verdict in ("CORRECT", "INCORRECT"):
        episode = play(
            spec_of(tmp_path, answer=gold), lambda *_: Action("submit", {"answer": answer}), {"judge": panel([verdict])}
        )
        assert (episode.ending == "solved") == (judged and verdict == "CORRECT")
