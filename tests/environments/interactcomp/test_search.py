"""Search through Inspect's real providers, with every request sent to loopback, and over documents."""

import json
import random

import anyio
import httpx
import pytest

from inspect_interactive import interactcomp
from inspect_interactive.services.search.documents import load_passages
from inspect_interactive.solvers.web_search import search_service, search_source
from tests.support.running import episodes, metrics, mock, run, say
from tests.support.web import website

KEYS = ("TAVILY_API_KEY", "EXA_API_KEY")
PAGE = {"title": "Elm", "url": "http://127.0.0.1/elm"}
REPLIES = {
    "/search": {
        "query": "q",
        "answer": "Perhaps Elm.",
        "images": [],
        "response_time": 0.1,
        "results": [{**PAGE, "content": "Zinc roofs. " * 500, "score": 1}],
    },
    "/answer": {"answer": "Perhaps Elm.", "citations": [{**PAGE, "text": "Zinc roofs."}]},
}


def providers(path, body):
    return 200, {}, json.dumps(REPLIES[path.partition("?")[0]]).encode()


@pytest.fixture
def web(monkeypatch):
    """The providers' hosts are fixed, so their HTTP client gets a transport that knows only this server."""
    with website(providers) as server:

        class ToLoopback(httpx.AsyncHTTPTransport):
            async def handle_async_request(self, request):
                request.url = request.url.copy_with(scheme="http", host="127.0.0.1", port=server.server_port)
                return await super().handle_async_request(request)

        class Client(httpx.AsyncClient):
            def __init__(self, **options):
                super().__init__(**options, transport=ToLoopback(), trust_env=False)

        monkeypatch.setattr(httpx, "AsyncClient", Client)
        for key in KEYS:
            monkeypatch.setenv(key, "none")
        yield server


@pytest.fixture
def searching(tmp_path):
    path = tmp_path / "questions.csv"
    path.write_text("question,answer,context\nWhich town?,Elm,Small\n")

    def play(provider, player="scripted/reference", status="success", **options):
        task = interactcomp("search_only", provider, str(path), **options)
        return run(task, player, status, model_roles={"judge": mock(lambda _: say("CORRECT"))})

    return play


@pytest.mark.parametrize("provider", ["tavily", "exa"])
def test_the_player_reads_the_pages_and_the_summary(web, searching, provider):
    search, submit = episodes(searching(provider))[0].turns
    assert json.loads(web.requests[0][1])["query"] == "Which town?"
    assert search.shown.startswith("[1] Elm\nhttp://127.0.0.1/elm\nZinc roofs.")
    assert "Perhaps Elm." in search.shown
    assert len(search.shown) < 1700
    assert submit.action.args["answer"] == "Elm"


def test_an_empty_search_is_counted_and_a_failed_one_is_a_sample_error(web, searching):
    web.respond = lambda path, body: (200, {}, b'{"answer": ""}')
    log = searching("exa")
    assert episodes(log)[0].turns[0].observation.text == "Nothing was found."
    assert metrics(log, "measures")["empty_searches"] == 1
    web.respond = lambda path, body: (401, {}, b"{}")
    assert "401" in episodes(searching("exa", status="error"))[0].error


def test_a_missing_key_fails_before_the_player_is_called(web, searching, monkeypatch):
    monkeypatch.setenv("TAVILY_API_KEY", "")
    log = searching("Tavily", status="error")
    assert "needs TAVILY_API_KEY" in log.error.message
    assert not log.stats.model_usage


def find(source, query):
    async def search():
        return await (await search_service(source))(query)

    return [result["title"] for result in anyio.run(search)]


def test_a_folder_of_texts_and_tables(tmp_path):
    (tmp_path / "deep").mkdir()
    (tmp_path / "deep" / "Café.TXT").write_bytes("Crème brûlée is served.".encode("utf-16"))
    (tmp_path / "long.md").write_text("Filler text. " * 1000 + "A walrus lives here.")
    (tmp_path / "rows.csv").write_text("Title;Content\n青石镇;这里有一座石桥\n", "utf-8-sig")
    (tmp_path / ".hidden.txt").write_text("walrus")
    (tmp_path / "scan.pdf").write_bytes(b"\0walrus")
    source = search_source(tmp_path)
    assert [find(source, query) for query in ("creme", "walrus", "石桥", "absent")] == [
        ["Café"],
        ["long"],
        ["青石镇"],
        [],
    ]
    assert find(search_source(tmp_path / "rows.csv"), "石桥") == ["青石镇"]


def test_documents_that_are_absent_or_have_changed(tmp_path):
    with pytest.raises(ValueError, match="holds no documents"):
        search_source(tmp_path)
    (tmp_path / "a.txt").write_text("before")
    source = search_source(tmp_path)
    (tmp_path / "a.txt").write_text("after")
    with pytest.raises(ValueError, match="have changed"):
        find(source, "after")


def test_passages_are_short_and_lose_nothing(tmp_path):
    rng, path = random.Random(0), tmp_path / "a.txt"
    for _ in range(50):
        text = "".join(rng.choices(["word", " ", ". ", "\n\n", "桥。", "x" * 70], k=200))
        path.write_text(text, "utf-8")
        pieces = [passage.text for passage in load_passages(str(path), 50)]
        assert max(map(len, pieces)) <= 50
        assert "".join("".join(pieces).split()) == "".join(text.split())
