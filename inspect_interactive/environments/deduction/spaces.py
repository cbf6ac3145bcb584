"""Tables of hypotheses, public structures, and vectorised steps that many mechanisms share."""

import itertools
import random
from collections.abc import Callable, Iterable, Sequence
from typing import Any, TypeVar

import numpy as np
from numpy.typing import NDArray

from ...core.belief import Codes
from .model import Row, Table

T = TypeVar("T")
Edge = tuple[int, int]


def table_of(rows: Iterable[Sequence[int]]) -> Table:
    """A table from plain rows of numbers below 128. Slow beyond some 50,000 rows."""
    return np.array(list(rows), dtype=np.int8)


def grid(*sizes: int) -> Table:
    """Every row whose column i is in range(sizes[i])."""
    dtype = np.int8 if max(sizes) < 128 else np.int32
    return np.ascontiguousarray(np.indices(sizes, dtype=dtype).reshape(len(sizes), -1).T)


def words(letters: int, length: int) -> Table:
    """Every word of that length."""
    return grid(*[letters] * length)


def product(left: Table, right: Table) -> Table:
    """Every row of `left` followed by every row of `right`."""
    return np.hstack([np.repeat(left, len(right), axis=0), np.tile(right, (len(left), 1))])


def combinations(count: int, size: int) -> Table:
    """Every choice of `size` out of `count` things, as rising indices."""
    return _grow(count, size, lambda table, new: table[:, -1] < new)


def permutations(count: int, length: int | None = None) -> Table:
    """Every ordering of `length` (by default all) out of `count` things."""
    return _grow(count, length or count, lambda table, new: (table != new).all(axis=1))


def subsets(count: int, *sizes: int) -> Table:
    """Every subset of the given sizes (by default all), with a column of 0 or 1 for each thing."""
    if not sizes:
        return words(2, count)
    return np.vstack(
        [flags(combinations(count, size), count) if size else np.zeros((1, count), np.int8) for size in sizes]
    )


def partitions(count: int, blocks: int | None = None) -> Table:
    """Every division into (exactly `blocks`) unnamed groups. Groups are numbered in order of first member."""
    table = _grow(blocks or count, count, lambda table, new: table.max(axis=1) + 1 >= new, starts=1)
    return table[table.max(axis=1) == blocks - 1] if blocks else table


def placed(count: int, places: Table, values: Table, rest: int = 0) -> Table:
    """Rows of `count` columns: every row of `values` written at every row of `places`, and `rest` elsewhere."""
    table = np.full((len(places) * len(values), count), rest, dtype=np.int8)
    where, what = np.hsplit(product(places, values), 2)
    np.put_along_axis(table, where, what, axis=1)
    return table


def with_faults(count: int, faulty: int, kinds: int) -> Table:
    """Every way to give `faulty` things a fault from 1 to `kinds`. The sound ones have 0."""
    return placed(count, combinations(count, faulty), words(kinds, faulty) + 1)


def with_both_faults(count: int, faulty: int) -> Table:
    """`with_faults` of two kinds, each of which occurs."""
    return placed(count, combinations(count, faulty), words(2, faulty)[1:-1] + 1)


def two_faults(count: int, first: int, second: int) -> Table:
    """Every way to mark `first` of the things with 1 and `second` others with 2."""
    return placed(count, combinations(count, first + second), subsets(first + second, second) + 1)


def swaps(count: int, pairs: int) -> Table:
    """Every permutation that exchanges so many separate pairs, and leaves the other things in place."""
    orders, home, moved = permutations(2 * pairs), np.arange(2 * pairs), combinations(count, 2 * pairs)
    pairings = orders[((np.take_along_axis(orders, orders, axis=1) == home) & (orders != home)).all(axis=1)]
    table = np.tile(np.arange(count, dtype=np.int8), (len(pairings) * len(moved), 1))
    np.put_along_axis(table, np.tile(moved, (len(pairings), 1)), np.vstack([moved[:, p] for p in pairings]), axis=1)
    return table


