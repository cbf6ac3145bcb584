"""A process that works against the clock. Only a process can be stopped in the middle of compiled code."""

import atexit
import os
import pickle
import signal
import subprocess
import sys
import threading
import time
from collections.abc import Callable
from typing import IO, TypeVar, cast

_Item = TypeVar("_Item")
_Answer = TypeVar("_Answer")


class Worker:
    """It starts when first needed, and again after it was stopped."""

    def __init__(self) -> None:
        self._process: subprocess.Popen[bytes] | None = None
        self._lock = threading.Lock()
        atexit.register(self._stop)

    def call(self, work: Callable[[_Item], _Answer], item: _Item, seconds: float) -> _Answer:
        """Raises what `work` raises, `TimeoutError` after `seconds`, and `ChildProcessError` if the process dies."""
        with self._lock:
            process, started = self._started(), time.monotonic()
            requests, replies = cast(IO[bytes], process.stdin), cast(IO[bytes], process.stdout)
            alarm = threading.Timer(min(seconds, threading.TIMEOUT_MAX), process.kill)
            alarm.start()
            try:
                pickle.dump((work, item), requests)
                requests.flush()
                failed, answer = pickle.load(replies)  # inspect-evals-lint: ignore[IESC002] -- our own child
            except BaseException as error:
                self._stop()
                if not isinstance(error, EOFError | OSError | pickle.UnpicklingError):
                    raise
                if time.monotonic() - started >= seconds:
                    raise TimeoutError from None
                raise ChildProcessError("its process died") from error
            finally:
                alarm.cancel()
        if failed:
            raise answer
        return cast(_Answer, answer)

    def _started(self) -> "subprocess.Popen[bytes]":
        if self._process is None or self._process.poll() is not None:
            self._stop()
            # The same modules as here, and none from the working folder.
            environment = os.environ | {"PYTHONPATH": os.pathsep.join(map(os.path.abspath, sys.path))}
            command = [sys.executable, "-P", "-m", __name__]
            self._process = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, env=environment)
        return self._process

    def _stop(self) -> None:
        process, self._process = self._process, None
        if process:
            process.kill()
            process.communicate()


def _serve() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    # Whatever the work prints must not mix with the replies.
    replies = os.fdopen(os.dup(1), "wb")
    os.dup2(2, 1)
    while sys.stdin.buffer.peek(1):  # type: ignore[union-attr]
        work, item = pickle.load(sys.stdin.buffer)  # inspect-evals-lint: ignore[IESC002] -- our own parent
        try:
            reply = False, work(item)
        except Exception as error:
            reply = True, error
        pickle.dump(reply, replies)
        replies.flush()


if __name__ == "__main__":
    _serve()
