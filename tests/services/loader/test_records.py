import csv
import gzip
import io
import json
import random

import pyarrow
import pyarrow.parquet
import pytest

from inspect_interactive.services.loader import records as loader
from inspect_interactive.services.loader.records import Field, load_records
from inspect_interactive.services.loader.tables import read_table
from inspect_interactive.services.loader.text import MAX_BYTES, DataError

FIELDS = (Field("problem", ("question",)), Field("answer"), Field("key_facts", required=False, many=True))
HEADER = ["id", "problem", "answer", "key_facts"]
ROWS = [
    ["01", "Zoë’s café; shut, yet busy?", "007", "a|b"],
    ["02", 'He said "no".\nThen he left.', "1/2", ""],
    ["03", "NA", "1.50", "one fact"],
]
EXPECTED = [
    ("01", "Zoë’s café; shut, yet busy?", "007", ("a", "b")),
    ("02", 'He said "no".\nThen he left.', "1/2", ()),
    ("03", "NA", "1.50", ("one fact",)),
]
OBJECTS = [dict(zip(HEADER, row, strict=True)) for row in ROWS]


def table(rows=ROWS, header=HEADER, delimiter=","):
    out = io.StringIO()
    csv.writer(out, delimiter=delimiter, lineterminator="\n").writerows([header, *rows])
    return out.getvalue()


def parquet(objects):
    out = io.BytesIO()
    pyarrow.parquet.write_table(pyarrow.Table.from_pylist(objects), out)
    return out.getvalue()


@pytest.fixture
def load(tmp_path):
    def read(name, content, mapping=None):
        path = tmp_path / name
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return [(r.id, r["problem"], r["answer"], r.lists["key_facts"]) for r in load_records(path, FIELDS, mapping)]

    return read


SAVED = {
    "clean.csv": table(),
    "tabs.tsv": table(delimiter="\t"),
    "UPPER.CSV": table(header=[" ID", "Question ", "ANSWER", "Key Facts"]),
    "hint.csv": "sep=;\n" + table(delimiter=";"),
    "title.csv": 'Answer\n"My problems, 2nd try\n,,,\n\n' + table(),
    "gaps.csv": table([[], ROWS[0], ["", "", "", ""], ROWS[1], [" "], ROWS[2], []]),
    "joined.csv": table(ROWS[:1]) + table(ROWS[1:]),
    "index.csv": table([[i, *row, ""] for i, row in enumerate(ROWS)], ["", *HEADER, ""]),
    "fenced.csv": f"```csv\n{table()}```\n",
    "packed.csv.gz": gzip.compress(table().encode()),
    "list.json": json.dumps(OBJECTS, indent=2),
    "wrapped.json": json.dumps({"version": 1, "data": OBJECTS}),
    "lines.jsonl": "\n\n".join(map(json.dumps, OBJECTS)),
    "lines.json": "\r\n".join(map(json.dumps, OBJECTS)).encode("utf-8-sig"),
    "lines.txt": "\n".join(map(json.dumps, OBJECTS)),
    "table.parquet": parquet(OBJECTS),
}


@pytest.mark.parametrize("name", SAVED)
def test_a_file_as_people_save_it_gives_the_same_records(load, name):
    assert load(name, SAVED[name]) == EXPECTED


def test_any_mixture_of_habits_gives_the_same_records(load):
    rng = random.Random(0)
    for _ in range(200):
        delimiter = rng.choice(",;\t|")
        header = [rng.choice(["{}", " {} "]).format(rng.choice([str.upper, str.title])(name)) for name in HEADER]
        text = rng.choice(["", "Export\n\n", f"Export{delimiter * 3}\n"]) + table(ROWS, header, delimiter)
        text = text.replace("\n", rng.choice(["\n", "\r\n", "\r"]))
        encoding = rng.choice(["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"])
        assert load("mixed.csv", text.encode(encoding)) == EXPECTED, (text, encoding)


def test_json_numbers_keep_their_digits_and_zero_is_a_value(load):
    text = '[{"id": 0, "problem": "p", "answer": 1.50}, {"id": 1, "problem": "p", "answer": 0, "key_facts": ["a|b"]}]'
    assert load("n.json", text) == [("0", "p", "1.50", ()), ("1", "p", "0", ("a|b",))]


def test_without_ids_rows_are_numbered_and_a_name_beats_its_alias(load):
    assert load("a.csv", "question,problem,answer\nq1,p1,a\n\nq2,,b") == [("1", "p1", "a", ()), ("2", "q2", "b", ())]


