"""A box with two buttons and finitely many states, and the exact comparison of two such boxes."""

import re
from collections import deque
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

from ...core import Rejected
from .notation import bare
from .world import Model

BUTTONS = "ab"
LONGEST_WORD = 24
NO_PRESS = "-"

WORDS = (
    f'An experiment is a word of up to {LONGEST_WORD} presses, such as "abba", or "{NO_PRESS}" for none. '
    "Each starts afresh, and you see only what shows after its last press."
)


@dataclass(frozen=True)
class Automaton(Model):
    """It starts in state 0."""

    following: Sequence[Sequence[int]]
    """For each button, the state that it leads to from each state."""
    shows: Sequence[int]

    def run(self, text: str) -> int:
        state = 0
        for press in text.strip(NO_PRESS):
            state = self.following[BUTTONS.index(press)][state]
        return self.shows[state]

    def difference(self, other: Self) -> str | None:
        queue, seen = deque([(0, 0, "")]), {(0, 0)}
        while queue:
            mine, theirs, word = queue.popleft()
            if self.shows[mine] != other.shows[theirs]:
                return word or NO_PRESS
            for press, my_next, their_next in zip(BUTTONS, self.following, other.following, strict=True):
                if (pair := (my_next[mine], their_next[theirs])) not in seen:
                    seen.add(pair)
                    queue.append((*pair, word + press))
        return None

    def size(self) -> int:
        """The states of the smallest automaton that behaves the same."""
        reached = [0]
        seen = {0}
        for state in reached:
            for after in (following[state] for following in self.following):
                if after not in seen:
                    seen.add(after)
                    reached.append(after)
        classes = {state: self.shows[state] for state in reached}
        while True:
            numbers: dict[tuple[int, ...], int] = {}
            finer = {
                state: numbers.setdefault((known, *(classes[f[state]] for f in self.following)), len(numbers))
                for state, known in classes.items()
            }
            if len(numbers) == len(set(classes.values())):
                return len(numbers)
            classes = finer


def read_word(text: str) -> str:
    word = re.sub(r"[\s,]", "", bare(text))
    if word != NO_PRESS and not re.fullmatch(f"[{BUTTONS}]{{1,{LONGEST_WORD}}}", word):
        raise Rejected(f'An experiment is 1 to {LONGEST_WORD} of the letters a and b, or "{NO_PRESS}".')
    return word


def final_states(following: Sequence[NDArray[Any]], words: Sequence[str]) -> NDArray[Any]:
    """Where each of many automata ends after each word. `following` has, for each button, a row for each automaton."""
    count, size = following[0].shape
    tables = np.stack([*following, np.broadcast_to(np.arange(size, dtype=following[0].dtype), (count, size))])
    longest = max(map(len, words), default=0)
    presses = np.array([[(BUTTONS + NO_PRESS).index(p) for p in word.ljust(longest, NO_PRESS)] for word in words])
    states = np.zeros((count, len(words)), int)
    for column in presses.T:
        states = tables[column, np.arange(count)[:, None], states]
    return states
