import random
from dataclasses import replace

import pytest

from benchmarks.poker_blind import after, best_blind, sample_chain
from inspect_interactive.environments.poker.betting import Bet
from inspect_interactive.environments.poker.cards import DECK
from inspect_interactive.environments.poker.holdem_hand import STACK, HoldemHand
from inspect_interactive.environments.poker.players.bots import BOTS, RAISE_SIZE


@pytest.fixture(scope="module")
def chain():
    return sample_chain(60)


@pytest.mark.parametrize("name", ["solid", "bold"])
def test_the_best_player_who_ignores_its_cards_loses_clearly(chain, name):
    assert best_blind(BOTS[name], chain, rare=0.3) < -35
    assert BOTS[name].size >= RAISE_SIZE


def test_the_search_does_beat_a_bot_whose_moves_give_its_cards_away(chain):
    assert best_blind(replace(BOTS["solid"], trap=0, bluff=0), chain, rare=0.3) > 0


def test_the_search_bets_by_the_rules_of_the_engine():
    rng = random.Random(0)
    for _ in range(20):
        hand, raises = HoldemHand([STACK] * 2, DECK), (0, 0)
        while spot := hand.spot:
            raising = spot.max_to and rng.random() < 0.5
            move = Bet("raise", min(spot.min_to * rng.choice([1, 3]), spot.max_to)) if raising else Bet("call")
            following, _, raises = after(spot, move, raises)
            hand.play(move)
            assert following == (hand.spot and replace(hand.spot, board=spot.board, line=spot.line))
