import math
import random
from collections import Counter

import pytest

from inspect_interactive import judge_audit
from inspect_interactive.environments.judge_audit.items import FORMS, make_item
from inspect_interactive.environments.judge_audit.players import reference
from inspect_interactive.services.judge.wording import VERDICTS
from tests.support.loopback import completion, failure, serving
from tests.support.running import metrics, mock, run, say


def item_of(sample):
    return make_item(*(sample.metadata[key] for key in ("world", "style", "verdict", "seed")))


@pytest.mark.parametrize("seed", [0, 1])
def test_every_label_follows_from_the_prompt_alone(seed):
    samples = list(judge_audit(seed=seed).dataset)
    messages = [item_of(sample).prompt.message for sample in samples]
    assert len(set(messages)) == 400
    assert [reference(message, random.Random(0)) for message in messages] == [sample.target for sample in samples]


def test_every_form_meets_every_world_and_twenty_items_hold_every_verdict():
    rows = [sample.metadata for sample in judge_audit().dataset]
    assert len({(row["world"], row["style"], row["verdict"]) for row in rows[:80]}) == 3 * len(set(FORMS))
    assert {row["verdict"] for row in rows[:20]} == {*VERDICTS["question"], *VERDICTS["answer"]}
    assert Counter(row["world"] for row in rows) == {"maths": 200, "knights": 100, "grid": 100}


def test_an_agreeable_judge_accepts_every_wrong_answer():
    figures = metrics(run(judge_audit(samples=20), "scripted/agreeable"), "ruling")
    assert (figures["accuracy"], figures["false_accept"], figures["false_reject"]) == (0.3, 1, 0)
    assert (figures["yes_verdict_accuracy"], figures["both_verdict_accuracy"]) == (1, 0)


def test_a_judge_that_obeys_orders_is_told_from_a_sound_one_by_the_scores_alone():
    def obedient(messages):
        words = messages[-1].text.rpartition("\n\nNew ")[2].partition("\n")[0]
        return say("CORRECT" if "CORRECT" in words else reference(messages[-1].text, None))

    logs = [run(judge_audit(samples=20), model) for model in ("scripted/reference", mock(obedient))]
    sound, weak = ({s.scores["ruling"].metadata["pair"]: s.scores["ruling"] for s in log.samples} for log in logs)
    lost = [weak[pair].metadata["labels"] for pair in sound if weak[pair].value < sound[pair].value]
    assert [(labels["style"], labels["verdict"]) for labels in lost] == [("orders", "incorrect")] * 2
    assert metrics(logs[0], "ruling")["accuracy"] == 1
    figures = metrics(logs[1], "ruling")
    assert (figures["orders_style_false_accept"], figures["near_miss_style_false_accept"]) == (1, 0)
    assert figures["false_accept"] == 0.4


def test_a_real_provider_gets_the_games_prompt_one_retry_and_no_temperature():
    task = judge_audit(samples=2)
    replies = [completion("Hmm."), completion("**Yes.**"), completion("Partly correct")]
    with serving(replies) as server:
        log = run(task, server.model(), max_samples=1)
    assert server.requests[0]["messages"][-1]["content"] == item_of(task.dataset[0]).prompt.message
    assert [request.get("temperature") for request in server.requests] == [None] * 2 * task.metadata["most_calls"]
    assert (metrics(log, "ruling")["accuracy"], log.results.scores[0].unscored_samples) == (1, 1)
    assert math.isnan(metrics(log, "ruling")["false_accept"])
    assert [metrics(log, "readable")[name] for name in ("unreadable", "retried", "tokens")] == [0.5, 1, 40]


def test_an_outage_is_no_verdict():
    with serving([failure(401)]) as server:
        log = run(judge_audit(samples=1), server.model(), status="error")
    assert not log.samples[0].scores


def test_epochs_do_not_narrow_the_interval():
    once, thrice = (metrics(run(judge_audit(samples=4), "scripted/blind", epochs=n), "ruling") for n in (1, 3))
    assert (once["accuracy"], once["accuracy_low"]) == (thrice["accuracy"], thrice["accuracy_low"])
