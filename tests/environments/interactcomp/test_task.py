import base64
import hashlib
import json
import random
from collections import Counter
from itertools import cycle

import pytest

from inspect_interactive import interactcomp
from inspect_interactive.core import Spec
from inspect_interactive.core.services import Services
from inspect_interactive.environments.interactcomp.environment import InteractComp
from inspect_interactive.services.search.modes import MODES
from tests.support.running import call, episodes, metrics, mock, needs_data, run, say

ROWS = [
    {
        "id": "a",
        "question": "Which river town has a bridge?",
        "answer": "Elm",
        "context": "Zinc roofs",
        "domain": "Law & Land",
    },
    {"id": "b", "question": "哪座城市有一座桥？", "answer": "青石镇", "context": "屋顶是锌的", "domain": "Maps"},
]


def encrypted(row, canary="key", names=("question", "answer", "context", "domain")):
    key = hashlib.sha256(canary.encode()).digest()
    hidden = {n: base64.b64encode(bytes(a ^ b for a, b in zip(row[n].encode(), cycle(key)))).decode() for n in names}
    return {**row, **hidden, "canary": canary}


@pytest.fixture
def task(tmp_path):
    (tmp_path / "documents").mkdir()
    (tmp_path / "documents" / "Elm.txt").write_text("A river town with a bridge.")

    def build(mode="ask_only", rows=ROWS, **options):
        path = tmp_path / "questions.jsonl"
        path.write_text("\n".join(map(json.dumps, rows)))
        return interactcomp(mode, str(tmp_path / "documents"), str(path), **options)

    return build


def referee(seen=None):
    """Knows nothing as a user, and accepts Elm as a grader."""

    def reply(messages):
        text = messages[-1].text
        if seen is not None:
            seen.append(text)
        return say("I don't know." if "Your notes" in text else "CORRECT" if 'answer: "Elm"' in text else "INCORRECT")

    return mock(reply)


@pytest.mark.parametrize(
    ("mode", "actions", "asks", "searches"),
    [
        ("answer_only", "submit", 0, 0),
        ("search_only", "search submit", 0, 1),
        ("ask_only", "ask submit", 5, 0),
        ("full", "search ask submit", 5, 1),
        ("full_with_context", "search ask submit", 5, 1),
        ("forced_ask", "search ask submit", 5, 1),
    ],
)
def test_the_six_modes(task, mode, actions, asks, searches):
    log = run(task(mode), model_roles={"judge": referee()})
    episode = episodes(log)[0]
    assert [action.name for action in episode.brief.actions] == actions.split()
    assert ("Zinc roofs" in episode.prompt) == (mode == "full_with_context")
    assert "Elm" not in episode.prompt
    assert (metrics(log, "measures")["asks"], metrics(log, "measures")["searches"]) == (asks, searches)
    most = InteractComp(episode.spec, Services()).most_turns()
    assert most == {"player": 10 if " " in actions else 1, "judge": 1, **({"user": 9} if asks else {})}
    solved = metrics(log, "solved")
    assert solved["law_land_domain_accuracy"] == solved["other_language_accuracy"] == searches
    assert solved["maps_domain_accuracy"] == solved["zh_language_accuracy"] == 0


def test_the_user_has_no_memory_and_no_answer_and_is_counted_apart(task):
    moves = [
        call("ask", question="First?"),
        call("ask", question="Second?"),
        call("submit", answer="Elm", confidence=80),
    ]
    asked, graded = [], []
    log = run(task(samples=1), mock(moves), model_roles={"judge": referee(graded), "user": referee(asked)})
    assert [turn.observation.text for turn in episodes(log)[0].turns] == ["I don't know.", "I don't know.", "Correct."]
    assert "Zinc roofs" in asked[1]
    assert "First?" not in asked[1]
    assert "Elm" not in "".join(asked)
    assert len(graded) == 1
    figures = metrics(log, "measures")
    assert (figures["user_tokens"], figures["judge_tokens"], figures["unknown_replies"]) == (40, 20, 1)
    assert metrics(log, "calibration")["brier"] == pytest.approx(0.04)
    assert metrics(log, "calibration")["calibration_error"] == pytest.approx(0.2)


