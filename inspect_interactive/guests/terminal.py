"""A person at the terminal, who sees what a model sees under `protocol=text`."""

import re
import sys
from collections.abc import Sequence

import click

from ..core.actions import ActionSpec, find_action
from ..core.messages import Feedback
from ..core.prompts import system_prompt
from .guest import Guest
from .screen import EpisodeSummary, Screen


def play_at_terminal(guest: Guest) -> None:
    if guest.look().stage == "ended" and guest.finished:
        click.echo(f"{guest.name} has played these episodes already.")
    while not guest.finished:
        screen = guest.go_on()
        if screen.history:
            _introduce(screen, len(guest.sample_ids))
        while screen.stage == "playing":
            line = _read_line()
            if line is None:
                click.echo("The input ended before the episode did.")
                return
            screen = guest.send(_marked(line, screen.actions), screen.place)
            if screen.stage != "failed":
                _show(screen.latest)
        if screen.result:
            _sum_up(screen.result)


def _introduce(screen: Screen, episodes: int) -> None:
    """The rules, and the turns so far of an episode that is resumed."""
    if episodes > 1:
        click.echo(f"\nEpisode {screen.number} of {episodes}\n")
    click.echo(system_prompt("text") + "\n")
    _show(Feedback(screen.prompt, screen.history[0].reply.images))
    for entry in screen.history[1:]:
        click.echo(f"> {entry.sent}")
        _show(entry.reply)


def _read_line() -> str | None:
    while True:
        click.echo("> ", nl=False)
        line = sys.stdin.readline()
        if not sys.stdin.isatty() or not line:
            click.echo(line.rstrip())
        if not line or line.strip():
            return line.strip().lstrip("\ufeff") or None


def _marked(line: str, actions: Sequence[ActionSpec]) -> str:
    first_word = re.split(r"\W", line, maxsplit=1)[0]
    action = find_action(actions, first_word)
    return f"ACTION: {action.name}{line.removeprefix(first_word)}" if action else line


def _show(feedback: Feedback) -> None:
    click.echo(feedback.text)
    if feedback.images:
        click.echo(f"[{len(feedback.images)} image(s), which a terminal cannot show]")
    click.echo()


def _sum_up(result: EpisodeSummary) -> None:
    click.echo(f"Ending: {result.ending}. Turns: {result.turns}.")
    for name, value in result.measures.items():
        click.echo(f"{name}: {value:.4g}")
    if result.secret:
        click.echo(f"Secret: {result.secret}")
