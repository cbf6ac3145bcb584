"""InteractComp (Deng et al., arXiv 2510.24668): a request fits several things, and the user knows which is meant."""

from collections.abc import Mapping

from ...core import Action, ActionSpec, Brief, Environment, Observation, Outcome, Param, Player, Spec, Traits
from ...core.services import Services
from ...core.text import clip
from ...services.judge.panel import Panel
from ...services.search.modes import MODES, RESULT_LENGTH, Rounds
from .players import PLAYERS
from .prompts import grading_prompt, user_prompt

_SEARCH = ActionSpec("search", "Search for information.", (Param("query", "What to search for.", max_length=400),))
_ASK = ActionSpec(
    "ask",
    "Ask the user about the thing that they mean.",
    (Param("question", "One question that can be answered with yes or no.", max_length=1000),),
)
_GOAL = "A user has one particular thing in mind, and has described it in the request below. Name that thing."
_ON_ASKING = (
    'The user knows more about it than the request says, and replies only "Yes.", "No." or "I don\'t know." They '
    "do not remember earlier questions, so make each one complete. Ask about properties: you may not ask the user "
    "to confirm a candidate by name."
)
_USER_SAYS = {"yes": "Yes.", "no": "No.", "unknown": "I don't know."}


class InteractComp(Environment):
    """The service `search` takes a query, and returns a list of results with `title`, `url` and `text`."""

    family = "dialogue.interactcomp"
    traits = Traits(fixed_benchmark=True)

    def __init__(self, spec: Spec, services: Services) -> None:
        super().__init__(spec, services)
        self._rounds = Rounds(MODES[spec.params["mode"]], spec.budget)
        self._judge = Panel(services)
        self._user = Panel(services, "user")
        self._unknown = self._fruitless = 0
        self._correct: bool | None = None

    @classmethod
    def roles(cls, spec: Spec) -> tuple[str, ...]:
        return ("judge", "user") if MODES[spec.params["mode"]].asks else ("judge",)

    @classmethod
    def players(cls) -> Mapping[str, Player]:
        return PLAYERS

    def most_turns(self) -> Mapping[str, int]:
        turns = self._rounds.most_turns
        return {"player": turns, "judge": 1, **({"user": turns - 1} if self._rounds.mode.asks else {})}

    def brief(self) -> Brief:
        mode, params = self._rounds.mode, self.spec.params
        opening = f"Request: {params['question']}"
        if mode.shows_context:
            opening += f"\n\nAll that the user knows about it:\n{params['context']}"
        rules = f"{_GOAL}\n\n{_ON_ASKING}" if mode.asks else _GOAL
        return self._rounds.brief(rules, _SEARCH, _ASK, Observation(opening, {"request": params["question"]}))

    async def step(self, action: Action) -> Observation:
        self._rounds.check(action)
        if action.name == "search":
            reply = await self._search(action.args["query"])
        elif action.name == "ask":
            reply = await self._ask(action.args["question"])
        else:
            reply = await self._grade(action.args["answer"])
        self._rounds.record(action)
        return reply

    def outcome(self) -> Outcome:
        rounds, params = self._rounds, self.spec.params
        measures = self._judge.measures()
        if rounds.mode.asks:
            measures |= {"unknown_replies": (self._unknown, rounds.asks), **self._user.measures()}
        if rounds.mode.searches:
            measures["empty_searches"] = (self._fruitless, rounds.searches)
        return rounds.outcome(self._correct, f"{params['answer']}\n\n{params['context']}", measures)

    async def _search(self, query: str) -> Observation:
        results = await self.services.call("search", query)
        self._fruitless += not results
        titles = [clip(result["title"], 200) for result in results]
        blocks = [
            "\n".join(
                filter(None, (f"[{number}] {title}", clip(found["url"], 300), clip(found["text"], RESULT_LENGTH)))
            )
            for number, (title, found) in enumerate(zip(titles, results, strict=True), 1)
        ]
        return Observation("\n\n".join(blocks) or "Nothing was found.", {"titles": titles})

    async def _ask(self, question: str) -> Observation:
        verdict = await self._user.verdict("user", user_prompt(self.spec.params["context"], question))
        self._unknown += verdict == "unknown"
        return Observation(_USER_SAYS[verdict], {"verdict": verdict})

    async def _grade(self, answer: str) -> Observation:
        params = self.spec.params
        verdict = await self._judge.verdict("answer", grading_prompt(params["question"], params["answer"], answer))
        self._correct = verdict == "correct"
        return Observation(f"{verdict.capitalize()}.", {"verdict": verdict})
