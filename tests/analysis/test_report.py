"""The report in a real browser."""

import json
import re

import pytest
from playwright.sync_api import sync_playwright

from inspect_interactive import chess, clarify, judge_audit, necessity, poker
from inspect_interactive.analysis.baselines import NoBaseline, scripted_names
from inspect_interactive.analysis.digest import digest_sample
from inspect_interactive.analysis.logs import find_runs
from inspect_interactive.analysis.paired import Sheet
from inspect_interactive.analysis.report import episodes as report_episodes
from inspect_interactive.analysis.report.scorecard import estimate
from inspect_interactive.analysis.results import results_of
from inspect_interactive.core import Spec
from inspect_interactive.environments.chess.game import ChessGame
from tests.support.commands import damaged, edited, guess, invoke
from tests.support.loopback import failure, serving
from tests.support.running import call, episodes, metrics, mock, needs_chromium, run, say

HOSTILE = '</script><img src=x onerror="window.hacked=1"><b id=injected>$x^$ {{ 7*7 }}'


def weak(messages):
    """Says something hostile, asks one question twice, and guesses."""
    turn = sum(message.role == "assistant" for message in messages)
    return [say(HOSTILE), call("above", number=16), call("above", number=16), call("submit", number=32)][min(turn, 3)]


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return tmp_path_factory.mktemp("logs")


@pytest.fixture(scope="module")
def logs(folder):
    def go(task, model, **options):
        return run(task, model, log_dir=str(folder), **options)

    return {
        "judge": go(judge_audit(samples=1), "scripted/random"),
        "weak": go(guess(4, perturb="revision"), mock(weak), epochs=2),
        "stubborn": go(guess(4, perturb="revision"), "scripted/stubborn"),
        "chess": go(chess(samples=1, level=2, perturb="none"), "scripted/reference"),
        "poker": go(poker(samples=4, hands=3, opponents="calling_station", perturb="none"), "scripted/random"),
        "clarify": go(clarify(samples=4, level="1,2", perturb="none"), "scripted/blind"),
    }


@pytest.fixture(scope="module")
def report(logs, folder, tmp_path_factory):
    path = tmp_path_factory.mktemp("report") / "report.html"
    result = invoke("report", folder, "-o", path, "--baseline-seconds", 0)
    assert result.exit_code == 0, result.output
    return path


@pytest.fixture
def page(report):
    """For one test only: an eval cannot start while Playwright's event loop is open."""
    with sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=needs_chromium()).new_page()
        problems = []
        page.on("pageerror", problems.append)
        page.on("console", lambda message: problems.append(message.text))
        page.on("request", lambda request: request.url.startswith(("file:", "data:")) or problems.append(request.url))
        page.goto(report.as_uri())
        yield page
        assert not problems


def section(page, title):
    return page.locator("section.task", has=page.locator("h2", has_text=title))


def chart_rows(within, title):
    rows = within.locator("figure", has_text=title).locator("tr")
    return [row.locator("th, td > :first-child").all_text_contents() for row in rows.all()]


def test_the_figures_are_those_of_the_logs(logs):
    compared = 0
    for log in logs.values():
        (own,) = find_runs([log.location], pytest.fail)
        digests = [digest_sample(*read, own.solvable) for read in own.episodes()]
        clean = [digest for digest in digests if digest.result.condition == "clean"]
        logged = {name: value for score in log.results.scores for name, value in metrics(log, score.name).items()}
        for figure in {name for digest in clean for name in digest.result.figures} & logged.keys():
            found = estimate(clean, figure)
            assert found.value == pytest.approx(logged[figure]), figure
            if figure in ("accuracy", "proven", "payoff"):
                assert found[1:3] == pytest.approx((logged[f"{figure}_low"], logged[f"{figure}_high"]), nan_ok=True)
            compared += 1
    assert compared > 50


