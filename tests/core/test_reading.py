"""Reading actions from text and checking their arguments."""

import contextlib
import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from inspect_interactive.core import Action, ActionSpec, Param, Rejected
from inspect_interactive.core.actions import validate
from inspect_interactive.core.messages import Message, read_message
from inspect_interactive.core.reasoning import without_reasoning
from inspect_interactive.core.text import code_block, code_span

SPECS = (
    ActionSpec("probe", "", (Param("x", "", "integer"),)),
    ActionSpec("group", "", (Param("items", "", "integers"),)),
    ActionSpec("names", "", (Param("items", "", "strings"),)),
    ActionSpec(
        "act", "", (Param("action", "", choices=("fold", "all_in", "raise")), Param("amount", "", "integer", default=0))
    ),
    ActionSpec("revise", "", (Param("html", ""), Param("question", ""))),
    ActionSpec("submit", "", (Param("answer", ""),), final=True),
)


def read(text):
    action, _ = read_message(Message(text), SPECS, "text", lambda _: None)
    return validate(SPECS, action)[1]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("ACTION: probe(x=3)", "probe(x=3)"),
        ("So.\n**Action:** `probe(3)`", "probe(x=3)"),
        ("**ACTION: probe(x=3)**", "probe(x=3)"),
        ("action: PROBE −3", "probe(x=-3)"),
        ('ACTION: probe(x="1,000")', "probe(x=1000)"),
        ("ACTION:\n```python\nprobe(x=3)\n```", "probe(x=3)"),
        ("```\nACTION: probe(x=3)\n```", "probe(x=3)"),
        ("I will look.\nprobe(3)", "probe(x=3)"),
        ("ACTION: probe(x=3)\r\nThat should do.", "probe(x=3)"),
        ('ACTION: probe {"x": 3}', "probe(x=3)"),
        ('{"name": "probe", "arguments": {"x": "3"}}', "probe(x=3)"),
        ('Hm.\n```json\n{"action": "probe", "x": 3}\n```', "probe(x=3)"),
        ('<tool_call>{"name": "probe", "arguments": {"x": 3}}</tool_call>', "probe(x=3)"),
        ("ACTION: probe(1)\nACTION: submit(2)", "probe(x=1)"),
        ("ACTION: submit(9)</think>ACTION: probe(1)", "probe(x=1)"),
        ("ACTION: probe(1)\nSo that is my move.\nACTION: probe(x=1)", "probe(x=1)"),
        ("ACTION: probe(1)\nI'll wait for the reply, and then probe(2) or so.", "probe(x=1)"),
        ("It must be small. ACTION: probe(1)", "probe(x=1)"),
        ("probe(2)\ngave nothing.\nFinal action: probe(1)", "probe(x=1)"),
        ("ACTION: probe(1)  # the middle", "probe(x=1)"),
        ("Action: Submit the product.\n\nACTION: submit(answer=12)", 'submit(answer="12")'),
        ("ACTION: submit(answer=12)\n\n**Action:** Submit the product.", 'submit(answer="12")'),
        ("Action: probe the middle\nACTION: probe(4)", "probe(x=4)"),
        ("Action: act raise\nACTION: act(raise, 300)", 'act(action="raise", amount=300)'),
        ("The form is\nACTION: name(argument=value, ...)\nso\nACTION: probe(4)", "probe(x=4)"),
        ("**Action:**\n\nACTION: probe(4)", "probe(x=4)"),
        ("ACTION: ACTION: probe(4)", "probe(x=4)"),
        ("ACTION: submit the cook hid the key in 1990", 'submit(answer="the cook hid the key in 1990")'),
        ("Action: submit[the cook]", 'submit(answer="the cook")'),
        ("**Action:** submit\n**Action Input:** the cook", 'submit(answer="the cook")'),
        ("Action: probe\nAction Input:\n```json\n{'x': 3}\n```", "probe(x=3)"),
        ('Action:\n```json\n{\n "action": "submit",\n "action_input": "12"\n}\n```', 'submit(answer="12")'),
        ("ACTION: act(action='fold', amount=null)", 'act(action="fold", amount=0)'),
        ("ACTION: submit(answer=None)", 'submit(answer="None")'),
        ("ACTION: functions.probe(x=3)", "probe(x=3)"),
        ("[probe(x=3)]", "probe(x=3)"),
        ("<answer>ACTION: probe(x=3)</answer>", "probe(x=3)"),
        ("<action>probe(x=3)</action>", "probe(x=3)"),
        ("I pick <|begin_of_box|>ACTION: probe(x=3)<|end_of_box|>.", "probe(x=3)"),
        ("ACTION: probe(x=<|begin_of_box|>3<|end_of_box|>)<|im_end|>", "probe(x=3)"),
        ('<function=probe>{"x": 3}</function>', "probe(x=3)"),
        ('<function_calls>\n<invoke name="probe">\n<parameter name="x">3</parameter>\n</invoke>', "probe(x=3)"),
        ("<tool_call>probe\n<arg_key>x</arg_key>\n<arg_value>3</arg_value>\n</tool_call>", "probe(x=3)"),
        ("<tool_call>\nprobe(x=3)\n</tool_call>", "probe(x=3)"),
        ("<submit>\n<answer>a < b</answer>\n</submit>", 'submit(answer="a < b")'),
        ("<probe>3</probe>", "probe(x=3)"),
        ('<probe x="3"/>', "probe(x=3)"),
        ('<tool_call>\n<name>probe</name>\n<arguments>{"x": 3}</arguments>\n</tool_call>', "probe(x=3)"),
        ("<invoke>\n<tool_name>probe</tool_name>\n<parameters>\n<x>3</x>\n</parameters>", "probe(x=3)"),
        ("- Action: probe(2) gave 5\n- Action: probe(4) gave 1\nACTION: probe(3)", "probe(x=3)"),
        ("<function=group><parameter=items>[1, 2]</parameter></function>", "group(items=[1, 2])"),
        ('[TOOL_CALLS]probe[ARGS]{"x": 3}', "probe(x=3)"),
        ('[TOOL_CALLS] [{"name": "probe", "arguments": {"x": 3}}]', "probe(x=3)"),
        ('<|tool_call>call:submit{answer:<|"|>a, b<|"|>}<tool_call|>', 'submit(answer="a, b")'),
        (
            "<|channel|>analysis<|message|>ACTION: probe(9)<|end|><|start|>assistant<|channel|>commentary "
            'to=functions.probe <|constrain|>json<|message|>{"x": 3}<|call|>',
            "probe(x=3)",
        ),
        (
            "<|channel|>analysis<|message|>ACTION: probe(9)<|end|><|start|>assistant to=functions.probe"
            '<|channel|>commentary json<|message|>{"x": 3}<|call|>',
            "probe(x=3)",
        ),
        ('analysisTry 9.assistant to=functions.probecommentary json{"x": 3}', "probe(x=3)"),
        ('<｜tool▁call▁begin｜>probe<｜tool▁sep｜>{"x": 3}<｜tool▁call▁end｜>', "probe(x=3)"),
        ('<｜tool▁call▁begin｜>function<｜tool▁sep｜>probe\n```json\n{"x": 3}\n```<｜tool▁call▁end｜>', "probe(x=3)"),
        (
            '<｜DSML｜invoke name="probe">\n<｜DSML｜parameter name="x" string="false">3</｜DSML｜parameter>',
            "probe(x=3)",
        ),
        ("<|tool_call_start|>[probe(x=3)]<|tool_call_end|>", "probe(x=3)"),
        ("<think>A <think> tag opens this.</think>\nACTION: probe(3)", "probe(x=3)"),
        ("It comes to <|begin_of_box|>probe(3)<|end_of_box|>.", "probe(x=3)"),
        ("取中间值，ACTION：probe（x=3）", "probe(x=3)"),
        ("It is small, so I choose ACTION: probe(3)", "probe(x=3)"),
        ("ACTION: probe(3) — the middle", "probe(x=3)"),
        ("**ACTION: probe(3)**. That halves it.", "probe(x=3)"),
        ('ACTION: submit(answer="7") - done!', 'submit(answer="7")'),
        ("ACTION：submit（answer＝「甲，乙」）。", 'submit(answer="甲，乙")'),
        ("ACTION: submit(answer=‘it’s the cook’)", 'submit(answer="it’s the cook")'),
        ("ACTION: submit is the answer a cook?", 'submit(answer="is the answer a cook?")'),
        ("<submit><answer>a &lt; b &amp;&amp; c</answer></submit>", 'submit(answer="a < b && c")'),
        ("<submit><answer><![CDATA[a &lt; <b>]]></answer></submit>", 'submit(answer="a &lt; <b>")'),
        ("<submit><answer><p>a &lt; b</p></answer></submit>", 'submit(answer="<p>a &lt; b</p>")'),
        ("<submit>a &gt; b</submit>", 'submit(answer="a > b")'),
        ("ACTION：group（items=[1，2]）。", "group(items=[1, 2])"),
        ("ＡＣＴＩＯＮ：group（items＝［１、２］）", "group(items=[1, 2])"),
        ("ACTION：submit（answer=“他（厨师），对吗？”）", 'submit(answer="他（厨师），对吗？")'),
        ('ACTION: submit(answer="甲，乙")', 'submit(answer="甲，乙")'),
        ('ACTION: names(items=["a; b, c", "f(x) -> [y]"])', 'names(items=["a; b, c", "f(x) -> [y]"])'),
        ("ACTION: names(items=[\n  'a, b',\n  'c',\n],\n)", 'names(items=["a, b", "c"])'),
        ("ACTION: names(items=[f(a, b), g])", 'names(items=["f(a, b)", "g"])'),
        ('{"name": "submit", "arguments": {"answer": "\\sqrt{2}\\tan x"}}', 'submit(answer="\\\\sqrt{2}\\\\tan x")'),
        ("ACTION: group(items=[1, 2, -3])", "group(items=[1, 2, -3])"),
        ("ACTION: group 1 2 3", "group(items=[1, 2, 3])"),
        ("ACTION: group(items=[])", "group(items=[])"),
        ("ACTION: names(items=['Ann Lee', \"Bo\"])", 'names(items=["Ann Lee", "Bo"])'),
        ('ACTION: names("Ann", "Bo")', 'names(items=["Ann", "Bo"])'),
        ("ACTION: act(action=FOLD)", 'act(action="fold", amount=0)'),
        ("ACTION: act all-in", 'act(action="all_in", amount=0)'),
        ("ACTION: act raise 300", 'act(action="raise", amount=300)'),
        ('ACTION: act("raise", amount=300)', 'act(action="raise", amount=300)'),
        ("ACTION: submit(007)", 'submit(answer="007")'),
        ("ACTION: submit(answer=[0, 1))", 'submit(answer="[0, 1)")'),
        ("ACTION: submit (x+1)*(x+2)", 'submit(answer="(x+1)*(x+2)")'),
        ("ACTION: submit (3, 10)", 'submit(answer="(3, 10)")'),
        ("ACTION: submit(answer=y = 2, z = 3)", 'submit(answer="y = 2, z = 3")'),
        ('ACTION: submit(answer="\\frac{1}{2}")', 'submit(answer="\\\\frac{1}{2}")'),
        ("ACTION: submit(it's the cook's)", "submit(answer=\"it's the cook's\")"),
        (
            'ACTION: revise(html="<p>a)\nb</p>", question="Is it, then?")',
            'revise(html="<p>a)\\nb</p>", question="Is it, then?")',
        ),
    ],
)
def test_clear_forms_are_read(text, expected):
    assert str(read(text)) == expected


