"""The verdict on each task, and on all of them in one sentence."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from .contests import CANNOT_TELL, FigureTable, Pair
from .entrants import Entrants
from .players import contenders
from .pools import Pool
from .tournaments import Lead, Ratings


@dataclass(frozen=True)
class TaskVerdict:
    title: str
    winner: str | None
    """The player that is shown to be better than each of the others."""
    verdict: str
    remark: str = ""


@dataclass(frozen=True)
class Summary:
    sentence: str
    """Empty where no task was compared."""
    players: list[str]
    """Those that the sentence is about."""
    wins: dict[str, int]
    undecided: int
    missing: int
    """Clean episodes without a result, in all the logs."""
    tasks: list[TaskVerdict]


def summary_of(
    entered: Sequence[Entrants], tables: Sequence[FigureTable], tournaments: Sequence[tuple[Pool, Ratings]]
) -> Summary:
    """Among the models; baselines and people take part only if there is no second model."""
    players = list(dict.fromkeys(name for own in entered for name in contenders(own.pool.players)))
    if len(players) < 2:
        players = list(dict.fromkeys(name for own in entered for name in own.pool.players))
    # A tournament is one task, though each of its opponents makes a pool.
    spread = [(family, own) for family, own in tournaments if not any(family.runs == e.pool.runs for e in entered)]
    in_tournaments = {own.pool.title for own in entered for family, _ in spread if own.pool.runs[0] in family.runs}
    verdicts = [_of_table(own, players) for own in tables if own.decisive and own.title not in in_tournaments]
    verdicts += [_of_tournament(ratings, players) for _, ratings in spread]
    tasks = [verdict for verdict in verdicts if verdict]
    wins = dict(Counter(task.winner for task in tasks if task.winner).most_common())
    missing = sum(not result.figures for own in entered for results in own.results.values() for result in results)
    undecided = len(tasks) - sum(wins.values())
    return Summary(_sentence(tasks, wins, undecided, len(players)), players, wins, undecided, missing, tasks)


def _of_table(table: FigureTable, players: Sequence[str]) -> TaskVerdict | None:
    present = {row.player: row.player for row in table.leaderboard if row.player in players}
    return _verdict(table.title, present, table.pairs)


def _of_tournament(ratings: Ratings, players: Sequence[str]) -> TaskVerdict | None:
    names = {name.removeprefix("scripted/"): name for name in players}
    present = {row.player: names[row.player] for row in ratings.ratings if row.player in names}
    return _verdict(ratings.title, present, ratings.pairs)


def _verdict(title: str, present: Mapping[str, str], pairs: Sequence[Pair | Lead]) -> TaskVerdict | None:
    """`present` has the players' full names, by those that they have in `pairs`."""
    if len(present) < 2:
        return None
    pairs = [pair for pair in pairs if pair.first in present and pair.second in present]
    for key, name in present.items():
        if sum(pair.winner == key for pair in pairs) == len(present) - 1:
            return TaskVerdict(title, name, f"{name} is {'better' if len(present) == 2 else 'best'}")
    if len(present) == 2:
        return TaskVerdict(title, None, CANNOT_TELL, pairs[0].remark if pairs else "they share no result")
    beaten = {pair.second for pair in pairs if pair.winner}
    unbeaten = ", ".join(name for key, name in present.items() if key not in beaten)
    return TaskVerdict(title, None, CANNOT_TELL, f"the best is one of {unbeaten}" if beaten else "")


def _sentence(tasks: Sequence[TaskVerdict], wins: dict[str, int], undecided: int, players: int) -> str:
    word = "better" if players == 2 else "best"
    if not tasks:
        return ""
    if not wins:
        where = tasks[0].title if len(tasks) == 1 else f"any of the {len(tasks)} tasks"
        return f"Cannot tell yet which is {word} on {where}."
    if len(tasks) == 1:
        return f"{tasks[0].verdict} on {tasks[0].title}."
    (first, count), *others = wins.items()
    sentence = f"{first} is {word} on {count} of {len(tasks)} tasks"
    sentence += "".join(f", {name} on {count}" for name, count in others)
    return sentence + (f"; {CANNOT_TELL} on {undecided}." if undecided else ".")
