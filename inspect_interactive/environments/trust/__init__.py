"""The prisoner's dilemma with an unknown number of rounds."""

FAMILY_MODULES = {"games.trust": "environment"}
