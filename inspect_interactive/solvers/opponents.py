"""Models in the other seats, bound with `--model-role opponent=a,b`."""

from collections.abc import Sequence
from typing import Any

from inspect_ai.model import Model

from ..core.actions import Action
from ..core.environment import Environment, Spec
from ..core.episode import Protocol, dump
from ..core.game import SeatRequest
from ..core.offload import offload
from ..core.scripted import find_player
from ..core.seeds import stream
from ..core.services import Service
from .conversation import Conversation, ScriptedSeat, seated
from .current import sample_scope
from .roles import RoleCalls, outside_limits


def opponent_service(
    models: Sequence[Model], calls: RoleCalls, family: type[Environment], spec: Spec, protocol: Protocol
) -> Service:
    """Each seat has a conversation of its own, so none sees another's reasoning."""
    conversations: dict[int, Conversation] = {}
    requests = 0

    async def service(request: SeatRequest) -> dict[str, Any]:
        nonlocal requests
        requests += 1
        if request.seat not in conversations:
            scope = f"{sample_scope.get()}/seat {request.seat}"
            conversations[request.seat] = Conversation([], request.view.brief.actions, protocol, scope)
        conversation = conversations[request.seat]
        conversation.tell(request.feedback)

        async def choose(name: str) -> Action:
            return await offload(find_player(family, name), request.view, stream(spec.seed, "seat", requests))

        model = models[request.model]
        with outside_limits(), seated(ScriptedSeat(choose, protocol)):
            output, message = await conversation.ask(model, config=calls.config_for(model))
        calls.charge(output)
        if message.stop == "overflow":
            raise RuntimeError(f"The context of the opponent {model} is full.")
        return {**dump(message), "protocol": protocol}

    return service