@pytest.mark.parametrize(
    "text",
    [
        "",
        "banana",
        "I might probe(3) later.",
        "Submit the answer when ready.",
        "Either\nprobe(3)\nor\nprobe(4)",
        "ACTION: probe(3) or probe(4)",
        "ACTION: submit(3) or submit(4)",
        "ACTION: submit(3) is what I will not do",
        "ACTION: probe(x=3",
        "ACTION: probe(x=3, x=4)",
        "ACTION: probe(3, 4)",
        "ACTION: probe(1,234)",
        "ACTION: probe(x=1e3)",
        "ACTION: probe(x=2+1)",
        "ACTION: act(action=do not fold)",
        'ACTION: submit(answer="1", note="2")',
        "<think>ACTION: probe(3)",
        "[THINK]ACTION: probe(3)",
        "<|channel|>analysis<|message|>\nACTION: probe(3)<|end|>",
        "Action: Submit the product.",
        "**Action:** submit 12 as the answer",
        "ACTION: submit the final answer",
        "ACTION: submit final answer",
        "ACTION: submit the number that I worked out above to the judge",
        "ACTION: submit answer 12",
        "Action: Submit 最终结果。",
        "I will not write ACTION: probe(3)",
        "If it were small, ACTION: probe(3)",
        "For a start, ACTION: probe(3)\nBut there is time.",
        "ACTION: submit(x) - sin x",
        "ACTION: probe(3) — or probe(4)",
        "ACTION: act(all_in) — no, that is rash",
        "<|begin_of_box|>probe(3)<|end_of_box|> or <|begin_of_box|>probe(4)<|end_of_box|>",
        "<think>So <|begin_of_box|>probe(3)<|end_of_box|>",
        'ACTION: submit(answer="1", answer="2")',
        "ACTION: submit(1)\nACTION: submit(2)",
        "ACTION: act(all_in)\nno, instead\nACTION: act(fold)",
        "ACTION: act(all_in)\nno, rather ACTION: act(fold)",
        "ACTION: act(all_in)\nOr better:\nact(fold)",
        "ACTION: act(all_in)\nNo wait, I should fold.",
        "ACTION: act(all_in)\nThat is rash.\nACTION: act(fold",
        "ACTION: act(all_in)\nThat is rash.\nACTION: fold()",
        "<probe>3</probe>\nBetter:\n<probe>4</probe>",
        'ACTION: submit(answer="a = [x] (b)\nc = 2',
        "ACTION: submit a = 1\nb = 2",
        "ACTION: probe(3)\n" + "1 " * 100_000,
        "ACTION: " + "[" * 100_000,
        "x" * 1_000_000 + "\nACTION: probe(3)",
    ],
    ids=lambda text: text[:40],
)
def test_unclear_forms_are_rejected_briefly(text):
    with pytest.raises(Rejected) as rejection:
        read(text)
    assert len(str(rejection.value)) < 250