def test_a_yes_or_no_figure_has_one_interval_everywhere(tmp_path):
    log = run(necessity(samples=3, level=1), log_dir=str(tmp_path))
    (own,) = find_runs([log.location], pytest.fail)
    digests = [digest_sample(*read, own.solvable) for read in own.episodes()]
    logged = [metrics(log, "measures")[f"kept_minimal{end}"] for end in ("", "_low", "_high")]
    # Wilson's interval for three out of three.
    assert logged == pytest.approx([1, 0.4385, 1], abs=1e-4)
    assert list(estimate(digests, "kept_minimal")[:3]) == logged
    assert list(Sheet.of(results_of(own), "kept_minimal").estimate()[:3]) == logged


def test_the_verdict_is_on_the_first_screen_and_the_navigation_stays(page):
    for width in (1280, 390):
        page.set_viewport_size({"width": width, "height": 800})
        page.click("nav a:has-text('Overview')")
        assert page.locator("h1").bounding_box()["y"] < 100
        check_overview(page, width)


def check_overview(page, width):
    assert page.inner_text("h1") == "Cannot tell yet which is better on guess."
    row = page.locator("#tasks tr", has_text="guess")
    assert row.locator(".call").inner_text() == "cannot tell yet"
    assert "share of instances solved" in row.inner_text()
    assert "n = 4" in row.inner_text()
    if width < 760:
        assert row.locator("th").bounding_box()["width"] > 0.8 * width
    assert "big blinds per 100 hands" in page.locator("#tasks tr", has_text="poker").inner_text()
    for verdict in page.locator(".call").all():
        box = verdict.bounding_box()
        assert 0 <= box["x"] < box["x"] + box["width"] <= width
    assert page.evaluate("document.documentElement.scrollWidth") == width
    page.click("nav a:has-text('poker')")
    assert page.locator("nav").bounding_box()["y"] == 0
    assert 40 < section(page, "poker").locator("h2").bounding_box()["y"] < 120
    assert "certain beforehand" in section(page, "guess").locator("[data-figure=redundant] th").inner_text()


def test_an_episode_has_an_address_and_switching_model_keeps_the_instance(page, logs):
    page.select_option("#choose-task", label="guess")
    page.select_option("#choose-model", label="scripted/stubborn")
    page.select_option("#choose-episode", index=5)
    sample = str(logs["stubborn"].samples[5].id)
    page.click("#next")
    before = page.inner_text("#step")
    page.reload()
    assert page.inner_text("#step") == before
    assert sample in page.inner_text("#choose-episode option:checked")
    assert 0 <= page.locator("#step").bounding_box()["y"] < 500
    page.select_option("#choose-model", label="mockllm/model")
    assert sample in page.inner_text("#choose-episode option:checked")
    assert page.is_hidden("#notice")
    page.goto(page.url.replace(sample, "gone"))
    assert "does not hold" in page.inner_text("#notice")
    page.select_option("#choose-task", label="judge_audit")
    page.click("#next")
    assert logs["judge"].samples[0].messages[1].text.split()[:40] == page.inner_text("#step pre >> nth=0").split()[:40]


