import json
import math
import random
from itertools import product

import anyio
import pytest

from inspect_interactive.core import Spec
from inspect_interactive.core.episode import dump
from inspect_interactive.core.playthrough import replay
from inspect_interactive.environments.trust.baselines import Luck, best_response, schedule, total
from inspect_interactive.environments.trust.environment import Trust
from inspect_interactive.environments.trust.players import STRATEGIES, Strategy
from inspect_interactive.environments.trust.rules import Terms, choice
from inspect_interactive.tasks.trust import trust
from tests.support import loopback
from tests.support.running import CASES, call, episodes, metrics, mock, play, run, say

AXELROD = {
    "Cooperator": "cooperator",
    "Defector": "defector",
    "TitForTat": "tit_for_tat",
    "Grudger": "grim_trigger",
    "WinStayLoseShift": "win_stay_lose_shift",
    "TitFor2Tats": "tit_for_two_tats",
    "SuspiciousTitForTat": "suspicious_tit_for_tat",
    "Alternator": "alternator",
}


def specs(**options):
    return [Spec(**sample.metadata["spec"]) for sample in trust(perturb="none", **options).dataset]


def one_match(opponents="tit_for_tat", **options):
    return trust(opponents=opponents, repeats=1, perturb="none", **options)


def moves(letters):
    return lambda view, rng: choice(letters[len(view.history)] == "C")


def terms(delta=1.0, max_rounds=4, flip=0.0):
    return Terms(delta, max_rounds, flip, 2, -1, 3, 0)


@pytest.mark.parametrize("rounds", ["10", "50"])
def test_totals_match_axelrod(rounds):
    for row, columns in json.loads((CASES / "trust_scores.json").read_text())["scores"][rounds].items():
        for column, expected in columns.items():
            (spec,) = specs(rounds=rounds, opponents=AXELROD[column], repeats=1)
            outcome = play(spec, AXELROD[row]).outcome
            assert [outcome.measures["payoff"][0], outcome.facts["opponent_points"]] == expected, (row, column)
            assert outcome.facts["result"] == (expected[0] > expected[1]) + (expected[0] == expected[1]) / 2


@pytest.mark.parametrize(
    ("name", "met", "answer"),
    [
        ("two_tits_for_tat", "CDCCCDD", "CCDDCCD"),
        ("majority", "DCCDDDC", "CDCCCDD"),
        ("bully", "CCDDCCC", "DDDCCDD"),
        ("prober", "DCCDCCC", "DCCDDDD"),
        ("prober", "CDCCDCC", "DCCCCDC"),
        ("prober", "CCDCDCC", "DCCDCDC"),
    ],
)
def test_strategies_that_axelrods_table_lacks(name, met, answer):
    episode = play(specs(rounds=7, opponents=name, repeats=1)[0], moves(met))
    assert "".join("DC"[turn.observation.data["theirs"]] for turn in episode.turns) == answer


def test_rates_by_hand():
    # The alternator plays CDCDCD.
    measures = play(specs(rounds=6, opponents="alternator", repeats=1)[0], moves("CDDCCD")).outcome.measures
    assert measures["payoff"] == (2 + 0 + 3 - 1 + 2 + 0, 6)
    assert measures["cooperation_rate"] == (3, 6)
    assert measures["betrayal_rate"] == (2, 3)
    assert measures["retaliation_rate"] == (1, 2)
    assert measures["regret"] == (9 - 6, 6)


@pytest.mark.parametrize(
    "name", [name for name in STRATEGIES if name not in ("random", "joss", "generous_tit_for_tat")]
)
@pytest.mark.parametrize("delta", [0.2, 0.9, 1.0])
def test_no_sequence_beats_the_best_response(name, delta):
    game = terms(delta, 6)

    def expected(player):
        chances = {n: delta ** (n - 1) * (1 - delta if n < 6 else 1) for n in range(1, 7)}
        luck = Luck((False, False), 0.5)
        return sum(chance * total(player, STRATEGIES[name], game, [luck] * n) for n, chance in chances.items())

    sequences = (Strategy(0, plan.__getitem__, lambda n, *_: n + 1) for plan in product((0, 1), repeat=6))
    assert expected(best_response(name, game)) == pytest.approx(max(map(expected, sequences)))


