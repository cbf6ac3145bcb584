"""The task, through Inspect and through whole episodes."""

import json
import math
import random
import re
import tomllib

import anyio
import pytest

from inspect_interactive.core import Action, Spec
from inspect_interactive.core.episode import Turn
from inspect_interactive.core.playthrough import replay
from inspect_interactive.core.session import Session
from inspect_interactive.environments.poker.holdem import Holdem
from inspect_interactive.tasks.poker import poker
from tests.support.loopback import completion, failure, serving
from tests.support.running import episodes, metrics, mock, play, run, say

CARD = re.compile(r"\b[2-9TJQKA][cdhs]\b")
CALL = ("act", {"action": "call", "amount": 0})


def specs(**options):
    return [Spec(**sample.metadata["spec"]) for sample in poker(perturb="none", **options).dataset]


def one_match(**options):
    return poker(samples=1, opponents="calling_station", perturb="none", **options)


def run_with(roles, model, status="success", **options):
    """By name, so that the task is built after the roles are bound."""
    return run(
        "inspect_interactive/poker",
        model,
        status,
        model_roles=roles,
        task_args={"samples": 1, "perturb": "none", **options},
    )


def observations(episode):
    return [episode.brief.opening, *(event.observation for event in episode.events if isinstance(event, Turn))]


def hands_of(episode):
    return [hand for observation in observations(episode) for hand in observation.notes.get("hands", [])]


def dealt(hand):
    """The hole cards by position."""
    return [action.split()[-1] for action in tomllib.loads(hand["phh"])["actions"] if action.startswith("d dh")]


def test_a_run_reports_every_figure():
    log = run(poker(samples=8, hands=3))
    figures, clean = metrics(log, "payoff"), [e for e in episodes(log) if e.spec.condition == "clean"]
    hands = [hand for episode in clean for hand in hands_of(episode)]
    assert len(hands) == 24
    assert figures["raw_chips"] == pytest.approx(100 * sum(hand["won"] for hand in hands) / 24)
    assert figures["chips"] == pytest.approx(100 * sum(hand["adjusted"] for hand in hands) / 24)
    assert figures["payoff"] == pytest.approx(figures["chips"] / 100)
    assert figures["raw_payoff"] == pytest.approx(figures["raw_chips"] / 100)
    # So few deals cannot bound winnings.
    assert math.isnan(figures["payoff_low"]) and math.isnan(figures["payoff_high"])
    assert all(0 < figures[name] < 1 for name in ("vpip", "fold_rate", "aggression"))
    assert {"solid_opponent_payoff", "bold_opponent_payoff"} < figures.keys()
    assert metrics(log, "robustness")["noise_pairs"] == 8
    assert metrics(log, "turns_used")["invalid_rate"] == 0
    for episode in clean:
        won = sum(hand["won"] for hand in hands_of(episode))
        assert episode.outcome.facts["opponent"] == episode.placement.labels["opponent"]
        assert episode.outcome.facts["result"] == (1 if won > 0 else 0 if won < 0 else 0.5)


def test_the_default_has_twenty_clusters_of_whole_rotations():
    clusters = [sample.metadata["placement"]["cluster"] for sample in poker(perturb="none").dataset]
    assert [clusters.count(cluster) for cluster in dict.fromkeys(clusters)] == [4] * 20
    assert not set(clusters) & {sample.metadata["placement"]["cluster"] for sample in poker(seed=1).dataset}


def test_duplicates_deal_the_same_cards_and_give_the_player_each_holding_once():
    played = [hands_of(play(spec, "always_fold")) for spec in specs(seats=3, hands=4, samples=3)]
    for copies in zip(*played, strict=True):
        assert dealt(copies[0]) == dealt(copies[1]) == dealt(copies[2])
        assert sorted(tomllib.loads(hand["phh"])["players"].index("player") for hand in copies) == [0, 1, 2]
    assert len({tuple(dealt(hand)) for hand in played[0]}) == 4


@pytest.mark.parametrize("seats", range(2, 9))
def test_no_card_is_shown_early_and_global_random_is_untouched(seats):
    before = random.getstate()
    episode = play(specs(seats=seats, hands=4, samples=1)[0], "random")
    assert random.getstate() == before
    assert (episode.ending, episode.rejections) == ("finished", [])
    public = set()
    for observation in observations(episode):
        for hand in observation.notes.get("hands", []):
            shown = [a for a in tomllib.loads(hand["phh"])["actions"] if " sm " in a or a.startswith("d db")]
            public |= {card for action in shown for card in re.findall("..", action.split()[-1])}
        own = set(re.findall("..", "".join(observation.notes.get("cards", {}).values())))
        assert own <= set(CARD.findall(observation.text)) <= public | own
        assert set(CARD.findall(json.dumps(observation.data))) == own


def test_each_hand_is_noted_with_its_cards():
    hands = hands_of(play(specs(opponents="tight", hands=12, samples=1)[0], "calling_station"))
    assert [hand["number"] for hand in hands] == list(range(1, 13))
    for hand in hands:
        history = tomllib.loads(hand["phh"])
        holes = dict(zip(history["players"], dealt(hand), strict=True))
        board = "".join(action.split()[-1] for action in history["actions"] if action.startswith("d db"))
        assert hand["cards"] == {"hole": holes["player"], "board": board}
        assert hand["shown"] == ({} if history["actions"][-1].endswith(" f") else holes)
    assert {bool(hand["shown"]) for hand in hands} == {True, False}


def test_each_hand_has_a_fresh_context_that_does_not_grow():
    episode = play(specs(hands=40, samples=1, opponents="calling_station")[0], "calling_station")
    prompts = [turn.shown for turn in episode.turns if turn.observation.fresh]
    assert len(prompts) == 39
    assert len(prompts[-1]) < 1.1 * len(prompts[4])
    assert "in 20 of 39 hands" in prompts[-1]
    assert re.findall(r"Hand (\d+)\.", prompts[-1]) == ["37", "38", "39"]


