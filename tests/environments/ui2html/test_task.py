import base64
import io
import re
import runpy
from pathlib import Path

import anyio
import pytest
from click.testing import CliRunner
from PIL import Image

from inspect_interactive import ui2html
from inspect_interactive.cli import main
from inspect_interactive.core import Action, Spec
from inspect_interactive.core.checker import story
from inspect_interactive.core.playthrough import replay
from inspect_interactive.core.services import Services
from inspect_interactive.environments.ui2html import browser
from inspect_interactive.environments.ui2html.environment import MAX_HTML, UI2Html
from inspect_interactive.environments.ui2html.prompts import MARKS
from tests.support.judges import panel
from tests.support.loopback import completion, serving
from tests.support.running import call, episodes, metrics, mock, needs_chromium, play, run, say


@pytest.fixture(autouse=True)
def chromium():
    needs_chromium()


@pytest.fixture
def folder(tmp_path):
    """One small blue screenshot, with its request."""
    folder = tmp_path / "pages"
    folder.mkdir()
    Image.new("RGB", (320, 240), "blue").save(folder / "page.png")
    (folder / "page.txt").write_text("A plain page.")
    return folder


def first_spec(**options):
    return Spec(**ui2html(samples=1, **options).dataset[0].metadata["spec"])


def sheet(*marks):
    return "\n".join(f"{name}: {mark}" for name, mark in zip(MARKS, marks * (5 // len(marks)), strict=True))


def filled(colour):
    return f"<body style='background: {colour}'>"


def picture(uri):
    return Image.open(io.BytesIO(base64.b64decode(uri.partition(",")[2]))).convert("RGB")


def lenient(text):
    return sheet(10) if "five marks" in text else "No"


def moves(*actions):
    queue = list(actions)
    return lambda view, rng: queue.pop(0)


RED_THEN_BLUE = (
    Action("revise", {"html": filled("red"), "question": "Is it red?"}),
    Action("submit", {"html": filled("blue")}),
)


def test_a_whole_episode_with_a_real_provider_as_judge_and_summarizer(folder):
    (folder / "page.txt").unlink()
    replies = ["A plain page, please.", "No, the target is blue.", sheet(20, 19, 18, 17, 16), sheet(4)]
    player = mock([call(action.name, **action.args) for action in RED_THEN_BLUE])
    with serving([completion(reply) for reply in replies]) as server:
        roles = {role: server.model(role) for role in ("judge", "summarizer")}
        log = run(ui2html(dataset=str(folder)), player, model_roles=roles)
    shown = [[p["image_url"]["url"] for p in r["messages"][-1]["content"][1:]] for r in server.requests]
    red, blue = (255, 0, 0), (0, 0, 255)
    seen = [[picture(uri).getpixel((319, 239)) for uri in uris] for uris in shown]
    assert seen == [[blue], [blue, red], [blue, blue], [blue, red]]
    assert "<body" not in str(server.requests)
    figures = metrics(log, "payoff")
    names = ("marks", "mark_polish", "first_marks", "gain", "similarity", "similarity_gain", "summarizer_tokens")
    assert [figures[name] for name in names] == [90, 16, 20, 70, 1, 0.5, 20]
    assert "similarity_text" not in figures
    (sample,) = log.samples
    told = [message.content for message in sample.messages if message.role != "assistant"]
    assert all(isinstance(text, str) and "blue" not in text for text in told)
    assert "320 by 240" in told[1]
    assert told[1].endswith("A plain page, please.")


def test_inspect_view_gets_the_two_pages_side_by_side_and_no_page_means_no_marks(folder):
    player = mock([call("revise", **RED_THEN_BLUE[0].args), *[call("submit", html="x" * (MAX_HTML + 1))] * 3])
    log = run(ui2html(dataset=str(folder)), player, model_roles={"judge": mock([say("No")])})
    score = log.samples[0].scores["payoff"]
    both = picture(re.search(r"!\[.*\]\((data:image/png.*)\)", score.explanation)[1])
    assert [both.getpixel((both.width * n // 4, 100)) for n in (1, 3)] == [(0, 0, 255), (255, 0, 0)]
    assert score.metadata["ending"] == "invalid_actions"
    assert [metrics(log, "payoff")[name] for name in ("marks", "similarity", "submitted")] == [0, 0, 0]


def test_the_target_itself_is_wholly_similar_and_one_round_has_no_gain():
    spec = first_spec(budget=0)
    html = UI2Html(spec, Services()).target.html
    episode = play(spec, moves(Action("submit", {"html": html})), {"judge": panel([sheet(20)], [sheet(15)])})
    measures = episode.outcome.measures
    assert [measures[name] for name in ("similarity", "similarity_text", "marks")] == [(1, 1), (1, 1), (87.5, 1)]
    assert "gain" not in measures
    assert [action.name for action in episode.brief.actions] == ["submit"]


def test_the_reference_gains_from_true_answers_and_replays_without_a_browser(monkeypatch):
    truthful_judge = runpy.run_path(str(Path(__file__).parents[3] / "scripts/ui2html_baselines.py"))["truthful_judge"]
    spec = first_spec()
    episode = play(spec, services={"judge": truthful_judge(spec)})
    assert episode.outcome.measures["similarity_gain"][0] > 0.05
    assert not episode.rejections
    monkeypatch.setattr(browser, "SHARED", None)
    again = anyio.run(replay, UI2Html, episode)
    assert (story(again), again.outcome) == (story(episode), episode.outcome)


@pytest.mark.parametrize(
    ("replies", "ending", "gain"),
    [(["No", "Lovely."], "judge_failed", None), (["No", sheet(9), "Lovely."], "finished", None)],
)
def test_unreadable_marks_are_never_a_number(folder, replies, ending, gain):
    episode = play(first_spec(dataset=str(folder)), moves(*RED_THEN_BLUE), {"judge": panel(replies)})
    assert (episode.ending, episode.outcome.measures.get("gain")) == (ending, gain)
    assert episode.headline == ((45, 1) if ending == "finished" else None)


def test_a_page_that_looks_unchanged_is_marked_once_and_gains_nothing(folder):
    judge = panel(["No", sheet(9), sheet(3)])
    player = moves(RED_THEN_BLUE[0], Action("submit", {"html": filled("#f00")}))
    episode = play(first_spec(dataset=str(folder)), player, {"judge": judge})
    assert (episode.outcome.measures["gain"], len(judge.prompts)) == ((0, 1), 2)


def test_a_page_that_cannot_be_rendered_is_rejected_and_costs_nothing(folder, monkeypatch):
    def render(html, size, real=browser.SHARED.render):
        if html == "slow":
            raise browser.Unrenderable("Too slow.")
        return real(html, size)

    monkeypatch.setattr(browser.SHARED, "render", render)
    player = moves(Action("submit", {"html": "slow"}), RED_THEN_BLUE[1])
    episode = play(first_spec(dataset=str(folder)), player, {"judge": panel([sheet(9)])})
    assert [rejection.reason for rejection in episode.rejections] == ["Too slow. Send a simpler one."]
    assert (episode.ending, episode.cost) == ("finished", 1)


def test_perturbations_run_in_pairs_and_html_survives_the_text_protocol():
    judge = mock(lambda messages: say(lenient(messages[-1].text)))
    log = run(ui2html(samples=1, budget=1, perturb="all", protocol="text"), model_roles={"judge": judge})
    played = episodes(log)
    assert len({episode.prompt for episode in played}) == 3
    assert [(len(episode.turns), episode.rejections) for episode in played] == [(2, [])] * 3
    sent = played[0].turns[0].action.args["html"]
    assert sent.startswith("<!doctype html>\n")
    assert sent.endswith("</html>")
    assert (metrics(log, "robustness")["pairs"], metrics(log, "robustness")["change"]) == (2, 0)


def test_the_log_holds_each_page_and_picture_a_fixed_number_of_times(folder):
    def copies(rounds):
        pages = [f"{filled(f'rgb({n}, 9, 9)')}<!-- page {n:02} {'.' * 200} -->" for n in range(rounds)]
        player = mock([*(call("revise", html=html, question="Red?") for html in pages), call("submit", html="<p>")])
        judge = mock(lambda messages: say(lenient(messages[-1].text)))
        logs = folder.parent / str(rounds)
        run(ui2html(dataset=str(folder)), player, model_roles={"judge": judge}, log_dir=str(logs), log_format="json")
        text = next(logs.glob("*.json")).read_text()
        return text.count("page 00"), text.count("data:image/png") - rounds

    assert copies(2) == copies(6)


def test_a_missing_summarizer_or_a_changed_file_stops_the_sample(folder):
    spec = first_spec(dataset=str(folder))
    Image.new("RGB", (320, 240)).save(folder / "page.png")
    with pytest.raises(ValueError, match="has changed"):
        play(spec, "blank")
    (folder / "page.txt").unlink()
    log = run(ui2html(dataset=str(folder)), "scripted/blank", "error", model_roles={"judge": mock([])})
    assert "--model-role summarizer=" in log.error.message


@pytest.mark.parametrize(
    ("options", "message"),
    [({"kind": "wiki"}, "landing, dashboard"), ({"dataset": "paper"}, "not a folder"), ({"preset": "x"}, "paper")],
)
def test_bad_options(options, message):
    with pytest.raises(ValueError, match=message):
        ui2html(**options)


def test_a_person_can_play(folder):
    typed = 'revise("<h1 class=\'a\'>Hi, all</h1>", "Is it blue?")\nsubmit <body bgcolor="blue">\n'
    with serving([completion("Yes"), completion(sheet(20)), completion(sheet(1))]) as server:
        arguments = ["play", "ui2html", "-T", f"dataset={folder}", "--model-role", "judge=openai-api/loopback/judge"]
        result = CliRunner().invoke(main, arguments, typed, server.environment())
    assert "Ending: finished. Turns: 2." in result.output
    assert "\nsimilarity: 1\n" in result.output
    assert "\ngain: 95\n" in result.output
