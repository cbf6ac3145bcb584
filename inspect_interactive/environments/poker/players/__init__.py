"""Poker's scripted players: `bots` for hold'em, and `equilibrium` for Kuhn and Leduc."""
