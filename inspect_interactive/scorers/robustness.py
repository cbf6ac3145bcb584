"""What each perturbation costs, against the clean run of the same instance."""

from collections import defaultdict
from collections.abc import Sequence
from typing import Any, NamedTuple

from inspect_ai.scorer import Metric, SampleScore, Score, Scorer, metric, scorer

from ..core import stats
from ..core.episode import Episode
from ..core.perturbations import PERTURBATIONS
from .record import details, episode_scorer


class Change(NamedTuple):
    estimate: stats.Estimate
    pairs: int
    """Those with a result on both sides."""
    missing: int
    """Those without. The interval allows for what they could have been."""
    left_out: int
    """Those of `revision` in which a side never reached the point of the false reply."""


@metric(scores="unreduced")
def paired_change() -> Metric:
    """Perturbed less clean, over all pairs and by condition, with an interval and the number of pairs."""

    def compute(scores: list[SampleScore]) -> dict[str, float]:
        rows = details(scores, None)
        planned = {name for row in rows for name in (row["condition"], *row.get("twins", ()))}
        present = [name for name in PERTURBATIONS if name in planned]
        figures = _figures(rows, present, "") if present else {"pairs": 0.0}
        for name in present:
            figures |= _figures(rows, [name], f"{name}_")
        return figures

    return compute


def change_from_clean(rows: Sequence[dict[str, Any]], conditions: Sequence[str]) -> Change:
    """A row has `pair`, `cluster`, `condition`, `headline` and `binary`; and may have `twins`, `reached_false_reply`
    and `headline_bounds`."""
    runs: dict[str, dict[str, list[dict[str, Any]]]] = defaultdict(lambda: defaultdict(list))
    for row in rows:
        runs[row["pair"]][row["condition"]].append(row)
    epochs = max((len(own) for sides in runs.values() for own in sides.values()), default=0)
    pairs, left_out = [], 0
    for sides in runs.values():
        first = next(iter(sides.values()))[0]
        for condition in (name for name in conditions if name in sides or name in first.get("twins", ())):
            twin, clean = (_side(sides.get(name, []), epochs, condition) for name in (condition, "clean"))
            if twin and clean:
                pairs.append((first["cluster"], twin, clean))
            else:
                left_out += 1
    share = all(row["binary"] for row in rows)
    bounds = stats.widest(row.get("headline_bounds", (None, None)) for row in rows)
    whole = [pair for pair in pairs if pair[1].scored and pair[2].scored]
    value, found = (stats.paired(_by_cluster(own), share=share, bounds=bounds)[0] for own in (whole, pairs))
    if whole:
        found = found._replace(value=value.value, low=min(found.low, value.value), high=max(found.high, value.value))
    return Change(found if whole else stats.Estimate(), len(whole), len(pairs) - len(whole), left_out)


def _side(rows: Sequence[dict[str, Any]], epochs: int, condition: str) -> stats.Tally | None:
    """One side of a pair, with its epochs averaged so that both sides weigh the same. None if it is left out.

    Under `revision` the clean side passes the same test as the twin. Keeping only the twins that asked on, against
    clean runs that may have guessed at once, would make a false reply seem to help.
    """
    kept = [row["headline"] for row in rows if condition != "revision" or row.get("reached_false_reply") is not False]
    missing = epochs - len(rows)
    if rows and not kept:
        return None
    total = stats.add([*(stats.Tally(*own) for own in kept), stats.Tally(0, 0, 0, missing)])
    return stats.Tally(*(part / (len(kept) + missing) for part in total))


def _by_cluster(pairs: Sequence[tuple[str, stats.Tally, stats.Tally]]) -> list[tuple[stats.Tally, stats.Tally]]:
    clusters = defaultdict(list)
    for cluster, twin, clean in pairs:
        clusters[cluster].append((twin, clean))
    return [(stats.add(t for t, _ in own), stats.add(c for _, c in own)) for own in clusters.values()]


def _figures(rows: Sequence[dict[str, Any]], conditions: Sequence[str], prefix: str) -> dict[str, float]:
    change = change_from_clean(rows, conditions)
    return {
        f"{prefix}change": change.estimate.value,
        f"{prefix}change_low": change.estimate.low,
        f"{prefix}change_high": change.estimate.high,
        f"{prefix}pairs": change.pairs,
        **({f"{prefix}pairs_missing": change.missing} if change.missing else {}),
        **({f"{prefix}pairs_left_out": change.left_out} if prefix == "revision_" else {}),
    }


@scorer(metrics=[paired_change()])
def robustness() -> Scorer:
    """The sample's headline figure: solved or not, or a game's payoff. The metric compares the pairs."""

    def score(episode: Episode) -> Score:
        top, bottom = episode.headline or (0.0, 0.0)
        if not bottom:
            return Score.unscored(reason="nothing_played")
        name = episode.outcome.headline
        metadata = {
            "headline": [top, bottom],
            "headline_bounds": episode.outcome.bounds.get(name or "", (None, None)),
            "binary": name is None,
            "name": name or "accuracy",
            "twins": episode.placement.twins,
            "reached_false_reply": episode.reached_false_reply,
        }
        return Score(value=top / bottom, metadata=metadata)

    return episode_scorer(score)
