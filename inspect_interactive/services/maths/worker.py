"""The worker process: one JSON request a line in, one JSON reply a line out.

It ends when its input closes, which the system sees to however the parent dies.
"""

import gc
import json
import os
import resource
import signal
import sys
import time
import traceback
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from importlib import import_module
from importlib.machinery import ModuleSpec, PathFinder
from typing import Any

from .verdict import Unreadable


@contextmanager
def _off_the_clock() -> Iterator[None]:
    left, _ = signal.setitimer(signal.ITIMER_PROF, 0)
    try:
        yield
    finally:
        signal.setitimer(signal.ITIMER_PROF, left)


class _UntimedImports(PathFinder):
    """sympy imports much on first use. If that were timed, a reply would depend on what the worker ran before."""

    @classmethod
    def find_spec(cls, fullname: str, path: Sequence[str] | None = None, target: Any = None) -> ModuleSpec | None:
        spec = super().find_spec(fullname, path, target)
        loader: Any = spec and spec.loader
        # A zip file's loader serves many modules, and is left alone.
        if getattr(loader, "name", None) == fullname:
            loader.create_module = _off_the_clock()(loader.create_module)
            loader.exec_module = _off_the_clock()(loader.exec_module)
        return spec


def serve(cpu_seconds: float, memory_bytes: int) -> None:
    replies = os.fdopen(os.dup(sys.stdout.fileno()), "w")
    os.dup2(sys.stderr.fileno(), sys.stdout.fileno())  # A stray print must not pass for a reply.
    # Left to its default, the timer's signal ends the process even inside one long multiplication.
    signal.signal(signal.SIGPROF, signal.SIG_DFL)
    signal.pthread_sigmask(signal.SIG_UNBLOCK, [signal.SIGPROF])
    with suppress(ValueError, OSError):  # The cap is lower already, or the system has none.
        resource.setrlimit(resource.RLIMIT_AS, (memory_bytes, memory_bytes))
    sys.set_int_max_str_digits(0)
    sys.meta_path.insert(sys.meta_path.index(PathFinder), _UntimedImports)
    for served, line in enumerate(sys.stdin):
        reply = _answer(json.loads(line), cpu_seconds, fresh=not served)
        replies.write(f"{time.process_time()} {reply}\n")
        replies.flush()


def _answer(request: dict[str, Any], cpu_seconds: float, fresh: bool) -> str:
    try:
        gc.disable()  # Collecting while sympy loads frees nothing, and delays the first reply.
        function = getattr(import_module(request["module"]), request["function"])
        if fresh:
            gc.freeze()
        gc.enable()
        signal.setitimer(signal.ITIMER_PROF, cpu_seconds)
        try:
            return json.dumps({"value": function(*request["args"])})
        except Unreadable as error:
            return json.dumps({"unreadable": str(error)})
        except (MemoryError, RecursionError) as error:
            if isinstance(error, MemoryError) and not fresh:
                os._exit(1)  # Earlier calls may have filled the caches. The pool tries again in a new worker.
            return json.dumps({"unreadable": "That is too large to work out."})
        finally:
            signal.setitimer(signal.ITIMER_PROF, 0)
    except Exception:
        return json.dumps({"error": traceback.format_exc(limit=-8)})


if __name__ == "__main__":
    serve(float(sys.argv[1]), int(sys.argv[2]))
