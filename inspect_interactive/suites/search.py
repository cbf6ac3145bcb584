"""The rounds of a search for one model's horizon.

Each choice of level follows from the logs of earlier rounds, so a search resumes by running again.
"""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from functools import cache

from inspect_ai import Task
from inspect_ai.log import read_eval_log_samples
from upath import UPath

from ..core.episode import STORE_KEY
from ..core.horizon import Horizon, Trial, fit_horizon
from ..core.text import clip
from ..environments import read_episode
from . import ladder
from .jobs import Part, log_location, run_part
from .runner import Planned


class Search:
    """`plan` gives the job of one level. A round plays the next few instances of that level's list."""

    def __init__(
        self, plan: Callable[[int], Planned], levels: Sequence[int], log_dir: UPath, round_size: int | None = None
    ) -> None:
        self._plan, self._levels, self._log_dir = cache(plan), levels, log_dir
        self._played: Counter[int] = Counter()
        first = self._plan(ladder.next_level(Horizon(), levels)).task
        self.by = _grouping_label(first)
        groups = {(sample.metadata or {}).get(self.by or "") for sample in first.dataset}
        self._round_size = round_size or ladder.round_size(len(groups))
        self.trials: list[Trial] = []
        self.logs: list[str] = []
        self.fit = Horizon()

    def run(self, precision: float, max_episodes: int, say: Callable[[str], None]) -> str:
        """Play rounds, and return why they ended. Raises `ValueError` if one cannot finish."""
        if max_episodes < self._round_size:
            raise ValueError(f"A round has {self._round_size} episodes. Raise --max-episodes, or lower --round-size.")
        while not ladder.is_settled(self.fit, self._levels, precision):
            if self._played.total() + self._round_size > max_episodes:
                return "It is short of the precision. To go on, run it again with a higher --max-episodes."
            level = ladder.next_level(self.fit, self._levels)
            if self._played[level] >= len(self._plan(level).task.dataset):
                return f"It is short of the precision, since level {level} has no instance left (see -T samples)."
            trials = self._play_round(level)
            won = sum(bool(trial.won) for trial in trials)
            say(f"Round {len(self.logs)}: won {won} of {len(trials)} at level {level}. Horizon: {self.fit}")
        return "The precision is reached." if self.fit.low <= self.fit.high else "That is all these levels can tell."

    def _play_round(self, level: int) -> list[Trial]:
        planned, start = self._plan(level), self._played[level]
        stop = min(start + self._round_size, len(planned.task.dataset))
        folder = self._log_dir / f"{planned.job.name}-level-{level}-{start + 1}-{stop}"
        if failure := run_part(Part(planned.job, folder, (start, stop)), epochs=1):
            raise ValueError(f"Not finished. Run the same command again to resume.\n{clip(failure, 500)}")
        self._played[level] = stop
        self.logs.append(log_location(folder))
        trials = list(self._trials(self.logs[-1], level))
        self.trials += trials
        self.fit = fit_horizon(self.trials)
        return trials

    def _trials(self, log: str, level: int) -> Iterator[Trial]:
        for sample in read_eval_log_samples(log, all_samples_required=False):
            episode = read_episode(sample.store[STORE_KEY]) if STORE_KEY in sample.store else None
            won = episode.ending == "solved" if episode and episode.scorable and not sample.error else None
            yield Trial(sample.id, level, won, sample.metadata[self.by] if self.by else "")


def _grouping_label(task: Task) -> str | None:
    """The `by` of the task's own `horizon` scorer, if it has one."""
    return next(filter(None, (getattr(scorer, "groups_by", None) for scorer in task.scorer or ())), None)
