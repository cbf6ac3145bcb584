import hashlib

import pytest

from inspect_interactive.services.loader.outside import INTERACTCOMP, PAPER_MATHS, PAPER_PUZZLES, OutsideFile
from inspect_interactive.services.loader.text import DataError
from tests.support.running import needs_data
from tests.support.web import website

CONTENT = b'[{"setup": "s", "solution": "x"}]'
SHA256 = hashlib.sha256(CONTENT).hexdigest()


@pytest.fixture
def cache(tmp_path, monkeypatch):
    monkeypatch.setattr("pooch.os_cache", lambda name: tmp_path / "cache")
    monkeypatch.delenv("INSPECT_INTERACTIVE_DATA", raising=False)
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    return tmp_path / "cache"


def test_a_file_is_downloaded_once_and_again_if_its_copy_is_damaged(cache):
    with website(lambda path, body: (200, {}, CONTENT)) as server:
        file = OutsideFile(f"{server.url}/abc/data.json", SHA256)
        assert file.fetch().read_bytes() == file.fetch().read_bytes() == CONTENT
        assert len(server.requests) == 1
        file.fetch().write_bytes(b"damaged")
        assert file.fetch().read_bytes() == CONTENT
    assert file.fetch().is_relative_to(cache)


@pytest.mark.parametrize(("status", "cause"), [(200, "another SHA-256"), (404, "HTTPError")])
def test_a_wrong_download_is_refused_and_not_kept(cache, status, cause):
    with website(lambda path, body: (status, {}, b"other")) as server, pytest.raises(DataError, match=cause):
        OutsideFile(f"{server.url}/data.json", SHA256).fetch()
    assert not [path for path in cache.rglob("*") if path.is_file()]


def test_offline_the_message_names_the_variable_and_the_variable_works(cache, tmp_path, monkeypatch):
    with website(lambda path, body: (200, {"Content-Length": 999}, b"cut")) as server:
        file = OutsideFile(f"{server.url}/data.json", SHA256)
        with pytest.raises(DataError, match=r"data\.json in a folder, and set INSPECT_INTERACTIVE_DATA"):
            file.fetch()
        monkeypatch.setenv("INSPECT_INTERACTIVE_DATA", str(tmp_path))
        (tmp_path / "data.json").write_bytes(CONTENT)
        assert file.fetch() == tmp_path / "data.json"
        (tmp_path / "data.json").write_bytes(CONTENT + b" ")
        with pytest.raises(DataError, match="is not the pinned file"):
            file.fetch()
        assert len(server.requests) == 1


@pytest.mark.parametrize("file", [PAPER_PUZZLES, PAPER_MATHS, INTERACTCOMP], ids=lambda file: file.name)
def test_the_pins_match_the_real_files(file):
    assert needs_data(file.name) == file.fetch()
