"""Solve from a list of evidence, prune it, and solve again from the rest."""

FAMILY_MODULES = {"necessity.play": "environment"}
