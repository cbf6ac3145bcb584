"""What a `clarify` player could have known.

The observer knows which descriptions the catalogue holds, since searching can find that out. It learns the name
that goes with a description only when the entry is shown. So at first the answer is any of the catalogue's names,
and it is settled once one entry fits and that entry has been shown. Like the rules, it favours no entry.
"""

import math
import random
from dataclasses import dataclass, field, replace
from typing import Self

from ...core import Action, Observation
from ...core.belief import Belief, Possibility
from .catalogue import Listing
from .library import NO, UNKNOWN, YES, Library


@dataclass(frozen=True)
class ClarifyBelief(Belief):
    library: Library
    fitting: tuple[Listing, ...]
    untried: frozenset[int]
    """The attributes that the user may have forgotten."""
    forgotten_among_untried: int
    forgotten: frozenset[int] = field(default_factory=frozenset)
    shown: frozenset[str] = field(default_factory=frozenset)

    @property
    def hypotheses(self) -> int:
        return len(self.fitting)

    @property
    def bits(self) -> float:
        count = len(self.fitting)
        unseen = sum(entry.name not in self.shown for entry in self.fitting)
        if not unseen:
            return math.log2(count) if count else 0.0
        share = unseen / count
        return (1 - share) * math.log2(count) + share * math.log2(self._unseen_names / share)

    def after(self, action: Action, observation: Observation) -> Self:
        if action.name == "search":
            return replace(self, shown=self.shown | {name for name, *_ in observation.data["entries"]})
        if action.name != "ask":
            return self
        attribute, value = self.library.question(action)
        forgot = observation.data == UNKNOWN.data
        if self._chance_forgotten(attribute) == (0 if forgot else 1):
            return replace(self, fitting=())
        tried = replace(self, untried=self.untried - {attribute})
        if forgot:
            left = self.forgotten_among_untried - (attribute in self.untried)
            return replace(tried, forgotten=self.forgotten | {attribute}, forgotten_among_untried=left)
        holds = observation.data == YES.data
        return replace(tried, fitting=tuple(e for e in self.fitting if (e.values[attribute] == value) == holds))

    def gain(self, action: Action) -> float:
        if action.name == "search":
            results = self.library.listing(self.library.search(action.args["query"]))
            left = self.after(action, results).bits
        else:
            left = sum(chance * self.after(action, reply).bits for reply, chance in self._replies(action))
        return self.bits - left if self.bits - left > 1e-12 else 0.0

    def possibilities(self, action: Action, most: int) -> tuple[list[Possibility], int]:
        replies = sorted(self._replies(action), key=lambda pair: -pair[1]) if action.name == "ask" else []
        possible = [Possibility(reply, chance, self.after(action, reply).hypotheses) for reply, chance in replies]
        return possible[:most], len(possible)

    def chance(self, action: Action, observation: Observation) -> float:
        return sum(chance for reply, chance in self._replies(action) if reply.data == observation.data)

    def support(self, answer: Action) -> float:
        entry = self.library.named(answer.args["answer"])
        if entry is None or not self.fitting:
            return 0.0
        if entry.name in self.shown:
            return (entry in self.fitting) / len(self.fitting)
        return sum(e.name not in self.shown for e in self.fitting) / len(self.fitting) / self._unseen_names

    def false_reply(self, action: Action, truth: Observation, rng: random.Random) -> Observation | None:
        """A false yes or no, where the candidates allow both. Search never lies."""
        replies = [reply for reply, _ in self._replies(action)] if action.name == "ask" else []
        if YES not in replies or NO not in replies:
            return None
        return rng.choice([reply for reply in (YES, NO) if reply.data != truth.data])

    @property
    def _unseen_names(self) -> int:
        return len(self.library.entries) - len(self.shown)

    def _chance_forgotten(self, attribute: int) -> float:
        if attribute in self.untried:
            return self.forgotten_among_untried / len(self.untried)
        return float(attribute in self.forgotten)

    def _replies(self, ask: Action) -> list[tuple[Observation, float]]:
        if not self.fitting:
            return []
        attribute, value = self.library.question(ask)
        forgotten = self._chance_forgotten(attribute)
        holds = sum(entry.values[attribute] == value for entry in self.fitting) / len(self.fitting)
        chances = ((YES, (1 - forgotten) * holds), (NO, (1 - forgotten) * (1 - holds)), (UNKNOWN, forgotten))
        return [(reply, chance) for reply, chance in chances if chance]