@pytest.mark.parametrize("value", [True, float("nan"), float("inf"), 2.5, "2.5", "3 or 4", [3], 10**300, 1e300])
def test_only_whole_numbers_are_whole_numbers(value):
    with pytest.raises(Rejected):
        Param("x", "", "integer").read(value)


def test_a_sign_is_part_of_a_choice():
    with pytest.raises(Rejected):
        Param("x", "", choices=("1", "2")).read("-1")


@settings(derandomize=True, deadline=None, max_examples=300)
@given(st.text(st.sampled_from("ab1 ,=()[]\"'\\\n\tfrc:é"), min_size=1), st.text(min_size=1))
def test_a_printed_action_reads_back(html, question):
    action = Action("revise", {"html": f"<{html}>", "question": f"?{question}?"})
    assert read(f"ACTION: {action}") == action


@settings(derandomize=True, deadline=None, max_examples=500)
@given(
    st.lists(
        st.sampled_from(["ACTION: ", "probe", "submit", "act", "x=", "3", "```", "<tool_call>", *"()[]{}\"',:\n "])
    )
)
def test_any_text_is_a_known_action_or_a_rejection(pieces):
    with contextlib.suppress(Rejected):
        assert read("".join(pieces)).name in ("probe", "submit", "act")


MODEL = "\n".join(
    ["u = 1; e = [a, b)", "neq: s0 -> s1; (x, y) = {1, 2}", "Action: probe(3)", "\tanswer = it's, x=2"] * 40
)