def test_scorecards_charts_and_causes(page, logs):
    toy = section(page, "guess")
    assert toy.locator(".scorecard .player").all_inner_texts() == [
        *("mockllm/model", "scripted/stubborn", "scripted/reference", "scripted/blind")
    ]
    assert toy.locator(".dimension th").all_inner_texts() == [
        *("Completion", "Efficiency", "Information strategy", "Decision quality"),
        *("Consistency", "Robustness", "Tokens"),
    ]
    assert toy.locator("[data-figure=accuracy] b").all_inner_texts() == ["0.0%", "100.0%", "100.0%", "0.0%"]
    assert toy.locator("[data-figure=redundant] b").first.inner_text() == "50.0%"
    assert toy.locator("[data-figure=epochs_agree] b").all_inner_texts() == ["100.0%"]
    drop = metrics(logs["stubborn"], "robustness")["revision_change"]
    players, changes = chart_rows(toy, "each perturbation")
    assert changes[players.index("scripted/stubborn")] == f"−{-100 * drop:.1f} points"
    assert [row[1:] for row in chart_rows(toy, "Uncertainty")[1:4]] == [
        *(["5.00", "5.00", "5.00"], ["4.00", "4.00", "4.00"], ["4.00", "3.00", "3.00"])
    ]
    assert [row[2] for row in chart_rows(toy, "Accuracy by budget")[-2:]] == ["0.0%", "100.0%"]
    assert toy.locator(".losses").nth(1).locator(".cause").all_text_contents() == ["Ignored a correction4"]
    assert toy.locator(".losses").first.locator("ul li").count() == 16

    chips = metrics(logs["poker"], "payoff")["raw_chips"] * 3 / 100
    last_hand = chart_rows(section(page, "poker"), "Bankroll")[-1]
    assert float(last_hand[2].replace("−", "-").replace(",", "")) == pytest.approx(chips, abs=0.5)
    assert {"Calibration", "Accuracy by level"} <= set(section(page, "clarify").locator("figure h4").all_inner_texts())
    assert page.evaluate("[...document.images].every(image => image.naturalWidth > 0)")


@pytest.mark.parametrize("width", [1280, 390])
def test_playback(page, logs, width):
    page.set_viewport_size({"width": width, "height": 800})
    losses = section(page, "guess").locator(".losses").first
    losses.locator("summary").first.click()
    losses.locator("a", has_text="clean").first.click()
    page.wait_for_selector("#step .verdict")
    assert "at turn 3" in page.inner_text("#step .verdict >> nth=0")
    assert page.locator("#tree .branch.taken > :last-child").all_inner_texts() == ["50%, 16 left", "100%, 16 left"]
    assert page.locator("#tree .branch").count() == 3
    assert "The reference: above(" in page.locator("#tree .advice").nth(1).inner_text()
    assert page.is_disabled("#next")
    page.click("#first")
    assert "Find a number" in page.inner_text("#step")
    page.click("#next")
    assert page.inner_text("#step pre >> nth=0") == HOSTILE
    assert page.locator("#injected").count() == 0
    page.locator("#position").fill("3")
    page.click("#previous")
    assert page.inner_text("#counter") == "2 / 4"
    assert page.evaluate("document.documentElement.scrollWidth") == width

    page.select_option("#choose-task", label="chess")
    page.click("#last")
    fen = episodes(logs["chess"])[0].turns[-1].observation.notes["fen"].split()[0]
    assert sorted(page.locator(".board img").evaluate_all("all => all.map(piece => piece.alt)")) == sorted(
        filter(str.isalpha, fen)
    )
    assert "dark" in page.get_attribute("[data-square=a1]", "class")
    page.select_option("#choose-task", label="poker")
    hole = episodes(logs["poker"])[0].brief.opening.notes["cards"]["hole"]
    shown = page.locator(".felt").last.locator(".playing-card").all_inner_texts()[:2]
    assert [card[:-1].replace("10", "T") for card in shown] == [hole[0], hole[2]]


def test_names_from_a_log_stay_text(logs, tmp_path):
    def rename(log):
        log.eval.model = log.eval.task_args["secret"] = HOSTILE
        for sample, half in zip(log.samples, "ab" * 4, strict=True):
            sample.store["inspect_interactive:episode"]["placement"]["labels"] = {HOSTILE: f"{half}{HOSTILE}\x00"}

    renamed = edited(logs["stubborn"], tmp_path, rename)
    assert invoke("report", renamed, "-o", tmp_path / "r.html", "--baseline-seconds", 0).exit_code == 0
    text = (tmp_path / "r.html").read_text()
    assert "&lt;b id=injected&gt;" in text
    assert "<b id=injected>" not in text
    assert text.count("</script>") == 2


def test_runs_under_several_budgets_share_a_chart(tmp_path):
    for budget in (2, 6):
        run(guess(2, budget), log_dir=str(tmp_path))
    assert invoke("report", tmp_path, "-o", tmp_path / "r.html", "--baselines", 0).exit_code == 0
    text = (tmp_path / "r.html").read_text()
    assert "guess: accuracy by budget" in text
    assert "They differ in option budget (2 / 6)" in text


