"""Chess: forced mates in `puzzles`, and whole games in `game`."""

FAMILY_MODULES = {"games.chess.game": "game", "games.chess.puzzles": "puzzles"}
