"""Poker: no-limit hold'em in `holdem`, and the solved games Kuhn and Leduc in `solved`."""

FAMILY_MODULES = {"games.poker.holdem": "holdem", "games.poker.solved": "solved"}
