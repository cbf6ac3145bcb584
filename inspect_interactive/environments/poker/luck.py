"""The luck in a hand of hold'em, after AIVAT (Burch, Schmid, Moravčík, Morrill and Bowling, 2018).

Luck is a sum of terms, each of the form: the worth of what happened, less the mean worth of all that could have
happened in its place. There is one for the hole cards, for each street's cards, for each choice of a bot, and for
the showdown. Every term has mean zero however the player plays and however badly worth is guessed, so winnings
less luck have the mean of the winnings. Where a mean is sampled, the samples are drawn as the real thing was.

A bot's cards stay a range until the showdown: the holdings, weighted by its chances of having played as it did.
That is what takes most of the variance away. Any other rival is valued by its true cards.
"""

from collections.abc import Mapping

import numpy as np

from . import cards
from .betting import KINDS, Account, BetMade, Hand, Spot
from .cards import AS_COLUMN, HOLDINGS, CardSets, Floats, Ints, card_set, holding
from .players.bots import Bot
from .worth import FEATURES, Stakes, fitted_weights

_FLOPS = 96
_TRIALS = {3: 128, 4: 320, 5: 512}
"""Showdowns behind each equity, by the length of the board. Errors cost more as the pot grows."""
_SHOWDOWNS = 1000


class LuckAccount(Account):
    def __init__(self, hand: Hand, position: int, bots: Mapping[int, Bot], seed: int) -> None:
        super().__init__(hand, position)
        self._bots = bots
        self._rng = np.random.default_rng(seed)
        self._hole = hand.holes[position]
        self._luck = np.zeros(FEATURES)
        self._followed = 0
        """How many decisions have been accounted for."""
        self._board: tuple[str, ...] | None = None
        self._closed = False
        self._equities: dict[tuple[str, ...], Floats] = {}
        self._ranges: dict[int, Floats] = {}
        for rival, hole in enumerate(hand.holes):
            if rival in bots:
                self._ranges[rival] = HOLDINGS.apart_from(card_set(self._hole)).astype(float)
            elif rival != position:
                self._ranges[rival] = (np.arange(len(HOLDINGS.key)) == holding(hole)).astype(float)

    def adjusted(self) -> float:
        return self.won() - float(self.luck() @ fitted_weights(self._bots.keys() == self._ranges.keys()))

    def luck(self) -> Floats:
        """The luck so far in each feature of worth. Each has mean zero."""
        hand = self.hand
        for decision in hand.decisions[self._followed :]:
            if not self._closed:
                self._follow(decision)
        self._followed = len(hand.decisions)
        if hand.spot:
            self._reach(hand.spot)
        elif not self._closed and hand.decisions and len(hand.contenders()) > 1:
            self._luck[0] += self._luck_of_showdown(hand.decisions[-1])
            self._closed = True
        return self._luck

    def _follow(self, decision: BetMade) -> None:
        self._reach(decision.spot)
        mover = decision.spot.position
        if mover in self._bots:
            chances = self._bots[mover].chances(decision.spot)
            self._luck += self._luck_of_choice(decision, chances)
            self._ranges[mover] *= chances[KINDS.index(decision.move.kind)]
        elif mover == self.position and decision.move.kind == "fold":
            self._closed = True

    def _reach(self, spot: Spot) -> None:
        """Account for the cards that were dealt before a decision."""
        if self._board is None:
            self._luck += self._luck_of_deal(Stakes.before(spot))
        elif spot.board != self._board:
            self._luck += self._luck_of_street(Stakes.before(spot), self._board, spot.board)
            for weights in self._ranges.values():
                weights *= HOLDINGS.apart_from(card_set(spot.board))
        self._board = spot.board

    def _luck_of_deal(self, stakes: Stakes) -> Floats:
        """The player's cards, then those of each rival that is not a bot."""
        against_random = cards.equity_against_random(())
        worths = stakes.features(self.position, dict.fromkeys(self._ranges, against_random), against_random)
        luck: Floats = worths[holding(self._hole)] - worths.mean(0)
        looks = np.full_like(against_random, against_random[holding(self._hole)])
        equities = dict.fromkeys(self._ranges, looks)
        dealt = card_set(self._hole)
        for rival in sorted(self._ranges.keys() - self._bots.keys()):
            hole, against_each = self.hand.holes[rival], self._against_each(())
            worths = stakes.features(self.position, {**equities, rival: against_each}, looks)
            luck += worths[holding(hole)] - worths[HOLDINGS.apart_from(dealt)].mean(0)
            equities[rival] = against_each[[holding(hole)]]
            dealt = dealt.plus(card_set(hole))
        return luck

    def _luck_of_choice(self, decision: BetMade, chances: Floats) -> Floats:
        spot, mover = decision.spot, decision.spot.position
        # Given everybody else's cards, this is the exact posterior of the mover's.
        others = [card for position, hole in enumerate(self.hand.holes) if position != mover for card in hole]
        joint = chances * (self._ranges[mover] * HOLDINGS.apart_from(card_set(others)))
        masses = joint.sum(1)
        if np.count_nonzero(masses) == 1:
            return np.zeros(FEATURES)
        against_each = self._against_each(spot.board)
        equities = {
            rival: self._ranges[rival] @ against_each / self._ranges[rival].sum()
            for rival in spot.rivals
            if rival != self.position
        }
        looks = cards.equity_against_random(spot.board)[[holding(self._hole)]]
        worths = np.zeros((len(KINDS), FEATURES))
        for row in np.flatnonzero(masses):
            equities[mover] = joint[row] @ against_each / masses[row]
            stakes = Stakes.after(spot, self._bots[mover].move(spot, KINDS[row]))
            worths[row] = stakes.features(self.position, equities, looks)
        luck: Floats = worths[KINDS.index(decision.move.kind)] - masses @ worths / masses.sum()
        return luck

    def _luck_of_street(self, stakes: Stakes, before: tuple[str, ...], board: tuple[str, ...]) -> Floats:
        deck, trials = _deck_without(*self.hand.holes, before), _TRIALS[len(board)]
        dealt = cards.numbers(board[len(before) :])
        could_have_come = deck[:, None] if before else self._draw(deck, _FLOPS, 3)
        streets = CardSets.of(np.vstack([dealt, could_have_come])).plus(card_set(before)).at(AS_COLUMN)
        runouts = CardSets.of(self._draw(_deck_without(self._hole, before), trials, 5 - len(board)))
        boards, whole = streets.plus(runouts), streets.apart_from(runouts)
        own = cards.strength(card_set(self._hole), boards)

        def equity_against(holes: CardSets) -> Floats:
            possible = whole & holes.apart_from(boards)
            lead = np.sign(own - cards.strength(holes, boards))
            equity: Floats = (1 + (lead * possible).sum(1) / np.maximum(possible.sum(1), 1)) / 2
            return equity

        equities = {rival: equity_against(self._draw_holdings(rival, trials)) for rival in stakes.rivals(self.position)}
        looks = equity_against(CardSets.of(self._draw(_deck_without(self._hole, before), trials, 2)))
        worths = stakes.features(self.position, equities, looks)
        luck: Floats = worths[0] - worths[1:].mean(0)
        return luck

    def _luck_of_showdown(self, last: BetMade) -> float:
        """The bots' cards, and the board cards that came after the betting was over."""
        hand, stakes, board = self.hand, Stakes.after(last.spot, last.move), last.spot.board
        contenders = hand.contenders()
        hidden = [position for position in contenders if position in self._bots]
        known = [hole for position, hole in enumerate(hand.holes) if position not in hidden]
        runouts = CardSets.of(self._draw(_deck_without(*known, board), _SHOWDOWNS, 5 - len(board)))
        boards = runouts.plus(card_set(board))
        holes = {position: card_set(hand.holes[position]) for position in contenders}
        real = {position: cards.strength(hole, card_set(hand.board))[None] for position, hole in holes.items()}
        # Drawing each range alone and dropping the deals that repeat a card samples the joint posterior exactly.
        used = boards.plus(card_set([card for hole in known for card in hole]))
        possible = np.ones(_SHOWDOWNS, bool)
        for position in hidden:
            holes[position] = self._draw_holdings(position, _SHOWDOWNS)
            possible &= holes[position].apart_from(used)
            used = used.plus(holes[position])
        # The real deal is one more such sample, so there is always one.
        strengths = {
            position: np.concatenate([real[position], cards.strength(hole, boards)[possible]])
            for position, hole in holes.items()
        }
        worths = stakes.showdown(self.position, strengths)
        return float(worths[0] - worths.mean())

    def _against_each(self, board: tuple[str, ...]) -> Floats:
        if board not in self._equities:
            self._equities[board] = cards.equity_against_each(self._hole, board)
        return self._equities[board]

    def _draw(self, deck: Ints, times: int, count: int) -> Ints:
        """Independent draws of `count` different cards, a row for each."""
        if not count:
            return np.empty((times, 0), np.int64)
        return deck[self._rng.random((times, len(deck))).argsort(1)[:, :count]]

    def _draw_holdings(self, rival: int, times: int) -> CardSets:
        cumulative = self._ranges[rival].cumsum()
        return HOLDINGS.at(cumulative.searchsorted((1 - self._rng.random(times)) * cumulative[-1]))


def _deck_without(*groups: tuple[str, ...]) -> Ints:
    return np.delete(np.arange(52), cards.numbers([card for group in groups for card in group]))
