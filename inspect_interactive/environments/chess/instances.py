"""The puzzles and the games of `chess`."""

import math
from collections.abc import Mapping, Sequence
from itertools import zip_longest
from pathlib import Path
from typing import Any

from ...core import options
from ...core.instance import Instance
from ...core.seeds import digest, stream
from ...core.splits import UNSPLIT, Split
from ...services.loader.records import FieldMapping
from .display import VIEWS
from .engine import find_engine, shared_engine
from .files import PuzzleRow, puzzles_of, read_entries
from .game import ChessGame
from .mate import MAX_DEPTH
from .openings import OPENINGS
from .players import LADDER
from .puzzles import ChessPuzzle
from .rules import USUAL_MAX_MOVES

BUNDLED = Path(__file__).with_name("puzzles.jsonl")
USUAL_PUZZLES = 100
USUAL_GAMES = 32
MAX_MOVES = 500


def _openings(seed: int) -> list[str]:
    return stream("chess openings", seed).sample(list(OPENINGS), len(OPENINGS))


HELD_OUT = _openings(0)[: USUAL_GAMES // 2]
"""The openings of `split=test` are those of the default run, since the engine would repeat its games move for move."""


def read_display(view: object, legal_moves: object) -> dict[str, Any]:
    return {"view": options.one_of("view", view, VIEWS), "legal_moves": options.flag("legal_moves", legal_moves)}


def puzzles(
    seed: int, samples: int | None, display: Mapping[str, Any], level: object, dataset: object, fields: FieldMapping
) -> list[Instance]:
    """The bundled puzzles in a seeded order with the lengths in turn, or a user's in the order of the file."""
    levels = [int(n) for n in options.some_of("level", level, [str(n + 1) for n in range(MAX_DEPTH)])]
    if dataset is None and fields is not None:
        raise ValueError("fields names the columns of your own dataset. Add -T dataset=FILE, or leave fields out.")
    if dataset is None:
        chosen = puzzles_of(_bundled(seed), levels, samples or USUAL_PUZZLES)
    else:
        chosen = puzzles_of(read_entries(dataset, fields), levels, samples or options.MAX_SAMPLES)
    return [
        Instance(
            ChessPuzzle.make_spec(seed, p.fen, fen=p.fen, mate_in=p.mate_in, history=p.history, **display),
            f"Mate in {p.mate_in}",
            {"level": str(p.mate_in)},
            {"puzzle": p.id},
        )
        for p in chosen
    ]


def _bundled(seed: int) -> list[PuzzleRow]:
    entries = read_entries(BUNDLED)
    stream("chess puzzles", seed).shuffle(entries)
    by_length = [[entry for entry in entries if entry.mate_in == str(n + 1)] for n in range(MAX_DEPTH)]
    return [entry for group in zip_longest(*by_length) for entry in group if entry]


def games(
    seed: int,
    samples: int | None,
    display: Mapping[str, Any],
    opponents: object,
    models: Sequence[str],
    max_moves: object,
    engine: object,
    split: Split = UNSPLIT,
) -> list[Instance]:
    """Pairs of games with the colours swapped. Each pair takes the next opening and the next opponent."""
    terms = {
        **display,
        "max_moves": options.whole("max_moves", USUAL_MAX_MOVES if max_moves is None else max_moves, 1, MAX_MOVES),
    }
    field = _opponents(opponents, models)
    if engine is not None:
        terms["engine"] = find_engine(str(engine))
    seed = split.seed(seed)
    openings = split.keep(_openings(seed), HELD_OUT)
    instances = []
    for index in range(samples or USUAL_GAMES):
        pair, colour = index // 2, ("white", "black")[index % 2]
        opening = openings[pair % len(openings)]
        # The shift lets every opponent meet every opening before any pairing comes again.
        opponent = field[(pair + pair // math.lcm(len(openings), len(field))) % len(field)]
        spec = ChessGame.make_spec(seed, index, opening=opening, colour=colour, **opponent, **terms)
        labels = {"opponent": opponent["opponent"], "colour": colour}
        title = f"{opening}, as {colour} against {opponent['opponent']}"
        instances.append(Instance(spec, title, labels, split.metadata(opening), cluster=digest(seed, opening)[:12]))
    return instances


def engine_name(engine: object) -> str:
    """Start the engine, so that a missing or broken one shows at once."""
    try:
        return shared_engine(None if engine is None else str(engine)).name()
    except RuntimeError as error:
        raise ValueError(f"{error}. Give the path of Stockfish with: -T engine=PATH") from error


def _opponents(opponents: object, models: Sequence[str]) -> list[dict[str, Any]]:
    """By default the whole ladder, unless models are bound."""
    usual = [] if models else ["all"]
    names = usual if opponents is None else options.some_of("opponents", opponents, ["all", *LADDER])
    if "all" in names:
        # Every other rung first, so that a short run spans the ladder too.
        names = [*list(LADDER)[::2], *list(LADDER)[1::2]]
    return [
        *({"opponent": name} for name in names),
        *({"opponent": name, "model": index} for index, name in enumerate(models)),
    ]
