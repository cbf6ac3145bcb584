"""One real eval with a guest in each model's place, so that tasks, roles, scores and logs are as for a model."""

import signal
from collections.abc import Iterator, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, cast

import inspect_ai
from filelock import FileLock, Timeout
from inspect_ai.log import EvalLog, read_eval_log
from inspect_ai.solver import Generate, Solver, TaskState, solver

from ..core.episode import Protocol
from ..core.seeds import digest
from ..solvers import mediator
from ..solvers.conversation import Conversation
from ..solvers.current import current_session, sample_scope
from ..solvers.guests import current_guest, seated_guests
from ..solvers.names import setting_text
from .guest import Guest
from .journal import Journal
from .role_cache import cache_in

_KEY = "sitting"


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
    logs: list[EvalLog] = field(default_factory=list)
    """Filled when it closes. A guest who opened no episode has none."""

    @contextmanager
    def open(self, models: Sequence[str]) -> Iterator[list[Guest]]:
        """Run the eval in a thread. When the block ends the guests leave, and their logs are written."""
        with ExitStack() as stack:
            guests = [stack.enter_context(self._guest(model)) for model in models]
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
    def _guest(self, model: str) -> Iterator[Guest]:
        folder = self._folder / digest(model)[:12]
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        try:
            lock = FileLock(folder / "lock").acquire(blocking=False)
        except Timeout:
            raise ValueError(f"{model} is playing this task in another process. Stop that one first.") from None
        with lock:
            yield Guest(model, self.sample_ids, Journal(folder))

    def _run(self, guests: Sequence[Guest]) -> None:
        try:
            with self._replacing_earlier_logs(guests):
                for log in self._eval(guests):
                    if log.error or log.samples:
                        self.logs.append(log)
                    else:
                        Path(log.location).unlink()
        finally:
            for guest in guests:
                guest.finish()

    def _eval(self, guests: Sequence[Guest]) -> list[EvalLog]:
        seated_guests.set({guest.model: guest for guest in guests})
        return inspect_ai.eval(
            self.task,
            task_args=self.options,
            solver=guest_mediator(self.protocol),
            model=[guest.model for guest in guests],
            model_roles=self.roles,
            sample_id=list(self.sample_ids),
            metadata={_KEY: self._key},
            max_tasks=len(guests),
            max_samples=1,
            epochs=1,
            fail_on_error=False,
            display="none",
            log_dir=str(self.log_dir),
            log_format="eval",
            # Both would offer the open episode's secret to other programs.
            log_realtime=False,
            ctl_server=False,
        )

    @contextmanager
    def _replacing_earlier_logs(self, guests: Sequence[Guest]) -> Iterator[None]:
        """A new log holds the earlier episodes again, and none may count twice. If none comes, the earlier returns."""
        earlier = self._earlier_logs(guests)
        aside = {file: guest.journal.folder / f"{file.name}.old" for file, guest in earlier.items()}
        for file in earlier:
            file.replace(aside[file])
        try:
            yield
        finally:
            written = {log.eval.model for log in self.logs if log.status == "success"}
            for file, guest in earlier.items():
                if guest.model not in written:
                    aside[file].replace(file)

    def _earlier_logs(self, guests: Sequence[Guest]) -> dict[Path, Guest]:
        by_model, found = {guest.model: guest for guest in guests}, {}
        for file in self.log_dir.glob("*.eval"):
            try:
                spec = read_eval_log(file, header_only=True).eval
            except Exception:  # A broken archive can raise nearly anything, and no command would count it.
                continue
            if spec.model not in by_model or (spec.metadata or {}).get(_KEY) != self._key:
                continue
            earlier = set(spec.dataset.sample_ids or ())
            if earlier <= set(self.sample_ids):
                found[file] = by_model[spec.model]
            elif not earlier.isdisjoint(self.sample_ids):
                raise ValueError(
                    f"{spec.model} has a log of {len(earlier)} samples in {self.log_dir}, and this run repeats only "
                    "some of them. Choose all of them again, or another --log-dir."
                )
        return found


@solver
def guest_mediator(protocol: Protocol) -> Solver:  # inspect-evals-lint: ignore[IETS005] -- tested through `play`
    """The mediator, under the protocol that the guest can use, followed by a last look at the episode."""
    mediate = mediator()

    async def solve(state: TaskState, generate: Generate) -> TaskState:
        session = current_session()
        session.use_protocol(protocol)
        state.messages.clear()
        Conversation(state.messages, (), protocol, sample_scope.get()).tell(session.opening)
        state = await mediate(state, generate)
        cast(Guest, current_guest()).show(state.messages)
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
