"""Search, and ask the user only when a request is ambiguous."""

FAMILY_MODULES = {"dialogue.clarify": "environment"}
