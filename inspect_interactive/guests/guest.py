"""Where a guest and the eval meet. They run in different threads, and take turns waiting for each other."""

import asyncio
import json
import threading
import time
from collections.abc import Sequence
from concurrent.futures import Future
from dataclasses import replace

from inspect_ai.model import ChatMessage, ModelOutput

from ..core.actions import Action
from ..core.seeds import digest
from ..core.text import encodable
from ..solvers.current import current_session
from .journal import Journal, Move
from .role_cache import cache_roles
from .screen import Screen, screen_of

LEFT = "The player left before the episode ended."


class Guest:
    """One outside player, who plays the given samples in order. `look`, `send` and `go_on` block."""

    def __init__(self, model: str, sample_ids: Sequence[str], journal: Journal) -> None:
        self.model = model
        self.sample_ids = list(sample_ids)
        self.journal = journal
        self._changed = threading.Condition()
        self._screen = Screen()
        self._awaited: Future[bool] | None = None
        """Set while the eval waits for the guest. Its result says whether the guest is still here."""
        self._left = self._finished = False
        self._sample_id = ""
        self._moves: list[Move] = []
        self._played = 0
        self._answering = ""
        self._seen_at: float | None = None

    @property
    def name(self) -> str:
        return self.model.partition("/")[2]

    @property
    def finished(self) -> bool:
        """No episode is open, and none will follow."""
        return self._finished

    @property
    def played(self) -> int:
        """How many moves the eval has taken in this episode."""
        return self._played

    # The guest's side.

    def look(self) -> Screen:
        """The screen, once the eval has nothing more to do."""
        with self._changed:
            self._changed.wait_for(lambda: self._awaited is not None or self._finished)
            self._seen_at = self._seen_at or time.monotonic()
            return self._screen

    def send(self, sent: Action | str, place: str) -> Screen:
        """Play a move, unless the screen at `place` has been answered already."""
        with self._changed:
            screen = self.look()
            if screen.stage == "playing" and screen.place == place:
                seconds = time.monotonic() - (self._seen_at or 0)
                moves = [*self._moves, Move(_storable(sent), round(seconds, 3), self._answering)]
                self.journal.keep(self._sample_id, moves)
                self._moves = moves
                self._wake_eval()
            return self.look()

    def go_on(self) -> Screen:
        """Open the next episode, if there is one and none is open."""
        with self._changed:
            if self.look().stage != "playing":
                self._wake_eval()
            return self.look()

    def leave(self) -> None:
        with self._changed:
            self._left = True
            self._wake_eval()

    def _wake_eval(self) -> None:
        if awaited := self._awaited:
            self._awaited = None
            if awaited.set_running_or_notify_cancel():
                awaited.set_result(not self._left)

    # The eval's side.

    async def wants(self, sample_id: str) -> bool:
        cache_roles()
        self._close_episode()
        moves = self.journal.moves(sample_id)
        if moves is None and not await self._wait_for_guest():
            return False
        self._sample_id, self._moves, self._played = sample_id, moves or [], 0
        self._screen = Screen("playing", self.sample_ids.index(sample_id) + 1)
        return True

    async def reply(self, messages: Sequence[ChatMessage]) -> ModelOutput:
        self._answering = digest(messages[-1].text)[:16]
        if self._played == len(self._moves):
            # One who has seen the rules has begun, even without a move.
            self.journal.keep(self._sample_id, self._moves)
            self.show(messages)
            if not await self._wait_for_guest():
                raise RuntimeError(LEFT)
        move = self._moves[self._played]
        if move.after != self._answering:
            raise RuntimeError(f"The episode cannot be resumed: before move {self._played + 1} it now says otherwise.")
        self._played += 1
        current_session().player_took(move.seconds)
        if isinstance(move.sent, str):
            return ModelOutput.from_content(self.name, move.sent)
        return ModelOutput.for_tool_call(self.name, move.sent.name, move.sent.args, None, f"call_{self._played}", "")

    def show(self, messages: Sequence[ChatMessage]) -> None:
        self._screen = screen_of(current_session(), messages, self._screen.number, self._played)

    def finish(self) -> None:
        with self._changed:
            self._close_episode()
            self._finished = True
            self._changed.notify_all()

    def _close_episode(self) -> None:
        """The eval has moved on, so an episode that is still open has failed."""
        if self._screen.stage == "playing":
            self._screen = replace(self._screen, stage="failed")

    async def _wait_for_guest(self) -> bool:
        with self._changed:
            if self._left:
                return False
            awaited = self._awaited = Future()
            self._seen_at = None
            self._changed.notify_all()
        return await asyncio.wrap_future(awaited)


def _storable(sent: Action | str) -> Action | str:
    """As the journal will give it back. Half a character cannot be written."""
    if isinstance(sent, str):
        return encodable(sent)
    args = json.loads(encodable(json.dumps(sent.args, ensure_ascii=False)), parse_constant=str)
    return Action(encodable(sent.name), args)
