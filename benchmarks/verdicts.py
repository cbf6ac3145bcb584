"""How often a chess tournament gives a verdict, between equal players and unequal ones, in simulation."""

import itertools

import numpy as np

from inspect_interactive.analysis.paired import holm
from inspect_interactive.analysis.ratings import Encounter, bradley_terry
from inspect_interactive.analysis.tournaments import leads_in

OPENINGS = (2, 4, 6, 8, 16, 32)


def tournament(rng: np.random.Generator, players: int, openings: int, suits: float, edge: float = 0) -> list[Encounter]:
    """Each pair plays an opening four times, without draws. It `suits` one of them by that many points a game."""
    games = []
    for (a, b), opening in itertools.product(itertools.combinations("ABCDEF"[:players], 2), range(openings)):
        wins = rng.random(4) < 0.5 + edge + rng.choice([-suits, suits])
        games += [Encounter(a, b, float(won), str(opening)) for won in wins[:2]]
        games += [Encounter(b, a, float(not won), str(opening)) for won in wins[2:]]
    return games


def verdicts(players: int, openings: int, suits: float, trials: int, edge: float = 0) -> float:
    """The share of tournaments in which any pair gets a verdict."""
    rng, count = np.random.default_rng(0), 0
    for _ in range(trials):
        leads = leads_in(tournament(rng, players, openings, suits, edge), "ABCDEF"[:players])
        count += any(lead.judged(p).winner for lead, p in zip(leads, holm([own.p for own in leads]), strict=True))
    return count / trials


def rating_coverage(openings: int, trials: int) -> float:
    rng = np.random.default_rng(0)
    rows = [bradley_terry(tournament(rng, 2, openings, 0))[0] for _ in range(trials)]
    return float(np.mean([row.low <= 0 <= row.high for row in rows]))


def main() -> None:
    print(f"| Openings | {' | '.join(map(str, OPENINGS))} |\n|---{'|---' * len(OPENINGS)}|")
    for title, players, suits, edge, trials in (
        ("Two equal players", 2, 0, 0, 1000),
        ("The same, where each opening decides its games", 2, 0.5, 0, 1000),
        ("Four equal players, likewise", 4, 0.5, 0, 200),
        ("One of two scores 75%", 2, 0, 0.25, 200),
    ):
        cells = [f"{verdicts(players, openings, suits, trials, edge):.1%}" for openings in OPENINGS]
        print(f"| {title} | {' | '.join(cells)} |", flush=True)
    for openings in (6, 16):
        print(f"A rating's interval holds the truth, from {openings} openings: {rating_coverage(openings, 100):.1%}")


if __name__ == "__main__":
    main()
