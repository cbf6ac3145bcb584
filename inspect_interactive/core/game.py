"""Multi-seat games as environments: the table plays the other seats until it is the player's move."""

from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Awaitable, Callable, Mapping
from dataclasses import dataclass, replace
from typing import Any

from . import prompts
from .actions import Action, Rejected, validate
from .environment import Environment
from .episode import Protocol
from .messages import Feedback, Message, read_message
from .offload import offload
from .view import Brief, Exchange, Observation, Player, View


class Game(ABC):
    """Synchronous rules for several seats. In a simultaneous round, seats move in turn and see nothing."""

    @abstractmethod
    def seat_to_move(self) -> int | None:
        """None once the game is over."""

    @abstractmethod
    def brief(self, seat: int) -> Brief:
        """The rules for a seat. The table adds its first observation as the opening."""

    @abstractmethod
    def observe(self, seat: int) -> Observation:
        """What a seat has learnt since it last looked. Called once before each decision, and at the end."""

    @abstractmethod
    def apply(self, seat: int, action: Action) -> None:
        """Verify, then apply. Raises `Rejected` and changes nothing if the action is illegal."""

    @abstractmethod
    def forfeit(self, seat: int) -> None:
        """Deal with an opposing model that used up its retries."""

    def read_text(self, seat: int, text: str) -> Action | None:
        """As `Environment.read_text`."""
        return None


@dataclass(frozen=True)
class ModelOpponent:
    """The model at this index of the role `opponent`."""

    index: int = 0


@dataclass(frozen=True)
class SeatRequest:
    """A request to the service `opponent`, which keeps one conversation for each seat."""

    seat: int
    model: int
    feedback: Feedback
    view: View


Opponent = Player | ModelOpponent
AsyncPlayer = Callable[[View], Awaitable[Action]]


@dataclass(frozen=True)
class ServicePlayer:
    """An opponent that awaits a service, such as an engine."""

    choose: AsyncPlayer


class _Seat:
    """One opponent's own view of the game."""

    def __init__(self, brief: Brief, opening: Observation) -> None:
        self.view = View(replace(brief, opening=opening))
        self.last_action: Action | None = None
        self.decisions = 0

    def see(self, observation: Observation) -> None:
        if observation.fresh:
            self.view = View(replace(self.view.brief, opening=observation))
        else:
            exchange = Exchange(self.last_action or Action("forfeit"), observation)
            self.view = View(self.view.brief, (*self.view.history, exchange))


class GameEnvironment(Environment):
    """A subclass sets `game`, `seat` and `opponents` in `__init__`, and writes `outcome`."""

    game: Game
    seat: int
    opponents: Mapping[int, Opponent | ServicePlayer]
    slow_opponents = False
    """Run scripted opponents in a thread."""

    async def prepare(self) -> None:
        self._seats: dict[int, _Seat] = {}
        self.opponent_rejections: Counter[int] = Counter()
        self._opening = await self._advance()

    def brief(self) -> Brief:
        return replace(self.game.brief(self.seat), opening=self._opening)

    async def step(self, action: Action) -> Observation:
        self.game.apply(self.seat, action)
        return await self._advance()

    def read_text(self, text: str) -> Action | None:
        return self.game.read_text(self.seat, text)

    def decisions_of(self, seat: int) -> int:
        """How often an opponent has had to move."""
        return self._seats[seat].decisions if seat in self._seats else 0

    async def _advance(self) -> Observation:
        while (number := self.game.seat_to_move()) not in (None, self.seat):
            assert number is not None
            try:
                await self._move(number)
            except Rejected as rejection:
                # Otherwise it would be held against the player.
                raise RuntimeError(f"The scripted opponent in seat {number} moved illegally.") from rejection
        return self.game.observe(self.seat)

    async def _move(self, number: int) -> None:
        observation = self.game.observe(number).public()
        if number in self._seats:
            self._seats[number].see(observation)
        else:
            self._seats[number] = _Seat(self.game.brief(number), observation)
        seat, opponent = self._seats[number], self.opponents[number]
        seat.decisions += 1
        if isinstance(opponent, ModelOpponent):
            seat.last_action = await self._model_move(number, opponent, seat.view)
            return
        if isinstance(opponent, ServicePlayer):
            action = await opponent.choose(seat.view)
        else:
            rng = self.rng("opponent", number, seat.decisions)
            action = await offload(opponent, seat.view, rng) if self.slow_opponents else opponent(seat.view, rng)
        _, seat.last_action = validate(seat.view.brief.actions, action)
        self.game.apply(number, seat.last_action)

    async def _model_move(self, number: int, opponent: ModelOpponent, view: View) -> Action | None:
        brief, latest = view.brief, view.latest
        feedback = Feedback(latest.text, latest.images)
        if not view.history:
            feedback = Feedback(prompts.opening_prompt(brief, latest, brief.budget), latest.images, fresh=True)
        for _ in range(brief.patience):
            reply = await self.services.call("opponent", SeatRequest(number, opponent.index, feedback, view))
            message, protocol = _read_reply(reply)
            try:
                sent, _more = read_message(
                    message, brief.actions, protocol, lambda text: self.game.read_text(number, text)
                )
                _spec, action = validate(brief.actions, sent)
                self.game.apply(number, action)
            except Rejected as rejection:
                self.opponent_rejections[number] += 1
                feedback = Feedback(f"Rejected: {rejection}")
            else:
                return action
        self.game.forfeit(number)
        return None


def _read_reply(reply: Mapping[str, Any]) -> tuple[Message, Protocol]:
    calls = tuple(call and Action(**call) for call in reply.get("calls", ()))
    return Message(reply.get("text", ""), calls, reply.get("stop", "complete")), reply["protocol"]
