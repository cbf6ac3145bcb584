"""Solve a problem by checking claims with a model judge."""

FAMILY_MODULES = {"dialogue.guided_math": "environment"}
