"""A user's own solver plays under the same budget and scoring."""

import pytest
from inspect_ai.agent import react
from inspect_ai.solver import generate, solver

from inspect_interactive import episode_tools, keep_playing, necessity
from tests.support.loopback import completion, serving
from tests.support.running import call, episodes, metrics, mock, run, say
from tests.support.toy import guess_task


def agent():
    return react(prompt=None, tools=[episode_tools()], submit=False, on_continue=keep_playing)


@pytest.mark.parametrize("own", [agent, generate])
def test_an_agent_plays_the_same_episodes_as_the_mediator(own):
    def turns(log):
        return [[(turn.action, turn.shown) for turn in episode.turns] for episode in episodes(log)]

    log = run(guess_task(2, perturb="revision"), solver=own())
    assert metrics(log, "solved")["accuracy"] == 1
    assert turns(log) == turns(run(guess_task(2, perturb="revision")))


def test_an_agent_forgets_what_the_rules_take_away():
    log = run(necessity(samples=1, level=1, structure="graph"), solver=agent())
    last = [event for event in log.samples[0].events if event.event == "model"][-1]
    assert episodes(log)[0].ending == "solved"
    assert [message.role for message in last.input if message.role != "system"] == ["user"]


def test_an_agent_cannot_outspend_the_budget():
    (episode,) = episodes(run(guess_task(), mock(lambda _: call("above", number=8)), solver=agent()))
    assert (episode.ending, len(episode.turns)) == ("out_of_budget", 6)


def test_an_agent_gets_one_action_a_message():
    both = completion(calls=[("above", {"number": 8}), ("submit", {"number": 3})])
    with serving([both, completion(calls=[("submit", {"number": 12})])]) as server:
        (episode,) = episodes(run(guess_task(secret=12), server.model(), solver=agent()))
    assert [str(turn.action) for turn in episode.turns] == ["above(number=8)", "submit(number=12)"]


def test_an_agent_that_only_talks_forfeits():
    (episode,) = episodes(run(guess_task(), mock(lambda _: say("Hm.")), solver=agent()))
    assert (episode.ending, len(episode.rejections)) == ("invalid_actions", 3)


def test_a_solver_that_stops_by_itself_has_refused():
    assert episodes(run(guess_task(), mock([say("No.")]), solver=generate()))[0].ending == "refused"


@solver
def calls_the_tools_itself():
    async def solve(state, generate):
        above, submit = await episode_tools().tools()
        await submit(number=12 if (await above(number=11)).startswith("Yes") else 1)
        return state

    return solve


def test_a_custom_solver_may_call_the_tools_itself():
    assert episodes(run(guess_task(secret=12), solver=calls_the_tools_itself()))[0].ending == "solved"


@pytest.mark.parametrize(
    ("own", "cause"),
    [(lambda: react(), "never received"), (lambda: react(tools=[episode_tools()]), "named submit")],
)
def test_a_solver_without_the_tools_is_an_error(own, cause):
    log = run(guess_task(), mock(lambda _: call("submit", answer="12")), solver=own(), status="error", message_limit=9)
    assert cause in log.error.message
    assert not log.samples[0].scores


def test_the_recipe_adds_nothing_to_the_episodes_own_prompt():
    log = run(guess_task(), solver=agent())
    assert [message.text for message in log.samples[0].messages if message.role == "system"] == [
        episodes(log)[0].system
    ]
