"""The judge-free similarity of the scripted players of `ui2html`, when their questions get true answers.

python scripts/ui2html_baselines.py [SAMPLES]
"""

import sys
from typing import Any

import anyio

from inspect_interactive.core import Spec, stats
from inspect_interactive.core.playthrough import playthrough
from inspect_interactive.core.services import Service, Services
from inspect_interactive.environments.ui2html.environment import UI2Html
from inspect_interactive.environments.ui2html.instances import generated_instances
from inspect_interactive.environments.ui2html.players import question
from inspect_interactive.environments.ui2html.prompts import MARKS
from inspect_interactive.environments.ui2html.targets import features
from inspect_interactive.services.judge.panel import Consultation

FIGURES = ("similarity", "similarity_layout", "similarity_text", "similarity_colour", "questions")


def truthful_judge(spec: Spec) -> Service:
    """Answers the reference's questions from the generator's choices. It cannot mark, and gives 0 for everything."""
    target = UI2Html(spec, Services()).target
    assert target is not None
    true = [question(values[target.looks[name]]) for name, values in features(spec.params["kind"]).items()]

    async def judge(request: Consultation) -> list[dict[str, Any]]:
        text = "\n".join(f"{name}: 0" for name in MARKS)
        if request.prompt.material.startswith("Question"):
            text = "YES" if any(asked in request.prompt.material for asked in true) else "NO"
        return [{"model": "truthful", "text": text}]

    return judge


async def main(samples: int) -> None:
    specs = [instance.spec for instance in generated_instances(None, samples, 0)]
    for player in ("blank", "blind", "reference"):
        played = [await playthrough(UI2Html, spec, player, {"judge": truthful_judge(spec)}) for spec in specs]
        figures = {name: stats.ratio([episode.outcome.measures[name] for episode in played]) for name in FIGURES}
        print(player, *(f"{name}={e.value:.3f}±{e.high - e.value:.3f}" for name, e in figures.items()), flush=True)


if __name__ == "__main__":
    anyio.run(main, int(sys.argv[1]) if sys.argv[1:] else 50)
