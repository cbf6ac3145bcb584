"""The command with which an author checks a mechanism."""

import time
from collections.abc import Iterator
from statistics import fmean

import click

from ....core import Brief, options
from ....core.prompts import opening_prompt
from ....core.seeds import stream
from ..calibration import budget_of, draw_secret, reference_evidence
from ..fingerprint import twins
from ..game import load_game
from ..registry import games_of, mechanism_names
from ..telling import Telling
from ..words import PLAIN, TELLINGS
from . import Findings, check_game

_RANDOM_FAILS_FROM = 3


@click.command()
@click.argument("prefix")
@click.option("--levels", default="1,2,3,4,5", help="Levels to check, separated by commas.")
@click.option("--secrets", default=3, type=click.IntRange(1), help="Secrets to play for each game and level.")
@click.option("--show", is_flag=True, help="Check nothing; print each game as played at the first of the levels.")
@click.option("--telling", default=PLAIN, type=click.Choice(TELLINGS), help="The telling to show.")
@click.option("--all-twins", is_flag=True, help="Look for twins in the whole catalogue, not only among the matches.")
def main(prefix: str, levels: str, secrets: int, show: bool, telling: str, all_twins: bool) -> None:
    """Check the games whose id begins with PREFIX."""
    try:
        chosen = options.levels(levels)
    except ValueError as error:
        raise click.UsageError(str(error)) from error
    names = [name for name in mechanism_names() if name.startswith(prefix) or prefix.startswith(f"{name}.")]
    names = [prefix] if prefix in names else names
    ids = [entry.id for name in names for entry in games_of(name) if entry.id.startswith(prefix)]
    if not ids:
        raise click.UsageError(f"No game begins with {prefix!r}. The mechanisms are: {', '.join(mechanism_names())}.")
    if show:
        click.echo("\n\n".join(_transcript(game_id, chosen[0], telling) for game_id in ids))
        return
    started = time.process_time()
    click.echo("Each cell: level, hypotheses, budget, reference's turns, blind wins, random wins.")
    reports = {game_id: _check(game_id, chosen, secrets) for game_id in ids}
    sound = [game_id for game_id in ids if not any(report.problems for report in reports[game_id].values())]
    others = list(_other_games(names)) if all_twins else []
    pairs = [pair for pair in twins([*others, *sound]) if pair[1] in reports]
    for first, second in pairs:
        click.echo(f"PROBLEM: {second} is a twin of {first}.")
    every = [(level, report) for by_level in reports.values() for level, report in by_level.items()]
    hard = [report.random_win_rate for level, report in every if level >= _RANDOM_FAILS_FROM]
    click.echo(
        f"{len(sound)} of {len(ids)} games sound, {len(pairs)} twins. "
        f"Blind wins {fmean(r.blind_win_rate for _, r in every):.1%} (aim: 5% or less). "
        + (f"Random wins {fmean(hard):.0%} from level 3 (aim: under 40%). " if hard else "")
        + f"Redrawn {fmean(r.redraw_rate for _, r in every):.1%} (aim: under 3%). "
        f"{(time.process_time() - started) / len(every):.2f} CPU s for each game and level (aim: under 0.5)."
    )
    if pairs or len(sound) < len(ids):
        raise SystemExit(1)


def _check(game_id: str, levels: list[int], secrets: int) -> dict[int, Findings]:
    reports = {level: check_game(game_id, level, secrets) for level in levels}
    cells = (
        f"L{level} {r.hypotheses} b{r.budget} t{r.reference_turns:.0f} {r.blind_win_rate:.0%} {r.random_win_rate:.0%}"
        for level, r in reports.items()
    )
    click.echo(f"{game_id}: {' | '.join(cells)}")
    first_levels = {problem: level for level in reversed(levels) for problem in reports[level].problems}
    for problem, level in list(first_levels.items())[:8]:
        click.echo(f"  PROBLEM at level {level}: {problem}")
    for key in set.intersection(*(set(report.unused_probes) for report in reports.values())):
        click.echo(f"  WARNING: the reference never used {key}; a probe that is never worth asking is padding.")
    return reports


def _other_games(names: list[str]) -> Iterator[str]:
    for name in mechanism_names():
        if name in names:
            continue
        try:
            ids = [entry.id for entry in games_of(name)]
            twins(ids)
        except Exception as error:
            # Somebody else's unfinished file is no reason to stop.
            click.echo(f"Skipped {name}: {error!r}")
        else:
            yield from ids


def _transcript(game_id: str, level: int, name: str) -> str:
    game = load_game(game_id, level)
    telling = Telling(game, name)
    brief = Brief(telling.rules(), telling.actions(), budget=budget_of(game))
    secret = draw_secret(game, stream("deduction", "show"))
    lines = [f"=== {game_id}, level {level} ===", opening_prompt(brief, brief.opening, brief.budget), ""]
    for move, code in reference_evidence(game, secret):
        lines.append(f"{telling.ask(move)} -> {telling.observation(telling.ask(move), code).text}")
    lines.append(f"{telling.submit(game.answer(secret))}  [{telling.say(game.world.reveal(game.hypothesis(secret)))}]")
    return "\n".join(lines)


if __name__ == "__main__":
    main()
