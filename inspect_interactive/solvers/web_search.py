"""The service `search`: the web through Inspect's providers that work with any model, or BM25 over documents."""

import os
import threading
from collections.abc import Callable, Iterator, Mapping
from dataclasses import asdict
from functools import lru_cache
from pathlib import Path
from typing import Literal

from inspect_ai.model import ContentText, UrlCitation
from inspect_ai.tool import ToolResult, web_search

from ..core import options
from ..core.offload import offload
from ..core.seeds import digest
from ..core.services import Service
from ..core.text import clip, encodable
from ..services.loader.hub import HUB_PREFIX
from ..services.search.bm25 import SearchIndex
from ..services.search.documents import Passage, load_passages
from ..services.search.modes import RESULT_LENGTH

Provider = Literal["tavily", "exa"]

RESULTS = 5
_KEYS: dict[Provider, str] = {"tavily": "TAVILY_API_KEY", "exa": "EXA_API_KEY"}
HOW_TO_SEARCH = (
    f"For the web, add -T search=NAME with one of: {', '.join(_KEYS)}. For a folder or a file of documents, "
    "add -T search=PATH"
)

_indexing = threading.Lock()


def search_source(option: object) -> dict[str, str]:
    """The `search` option as a spec keeps it. Documents are read now, so that a bad file fails at once."""
    name = options.uncut(option).strip()
    if name.casefold() in _KEYS:
        return {"provider": name.casefold()}
    if not name.startswith(HUB_PREFIX):
        path = Path(name).expanduser()
        if not name or not path.exists():
            raise ValueError(f"search={name!r} is no provider, folder or file. {HOW_TO_SEARCH}")
        name = str(path.resolve())
    return {"documents": name, "digest": _fingerprint(load_passages(name, RESULT_LENGTH))}


async def search_service(source: Mapping[str, str]) -> Service:
    """The service for what `search_source` gave."""
    if "provider" in source:
        return _web(options.one_of("search", source["provider"], _KEYS))

    def index_once() -> Callable[[str], list[dict[str, str]]]:
        with _indexing:
            return _searcher(source["documents"], source["digest"])

    search = await offload(index_once)
    return lambda query: offload(search, query)


def _web(provider: Provider) -> Service:
    # Inspect would notice only at the first search, after the player's first call.
    if not os.environ.get(_KEYS[provider]):
        raise ValueError(f"search={provider} needs {_KEYS[provider]} in the environment.")
    tool = web_search(provider)

    async def service(query: str) -> list[dict[str, str]]:
        return [asdict(passage) for passage in _passages(await tool(query=query))]

    return service


def _passages(result: ToolResult) -> Iterator[Passage]:
    """Most model providers drop a tool result's citations, which hold the pages' text; so they are spelled out."""
    for content in (result if isinstance(result, list) else [result])[:RESULTS]:
        if not isinstance(content, ContentText):
            continue
        pages = [citation for citation in content.citations or () if isinstance(citation, UrlCitation)]
        for page in pages[:RESULTS]:
            yield _shown(page.title, page.url, page.cited_text if isinstance(page.cited_text, str) else "")
        if content.text:
            yield _shown("The search provider's summary", "", content.text)


def _shown(title: str | None, url: str, text: str) -> Passage:
    return Passage(encodable(title or ""), encodable(url), encodable(clip(text, RESULT_LENGTH)))


@lru_cache(maxsize=2)
def _searcher(source: str, fingerprint: str) -> Callable[[str], list[dict[str, str]]]:
    passages = load_passages(source, RESULT_LENGTH)
    if _fingerprint(passages) != fingerprint:
        raise ValueError(f"The documents in {source} have changed since the task was built.")
    index = SearchIndex([f"{passage.title}\n{passage.text}" for passage in passages])
    return lambda query: [asdict(passages[position]) for position in index.search(query, RESULTS)]


def _fingerprint(passages: list[Passage]) -> str:
    return digest([(passage.title, passage.url, passage.text) for passage in passages])[:16]
