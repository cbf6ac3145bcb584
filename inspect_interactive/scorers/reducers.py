"""`--epochs-reducer` for accuracy. Inspect applies none to a metric that must see every epoch."""

from collections import defaultdict
from collections.abc import Iterable
from typing import Any

from inspect_ai.scorer import Score, ScoreReducer, at_least, max_score, median_score, mode_score, pass_at, pass_k

_PLAIN = {"max": max_score, "median": median_score, "mode": mode_score}
_WITH_K = {"pass_at": pass_at, "pass_k": pass_k, "at_least": at_least}


def find_reducer(name: str) -> ScoreReducer | None:
    """One of Inspect's own reducers, by its name in the log."""
    stem, _, k = name.rpartition("_")
    if stem in _WITH_K and k.isdigit():
        return _WITH_K[stem](int(k))
    return _PLAIN[name]() if name in _PLAIN else None


def reduced(rows: Iterable[dict[str, Any]], reducer: ScoreReducer) -> list[dict[str, Any]]:
    """One row for each instance. If an epoch has no value, the instance has none."""
    instances = defaultdict(list)
    for row in rows:
        instances[row["pair"]].append(row)
    return [
        {**epochs[0], "value": reducer([Score(value=row["value"]) for row in epochs]).as_float()}
        if all("value" in row for row in epochs)
        else {"pair": pair}
        for pair, epochs in instances.items()
    ]
