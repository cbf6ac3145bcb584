"""The same episodes through our mediator, Inspect's bare loop and `react()`, with a model that costs nothing."""

import gc
import tempfile
import threading
import time
from contextlib import contextmanager
from dataclasses import dataclass
from functools import partial
from typing import Any
from unittest.mock import patch

import anyio.to_thread
from inspect_ai import Task, eval
from inspect_ai.agent import react
from inspect_ai.dataset import Sample
from inspect_ai.model import ModelAPI, ModelOutput, ModelUsage, execute_tools, get_model, modelapi
from inspect_ai.scorer import Score, mean, scorer
from inspect_ai.solver import solver
from inspect_ai.tool import ToolDef, ToolSource
from inspect_ai.util import store

from inspect_interactive.core.episode import STORE_KEY, load_episode
from inspect_interactive.core.offload import Recurring
from inspect_interactive.solvers.conversation import tool_info

SHORT_PROOFS = {"track": "identify,derive,certify,logic", "level": "1,2,3,4,5", "perturb": "none"}
"""Episodes of few turns, in which the loop and not the scripted player's search takes the time."""
SCRIPTS = {}
"""The episode that each sample replays, by its id."""


@modelapi(name="replayed")
class Replayed(ModelAPI):
    """Repeats recorded actions. The model's name is its latency in seconds."""

    def max_connections(self):
        return 1000

    async def generate(self, input, tools, tool_choice, config):
        await anyio.sleep(float(self.model_name))
        turn = sum(message.role == "assistant" for message in input)
        action = SCRIPTS[store().get("script")].turns[turn].action
        output = ModelOutput.for_tool_call("replayed", action.name, action.args, tool_call_id=f"call_{turn}")
        output.usage = ModelUsage(input_tokens=1, output_tokens=1, total_tokens=2)
        return output


@dataclass
class Timing:
    cpu: float
    wall: float
    judge: float
    """The part of `cpu` that environments and posteriors took."""
    turns: int


def record(task, player="reference"):
    """Let a scripted player play, and keep its episodes to replay."""
    with tempfile.TemporaryDirectory() as folder:
        (log,) = eval(task, model=f"scripted/{player}", log_dir=folder, display="log")
        SCRIPTS.clear()
        SCRIPTS.update({sample.id: load_episode(sample.store[STORE_KEY]) for sample in log.samples})


def timed(task, latency=0.0, **eval_args):
    task.setup = [name_script(), *([task.setup] if task.setup else [])]
    with tempfile.TemporaryDirectory() as folder, _judge_clock() as judge:
        gc.collect()
        cpu, wall = time.process_time(), time.perf_counter()
        (log,) = eval(task, model=f"replayed/{latency}", log_dir=folder, display="log", **eval_args)
        cpu, wall = time.process_time() - cpu, time.perf_counter() - wall
        if log.status != "success":
            raise RuntimeError(log.error.traceback)
        turns = log.stats.model_usage[f"replayed/{latency}"].input_tokens
        if turns != sum(len(episode.turns) for episode in SCRIPTS.values()):
            raise RuntimeError("The loops did not play the same number of turns.")
        return Timing(cpu, wall, sum(judge), turns)


@contextmanager
def _judge_clock():
    """Times the computations of environments and posteriors. Handing them to a thread counts as our loop."""
    spent, run_sync, run_timed, clocking = [], anyio.to_thread.run_sync, Recurring._timed, threading.local()

    def clocked(work, *args):
        if getattr(clocking, "already", False):
            return work(*args)
        clocking.already, started = True, time.thread_time()
        try:
            return work(*args)
        finally:
            spent.append(time.thread_time() - started)
            clocking.already = False

    async def in_a_thread(work, *args, **options):
        ours = getattr(work, "__module__", "").startswith("inspect_interactive")
        return await run_sync(partial(clocked, work) if ours else work, *args, **options)

    with (
        patch.object(anyio.to_thread, "run_sync", in_a_thread),
        patch.object(Recurring, "_timed", lambda *args: clocked(run_timed, *args)),
    ):
        yield spent


def bare_task():
    return _canned_task(bare_loop())


def react_task():
    async def unfinished(state):
        return sum(message.role == "assistant" for message in state.messages) < len(
            SCRIPTS[store().get("script")].turns
        )

    return _canned_task(react(prompt=None, tools=[CannedTools()], submit=False, on_continue=unfinished))


def _canned_task(loop):
    samples = [Sample(episode.prompt, id=key) for key, episode in SCRIPTS.items()]
    return Task(samples, solver=loop, scorer=constant())


class CannedTools(ToolSource):
    """The episode's tools, which return the recorded replies."""

    def __init__(self):
        self.made = {}

    async def tools(self):
        key = store().get("script")
        if key not in self.made:
            replies = iter([turn.shown for turn in SCRIPTS[key].turns])
            self.made[key] = [_canned_tool(tool_info(spec), replies) for spec in SCRIPTS[key].brief.actions]
        return self.made[key]


def _canned_tool(info, replies):
    async def execute(**kwargs: Any):
        return next(replies)

    return ToolDef(execute, info.name, info.description, info.parameters).as_tool()


@solver
def name_script():
    async def solve(state, generate):
        state.store.set("script", state.sample_id)
        return state

    return solve


@solver
def bare_loop():
    async def solve(state, generate):
        model, tools = get_model(), await CannedTools().tools()
        for _ in SCRIPTS[state.sample_id].turns:
            state.output = await model.generate(state.messages, tools)
            state.messages.append(state.output.message)
            state.messages.extend((await execute_tools(state.messages, tools)).messages)
        return state

    return solve


@scorer(metrics=[mean()])
def constant():
    async def score(state, target):
        return Score(value=1)

    return score
