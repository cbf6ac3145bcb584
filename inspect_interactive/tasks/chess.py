"""Chess puzzles and whole games."""

import logging

from inspect_ai import Task, task

from ..core import options
from ..core.splits import Split
from ..scorers import payoff, robustness, solved, turns_used
from ..scorers.chess_rating import chess_rating
from ..solvers.roles import bound_names
from ._build import interactive_task

logger = logging.getLogger(__name__)


@task
def chess(
    mode: str = "puzzles",
    view: str = "board",
    legal_moves: bool = False,
    level: options.ListOption | None = None,
    dataset: str | None = None,
    fields: str | list[str] | dict[str, str] | None = None,
    opponents: options.ListOption | None = None,
    max_moves: int | None = None,
    engine: str | None = None,
    samples: int | None = None,
    seed: int = 0,
    perturb: options.ListOption = "noise",
    protocol: str = "tools",
    split: str | None = None,
) -> Task:
    """How well a model plans against a reply: forced mates, or whole games against a rated ladder.

    Args:
        mode: `puzzles` needs no engine. `game` needs Stockfish.
        view: `board`, `fen`, or `moves` for blindfold play.
        legal_moves: List the legal moves on each turn.
        level: For puzzles, the lengths of the mates, from 1 to 4; all by default.
        dataset: For puzzles, a Lichess puzzle CSV, or a list of FEN or EPD lines.
        fields: Your columns for `fen`, `moves`, `mate_in`, `history` and `id`, as in `fen=Position`.
        opponents: For games, rungs of the ladder (`random`, `stockfish_1` to `stockfish_7`), or `all`. By default
            all, or none where models are bound with `--model-role opponent=a,b`.
        max_moves: For games, each side's moves after the opening, before the engine judges; 100 by default.
        engine: For games, the path of Stockfish, if it is not on PATH or in Debian's games folder.
        samples: By default 100 of the bundled puzzles, all of a dataset's, or 32 games.
        seed: Chooses the bundled puzzles, the openings and the ladder's draws.
        perturb: `noise` plays each instance clean and under noise. Also `none`, `boundary`, `mixed` or `all`.
        protocol: `tools` or `text`.
        split: For games, `test` plays only the held-out openings, and `train` only the others. By default `all`.
    """
    from ..environments.chess.instances import engine_name, games, puzzles, read_display

    seed = options.whole("seed", seed)
    samples = None if samples is None else options.sample_count(samples)
    display = read_display(view, legal_moves)
    models = bound_names("opponent")
    metadata = {}
    if options.one_of("mode", mode, ("puzzles", "game")) == "puzzles":
        _only_for("game", opponents=opponents, max_moves=max_moves, engine=engine)
        if models:
            logger.warning("Chess puzzles meet the best defence. To play the role opponent, add: -T mode=game")
        Split.read(split).check_undivided("chess", bundled=dataset is None)
        instances = puzzles(seed, samples, display, level, dataset, fields)
        scorers = [solved(), payoff(), turns_used(), robustness()]
    else:
        _only_for("puzzles", level=level, dataset=dataset, fields=fields)
        instances = games(seed, samples, display, opponents, models, max_moves, engine, Split.read(split))
        metadata["engine"] = engine_name(engine)
        scorers = [payoff(), chess_rating(), turns_used(), robustness()]
    return interactive_task(
        instances, scorers=scorers, perturb=perturb, protocol=protocol, metadata=metadata, version="2-A"
    )


def _only_for(mode: str, **given: object) -> None:
    for name, value in given.items():
        if value is not None:
            raise ValueError(f"{name} applies only to mode={mode}.")
