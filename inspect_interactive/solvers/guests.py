"""The `human/` and `mcp/` model providers. Their replies come from a guest, so the mediator plays as for any model."""

from collections.abc import Mapping, Sequence
from contextvars import ContextVar
from typing import Protocol

from inspect_ai.model import ChatMessage, GenerateConfig, ModelAPI, ModelOutput, ModelUsage, get_model, modelapi
from inspect_ai.tool import ToolChoice, ToolInfo


class GuestLink(Protocol):
    """What an eval needs of a guest."""

    model: str

    async def wants(self, sample_id: str) -> bool:
        """Wait until the guest asks for this episode, or has left."""

    async def reply(self, messages: Sequence[ChatMessage]) -> ModelOutput:
        """Wait for the guest's next message."""

    def finish(self) -> None:
        """No episode is left."""


seated_guests: ContextVar[Mapping[str, GuestLink] | None] = ContextVar("seated_guests", default=None)
"""By model name."""


def is_guest(model: str) -> bool:
    return model.startswith(("human/", "mcp/"))


def current_guest() -> GuestLink | None:
    guests = seated_guests.get()
    return guests.get(str(get_model())) if guests else None


class _GuestAPI(ModelAPI):
    def connection_key(self) -> str:
        # One who thinks for an hour must not hold up the others.
        return self.model_name

    async def generate(
        self, input: list[ChatMessage], tools: list[ToolInfo], tool_choice: ToolChoice, config: GenerateConfig
    ) -> ModelOutput:
        guest = current_guest()
        if guest is None or guest.model.partition("/")[2] != self.model_name:
            raise RuntimeError(f"{self.model_name} is no model, and takes its seat through: inspect-interactive play")
        output = await guest.reply(input)
        output.usage = ModelUsage()
        return output


@modelapi(name="human")
class HumanAPI(_GuestAPI):
    """A person at the terminal or in a browser."""


@modelapi(name="mcp")
class McpAPI(_GuestAPI):
    """An agent that plays over MCP."""