@pytest.mark.parametrize(
    "form",
    [
        "ACTION: submit(answer={json})",
        'ACTION: submit(answer="{raw}")',
        'ACTION: submit(\n    answer="""\n{raw}\n""",\n)\n',
        "ACTION: submit(answer=```\n{raw}\n```)",
        "ACTION: submit\n```text\n{raw}\n```",
        'ACTION: submit "{raw}"',
        'Here it is.\nsubmit(answer="\n{raw}")',
        "<function=submit>\n<parameter=answer>\n{raw}\n</parameter>\n</function>",
        '{{"name": "submit", "arguments": {{"answer": {json}}}}}',
    ],
)
def test_an_answer_of_many_lines_arrives_whole(form):
    assert read(form.format(json=json.dumps(MODEL), raw=MODEL)).args == {"answer": MODEL}


@pytest.mark.parametrize("latex", [r"\tan x", r"\frac{1}{2}", r"\rho + 1", r"\nu", r"\beta"])
def test_a_backslash_that_json_read_as_an_escape_is_put_back(latex):
    assert Param("x", "").read(json.loads(f'"{latex}"')) == latex


@pytest.mark.parametrize("name", ["probe<|channel|>commentary", "functions.probe:0", "default_api:probe", "probejson"])
def test_a_template_may_add_to_the_name_of_a_tool(name):
    assert validate(SPECS, Action(name, {"x": 3}))[1] == Action("probe", {"x": 3})