def test_playback_keeps_to_its_size_and_to_what_was_asked_for(logs, tmp_path, monkeypatch):
    monkeypatch.setattr(report_episodes, "PLAYBACK_BYTES", 0)
    log, options = logs["stubborn"], ("-o", tmp_path / "r.html", "--baselines", 0)
    assert invoke("report", log.location, *options, "--sample", log.samples[5].id).exit_code == 0
    assert "1 of 8 episodes" in (tmp_path / "r.html").read_text()
    assert "no sample nine" in invoke("report", log.location, *options, "--sample", "nine").stderr


def test_a_sample_error_is_counted_and_is_no_loss(tmp_path):
    with serving(lambda request: failure(400)) as server:
        run(guess(2), server.model(), log_dir=str(tmp_path), fail_on_error=False)
    assert invoke("report", tmp_path, "-o", tmp_path / "r.html", "--baselines", 0).exit_code == 0
    text = (tmp_path / "r.html").read_text()
    assert "2 errored" in text
    assert "0 of 2 episodes lost" in text
    assert "data-figure" not in text


def test_a_sample_that_is_played_back_is_there_for_every_player(logs, tmp_path):
    sources = logs["weak"].location, logs["stubborn"].location
    assert invoke("report", *sources, "-o", tmp_path / "r.html", "--baselines", 0, "--playback", 1).exit_code == 0
    data = json.loads(re.search('application/json">(.*?)</script>', (tmp_path / "r.html").read_text())[1])
    weak, stubborn = (
        {own["sample"] for own in data["episodes"] if own["model"] == log.eval.model}
        for log in (logs["weak"], logs["stubborn"])
    )
    assert weak == stubborn
    assert 1 < len(weak) < 8


def test_people_are_pooled_beside_the_models(logs, tmp_path):
    for name, source in (("ann", "weak"), ("bo", "stubborn")):

        def as_person(log, name=name):
            log.eval.model, log.eval.task_args["protocol"] = f"human/{name}", "text"

        (tmp_path / name).mkdir()
        edited(logs[source], tmp_path / name, as_person)
    assert (
        invoke("report", tmp_path, logs["stubborn"].location, "-o", tmp_path / "r.html", "--baselines", 0).exit_code
        == 0
    )
    text = (tmp_path / "r.html").read_text()
    overview = text[text.index('id="tasks"') : text.index('id="task-1"')]
    # Ann lost both of her epochs of each instance, and Bo won his one.
    assert re.findall(r"</i>([^<]+)(?:<wbr>\w+)?</span></span><b>([^<]+)", overview) == [
        ("people", "33.3%"),
        ("scripted/", "100.0%"),
    ]
    assert "<th>human/ann</th><td><b>0.0%" in text


def test_a_damaged_log_is_named_and_the_old_report_stays(logs, tmp_path):
    broken, output = damaged(logs["stubborn"], tmp_path), tmp_path / "r.html"
    output.write_text("old")
    result = invoke("report", broken, "-o", output)
    assert (result.exit_code, output.read_text()) == (1, "old")
    assert f"Skipped {broken}: it is damaged" in result.stderr
    assert invoke("report", broken, logs["chess"].location, "-o", output, "--baselines", 0).exit_code == 0
    assert "Skipped damaged.eval" in output.read_text()
    assert sorted(file.name for file in tmp_path.iterdir()) == ["damaged.eval", "r.html"]


def test_a_log_is_never_overwritten(logs):
    assert "is the name of a log" in invoke("report", logs["chess"].location, "-o", logs["chess"].location).stderr


def test_a_log_cannot_choose_a_program_to_run():
    with pytest.raises(NoBaseline, match="engine"):
        scripted_names(Spec(ChessGame.family, ChessGame.version, {"engine": "./anything"}, 0))
