"""One episode as the JSON that the page steps through."""

import re
from typing import Any

from inspect_ai.log import EvalSample

from ...core.episode import Episode, Turn
from ...core.text import clip
from ...core.view import Observation
from .. import rulings
from .tree import node

MOST_STEPS = 300
MOST_TEXT = 2000

_MOST_RULES = 12_000
_PICTURE = re.compile(r"!\[[^\]\n]*\]\((data:image/png;base64,[A-Za-z0-9+/=]+)\)")


def playback(sample: EvalSample, episode: Episode | None) -> dict[str, Any]:
    title = clip(sample.input, 200) if isinstance(sample.input, str) else ""
    if episode is None:
        return {"title": title, **_without_episode(sample)}
    steps: list[dict[str, Any]] = []
    number = 1
    for event in episode.events:
        if event.kind == "rejection":
            steps.append({"turn": number, "kind": "rejected", "sent": event.attempt, "reply": event.shown})
        elif event.kind == "turn":
            steps.append({"turn": number, **_step(episode, event)})
            number += not (event.held or event.forced)
    opening = _drawn(episode.brief.opening)
    exhibit = None if "fen" in opening else _PICTURE.search(episode.exhibit)
    return {
        "title": title,
        "opening": {"reply": clip(episode.prompt, _MOST_RULES), **opening},
        "won": episode.ending == "solved" or episode.outcome.facts.get("result") == 1,
        "steps": steps[:MOST_STEPS],
        "omitted": max(0, len(steps) - MOST_STEPS),
        "secret": clip(episode.outcome.secret, MOST_TEXT),
        "error": clip(episode.error or "", MOST_TEXT),
        "picture": exhibit and exhibit[1],
    }


def _without_episode(sample: EvalSample) -> dict[str, Any]:
    ruling = sample.store.get(rulings.STORE_KEY, {})
    steps = [
        {"turn": 1, "kind": "turn", "sent": clip(reply["text"], MOST_TEXT), "reply": "", "with_opening": True}
        for reply in ruling.get("replies", ())
    ]
    return {
        "opening": {"reply": clip(rulings.problem_of(sample), _MOST_RULES)},
        "steps": steps,
        "won": bool(ruling) and ruling.get("verdict") == sample.target,
        "secret": f"The right verdict is {sample.target}." if ruling else "",
        "error": clip(sample.error.message, MOST_TEXT) if sample.error else "",
    }


def _step(episode: Episode, turn: Turn) -> dict[str, Any]:
    step = {
        "kind": "held" if turn.held else "forced" if turn.forced else "turn",
        "sent": clip(str(turn.action), MOST_TEXT),
        # A fresh context repeats the rules.
        "reply": clip(turn.observation.text if turn.observation.fresh else turn.shown, MOST_TEXT),
        **_drawn(turn.observation),
    }
    if turn.truth:
        step["truth"] = clip(turn.truth.text, MOST_TEXT)
    if turn.appraisal:
        step["node"] = node(episode, turn, turn.appraisal)
    return step


def _drawn(observation: Observation) -> dict[str, Any]:
    notes = observation.notes
    drawn: dict[str, Any] = {
        name: notes[name] for name in ("fen", "cards", "best_move", "centipawn_loss", "expected_loss") if name in notes
    }
    if "hands" in notes:
        drawn["hands"] = [{name: hand[name] for name in ("number", "won", "cards", "shown")} for hand in notes["hands"]]
    return drawn
