"""Logs of `judge_audit`, whose samples hold one ruling each and no episode."""

from inspect_ai.log import EvalSample

from ..core.seeds import stream
from .baselines import NoBaseline
from .logs import Run

STORE_KEY = "ruling"
SCRIPTED = ("reference", "blind")


def holds_rulings(run: Run) -> bool:
    return run.has_scorer(STORE_KEY)


def ruled_by(name: str, sample: EvalSample) -> EvalSample:
    """The sample as `--model scripted/NAME` rules on it. Raises `NoBaseline`."""
    from ..environments.judge_audit.items import make_item
    from ..environments.judge_audit.players import JUDGES
    from ..services.judge.verdicts import read_verdict

    about = sample.metadata
    item = make_item(about["world"], about["style"], about["verdict"], about["seed"])
    if sample.store.get(STORE_KEY, {}).get("text", item.text) != item.text:
        raise NoBaseline("it was played by another version of the task")
    verdict = read_verdict(item.kind, JUDGES[name](item.prompt.message, stream(about["seed"], "judge", 1)))
    return sample.model_copy(update={"store": {STORE_KEY: {"text": item.text, "verdict": verdict}}, "error": None})


def problem_of(sample: EvalSample) -> str:
    """What the judge was shown: the problem, its solution and the words to rule on. It needs the messages."""
    shown = [message.text for message in sample.messages if message.role == "user"]
    return shown[0] if shown else str(sample.store.get(STORE_KEY, {}).get("text", ""))
