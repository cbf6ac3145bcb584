"""What the reader can say about a text."""

from enum import StrEnum


class Verdict(StrEnum):
    """How an answer stands to the gold one. `unreadable` makes no claim either way."""

    equivalent = "equivalent"
    different = "different"
    unreadable = "unreadable"


class Unreadable(Exception):
    """Text that is malformed, ambiguous or too large. The message is short, and safe to show its writer."""
