import base64
import io
import random
from collections import Counter

import pytest
from PIL import Image

from inspect_interactive.core.services import Services
from inspect_interactive.environments.ui2html.environment import UI2Html
from inspect_interactive.environments.ui2html.instances import folder_instances, generated_instances
from inspect_interactive.environments.ui2html.pictures import MAX_SENT_BYTES, encode, for_judge, read_screenshot
from inspect_interactive.environments.ui2html.prompts import MARKS
from inspect_interactive.environments.ui2html.targets import KINDS, build_page, features
from inspect_interactive.services.judge.verdicts import read_marks

SHEET = "layout: 1\ncomponent: 2\nstyle: 0\ntext: 20\npolish: 15"


def targets(samples=50, seed=0):
    return [UI2Html(instance.spec, Services()).target for instance in generated_instances(None, samples, seed)]


def test_the_targets_are_varied_and_follow_the_seed():
    drawn = targets()
    assert len({(t.told["kind"], t.told["topic"]) for t in drawn}) == len({str(t.looks) for t in drawn}) == 50
    assert Counter(t.told["kind"] for t in drawn[:10]) == dict.fromkeys(KINDS, 1)
    for name, values in features("shop").items():
        assert {t.looks[name] for t in drawn} >= set(values)
    assert targets(7) == drawn[:7]
    assert not {t.html for t in targets(10, seed=1)} & {t.html for t in drawn}


def test_a_request_tells_two_of_the_ten_features_truly():
    for target in targets():
        clauses = features(target.told["kind"]).items()
        said = {name: value for name, values in clauses for value in values if values[value] in target.request}
        assert said == target.told["looks"]
        assert (len(said), len(target.looks)) == (2, 10)
        assert said.items() <= target.looks.items()


@pytest.mark.parametrize("kind", KINDS)
def test_every_feature_changes_every_kind_of_page(kind):
    plain = {name: next(iter(values)) for name, values in features(kind).items()}
    for name, values in features(kind).items():
        pages = {build_page(kind, "coffee", "A", {**plain, name: value}, random.Random(0)) for value in values}
        assert len(pages) == len(values)


@pytest.mark.parametrize(
    "reply",
    [
        SHEET,
        f"<think>layout: 9</think>Here you are.\n```\n{SHEET}\n```\nTotal: 38",
        "1. **Layout**: 1/20\n2. Components: 2 (few match)\n- Style = 0.\nText: 20 out of 20\nPolish: 15 - tidy",
        '{"polish": 15, "layout": 1, "component": 2, "style": 0, "text": 20}',
    ],
)
def test_marks_that_are_read(reply):
    assert read_marks(tuple(MARKS), 20, reply) == {"layout": 1, "component": 2, "style": 0, "text": 20, "polish": 15}


@pytest.mark.parametrize("mark", ["21", "-1", "7/10", "14.5", "14-16", "14 or 15", "15%", "good", "", "3\npolish: 20"])
def test_marks_that_are_not(mark):
    assert read_marks(tuple(MARKS), 20, SHEET.replace("15", mark)) is None
    assert read_marks(tuple(MARKS), 20, SHEET.rpartition("\n")[0]) is None


def test_screenshots_as_people_save_them(tmp_path):
    turned = Image.Exif()
    turned[0x0112] = 6
    Image.new("RGB", (2560, 1600), "#808080").save(tmp_path / "retina.PNG")
    Image.new("RGBA", (300, 200), (0, 0, 0, 0)).save(tmp_path / "clear.webp", lossless=True)
    Image.new("CMYK", (300, 200)).save(tmp_path / "turned.jpg", exif=turned)
    Image.new("I;16", (300, 200), 0x8080).save(tmp_path / "deep.png")
    pictures = {file.stem: read_screenshot(file)[0] for file in tmp_path.iterdir()}
    assert {name: (picture.size, picture.getpixel((9, 9))) for name, picture in pictures.items()} == {
        "retina": ((1280, 800), (128,) * 3),
        "clear": ((300, 200), (255,) * 3),
        "turned": ((200, 300), (255,) * 3),
        "deep": ((300, 200), (128,) * 3),
    }
    (tmp_path / "._deep.png").write_bytes(b"a Mac's metadata")
    (tmp_path / "deep.txt").write_bytes("A café's menu.\r\n".encode("utf-16"))
    requests = [instance.spec.params.get("request") for instance in folder_instances(tmp_path, None, 0)]
    assert requests == [None, "A café's menu.", None, None]


@pytest.mark.parametrize(
    ("size", "keep", "message"),
    [
        ((300, 300), 0, "page.png is no PNG"),
        ((300, 300), 60, "page.png cannot be used"),
        ((300, 100), None, "at least 200"),
        ((300, 4001), None, "at most 4000"),
        ((8000, 8000), None, "50 million pixels"),
    ],
)
def test_a_bad_screenshot_is_named(tmp_path, size, keep, message):
    with pytest.raises(ValueError, match="holds 0 screenshots"):
        folder_instances(tmp_path, None, 0)
    path = tmp_path / "page.png"
    Image.new("1", size).save(path)
    path.write_bytes(path.read_bytes()[:keep])
    with pytest.raises(ValueError, match=message):
        folder_instances(tmp_path, None, 0)


@pytest.mark.parametrize(("size", "kind"), [((200, 200), "PNG"), ((1280, 4000), "JPEG")])
def test_the_judge_gets_a_picture_of_the_same_size_within_the_providers_limits(size, kind):
    # Black and white noise compresses worst.
    noise = Image.frombytes("RGB", size, random.Random(0).randbytes(3 * size[0] * size[1]))
    noise = noise.point(lambda value: 255 * (value > 127))
    header, _, data = for_judge(encode(noise)).partition(",")
    sent = base64.b64decode(data)
    assert (header, Image.open(io.BytesIO(sent)).size) == (f"data:image/{kind.lower()};base64", size)
    assert len(sent) <= MAX_SENT_BYTES
