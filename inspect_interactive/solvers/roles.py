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
    ModelName,
    ModelOutput,
    get_model_info,
    model_roles,
)
from inspect_ai.util import collect, message_limit, suspend_limits

from ..core.services import Service
from ..core.text import encodable
from ..services.judge.panel import Consultation, JudgeReply, Prompt
from .contexts import context_mark
from .conversation import content_of, seated
from .current import sample_scope
from .generation import eval_config, reply_from
from .names import model_name
from .stop_reasons import STOPS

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
    """The models that are bound to a role, or planned for it, each named with its own settings."""
    planned = _planned.get()
    return [model_name(model) for model in bound_models(role)] if planned is None else list(planned.get(role, ()))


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


class RoleCalls:
    """The eval's settings for the calls of one sample's roles, which Inspect applies to the player alone.

    The roles share an allowance as large as the cost limit. It is not the player's, whose score must not depend on
    the price of its judge; to pass it is a sample error.
    """

    def __init__(self, cost_limit: float | None = None) -> None:
        self._allowance = cost_limit
        self._spent = 0.0

    def admit(self, models: Sequence[Model]) -> None:
        """Refuse a model that the cost limit cannot meter."""
        if self._allowance is None:
            return
        for model in models:
            if ModelName(model).api != "scripted" and not ((info := get_model_info(model)) and info.cost):
                raise ValueError(
                    f"--cost-limit needs a price for {model}, which plays the role {model.role}. "
                    "Give it with --model-cost-config, or with set_model_info()."
                )

    def config_for(self, model: Model) -> GenerateConfig:
        """The settings of a role's next call. Raises if the allowance is spent."""
        if self._allowance is not None and self._spent >= self._allowance:
            raise RuntimeError(
                f"The model roles have cost ${self._spent:.4f} in this sample, and the cost limit is "
                f"${self._allowance:.4f}. That is not the player's doing, so the sample has no score."
            )
        own, shared = model.config, eval_config()
        return GenerateConfig(
            attempt_timeout=own.attempt_timeout or shared.attempt_timeout,
            stream_idle_timeout=own.stream_idle_timeout or shared.stream_idle_timeout,
        )

    def charge(self, output: ModelOutput) -> None:
        self._spent += (output.usage and output.usage.total_cost) or 0.0


def role_service(models: Sequence[Model], calls: RoleCalls) -> Service:
    """The service through which an environment's `Panel` consults a role's models."""

    async def consult(index: int, prompt: Prompt) -> JudgeReply:
        model = models[index]
        # No temperature is added: many models refuse one, and Google warns against it for Gemini 3.
        config = calls.config_for(model).merge(GenerateConfig(fail_on_refusal=bool(model.config.fail_on_refusal)))
        output = await reply_from(model, prompt_messages(prompt, f"{sample_scope.get()}/{index}"), config=config)
        calls.charge(output)
        return reply_of(model, output)

    async def service(request: Consultation) -> list[dict[str, Any]]:
        asked = range(len(models)) if request.models is None else request.models
        # Unseated, `scripted/NAME` raises; it would otherwise reply with the player's next move.
        with outside_limits(), seated(None):
            pending = [consult(index, request.prompt) for index in asked]
            replies = await collect(*pending) if len(pending) > 1 else [await pending[0]]
        return [asdict(reply) for reply in replies]

    return service


def prompt_messages(prompt: Prompt, cache_scope: str = "") -> list[ChatMessage]:
    """The messages that a judge gets."""
    return [
        ChatMessageSystem(content=prompt.instructions),
        ChatMessageUser(content=content_of(prompt.message, prompt.images), metadata=context_mark(cache_scope)),
    ]


def reply_of(model: Model, output: ModelOutput) -> JudgeReply:
    """An output as the record keeps it."""
    stop = output.stop_reason if output.stop_reason in STOPS else "complete"
    return JudgeReply(
        str(model), encodable(output.message.text), stop, output.usage.total_tokens if output.usage else 0
    )
