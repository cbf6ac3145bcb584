"""Hold'em hand strength for many hands at once, from tables that phevaluator fills."""

import threading
from collections.abc import Sequence
from functools import cache, lru_cache
from itertools import combinations, combinations_with_replacement
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from phevaluator import evaluate_cards

from ...core.seeds import stream

Ints = NDArray[np.int64]
Floats = NDArray[np.float64]
Flags = NDArray[np.bool_]

DECK = tuple(rank + suit for rank in "23456789TJQKA" for suit in "cdhs")
"""A card's number is its place here, as in phevaluator."""
_NUMBERS = {card: number for number, card in enumerate(DECK)}

# No two sets of seven ranks have the same sum of these (from Kenneth Shackleton's SKPokerEval).
_RANK_KEYS = np.array([0, 1, 5, 22, 98, 453, 2031, 8698, 22854, 83661, 262349, 636345, 1479181])
_KEYS = np.repeat(_RANK_KEYS, 4)
_BITS = np.array([1 << (number % 4 * 13 + number // 4) for number in range(52)])
_SUIT_SHIFTS = np.arange(4) * 13
_ONE_SUIT = (1 << 13) - 1
_CLASSES = 7463
_BUILDING = threading.Lock()
_RUNOUTS = {0: 400, 3: 48}
"""How many random completions stand for a board of each length. Longer boards are completed in every way."""


class CardSets(NamedTuple):
    """An array of sets of cards: the sum of each set's rank keys, and a bit for each of its cards."""

    key: Ints
    mask: Ints

    @classmethod
    def of(cls, cards: Ints | Sequence[int]) -> "CardSets":
        """The last axis holds the cards of one set."""
        index = np.asarray(cards, dtype=np.int64)
        return cls(_KEYS[index].sum(-1), _BITS[index].sum(-1))

    def at(self, index: Ints | tuple[slice | None, ...]) -> "CardSets":
        return CardSets(self.key[index], self.mask[index])

    def plus(self, other: "CardSets") -> "CardSets":
        return CardSets(self.key + other.key, self.mask | other.mask)

    def apart_from(self, other: "CardSets") -> Flags:
        apart: Flags = (self.mask & other.mask) == 0
        return apart


_PAIRS = np.array(list(combinations(range(52), 2)))
_PAIR_INDEX = {(int(low), int(high)): index for index, (low, high) in enumerate(_PAIRS)}
HOLDINGS = CardSets.of(_PAIRS)
"""All 1,326 pairs of hole cards. A range is an array of weights over them."""
AS_COLUMN = (slice(None), None)


def build_tables() -> None:
    """Fill the slow caches. Samples open side by side, and would otherwise each fill them."""
    with _BUILDING:
        top_share(())


def numbers(cards: Sequence[str]) -> list[int]:
    return [_NUMBERS[card] for card in cards]


def card_set(cards: Sequence[str]) -> CardSets:
    return CardSets.of(numbers(cards))


def holding(hole: Sequence[str]) -> int:
    """The place of two cards in `HOLDINGS`."""
    low, high = sorted(numbers(hole))
    return _PAIR_INDEX[low, high]


def strength(holes: CardSets, boards: CardSets) -> NDArray[np.int16]:
    """Higher is better. Boards have five cards, and the arrays broadcast. Where a card repeats, it means nothing."""
    plain, flushes = _tables()
    suit = np.bitwise_count(boards.mask[..., None] >> _SUIT_SHIFTS & _ONE_SUIT).argmax(-1)
    suited = (holes.mask | boards.mask) >> suit * 13 & _ONE_SUIT
    best: NDArray[np.int16] = np.maximum(plain.take(holes.key + boards.key, mode="clip"), flushes.take(suited))
    return best


def equity_against_each(hole: Sequence[str], board: tuple[str, ...]) -> Floats:
    """An estimate of the share of the pot that `hole` wins against each holding."""
    strengths = _showdowns(board)
    strengths = strengths[strengths[:, holding(hole)] > 0]
    own, possible = strengths[:, holding(hole), None], strengths > 0
    doubled = (possible & (own > strengths)).sum(0) + (possible & (own >= strengths)).sum(0)
    equity: Floats = (doubled + 1e-9) / (2 * possible.sum(0) + 2e-9)
    return equity


@lru_cache(maxsize=256)
def equity_against_random(board: tuple[str, ...]) -> Floats:
    """An estimate of each holding's equity against one random hand. It depends on the board alone."""
    strengths = _showdowns(board)
    possible = strengths > 0
    cells = strengths + np.arange(len(strengths))[:, None] * _CLASSES
    counts = np.bincount(cells[possible], minlength=len(strengths) * _CLASSES)
    at_most = counts.reshape(-1, _CLASSES).cumsum(1).take(cells)
    beaten = (at_most - counts.take(cells) / 2).sum(0)
    met = (possible * possible.sum(1, keepdims=True)).sum(0)
    if not board:
        # Holdings that differ only in the names of their suits are equally good.
        low, high = _PAIRS.T
        kind = (low // 4 * 13 + high // 4) * 2 + (low % 4 == high % 4)
        beaten, met = np.bincount(kind, beaten)[kind], np.bincount(kind, met)[kind]
    equity: Floats = beaten / np.maximum(met, 1)
    return equity


@lru_cache(maxsize=256)
def top_share(board: tuple[str, ...]) -> Floats:
    """For each holding, the share of holdings whose equity is at least as high, ties counting half."""
    equity = equity_against_random(board).round(9)
    ranked = np.sort(equity[HOLDINGS.apart_from(card_set(board))])
    below = (ranked.searchsorted(equity, "left") + ranked.searchsorted(equity, "right")) / 2
    return 1 - below / len(ranked)


@lru_cache(maxsize=64)
def _showdowns(board: tuple[str, ...]) -> NDArray[np.int16]:
    """Every holding's strength (0 if it is impossible) on some completions of the board, a row for each."""
    known, rng = numbers(board), stream("runouts", board)
    deck = [card for card in range(52) if card not in known]
    if len(known) in _RUNOUTS:
        rows = [known + rng.sample(deck, 5 - len(known)) for _ in range(_RUNOUTS[len(known)])]
    else:
        rows = [[*known, *rest] for rest in combinations(deck, 5 - len(known))]
    boards = CardSets.of(np.array(rows)).at(AS_COLUMN)
    return strength(HOLDINGS, boards) * HOLDINGS.apart_from(boards)


@cache
def _tables() -> tuple[NDArray[np.int16], NDArray[np.int16]]:
    """Strength by the key of seven ranks, flushes aside, and by the ranks held in one suit."""
    keys = _RANK_KEYS.tolist()
    plain = np.zeros(4 * keys[-1] + 3 * keys[-2] + 1, np.int16)
    for ranks in combinations_with_replacement(range(13), 7):
        if all(low != high for low, high in zip(ranks, ranks[4:], strict=False)):
            # Suits in rotation never repeat within a rank, and never make a flush.
            cards = (rank * 4 + place % 4 for place, rank in enumerate(ranks))
            plain[sum(keys[rank] for rank in ranks)] = _CLASSES - evaluate_cards(*cards)
    flushes = np.zeros(_ONE_SUIT + 1, np.int16)
    for size in (5, 6, 7):
        for suited in combinations(range(13), size):
            flushes[sum(1 << rank for rank in suited)] = _CLASSES - evaluate_cards(*(rank * 4 for rank in suited))
    return plain, flushes
