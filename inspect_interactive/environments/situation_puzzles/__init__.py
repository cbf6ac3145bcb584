"""Explain a strange story by yes-or-no questions."""

FAMILY_MODULES = {"dialogue.situation": "environment"}
