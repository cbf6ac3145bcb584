"""Why a model stopped, read from its provider's own reply or error where Inspect's `stop_reason` does not tell."""

import json
import re
from typing import Any, Literal

from inspect_ai.model import GenerateConfig, ModelCall, ModelOutput, ModelUsage, StopReason

STOPS: dict[str, Literal["truncated", "refused", "overflow"]] = {
    "max_tokens": "truncated",
    "content_filter": "refused",
    "model_length": "overflow",
}

# Servers and routers pass on each backend's own word. Any word that is not here may name a failure.
_FINISHES: dict[StopReason, str] = {
    "stop": r"(stop|eos)(_sequence|_token|_word)?|end(_of)?_turn|completed?"
    r"|(unexpected_|malformed_|too_many_)?(tool|function)_(calls?|use)",
    "max_tokens": r"length|max_(\w+_)?tokens",
    "model_length": r"model_context_window_exceeded",
}
# Inspect puts these words in Gemini's mouth for MALFORMED_FUNCTION_CALL.
_MALFORMED_CALL = "I seem to have had trouble calling a function"
# Python's JSON reader raises this inside the provider, so the reply is lost.
_TOO_MANY_DIGITS = "for integer string conversion"
# Not llama.cpp's "Context size has been exceeded": that is a cache which all running requests have filled together.
_OVERFLOW = re.compile(
    r"maximum context length|maximum model length|context length (is|of) only"  # OpenRouter, vLLM, LM Studio
    r"|exceeds? (the )?(available |model's )?context (size|window|length)|exceed_context_size"  # llama.cpp
    r"|longer than the (model's )?context length|prompt is too long",  # SGLang, Ollama, Anthropic behind a router
    re.IGNORECASE,
)
# vLLM lowers `max_tokens` to what the prompt leaves of the window, and then refuses its own figure.
_NOTHING_LEFT = "max_tokens must be at least 1, got"
_WINDOW = re.compile(r"context length is (?:only )?(\d+)")
_RESERVED = re.compile(r"(\d+) (?:in the output|in the completion|output tokens)|is too large: (\d+)")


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


def correct_stop_reason(output: ModelOutput, call: ModelCall) -> str | None:
    """Give an output the stop reason that its raw reply shows, "unknown" for an outage. Returns the provider's word."""
    if output.empty or output.stop_reason in STOPS or not call.response:
        return None
    choice = output.choices[0]
    reply: dict[str, Any] = call.response
    if "contents" in call.request:
        # Gemini. Inspect may have made several requests, and takes a missing reason for a normal end.
        candidate = _first(reply.get("responses", [reply])[-1].get("candidates"))
        word, whole = candidate.get("finishReason"), bool(choice.message.tool_calls)
    elif "output" in reply and reply.get("status"):
        # OpenAI's Responses API, whose status Inspect does not read.
        word, whole = reply["status"], False
    elif "finish_reason" in (raw := _first(reply.get("choices"))):
        word, whole = "error" if raw.get("error") else raw["finish_reason"], _has_whole_calls(raw)
    else:
        return None
    # A broken stream leaves no reason either. A call shows that it is whole; text does not.
    word = str(word or ("tool_calls" if whole else "none"))
    reason = next((reason for reason, words in _FINISHES.items() if re.fullmatch(words, word.lower())), None)
    choice.stop_reason = "tool_calls" if reason == "stop" and choice.message.tool_calls else reason or "unknown"
    return word


def _first(items: Any) -> dict[str, Any]:
    return items[0] if isinstance(items, list) and items and isinstance(items[0], dict) else {}


def _has_whole_calls(choice: dict[str, Any]) -> bool:
    # Inspect's own reading would take empty or unfinished arguments too.
    try:
        arguments = [json.loads(call["function"]["arguments"]) for call in choice["message"]["tool_calls"]]
    except (KeyError, TypeError, ValueError, RecursionError):
        return False
    return bool(arguments) and all(isinstance(given, dict) for given in arguments)


def models_fault(model: str, error: Exception, config: GenerateConfig) -> ModelOutput | None:
    """The output that a provider's exception stands for, if the provider did its part."""
    words = _words(error)
    nothing_left = _NOTHING_LEFT in words and (config.max_tokens is None or config.max_tokens > 0)
    if isinstance(error, ValueError) and _TOO_MANY_DIGITS in words:
        output = ModelOutput.from_content(model, "(a call with a number of thousands of digits)", "max_tokens")
    elif nothing_left or (_OVERFLOW.search(words) and not _leaves_no_room(words)):
        output = ModelOutput.from_content(model, words, "model_length")
    else:
        return None
    # Under a cost limit, Inspect refuses an output whose counts are all zero. This token has no price.
    output.usage = ModelUsage(total_tokens=1)
    return output


def _words(error: Exception) -> str:
    """The provider's message, and that of the provider behind a router. Other fields may quote the model."""
    body = getattr(error, "body", None) or getattr(error, "response", None)
    fields = body if isinstance(body, dict) else {}
    metadata = fields.get("metadata")
    upstream = metadata.get("raw", "") if isinstance(metadata, dict) else ""
    return f"{fields.get('message') or getattr(error, 'message', error)} {upstream}".strip()


def _leaves_no_room(refusal: str) -> bool:
    """Whether `max_tokens` alone fills the window: a wrong setting, under which no model could have played."""
    window, reserved = _WINDOW.search(refusal), _RESERVED.search(refusal)
    return bool(window and reserved and int(reserved[1] or reserved[2]) >= int(window[1]))
