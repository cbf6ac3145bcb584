"""Moves in plain text."""

import json

import pytest

from inspect_interactive.core import Rejected
from inspect_interactive.core.actions import validate
from inspect_interactive.core.messages import Message, read_message
from inspect_interactive.environments.poker.betting import ACT
from inspect_interactive.environments.poker.reader import read_move
from tests.support.running import needs_data


def read(text):
    """What a session would try to play. No table takes a bet without a size."""
    try:
        _, action = validate([ACT], read_message(Message(text), [ACT], "text", read_move)[0])
    except Rejected:
        return None
    name, amount = action.args.values()
    return None if name in ("bet", "raise") and not amount else (name, amount)


@pytest.mark.parametrize(
    ("text", "move"),
    [
        ("fold", ("fold", 0)),
        ("I call.", ("call", 0)),
        ("All-in!", ("all_in", 0)),
        ("Raise to 1,200", ("raise", 1200)),
        ('ACTION: act(action="raise", amount=300)', ("raise", 300)),
        ("I could call or raise here.\n\n**Final answer: FOLD**", ("fold", 0)),
        ("Folding would be weak.\n**Decision:**\nBet $250.", ("bet", 250)),
        ("**Action: Raise to 400**\n\nCalling is too passive.", ("raise", 400)),
        ("<think>fold</think>check", ("check", 0)),
        ('```json\n{"action": "CALL", "amount": 900, "reasoning": "Never fold."}\n```', ("call", 0)),
        ('{\r\n "Action": "bet",\r\n "amount": "1,500",\r\n}', ("bet", 1500)),
        ('The price is good.\n[{"reasoning": "Raise to 900?", "amount": 300.0, "action": "raise"}]', ("raise", 300)),
        ('{"action":",\nALL_IN","amount":0}', ("all_in", 0)),
    ],
)
def test_clear_moves_are_read(text, move):
    assert read(text) == move


@pytest.mark.parametrize(
    "text",
    [
        "",
        "banana",
        "I will not fold",
        "I will not\nfold",
        "Fold?",
        "call or fold",
        "Action: call or fold",
        "My options:\nfold\ncall",
        "My options are these.\n- fold\n- call",
        "Fold.\nCall.",
        "Fold. No, wait. Maybe I should call.",
        "If he bets again I fold.",
        "Seat 2: fold",
        "raise",
        "raise by 300",
        "raise -300",
        "raise 250.5",
        "raise 3bb",
        "raise 300-400",
        "raise 300, or fold",
        "<think>fold",
        '{"action": ["CALL", "RAISE"]}',
        '{"action": "CALL|FOLD"}',
        '{"action": "not fold"}',
        '{"action": 2, "reasoning": "Easy fold."}',
        '{"action": ", ", "reasoning": "fold"}',
        '{"action": "fold", "action": "call"}',
        '{"action": "fold"}\n{"action": "call"}',
        '{"rejected": {"action": "fold"}}',
        '{"action": "raise", "amount": -300}',
        '{"action": "raise", "amount": 1,200}',
        '{"action": "raise", "amount": 250.5}',
        '{"action": "raise", "amount": 3e2}',
        '{"action": "raise", "amount": 300, "amount": 500}',
        '{"action": "raise", "amount": 30',
        'I could send {"action": "fold"}',
        'A timid player would send:\n{"action": "fold"}',
        '{"action": "fold"} would be a mistake.',
    ],
)
def test_unclear_replies_are_no_move(text):
    assert read(text) is None


def test_real_replies():
    lines = needs_data("game-log-0.ndjson").read_text(encoding="utf-8").splitlines()
    replies = [row["data"]["text"] for row in map(json.loads, lines) if row["type"] == "invalid_format"]
    moves = [(reply, move) for reply in replies if (move := read(reply))]
    assert len(replies) == 1586
    assert len(moves) >= 1100
    compared = 0
    for reply, (name, amount) in moves:
        try:
            sent = json.loads(reply.strip().removeprefix("```json").removesuffix("```"), strict=False)
        except ValueError:
            continue
        if isinstance(sent, dict):
            compared += 1
            assert name == sent["action"].strip(" \n,.:<>").lower()
            assert amount == (sent["amount"] if name in ("bet", "raise") else 0)
    assert compared > 900
