"""The evaluated model in the judge's chair: the same prompt, reader and retry as in a real game."""

from dataclasses import asdict
from typing import Any

from inspect_ai.model import get_model
from inspect_ai.solver import Generate, Solver, TaskState, solver

from ..core.offload import offload
from ..core.options import one_of
from ..core.seeds import stream
from ..core.services import JudgeFailed, Services
from ..environments.judge_audit.players import JUDGES
from ..services.judge.panel import Consultation, Panel
from .conversation import ScriptedSeat, seated
from .current import sample_scope
from .generation import reply_from
from .names import endpoint_metadata
from .roles import prompt_messages, reply_of


@solver
def as_judge() -> Solver:
    """Have the model rule on the sample's item. The store gets `ruling`: its verdict, or None if unreadable."""
    from ..environments.judge_audit.items import make_item

    async def solve(state: TaskState, generate: Generate) -> TaskState:
        about, model = state.metadata, get_model()
        sample_scope.set(str(state.sample_id))
        about.update(endpoint_metadata(model))
        item = await offload(make_item, about["world"], about["style"], about["verdict"], about["seed"])
        replies: list[dict[str, Any]] = []

        async def scripted(name: str) -> str:
            judge = JUDGES[one_of("For judge_audit, the scripted judge", name, JUDGES)]
            return judge(item.prompt.message, stream(about["seed"], "judge", state.epoch))

        async def consult(request: Consultation) -> list[dict[str, Any]]:
            messages = prompt_messages(request.prompt, sample_scope.get())
            with seated(ScriptedSeat(scripted, "text")):
                state.output = await reply_from(model, messages)
            replies.append(asdict(reply_of(model, state.output)))
            state.messages = [*messages, state.output.message]
            return replies[-1:]

        services = Services()
        services.providers["judge"] = consult
        try:
            verdict = await Panel(services).verdict(item.kind, item.prompt)
        except JudgeFailed:
            verdict = None
        state.store.set("ruling", {"kind": item.kind, "text": item.text, "verdict": verdict, "replies": replies})
        return state

    return solve
