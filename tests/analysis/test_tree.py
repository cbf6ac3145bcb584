"""The decision tree says nothing that reads as a contradiction."""

from dataclasses import replace

import pytest

from inspect_interactive.analysis.report.tree import node
from inspect_interactive.core import Action
from inspect_interactive.core.episode import Appraisal, Branch
from tests.support.running import play
from tests.support.toy import Guess

QUESTION, ANSWER = Action("above", {"number": 3}), Action("submit", {"number": 3})


def shown(cost=1, **appraised):
    episode = play(Guess.make_spec(0))
    appraisal = replace(Appraisal(8, 3.0, 4, 2.0, gain=1.0, reference_cost=1), **appraised)
    return node(episode, replace(episode.turns[0], cost=cost), appraisal)


@pytest.mark.parametrize(
    ("appraised", "reference", "why"),
    [
        ({"hypotheses": 1, "bits": 0, "gain": 0, "reference_action": QUESTION}, None, "already certain"),
        ({"reference_action": QUESTION, "reference_gain": 0.8}, None, "at least as much"),
        ({"reference_action": QUESTION, "reference_gain": 0.8, "cost": 3}, QUESTION, "costs 1 and not 3"),
        ({"reference_action": QUESTION, "reference_gain": 1.5}, QUESTION, "worth 1.50 bits"),
        ({"reference_action": ANSWER}, ANSWER, "a guess: it finds no question"),
    ],
)
def test_advice_is_given_only_with_its_reason(appraised, reference, why):
    found = shown(**appraised)
    assert found["reference"] == (reference and str(reference))
    assert why in found["advice"]


def test_more_bits_than_the_hypotheses_can_hold_are_explained():
    assert "not all seen by name" in shown(hypotheses=7, bits=5.32)["state"]
    assert shown()["state"] == "8 hypotheses, 3.00 bits about the answer"


def test_a_rare_reply_keeps_a_chance_and_a_likely_one_is_not_certain():
    branches = shown(branches=(Branch("No.", 1 - 1e-6, 9), Branch("Yes.", 1e-6, 1, True)))["branches"]
    assert 0 < branches[1][1] < branches[0][1] < 1
