"""`play --web` in Chromium: two people on phones, by keyboard, through a reload and a crash of the server."""

import html
import os
import re
import signal
from contextlib import contextmanager
from pathlib import Path

import pytest
from inspect_ai.log import read_eval_log
from playwright.sync_api import sync_playwright

from inspect_interactive.core import ActionSpec, Param, Spec
from inspect_interactive.guests.web.forms import action_of
from inspect_interactive.guests.web.notation import parts
from inspect_interactive.guests.web.server import MAX_REQUEST_BYTES
from tests.guests.tour import tour
from tests.support.processes import PATIENCE, started, wait_until
from tests.support.running import episodes, needs_chromium, play

HOSTILE = "</textarea><img src=x id=injected>{{ 7*7 }}"
PHONE = {"width": 360, "height": 740}


@contextmanager
def server(folder, port=0):
    """The process, and each player's link."""
    task, printed = Path(__file__).with_name("tour.py"), folder / f"printed-{port}.txt"
    options = ["--web", "--port", port, "--name", f"ana,{HOSTILE}", "--log-dir", folder / "logs"]
    with printed.open("w") as output, started("inspect-interactive", "play", task, *options, output=output) as process:
        wait_until(lambda: "Ctrl-C" in printed.read_text() or process.poll() is not None)
        links = re.findall(r"http://127\.0\.0\.1:\d+/play/[\w-]{32}$", printed.read_text(), re.MULTILINE)
        assert len(links) == 2, printed.read_text()
        yield process, links


def keys(page, *presses):
    """A string in a list is typed, any other is a key. The last one sends the form."""
    with page.expect_navigation():
        for press in presses:
            page.keyboard.insert_text(*press) if isinstance(press, list) else page.keyboard.press(press)
    assert page.evaluate("document.documentElement.scrollWidth") <= PHONE["width"]
    if folder := os.environ.get("SCREENSHOTS"):
        page.screenshot(path=f"{folder}/{len(os.listdir(folder)):02d}.png")


def latest(page):
    return page.locator("#latest .message").text_content()


def test_two_people_play_by_keyboard_and_lose_no_turn(tmp_path):
    box, puzzle = (play(Spec(**sample.metadata["spec"])) for sample in tour().dataset[:2])
    *experiments, answer = box.turns
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=needs_chromium())
        ana, ben = (browser.new_page(viewport=PHONE) for _ in range(2))
        problems = []
        for page in (ana, ben):
            page.set_default_timeout(PATIENCE * 1000)
            page.on("console", lambda message: problems.append(message.text))

        with server(tmp_path) as (_, links):
            for page, link in zip((ana, ben), links, strict=True):
                page.goto(link)
                keys(page, "Tab", "Enter")
            # The first stop is the rules.
            keys(ana, "Tab", "Tab", ["\n".join(experiments[0].action.args["inputs"])], "Tab", "Enter")
            assert latest(ana) == experiments[0].shown and ben.locator("#history li").count() == 0
            ben.get_by_label("model", exact=True).focus()
            keys(ben, [HOSTILE], "Tab", ["50"], "Enter")
            assert latest(ben).startswith("Rejected") and ben.locator("#name").inner_text() == HOSTILE
            assert ben.get_by_label("model", exact=True).input_value() == HOSTILE
            assert ben.locator("#injected").count() == 0 and "injected" not in ana.content()

            before = ana.inner_text("body")
            ana.reload()
            stale = {"place": "1.0", "action": "experiment", "arg.inputs": "a"}
            assert ana.request.post(links[0], form=stale).ok
            assert ana.request.post(links[0][:-1], form={**stale, "place": "1.1"}).status == 404
            assert ana.request.post(links[0], form={"place": "1.1", "action": "peek"}).status == 400
            assert ana.request.post(links[0], data="x" * (MAX_REQUEST_BYTES + 1)).status == 413
            ana.reload()
            assert ana.inner_text("body") == before and box.outcome.secret not in html.unescape(ana.content())

        # That server was killed without warning.
        with server(tmp_path, port=re.search(r":(\d+)/", links[0])[1]) as (process, same_links):
            assert same_links == links
            ana.reload()
            assert ana.inner_text("body") == before
            for turn in experiments[1:]:
                keys(ana, "Tab", ["\n".join(turn.action.args["inputs"])], "Tab", "Enter")
            rows = answer.action.args["model"].replace("; ", ";\n")
            assert "\n" in rows
            keys(ana, "Tab", "Tab", "Tab", [rows], "Tab", ["90"], "Enter")
            assert ana.locator("#result h2").inner_text() == "You won"
            assert ana.locator("#result .message").text_content() == box.outcome.secret

            keys(ana, "Tab", "Enter")
            assert ana.locator("img.board").evaluate("board => board.naturalWidth > 0")
            assert ana.locator("img.board").get_attribute("alt") in puzzle.prompt
            keys(ana, "Tab", "Tab", [puzzle.turns[0].action.args["move"]], "Enter")
            assert ana.locator("#result h2").inner_text() == "You won"

            keys(ana, "Tab", "Enter")
            assert ana.locator(".card").count() == 2
            while not ana.locator("#finished").count():
                ana.get_by_role("radio", name="call" if "or call" in latest(ana) else "check").focus()
                keys(ana, "Space", "Enter")
            process.send_signal(signal.SIGINT)
            assert process.wait(PATIENCE) == 0
        assert not problems

    logs = {log.eval.model: log for log in map(read_eval_log, (tmp_path / "logs").glob("*.eval"))}
    assert len(list((tmp_path / "logs").glob("*.eval"))) == 2 and {log.status for log in logs.values()} == {"success"}
    played, (left,) = episodes(logs["human/ana"]), episodes(logs[f"human/{HOSTILE}"])
    assert [episode.ending for episode in played] == ["solved", "solved", "finished"]
    assert [turn.action for turn in played[0].turns[:-1]] == [turn.action for turn in experiments]
    assert played[0].turns[0].seconds > 0.01, "the time of a turn from before the crash"
    assert (left.ending, len(left.rejections)) == (None, 1)


@pytest.mark.parametrize(
    ("param", "typed", "read"),
    [
        (Param("p", "", "strings"), "3, 4\r\n\r\n 5, 6 ", ["3, 4", "5, 6"]),
        (Param("p", "", "strings"), "3, 4", ["3, 4"]),
        (Param("p", "", "strings", ("Ana", "Ben")), "ben, ana", ["Ben", "Ana"]),
        (Param("p", "", "integers"), "1 2, 3", [1, 2, 3]),
        (Param("p", "", "integers"), "", []),
        (Param("p", "", "integer", default=0), "", 0),
        (Param("p", ""), "a\r\nb", "a\nb"),
    ],
)
def test_a_field_is_read_as_it_was_meant(param, typed, read):
    spec = ActionSpec("go", "", (param,))
    assert spec.read(action_of([spec], {"action": "go", "arg.p": typed}).args).args == {"p": read}


def test_only_listed_cards_are_drawn():
    drawn = list(parts("As you wish. Your cards: As Td. Ah well.", draw_boards=True))
    assert [part.picture for part in drawn if part.kind == "card"] == ["A♠", "10♦"]
    assert "".join(part.text for part in drawn if part.kind == "text") == "As you wish. Your cards:  . Ah well."
