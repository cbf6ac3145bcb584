"""A few worker processes that can be killed, shared by every thread and event loop of this process."""

import json
import os
import selectors
import signal
import subprocess
import sys
import threading
import time
from contextlib import suppress
from typing import Any

CPU_SECONDS = 0.7
"""With the start of a new worker, a refusal still comes within 2 seconds."""
MEMORY_BYTES = 2**30
WALL_SECONDS = 300.0


class WorkerError(RuntimeError):
    """A fault of the machinery. It says nothing about the input."""


class _Worker:
    def __init__(self, cpu_seconds: float, memory_bytes: int) -> None:
        settings = {
            "PYTHONPATH": os.pathsep.join(os.path.abspath(folder) for folder in sys.path),
            "PYTHONHASHSEED": "0",
            # Each thread of numpy's would reserve address space under the memory cap.
            "OPENBLAS_NUM_THREADS": "1",
        }
        self.process = subprocess.Popen(
            [sys.executable, "-P", "-m", f"{__package__}.worker", str(cpu_seconds), str(memory_bytes)],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            bufsize=0,
            env={**os.environ, **settings},
            start_new_session=True,  # Ctrl-C is for the parent to handle.
        )
        assert self.process.stdin and self.process.stdout
        self._requests, self._replies = self.process.stdin, self.process.stdout
        os.set_blocking(self._requests.fileno(), False)
        self.cpu_seconds = 0.0

    def exchange(self, request: bytes, wall_seconds: float) -> bytes | None:
        """The line that the worker answers, or None if it died."""
        deadline = time.monotonic() + wall_seconds
        reply = bytearray()
        with selectors.DefaultSelector() as selector, suppress(BrokenPipeError):
            selector.register(self._requests, selectors.EVENT_WRITE)
            selector.register(self._replies, selectors.EVENT_READ)
            while not reply.endswith(b"\n"):
                ready = selector.select(deadline - time.monotonic())
                if not ready:
                    raise WorkerError(f"The algebra worker did not answer in {wall_seconds:g} seconds.")
                if ready[0][0].fileobj is self._requests:
                    request = request[self._requests.write(request) or 0 :]
                    if not request:
                        selector.unregister(self._requests)
                elif chunk := self._replies.read(65536):
                    reply += chunk
                else:
                    return None
            return bytes(reply)
        return None

    def close_pipes(self) -> None:
        self._requests.close()
        self._replies.close()

    def stop(self) -> int:
        """End the process if it lives, and return its status."""
        self.process.kill()
        self.close_pipes()
        return self.process.wait()


class WorkerPool:
    """Workers start on demand. A call is limited by its own CPU time, so a busy machine changes no reply."""

    def __init__(
        self,
        size: int,
        cpu_seconds: float = CPU_SECONDS,
        memory_bytes: int = MEMORY_BYTES,
        wall_seconds: float = WALL_SECONDS,
    ) -> None:
        self.size = size
        self._cpu_limit, self._memory_limit, self._wall_limit = cpu_seconds, memory_bytes, wall_seconds
        self._workers: set[_Worker] = set()
        self.disown()

    def disown(self) -> None:
        """Start afresh, and leave the workers to another process: what a forked child must do."""
        for worker in self._workers:
            worker.close_pipes()
        self._workers = set()
        self._idle: list[_Worker] = []
        self._lock = threading.Lock()
        self._places = threading.Semaphore(self.size)
        self.cpu_seconds = 0.0

    def close(self) -> None:
        """Stop the idle workers."""
        with self._lock:
            idle, self._idle = self._idle, []
        for worker in idle:
            self._retire(worker)

    def run(self, request: dict[str, Any]) -> dict[str, Any]:
        """Call `module.function(*args)`. The reply holds a `value`, or the reason why it is `unreadable`."""
        if os.name != "posix":
            raise WorkerError("The algebra worker needs Linux or macOS. On Windows, use WSL.")
        line = json.dumps(request).encode() + b"\n"
        with self._places:
            # The retry gets a new worker: whatever killed one may have killed the idle ones too.
            for fresh in (False, True):
                reply = self._attempt(self._take(fresh), line)
                if isinstance(reply, dict):
                    break
            else:
                raise WorkerError(f"The algebra worker died twice, last with status {reply}.")
        if "error" in reply:
            raise WorkerError(f"{request['function']} failed in the algebra worker:\n{reply['error']}")
        return reply

    def _take(self, fresh: bool) -> _Worker:
        if fresh:
            self.close()
        with self._lock:
            if self._idle and not fresh:
                return self._idle.pop()
            worker = _Worker(self._cpu_limit, self._memory_limit)
            self._workers.add(worker)
            return worker

    def _attempt(self, worker: _Worker, line: bytes) -> dict[str, Any] | int:
        """The reply, or the status of a worker that died for no fault of the input."""
        try:
            answered = worker.exchange(line, self._wall_limit)
        except BaseException:
            self._retire(worker)
            raise
        if answered is None:
            status = self._retire(worker)
            if status != -signal.SIGPROF:
                return status
            with self._lock:
                self.cpu_seconds += self._cpu_limit
            return {"unreadable": "That takes too long to work out. Write it more simply."}
        clock, _, reply = answered.partition(b" ")
        with self._lock:
            self.cpu_seconds += float(clock) - worker.cpu_seconds
            worker.cpu_seconds = float(clock)
            self._idle.append(worker)
        return dict(json.loads(reply))

    def _retire(self, worker: _Worker) -> int:
        with self._lock:
            self._workers.discard(worker)
        return worker.stop()
