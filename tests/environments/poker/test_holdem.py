"""The hold'em engine, its hand evaluator and its histories."""

import random

import numpy as np
import pytest
from phevaluator import evaluate_cards
from pokerkit import HandHistory

from inspect_interactive.core import Action, Rejected
from inspect_interactive.environments.poker import cards
from inspect_interactive.environments.poker.betting import Bet
from inspect_interactive.environments.poker.cards import DECK, CardSets, card_set, holding
from inspect_interactive.environments.poker.holdem_hand import HoldemHand
from inspect_interactive.environments.poker.style import PlayingStyle
from inspect_interactive.environments.poker.worth import Stakes

CARDS = ["As", "Ah", "Ks", "Kh", "Qs", "Qh", "2c", "7d", "9c", "3d", "4h"]


def wild_hand(seed):
    """Random play from uneven stacks, some shorter than a blind."""
    rng = random.Random(seed)
    stacks = [rng.choice((rng.randint(1, 200), rng.randint(200, 3000))) for _ in range(rng.randint(2, 8))]
    hand = HoldemHand(stacks, rng.sample(DECK, 21))
    while spot := hand.spot:
        assert spot.pot + sum(spot.stacks) == sum(stacks)
        kind = rng.choice([*spot.kinds, "call"])
        to = rng.choice((spot.min_to, spot.max_to, rng.randint(spot.min_to, spot.max_to))) if kind == "raise" else 0
        hand.play(spot.read(spot.action(Bet(kind, to)), False))
    return stacks, hand


def act(name, amount=0):
    return Action("act", {"action": name, "amount": amount})


def test_chips_are_conserved_and_side_pots_agree_with_a_second_calculation():
    side_pots, global_state = 0, random.getstate()
    for seed in range(150):
        stacks, hand = wild_hand(seed)
        winnings = hand.winnings()
        assert sum(winnings) == 0
        assert all(won >= -stack for won, stack in zip(winnings, stacks, strict=True))
        if hand.decisions and len(contenders := hand.contenders()) > 1:
            stakes = Stakes.after(hand.decisions[-1].spot, hand.decisions[-1].move)
            side_pots += len({stakes.invested[position] for position in contenders}) > 2
            strengths = {p: cards.strength(card_set(hand.holes[p]), card_set(hand.board))[None] for p in contenders}
            for position in contenders:
                # Odd chips go to one winner.
                assert stakes.showdown(position, strengths)[0] == pytest.approx(winnings[position], abs=4), seed
    assert side_pots > 30
    assert random.getstate() == global_state


def test_a_short_stack_wins_only_the_main_pot():
    hand = HoldemHand([300, 1000, 2000], CARDS)
    for name in ("all_in", "all_in", "all_in"):
        hand.play(hand.spot.read(act(name), False))
    assert hand.winnings() == [600, 400, -1000]


def test_histories_replay_in_pokerkit():
    for seed in range(25):
        stacks, hand = wild_hand(seed)
        names = [f'it\'s "{position}"' for position in range(len(stacks))]
        history = HandHistory.loads(hand.phh(names, 7))
        *_, end = history
        assert (history.variant, history.players, history.hand) == ("NT", names, 7)
        assert not end.status
        assert end.payoffs == hand.winnings()


@pytest.mark.parametrize(
    ("action", "reason"),
    [
        (act("check"), "costs 100"),
        (act("raise"), "from 200 to 1000"),
        (act("raise", 199), "from 200 to 1000"),
        (act("bet", 1001), "from 200 to 1000"),
    ],
)
def test_illegal_moves_are_rejected(action, reason):
    with pytest.raises(Rejected, match=reason):
        HoldemHand([1000] * 3, CARDS).spot.read(action, False)


def test_a_free_check_cannot_be_folded_but_can_be_called():
    hand = HoldemHand([1000] * 2, CARDS)
    hand.play(Bet("call"))
    assert hand.spot.read(act("call", 100), False) == Bet("call")
    with pytest.raises(Rejected, match="free"):
        hand.spot.read(act("fold"), False)


def test_a_short_all_in_does_not_reopen_the_betting():
    hand = HoldemHand([350, 1000, 1000], CARDS)
    for move in (Bet("raise", 300), Bet("raise", 350), Bet("call")):
        hand.play(move)
    for action in (act("raise", 700), act("all_in")):
        with pytest.raises(Rejected, match="No raise"):
            hand.spot.read(action, False)


def test_vpip_leaves_out_blinds_checks_walks_and_later_streets():
    limped, walked = HoldemHand([1000] * 2, CARDS), HoldemHand([1000] * 2, CARDS)
    for move in (Bet("call"), Bet("call"), Bet("raise", 100), Bet("fold")):
        limped.play(move)
    walked.play(Bet("fold"))
    big_blind, button = PlayingStyle(), PlayingStyle()
    for hand in (limped, walked):
        big_blind.count(hand, 0)
        button.count(hand, 1)
    assert big_blind.measures() == {"vpip": (0, 1), "fold_rate": (0, 2), "aggression": (1, 1)}
    assert button.measures() == {"vpip": (1, 2), "fold_rate": (2, 2), "aggression": (0, 3)}


def test_strength_agrees_with_phevaluator():
    rng = random.Random(0)
    # The narrow decks bring flushes, straights and quads.
    decks = (range(52), [*range(0, 52, 4), *range(1, 52, 4)], range(20), range(32, 52))
    rows = np.array([rng.sample(deck, 7) for deck in decks for _ in range(4000)])
    ours = cards.strength(CardSets.of(rows[:, :2]), CardSets.of(rows[:, 2:]))
    assert (7463 - ours).tolist() == [evaluate_cards(*row) for row in rows.tolist()]


@pytest.mark.parametrize(("hole", "equity"), [(("As", "Ah"), 0.852), (("As", "Ks"), 0.670), (("7c", "2d"), 0.346)])
def test_preflop_equities_are_near_the_known_ones(hole, equity):
    assert cards.equity_against_random(())[holding(hole)] == pytest.approx(equity, abs=0.025)
