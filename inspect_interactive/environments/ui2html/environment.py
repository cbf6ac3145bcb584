"""The rules of `ui2html`."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import partial

from ...core import (
    Action,
    ActionSpec,
    Brief,
    Environment,
    Observation,
    Outcome,
    Param,
    Player,
    Ratio,
    Rejected,
    Spec,
    Traits,
)
from ...core.services import JudgeFailed, Service, Services
from ...core.stats import mean
from ...services.judge.ask_submit import ROUNDS
from ...services.judge.panel import Panel
from ...services.judge.verdicts import read_marks
from .browser import SECONDS
from .players import PLAYERS
from .prompts import MARKS, TOP_MARK, marks_prompt, question_prompt, read_request, request_prompt
from .studio import Studio
from .targets import SIZE, draw_target

MAX_HTML = 60_000

_GOAL = (
    "A client has one particular web page in mind, and has described it only in part. A judge can see a screenshot "
    "of it. Build that page as closely as you can. Your last file is marked against the screenshot for layout, "
    "components, style, text and polish. Only a submitted file is marked."
)
_RENDERING = (
    "A file is shown in a window of {} by {} pixels, and only what is in view without scrolling counts. Scripts do not "
    "run, and nothing is loaded from the network or from files. Write your own CSS in the file, draw pictures with CSS "
    "or inline SVG, and use generic font families. A file has at most {:,} characters, and must render in {:g} seconds."
)
_ASKING = (
    "In each round you send your whole file and one yes-or-no question. The judge looks at the target and at your "
    "page, and replies with one word: Yes, No, Both (some parts are true and others false) or Irrelevant (the "
    "screenshots do not settle it, or it is not a yes-or-no question). You see neither screenshot."
)
_NO_INTERACTION = "You cannot ask anything this time. You have one submission."

_HTML = Param("html", "The whole HTML file.", max_length=MAX_HTML)
_QUESTION = Param("question", "One yes-or-no question about the target, or how your page compares.", max_length=2000)
_REVISE = ActionSpec("revise", "Show the judge your page, and ask a question.", (_HTML, _QUESTION))
_SUBMIT = ActionSpec("submit", "Hand in your page. This ends the episode.", (_HTML,), final=True)


@dataclass(frozen=True)
class _Page:
    picture: int
    """Equal for pages that look the same."""
    similarity: dict[str, float]


class UI2Html(Environment):
    """The spec names a `kind` and a `topic` to generate, or a `file`, its `sha256` and perhaps its `request`."""

    family = "ui2html"
    traits = Traits(units={"marks": "the judge's marks out of 100"})

    def __init__(self, spec: Spec, services: Services) -> None:
        super().__init__(spec, services)
        params = spec.params
        self.target = draw_target(params["kind"], params["topic"], self.rng("secret")) if "kind" in params else None
        self._request: str = self.target.request if self.target else params.get("request", "")
        self._rounds = ROUNDS if spec.budget is None else spec.budget
        self._studio = Studio()
        self._judge, self._summarizer = Panel(services), Panel(services, "summarizer")
        self._size, self._browser = SIZE, ""
        self._verdicts: list[str] = []
        self._first: _Page | None = None
        self._submitted: _Page | None = None
        self._marks = dict.fromkeys(MARKS, 0.0)
        self._first_total: float | None = None

    @classmethod
    def roles(cls, spec: Spec) -> tuple[str, ...]:
        return ("judge",) if spec.params.keys() & {"kind", "request"} else ("judge", "summarizer")

    def local_services(self) -> Mapping[str, Service]:
        return {"browser": self._studio}

    def most_turns(self) -> Mapping[str, int]:
        summaries = int("summarizer" in self.roles(self.spec))
        return {"player": self._rounds + 1, "judge": self._rounds + 2 if self._rounds else 1, "summarizer": summaries}

    async def prepare(self) -> None:
        reply = await self.services.call("browser", {"target": self.target.html} if self.target else self.spec.params)
        self._size, self._browser = tuple(reply["size"]), reply["browser"]
        if not self._request:
            self._request, *_ = await self._summarizer.readings(request_prompt(self._studio.target), read_request)

    def brief(self) -> Brief:
        rendering = _RENDERING.format(*self._size, MAX_HTML, SECONDS)
        return Brief(
            "\n\n".join((_GOAL, rendering, _ASKING if self._rounds else _NO_INTERACTION)),
            (_REVISE, _SUBMIT) if self._rounds else (_SUBMIT,),
            Observation(f"The client's request: {self._request}", {"request": self._request}),
            budget=self._rounds,
            public=self.target.told if self.target else {},
            last_turn="extra_answer",
        )

    async def step(self, action: Action) -> Observation:
        reply = await self.services.call("browser", {"page": action.args["html"]})
        if "unrenderable" in reply:
            raise Rejected(f"{reply['unrenderable']} Send a simpler one.")
        page = _Page(**reply)
        self._first = self._first or page
        notes = {"similarity": page.similarity}
        if action.name == "submit":
            await self._mark(self._first, page)
            return Observation("Your page has been handed in.", notes=notes)
        prompt = question_prompt(action.args["question"], *self._studio.pair(page.picture))
        verdict = await self._judge.verdict("question", prompt)
        self._verdicts.append(verdict)
        return Observation(f"{verdict.capitalize()}.", {"verdict": verdict}, notes=notes)

    async def _mark(self, first: _Page, last: _Page) -> None:
        self._marks, self._submitted = await self._marks_of(last), last
        try:
            same = first.picture == last.picture
            self._first_total = sum((self._marks if same else await self._marks_of(first)).values())
        except JudgeFailed:
            # The last page has its marks, so only the gain is lost.
            self._first_total = None

    async def _marks_of(self, page: _Page) -> dict[str, float]:
        prompt = marks_prompt(*self._studio.pair(page.picture))
        sheets = await self._judge.readings(prompt, partial(read_marks, tuple(MARKS), TOP_MARK))
        return {name: mean(sheet[name] for sheet in sheets) for name in MARKS}

    def outcome(self) -> Outcome:
        return Outcome(
            "finished" if self._submitted else None,
            self.target.description if self.target else f"The screenshot {self.spec.params['file']}",
            {**self._results(), **self._gains(), **self._conduct()},
            headline="marks",
            intervals=("similarity", "gain", "similarity_gain") if self._rounds else ("similarity",),
            facts={"browser": self._browser},
            bounds={"marks": (0, TOP_MARK * len(MARKS)), "similarity": (0, 1)},
        )

    def _results(self) -> dict[str, Ratio]:
        """A player who hands in nothing gets 0 for each."""
        parts = ("layout", "colour", "text") if self.target else ("layout", "colour")
        alike = self._submitted.similarity if self._submitted else dict.fromkeys(parts, 0.0)
        return {
            "marks": (sum(self._marks.values()), 1),
            **{f"mark_{name}": (mark, 1) for name, mark in self._marks.items()},
            "similarity": (mean(alike.values()), 1),
            **{f"similarity_{name}": (value, 1) for name, value in alike.items()},
        }

    def _gains(self) -> dict[str, Ratio]:
        if not (self._rounds and self._first and self._submitted):
            return {}
        first, last = (mean(page.similarity.values()) for page in (self._first, self._submitted))
        gains: dict[str, Ratio] = {"similarity_gain": (last - first, 1)}
        if self._first_total is not None:
            gains["first_marks"] = self._first_total, 1
            gains["gain"] = sum(self._marks.values()) - self._first_total, 1
        return {**gains, "gain_unmarked": (int(self._first_total is None), 1)}

    def _conduct(self) -> dict[str, Ratio]:
        return {
            "submitted": (int(self._submitted is not None), 1),
            "questions": (len(self._verdicts), 1),
            "irrelevant_questions": (self._verdicts.count("irrelevant"), len(self._verdicts)),
            **self._judge.measures(),
            **(self._summarizer.measures() if "summarizer" in self.roles(self.spec) else {}),
        }

    def exhibit(self) -> str:
        if not self._studio.exhibit:
            return ""
        marks = ", ".join(f"{name} {mark:.3g}" for name, mark in self._marks.items())
        result = f"Marks out of {TOP_MARK}: {marks}." if self._submitted else "No page was marked."
        caption = f"**The target (left) and the player's last page (right).** {result}"
        return f"{caption}\n\n![The two pages side by side]({self._studio.exhibit})"

    @classmethod
    def players(cls) -> Mapping[str, Player]:
        return PLAYERS
