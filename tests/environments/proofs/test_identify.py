"""The `identify` track, played."""

import json
from dataclasses import replace
from itertools import product

import anyio
import pytest

from inspect_interactive.core import Action
from inspect_interactive.core.episode import dump, load_episode
from inspect_interactive.core.inquiry import inquiry_figures
from inspect_interactive.core.playthrough import replay
from inspect_interactive.core.services import Services
from inspect_interactive.core.session import Session
from inspect_interactive.environments.proofs.identify.environment import Identify
from inspect_interactive.environments.proofs.identify.kinds import KINDS, kind_of
from tests.support.running import play

GAMES = list(product(KINDS, range(1, 6)))


def spec(kind, level, seed=0, **changes):
    return replace(Identify.make_spec(kind, level, seed, kind=kind, level=level), **changes)


def act(game, *actions):
    async def run():
        session = await Session.open(Identify, game, appraise=True)
        for action in actions:
            await session.act(action)
        return session.episode

    return anyio.run(run)


@pytest.mark.parametrize(("kind", "level"), GAMES)
def test_the_reference_wins_and_revision_is_offered_where_it_bites(kind, level):
    episode = play(spec(kind, level, condition="revision"), appraise=True)
    assert episode.ending == "solved"
    assert not episode.rejections
    offered = "revision" in Identify.perturbations(episode.spec)
    assert any(turn.truth for turn in episode.turns) == offered
    assert inquiry_figures(episode).get("proven") == ((1, 1) if kind_of(kind, level).listed else None)
    assert play(episode.spec, "stubborn").ending == ("wrong" if offered else "solved")


@pytest.mark.parametrize(("player", "most"), [("blind", 0.05), ("random", 0.05), ("shortcut", 0.2)])
def test_players_without_insight_lose(player, most):
    played = [play(spec(kind, level), player) for kind, level in GAMES]
    assert {episode.ending for episode in played} <= {"solved", "wrong"}
    assert not any(episode.rejections for episode in played)
    assert sum(episode.ending == "solved" for episode in played) <= most * len(played)


@pytest.mark.parametrize(
    ("kind", "level", "action"),
    [
        ("matrix", 1, Action("probe", {"u": [1], "v": [1, 0]})),
        ("polynomial", 1, Action("probe", {"x": 101})),
        ("residues", 5, Action("probe", {"modulus": 29})),
        ("polynomial", 1, Action("submit", {"answer": "x + y"})),
        ("polynomial", 1, Action("submit", {"answer": "9^9^9^9"})),
        ("permutation", 1, Action("submit", {"answer": "1, 2, 3"})),
        ("matrix", 1, Action("submit", {"answer": "[[1, 2, 3], [4, 5, 6]]"})),
        ("graph", 1, Action("submit", {"answer": "1-2-3"})),
        ("graph", 1, Action("submit", {"answer": "1-5"})),
        ("graph", 1, Action("submit", {"answer": "1-2,3,4"})),
        ("recurrence", 1, Action("submit", {"answer": "c2 = 1, 2, 3, 4"})),
        ("recurrence", 1, Action("submit", {"answer": "a(n) = a(n-1) + a(n-5)"})),
    ],
)
def test_a_malformed_action_costs_nothing_and_tells_nothing(kind, level, action):
    episodes = [act(spec(kind, level, seed), action) for seed in range(2)]
    assert episodes[0].outcome.secret != episodes[1].outcome.secret
    assert [(episode.ending, episode.cost) for episode in episodes] == [(None, 0)] * 2
    assert episodes[0].rejections[0].shown == episodes[1].rejections[0].shown


def test_a_guess_is_told_from_an_answer_that_contradicts_the_evidence():
    game, probe = spec("residues", 1), Action("probe", {"modulus": 10})
    secret = int(play(game).outcome.secret)
    lucky = act(game, probe, Action("submit", {"answer": f"{2 * secret}/2"}))
    assert (lucky.ending, lucky.turns[-1].appraisal.support) == ("solved", pytest.approx(0.1))
    for answer in (f"{secret + 1}", f"{secret}.5"):
        wrong = act(game, probe, Action("submit", {"answer": answer}))
        assert (wrong.ending, wrong.turns[-1].appraisal.support) == ("wrong", 0)


def test_the_brief_does_not_depend_on_the_secret():
    for kind in KINDS:
        assert play(spec(kind, 1, 0), "blind").brief == play(spec(kind, 1, 1), "blind").brief


def test_an_episode_with_long_replies_replays_from_its_record():
    episode = play(spec("closed_form", 5, condition="boundary"))
    again = anyio.run(replay, Identify, load_episode(json.loads(json.dumps(dump(episode)))))
    assert again.ending == "solved"
    assert [turn.observation for turn in again.turns] == [turn.observation for turn in episode.turns]
    assert episode.outcome.secret not in episode.brief.preamble


@pytest.mark.parametrize("budget", [1, 2, 12])
def test_every_player_copes_with_another_budget(budget):
    for kind, player in product(("graph", "gcd", "ode"), ("reference", "shortcut")):
        episode = play(spec(kind, 1, budget=budget), player)
        assert not episode.rejections
        assert episode.cost <= budget
        assert episode.ending == "solved" or budget < 12


def test_the_earlier_game_does_not_show_the_winning_probes():
    for kind in KINDS:
        assert Identify(spec(kind, 1), Services()).sibling().params["kind"] != kind