def pairs(count: int) -> list[Edge]:
    """The possible edges of a graph. `subsets(len(pairs(n)), k)` is then every graph with k edges."""
    return list(itertools.combinations(range(count), 2))


def flags(indices: Codes, count: int) -> Table:
    """From rows of indices to a column of 0 or 1 for each thing."""
    table = np.zeros((len(indices), count), dtype=np.int8)
    np.put_along_axis(table, indices, 1, axis=1)
    return table


def chosen(row: Row) -> list[int]:
    """The indices at which a row is not 0."""
    return [index for index, flag in enumerate(row) if flag]


def compared(left: int, right: int) -> int:
    """0 for less, 1 for equal, 2 for more."""
    return 0 if left < right else 1 if left == right else 2


def first_true(columns: Codes) -> Codes:
    """In each row the index of the first column that is not 0, or -1."""
    return np.where(columns.any(axis=1), (columns != 0).argmax(axis=1), -1)


def bitmask(columns: Codes) -> Codes:
    """In each row the columns that are not 0, as the bits of a code for `members`."""
    return np.asarray((columns != 0) @ (1 << np.arange(columns.shape[1], dtype=np.int64)))


def lookup(table: Table, columns: Codes) -> Codes:
    """In each row the entry of that row's own column: one step up a tree, or one move of a machine."""
    return np.asarray(table[np.arange(len(table)), columns])


def random_tree(count: int, rng: random.Random, most_children: int = 3) -> list[int]:
    """A public tree, as the parent of each node. The root, 0, is its own parent; the others come after theirs."""
    parents = [0]
    for node in range(1, count):
        parents.append(rng.choice([p for p in range(node) if parents[1:].count(p) < most_children]))
    return parents


def random_graph(count: int, edges: int, rng: random.Random) -> list[Edge]:
    """A public connected graph, as sorted pairs (lower, higher)."""
    tree = [(parent, node) for node, parent in enumerate(random_tree(count, rng)) if node]
    return sorted(tree + rng.sample([pair for pair in pairs(count) if pair not in tree], edges - len(tree)))


def held_out(table: Table, cases: Sequence[T], label: Callable[[Table, T], Any], count: int) -> list[T]:
    """The `count` cases whose labels together are hardest to guess, chosen greedily."""
    sample = table[thinned(len(table), 512)]
    columns = np.array([_ranks(label(sample, case)) for case in cases])
    joint, left, picked = np.zeros(len(sample), dtype=np.int32), list(range(len(cases))), []
    for _ in range(count):
        joint = _ranks(joint) * len(sample)
        best = left.pop(int(entropies(joint + columns[left]).round(9).argmax()))
        picked.append(cases[best])
        joint += columns[best]
    return picked


def entropies(codes: Codes) -> NDArray[np.float64]:
    """The entropy of each row."""
    width = codes.shape[1]
    ordered = np.sort(codes, axis=1).ravel()
    begins = np.empty(codes.size + 1, dtype=bool)
    np.not_equal(ordered[1:], ordered[:-1], out=begins[1:-1])
    begins[::width] = True
    edges = begins.nonzero()[0]
    starts = edges[:-1]
    shares = (edges[1:] - starts) / width
    return np.asarray(np.bincount(starts // width, -shares * np.log2(shares)), dtype=np.float64)


def thinned(count: int, most: int) -> Codes:
    """At most `most` different indices below `count`, spread by a large prime so that they follow no pattern."""
    return np.arange(count) if count <= most else np.arange(most, dtype=np.int64) * 2654435761 % count


def _grow(count: int, length: int, fits: Callable[[Table, int], Any], starts: int | None = None) -> Table:
    table: Table = np.arange(starts or count, dtype=np.int8 if count < 128 else np.int32)[:, None]
    for _ in range(length - 1):
        parts = [table[fits(table, new)] for new in range(count)]
        column = np.repeat(np.arange(count, dtype=table.dtype), [len(part) for part in parts])
        table = np.column_stack([np.vstack(parts), column])
    return table


def _ranks(codes: Codes) -> Codes:
    """The same partition, in codes below its length."""
    return np.sort(codes).searchsorted(codes).astype(np.int32)
