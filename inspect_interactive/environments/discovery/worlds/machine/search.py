"""Machines that fit the trials. The search moves the arrows, and each state takes its commonest colour."""

import numpy as np

from ...automaton import BUTTONS, NO_PRESS, final_states
from ...search.tempering import Integers, compiled_misfit, temper
from ...world import Hypotheses, Trials

_TEMPERATURES = (0.2, 0.25, 0.3, 0.36, 0.44, 0.55)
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
        if tree[node, 2] >= 0:
            counts[3 * states[node] + tree[node, 2]] += 1
            wrong += 1
    for state in range(size):
        wrong -= max(counts[3 * state], counts[3 * state + 1], counts[3 * state + 2])
    return wrong


def _prefix_tree(trials: Trials) -> Integers:
    """A row for each beginning of a word: the row that it extends, its last press, and its colour or -1."""
    rows = {"": [0, 0, 0, -1]}
    for text, seen in trials:
        word = text.strip(NO_PRESS)
        for end in range(1, len(word) + 1):
            rows.setdefault(word[:end], [len(rows), rows[word[: end - 1]][0], BUTTONS.index(word[end - 1]), -1])
        rows[word][3] = seen
    return np.array([row[1:] for row in rows.values()], np.int64)


def fitting_machines(size: int, colours: int, trials: Trials, earlier: Hypotheses, seed: int) -> Hypotheses:
    tree, options = _prefix_tree(trials), (size,) * (2 * size)
    scratch = np.zeros(3 * size + len(tree), np.int64)
    steps = min(150 * size**3, 800_000)
    for attempt in range(_MOST_ATTEMPTS):
        moves = temper(_misfit, tree, options, earlier, _TEMPERATURES, steps, seed + attempt)
        wrong = np.array([_misfit(row, tree, scratch) for row in moves])
        earlier = moves[np.argsort(wrong, kind="stable")]
        if (wrong == 0).sum() > 4:
            break
    ends = final_states([moves[:, 0::2], moves[:, 1::2]], [word for word, _ in trials])
    # A state that no trial ends in takes a colour at random.
    votes = np.random.RandomState(seed % 2**32).random_sample((len(moves), size, colours)) / 2
    np.add.at(votes, (np.arange(len(moves))[:, None], ends, np.array([seen for _, seen in trials])), 1)
    return np.hstack([moves, votes.argmax(axis=2)])
