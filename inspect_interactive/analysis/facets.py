"""The settings of a run as short texts, to tell runs apart by and to label them with."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Mapping
from typing import Any, TypeVar
from urllib.parse import urlsplit

from inspect_ai.model import GenerateConfig

from ..core.seeds import digest
from ..solvers.names import model_settings, setting_text

Facets = dict[str, str]

_Item = TypeVar("_Item")
_Key = TypeVar("_Key", bound=Hashable)

_SECRETS = {"key", "apikey", "token", "secret", "password", "header", "headers"}
_LONGEST = 40


def config_facets(config: GenerateConfig) -> Facets:
    """The settings that bear on a reply."""
    return model_settings(config, {})


def argument_facets(args: Mapping[str, Any]) -> Facets:
    """A provider's arguments. One that may hold a credential still tells runs apart, by its hash."""
    return {
        name: f"#{digest(setting_text(value))[:6]}" if _SECRETS & set(name.lower().split("_")) else setting_text(value)
        for name, value in sorted(args.items())
    }


def endpoint_facet(url: str | None) -> Facets:
    """The host, port and path. The rest of a URL may hold a credential."""
    if not url:
        return {}
    parts = urlsplit(url if "://" in url else f"//{url}")
    return {"endpoint": parts.netloc.rpartition("@")[2] + parts.path.rstrip("/").removesuffix("/v1")}


def labelled(name: str, facets: Facets, *remarks: str) -> str:
    """Such as `openai/gpt [with python, temperature=0.7]`."""
    parts = [*remarks, *(f"{key}={short(value)}" for key, value in facets.items())]
    return f"{name} [{', '.join(parts)}]" if parts else name


def short(value: str) -> str:
    """Two values that differ stay different."""
    if len(value) <= _LONGEST and "\n" not in value:
        return value
    line = " ".join(value.split())
    # Paths and addresses differ at their ends, and prose at its start.
    kept = f"{line[:24]}…" if " " in line else f"…{line[-24:]}"
    return f"{kept} #{digest(value)[:6]}"


def differing(facets: Iterable[Facets]) -> list[str]:
    """The names under which they do not all agree."""
    facets = list(facets)
    names = dict.fromkeys(name for own in facets for name in own)
    return [name for name in names if len({own.get(name) for own in facets}) > 1]


def grouped(items: Iterable[_Item], key: Callable[[_Item], _Key]) -> dict[_Key, list[_Item]]:
    groups = defaultdict(list)
    for item in items:
        groups[key(item)].append(item)
    return dict(groups)
