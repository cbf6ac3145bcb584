"""One call to a model, sorted by whose fault a failure is. The model's is an output; the provider's raises."""

import re
from collections.abc import Sequence
from typing import Literal

import anyio
from inspect_ai.event import ModelEvent
from inspect_ai.log import transcript
from inspect_ai.model import ChatMessage, GenerateConfig, Model, ModelOutput, get_model
from inspect_ai.tool import ToolChoice, ToolInfo
from inspect_ai.util import suspend_limits

from .current import sample_scope

STOPS: dict[str, Literal["truncated", "refused", "overflow"]] = {
    "max_tokens": "truncated",
    "content_filter": "refused",
    "model_length": "overflow",
}
RETRIES = 4
"""Of an outage that arrives as a reply, unless `max_retries` is set."""
FIRST_WAIT, LONGEST_WAIT = 1.0, 60.0

# Inspect puts these words in Gemini's mouth for MALFORMED_FUNCTION_CALL, and leaves no other sign of it.
_MALFORMED_CALL = "I seem to have had trouble calling a function"
# Python's JSON reader raises this inside the provider, so the reply is lost.
_TOO_MANY_DIGITS = "for integer string conversion"
_OVERFLOW = re.compile(
    r"maximum context length|maximum model length|context length is only"  # OpenRouter, vLLM
    r"|exceeds? (the )?(available |model's )?context (size|window|length)|exceed_context_size"  # llama.cpp
    r"|longer than the (model's )?context length|prompt is too long",  # SGLang, Ollama, Anthropic behind a router
    re.IGNORECASE,
)
_WINDOW = re.compile(r"context length is (?:only )?(\d+)")
_RESERVED = re.compile(r"(\d+) (?:in the output|in the completion|output tokens)|is too large: (\d+)")


async def reply_from(
    model: Model,
    messages: list[ChatMessage],
    tools: Sequence[ToolInfo] = (),
    tool_choice: ToolChoice | None = None,
    config: GenerateConfig | None = None,
) -> ModelOutput:
    """The model's reply. An outage is retried and then raises, which makes it a sample error."""
    config = config or GenerateConfig()
    failures = 0
    while True:
        try:
            output = await model.generate(messages, tools, tool_choice, config)
        except Exception as error:
            if (fault := _models_fault(model, error)) is None:
                raise
            return fault
        if not is_outage(output):
            return output
        failures += 1
        await wait_to_retry(model, output, failures)
        # Inspect has cached the outage.
        config = config.merge(GenerateConfig(cache=False))


def is_outage(output: ModelOutput) -> bool:
    """Whether the provider gave up, though it answered with HTTP 200. Whatever text or calls came are not a move."""
    if output.empty:
        return True
    if output.stop_reason in STOPS:
        return False
    # Inspect turns `error`, `abort`, `OTHER` and the like into "unknown". Providers that run a model in this process,
    # such as hf, never set a reason.
    unexplained = output.stop_reason == "unknown" and "stop_reason" in output.choices[0].model_fields_set
    return bool(output.error) or (unexplained and _MALFORMED_CALL not in output.message.text)


async def wait_to_retry(model: Model, outage: ModelOutput, failures: int) -> None:
    """Back off after so many outages in a row, or raise if no retry is left."""
    retries = eval_config().max_retries if model.config.max_retries is None else model.config.max_retries
    if failures > (RETRIES if retries is None else retries):
        cause = outage.error or ("it held no choices" if outage.empty else "its finish reason was an error or unknown")
        raise RuntimeError(f"{model} returned no reply in {failures} attempt(s): {cause}")
    with suspend_limits():
        await anyio.sleep(min(FIRST_WAIT * 2 ** (failures - 1), LONGEST_WAIT))


def eval_config() -> GenerateConfig:
    """The eval's settings, as far as Inspect shows them.

    The evaluated model has those of the command line. Its latest call adds those of the `Task`, and those that
    `eval()` was given beside a `Model` object.
    """
    if not sample_scope.get():
        return GenerateConfig()
    player = get_model()
    event = transcript().history.find_last(
        lambda event: isinstance(event, ModelEvent) and (event.model, event.role) == (str(player), None)
    )
    return event.config if isinstance(event, ModelEvent) else player.config


def _models_fault(model: Model, error: Exception) -> ModelOutput | None:
    """The output that an exception stands for, if the provider did its part."""
    # Inspect's wrapper quotes the request, and with it the model's own words.
    cause = error.__cause__ or error
    words = str(getattr(cause, "message", cause))
    if isinstance(cause, ValueError) and _TOO_MANY_DIGITS in words:
        return ModelOutput.from_content(str(model), "(a call with a number of thousands of digits)", "max_tokens")
    if _OVERFLOW.search(words) and not _leaves_no_room(words):
        return ModelOutput.from_content(str(model), words, "model_length")
    return None


def _leaves_no_room(refusal: str) -> bool:
    """Whether `max_tokens` alone fills the window: a wrong setting, under which no model could have played."""
    window, reserved = _WINDOW.search(refusal), _RESERVED.search(refusal)
    return bool(window and reserved and int(reserved[1] or reserved[2]) >= int(window[1]))
