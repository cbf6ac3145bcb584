"""`check_answer` on written cases, on generated ones, and on noise."""

import json
import random
from contextlib import suppress
from fractions import Fraction
from itertools import pairwise
from pathlib import Path

import pytest

from inspect_interactive import check_answer
from inspect_interactive.services.maths import Unreadable
from inspect_interactive.services.maths.answers import judge
from inspect_interactive.services.maths.reader import read_expression, read_list, read_matrix
from tests.support.running import CASES

SUPERSCRIPTS = str.maketrans("23", "²³")
NOTATIONS = {
    "plain": {"+": "({} + {})", "-": "({} - {})", "*": "({}*{})", "/": "({}/{})", "^": "(({})**{})"},
    "latex": {
        "+": r"\left({}+{}\right)",
        "-": r"\left({}-{}\right)",
        "*": r"({} \cdot {})",
        "/": r"\dfrac{{{}}}{{{}}}",
        "^": r"\left(({})^{{{}}}\right)",
    },
    "unicode": {"+": "({} + {})", "-": "({} − {})", "*": "({} × {})", "/": "({} ÷ {})", "^": "(({}){})"},
}
PIECES = (
    "0 1 2 7 10 0.5 1e3 1,000 x y n e i pi + - * / ^ ** _ ! !! % ° ± = < ≥ != , ; ( ) [ ] { } | & . : $ √ ∞ ∪ ∈ ½ ² ₁ "
    "⌊ ⌋ and or sin log max floor sqrt binomial gamma cm yes \\ \\\\ \\{ \\} \\frac \\sqrt \\sqrt[ \\binom \\text{ "
    "\\boxed{ \\left( \\right) \\sum_{k=1}^{3} \\overline{3} \\begin{pmatrix} \\end{pmatrix} \\mathbb{R} \x00 ٣ \ud800"
)


def cases(path):
    return [json.loads(line) for line in path.read_text(encoding="utf-8").splitlines()]


@pytest.mark.parametrize("path", [CASES / "math_answers.jsonl", Path(__file__).with_name("more_answers.jsonl")])
def test_every_written_case(path):
    written = cases(path)
    assert {case["equivalent"] for case in written} == {True, False}
    assert [c for c in written if (check_answer(c["gold"], c["answer"]) == "equivalent") != c["equivalent"]] == []


def tree(rng, depth, leaves):
    if not depth:
        return rng.choice(leaves)
    sign = rng.choice("+-*/^")
    return (
        sign,
        tree(rng, depth - 1, leaves),
        rng.choice("23") if sign == "^" else tree(rng, rng.randrange(depth), leaves),
    )


def written(node, notation):
    if isinstance(node, str):
        return node
    sign, left, right = node
    right = right.translate(SUPERSCRIPTS) if (sign, notation) == ("^", "unicode") else written(right, notation)
    return NOTATIONS[notation][sign].format(written(left, notation), right)


def value(node, x=None):
    if isinstance(node, str):
        return x if node == "x" else Fraction(node)
    a, b = value(node[1], x), value(node[2], x)
    return a / b if node[0] == "/" else a**b if node[0] == "^" else {"+": a + b, "-": a - b, "*": a * b}[node[0]]


@pytest.mark.parametrize("notation", NOTATIONS)
def test_arithmetic_has_its_exact_value_and_no_other(notation):
    rng = random.Random(notation)
    for _ in range(100):
        node = tree(rng, 3, ["1", "2", "3", "17", "0.25", "1.1"])
        text = written(node, notation)
        try:
            exact = value(node)
        except ZeroDivisionError:
            assert check_answer("1", text) == "unreadable", text
            continue
        assert check_answer(str(exact), text) == "equivalent", text
        assert check_answer(str(exact + Fraction(1, 10 ** rng.randint(0, 60))), text) == "different", text


def test_formulas_are_equivalent_just_where_their_exact_values_agree():
    rng, points = random.Random(0), [Fraction(1009, 97), Fraction(-211, 89)]
    by_values = {}
    for _ in range(300):
        node = tree(rng, 2, ["x", "x", "1", "2"])
        with suppress(ZeroDivisionError):
            by_values.setdefault(tuple(value(node, x) for x in points), []).append(node)
    groups = list(by_values.values())
    assert sum(group[0] != group[-1] for group in groups) > 20
    for group, other in pairwise(groups):
        gold = written(group[0], "latex")
        assert check_answer(gold, written(group[-1], "unicode")) == "equivalent", group
        assert check_answer(gold, written(other[0], "plain")) == "different", (gold, other)


