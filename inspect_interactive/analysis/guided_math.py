"""Interaction against repeated direct attempts, at the same spending of the player's tokens."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from inspect_ai.log import EvalLog, EvalSample

from ..core import stats
from ..core.episode import STORE_KEY, load_episode
from .logs import tokens_of


@dataclass(frozen=True)
class Attempt:
    """A clean episode."""

    problem: str
    solved: bool | None
    """None if it is unscored."""
    tokens: int


def matched_k(interactive_tokens: float, direct_tokens: float) -> int:
    """The positive k that brings k direct attempts closest to the tokens of one interactive run; of two, the larger.

    >>> matched_k(3749.96, 686.52)
    5
    """
    if not (interactive_tokens > 0 and direct_tokens > 0):
        raise ValueError("Tokens cannot be matched: no sample was scored, or the provider reports no token use.")
    return max(1, int(interactive_tokens / direct_tokens + 0.5))


def attempts(log: EvalLog, count_input: bool = False) -> list[Attempt]:
    """The attempts of a finished run. Tokens are those that the player wrote, and with `count_input` also read."""
    if log.status != "success":
        raise ValueError(f"The run in {log.location} did not finish: {log.error.message if log.error else log.status}")
    return list(_attempts(log.samples or [], "total_tokens" if count_input else "output_tokens"))


def _attempts(samples: Sequence[EvalSample], counted: str) -> Iterator[Attempt]:
    for sample in samples:
        if sample.metadata["condition"] == "clean":
            episode = None if sample.error else load_episode(sample.store[STORE_KEY])
            solved = episode.ending == "solved" if episode and episode.scorable else None
            yield Attempt(sample.metadata["pair"], solved, tokens_of(sample, counted)[0])


def mean_tokens(played: Sequence[Attempt]) -> float:
    return stats.mean(attempt.tokens for attempt in played if attempt.solved is not None)


def compare_at(k: int, interactive: Sequence[Attempt], direct: Sequence[Attempt]) -> dict[str, float]:
    """Interactive accuracy against pass@k, from one interactive run and k direct attempts at each problem.

    A problem with an unscored episode is left out on both sides, and counted.
    """
    tried = stats.totals((a.problem, (a.solved, 1)) for a in direct if a.solved is not None)
    kept = {a.problem: a.solved for a in interactive if a.solved is not None and tried.get(a.problem, (0, 0))[1] == k}
    passed = {problem: tried[problem][0] > 0 for problem in kept}
    gain = stats.proportion_change([kept[problem] - passed[problem] for problem in kept])
    return {
        "problems": len(kept),
        "left_out": len({attempt.problem for attempt in (*interactive, *direct)}) - len(kept),
        "interactive_accuracy": stats.mean(kept.values()),
        "pass_at_k": stats.mean(passed.values()),
        "gain": gain.value,
        "gain_low": gain.low,
        "gain_high": gain.high,
    }
