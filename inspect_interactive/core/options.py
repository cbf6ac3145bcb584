"""Reading task options, so that a bad one fails at once and names the valid values."""

import math
from collections.abc import Collection, Sequence
from typing import TypeVar

T = TypeVar("T", bound=str)

ListOption = str | int | Sequence[str | int]
"""One value, a list, or a comma-separated string."""

MAX_SAMPLES = 100_000
LEVELS = (1, 2, 3, 4, 5)


def listed(name: str, value: object) -> list[str]:
    """The items of a list option, as text."""
    values = value if isinstance(value, list | tuple) else [value]
    items = [item.strip() for entry in values for item in str(entry).split(",") if item.strip()]
    if not items:
        raise ValueError(f"{name} is empty; give at least one value.")
    return items


def uncut(value: object) -> str:
    """A path or an address, which the command line has split if it holds a comma."""
    return ",".join(map(str, value)) if isinstance(value, list | tuple) else str(value)


def one_of(name: str, value: object, valid: Collection[T]) -> T:
    """The valid value that `value` names, in any letter case."""
    for candidate in valid:
        if candidate.casefold() == str(value).strip().casefold():
            return candidate
    raise ValueError(f"{name}={value!r} is not valid. Choose from: {', '.join(valid)}.")


def some_of(name: str, value: object, valid: Collection[T]) -> list[T]:
    """The distinct valid values of a list option; all of them for None."""
    if value is None:
        return list(valid)
    return list(dict.fromkeys(one_of(name, item, valid) for item in listed(name, value)))


def levels(value: object) -> list[int]:
    """The `level` option; all five for None."""
    return [int(level) for level in some_of("level", value, [str(level) for level in LEVELS])]


def whole(name: str, value: object, minimum: int = 0, maximum: int = 2**63) -> int:
    """A whole number within bounds."""
    if isinstance(value, str) and value.strip().isdecimal():
        value = int(value)
    if isinstance(value, bool) or not isinstance(value, int) or not minimum <= value <= maximum:
        bounds = f"of at least {minimum}" if maximum == 2**63 else f"from {minimum} to {maximum}"
        raise ValueError(f"{name}={value!r} is not valid. Give a whole number {bounds}.")
    return value


def sample_count(value: object) -> int:
    """The `samples` option."""
    return whole("samples", value, 1, MAX_SAMPLES)


def number(name: str, value: object, minimum: float, maximum: float) -> float:
    """A number within bounds."""
    try:
        read = math.nan if isinstance(value, bool) else float(str(value))
    except ValueError:
        read = math.nan
    if not minimum <= read <= maximum:
        raise ValueError(f"{name}={value!r} is not valid. Give a number from {minimum:g} to {maximum:g}.")
    return read


def flag(name: str, value: object) -> bool:
    """True or false."""
    return one_of(name, value, ("true", "false")) == "true"


def is_paper(preset: object) -> bool:
    """The `preset` option."""
    return preset is not None and one_of("preset", preset, ("paper",)) == "paper"
