"""Proves that a game is sound. As a command: `python -m inspect_interactive.environments.deduction.check PREFIX`."""

import random
from collections.abc import Iterator
from dataclasses import dataclass, field
from statistics import fmean

import numpy as np

from ....core import Action, Rejected
from ....core.actions import validate
from ....core.seeds import stream
from ..calibration import MOST_BUDGET, budget_of, cost_of, draw_secret, reference_evidence
from ..fingerprint import LEVELS, every_column
from ..game import DeductionGame, Evidence, load_game, load_world
from ..registry import find_game, load_mechanism
from ..telling import ANSWER_COST, Telling
from ..words import TELLINGS
from .wording import wording_problems

MOST_BLIND = 0.2
_MOVES_COMPARED = 12
_ROWS_COMPARED = 16


@dataclass
class Findings:
    """Figures are the worst over the variants, or means over the secrets tried."""

    problems: list[str] = field(default_factory=list)
    hypotheses: int = 0
    budget: int = 0
    blind_win_rate: float = 0.0
    """Exact."""
    reference_turns: float = 0.0
    random_win_rate: float = 0.0
    """Of random probes followed by perfect reasoning."""
    redraw_rate: float = 0.0
    """The share of uniform secrets that are drawn again, because the reference would overrun the budget."""
    unused_probes: tuple[str, ...] = ()
    """Those of the menu that the reference never chose."""


def check_game(game_id: str, level: int, secrets: int = 6, variant: int | None = None) -> Findings:
    """Check every variant of a game, or one, with at least `secrets` secrets in all."""
    entry = find_game(game_id)
    variants = range(load_mechanism(entry.mechanism).variants) if variant is None else [variant]
    report, plays = Findings(), []
    for number in variants:
        rng = stream("deduction", "check", game_id, level, number)
        try:
            game = load_game(game_id, level, number)
            report.hypotheses = max(report.hypotheses, len(game.rows))
            report.blind_win_rate = max(report.blind_win_rate, game.likeliest(game.rows)[1])
            report.problems += [*_space_problems(game), *_form_problems(game, rng)]
            if not report.problems:
                report.budget = max(report.budget, budget_of(game))
                plays += [_play(game, rng) for _ in range(-(-secrets // len(variants)))]
        except (ValueError, Rejected) as error:
            report.problems.append(f"{type(error).__name__}: {error}")
    if report.blind_win_rate > MOST_BLIND:
        report.problems.append(f"The best blind guess wins {report.blind_win_rate:.0%}; at most {MOST_BLIND:.0%}.")
    if report.budget > MOST_BUDGET:
        report.problems.append(f"The budget is {report.budget}; at most {MOST_BUDGET}.")
    if plays:
        if not all(play.won for play in plays):
            report.problems.append("The reference does not win within the budget.")
        report.reference_turns = fmean(len(play.evidence) + 1 for play in plays)
        report.random_win_rate = fmean(play.random_won for play in plays)
        report.redraw_rate = fmean(play.redrawn for play in plays)
        used = {move.probe for play in plays for move, _ in play.evidence}
        report.unused_probes = tuple(key for key in entry.menu if key not in used)
    report.problems = list(dict.fromkeys(report.problems))
    return report


@dataclass(frozen=True)
class _Play:
    evidence: Evidence
    won: bool
    random_won: bool
    redrawn: bool


def _play(game: DeductionGame, rng: random.Random) -> _Play:
    seed, budget = rng.getrandbits(52), budget_of(game)
    first, secret = random.Random(seed).randrange(len(game.rows)), draw_secret(game, random.Random(seed))
    # A run draws again where the reference is stuck; here that raises, so that the author hears of it.
    reference_evidence(game, first)
    evidence, right = reference_evidence(game, secret), game.answer(secret)
    telling = Telling(game, rng.choice(TELLINGS))
    asked = all(telling.read_move(_sent(telling, telling.ask(move))) == move for move, _ in evidence)
    answer = telling.read_answer(_sent(telling, telling.submit(game.likeliest(game.fitting(evidence))[0])))
    won = asked and answer == right and cost_of(game, evidence) <= budget
    rows, left = game.rows, budget - ANSWER_COST
    while not game.settled(rows) and (menu := [key for key, probe in game.probes.items() if probe.cost <= left]):
        move = game.random_move(rng.choice(menu), rng)
        rows = rows[game.column(move, rows) == game.reply(move, secret)]
        left -= game.probes[move.probe].cost
    random_won = bool(len(rows)) and game.likeliest(rows)[0] == right
    return _Play(evidence, won, random_won, secret != first)


def _sent(telling: Telling, action: Action) -> Action:
    return validate(telling.actions(), action)[1]


def _space_problems(game: DeductionGame) -> Iterator[str]:
    if game.level > 1 and len(game.rows) <= len(load_world(game.entry.mechanism, game.level - 1, game.variant).table):
        yield "The space is no larger than at the level below."
    if game.level not in LEVELS:
        return
    if len({row.tobytes() for row in game.world.table}) < len(game.rows):
        yield "The table has a hypothesis twice."
    first_with: dict[bytes, int] = {}
    for row, replies in enumerate(every_column(game).T):
        other = first_with.setdefault(replies.tobytes(), row)
        if game.answers[other] != game.answers[row]:
            yield f"No probe tells {game.hypothesis(other)} from {game.hypothesis(row)}, but their answers differ."
            return


def _form_problems(game: DeductionGame, rng: random.Random) -> Iterator[str]:
    """The two forms agree, every answer can be sent, and the words are sound."""
    codes: dict[str, list[int]] = {}
    for key in game.probes:
        seen: set[int] = set()
        for _ in range(_MOVES_COMPARED):
            move = game.random_move(key, rng)
            pool = np.array(rng.choices(range(len(game.rows)), k=8 * _ROWS_COMPARED))
            column = game.column(move, pool)
            if column.shape != pool.shape or column.dtype.kind not in "biu":
                raise ValueError(f"The vectorised form of {key} must give one whole number for each row.")
            seen.update(map(int, column))
            # Rare replies hide the faults, so each different reply is compared too.
            places = {*range(_ROWS_COMPARED), *np.unique(column, return_index=True)[1][:_ROWS_COMPARED].tolist()}
            wrong = [pool[place] for place in sorted(places) if game.reply(move, pool[place]) != column[place]]
            if wrong:
                yield f"The two forms of {key} disagree on {move.values} under {game.hypothesis(wrong[0])}."
                break
        codes[key] = sorted(seen)
    telling, kind = Telling(game), game.goal.answer.kind
    actions = telling.actions()
    for row in rng.sample(range(len(game.rows)), min(len(game.rows), 4 * _ROWS_COMPARED)):
        answer = game.answer(row)
        if kind.code(answer) != game.answers[row]:
            yield f"The two forms of the goal disagree under {game.hypothesis(row)}."
            break
        if telling.read_answer(validate(actions, telling.submit(answer))[1]) != answer:
            yield f"The answer {answer} cannot be sent."
            break
    yield from wording_problems(game, codes)
