"""Machines that fit the trials. The search moves the arrows, and each state takes its commonest colour."""

import numpy as np

from ...automaton import BUTTONS, NO_PRESS, final_states
from ...search.tempering import Integers, compiled_misfit, temper
from ...world import Hypotheses, Trials

_TEMPERATURES = (0.2, 0.25, 0.3, 0.36, 0.44, 0.55)
_NOISY_TEMPERATURES = (0.3, 0.36, 0.42, 0.49, 0.57, 0.67)
_MOST_ATTEMPTS = 8


@compiled_misfit
def _misfit(moves: Integers, tree: Integers, scratch: Integers) -> int:
    size = len(moves) // 2
    counts, states = scratch[: 3 * size], scratch[3 * size :]
    counts[:] = 0
    states[0] = wrong = 0
    for node in range(1, len(tree)):
        states[node] = moves[2 * states[tree[node, 0]] + tree[node, 1]]
    for node in range(len(tree)):
        for colour in range(3):
            counts[3 * states[node] + colour] += tree[node, 2 + colour]
    for state in range(size):
        red, green, blue = counts[3 * state], counts[3 * state + 1], counts[3 * state + 2]
        wrong += red + green + blue - max(red, green, blue)
    return wrong


def _prefix_tree(trials: Trials) -> Integers:
    """A row for each beginning of a word: the row that it extends, its last press, and a count for each colour."""
    rows = {"": [0] * 6}
    for text, seen in trials:
        word = text.strip(NO_PRESS)
        for end in range(1, len(word) + 1):
            rows.setdefault(word[:end], [len(rows), rows[word[: end - 1]][0], BUTTONS.index(word[end - 1]), 0, 0, 0])
        rows[word][3 + seen] += 1
    return np.array([row[1:] for row in rows.values()], np.int64)


def fitting_machines(
    size: int, colours: int, noise: float, trials: Trials, earlier: Hypotheses, seed: int
) -> Hypotheses:
    tree, options = _prefix_tree(trials), (size,) * (2 * size)
    scratch = np.zeros(3 * size + len(tree), np.int64)
    steps = min(150 * size**3, 800_000)
    temperatures = _NOISY_TEMPERATURES if noise else _TEMPERATURES
    # Under noise nothing shows that a fit is the best, so there is no reason to try again.
    for attempt in range(1 if noise else _MOST_ATTEMPTS):
        moves = temper(_misfit, tree, options, earlier, temperatures, steps, seed + attempt)
        wrong = np.array([_misfit(row, tree, scratch) for row in moves])
        earlier = moves[np.argsort(wrong, kind="stable")]
        if (wrong == 0).sum() > 4:
            break
    ends = final_states([moves[:, 0::2], moves[:, 1::2]], [word for word, _ in trials])
    # A state that no trial ends in takes a colour at random.
    votes = np.random.RandomState(seed % 2**32).random_sample((len(moves), size, colours)) / 2
    np.add.at(votes, (np.arange(len(moves))[:, None], ends, np.array([seen for _, seen in trials])), 1)
    return np.hstack([moves, votes.argmax(axis=2)])
