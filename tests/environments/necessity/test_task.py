import itertools
import random
from dataclasses import replace

import anyio
import pytest

from inspect_interactive.core import Action
from inspect_interactive.core.checker import check_environment
from inspect_interactive.core.services import Services
from inspect_interactive.environments.deduction.environment import Deduction
from inspect_interactive.environments.deduction.instances import deduction_instances
from inspect_interactive.environments.necessity.environment import Necessity
from inspect_interactive.environments.necessity.evidence import REMOVE, removable
from inspect_interactive.environments.necessity.instances import necessity_instances
from inspect_interactive.environments.necessity.players import reference
from inspect_interactive.tasks.necessity import necessity
from tests.support.running import call, episodes, metrics, mock, play, run, say

GAME = "set.group_tests.any.all"
SOME = "set.group_tests,sequence.banned_neighbours,graph.blocked_links"
ONE = {"game": GAME, "level": 1, "samples": 1}


def specs(**options):
    return [instance.spec for instance in necessity_instances(deduction_instances(**options))]


@pytest.fixture(scope="module")
def world():
    return Necessity(specs(**ONE)[0], Services())


def answers(world):
    """The right answer and a wrong one."""
    game, right = world.game, world.game.answer(world.secret)
    wrong = next(game.answer(row) for row in game.rows if game.answer(row) != right)
    return [call("submit", **world.telling.submit(answer).args) for answer in (right, wrong)]


def determines(game, evidence):
    """By the scalar forms, one hypothesis at a time."""
    fitting = (row for row in game.rows if all(game.reply(move, row) == code for move, code in evidence))
    return len({game.answer(row) for row in fitting}) == 1


def figures(episode):
    return {name: top / bottom for name, (top, bottom) in episode.outcome.measures.items() if bottom}


@pytest.mark.parametrize("protocol", ["tools", "text"])
def test_the_reference_wins_every_condition_in_three_turns(protocol):
    log = run(necessity(game=SOME, level=1, samples=3, perturb="all", protocol=protocol))
    assert [(e.ending, len(e.turns), len(e.rejections)) for e in episodes(log)] == [("solved", 3, 0)] * 12
    measured = metrics(log, "measures")
    for name in ("first_accuracy", "second_accuracy", "kept_sufficient", "kept_minimal"):
        assert (measured[name], measured[f"{name}_low"]) == (1, pytest.approx(0.4385, abs=1e-4))
    assert 0 < measured["share_removed"] < 1


def test_the_contract_holds():
    for spec in specs(game=SOME, level=2, samples=3):
        assert anyio.run(check_environment, Necessity, spec) == []


def test_sufficient_and_minimal_agree_with_their_definitions():
    rng, seen = random.Random(0), set()
    for spec in specs(game=SOME, level=1, samples=6):
        world = Necessity(spec, Services())
        game, evidence = world.game, world.evidence
        assert determines(game, evidence)
        assert len(dict(evidence)) == len(evidence)
        places = range(len(evidence))
        for removed in [removable(game, evidence), *(rng.sample(places, rng.randrange(5)) for _ in range(6))]:

            def player(view, rng, removed=removed):
                return Action(REMOVE, {"numbers": [p + 1 for p in removed]}) if view.history else reference(view, rng)

            kept = [item for place, item in enumerate(evidence) if place not in removed]
            sufficient = determines(game, kept)
            smaller = itertools.combinations(kept, max(len(kept) - 1, 0))
            minimal = sufficient and not any(determines(game, rest) for rest in smaller)
            episode = play(spec, player)
            measured = figures(episode)
            assert (measured["kept_sufficient"], measured["kept_minimal"]) == (sufficient, minimal)
            assert measured["share_removed"] == len(removed) / len(evidence)
            assert (episode.ending == "solved") == minimal
            seen.add((sufficient, minimal))
    assert len(seen) == 3