@pytest.mark.parametrize(
    "text",
    [
        "[THINK]a <think> b[/THINK]said",
        "hidden[/THINK]said",
        "<think>a <think> b</think>said<think>c",
        "<seed:think>hidden</seed:think>said",
        "◁think▷hidden◁/think▷said",
        "hidden<channel|>said",
        "analysiswe hide this.assistantfinalsaid",
        "<|channel|>analysis<|message|>a<|end|><|channel|>analysis<|message|>b<|channel|>final<|message|>said<|return|>",
        "<|START_THINKING|>hidden<|END_THINKING|><|START_RESPONSE|>said<|END_RESPONSE|>",
    ],
)
def test_each_kind_of_reasoning_is_dropped(text):
    assert without_reasoning(text) == "said"


def test_nested_and_unclosed_reasoning_is_dropped():
    assert without_reasoning("a<think>b<think>c</think>d</think>e<thinking>f") == "a\ne"


def test_markdown_cannot_be_escaped():
    assert code_span("a `` b\n*c*") == "``` a `` b *c* ```"
    assert code_block("```\n# x").startswith("````text\n")


@settings(derandomize=True, deadline=None, max_examples=100)
@given(
    st.sampled_from(["probe", "names", "submit", "other"]),
    st.lists(st.sampled_from(["3", "x=", '"', "(", ")", "[", "]", ",", " ", "\n", "ACTION: probe(4)", " no, wait "])),
)
def test_a_lone_action_line_is_read_as_it_is_after_other_text(name, pieces):
    def meaning(text):
        try:
            return read(text)
        except Rejected as rejection:
            return str(rejection)

    line = f"ACTION: {name}({''.join(pieces)})"
    assert meaning(line) == meaning(f"Let me see.\n{line}")


@pytest.mark.parametrize(
    ("kind", "text", "items"),
    [
        ("integers", "[0, 12]", [0, 12]),
        ("integers", "[007, 1]", [7, 1]),
        ("integers", "[1, 2, ]", [1, 2]),
        ("strings", '["007", "b"]', ["007", "b"]),
        ("strings", '["a", ]', ["a"]),
    ],
)
def test_a_list_reads_the_same_whether_or_not_it_is_json(kind, text, items):
    assert Param("items", "", kind).read(text) == Param("items", "", kind).read(f" {text}") == items
