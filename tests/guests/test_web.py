"""`play --web` in Chromium: a phone and a desktop at once, by keyboard, through a reload and a crash of the server."""

import html
import re
import signal
import socket
from contextlib import contextmanager
from pathlib import Path

import chess
import pytest
from inspect_ai.log import read_eval_log
from playwright.sync_api import expect, sync_playwright

from inspect_interactive import discovery, poker, proofs
from inspect_interactive.core import ActionSpec, Param, Spec
from inspect_interactive.core.episode import STORE_KEY, load_episode
from inspect_interactive.guests.web.forms import action_of, field_name, items_of
from inspect_interactive.guests.web.notation import Card, PokerTable, Text, drawn
from inspect_interactive.guests.web.server import MAX_REQUEST_BYTES, announcement, listening
from tests.guests.tour import tour
from tests.support.commands import invoke
from tests.support.processes import PATIENCE, ROOT, started, wait_until
from tests.support.running import episodes, needs_chromium, play

HOSTILE = "</textarea><img src=x id=injected>{{ 7*7 }}"
PHONE, DESKTOP = {"width": 360, "height": 740}, {"width": 1280, "height": 800}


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
    assert page.evaluate("document.documentElement.scrollWidth") <= page.viewport_size["width"]


def latest(page):
    return page.locator("#latest .message").text_content()


def test_two_people_play_by_keyboard_and_lose_no_turn(tmp_path):
    box, puzzle = (play(Spec(**sample.metadata["spec"])) for sample in tour().dataset[:2])
    *experiments, answer = box.turns
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=needs_chromium())
        ana, ben = (browser.new_page(viewport=size) for size in (PHONE, DESKTOP))
        problems, served = [], []
        for page in (ana, ben):
            page.set_default_timeout(PATIENCE * 1000)
            page.on("console", lambda message: problems.append(message.text))
            page.on("pageerror", lambda error: problems.append(error))

        with server(tmp_path) as (_, links):
            for page, link in zip((ana, ben), links, strict=True):
                page.goto(link)
                keys(page, "Tab", "Enter")
            assert box.brief.rules.startswith(ana.locator("#rules p").first.text_content())
            rules, moves = (ben.locator(part).bounding_box() for part in ("#rules", "#moves"))
            assert rules["x"] + rules["width"] < moves["x"], "side by side on a desktop"
            # The first stop is the rules.
            keys(ana, "Tab", "Tab", ["\n".join(experiments[0].action.args["inputs"])], "Tab", "Enter")
            assert latest(ana) == experiments[0].shown and ben.locator("#history li").count() == 0
            left = box.brief.budget - len(experiments[0].action.args["inputs"])
            assert [own.locator("#budget b").inner_text() for own in (ana, ben)] == [f"{left}", f"{box.brief.budget}"]
            ben.get_by_label("model", exact=True).focus()
            keys(ben, [HOSTILE], "Tab", ["50"], "Enter")
            assert latest(ben).startswith("Rejected") and ben.locator("#name").inner_text() == HOSTILE
            assert ben.get_by_label("model", exact=True).input_value() == HOSTILE
            assert ben.locator("#injected").count() == 0 and "injected" not in ana.content()

            for link, part in (("Rules", "#rules summary"), ("Back", "#action-experiment")):
                ana.get_by_role("link", name=link).click()
                expect(ana.locator(part)).to_be_in_viewport()
            ana.goto(f"{links[0]}#latest")

            before = ana.inner_text("body")
            ana.reload()
            stale = {"place": "1.0", "action": "experiment", "arg.inputs": "a"}
            assert ana.request.post(links[0], form=stale).ok
            assert ana.request.post(links[0][:-1], form={**stale, "place": "1.1"}).status == 404
            assert [ana.request.get(links[0].rpartition(cut)[0]).status for cut in ("/", "/play/")] == [404, 404]
            assert ana.request.post(links[0], form={"place": "1.1", "action": "peek"}).status == 400
            assert ana.request.post(links[0], data="x" * (MAX_REQUEST_BYTES + 1)).status == 413
            ana.reload()
            assert ana.inner_text("body") == before

        # That server was killed without warning. Nobody had finished an episode.
        assert not list((tmp_path / "logs").rglob("*.eval"))
        with server(tmp_path, port=re.search(r":(\d+)/", links[0])[1]) as (process, same_links):
            assert same_links == links
            ana.reload()
            assert ana.inner_text("body") == before
            for turn in experiments[1:]:
                keys(ana, "Tab", ["\n".join(turn.action.args["inputs"])], "Tab", "Enter")
                served.append(html.unescape(ana.request.get(links[0]).text()))
            hidden = [box.outcome.secret, *box.outcome.secret.split("; "), box.spec.family, "seed"]
            assert served and not [text for text in hidden if text in "".join(served) and text not in box.prompt]
            rows = answer.action.args["model"].replace("; ", ";\n")
            assert "\n" in rows
            keys(ana, "Tab", "Tab", "Tab", [rows], "Tab", ["90"], "Enter")
            assert ana.locator("#result h2").inner_text() == "You won"
            assert ana.locator("#result .message").text_content() == box.outcome.secret

            keys(ana, "Tab", "Tab", "Enter")
            pieces = ana.eval_on_selector_all(
                ".board img", "all => all.filter(img => img.naturalWidth).map(img => ({...img.parentNode.dataset}))"
            )
            position = chess.Board(puzzle.brief.opening.data["position"]).piece_map()
            assert {own["square"]: own["piece"] for own in pieces} == {
                chess.square_name(square): piece.symbol() for square, piece in position.items()
            }
            move = puzzle.turns[0].action.args["move"]
            for square in (move[:2], move[2:]):
                ana.click(f"[data-square={square}]")
            assert ana.get_by_role("textbox").input_value() == move
            ana.get_by_role("textbox").focus()
            keys(ana, "Enter")
            assert ana.locator("#result h2").inner_text() == "You won"

            keys(ana, "Tab", "Tab", "Enter")
            assert ana.locator(".table .hand .card").count() == 2
            while not ana.locator("#finished").count():
                ana.get_by_role("radio", name="call" if "or call" in latest(ana) else "check").focus()
                keys(ana, "Space", "Enter")
            (while_ben_plays,) = map(read_eval_log, (tmp_path / "logs").rglob("*.eval"))
            assert (while_ben_plays.status, len(while_ben_plays.samples)) == ("success", 3)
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


