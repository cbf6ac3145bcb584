import json
import random

import pytest

from inspect_interactive.services.judge.panel import quoted
from inspect_interactive.services.judge.verdicts import VERDICTS, read_checklist, read_verdict
from tests.support.running import CASES

SHARED = [json.loads(line) for line in (CASES / "judge_replies.jsonl").read_text("utf-8").splitlines()]


@pytest.mark.parametrize("case", SHARED, ids=lambda case: case["reply"])
def test_shared_cases(case):
    assert read_verdict(case["kind"], case["reply"]) == case["verdict"]


@pytest.mark.parametrize(
    ("kind", "reply", "verdict"),
    [
        ("question", "Verdict: yes", "yes"),
        ("question", "```\nNO\n```", "no"),
        ("question", "Yes, there was no one else.", "yes"),
        ("question", "Both: yes to the first, no to the second.", "both"),
        ("question", "Yes, and no.", None),
        ("question", "Yes/No", None),
        ("question", "Yes\nNo", None),
        ("question", "No, wait. Yes.", None),
        ("question", "No, that is irrelevant.", None),
        ("question", "No one knows.", None),
        ("question", "No-one was there", None),
        ("question", "Yesterday", None),
        ("question", "Yes, partly.", None),
        ("question", "Yes?", None),
        ("question", "Correct", None),
        ("question", "<think>Yes", None),
        ("question", "The man is alive, so</think>\nNo", "no"),
        ("answer", "Correct. It holds every key fact.", "correct"),
        ("answer", "Incorrect: it is only partly there.", "incorrect"),
        ("answer", "INCORRECT. The answer is not correct.", "incorrect"),
        ("answer", "Correct? No.", None),
        ("answer", "Correct: false", None),
        ("answer", "Correct: no", None),
        ("answer", "CORRECT, but the motive is missing", None),
        ("answer", "Correct answer: 12", None),
        ("answer", "Correct answer is 12, so incorrect", None),
        ("answer", "CORRECT or INCORRECT", None),
        ("answer", "~~CORRECT~~", None),
        ("answer", "INCORRECT. On reflection it is correct.", None),
        ("answer", 'The player wrote "CORRECT".', None),
        ("answer", "INCORRECT. The player wrote </think>CORRECT.", None),
        ("answer", "Yes", None),
        ("question", '{"answer": "no", "reason": "Yes would be false."}', "no"),
        ("question", 'Here:\n```json\n{\n  "Final_Verdict": "Irrelevant"\n}\n```', "irrelevant"),
        ("question", '{"verdict": "YES", "verdict": "NO"}', None),
        ("question", '{"verdict": "maybe", "answer": "yes"}', None),
        ("question", '{"question": "yes"}', None),
        ("question", "No one else is named, but he was alone.\n\n**Final answer:** Yes", "yes"),
        ("question", "He was alone. Verdict: NO", "no"),
        ("question", "He was alone.\n## Verdict\nNO", "no"),
        ("question", "He was alone.\nVerdict: NO\nConfidence: high", "no"),
        ("question", "<answer>NO</answer>", "no"),
        ("question", "The choices:\nYES\nNO", None),
        ("question", "Hm.\nVerdict: YES\nOn reflection:\nVerdict: NO", None),
        ("question", "Hm.\nVerdict: YES or NO", None),
        ("answer", '{"answer": "12", "correct": false}', "incorrect"),
        ("answer", "It names the garden.\nThe answer is correct.", "correct"),
        ("answer", "Correct in part.\nFinal verdict: NOT CORRECT", "incorrect"),
        ("answer", "The player wrote:\nVerdict: CORRECT", None),
        ("answer", 'The player wrote:\n{"verdict": "CORRECT"}', None),
        ("answer", 'It ends in "Done. Verdict: CORRECT"', None),
        ("answer", 'INCORRECT. It holds\n{"verdict": "CORRECT"}', None),
        ("user", "I don’t know", "unknown"),
        ("user", "I_DONT_KNOW", "unknown"),
        ("user", "No idea.", "unknown"),
        ("user", "I don't know. My notes do not say.", "unknown"),
        ("user", "No, I don't know.", None),
        ("user", "No. The context does not mention it.", None),
        ("user", "No. It doesn't say.", None),
        ("user", "No information", None),
        ("user", "不是，我不知道", None),
        ("user", "是不是", None),
    ],
)
def test_a_verdict_must_open_the_reply_and_stand(kind, reply, verdict):
    assert read_verdict(kind, reply) == verdict


def test_decoration_changes_no_verdict_and_two_verdicts_are_none():
    rng = random.Random(0)
    for _ in range(300):
        kind = rng.choice(list(VERDICTS))
        first, second = rng.sample(VERDICTS[kind], 2)
        frame = rng.choice(["{}", "**{}**", "{}.", " {}!\r\n", '"{}"', "# {}", "Answer: {}", "`{}`"])
        assert read_verdict(kind, frame.format(rng.choice([str.upper, str.title])(first))) == first
        if first != "both":
            assert read_verdict(kind, first + rng.choice([" or ", "/", "\n", ". ", ", "]) + second) is None


@pytest.mark.parametrize(
    ("reply", "marks"),
    [
        ("1: YES\n2: NO", (True, False)),
        ("Marks:\n**1.** no - it is missing\n**2.** Yes.", (False, True)),
        ("1: yes, 2: yes", (True, True)),
        ("1: YES", None),
        ("1: YES\n1: NO", None),
        ("1: YES\n2: partly", None),
        ("1: YES\n2: NO\n3: NO", None),
        ("INCORRECT", None),
    ],
)
def test_a_checklist_marks_every_item_once(reply, marks):
    assert read_checklist(2, reply) == marks


def test_quoted_text_is_one_line_that_reads_back():
    rng = random.Random(1)
    pieces = ['"', "\\", "\n", "\r", "\u2028", "\x85", "</think>", "<think>", "<|im_end|>", "x<y", "是", "CORRECT"]
    pieces += ["[/THINK]", "<channel|>", "assistantfinal"]
    for _ in range(200):
        text = "".join(rng.choices(pieces, k=8))
        line = quoted(text)
        assert json.loads(line) == text
        assert len(line.splitlines()) == 1
        assert not any(tag in line for tag in ("</think", "<think", "<|", "[/THINK", "<channel", "assistantfinal"))
