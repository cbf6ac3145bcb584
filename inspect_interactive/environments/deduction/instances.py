"""Which games and levels a run of `deduction` plays, and in what order."""

import difflib
import itertools
import math
import random
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from typing import TypeVar

from ...core import options
from ...core.instance import Instance
from ...core.seeds import stream
from ...core.splits import UNSPLIT, Split
from .environment import Deduction
from .judges import JUDGES
from .model import MODES, STRUCTURES
from .registry import CatalogueEntry, all_games

T = TypeVar("T")

DEFAULT_SAMPLES = 120
HELD_OUT = (
    "set.hidden_stock",
    "set.tolerance_box",
    "set.miscounted_votes",
    "sequence.ridge_walk",
    "sequence.promotion",
    "sequence.regressions",
    "tree.knockout",
    "tree.precedence",
    "tree.toggles",
    "graph.hidden_route",
    "graph.turning_rule",
    "graph.late_jobs",
)
"""The mechanisms of `split=test`: one for each structure and mode."""
# Four and three have no common factor, so structures and modes both rotate.
_CELLS = [(STRUCTURES[i % len(STRUCTURES)], MODES[i % len(MODES)]) for i in range(len(STRUCTURES) * len(MODES))]


def deduction_instances(
    game: object = None,
    structure: object = None,
    mode: object = None,
    level: object = None,
    suite: object = "balanced",
    seed: object = 0,
    samples: object = None,
    paper: bool = False,
    judge: object = "fixed",
    split: Split = UNSPLIT,
) -> list[Instance]:
    """The instances for the task's options, in an order whose every beginning is a fair miniature."""
    cells, levels = _cells(game, structure, mode, split), options.levels(level)
    seed = split.seed(options.whole("seed", seed))
    reserved = _reserved(cells, levels) if split.name == "train" else set()
    judge = options.one_of("judge", judge, JUDGES)
    terms = {"paper": paper} if judge == "fixed" else {"paper": paper, "judge": judge}
    count = None if samples is None else options.sample_count(samples)
    rng = stream("deduction", "order", seed)
    if options.one_of("suite", suite, ("balanced", "full")) == "balanced":
        allowed = (pick for pick in _balanced(cells, levels, rng) if pick not in reserved)
        picks = list(itertools.islice(allowed, count or DEFAULT_SAMPLES))
    else:
        picks = [pick for pick in _full(cells, levels, rng) if pick not in reserved]
        if count and count > len(picks):
            raise ValueError(f"samples={count} is not valid. With these options suite=full has {len(picks)}.")
    repeats: Counter[tuple[str, int]] = Counter()
    instances = []
    for entry, size in picks[:count]:
        repeats[entry.id, size] += 1
        spec = Deduction.make_spec(seed, entry.id, size, repeats[entry.id, size], game=entry.id, level=size, **terms)
        labels = {"structure": entry.structure, "mode": entry.mode, "level": str(size)}
        metadata = {"game": entry.id, "mechanism": entry.mechanism, **split.metadata(entry.mechanism)}
        instances.append(Instance(spec, f"{entry.id}, level {size}", labels, metadata))
    return instances


def _reserved(cells: Sequence[Sequence[CatalogueEntry]], levels: Sequence[int]) -> set[tuple[CatalogueEntry, int]]:
    """The games and levels of the default run. A prompt does not show the secret, so another seed would repeat it."""
    default_run = _balanced(_cells(None, None, None, UNSPLIT), options.LEVELS, stream("deduction", "order", 0))
    reserved = set(itertools.islice(default_run, DEFAULT_SAMPLES))
    if all((entry, level) in reserved for cell in cells for entry in cell for level in levels):
        raise ValueError("split=train leaves out the default run's games at their levels. Choose another level.")
    return reserved


def _cells(game: object, structure: object, mode: object, split: Split) -> list[list[CatalogueEntry]]:
    """The chosen games, by structure and mode."""
    structures, modes = options.some_of("structure", structure, STRUCTURES), options.some_of("mode", mode, MODES)
    games = all_games()
    if game is not None:
        named = {entry for name in options.listed("game", game) for entry in _named(name, games)}
        games = [entry for entry in games if entry in named]
    wanted = [cell for cell in _CELLS if cell[0] in structures and cell[1] in modes]
    cells = [found for cell in wanted if (found := [e for e in games if (e.structure, e.mode) == cell])]
    if not cells:
        raise ValueError("No game fits game, structure and mode together. See `inspect-interactive list deduction`.")
    mechanisms = split.keep({entry.mechanism for cell in cells for entry in cell}, HELD_OUT)
    return [kept for cell in cells if (kept := [entry for entry in cell if entry.mechanism in mechanisms])]


def _named(name: str, games: Sequence[CatalogueEntry]) -> list[CatalogueEntry]:
    found = [entry for entry in games if f"{entry.id}.".startswith(f"{name.lower()}.")]
    if not found:
        known = sorted({text for entry in games for text in (entry.id, entry.mechanism)})
        nearest = ", ".join(difflib.get_close_matches(name.lower()[:200], known, 5, 0))
        raise ValueError(
            f"game={name!r} is not valid. Give an id from `inspect-interactive list deduction`, or its first parts. "
            f"The nearest are: {nearest}."
        )
    return found


def _balanced(
    cells: Sequence[Sequence[CatalogueEntry]], levels: Sequence[int], rng: random.Random
) -> Iterator[tuple[CatalogueEntry, int]]:
    """Cells and levels in rotation; within a cell every mechanism in turn, and within that every game."""
    decks = [_endless([_endless(games, rng) for games in _by_mechanism(cell)], rng) for cell in cells]
    period = math.lcm(len(cells), len(levels))
    for index in itertools.count():
        # The shift after each period keeps a cell from falling in step with a level.
        yield next(next(decks[index % len(cells)])), levels[(index + index // period) % len(levels)]


def _full(
    cells: Sequence[Sequence[CatalogueEntry]], levels: Sequence[int], rng: random.Random
) -> list[tuple[CatalogueEntry, int]]:
    """One pass through all games for each level, with the cells spread evenly and the levels in rotation."""
    places = {
        entry: (place + 0.5) / len(cell) for cell in cells for place, entry in enumerate(rng.sample(cell, len(cell)))
    }
    games = sorted(places, key=places.__getitem__)
    return [
        (entry, levels[(index + shift) % len(levels)])
        for shift in range(len(levels))
        for index, entry in enumerate(games)
    ]


def _by_mechanism(games: Sequence[CatalogueEntry]) -> list[list[CatalogueEntry]]:
    groups = defaultdict(list)
    for entry in games:
        groups[entry.mechanism].append(entry)
    return list(groups.values())


def _endless(items: Sequence[T], rng: random.Random) -> Iterator[T]:
    while True:
        yield from rng.sample(items, len(items))
