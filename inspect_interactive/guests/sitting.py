"""One real eval with a guest in each model's place, so that tasks, roles, scores and logs are as for a model."""

import signal
import uuid
from collections.abc import Iterator, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager, suppress
from copy import copy
from dataclasses import dataclass, field
from io import BytesIO
from pathlib import Path
from typing import Any, cast

import anyio.to_thread
import inspect_ai
from filelock import FileLock, Timeout
from inspect_ai import Task, TaskSource, task_with

# No public function loads a task as `eval` does, with its file noted for the log.
from inspect_ai._eval.loader import load_tasks  # inspect-evals-lint: ignore[IECQ001] -- see above
from inspect_ai.dataset import MemoryDataset
from inspect_ai.log import EvalLog, EvalSample, read_eval_log
from inspect_ai.solver import Generate, Solver, TaskState, solver
from upath import UPath

from ..core.episode import Protocol
from ..core.seeds import digest
from ..solvers import mediator
from ..solvers.conversation import Conversation
from ..solvers.current import current_session, sample_scope
from ..solvers.guests import current_guest, seated_guests
from ..solvers.names import setting_text
from .guest import Guest
from .journal import Journal
from .logbook import MOVES, SITTING, Logbook, kept_logs
from .role_cache import cache_in


@dataclass
class Sitting:
    """Guests who play the same samples. Opening it again resumes it."""

    task: str
    version: str
    options: dict[str, Any]
    roles: Mapping[str, Sequence[str]]
    sample_ids: Sequence[str]
    protocol: Protocol
    log_dir: Path
    logbooks: dict[str, Logbook] = field(default_factory=dict)
    """By model. Filled when it opens."""

    @contextmanager
    def open(self, models: Sequence[str]) -> Iterator[list[Guest]]:
        """Run the eval in a thread. When the block ends the guests leave, and their logs are completed."""
        with ExitStack() as stack:
            journals = {model: stack.enter_context(self._journal(model)) for model in models}
            kept = list(kept_logs(self.log_dir, self._key))
            guests = [self._guest(model, journal, kept) for model, journal in journals.items()]
            stack.enter_context(cache_in(self._folder / "roles"))
            stack.enter_context(_leaving_on_signals(guests))
            running = stack.enter_context(ThreadPoolExecutor(1)).submit(self._run, guests)
            try:
                yield guests
            finally:
                for guest in guests:
                    guest.leave()
                running.result()

    @property
    def _key(self) -> str:
        """Equal for sittings in which a sample's id means the same episode. More samples only add ids."""
        options = {name: setting_text(value) for name, value in self.options.items() if name != "samples"}
        return digest(self.task, self.version, options, self.roles)[:12]

    @property
    def _folder(self) -> Path:
        return self.log_dir / ".play" / self._key

    @contextmanager
    def _journal(self, model: str) -> Iterator[Journal]:
        folder = self._folder / digest(model)[:12]
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        try:
            lock = FileLock(folder / "lock").acquire(blocking=False)
        except Timeout:
            raise ValueError(f"{model} is playing this task in another process. Stop that one first.") from None
        with lock:
            yield Journal(folder)

    def _guest(self, model: str, journal: Journal, kept: Sequence[EvalLog]) -> Guest:
        own = [log for log in kept if log.eval.model == model]
        logbook = self.logbooks[model] = Logbook(self.log_dir, own, self.sample_ids, journal)
        # The two protocols word the rules differently, so the moves of one answer nothing in the other.
        moves = (move for name in logbook.sample_ids for move in journal.moves(name) or ())
        if any(isinstance(move.sent, str) != (self.protocol == "text") for move in moves):
            where = "with --web" if self.protocol == "text" else "at the terminal"
            raise ValueError(
                f"{model} began these episodes {where}, and can go on only that way. "
                "To start afresh, choose another --name or --log-dir."
            )
        return Guest(model, logbook.sample_ids, journal)

    def _run(self, guests: Sequence[Guest]) -> None:
        # Not on disk, where `compare` would find an unfinished log, or an episode twice.
        drafts = UPath(f"memory://{uuid.uuid4().hex}")
        try:
            for log in self._eval(guests, drafts):
                self.logbooks[log.eval.model].close(log)
        finally:
            for guest in guests:
                guest.finish()
            if drafts.exists():
                drafts.fs.rm(drafts.path, recursive=True)

    def _eval(self, guests: Sequence[Guest], drafts: UPath) -> list[EvalLog]:
        seated_guests.set({guest.model: guest for guest in guests})
        return inspect_ai.eval(
            _GuestTasks(self, drafts),
            solver=guest_mediator(self.protocol),
            # Each task names its own guest.
            model=guests[0].model,
            model_roles=self.roles,
            metadata={SITTING: self._key},
            max_tasks=len(guests),
            max_samples=1,
            epochs=1,
            fail_on_error=False,
            display="none",
            log_dir=str(drafts),
            log_format="eval",
            log_buffer=1,
            # Both would offer the open episode's secret to other programs.
            log_realtime=False,
            ctl_server=False,
        )


class _GuestTasks(TaskSource):
    """The task once for each guest, with the samples in that guest's order."""

    def __init__(self, sitting: Sitting, drafts: UPath) -> None:
        self._sitting, self._drafts = sitting, drafts
        self._files: dict[str, str] = {}

    def initial_tasks(self) -> list[Task]:
        (task,) = load_tasks([self._sitting.task], self._sitting.options)
        samples = {str(sample.id): sample for sample in task.dataset}
        tasks = []
        for model, logbook in self._sitting.logbooks.items():
            own = [samples[name] for name in logbook.sample_ids]
            dataset = MemoryDataset(own, task.dataset.name, task.dataset.location, shuffled=True)
            tasks.append(task_with(copy(task), model=model, dataset=dataset))
        return tasks

    async def sample_complete(self, sample: EvalSample, task: Task) -> None:
        """The next sample waits for this, so a guest who is told that an episode is over finds it in the log."""
        model = str(task.model)
        await anyio.to_thread.run_sync(lambda: self._sitting.logbooks[model].add(sample, self._draft_of(model)))

    def _draft_of(self, model: str) -> str:
        if model not in self._files:
            for file in self._drafts.iterdir():
                # Another guest's may be half written.
                with suppress(Exception):
                    header = read_eval_log(BytesIO(file.fs.cat_file(file.path)), header_only=True, format="eval")
                    self._files[header.eval.model] = str(file)
        return self._files[model]


@solver
def guest_mediator(protocol: Protocol) -> Solver:  # inspect-evals-lint: ignore[IETS005] -- tested through `play`
    """The mediator, under the protocol that the guest can use, followed by a last look at the episode."""
    mediate = mediator()

    async def solve(state: TaskState, generate: Generate) -> TaskState:
        session = current_session()
        session.use_protocol(protocol)
        state.messages.clear()
        Conversation(state.messages, (), protocol, sample_scope.get()).tell(session.opening)
        guest = cast(Guest, current_guest())
        try:
            state = await mediate(state, generate)
        finally:
            state.metadata[MOVES] = guest.played
        guest.show(state.messages)
        return state

    return solve


@contextmanager
def _leaving_on_signals(guests: Sequence[Guest]) -> Iterator[None]:
    """Ctrl-C and `kill` have the logs written at once, however long the caller takes to unwind."""

    def stop(number: int, frame: object) -> None:
        for guest in guests:
            guest.leave()
        raise KeyboardInterrupt

    before = {number: signal.signal(number, stop) for number in (signal.SIGINT, signal.SIGTERM)}
    try:
        yield
    finally:
        for number, handler in before.items():
            signal.signal(number, handler)
