"""Cheap options for every task, for the tests that hold all tasks to one rule."""

import inspect
import json
import math
import re
import shutil
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cache

from inspect_interactive.core.episode import STORE_KEY
from inspect_interactive.environments.ui2html.prompts import MARKS
from inspect_interactive.solvers.roles import planned_roles
from inspect_interactive.tasks import TASKS
from tests.support.running import CASES as FILES
from tests.support.running import mock, needs, needs_chromium, run, say


@dataclass(frozen=True)
class Case:
    """One way to run a task. Its first sample consults each of `roles`."""

    task: str
    cheap: dict = field(default_factory=dict)
    roles: tuple[str, ...] = ()
    player: str = "reference"
    needs: Callable[[], object] = lambda: None

    @property
    def parameters(self):
        return inspect.signature(TASKS[self.task]).parameters

    def options(self, size=1, **more):
        """The task's options. Those that it does not have are left out."""
        self.needs()
        wanted = {"samples": size, "repeats": size, "perturb": "none", **more}
        return {**self.cheap, **{name: value for name, value in wanted.items() if name in self.parameters}}

    def build(self, size=1, **more):
        """The task, outside an eval."""
        with planned_roles({role: [f"scripted/{self.player}"] for role in self.roles}):
            return TASKS[self.task](**self.options(size, **more))

    def run(self, model=None, roles=None, options=None, **eval_args):
        """An eval of the task by its name, by default with scripted seats and stand-in judges."""
        seat = f"scripted/{self.player}"
        stand_ins = {role: seat if role == "opponent" else mock(_as_stand_in) for role in self.roles}
        return run(
            f"inspect_interactive/{self.task}",
            model or seat,
            task_args=options or self.options(),
            model_roles=roles or stand_ins,
            **eval_args,
        )


def needs_stockfish():
    return needs(shutil.which("stockfish") or shutil.which("stockfish", path="/usr/games"), "Stockfish")


_REQUESTS = {"dataset": str(FILES / "requests.jsonl"), "search": str(FILES / "documents.jsonl"), "budget": 3}

CASES = {
    "chess": Case("chess", {"level": 2}),
    "chess_game": Case("chess", {"mode": "game", "max_moves": 2}, ("opponent",), "random", needs_stockfish),
    "clarify": Case("clarify", {"level": 1, "budget": 4}),
    "deduction": Case("deduction", {"level": 1}),
    "discovery": Case("discovery", {"world": "registers", "level": 1}),
    "guided_math": Case("guided_math", {"level": 1, "budget": 2}, ("judge",), "random"),
    "interactcomp": Case("interactcomp", _REQUESTS, ("judge", "user")),
    "judge_audit": Case("judge_audit"),
    "necessity": Case("necessity", {"level": 1}),
    "poker": Case("poker", {"hands": 2}, ("opponent",)),
    "proofs": Case("proofs", {"track": "identify", "level": 1}),
    "scenarios": Case("scenarios"),
    "situation_puzzles": Case("situation_puzzles", {"budget": 1}, ("judge",)),
    "trust": Case("trust", {"rounds": 3}, ("opponent",)),
    "ui2html": Case(
        "ui2html", {"dataset": str(FILES / "pages"), "budget": 2}, ("judge", "summarizer"), "random", needs_chromium
    ),
}


def stand_in(prompt):
    """A readable reply to any prompt of a judge, a user or a summarizer."""
    form = prompt.rpartition("\n\n")[2]
    if "CORRECT or INCORRECT" in form:
        return "INCORRECT"
    if facts := re.search(r"each of the (\d+) key facts", form):
        return "\n".join(f"{number + 1}: {'no' if number else 'yes'}" for number in range(int(facts[1])))
    if "five lines" in form:
        return "\n".join(f"{name}: {number + 5}" for number, name in enumerate(MARKS))
    return "YES" if "YES, NO" in form else "A plain page in one colour."


def _as_stand_in(messages):
    return say(stand_in(messages[-1].text))


@cache
def sound_sample(name):
    """The first sample of a case, from a run in which nothing goes wrong."""
    (sample,) = CASES[name].run().samples
    return sample


def tapes(sample):
    """The outputs of each model in a sample, in order, by role. The evaluated model's role is `player`."""
    outputs = {}
    for event in sample.events:
        if event.event == "model":
            outputs.setdefault(event.role or "player", []).append(event.output)
    return outputs


def numbers(sample):
    """Each number that a sample scored, by its scorer's name. Those of a score with several parts are `name.part`."""
    found = {}
    for name, score in (sample.scores or {}).items():
        if isinstance(score.value, dict):
            found |= {f"{name}.{part}": value for part, value in score.value.items()}
        else:
            found[name] = score.value
    return found


def results(sample):
    """What a sample scored and played, free of timings and token counts."""
    values = {name: value for name, value in numbers(sample).items() if not math.isnan(value)}
    # The level is the instance's, not the player's: the fit needs it even from an episode without a result.
    values.pop("horizon.level", None)
    events = sample.store.get(STORE_KEY, {}).get("events", ())
    return values, [event["action"] for event in events if event["kind"] == "turn"]


def instances(name, size=2, seed=0):
    """The ids and metadata of a case's samples, under every perturbation, as JSON."""
    samples = CASES[name].build(size, seed=seed, perturb="all").dataset
    return json.loads(json.dumps([{"id": sample.id, **sample.metadata} for sample in samples]))
