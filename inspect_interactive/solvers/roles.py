"""Model roles as services: judges, simulated users and the like."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import asdict
from typing import Any, TypeVar

from inspect_ai.model import (
    ChatMessage,
    ChatMessageSystem,
    ChatMessageUser,
    GenerateConfig,
    Model,
    ModelOutput,
    model_roles,
)
from inspect_ai.util import collect, message_limit, suspend_limits

from ..core.services import Service
from ..core.text import encodable
from ..services.judge.panel import Consultation, Prompt, Reply
from .conversation import STOPS, content_of, require_reply, seated

_STAND_INS = {"user": "judge"}

_Bound = TypeVar("_Bound")
_planned: ContextVar[Mapping[str, Sequence[str]] | None] = ContextVar("planned_roles", default=None)


def bound_models(role: str) -> list[Model]:
    """The models bound to a role; none if it is unbound."""
    bound = model_roles().get(role, [])
    return bound if isinstance(bound, list) else [bound]


def required_models(role: str) -> list[Model]:
    """Inspect would let the player's model stand in for a missing role, and so judge itself."""
    return _required(role, bound_models)


@contextmanager
def planned_roles(names: Mapping[str, Sequence[str]]) -> Iterator[None]:
    """Build tasks outside an eval as if these models were bound. It needs no key."""
    token = _planned.set(names)
    try:
        yield
    finally:
        _planned.reset(token)


def bound_names(role: str) -> list[str]:
    """The names of the models that are bound to a role, or planned for it."""
    planned = _planned.get()
    return [str(model) for model in bound_models(role)] if planned is None else list(planned.get(role, ()))


def required_names(role: str) -> list[str]:
    return _required(role, bound_names)


def _required(role: str, bound: Callable[[str], list[_Bound]]) -> list[_Bound]:
    models = bound(role)
    if not models and role in _STAND_INS:
        return _required(_STAND_INS[role], bound)
    if not models:
        raise ValueError(f"This task needs a model as {role}. Add: --model-role {role}=PROVIDER/MODEL")
    return models


@contextmanager
def outside_limits() -> Iterator[None]:
    """Calls in this block are not charged to the player."""
    with suspend_limits(), message_limit(None):
        yield


def role_service(models: Sequence[Model]) -> Service:
    """The service through which an environment's `Panel` consults a role's models."""

    async def service(request: Consultation) -> list[dict[str, Any]]:
        asked = models if request.models is None else [models[index] for index in request.models]
        # Unseated, `scripted/NAME` raises; it would otherwise reply with the player's next move.
        with outside_limits(), seated(None):
            calls = [_consult(model, request.prompt) for model in asked]
            replies = await collect(*calls) if len(calls) > 1 else [await calls[0]]
        return [asdict(reply) for reply in replies]

    return service


def prompt_messages(prompt: Prompt) -> list[ChatMessage]:
    """The messages that a judge gets."""
    return [
        ChatMessageSystem(content=prompt.instructions),
        ChatMessageUser(content=content_of(prompt.message, prompt.images)),
    ]


def reply_of(model: Model, output: ModelOutput) -> Reply:
    """An output as the record keeps it."""
    require_reply(model, output)
    stop = output.stop_reason if output.stop_reason in STOPS else "complete"
    return Reply(str(model), encodable(output.message.text), stop, output.usage.total_tokens if output.usage else 0)


async def _consult(model: Model, prompt: Prompt) -> Reply:
    own = model.config
    config = GenerateConfig(temperature=own.temperature or 0.0, fail_on_refusal=bool(own.fail_on_refusal))
    return reply_of(model, await model.generate(prompt_messages(prompt), config=config))