def test_the_forms_can_say_every_move_of_every_task():
    played = [own for file in (ROOT / "tests/fixtures").glob("*.eval") for own in _episodes_in(file)]
    assert len({turn.action.name for episode in played for turn in episode.turns}) > 10
    _assert_forms_can_say(played)


@pytest.mark.parametrize(
    ("task", "part", "names"),
    [
        (discovery, "world", ("machine", "network", "program", "registers", "vault")),
        (proofs, "track", ("identify", "derive", "certify", "conjecture", "identify")),
    ],
)
def test_the_forms_can_say_the_batches_of_the_upper_levels(task, part, names):
    tasks = (task(**{part: name}, level=level, samples=1) for level, name in enumerate(names, 6))
    played = [play(Spec(**own.dataset[0].metadata["spec"]), "random") for own in tasks]
    assert all(episode.turns for episode in played)
    _assert_forms_can_say(played)


def _assert_forms_can_say(played):
    for specs, action in ((episode.brief.actions, turn.action) for episode in played for turn in episode.turns):
        (spec,) = (own for own in specs if own.name == action.name)
        typed = {field_name(param): "\n".join(items_of(action.args[param.name])) for param in spec.params}
        assert spec.read(action_of(specs, {"action": action.name, **typed}).args) == action


def _episodes_in(file):
    stores = (sample.store for sample in read_eval_log(file, resolve_attachments=True).samples)
    return [load_episode(store[STORE_KEY]) for store in stores if STORE_KEY in store]


def test_only_listed_cards_are_drawn():
    (parts,) = drawn(["As you wish. Your cards: As Td. Ah well."])
    assert [part.rank + part.symbol for part in parts if isinstance(part, Card)] == ["A♠", "10♦"]
    assert "".join(part.text for part in parts if isinstance(part, Text)) == "As you wish. Your cards:  . Ah well."


@pytest.mark.parametrize("variant", ["kuhn", "leduc"])
def test_the_small_poker_games_have_a_table_too(variant):
    opening = play(Spec(**poker(variant=variant, hands=2).dataset[0].metadata["spec"])).brief.opening
    earlier, latest = ([part for part in own if isinstance(part, PokerTable)] for own in drawn([opening.text] * 2))
    assert not earlier and [card.rank for card in latest[0].hand] == [card[0] for card in opening.data["hole"]]


def test_the_server_listens_where_it_is_told():
    with listening("localhost", 0) as listener:
        address, port = listener.getsockname()
        assert address == "127.0.0.1"
        with pytest.raises(OSError, match=f"Cannot listen on localhost, port {port}"):
            listening("localhost", port)


def test_the_host_reaches_the_socket_and_an_empty_one_does_not(monkeypatch, tmp_path):
    asked = []

    def refuse(address, family):
        asked.append((*address, family))
        raise OSError(0, "No socket is opened in this test")

    monkeypatch.setattr(socket, "create_server", refuse)
    for options in ([], ["--host", "0.0.0.0"], ["--host", "::1", "--port", 9], ["--host", ""]):
        result = invoke("play", "trust", "--web", "--log-dir", tmp_path, *options)
        assert result.exit_code == 1
    assert asked == [
        ("127.0.0.1", 8765, socket.AF_INET),
        ("0.0.0.0", 8765, socket.AF_INET),
        ("::1", 9, socket.AF_INET6),
    ]
    assert "--host is empty" in result.stderr and not list(tmp_path.iterdir())


@pytest.mark.parametrize(
    ("address", "host", "warns"),
    [("127.0.0.1", "127.0.0.1", False), ("::1", "[::1]", False), ("0.0.0.0", socket.gethostname(), True)],
)
def test_a_link_names_a_host_that_a_browser_can_use(address, host, warns):
    printed = announcement(address, 80, {"ana": "token"})
    assert printed.startswith(f"ana: http://{host}:80/play/token\n") and ("not encrypted" in printed) == warns