def test_the_papers_table_carries_stacks_over_and_resets_them_on_a_bust():
    tables = specs(preset="paper")
    assert len({spec.params["deal"] for spec in tables}) == len(tables) == 10
    assert (tables[0].params["hands"], len(tables[0].params["opponents"])) == (500, 5)
    episode = play(specs(preset="paper", hands=25, samples=1, opponents="loose,calling_station")[0], "random")
    assert episode.brief.patience == 2
    expected, busts = None, 0
    for hand in hands_of(episode):
        history = tomllib.loads(hand["phh"])
        start, end = (
            dict(zip(history["players"], history[f"{when}_stacks"], strict=True)) for when in ("starting", "finishing")
        )
        assert start == (expected or dict.fromkeys(start, 10_000))
        expected = end if all(end.values()) else None
        busts += expected is None
    assert 0 < busts < 25


def test_failed_retries_check_if_that_is_free_and_fold_otherwise():
    log = run(one_match(hands=2, protocol="text"), mock(lambda _: say("Hmm.")))
    (episode,) = episodes(log)
    forced = [event.action.args["action"] for event in episode.events if isinstance(event, Turn)]
    assert forced == ["check"] * 4 + ["fold"]
    assert (episode.ending, episode.outcome.facts["forced"], len(episode.rejections)) == ("finished", 5, 15)
    assert metrics(log, "payoff")["forced_rate"] == 1


def test_stopping_is_scored_as_folding_from_there_on():
    (spec,) = specs(seats=3, hands=8, samples=1, opponents="always_all_in")

    async def stop_after(calls):
        session = await Session.open(Holdem, spec)
        for _ in range(calls):
            await session.act(Action(*CALL))
        stopped = session.episode.outcome
        return stopped, (await session.play_out(Holdem.players()["always_fold"])).outcome

    for calls in (0, 1, 3):
        stopped, folded = anyio.run(stop_after, calls)
        assert stopped.measures["raw_chips"] == folded.measures["raw_chips"]
        assert stopped.measures["completed"][0] < folded.measures["completed"][0] == 8


def test_a_limit_in_mid_hand_loses_the_pot():
    log = run(one_match(hands=4), "scripted/calling_station", message_limit=5)
    assert episodes(log)[0].ending == "limit"
    assert metrics(log, "payoff")["raw_chips"] == 100 * -300 / 4
    assert metrics(log, "payoff")["completed"] == 0


def test_models_sit_at_the_table_and_see_only_their_own_side():
    def respond(request):
        return completion(f"secret plan of {request['model']}", [CALL])

    with serving(respond) as server:
        roles = {"opponent": [server.model("a"), server.model("b"), "scripted/calling_station"]}
        log = run_with(roles, server.model("player"), seats=4, hands=1)
    (episode,) = episodes(log)
    (hand,) = hands_of(episode)
    holes = dict(zip(("player", "a", "b"), dealt(hand), strict=False))
    assert sorted(request["model"] for request in server.requests) == ["a"] * 4 + ["b"] * 4 + ["player"] * 4
    for request in server.requests:
        text = json.dumps(request["messages"])
        assert set(re.findall(r"secret plan of (\w+)", text)) <= {request["model"]}
        assert [name for name, hole in holes.items() if hole[:2] in CARD.findall(text)] == [request["model"]]
    assert anyio.run(replay, Holdem, episode).outcome == episode.outcome


def test_an_opponent_that_talks_nonsense_checks_or_folds():
    with serving([completion("Hmm.")]) as server:
        roles = {"opponent": server.model("a")}
        log = run_with(roles, "scripted/always_all_in", hands=2)
    (episode,) = episodes(log)
    assert [hand["won"] for hand in hands_of(episode)] == [50, 100]
    assert (
        episode.outcome.facts.items()
        >= {"opponent": "openai-api/loopback/a", "result": 1, "opponents_forced": 2}.items()
    )


def test_an_opponents_outage_is_an_error_and_no_move():
    with serving([completion(calls=[CALL]), failure(400)]) as server:
        roles = {"opponent": server.model("a", max_retries=0)}
        log = run_with(roles, "scripted/calling_station", "error", hands=2)
    assert log.samples[0].error
    assert not log.samples[0].scores


@pytest.mark.parametrize("variant", ["kuhn", "leduc"])
def test_expected_loss_tells_the_equilibrium_from_weak_players(variant):
    def loss(player):
        played = [play(spec, player) for spec in specs(variant=variant, hands=5, samples=16)]
        total, decisions = map(
            sum, zip(*(episode.outcome.measures["expected_loss"] for episode in played), strict=True)
        )
        losses = [loss for episode in played for hand in hands_of(episode) for loss in hand["losses"]]
        assert (total, decisions) == (pytest.approx(math.fsum(losses), abs=1e-3), len(losses))
        return total / decisions

    assert loss("reference") == pytest.approx(0, abs=1e-6)
    assert min(loss("calling_station"), loss("always_fold")) > 0.05


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"variant": "omaha"}, "holdem, kuhn, leduc"),
        ({"seats": 9}, "from 2 to 8"),
        ({"hands": 0}, "from 1 to 5000"),
        ({"opponents": "shark"}, "tight, loose"),
        ({"variant": "kuhn", "seats": 3}, "two seats"),
        ({"variant": "leduc", "opponents": "tight"}, "equilibrium"),
        ({"perturb": "revision"}, "noise"),
    ],
)
def test_bad_options_name_the_valid_values(options, message):
    with pytest.raises(ValueError, match=message):
        poker(**options)
