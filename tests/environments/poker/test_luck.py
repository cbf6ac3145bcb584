"""The luck adjustment leaves the mean alone and cuts the variance."""

import random

import numpy as np
import pytest

from benchmarks.poker_variance import simulate
from inspect_interactive.environments.poker.betting import KINDS, Bet
from inspect_interactive.environments.poker.cards import DECK, holding
from inspect_interactive.environments.poker.holdem_hand import HoldemHand
from inspect_interactive.environments.poker.luck import LuckAccount
from inspect_interactive.environments.poker.players.bots import BOTS


def z_score(values):
    return np.mean(values) / (np.std(values, ddof=1) / len(values) ** 0.5)


def luck_of_hands(stacks, playing, believed, hands, stop_on_flop=False):
    """The luck of position 0, which calls everything. Short stacks keep the noise low, so that a bias shows."""
    lucks = []
    for seed in range(hands):
        rng = random.Random(seed)
        hand = HoldemHand(stacks, rng.sample(DECK, 13))
        while (spot := hand.spot) and not (stop_on_flop and spot.position == 0 and spot.board):
            bot = BOTS[playing.get(spot.position, "calling_station")]
            hand.play(bot.choose(spot, hand.holes[spot.position], rng))
        account = LuckAccount(hand, 0, {position: BOTS[name] for position, name in believed.items()}, seed)
        lucks.append(account.won() - account.adjusted())
    return lucks


@pytest.mark.parametrize(
    ("stacks", "playing", "believed"),
    [
        ([500, 500], {1: "tight"}, {1: "tight"}),
        ([500, 300, 700, 400], {1: "loose", 2: "tight", 3: "always_all_in"}, {1: "loose", 3: "always_all_in"}),
    ],
)
def test_luck_has_mean_zero(stacks, playing, believed):
    assert abs(z_score(luck_of_hands(stacks, playing, believed, 300))) < 3


def test_luck_has_mean_zero_in_a_hand_that_is_given_up():
    assert abs(z_score(luck_of_hands([900, 900], {1: "loose"}, {1: "loose"}, 200, stop_on_flop=True))) < 3


def test_that_check_finds_the_bias_of_a_wrong_belief_about_a_bot():
    assert abs(z_score(luck_of_hands([500, 500], {1: "calling_station"}, {1: "tight"}, 300))) > 3


def test_an_all_in_is_valued_against_the_whole_range():
    """Whatever the bot held and whatever came, aces have 85.2% against a bot that calls with anything."""
    raw = set()
    for seed in range(12):
        rest = random.Random(seed).sample([card for card in DECK if card not in ("As", "Ah")], 7)
        hand = HoldemHand([10_000] * 2, [*rest[:2], "As", "Ah", *rest[2:]])
        account = LuckAccount(hand, 1, {0: BOTS["calling_station"]}, seed)
        luck_of_the_deal = account.won() - account.adjusted()
        hand.play(Bet("raise", 10_000))
        hand.play(Bet("call"))
        raw.add(account.won())
        assert account.adjusted() + luck_of_the_deal == pytest.approx(7040, abs=800)
    assert raw >= {10_000, -10_000}


def test_following_a_hand_as_it_goes_changes_nothing():
    for seed in range(10):
        rng = random.Random(seed)
        hand, bots = HoldemHand([3000] * 3, rng.sample(DECK, 11)), {1: BOTS["loose"], 2: BOTS["loose"]}
        following = LuckAccount(hand, 0, bots, seed)
        while spot := hand.spot:
            if spot.position == 0:
                following.adjusted()
            hand.play(bots.get(spot.position, BOTS["calling_station"]).choose(spot, hand.holes[spot.position], rng))
        assert following.adjusted() == pytest.approx(LuckAccount(hand, 0, bots, seed).adjusted())


@pytest.mark.parametrize("name", BOTS)
def test_a_bot_states_true_chances_of_legal_moves_only(name):
    for seed in range(12):
        rng = random.Random(seed)
        hand = HoldemHand([rng.randint(60, 2000) for _ in range(4)], rng.sample(DECK, 13))
        while spot := hand.spot:
            chances = BOTS[name].chances(spot)
            assert chances.min() >= 0
            assert np.allclose(chances.sum(0), 1)
            for kind, row in zip(KINDS, chances, strict=True):
                if row.any():
                    move = BOTS[name].move(spot, kind)
                    assert spot.read(spot.action(move), False) == move
            kind = rng.choice([*spot.kinds, "call"])
            hand.play(Bet(kind, spot.min_to if kind == "raise" else 0))


def test_the_tight_bot_raises_aces_and_folds_rags():
    chances = BOTS["tight"].chances(HoldemHand([10_000] * 6, DECK).spot)
    assert chances[KINDS.index("raise"), holding(("As", "Ah"))] > 0.99
    assert chances[KINDS.index("fold"), holding(("7c", "2d"))] > 0.99


@pytest.mark.parametrize(
    ("opponents", "deals", "least"), [(["loose"], 120, 3), (["tight", "loose"] * 2 + ["tight"], 50, 2)]
)
def test_variance_falls(opponents, deals, least):
    raw, adjusted = simulate("tight", opponents, deals)
    assert raw.var(0).mean() / raw.shape[1] > least * adjusted.mean(1).var()


@pytest.mark.parametrize("bot", ["tight", "loose"])
@pytest.mark.parametrize(("victim", "deals"), [("always_fold", 40), ("always_all_in", 150), ("calling_station", 60)])
def test_the_equity_bots_beat_the_simple_ones(bot, victim, deals):
    _, adjusted = simulate(victim, [bot], deals)
    assert z_score(adjusted.mean(1)) < -2