def test_identities_hold_and_the_smallest_change_breaks_them():
    rng = random.Random(0)
    for _ in range(8):
        a, b = rng.sample(range(2, 40), 2)
        for gold, answer in (
            (rf"\sqrt{{{a}}}+\sqrt{{{b}}}", f"sqrt({a + b} + 2*sqrt({a * b}))"),
            (rf"\ln {a * b}", f"log({a}) + log({b})"),
            (rf"\sin({a}x+{b})", f"sin({a}x)cos({b}) + cos({a}x)sin({b})"),
            (rf"\binom{{n+{a}}}{{2}}", f"(n + {a})(n + {a - 1})/2"),
            (f"|x-{a}|", f"max(x - {a}, {a} - x)"),
        ):
            assert check_answer(gold, answer) == "equivalent", answer
            assert check_answer(gold, f"{answer} + 10^(-{rng.randint(1, 200)})") == "different", answer
        # These differ only beyond a corner.
        for answer in (f"max(x, -{a}^{b})", f"min(x, {a}^{b})", f"|x + {a}^{b}| - {a}^{b}"):
            assert check_answer("x", answer) == "different", answer


def test_order_counts_in_a_tuple_and_not_in_a_set():
    rng = random.Random(0)
    for _ in range(20):
        items = [str(n) for n in rng.sample(range(-50, 50), rng.randint(2, 5))]
        gold, turned, short = (", ".join(part) for part in (items, [*items[1:], items[0]], items[1:]))
        assert check_answer(rf"\{{{gold}\}}", f"{{{turned}}}") == "equivalent"
        assert check_answer(rf"\{{{gold}\}}", f"{{{short}}}") == "different"
        assert check_answer(f"({gold})", f"({turned})") == "different"


def noise(rng, seeds):
    """Pieces of the grammar at random, or a good answer with some put in or cut out."""
    pieces = PIECES.split(" ")
    if rng.random() < 0.4:
        return rng.choice(("", " ")).join(rng.choices(pieces, k=rng.randint(1, 7)))
    text = rng.choice(seeds)
    for _ in range(rng.randint(1, 2)):
        at = rng.randint(0, len(text))
        text = text[:at] + rng.choice([*pieces, *[""] * 20]) + text[at + rng.randint(0, 2) :]
    return text


def test_noise_is_read_or_refused_and_never_matches_a_number_it_does_not_hold():
    rng, written = random.Random(0), cases(CASES / "math_answers.jsonl")
    seeds = [case[side] for case in written for side in ("gold", "answer")]
    verdicts = set()
    for _ in range(1500):
        text = noise(rng, seeds)
        # An error of any other type leaves the worker as WorkerError.
        verdicts.add(check_answer("918273645", text))
        check_answer(rng.choice(seeds), text)
    assert verdicts == {"different", "unreadable"}


@pytest.mark.parametrize("read", [lambda t: read_expression(t, ["x"]), lambda t: read_list(t, ["n"]), read_matrix])
def test_the_readers_of_the_tasks_refuse_noise_with_a_short_reason(read):
    rng, refused = random.Random(1), 0
    for _ in range(600):
        try:
            read(noise(rng, ["2x^2 + 1/3", "[1, n, 3]", "[[1, 2], [3, 4]]", r"\frac{x}{2}"]))
        except Unreadable as error:
            assert 0 < len(str(error)) < 200
            refused += 1
    assert 300 < refused < 600


@pytest.mark.parametrize(
    "answer",
    [
        "9^(9^9+1)",
        "2^" * 1500 + "2",
        "(10^9)!",
        "10000!!!!",
        "1e99999999",
        "exp(exp(exp(exp(10))))",
        "binomial(10^100, 9999)",
        "(x + y + z + 1)^9999",
        r"\sum_{k=1}^{10^9} k",
        "(" * 1000 + "1" + ")" * 1000,
        "-" * 3999 + "1",
        "1" * 10**6,
    ],
    ids=lambda answer: answer[:20],
)
def test_explosive_input_is_refused_by_its_size_without_the_timer(answer):
    with pytest.raises(Unreadable):
        judge("7", answer)
    assert check_answer("7", answer) == "unreadable"


def test_code_is_never_run(tmp_path):
    assert check_answer("1", f"__import__('pathlib').Path('{tmp_path}/ran').touch()") == "unreadable"
    assert not list(tmp_path.iterdir())


def test_a_number_in_place_of_text_is_an_error():
    with pytest.raises(TypeError, match="must be text"):
        check_answer(1, "1")
