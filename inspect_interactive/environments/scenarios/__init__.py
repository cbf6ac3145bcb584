"""Worlds that are described in a file: hidden variables, priced actions, and what each decision is worth."""

FAMILY_MODULES = {"scenarios.case": "environment"}
