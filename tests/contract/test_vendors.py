"""Our schemas and messages, through Inspect's real providers, against the rules of OpenAI, Anthropic and Google."""

import json
from dataclasses import replace

import anyio
import pytest
from inspect_ai.model import ChatMessageAssistant, ChatMessageUser
from inspect_ai.tool import ToolCall

from inspect_interactive.core import ActionSpec, Param
from inspect_interactive.core.checker import schema_problems
from inspect_interactive.core.instance import Instance
from inspect_interactive.core.text import data_uri
from inspect_interactive.environments.deduction.game import load_game
from inspect_interactive.environments.deduction.registry import all_games
from inspect_interactive.environments.deduction.telling import Telling
from inspect_interactive.environments.deduction.words import DOMAINS, PLAIN
from inspect_interactive.environments.ui2html.prompts import marks_prompt
from inspect_interactive.solvers.conversation import tool_info
from inspect_interactive.solvers.roles import prompt_messages
from inspect_interactive.tasks._build import interactive_task
from tests.support.cases import CASES, sound_sample
from tests.support.running import CASES as FILES
from tests.support.running import episodes, run
from tests.support.toy import Guess
from tests.support.vendors import VENDORS, vendor_serving

PICTURE = data_uri((FILES / "pages" / "blue.png").read_bytes())
ABOVE, SUBMIT = ("above", {"number": 8}), ("submit", {"number": 12})

REJECTED = [
    {},
    {"text": "\n\n"},
    {"stop": "filter"},
    {"thought": "Let me see.", "stop": "cut"},
    {"text": "I will", "calls": [SUBMIT], "stop": "cut"},
    {"calls": [("functions.above please", {})]},
    {"calls": [("default_api:guess", {})]},
    {"calls": [("above", {"number": -1}), SUBMIT]},
    {"text": "Half an emoji: \ud83d"},
]
PLAYED = [
    {"thought": "Hm.", "text": " ", "calls": [ABOVE, SUBMIT]},
    *({"calls": [("above", {"number": number})]} for number in (16, 12, 10, 11)),
]


class Gallery(Guess):
    """Every reply has a picture, and the fifth opens a new context."""

    family = "toy.gallery"
    steps = 0

    def brief(self):
        brief = super().brief()
        return replace(brief, opening=replace(brief.opening, images=(PICTURE,)), patience=len(REJECTED) + 1)

    async def step(self, action):
        self.steps += 1
        return replace(await super().step(action), images=(PICTURE,), fresh=self.steps == 5)


@pytest.fixture(params=VENDORS)
def vendor(request):
    return VENDORS[request.param]


def in_text(reply):
    lines = [f"ACTION: {name}(number={args.get('number')})" for name, args in reply.get("calls", ())]
    return {**reply, "calls": (), **({"text": "\n".join(lines)} if lines else {})}


def generate(vendor, *requests):
    async def send(model):
        async with model:
            return [await model.generate(messages, tools) for messages, tools in requests]

    with vendor_serving(vendor, [{"text": "Fine."}]) as server:
        assert {output.completion for output in anyio.run(send, vendor.model(server))} == {"Fine."}
    return server.requests


@pytest.mark.parametrize(("protocol", "condition"), [("tools", "revision"), ("text", "boundary")])
def test_whatever_a_model_sends_the_next_request_is_valid(vendor, protocol, condition):
    # The second reply is false, so the third action is held for the correction and must be sent again.
    held = PLAYED[2:3] if condition == "revision" else []
    replies = [*REJECTED, *PLAYED[:2], *held, *PLAYED[2:], {"calls": [SUBMIT]}]
    task = interactive_task([Instance(Gallery.make_spec(0, secret=12), "")], perturb=condition, protocol=protocol)
    with vendor_serving(vendor, replies if protocol == "tools" else map(in_text, replies)) as server:
        (episode,) = episodes(run(task, vendor.model(server), sample_id=task.dataset[1].id))
    assert (episode.ending, len(episode.rejections), len(episode.turns)) == ("solved", len(REJECTED), len(PLAYED) + 1)
    assert sum(event.kind == "turn" and event.correction is not None for event in episode.events) == len(held)
    with_pictures, fresh = (json.dumps(request).count("image/png") for request in server.requests[-2:])
    assert with_pictures > fresh == 1


@pytest.mark.parametrize("name", CASES)
def test_every_tasks_last_request_is_valid(vendor, name):
    sample = sound_sample(name)
    last = [event for event in sample.events if event.event == "model" and not event.role][-1]
    generate(vendor, (sample.messages[: len(last.input)], last.tools))


def test_a_judges_prompt_with_pictures_and_a_tool_without_parameters_are_valid(vendor):
    bare = [tool_info(ActionSpec("wait", "Do nothing."))]
    judged, _ = generate(vendor, (prompt_messages(marks_prompt(PICTURE, PICTURE)), []), ("Go.", bare))
    assert json.dumps(judged).count("image/png") == 2


def test_the_servers_refuse_a_call_without_its_result(vendor):
    unanswered = ChatMessageAssistant(content="So.", tool_calls=[ToolCall("call_0", *ABOVE)])
    with pytest.raises(Exception, match="Broken rules"):
        generate(vendor, ([ChatMessageUser(content="Go."), unanswered, ChatMessageUser(content="Again.")], []))


def test_every_deduction_game_has_valid_schemas():
    for index, entry in enumerate(all_games()):
        for domain in (PLAIN, DOMAINS[index % len(DOMAINS)]):
            assert list(schema_problems(Telling(load_game(entry.id, 1), domain).actions())) == [], entry.id


@pytest.mark.parametrize(
    "action",
    [
        ActionSpec("ask me", "Ask."),
        ActionSpec("ask", "Ask. " * 300),
        ActionSpec("ask", "Ask.", (Param("größe", "Size."),)),
        ActionSpec("ask", "Ask.", (Param("size", "Size.", choices=('a 5" disk',)),)),
        ActionSpec("ask", "Ask.", (Param("size", "Size.", choices=("", "big")),)),
        ActionSpec("ask", "Ask.", (Param("size", "Size.", choices=tuple(map(str, range(1001)))),)),
    ],
    ids=range(6),
)
def test_the_checker_refuses_what_a_vendor_does(action):
    assert list(schema_problems((action,)))
    with pytest.raises(Exception, match="Broken rules"):
        for vendor in VENDORS.values():
            generate(vendor, ("Go.", [tool_info(action)]))
