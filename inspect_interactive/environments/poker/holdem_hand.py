"""One hand of no-limit hold'em. pokerkit rules on every bet and pays every pot."""

from collections.abc import Iterator, Sequence
from functools import cached_property, lru_cache
from itertools import combinations

from phevaluator import evaluate_cards
from pokerkit import Automation, Card, CardsLike, Entry, HandHistory, NoLimitTexasHoldem, StandardHighHand, State

from .betting import Bet, BetMade, Hand, Spot
from .cards import numbers

SMALL_BLIND, BIG_BLIND, STACK = 50, 100, 10_000

_AUTOMATIONS = (
    Automation.ANTE_POSTING,
    Automation.BET_COLLECTION,
    Automation.BLIND_OR_STRADDLE_POSTING,
    Automation.RUNOUT_COUNT_SELECTION,
    Automation.HAND_KILLING,
    Automation.CHIPS_PUSHING,
    Automation.CHIPS_PULLING,
)
_GAME = NoLimitTexasHoldem(_AUTOMATIONS, True, 0, (SMALL_BLIND, BIG_BLIND), BIG_BLIND)


class _ShownHand(StandardHighHand):
    """pokerkit still ranks the best five cards. It would take most of a hand's time to find them, again and again."""

    @classmethod
    def from_game(cls, hole_cards: CardsLike, board_cards: CardsLike = ()) -> "_ShownHand":
        return _best_five((*Card.clean(hole_cards), *Card.clean(board_cards)))

    @cached_property
    def entry(self) -> Entry:
        return super().entry


@lru_cache(maxsize=64)
def _best_five(cards: tuple[Card, ...]) -> _ShownHand:
    """Raises `ValueError` for fewer than five, as pokerkit expects."""
    by_number = dict(zip(numbers([repr(card) for card in cards]), cards, strict=True))
    best = min(combinations(by_number, 5), key=lambda five: evaluate_cards(*five))
    return _ShownHand(by_number[number] for number in best)


class _UnshuffledState(State):
    """pokerkit shuffles with global `random`. We deal named cards, so it is given nothing to shuffle."""

    def _setup(self) -> None:
        deck, self.deck = self.deck, ()  # type: ignore[assignment]
        super()._setup()
        self.deck = deck
        self.deck_cards.extend(deck)

    def get_dealable_cards(self, deal_count: int | None = 0, warning_status: bool = True) -> Iterator[Card]:
        # Eight seats never use up the deck, so the muck need not be shuffled back in.
        return iter(self.deck_cards)

    def _consume_cards(self, cards: tuple[Card, ...]) -> None:
        """The named cards all differ, so none need be sought and taken out of the deck."""


def blinds(seats: int) -> list[int]:
    """What each position posts. Heads-up, the button has the small blind."""
    return [BIG_BLIND, SMALL_BLIND] if seats == 2 else [SMALL_BLIND, BIG_BLIND] + [0] * (seats - 2)


class HoldemHand(Hand):
    """`cards` holds two for each position, then the board's five."""

    def __init__(self, stacks: Sequence[int], cards: Sequence[str]) -> None:
        seats = len(stacks)
        self.holes = [(cards[2 * position], cards[2 * position + 1]) for position in range(seats)]
        self.board = ()
        self.decisions = []
        self._coming = tuple(cards[2 * seats : 2 * seats + 5])
        self._line = ""
        self._state = _UnshuffledState(
            _GAME.automations,
            _GAME.deck,
            (_ShownHand,),
            _GAME.streets,
            _GAME.betting_structure,
            _GAME.ante_trimming_status,
            _GAME.raw_antes,
            _GAME.raw_blinds_or_straddles,
            _GAME.bring_in,
            tuple(stacks),
            seats,
        )
        for hole in self.holes:
            self._state.deal_hole("".join(hole))
        self._deal_on()

    def play(self, move: Bet) -> None:
        assert self.spot is not None
        if move.kind == "fold":
            self._state.fold()
        elif move.kind == "call":
            self._state.check_or_call()
        else:
            self._state.complete_bet_or_raise_to(move.to)
        self.decisions.append(BetMade(self.spot, move))
        self._line += move.kind[0]
        self._deal_on()

    def winnings(self) -> Sequence[int]:
        return self._state.payoffs

    def phh(self, names: Sequence[str], number: int) -> str:
        history = HandHistory.from_game_state(
            _GAME, self._state, players=list(names), hand=number, finishing_stacks=list(self._state.stacks)
        )
        return history.dumps()

    def _deal_on(self) -> None:
        state = self._state
        while state.status and state.actor_index is None:
            if state.showdown_index is not None:
                state.show_or_muck_hole_cards(True)
                continue
            dealt = self._coming[len(self.board) : max(3, len(self.board) + 1)]
            state.burn_card("??")
            state.deal_board("".join(dealt))
            self.board += dealt
            self._line += "/"
        self.spot = None if state.actor_index is None else self._spot(state.actor_index)

    def _spot(self, position: int) -> Spot:
        state = self._state
        return Spot(
            position=position,
            street=max(0, len(self.board) - 2),
            board=self.board,
            stacks=tuple(state.stacks),
            bets=tuple(state.bets),
            invested=tuple(start - left for start, left in zip(state.starting_stacks, state.stacks, strict=True)),
            folded=tuple(not status for status in state.statuses),
            last_to_act=len(state.actor_indices) == 1,
            line=self._line,
            raises_faced=self.raises_faced(position),
            min_to=state.min_completion_betting_or_raising_to_amount or 0,
            max_to=state.max_completion_betting_or_raising_to_amount or 0,
        )
