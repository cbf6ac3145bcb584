"""Finds the mechanisms and names their games. Nothing here builds a space."""

from dataclasses import dataclass
from functools import cache
from importlib import import_module
from pathlib import Path

from .model import STRUCTURES, Mechanism


@dataclass(frozen=True)
class CatalogueEntry:
    """One game of the catalogue. Its id is `STRUCTURE.FILE.MENU.GOAL`."""

    id: str
    structure: str
    mode: str
    mechanism: str
    """`STRUCTURE.FILE`."""
    menu: tuple[str, ...]
    goal: str


def mechanism_names() -> list[str]:
    """`STRUCTURE.FILE` for every file, without importing any."""
    folder = Path(__file__).parent / "mechanisms"
    return [f"{name}.{path.stem}" for name in STRUCTURES for path in sorted((folder / name).glob("[a-z]*.py"))]


@cache
def load_mechanism(name: str) -> Mechanism:
    if name not in mechanism_names():
        raise ValueError(f"There is no mechanism {name!r}. Choose from: {', '.join(mechanism_names())}.")
    mechanism: Mechanism = import_module(f"{__package__}.mechanisms.{name}").MECHANISM
    return mechanism


def games_of(name: str) -> list[CatalogueEntry]:
    """The games of one mechanism."""
    mechanism, structure = load_mechanism(name), name.partition(".")[0]
    return [
        CatalogueEntry(f"{name}.{menu}.{goal}", structure, mechanism.mode, name, tuple(menu.split("+")), goal)
        for menu, goal in (game.split(".") for game in mechanism.games)
    ]


def all_games() -> list[CatalogueEntry]:
    return [entry for name in mechanism_names() for entry in games_of(name)]


def find_game(game_id: str) -> CatalogueEntry:
    """One game. Only its own mechanism is imported."""
    games = {entry.id: entry for entry in games_of(".".join(game_id.split(".")[:2]))}
    if game_id not in games:
        raise ValueError(f"There is no game {game_id!r}. Its mechanism has: {', '.join(games)}.")
    return games[game_id]
