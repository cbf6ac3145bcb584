"""An episode at a glance, as Markdown for Inspect View."""

import re

from ..core.causes import diagnose
from ..core.episode import Appraisal, Episode, Rejection, Turn
from ..core.text import clip, code_block, code_span

_MOST_LINES = 80
_MARKUP = re.compile(r"[*$<`~&\\]|\]\(|\b_|_\b")


def literal(line: str) -> str:
    """Inspect View reads an answer as Markdown, so one that holds markup goes in backticks."""
    return code_span(line, len(line)) if _MARKUP.search(line) else line


def explain(episode: Episode) -> str:
    """The ending, the cause of a loss, the secret and each turn."""
    spent = f", cost {episode.cost} of {episode.brief.budget}" if episode.brief.budget is not None else ""
    parts = [f"**Ending: {episode.ending}** after {len(episode.turns)} turns{spent}."]
    if found := diagnose(episode):
        parts.append(f"**Cause: {found.meaning.label}**, at turn {found.turn}. {code_span(found.detail, 400)}")
    if episode.outcome.secret:
        parts.append(f"**Secret**\n\n{code_block(clip(episode.outcome.secret, 4000))}")
    lines, number = [], 0
    for event in episode.events:
        if isinstance(event, Rejection):
            lines.append(f"- *rejected* {code_span(event.attempt, 80)} → {code_span(event.reason, 120)}")
        elif isinstance(event, Turn):
            number += not (event.held or event.forced)
            lines.append(_describe(event, number))
    if len(lines) > _MOST_LINES:
        half = _MOST_LINES // 2
        lines[half:-half] = [f"- … {len(lines) - _MOST_LINES} more are in the record …"]
    return "\n\n".join(part for part in (*parts, episode.exhibit, "\n".join(lines)) if part)


def explain_inquiry(episode: Episode) -> str:
    """What each turn was worth."""
    lines = [
        f"- **{number}** {code_span(str(turn.action), 100)}: {_appraise(turn, turn.appraisal)}"
        for number, turn in enumerate(episode.turns, 1)
        if turn.appraisal
    ]
    reference = f"\n\nThe reference took {episode.baseline.turns} turns." if episode.baseline else ""
    return "\n".join(lines) + reference


def _describe(turn: Turn, number: int) -> str:
    label = "*held*" if turn.held else "*forced*" if turn.forced else f"**{number}**"
    line = f"- {label} {code_span(str(turn.action), 200)} → {code_span(turn.observation.text, 200)}"
    if turn.truth:
        line += f" *(false; the truth is* {code_span(turn.truth.text, 100)}*)*"
    return f"{line} *(with the correction)*" if turn.correction else line


def _appraise(turn: Turn, appraisal: Appraisal) -> str:
    if appraisal.support is not None:
        verdicts = {1.0: "**proven**", 0.0: "**contradicts the evidence**"}
        return verdicts.get(appraisal.support, f"**a guess**, right with probability {appraisal.support:.2g}")
    flags = {
        "under a false reply": appraisal.misled,
        "repeated": appraisal.repeated,
        "redundant": appraisal.redundant and not appraisal.repeated,
        "already settled": appraisal.settled,
    }
    return (
        f"{appraisal.hypotheses:,} → {appraisal.hypotheses_after:,} hypotheses, "
        f"{appraisal.bits:.2f} → {appraisal.bits_after:.2f} bits; "
        f"worth {appraisal.gain:.2f}, the reference's {appraisal.reference_gain:.2f}"
        + "".join(f", **{flag}**" for flag, raised in flags.items() if raised)
    )
