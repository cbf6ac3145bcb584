"""`play` at the terminal, and the logs that it keeps."""

from click.testing import CliRunner
from inspect_ai.log import read_eval_log

from inspect_interactive.cli import main
from tests.support.processes import ROOT
from tests.support.running import episodes

WORD = ROOT / "examples/hidden_word.py"


def play(*arguments, lines=()):
    return CliRunner().invoke(main, ["play", *map(str, arguments)], input="".join(f"{line}\n" for line in lines))


def only_log(folder):
    (file,) = folder.rglob("*.eval")
    return read_eval_log(file)


def episodes_by_id(log):
    return {sample.id: episode for sample, episode in zip(log.samples, episodes(log), strict=True)}


def in_order_of_play(log):
    played = episodes_by_id(log)
    return [played[name] for name in log.eval.dataset.sample_ids if name in played]
