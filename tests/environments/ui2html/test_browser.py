import io
import socket
import subprocess
import sys
from contextlib import suppress

import psutil
import pytest
from PIL import Image

from inspect_interactive import ui2html
from inspect_interactive.core.text import data_uri
from inspect_interactive.environments.ui2html import browser
from inspect_interactive.environments.ui2html.browser import BROWSER_VARIABLE, SHARED, Browser, Unrenderable
from inspect_interactive.environments.ui2html.similarity import similarity
from tests.support.running import mock, needs_chromium, run, say

SIZE = (400, 300)
RED = (255, 0, 0)


@pytest.fixture(autouse=True)
def chromium():
    needs_chromium()


def colours(shot):
    return {colour for _, colour in Image.open(io.BytesIO(shot.png)).convert("RGB").getcolors(10**6)}


def browsers(pid=None):
    """The live Chromium processes below a process of this test."""
    found = []
    for child in psutil.Process(pid).children(recursive=True):
        with suppress(psutil.Error):
            if "chrom" in child.name() and child.status() != psutil.STATUS_ZOMBIE:
                found.append(child)
    return found


def test_a_page_runs_no_script_and_reaches_no_server_and_no_file(tmp_path):
    Image.new("RGB", (50, 50), RED).save(tmp_path / "red.png")
    (tmp_path / "red.css").write_text("body { background: #f00 }")
    (tmp_path / "red.html").write_text("<body style='background: #f00'>private")
    # A bare socket also notices a connection that carries no request.
    with socket.create_server(("127.0.0.1", 0)) as server:
        for base in (f"http://127.0.0.1:{server.getsockname()[1]}", tmp_path.as_uri()):
            shot = SHARED.render(
                f"""<meta http-equiv=refresh content="0; url={base}/red.html">
                <link rel=stylesheet href={base}/red.css><link rel=preconnect href={base}>
                <link rel=prefetch href={base}/red.png><link rel=icon href={base}/red.png>
                <style>@import "{base}/red.css"; @font-face {{ font-family: f; src: url({base}/f) }}
                p {{ font-family: f; background: url({base}/red.png) }} iframe, object {{ height: 40px }}</style>
                <p>kept</p><img src={base}/red.png onerror="document.body.style.background='#f00'">
                <iframe src={base}/red.html></iframe><iframe srcdoc="<img src={base}/red.png>"></iframe>
                <object data={base}/red.html></object><svg height=50><image href="{base}/red.png" /></svg>
                <video src={base}/v poster={base}/red.png></video><script>document.write("ran")</script>""",
                SIZE,
            )
            assert shot.text == "kept"
            assert RED not in colours(shot)
        inline = SHARED.render(f"<img src='{data_uri((tmp_path / 'red.png').read_bytes())}'>", SIZE)
        assert RED in colours(inline)
        server.setblocking(False)
        with pytest.raises(BlockingIOError):
            server.accept()


def test_only_words_in_view_are_read():
    html = """<title>no</title><img name=createTreeWalker><form><input name=localName placeholder=hint></form>
    <p>café<p hidden>no<p style="opacity: 0">no<p style="visibility: hidden">no</p>
    <div style="display: contents">yes</div><p style="margin-top: 900px">no"""
    assert SHARED.render(html, SIZE).text.split() == ["hint", "café", "yes"]


def test_each_similarity_follows_its_own_aspect():
    def page(left=20, colour="#2255dd", words="one two three four"):
        style = f"position: absolute; left: {left}px; top: 40px; width: 140px; height: 160px; color: #fff"
        return SHARED.render(f"<div style='{style}; background: {colour}'>{words}</div>", SIZE)

    target = page()
    assert similarity(target, page()) == {"layout": 1, "colour": 1, "text": 1}
    near, far, green, reworded = (
        similarity(target, page(**change))
        for change in ({"left": 32}, {"left": 240}, {"colour": "#117722"}, {"words": "ONE two five six"})
    )
    assert far["layout"] < 0.05 < 0.5 < near["layout"] < 0.95 < min(green["layout"], far["colour"], far["text"])
    assert green["colour"] < 0.6
    assert reworded["text"] == 0.5
    blank = similarity(target, SHARED.render("", SIZE))
    assert (blank["layout"], blank["text"]) == (0, 0)


def test_the_browser_is_shared_and_is_restarted_when_killed():
    before = SHARED.render("<p>same", SIZE)
    (main,) = (process for process in browsers() if "chrom" not in process.parent().name())
    SHARED.render("<p>other", SIZE)
    assert main in browsers()
    main.kill()
    assert SHARED.render("<p>same", SIZE) == before
    assert main not in browsers()


def test_a_page_that_hangs_is_blamed_only_where_a_plain_one_renders(monkeypatch):
    slow = "<div style='position: fixed; inset: 0; backdrop-filter: blur(90px); opacity: .9'></div>" * 650
    monkeypatch.setattr(SHARED, "seconds", 0.3)
    monkeypatch.setattr(browser, "_SECONDS_FOR_PLAIN_PAGE", 60)
    with pytest.raises(Unrenderable, match=r"more than 0\.3 seconds"):
        SHARED.render(slow, (1280, 800))
    monkeypatch.setattr(browser, "_SECONDS_FOR_PLAIN_PAGE", 0)
    with pytest.raises(RuntimeError, match="overloaded"):
        SHARED.render(slow, (1280, 800))
    monkeypatch.undo()
    assert SHARED.render("<p>well", SIZE).text == "well"


@pytest.mark.parametrize("killed", [False, True])
def test_no_browser_outlives_its_process(killed):
    code = f"from {browser.__name__} import SHARED; SHARED.render('', (200, 200)); print(flush=True); input()"
    with subprocess.Popen([sys.executable, "-c", code], stdin=subprocess.PIPE, stdout=subprocess.PIPE) as process:
        process.stdout.readline()
        assert browsers(process.pid)
        started = psutil.Process(process.pid).children(recursive=True)
        process.kill() if killed else process.communicate(b"\n")
    for _ in range(600):
        _, started = psutil.wait_procs(started, timeout=0.1)
        with suppress(psutil.Error):
            started = [process for process in started if process.status() != psutil.STATUS_ZOMBIE]
        if not started:
            break
    assert not started


def test_a_missing_extra_or_browser_gives_the_install_command(monkeypatch, tmp_path):
    monkeypatch.setenv("PATH", str(tmp_path))
    with pytest.raises(ValueError, match="apt install chromium"):
        ui2html()
    monkeypatch.setenv(BROWSER_VARIABLE, str(tmp_path / "chrome"))
    with pytest.raises(ValueError, match="is not a program"):
        ui2html()
    monkeypatch.setitem(sys.modules, "playwright", None)
    with pytest.raises(ValueError, match=r"pip install 'inspect_interactive\[ui2html\]'"):
        ui2html()


def test_a_browser_that_cannot_start_is_an_error_before_any_model_call(monkeypatch, tmp_path):
    Image.new("RGB", SIZE).save(tmp_path / "page.png")
    monkeypatch.setenv(BROWSER_VARIABLE, "false")
    monkeypatch.setattr(browser, "SHARED", Browser())
    calls = []
    model = mock(lambda messages: calls.append(1) or say("A page."))
    log = run(ui2html(dataset=str(tmp_path)), model, "error", model_roles={"judge": model, "summarizer": model})
    assert "does not work" in log.error.message
    assert not calls