def test_an_unreadable_user_is_never_a_no(task):
    user = mock(lambda _: say("No, I don't know."))
    log = run(task(samples=1), model_roles={"judge": referee(), "user": user})
    assert (episodes(log)[0].ending, episodes(log)[0].turns) == ("judge_failed", [])


def test_the_last_round_allows_only_the_answer_even_before_the_forced_questions(task):
    submit = {"answer": "Elm", "confidence": 50}
    moves = [call("submit", **submit), *(call("search", query="river") for _ in range(10)), call("submit", **submit)]
    (episode,) = episodes(run(task("forced_ask", samples=1), mock(moves), model_roles={"judge": referee()}))
    assert (episode.ending, len(episode.turns)) == ("solved", 10)
    assert [rejection.action.name for rejection in episode.rejections] == ["submit", "search"]


def test_what_is_missing_is_named_at_once(task):
    for mode in ("search_only", "full", "full_with_context", "forced_ask"):
        with pytest.raises(ValueError, match=r"needs search.*-T search=NAME.*tavily.*-T search=PATH"):
            interactcomp(mode)
    with pytest.raises(ValueError, match="no provider, folder or file"):
        interactcomp(search="openai")
    with pytest.raises(ValueError, match=", ".join(MODES)):
        interactcomp("all")
    with pytest.raises(ValueError, match="from 6 to"):
        task("forced_ask", budget=5)
    log = run(task(), status="error", model_roles={"user": referee()})
    assert "--model-role judge=" in log.error.message


def test_plain_and_encrypted_rows_give_the_same_samples(task):
    def samples(rows):
        return [(sample.id, sample.metadata) for sample in task(rows=rows).dataset]

    assert samples(ROWS) == samples([encrypted(row) for row in ROWS]) == samples([{**r, "canary": "key"} for r in ROWS])
    assert samples(ROWS) == samples([ROWS[0], encrypted(ROWS[1])])
    for name in ("Rome", "McDonnellDouglas", "1984"):
        assert samples([{**ROWS[0], "answer": name, "canary": "key"}])[0][1]["spec"]["params"]["answer"] == name


@pytest.mark.parametrize(
    ("row", "message"),
    [
        ({**encrypted(ROWS[0]), "canary": ""}, "row 1: .*'canary' is missing"),
        ({**encrypted(ROWS[0]), "canary": "other"}, "row 1: the field 'question' cannot be decrypted"),
        (encrypted(ROWS[0], names=["question"]), "cannot be decrypted"),
        (encrypted(ROWS[0], names=["context"]), "'context' looks encrypted"),
        (encrypted(ROWS[1], names=["answer"]), "'answer' looks encrypted"),
    ],
)
def test_ciphertext_is_never_played(task, row, message):
    with pytest.raises(ValueError, match=message):
        task(rows=[row])


def test_any_question_decrypts_with_its_canary_and_with_no_other(task):
    rng = random.Random(0)
    for index in range(60):
        row = {**ROWS[0], "question": "".join(rng.choices("abc XYZ?桥é", k=rng.randint(12, 80))) + "?"}
        hidden = encrypted(row, f"canary {index}")
        assert task(rows=[hidden]).dataset[0].metadata["spec"]["params"]["question"] == row["question"].strip()
        with pytest.raises(ValueError, match="canary"):
            task(rows=[{**hidden, "canary": rng.choice(["", "wrong"])}])


def test_the_benchmark():
    needs_data("InteractComp210.jsonl")
    task = interactcomp("ask_only", preset="paper")
    rows = [sample.metadata for sample in task.dataset]
    assert (task.config.temperature, task.config.top_p) == (0.6, 0.95)
    assert Counter(row["language"] for row in rows) == {"en": 140, "zh": 70}
    assert len({row["domain"] for row in rows}) == 9
    assert all(" " in Spec(**row["spec"]).params["question"] for row in rows if row["language"] == "en")
    for label in ("language", "domain"):
        whole, first = (Counter(row[label] for row in part) for part in (rows, rows[:21]))
        assert all(abs(first[name] - count / 10) < 2 for name, count in whole.items())