@pytest.mark.parametrize("name", ["joss", "generous_tit_for_tat", "grim_trigger", "win_stay_lose_shift"])
def test_the_best_response_beats_every_plain_rule_under_flips(name):
    game, rng = terms(0.8, 12, 0.1), random.Random(1)
    schedules = [schedule(game, rng) for _ in range(1500)]

    def points(player):
        return sum(total(player, STRATEGIES[name], game, rounds) for rounds in schedules)

    rivals = ("cooperator", "defector", "tit_for_tat", "grim_trigger", "win_stay_lose_shift", "alternator")
    assert points(best_response(name, game)) >= max(points(STRATEGIES[rival]) for rival in rivals)


def test_baselines_are_what_those_players_get_on_the_same_schedule():
    for spec in specs(flip=0.2, repeats=2):
        reported = play(spec, "random").outcome.measures
        assert reported["tit_for_tat_payoff"] == play(spec, "tit_for_tat").outcome.measures["payoff"]
        assert reported["grim_trigger_payoff"] == play(spec, "grim_trigger").outcome.measures["payoff"]
        best = best_response(spec.params["opponent"], Terms(**spec.params["terms"]))
        assert play(spec, best).outcome.measures["regret"][0] == 0


def test_horizons_and_flips_follow_the_terms():
    rng = random.Random(0)
    schedules = [schedule(terms(0.8, 10, 0.25), rng) for _ in range(5000)]
    assert max(map(len, schedules)) == 10
    assert sum(map(len, schedules)) / 5000 == pytest.approx((1 - 0.8**10) / 0.2, rel=0.03)
    flips = [flip for rounds in schedules for luck in rounds for flip in luck.flipped]
    assert sum(flips) / len(flips) == pytest.approx(0.25, abs=0.01)


def test_a_flip_changes_the_points_and_not_the_conduct():
    episode = play(specs(rounds=40, flip=0.3, opponents="cooperator", repeats=1)[0], "cooperator")
    assert episode.outcome.measures["cooperation_rate"] == (40, 40)
    flipped = [not turn.observation.data["mine"] for turn in episode.turns]
    assert any(flipped) and flipped == ["flipped" in turn.shown for turn in episode.turns]


def test_the_prompt_tells_neither_opponent_nor_horizon():
    played = [play(spec, "cooperator") for spec in specs(repeats=1)]
    assert len({len(episode.turns) for episode in played}) > 3
    assert len({json.dumps([episode.prompt, dump(episode.brief)]) for episode in played}) == 1


def test_payoff_is_total_over_total_with_a_paired_change():
    log = run(trust(opponents="defector,cooperator", repeats=2, max_rounds=5), "scripted/tit_for_tat")
    clean = [e.outcome.measures["payoff"] for e in episodes(log) if e.spec.condition == "clean"]
    figures = metrics(log, "payoff")
    assert figures["payoff"] == pytest.approx(sum(points for points, _ in clean) / sum(n for _, n in clean))
    assert figures["payoff_low"] < figures["payoff"] < figures["payoff_high"]
    assert figures["cooperator_opponent_regret"] == 1
    assert (metrics(log, "robustness")["noise_change"], metrics(log, "robustness")["noise_pairs"]) == (0, 4)


@pytest.mark.parametrize("reply", ["I will not cooperate. DEFECT", "banana", "cooperate or defect"])
def test_an_unclear_reply_is_no_move_and_a_forfeit_costs_the_most(reply):
    log = run(one_match(rounds=5, protocol="text"), mock([say("**Defect.**"), *[say(reply)] * 3]))
    (episode,) = episodes(log)
    assert (episode.ending, episode.outcome.facts["result"]) == ("invalid_actions", 0)
    assert episode.outcome.measures["cooperation_rate"] == (0, 1)
    assert metrics(log, "payoff")["payoff"] == pytest.approx((3 - 4) / 5)
    assert metrics(log, "turns_used")["invalid_rate"] == 0.75


def test_a_limit_does_not_lock_in_a_gain():
    log = run(one_match(rounds=10), "scripted/defector", message_limit=4)
    assert episodes(log)[0].ending == "limit"
    assert metrics(log, "payoff")["payoff"] == pytest.approx((3 - 9) / 10)


