"""Standard maths files, and answers that only the problem's wording can settle."""

import json
import re
from dataclasses import replace

import pytest

from inspect_interactive import guided_math
from inspect_interactive.core import Action, Spec
from inspect_interactive.environments.guided_math.environment import GuidedMath
from inspect_interactive.environments.guided_math.instances import loaded_instances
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
        ({"answer": "Add.\n#### 31\nThe answer is: 31"}, "31", "Add.\n#### 31\nThe answer is: 31"),
        ({"answer": "#### Tom\nThe answer is: Tom"}, "Tom", "#### Tom\nThe answer is: Tom"),
        ({"solution": "#### 1\nAdd them to get 31."}, "", "#### 1\nAdd them to get 31."),
        ({"solution": "#### Working\nAdd.\n#### 31"}, "31", "#### Working\nAdd.\n#### 31"),
        ({"solution": "Fill in \\boxed{}.\n#### 31"}, "31", "Fill in \\boxed{}.\n#### 31"),
        ({"solution": r"\boxed{\phantom{0}} is \framebox[2em]{4}"}, "4", r"\boxed{\phantom{0}} is \framebox[2em]{4}"),
    ],
)
def test_the_answer_is_found_where_standard_files_keep_it(tmp_path, row, answer, solution):
    params = spec_of(tmp_path, **row).params
    assert (params["answer"], params["solution"]) == (answer, solution)


@pytest.mark.parametrize(("row", "message"), [({"answer": "1"}, "mode=direct"), ({"solution": "It is 1."}, "'answer'")])
def test_what_is_missing_is_named(tmp_path, row, message):
    with pytest.raises(ValueError, match=f"row 1: .*{message}"):
        spec_of(tmp_path, "interactive", **row)


def test_a_row_whose_solution_states_no_result_is_left_out_and_counted(tmp_path, caplog):
    def titles(*rows):
        path = tmp_path / "rows.jsonl"
        path.write_text("\n".join(json.dumps({"problem": f"P{i}", **row}) for i, row in enumerate(rows, 1)))
        return [instance.title for instance in loaded_instances(path, None, 0)]

    good = {"solution": r"\boxed{4}"}
    proofs = [{"solution": r"Hence $\boxed{}$"}, {"answer": r"$\boxed{\ }$"}, {"solution": "#### Step 1\nSee 1 above."}]
    assert titles(good, *proofs, good, good) == ["P1", "P5", "P6"]
    assert re.search(r"3 row\(s\).*row 2", caplog.text)
    for rows in ([good, *proofs], [good, {}, good]):
        with pytest.raises(ValueError, match=r"row 2: .*fields=answer"):
            titles(*rows)


def marking(problem, gold, answer):
    """`right` or `wrong` without a judge, or `judge` if the judge's ruling was asked for and stood."""
    spec = GuidedMath.make_spec(0, "1", problem=problem, solution="Work.", answer=gold)
    solved = []
    for judge in panel(["CORRECT"]), panel(["INCORRECT"]):
        episode = play(replace(spec, budget=0), lambda *_: Action("submit", {"answer": answer}), {"judge": judge})
        solved.append(episode.ending == "solved")
        assert all("the unit that the problem asks for" in prompt.instructions for prompt in judge.prompts)
    return {(True, True): "right", (True, False): "judge", (False, False): "wrong"}[tuple(solved)]


CHOICE = r"\textbf{(D) }45"
PAIRS = {
    "judge": [
        *(("70", answer) for answer in ("70 km", "70 days", "70 cents", r"\$70", "$70", "70$", "70°", "70 radians")),
        *(("70", answer) for answer in (r"70\text{ m}", "7000%", r"$\boxed{70\%}$", "x = 70 %", "70m", "70 m^2")),
        *(("70", answer) for answer in ("70 men", "70 million", "$70 billion", "70k", "70x", "70 Ω", "70 µF", "70 M")),
        *(("70", answer) for answer in ("70 N·m", "70 J/(kg·K)", "70 m s^-1", "70/s", "7 cm", "70th", "(B) 70")),
        *((CHOICE, answer) for answer in ("45", "D", "(D)", "90/2", "45 kg")),
        *(("(8)", answer) for answer in ("-8", "8")),
        *(("15.000", answer) for answer in ("15", "15000")),
        (r"\mathrm{(A)}\ \frac{2}{3}", "2/3"),
        (r"\textbf{(A)}~6", "6"),
        ("(A) 0", "(B) 0"),
        ("($1,500)", "-1500"),
        ("0.4", "40%"),
        (r"40\%", "0.4"),
        ("6000", "6 thousand"),
        ("6000", "6k"),
        ("2.5", "150 minutes"),
        ("80", "$0.80"),
        ("60", "pi/3 rad"),
        ("3 m", "300 cm"),
        ("420 m", "420"),
        ("9 Ω", "9"),
        ("5 times", "5x"),
        (r"\$9", "9 dollars per day"),
        ("3, 4", "3 m, 4 m"),
        ("2x", "2x cm"),
        ("1,5", "3/2"),
    ],
    "right": [
        *(("70", answer) for answer in ("$70$", r"$\boxed{70}$", "70.0", "x = 70")),
        *((r"70\text{ cm}", answer) for answer in ("70", "70 centimetres")),
        (r"\$70", "$70"),
        (r"60^\circ", "60"),
        (r"40\%", "40 percent"),
        ("15.000", "15.000"),
        ("0.125", "1/8"),
        ("1,500", "1500"),
        (CHOICE, "(D) 45"),
    ],
    "wrong": [
        *(("70", answer) for answer in ("71%", "7 m", "$71", "71 million", "70 pi", "70i", "70!", "70 + x", "70 ln x")),
        *((CHOICE, answer) for answer in ("44", "C", "(C) 44")),
        ("70", "B"),
        ("70", "70000000"),
        ("70", "30°, 40°"),
        ("70x", "70"),
        ("x^2 + 2", "x^2 + 2x"),
        ("(8)", "-9"),
        ("1,5", "15"),
        ("0.125", "125"),
        ("12 g", "12 m"),
        ("3 m", "3000 cm"),
    ],
}


@pytest.mark.parametrize("expected", PAIRS)
def test_the_judge_decides_what_only_the_wording_can_and_nothing_else(expected):
    marks = {pair: marking("How many?", *pair) for pair in PAIRS[expected]}
    assert {pair: mark for pair, mark in marks.items() if mark != expected} == {}


@pytest.mark.parametrize(
    ("problem", "gold", "answer", "expected"),
    [
        ("How many minutes is it?", "3 hours", "3", "judge"),
        ("How long is it, in m?", "3 km", "3", "judge"),
        ("How many hours do 9 miles take?", "3 hours", "3", "right"),
        ("How many million are there?", "7", "7,000,000", "judge"),
        ("Which is prime? (A) 9 (B) 7", "B", "7", "judge"),
        ("Which is prime?\nA. 9\nB. 7", "7", "(B)", "judge"),
        ("Which is prime? (A) 9 (B) 7", "B", "F", "wrong"),
    ],
)
def test_the_units_and_options_that_a_problem_names_count(problem, gold, answer, expected):
    assert marking(problem, gold, answer) == expected
