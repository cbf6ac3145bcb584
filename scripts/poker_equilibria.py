"""Solve Kuhn and Leduc poker, and write environments/poker/players/equilibria.json.

The sequence-form linear programme (Koller, Megiddo and von Stengel, 1994) gives the value. A game has many
equilibria, and some let blunders off, so a second programme takes the one that wins most from random play. The
result is bundled because another solver might break the remaining ties differently.
"""

import json
from collections import defaultdict
from itertools import permutations
from pathlib import Path

import numpy as np
from scipy.optimize import linprog

from inspect_interactive.environments.poker.limit import RULES, LimitRules, situation

TARGET = Path(__file__).parent.parent / "inspect_interactive/environments/poker/players/equilibria.json"


class SequenceForm:
    """A sequence is a position's latest situation and move. Sequence 0 is the empty one."""

    def __init__(self, rules: LimitRules) -> None:
        self.rules = rules
        self.sequences = [{None: 0}, {None: 0}]
        self.situations = [{}, {}]
        """The sequence that leads to each, and its legal kinds of move."""
        self._payoffs = defaultdict(float)
        deals = list(permutations(rules.deck, 3))
        for cards in deals:
            self._walk(cards, "", (), [0, 0])
        self.payoffs = np.zeros([len(sequences) for sequences in self.sequences])
        for cell, chips in self._payoffs.items():
            self.payoffs[cell] = chips / len(deals)

    def _walk(self, cards, line, board, latest):
        if self.rules.is_over(line):
            self._payoffs[tuple(latest)] += self.rules.winnings(line, cards[:2], board)[0]
        elif self.rules.needs_board(line):
            self._walk(cards, line + "/", cards[2:], latest)
        else:
            spot = self.rules.spot(line, board)
            key, sequences = situation(cards[spot.position], board, line), self.sequences[spot.position]
            self.situations[spot.position][key] = latest[spot.position], spot.kinds
            for kind in spot.kinds:
                after = list(latest)
                after[spot.position] = sequences.setdefault((key, kind), len(sequences))
                self._walk(cards, line + kind[0], board, after)

    def flow(self, position):
        """A plan `x` is a strategy when `flow @ x` is 1, 0, 0, ..."""
        matrix = np.zeros((len(self.situations[position]) + 1, len(self.sequences[position])))
        matrix[0, 0] = 1
        for row, (key, (parent, kinds)) in enumerate(self.situations[position].items(), 1):
            matrix[row, parent] = -1
            matrix[row, [self.sequences[position][key, kind] for kind in kinds]] = 1
        return matrix

    def random_plan(self, position):
        plan = np.ones(len(self.sequences[position]))
        for key, (parent, kinds) in self.situations[position].items():
            plan[[self.sequences[position][key, kind] for kind in kinds]] = plan[parent] / len(kinds)
        return plan

    def solve(self, position):
        payoffs = -self.payoffs.T if position else self.payoffs
        own, other = self.flow(position), self.flow(1 - position)
        size, duals = own.shape[1], len(other)
        limits = {
            "A_ub": np.hstack([-payoffs.T, other.T]),
            "b_ub": np.zeros(other.shape[1]),
            "A_eq": np.hstack([own, np.zeros((len(own), duals))]),
            "b_eq": np.eye(len(own))[0],
        }
        bounds = [(0, None)] * size + [(None, None)] * duals
        value = -linprog(-np.eye(size + duals)[size], bounds=bounds, **limits).fun
        bounds[size] = (value, None)
        against_random = np.concatenate([payoffs @ self.random_plan(1 - position), np.zeros(duals)])
        plan = linprog(-against_random, bounds=bounds, **limits).x.round(13)
        strategy = {}
        for key, (parent, kinds) in self.situations[position].items():
            weights = {kind: plan[self.sequences[position][key, kind]] for kind in kinds}
            # A situation that this strategy never reaches still needs a legal move.
            chances = {kind: round(weight / plan[parent], 11) for kind, weight in weights.items() if weight > 1e-11}
            strategy[key] = chances or {"call": 1.0}
        print(f"{self.rules.name}: position {position} is worth {value:.9f}")
        return strategy


def main():
    games = []
    for name, rules in RULES.items():
        form = SequenceForm(rules)
        strategy = form.solve(0) | form.solve(1)
        rows = ",\n".join(f'    "{key}": {json.dumps(strategy[key])}' for key in sorted(strategy))
        games.append(f'  "{name}": {{\n{rows}\n  }}')
    TARGET.write_text("{\n" + ",\n".join(games) + "\n}\n", encoding="utf-8")


if __name__ == "__main__":
    main()