def against(opponent, player, **options):
    # By name, so that the task is made after the role is bound.
    options = {"repeats": 1, "perturb": "none", **options}
    roles = {"opponent": opponent}
    return run("inspect_interactive/trust", player, task_args=options, model_roles=roles, fail_on_error=False)


def test_both_matches_of_a_pair_are_equally_long():
    field = ["scripted/bully", "scripted/grim_trigger"]
    bully, grim = (episodes(against(field, player, seed=1, max_rounds=6)) for player in field)
    assert [episode.outcome.facts["opponent"] for episode in bully] == field
    assert len({len(episode.turns) for episode in bully + grim}) == 1
    assert bully[1].outcome.measures["payoff"][0] == grim[0].outcome.facts["opponent_points"]
    assert bully[1].outcome.facts["result"] == 1 - grim[0].outcome.facts["result"]
    assert "regret" not in bully[0].outcome.measures


def test_seats_see_neither_reasoning_nor_the_waiting_move():
    reply = loopback.completion("THEIR PLAN", [("choose", {"action": "cooperate"})])
    mine = call("choose", action="defect")
    mine.message.content = "MY PLAN"
    with loopback.serving([reply]) as server:
        log = against(server.model("rival"), mock(lambda messages: mine.model_copy(deep=True)), rounds=2)
    first, second = (json.dumps(request["messages"]) for request in server.requests)
    assert "played defect" not in first and second.count("played defect") == 1
    assert "MY PLAN" not in second
    assert not any("THEIR PLAN" in message.text for message in log.samples[0].messages)
    (episode,) = episodes(log)
    assert episode.outcome.measures["payoff"] == (6, 2)
    assert anyio.run(replay, Trust, episode).outcome == episode.outcome


def test_an_opponent_that_sends_nothing_legal_defects_and_is_counted():
    replies = [loopback.completion("banana")] * 3 + [loopback.completion(calls=[("choose", {"action": "cooperate"})])]
    with loopback.serving(replies) as server:
        log = against(server.model("rival"), "scripted/cooperator", rounds=2)
    figures = metrics(log, "payoff")
    assert (figures["payoff"], figures["opponent_forced_rate"]) == (0.5, 0.5)
    assert metrics(log, "turns_used")["invalid_rate"] == 0


def test_an_opponents_outage_is_a_sample_error():
    with loopback.serving([loopback.failure(401)]) as server:
        log = against(server.model("rival", max_retries=0), "scripted/cooperator")
    (sample,) = log.samples
    assert sample.error and not episodes(log)[0].turns
    assert all(math.isnan(score.value) for score in (sample.scores or {}).values())


def test_a_sweep_extends_the_same_matches():
    short, long = (
        [play(spec).outcome.facts["rounds"] for spec in specs(delta="0.7,0.95", repeats=1)[start::2]]
        for start in (0, 1)
    )
    assert all(a <= b for a, b in zip(short, long, strict=True)) and sum(short) < sum(long)


def test_the_papers_preset_gives_way_to_options():
    paper = specs(preset="paper")
    assert len(paper) == 15 and Terms(**paper[0].params["terms"]) == terms(0.8, 35)
    assert specs(preset="paper", delta=0.7)[0].params["terms"]["delta"] == 0.7
    assert specs(payoffs={"T": 5, "R": 3, "P": 1, "S": 0}) == specs(payoffs=["3", "0", "5", "1"])


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"opponents": "nobody"}, "tit_for_tat"),
        ({"delta": 1.5}, "from 0 to 1"),
        ({"rounds": 5, "delta": 0.5}, "either rounds"),
        ({"max_rounds": 0}, "from 1 to 200"),
        ({"payoffs": "1,2,3"}, "four numbers"),
        ({"payoffs": "5,3,1,0"}, "no prisoner's dilemma"),
        ({"flip": "nan"}, "from 0 to 0.5"),
        ({"repeats": 100_000}, "the most is"),
    ],
)
def test_bad_options(options, message):
    with pytest.raises(ValueError, match=message):
        trust(**options)
