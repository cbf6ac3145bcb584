"""`noise`: irrelevant sentences in the rules, and meaningless fragments in the replies."""

import random
from dataclasses import replace

from ..view import Brief, Observation
from .base import Perturbation, PlayReference

# No digits, verdict words or advice: nothing here may pass for evidence or for a rule.
_SUBJECTS = (
    "The caretaker of the building",
    "A visitor from the coast",
    "The person who printed these rules",
    "A neighbour across the yard",
    "The driver of the morning van",
    "An apprentice at the bakery",
    "The owner of the corner shop",
    "A retired lighthouse keeper",
)
_REMARKS = (
    "prefers tea to coffee on rainy days",
    "has been meaning to repaint the hallway",
    "keeps a fern on the windowsill",
    "once spent a summer repairing bicycles",
    "hums while waiting for the kettle",
    "left an umbrella by the stairs",
    "collects postcards of railway stations",
    "is learning to bake rye bread",
    "thinks the radiator rattles too much",
    "walks home along the canal",
)
_FRAMES = ("~~{}~~", "<<{}>>", "::{}::", "%%{}%%", "@@{}@@")


class Noise(Perturbation):
    async def present(self, brief: Brief, play_reference: PlayReference) -> Brief:
        rng, paragraphs = self.environment.rng("noise"), brief.rules.split("\n\n")
        count = min(len(_SUBJECTS), len(paragraphs) + 3)
        for subject, remark in zip(rng.sample(_SUBJECTS, count), rng.sample(_REMARKS, count), strict=True):
            # Whole paragraphs only, so that no table, board or formula is torn.
            paragraphs.insert(rng.randint(0, len(paragraphs)), f"{subject} {remark}.")
        return replace(brief, rules="\n\n".join(paragraphs))

    def reword(self, reply: Observation, events: int) -> Observation:
        return noisy_reply(reply, self.environment.rng("noise", events))


def noisy_reply(observation: Observation, rng: random.Random) -> Observation:
    return replace(observation, text=f"{_fragments(rng)}\n{observation.text}\n{_fragments(rng)}")


def _fragments(rng: random.Random) -> str:
    words = ("".join(rng.choices("gjkmpqvwxz", k=rng.randint(4, 7))) for _ in range(rng.randint(1, 3)))
    return " ".join(rng.choice(_FRAMES).format(word) for word in words)