@pytest.mark.parametrize(
    "mapping",
    [
        "problem=Task text,answer=question",
        ["Problem=task_text", "answer:Question"],
        {"problem": "Task text", "answer": "question"},
    ],
)
def test_a_field_mapping(load, mapping):
    assert load("m.csv", "A title\nTask text;question;answer\np;right;wrong", mapping) == [("1", "p", "right", ())]


@pytest.mark.parametrize(
    ("name", "content", "mapping", "message"),
    [
        ("a.csv", "Title\n\nproblem,answer\np,a\np,\n", None, r"a\.csv, row 5: the field 'answer' is empty"),
        ("a.csv", "Story,Why\np,a\n", None, r"a\.csv, row 2: the field 'problem' is missing.*Story, Why.*fields="),
        ("a.jsonl", '{"problem":"p","answer":"a"}\n\n{"problem":"p"}', None, r"a\.jsonl, row 3: .*'answer' is missing"),
        ("a.csv", "id,problem,answer\n7,p,a\n7,q,b\n", None, r"a\.csv, row 3: the field 'id' repeats '7'.*row 2"),
        ("a.csv", "problem,answer\nwell, then,a\n", None, "row 2 has more cells than the header"),
        ("a.csv", "problem,answer,\nwell, then,a\n", None, "row 2 has more cells than the header"),
        ("a.csv", 'problem,answer\np,a\n"open,a\nq,b\n', None, "row 3: .*quotation marks"),
        ("a.csv", "problem,answer,Answer\np,a,b\n", None, "'answer' is in two columns"),
        ("a.json", '[{"problem":"p","answer":"a","answer":"b"}]', None, "'answer' two values"),
        ("a.json", '[{"problem":"p","answer":["a","b"]}]', None, "row 1: the field 'answer' must be text"),
        ("a.json", '[{"problem":"p","answer":NaN}]', None, "'answer' is empty"),
        ("a.json", '[\n{"problem":"p",}]', None, "line 2, column .*invalid JSON"),
        ("a.json", '["p"]', None, "row 1: a row must be an object"),
        ("a.json", "[" * 100_000, None, "nested too deeply"),
        ("a.json", json.dumps({"train": OBJECTS, "test": OBJECTS}), None, "several lists of rows: train, test"),
        ("a.csv", "problem,answer\n", None, "holds no rows"),
        ("a.csv", "", None, "holds no rows"),
        ("a.csv", "problem,answer\n这是什么,答案\n".encode("gbk"), None, "line 2: the encoding is not Unicode"),
        ("a.csv", "problem,answer\ncafé,x\n".encode("mac-roman"), None, "encoding is not Unicode"),
        ("a.csv", "problem,answer\ncafé,x\n".encode() + b"caf\xe9,y", None, "line 3: the encoding"),
        ("a.csv", "problem,answer\nAğaç ışık,x\n".encode("cp1254"), None, "line 2: .*Save the file as UTF-8"),
        ("a.csv", "problem,answer\ncafé,x\n".encode("cp1252"), None, "line 2: .*Save the file as UTF-8"),
        ("a.xlsx", b"PK\x03\x04rest", None, "Save it as CSV"),
        ("a.parquet", b"PAR1 broken", None, "not valid Parquet"),
        ("a.csv", table(), "key_facts=Hints", "no column 'Hints'"),
        ("a.csv", table(), "riddle=problem", "Choose from: id, problem, answer, key_facts"),
        ("a.csv", table(), "problem", "Write fields=FIELD=COLUMN"),
    ],
    ids=lambda value: value[:30] if isinstance(value, str) else "",
)
def test_a_bad_file_is_refused_with_its_place_and_cause(load, name, content, mapping, message):
    with pytest.raises(ValueError, match=message):
        load(name, content, mapping)


def test_a_missing_file_and_a_folder(tmp_path):
    with pytest.raises(DataError, match="There is no file"):
        load_records(tmp_path / "none.csv", FIELDS)
    with pytest.raises(DataError, match="is a folder"):
        load_records(tmp_path, FIELDS)


def test_the_limits_of_size(tmp_path, load, monkeypatch):
    path = tmp_path / "large.csv"
    with path.open("wb") as file:
        file.truncate(MAX_BYTES + 1)
    with pytest.raises(DataError, match="limit of 100 MB"):
        load_records(path, FIELDS)
    for small_when_packed in (gzip.compress(b"x" * 2_000_000), parquet([{"problem": "x" * 10_000}] * 200)):
        path.write_bytes(small_when_packed)
        with pytest.raises(DataError, match="limit of 1 MB"):
            list(read_table(path, ["problem"], max_bytes=1_000_000))
    monkeypatch.setattr(loader, "MAX_ROWS", 2)
    with pytest.raises(DataError, match="row 4: the limit is 2 rows"):
        load("a.csv", table())
