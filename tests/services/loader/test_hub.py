"""`hf://` through the real `datasets` library, against a hub on loopback."""

import hashlib
import io
import json
import os
import re
import subprocess
import sys
from urllib.parse import unquote, urlsplit

import pyarrow
import pyarrow.ipc
import pytest

from tests.support.web import website

COMMIT = "a" * 40


def arrow(rows):
    table, out = pyarrow.Table.from_pylist(rows), io.BytesIO()
    with pyarrow.ipc.new_stream(out, table.schema) as writer:
        writer.write_table(table)
    return out.getvalue()


REPOSITORIES = {
    "lab/sheets": {"train.csv": b"problem,answer\nearly,1\n", "test.csv": b"Problem,Answer\nagent,007\nhalf,1.50\n"},
    "lab/arrow": {"train.arrow": arrow([{"problem": "p", "answer": "007"}])},
    "lab/gap": {"test.jsonl": b'{"problem": "p", "answer": "a"}\n{"problem": "q"}\n'},
    "lab/huge": {"test.csv": b"problem,answer\np,a\n"},
}

# The library is configured on import, so it gets a process of its own, which may talk to loopback alone.
CLIENT = """
import json, sys

def loopback_only(event, args):
    if event == "socket.getaddrinfo" and args[0] != "127.0.0.1":
        raise SystemExit(f"The test tried to reach {args[0]}.")

sys.addaudithook(loopback_only)
import datasets
datasets.config.USE_PARQUET_EXPORT = False  # It would ask a second host.
from inspect_interactive.services.loader.records import Field, load_records

results = {}
for address in sys.argv[1:]:
    try:
        records = load_records(address, [Field("problem"), Field("answer")])
        results[address] = [[record["problem"], record["answer"]] for record in records]
    except ValueError as error:
        results[address] = str(error)
print(json.dumps(results))
"""
EXPECTED = {
    "hf://lab/sheets": [["agent", "007"], ["half", "1.50"]],
    "hf://datasets/lab/sheets?split=train&revision=v1": [["early", "1"]],
    "hf://lab/arrow": [["p", "007"]],
    "hf://lab/sheets?split=dev": "no split 'dev'.*train, test",
    "hf://lab/sheets?config=other": "could not be loaded.*other",
    "hf://lab/gap": r"hf://lab/gap/test\.jsonl, row 2: the field 'answer' is missing",
    "hf://lab/huge": "limit of 100 MB",
    "hf://lab/absent": "hf://lab/absent could not be loaded",
    "hf://lab": "Write hf://owner/name",
    "hf://lab/sheets?spilt=train": "Write hf://owner/name",
}


def hub(path, body):
    api, name, rest = re.fullmatch(r"(/api)?(?:/datasets/([^/]+/[^/]+))?(.*)", unquote(urlsplit(path).path)).groups()
    files = REPOSITORIES.get(name)
    if files is None:
        return 404, {"X-Error-Code": "RepoNotFound"}, b""
    listing = [
        {"type": "file", "path": file, "oid": COMMIT, "size": 10**9 if name == "lab/huge" else len(content)}
        for file, content in files.items()
    ]
    if api and re.fullmatch(r"/tree/\w+/?", rest):
        return 200, {}, json.dumps(listing).encode()
    if api and rest.startswith("/paths-info"):
        return 200, {}, json.dumps([entry for entry in listing if entry["path"].encode() in body]).encode()
    if api and not rest.startswith("/tree"):
        return 200, {}, json.dumps({"id": name, "sha": COMMIT}).encode()
    content = files.get(rest.split("/", 3)[-1])
    if content is None:
        return 404, {"X-Error-Code": "EntryNotFound", "X-Repo-Commit": COMMIT}, b""
    return 200, {"X-Repo-Commit": COMMIT, "ETag": hashlib.sha256(content).hexdigest()}, content


@pytest.fixture(scope="module")
def loaded(tmp_path_factory):
    with website(hub) as server:
        inherited = {k: v for k, v in os.environ.items() if not re.match(r"HF_|.*_proxy$", k, re.IGNORECASE)}
        settings = {
            "HF_ENDPOINT": server.url,
            "HF_HOME": str(tmp_path_factory.mktemp("hf")),
            "HF_UPDATE_DOWNLOAD_COUNTS": "0",
            "HF_HUB_DISABLE_TELEMETRY": "1",
            "HF_HUB_DISABLE_XET": "1",
        }
        command = [sys.executable, "-c", CLIENT, *EXPECTED]
        done = subprocess.run(command, env=inherited | settings, capture_output=True, text=True, timeout=200)
    assert done.returncode == 0, done.stderr
    assert any("/v1" in path for path, _ in server.requests)
    return json.loads(done.stdout)


@pytest.mark.parametrize("address", EXPECTED)
def test_a_hub_dataset(loaded, address):
    expected = EXPECTED[address]
    assert re.search(expected, str(loaded[address])) if isinstance(expected, str) else loaded[address] == expected
