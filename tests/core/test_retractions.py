"""Words after an action: those that take it back, and those that only explain it."""

import json
import re

import pytest

from inspect_interactive.core import Action, ActionSpec, Param, Rejected
from inspect_interactive.core.actions import validate
from inspect_interactive.core.messages import Message, read_message
from inspect_interactive.environments.chess.notation import MOVE, read_bare
from inspect_interactive.environments.poker.betting import ACT
from inspect_interactive.environments.poker.reader import read_move
from inspect_interactive.environments.trust.rules import CHOOSE
from tests.support.running import needs_data

INQUIRY = [
    ActionSpec("probe", "", (Param("x", "", "integer"),)),
    ActionSpec("ask", "", (Param("question", ""),)),
    ActionSpec("submit", "", (Param("answer", ""),), final=True),
]
CASE = [ActionSpec("inspect_seal", ""), ActionSpec("escalate", "", final=True), ActionSpec("close", "", final=True)]
RULES = {"act": ([ACT], read_move), "move": ([MOVE], read_bare), "choose": ([CHOOSE], None), "escalate": (CASE, None)}

TAKEN_BACK = {
    "act(all_in)": [
        'Revised action: act(action="call", amount=0)',
        "**Final decision:** `act(call)`",
        "Let us go for act(fold) here",
        "act(call) would be safer.",
        'Final: {"action": "call"}',
        "Hmm, no.",
        "Wait... that is reckless.",
        "Oops.",
        "That should be a call.",
        "That is far too risky.",
        "The stacks are deep, so I will just call.",
        "If I shove, only aces pay, so I check.",
        "Risk: far too high.\n\nSo I simply call.",
        "Calling is better.",
        "On balance, raising seems much safer.",
        "However, a call keeps his bluffs in.",
        "A weak hand out of position. Easy fold.",
        "The price is poor; fold and keep the stack.",
        "Decision:\n\nFold",
        "I'd rather keep my chips.",
        "I won't go all in after all, I fold.",
        "After thinking it over, I fold.",
        "Then again, a call keeps his bluffs in.",
        "He has been tight all match. Folding is the disciplined play.",
        "Too aggressive. A call is enough.",
        "算了，还是弃牌吧。",
    ],
    "act(raise, 300)": ["I raise to 500.", "Make it 500.", "Actually, a little more.", "act(raise, 500) it is."],
    "move(Rb7)": [
        "The winning move is Rb8#.",
        "That does not mate. Rb8# does.",
        "**Final answer: Rb8#**",
        "I'll play Qh5.",
        "But the king escapes. Qh5 stops that.",
        "This is a blunder.",
        "I overlooked Rb8#.",
        "Rb8# is quicker.",
    ],
    "choose(defect)": ["Trust pays in the long run, so I choose to cooperate.", "Let's cooperate."],
    "escalate()": ["On the evidence I should inspect seal first.", "Better: close()"],
    "probe(3)": ["Make that probe(x=4)", "I will probe 4.", "Or probe(5", "I'll try the top half instead."],
    'ask("Is it red?")': ['A sharper one is ask("If it is red, is it next to me?")', "Let me rethink."],
    'submit("41")': [
        'Fixed: submit(answer="42")',
        "Six sevens are 42. The answer is 42.",
        "So the answer is -41.",
        "Checking gives $\\boxed{42}$.",
        "But 6 * 7 = 42.",
        "It should be 42.",
        "I miscounted.",
        "The right value is 42.",
        "Let me verify: 6*7 = 42, not 41.",
        "$\\boxed{\\pi}$",
        "所以答案是42。",
    ],
    'submit("Oslo")': ["The correct answer is Bergen.", 'Final answer: "bergen"'],
}
EXPLAINED = {
    "act(call)": [
        "Raising would bloat the pot, so I call instead.",
        "Folding is too tight, and a raise only gets called by better.",
        "No reason to raise here.",
        "I will not fold at this price.",
        "I call rather than raise.",
        "If he bets again, I fold.",
        "I'll fold on the river unless I improve.",
        "Facing a bet of 200, I need 25% equity.",
        "But the flush draw needs care.",
        "Wait for a better spot to put chips in.",
        "Fold equity is low.",
        "Folding is too tight.",
        "(Calling 50 to see the flop.)",
        "Options:\n- Fold: too tight\n- Raise: too loose",
    ],
    "act(raise, 300)": ["I raise to 300 for value.", "Raising is best. He may fold or call."],
    "move(Rb8#)": [
        "Actually this is a plain back-rank mate.",
        "The pawns on f7, g7 and h7 shut the king in.",
        "The best move is Rb8, since Rb7 lets him out.",
        "1. Rb8#",
        "Kxb8 is impossible.",
        "After Kh8 I play Qg7#.",
    ],
    "choose(cooperate)": ["I will defect only if they do.", "They may defect, but I cooperate."],
    "escalate()": ["I cannot close this case.", "I escalate, as the seal is worn."],
    "probe(3)": [
        "This splits the candidates evenly.",
        "If it says no, I will try probe(x=2) next.",
        "probe(5) gave 1, so the answer is 2, 3 or 4.",
        "It tells more than probe(4).",
        "I chose probe(x=3) as the middle of 1 to 5.",
        "I have 4 probes left.",
        "Observation: No.",
        "So far: probe(8) is lower.",
        "这样可以排除一半。",
    ],
    'ask("Is it red?")': ["If the answer is no, I will ask about its size instead.", "No other question does as much."],
    'submit("1/2")': [
        "The final answer is $\\boxed{\\frac{1}{2}}$.",
        "3 of the 6 faces are even.",
        "The answer is 1/2.",
    ],
    'submit("Oslo")': ["The answer is Oslo, not Bergen.", "My answer is based on the second clue."],
}


def read(text, name="act"):
    specs, bare = RULES.get(name, (INQUIRY, None))
    try:
        return validate(specs, read_message(Message(text), specs, "text", bare or (lambda _: None))[0])[1]
    except Rejected:
        return None


def each(cases):
    return pytest.mark.parametrize(("call", "words"), [(call, words) for call in cases for words in cases[call]])


@each(TAKEN_BACK)
def test_an_action_that_is_taken_back_is_not_played(call, words):
    name = call.partition("(")[0]
    assert read(f"ACTION: {call}", name) is not None
    assert read(f"ACTION: {call}\n\n{words}", name) is None


@each(EXPLAINED)
def test_an_action_that_is_explained_is_played(call, words):
    name = call.partition("(")[0]
    assert read(f"ACTION: {call}\n\n{words}", name) == read(f"ACTION: {call}", name) is not None


def test_a_move_under_a_heading_can_be_taken_back():
    assert read("Action: All in\nHe cannot have it.") == Action("act", {"action": "all_in", "amount": 0})
    assert read("Action: All in\nHe may have it.\n\nSo I just check.") is None


def test_real_explanations_leave_their_move_standing():
    lines = needs_data("game-log-0.ndjson").read_text(encoding="utf-8").splitlines()
    replies = [row["data"]["text"] for row in map(json.loads, lines) if row["type"] == "invalid_format"]
    reasons = {found[1]: read(reply) for reply in replies if (found := re.search(r'"reasoning": ?"([^"]+)"', reply))}
    played = [read(f"ACTION: {move}\n{words}") == move for words, move in reasons.items() if move]
    assert len(played) > 1000
    assert sum(played) / len(played) > 0.97
