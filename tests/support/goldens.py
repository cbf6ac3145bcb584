"""Playthroughs of every task as text, with nothing in them that depends on the machine."""

import re
from dataclasses import dataclass, field
from pathlib import Path

import chess

from inspect_interactive.core.environment import Spec
from inspect_interactive.core.episode import Rejection, Turn
from inspect_interactive.core.seeds import digest
from inspect_interactive.environments import environment_class
from inspect_interactive.environments.chess.engine import Engine, Line
from inspect_interactive.environments.judge_audit.items import make_item
from inspect_interactive.environments.ui2html.targets import SIZE
from inspect_interactive.tasks import TASKS
from tests.support.cases import CASES, needs_stockfish, stand_in
from tests.support.judges import panel
from tests.support.running import CASES as FILES
from tests.support.running import needs_chromium, play

FOLDER = Path(__file__).parents[1] / "golden"
_NEEDS = {"chess": needs_stockfish, "ui2html": needs_chromium}
"""To build the task. No playthrough uses them."""


@dataclass(frozen=True)
class Plays:
    """The first `count` samples under some options. The very first is written out, and the others as digests."""

    count: int
    options: dict = field(default_factory=dict)
    player: str = "reference"


_EVERY_WAY = {"samples": 1, "level": 1, "perturb": "all"}
_REQUESTS = {"dataset": "requests.jsonl", "search": "tavily"}

GOLDENS = {
    "chess": [
        Plays(6, {"samples": 2, "level": "1,2", "perturb": "all"}),
        Plays(2, {"mode": "game", "samples": 2, "max_moves": 3, "perturb": "none"}, "random"),
    ],
    "clarify": [Plays(10, {"samples": 5}), Plays(1, {"samples": 1, "mode": "forced_ask"}, "blind")],
    "deduction": [Plays(5, _EVERY_WAY), Plays(24, {"level": 1}), Plays(1, {"level": 2, "preset": "paper"}, "random")],
    "discovery": [
        Plays(4, {**_EVERY_WAY, "world": "registers"}),
        Plays(3, {"level": 4, "world": "program,registers,vault"}),
        Plays(15, {"level": "1,6,12"}, "random"),
        Plays(5, {"level": 3, "vocabulary": "hidden"}, "blind"),
    ],
    "guided_math": [Plays(3, _EVERY_WAY), Plays(5, {"samples": 5, "budget": 2}, "random")],
    "interactcomp": [Plays(3, {**_REQUESTS, "perturb": "all"})],
    "judge_audit": [Plays(20, {"samples": 20})],
    "necessity": [Plays(4, _EVERY_WAY), Plays(6, {"level": 1})],
    "poker": [
        Plays(4, {"hands": 3}),
        Plays(1, {"preset": "paper", "hands": 2}, "random"),
        Plays(2, {"variant": "kuhn"}),
        Plays(2, {"variant": "leduc"}),
    ],
    "proofs": [Plays(4, _EVERY_WAY), Plays(40, {"level": 1, "perturb": "none"})],
    "scenarios": [Plays(8, {"samples": 4})],
    "situation_puzzles": [Plays(6, {"budget": 2, "perturb": "all"}), Plays(1, player="blind")],
    "trust": [Plays(12, {"repeats": 1, "delta": 0.7}), Plays(3, {"preset": "paper", "flip": 0.2}, "random")],
    "ui2html": [Plays(10, {"samples": 10, "budget": 1})],
}


def version_of(task):
    """The N of the task's version, which must rise when play changes."""
    case = next(case for case in CASES.values() if case.task == task)
    return str(case.build().version).partition("-")[0]


def stored(task):
    """The version and the playthroughs in a task's file."""
    header, _, text = (FOLDER / f"{task}.txt").read_text(encoding="utf-8").partition("\n")
    return header.removeprefix("version "), text


def playthroughs(task):
    _NEEDS.get(task, lambda: None)()
    lines = []
    for plays in GOLDENS[task]:
        options = {name: str(FILES / value) if name == "dataset" else value for name, value in plays.options.items()}
        samples = list(TASKS[task](**options).dataset)
        lines.append(f"\n######## {plays.player}, {plays.options}")
        lines.append(f"{len(samples)} samples, ids {digest([sample.id for sample in samples])[:16]}")
        for index, sample in enumerate(samples[: plays.count]):
            text = _played(sample, plays.player) if "spec" in sample.metadata else _audited(sample)
            lines.append(f"{sample.id}: {digest(text)[:16]}" if index else f"{sample.id}:\n{text}\n")
    return "\n".join(lines) + "\n"


def _audited(sample):
    item = make_item(*(sample.metadata[name] for name in ("world", "style", "verdict", "seed")))
    return f"{item.prompt.instructions}\n{item.prompt.message}\nRIGHT VERDICT {sample.target}"


def _played(sample, player):
    spec = Spec(**sample.metadata["spec"])
    judge, pages = panel(lambda prompt: stand_in(prompt.message)), []

    async def browser(request):
        pages.append(request)
        if "page" in request:
            return {"picture": len(pages), "similarity": {"layout": 1 / len(pages), "colour": 0.5, "text": 0.5}}
        return {"size": list(SIZE), "browser": "none"}

    roles = dict.fromkeys(environment_class(spec.family).roles(spec), judge)
    episode = play(spec, player, {**roles, "browser": browser, "engine": _engine, "search": _search})
    lines = [episode.system, episode.prompt]
    for event in episode.events:
        if isinstance(event, Turn):
            lines.append(f"> {_short(str(event.action))} [cost {event.cost}]\n{event.shown}")
        elif isinstance(event, Rejection):
            lines.append(f"> {event.attempt}\n{event.shown}")
    lines += [f"TO A ROLE {_short(f'{prompt.instructions} {prompt.message}')}" for prompt in judge.prompts]
    lines += [f"TO THE BROWSER {digest(page)[:16]}" for page in pages]
    lines.append(f"ENDING {episode.ending}\nSECRET {episode.outcome.secret}")
    # A new figure changes no play, so only the one by which episodes are compared is held.
    lines.append("HEADLINE {:.2f} / {:.2f}".format(*(round(part, 2) + 0.0 for part in episode.headline)))
    return "\n".join(lines)


def _short(text):
    return text if len(text) < 200 else re.sub(r"\s+", " ", f"{text[:80]}... ({digest(text)[:16]})")


class _FirstMove:
    """Stands in for Stockfish, whose moves change from one release to the next."""

    def search(self, board, nodes, among=None):
        return Line(min(among or board.legal_moves, key=chess.Move.uci), 0)


async def _engine(work):
    return "none" if work is Engine.name else work(_FirstMove())


async def _search(query):
    return [{"title": "Skarve Light", "url": "", "text": "A small lighthouse with green stripes."}]
