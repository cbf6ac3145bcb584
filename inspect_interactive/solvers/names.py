"""A model's name with the settings that bear on its play, so that two efforts of one model are two players."""

import json
from collections.abc import Mapping
from typing import Any
from urllib.parse import urlsplit

from inspect_ai.model import GenerateConfig, Model

_TRANSPORT = {
    *("max_retries", "timeout", "attempt_timeout", "stream_idle_timeout", "max_connections", "adaptive_connections"),
    *("cache", "cache_prompt", "batch", "extra_headers", "logprobs", "top_logprobs", "prompt_logprobs"),
}
_SECRETS = ("key", "token", "secret", "password", "header")


def model_name(model: Model) -> str:
    """Such as `openai/NAME [reasoning_effort=high]`."""
    return with_settings(str(model), model_settings(model.config, model.model_args))


def model_settings(config: GenerateConfig, args: Mapping[str, Any]) -> dict[str, str]:
    """As text, without secrets and without what only concerns the connection."""
    shown = {
        name: value
        for name, value in args.items()
        if _is_plain(value) and not any(word in name.lower() for word in _SECRETS)
    }
    settings = {**shown, **config.model_dump(mode="json", exclude_none=True, exclude=_TRANSPORT)}
    return {name: setting_text(value) for name, value in sorted(settings.items())}


def with_settings(model: str, settings: Mapping[str, str]) -> str:
    return f"{model} [{', '.join(f'{name}={value}' for name, value in settings.items())}]" if settings else model


def setting_text(value: object) -> str:
    """One spelling for `3` and `"3"`, and for a list and its comma-separated form."""
    if isinstance(value, list | tuple):
        return ",".join(map(setting_text, value))
    if isinstance(value, dict):
        return json.dumps(value, sort_keys=True, default=str)
    return str(int(value) if isinstance(value, float) and value.is_integer() else value)


def endpoint_metadata(model: Model) -> dict[str, str]:
    """For a sample's metadata: the host, port and path that serve the model. A log's header may lack them."""
    if not model.api.base_url:
        return {}
    url = urlsplit(model.api.base_url)
    return {"endpoint": url.netloc.rpartition("@")[2] + url.path.rstrip("/")}


def _is_plain(value: object) -> bool:
    """A client or a function has no text that is the same in every process."""
    if isinstance(value, list | tuple | dict):
        return all(map(_is_plain, value.values() if isinstance(value, dict) else value))
    return isinstance(value, str | int | float)
