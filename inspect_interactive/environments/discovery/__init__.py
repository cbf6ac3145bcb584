"""Experiment on a black box under a budget, then state how it works."""

FAMILY_MODULES = {"discovery": "environment"}
