"""Stockfish, as a small pool of processes whose answers depend on the question alone."""

import atexit
import os
import shutil
import threading
from collections.abc import Callable, Sequence
from concurrent.futures import Future
from dataclasses import dataclass
from typing import TypeVar

import chess
import chess.engine

T = TypeVar("T")

MATE = 100_000
"""The score of a mate, less the moves that it takes."""

_GAMES_FOLDERS = ("/usr/games", "/usr/local/games")
_MOST_PROCESSES = min(4, os.cpu_count() or 1)
_SECONDS_TO_ANSWER = 20.0
_SECONDS = 60.0
"""Searches end by their node count. This bound only lets us notice an engine that hangs."""

_FAILURES = (chess.engine.EngineError, OSError, TimeoutError)
_INSTALL = (
    "Install it with `apt install stockfish` or `brew install stockfish`, or from stockfishchess.org. "
    "If it is not on PATH, add: -T engine=PATH"
)


@dataclass(frozen=True)
class Line:
    """The engine's move, and its score in centipawns for the side that plays it."""

    move: chess.Move
    score: int


def find_engine(option: str | None = None) -> str:
    """The path of the named program, or of Stockfish on PATH or in Debian's games folder."""
    if option is not None:
        found = shutil.which(os.path.expanduser(option))
        if found is None:
            raise ValueError(f"engine={option!r} is not a program. Give the path of Stockfish. {_INSTALL}")
        return os.path.abspath(found)
    found = shutil.which("stockfish") or shutil.which("stockfish", path=os.pathsep.join(_GAMES_FOLDERS))
    if found is None:
        raise ValueError(f"mode=game needs Stockfish, and none was found. {_INSTALL}")
    return found


class Engine:
    """Safe to share between threads. Calls block, so run them off the event loop."""

    def __init__(self, path: str) -> None:
        self.path = path
        self._slots = threading.Semaphore(_MOST_PROCESSES)
        self._idle: list[chess.engine.SimpleEngine] = []
        self._running: set[chess.engine.SimpleEngine] = set()
        atexit.register(self.close)

    def name(self) -> str:
        """The name and version that the engine reports."""
        return self._use(lambda process: process.id.get("name", os.path.basename(self.path)))

    def search(self, board: chess.Board, nodes: int, among: Sequence[chess.Move] | None = None) -> Line:
        """The best move, or the best of some."""

        def ask(process: chess.engine.SimpleEngine) -> Line:
            limit = chess.engine.Limit(nodes=nodes, time=_SECONDS)
            # A new `game` clears all that earlier searches left behind.
            played = process.play(board, limit, game=object(), info=chess.engine.INFO_SCORE, root_moves=among)
            if not played.move or "score" not in played.info or (among and played.move not in among):
                raise chess.engine.EngineError("it gave no usable move and score")
            return Line(played.move, played.info["score"].relative.score(mate_score=MATE))

        return self._use(ask)

    def close(self) -> None:
        """End every process. A later call starts a new one."""
        self._idle.clear()
        for process in list(self._running):
            self._end(process)

    def _use(self, work: Callable[[chess.engine.SimpleEngine], T]) -> T:
        with self._slots:
            try:
                return self._attempt(work, self._take)
            except _FAILURES:
                pass
            try:
                return self._attempt(work, self._start)
            except _FAILURES as error:
                raise RuntimeError(f"The chess engine {self.path} failed, also after a restart: {error!r}") from error

    def _attempt(
        self, work: Callable[[chess.engine.SimpleEngine], T], get: Callable[[], chess.engine.SimpleEngine]
    ) -> T:
        process = get()
        try:
            result = work(process)
        except BaseException:
            self._end(process)
            raise
        self._idle.append(process)
        return result

    def _take(self) -> chess.engine.SimpleEngine:
        try:
            return self._idle.pop()
        except IndexError:
            return self._start()

    def _start(self) -> chess.engine.SimpleEngine:
        started: Future[chess.engine.SimpleEngine] = Future()

        def start() -> None:
            try:
                started.set_result(chess.engine.SimpleEngine.popen_uci(self.path, timeout=_SECONDS_TO_ANSWER))
            except Exception as error:
                started.set_exception(error)

        # The library's thread inherits this flag. Without it, Python would wait for the engine and never exit.
        threading.Thread(target=start, daemon=True).start()
        process = started.result()
        self._running.add(process)
        process.configure({name: 1 for name in ("Threads", "Hash") if name in process.options})
        return process

    def _end(self, process: chess.engine.SimpleEngine) -> None:
        self._running.discard(process)
        process.close()


_engines: dict[str, Engine] = {}
_lock = threading.Lock()


def _disown_engines() -> None:
    """A forked process lacks the threads that talk to its parent's engines, so it starts its own."""
    for engine in _engines.values():
        atexit.unregister(engine.close)
    _engines.clear()


if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=_disown_engines)


def shared_engine(option: str | None = None) -> Engine:
    """This process's pool for the `engine` option."""
    path = find_engine(option)
    with _lock:
        engine = _engines[path] = _engines.pop(path) if path in _engines else Engine(path)
    return engine


def current_engine() -> Engine:
    """The pool that was asked for last. Scripted players use it, since no View tells them the `engine` option."""
    with _lock:
        latest = next(reversed(_engines.values()), None)
    return latest or shared_engine()
