"""Kuhn and Leduc, against open-spiel and against whole enumeration."""

from itertools import permutations

import pyspiel
import pytest

from inspect_interactive.environments.poker.betting import Bet
from inspect_interactive.environments.poker.limit import RULES, LimitHand, situation
from inspect_interactive.environments.poker.loss import LossAccount, game_value, move_values
from inspect_interactive.environments.poker.players.equilibrium import equilibrium


def replayed(rules, cards, kinds):
    hand = LimitHand(rules, cards)
    for kind in kinds:
        hand.play(Bet(kind, hand.spot.max_to if kind == "raise" else 0))
    return hand


def in_open_spiel(variant):
    """Our equilibrium as open-spiel's policy. On the way, the two trees are compared node by node."""
    game, rules, table = pyspiel.load_game(f"{variant}_poker"), RULES[variant], {}

    def walk(state, cards, kinds):
        if state.is_chance_node():
            for card, _ in state.chance_outcomes():
                walk(state.child(card), [*cards, rules.deck[card]], kinds)
            return
        hand = replayed(rules, [*cards, "unused"], kinds)
        if state.is_terminal():
            assert hand.spot is None
            assert list(hand.winnings()) == state.returns()
            return
        spot = hand.spot
        actions = dict(zip(state.legal_actions(), spot.kinds, strict=True))
        assert spot.position == state.current_player()
        chances = equilibrium(variant)[situation(cards[spot.position], spot.board, spot.line)]
        table[state.information_state_string()] = [(action, chances.get(kind, 0.0)) for action, kind in actions.items()]
        for action, kind in actions.items():
            walk(state.child(action), cards, [*kinds, kind])

    walk(game.new_initial_state(), [], [])
    return game, pyspiel.TabularPolicy(table)


@pytest.mark.parametrize(("variant", "value"), [("kuhn", -1 / 18), ("leduc", -0.085606424)])
def test_open_spiel_confirms_the_rules_the_equilibrium_and_the_value(variant, value):
    game, ours = in_open_spiel(variant)
    assert pyspiel.nash_conv(game, ours) == pytest.approx(0, abs=1e-8)
    theirs = pyspiel.expected_returns(game.new_initial_state(), ours, -1, True)
    assert [game_value(variant, 0), game_value(variant, 1)] == pytest.approx(theirs, abs=1e-8)
    assert theirs[0] == pytest.approx(value, abs=1e-8)


def endings(variant, cards, position, kinds=(), chance=1.0):
    """Every way in which random play at a position can go, with its chance. It also stops in mid-hand."""
    hand = replayed(RULES[variant], cards, kinds)
    if not (spot := hand.spot):
        yield hand, chance
        return
    if spot.position == position:
        chances = dict.fromkeys(spot.kinds, 1 / (len(spot.kinds) + 1))
        yield hand, chance / (len(spot.kinds) + 1)
    else:
        chances = equilibrium(variant)[situation(cards[spot.position], spot.board, spot.line)]
    for kind, share in chances.items():
        yield from endings(variant, cards, position, (*kinds, kind), chance * share)


@pytest.mark.parametrize("variant", RULES)
@pytest.mark.parametrize("position", [0, 1])
def test_the_adjusted_payoff_has_exactly_the_mean_of_the_winnings(variant, position):
    deals = list(permutations(RULES[variant].deck, 3))
    won = adjusted = 0
    for cards in deals:
        for hand, chance in endings(variant, cards, position):
            account = LossAccount(hand, position)
            won += chance * account.won() / len(deals)
            adjusted += chance * account.adjusted() / len(deals)
    assert adjusted == pytest.approx(won, abs=1e-9)
    assert won < game_value(variant, position) - 0.1


def test_known_mistakes_in_kuhn():
    facing_a_bet = RULES["kuhn"].spot("r", ())
    assert move_values(RULES["kuhn"], "Ks", facing_a_bet) == pytest.approx({"fold": -1, "call": 2})
    assert move_values(RULES["kuhn"], "Js", facing_a_bet) == pytest.approx({"fold": -1, "call": -2})
    assert move_values(RULES["kuhn"], "Qs", facing_a_bet) == pytest.approx({"fold": -1, "call": -1})