def test_nothing_of_the_first_answer_reaches_the_pruning_or_the_second_context(world):
    numbers = [place + 1 for place in removable(world.game, world.evidence)]
    contexts, results = [], []
    for first in answers(world):
        seen, replies = [], iter([first, call(REMOVE, numbers=numbers), answers(world)[0]])

        def reply(messages, seen=seen, replies=replies):
            seen.append([(m.role, m.text) for m in messages if m.role != "assistant"] + [len(messages)])
            return next(replies)

        (episode,) = episodes(run(necessity(**ONE), mock(reply)))
        contexts.append(seen)
        results.append((episode.ending, figures(episode)["first_accuracy"], figures(episode)["second_accuracy"]))
    assert contexts[0] == contexts[1]
    assert results == [("solved", 1, 1), ("wrong", 0, 1)]
    opening, _, second = contexts[0]
    assert second[-1] == 2
    (rules, everything), (rules_again, rest) = (context[1][1].split("Evidence:\n") for context in (opening, second))
    assert rules_again == rules
    items = [line.split(". ", 1)[1] for line in everything.splitlines()[:-2]]
    kept = [item for number, item in enumerate(items, 1) if number not in numbers]
    assert rest.splitlines()[:-2] == [f"{number}. {item}" for number, item in enumerate(kept, 1)]


def test_keeping_everything_wins_both_answers_but_not_the_episode(world):
    submit = say(f"ACTION: {world.telling.submit(world.game.answer(world.secret))}")
    replies = [submit, say(f"ACTION: {REMOVE}(numbers=[])"), submit]
    (episode,) = episodes(run(necessity(**ONE, protocol="text"), mock(replies)))
    assert episode.ending == "wrong"
    assert list(figures(episode).values())[:5] == [1, 1, 0, 1, 0]
    assert episode.turns[-1].shown.endswith("sufficient, but not minimal.")


def test_steps_out_of_order_and_unknown_items_are_rejected(world):
    right, wrong = answers(world)
    beyond = call(REMOVE, numbers=[len(world.evidence) + 1])
    replies = [call(REMOVE, numbers=[1]), right, right, beyond, call(REMOVE, numbers="1, 1"), beyond, wrong]
    (episode,) = episodes(run(necessity(**ONE), mock(replies)))
    assert [rejection.reason for rejection in episode.rejections] == [
        "Submit your answer now.",
        f"Use {REMOVE} now.",
        f"The items are numbered 1 to {len(world.evidence)}.",
        "Submit your answer now.",
    ]
    assert list(figures(episode).values())[:3] == [1, 0, 1 / len(world.evidence)]


def test_a_forfeit_under_the_paper_preset_fails_the_steps_not_reached(world):
    log = run(necessity(**ONE, preset="paper"), mock([answers(world)[0], say("All of it matters.")]))
    (episode,) = episodes(log)
    assert episode.ending == "invalid_actions"
    measured = metrics(log, "measures")
    assert [measured[name] for name in ("first_accuracy", "second_accuracy", "kept_sufficient")] == [1, 0, 0]
    assert "share_removed" not in figures(episode)


@pytest.mark.parametrize("player", ["blind", "random"])
def test_weak_players_act_legally_and_mostly_lose(player):
    played = [play(spec, player) for spec in specs(game=SOME, level=2, samples=12)]
    assert not any(episode.rejections for episode in played)
    assert sum(episode.ending == "wrong" for episode in played) >= 10


def test_the_secret_is_deductions_and_no_condition_changes_the_evidence(world):
    (instance,) = deduction_instances(**ONE)
    assert Deduction(instance.spec, Services()).secret == world.secret
    for condition in Necessity.perturbations(world.spec):
        assert Necessity(replace(world.spec, condition=condition), Services()).evidence == world.evidence


def test_revision_is_refused_since_the_player_asks_nothing():
    with pytest.raises(ValueError, match="noise, isomorphic, boundary"):
        necessity(**ONE, perturb="revision")
