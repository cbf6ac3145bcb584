"""A guest's log. The eval writes it out of sight, and each fuller copy takes the last one's place in one step."""

import math
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from pathlib import Path

from inspect_ai.log import (
    EvalLog,
    EvalSample,
    EvalSampleSummary,
    EvalStats,
    read_eval_log,
    read_eval_log_sample_summaries,
    recompute_metrics,
    write_eval_log,
)
from inspect_ai.model import ModelUsage
from upath import UPath

from .journal import Journal, put_in_place
from .selection import playing_order

SITTING = "sitting"
"""In a log's metadata: the key of its sitting."""
MOVES = "guest_moves"
"""In a sample's metadata: how many of the guest's moves it holds."""


def kept_logs(log_dir: Path, key: str) -> Iterator[EvalLog]:
    """The headers of a sitting's logs."""
    for file in sorted(log_dir.glob("*.eval")):
        try:
            log = read_eval_log(file, header_only=True)
        except Exception:  # A broken archive can raise nearly anything, and no command would count it.
            continue
        if log.status == "success" and (log.eval.metadata or {}).get(SITTING) == key:
            yield log


class Logbook:
    """Raises `ValueError` if playing the chosen samples would count an episode twice, or play it anew."""

    def __init__(self, log_dir: Path, kept: Sequence[EvalLog], chosen: Sequence[str], journal: Journal) -> None:
        self._log_dir, self._journal = log_dir, journal
        repeated = _repeated(kept, set(chosen))
        # Two files cannot be replaced in one step. So the largest grows, and the others keep their samples.
        self.file = max(repeated, key=lambda file: len(repeated[file]), default=None)
        """None until the guest has opened an episode."""
        elsewhere = {name for file, ids in repeated.items() if file != self.file for name in ids}
        self.sample_ids = playing_order([name for name in chosen if name not in elsewhere], journal.opened())
        self.faults: list[str] = []
        """The errors of this run, whether or not the log holds them."""
        self._earlier = read_eval_log_sample_summaries(self.file) if self.file else []
        self._to_replay = set(journal.opened()) & set(self.sample_ids)
        self._samples: dict[str | int, EvalSample] = {}
        if any(own.metadata.get(MOVES) and own.id not in self._to_replay for own in self._earlier):
            raise ValueError(
                f"{self.file} cannot be resumed, since its moves are gone from .play/. "
                "Choose another --name or --log-dir."
            )

    def add(self, sample: EvalSample, source: str) -> None:
        """After each episode, since a client may kill its server at once. `source` is the eval's own log."""
        self._samples[sample.id] = sample.model_copy(update={"events": [], "messages": [], "attachments": {}})
        self.faults += [sample.error.message] if sample.error else []
        if self._to_replay <= self._samples.keys():
            # Play goes on. `close` writes the log again, and raises.
            with suppress(Exception):
                self._write(source)

    def close(self, log: EvalLog) -> None:
        if log.error:
            self.faults.append(log.error.message)
        elif log.status == "success" and self._samples:
            self._write(log.location)

    def _write(self, source: str) -> None:
        draft = self._journal.folder / "log.draft"
        draft.write_bytes(UPath(source).read_bytes())
        header = read_eval_log(draft, header_only=True, format="eval")
        lost = {own.id for own in self._earlier if not _holds(self._samples.get(own.id), own)}
        if self.file and lost:
            new, old = (read_eval_log(file, format="eval").samples or [] for file in (draft, self.file))
            samples = [own for own in new if own.id not in lost] + [own for own in old if own.id in lost]
            draft.unlink()
            write_eval_log(self._finished(header, samples), draft, format="eval")
        elif header.status != "success":
            write_eval_log(self._finished(header, list(self._samples.values())), draft, format="eval", header_only=True)
        self.file = self.file or self._log_dir / UPath(source).name
        put_in_place(draft, self.file)

    def _finished(self, header: EvalLog, samples: list[EvalSample]) -> EvalLog:
        """The log that Inspect would write if the guest left after these samples."""
        planned = len(self.sample_ids)
        log = header.model_copy(update={"status": "success", "samples": samples, "total_samples": planned})
        for sample in samples:
            # An earlier run may have planned fewer.
            sample.metadata.get("plan", {}).update(first=self.sample_ids[0], instances=planned)
        log.stats = EvalStats(
            started_at=log.eval.created,
            completed_at=max(own.completed_at or "" for own in samples),
            model_usage=_total(own.model_usage for own in samples),
            role_usage=_total(own.role_usage for own in samples),
        )
        if any(own.scores for own in samples):
            recompute_metrics(log, trust_log=True)
        if log.results:
            log.results.total_samples = planned
        return log


def _repeated(kept: Sequence[EvalLog], chosen: set[str]) -> dict[Path, set[str]]:
    """The logs whose samples are chosen again, with their ids."""
    found: dict[Path, set[str]] = {}
    for log in kept:
        file, ids = Path(log.location), set(map(str, log.eval.dataset.sample_ids or ()))
        if ids.isdisjoint(chosen):
            continue
        if not ids <= chosen:
            raise ValueError(
                f"{log.eval.model} has a log of {len(ids)} samples in {file.parent}, and this run repeats only "
                "some of them. Choose all of them again, or another --log-dir."
            )
        if twin := next((other for other, own in found.items() if own & ids), None):
            raise ValueError(f"{twin} and {file} hold the same episodes. Move one of them out of the folder.")
        found[file] = ids
    return found


def _holds(new: EvalSample | None, old: EvalSampleSummary) -> bool:
    """Whether a replayed episode has every move of the logged one, and every score."""
    if new is None or new.metadata.get(MOVES, 0) < old.metadata.get(MOVES, 0):
        return False
    if old.error:
        return True
    now = {name: score.value for name, score in (new.scores or {}).items()}
    before = {name: score.value for name, score in (old.scores or {}).items() if not _is_nan(score.value)}
    return not new.error and before.items() <= now.items()


def _is_nan(value: object) -> bool:
    return isinstance(value, float) and math.isnan(value)


def _total(usages: Iterable[dict[str, ModelUsage]]) -> dict[str, ModelUsage]:
    total: dict[str, ModelUsage] = {}
    for usage in usages:
        total |= {name: total.get(name, ModelUsage()) + own for name, own in usage.items()}
    return total
