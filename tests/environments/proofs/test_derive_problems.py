"""Every kind's quantities and answer, against a computation that shares no method with the derivation."""

import itertools
import json
import math
import random
from collections import Counter
from fractions import Fraction
from functools import cache

import mpmath
import numpy as np
import pytest
import sympy

from inspect_interactive.core.options import LEVELS
from inspect_interactive.environments.proofs.derive.catalogue import KINDS, draw, pose
from inspect_interactive.environments.proofs.derive.problem import polynomial

precise = mpmath.mp.clone()
precise.dps = 60
every_level = pytest.mark.parametrize("level", LEVELS)


def instances(kind, level, count=8):
    rng = random.Random(f"{kind} {level}")
    return [draw(kind, level, rng) for _ in range(count)]


def figures(kind, level, givens):
    """The intermediate quantities in order, then the answer."""
    problem = pose(kind, level, givens)
    return [*problem.values.values(), problem.answer]


def close(found, expected, tolerance=1e-9):
    pairs = zip(found, expected, strict=True)
    return all(abs(float(a) - complex(b)) <= tolerance * max(abs(float(a)), 1e-20) for a, b in pairs)


@every_level
def test_root_sums_against_numerical_roots(level):
    for givens in instances("root_sums", level, 5):
        f = givens["f"][::-1]
        roots = precise.polyroots(f, maxsteps=2000, extraprec=400)
        if level == 5:
            slopes = [precise.polyval(f, r, derivative=True)[1] for r in roots]
            pairs = list(zip(roots, slopes, strict=True))
            expected = [math.prod(slopes), sum((r * s) ** -2 for r, s in pairs), sum(r / s**2 for r, s in pairs)]
        elif level == 4:
            q = [precise.polyval(givens["q"][::-1], r) for r in roots]
            expected = [math.prod(q), sum(1 / v for v in q), sum(r / v for r, v in zip(roots, q, strict=True))]
        else:
            t, power = givens["t"], 2 if level == 3 else 1
            expected = [math.prod(t - r for r in roots)]
            expected += [sum((t - r) ** -k for r in roots) for k in range(1, power + 1)]
            expected.append(sum(r * r / (t - r) ** power for r in roots))
        assert close(figures("root_sums", level, givens), expected), givens


@every_level
def test_recurrence_against_iteration(level):
    for givens in instances("recurrence", level):
        x, rule = [Fraction(value) for value in givens["start"]], givens["rule"]
        for n in range(500):
            if level <= 2:
                x.append(rule[0] * x[n] + rule[1] + sum(rule[2:]) * n)
            elif level == 3:
                x.append((rule[0] * x[n] - rule[1]) / (x[n] + rule[2]))
            else:
                x.append((x[n + 1] ** 2 + rule[0] * rule[1] ** n) / x[n])
        u, v, *rest = found = figures("recurrence", level, givens)
        if level <= 2:
            expected = [x[1], x[500] / rule[0] ** 500]
        elif level == 3:
            expected = [x[500], (x[500] - u) / (x[499] - u), (x[500] - u) / v**500]
        else:
            expected = [x[500] / x[499], x[500] / u**500]
        if level == 5:
            expected += [math.fsum(rule[1] ** n / (x[n] * x[n + gap]) for n in range(400)) for gap in (1, 2)]
        else:
            assert rest[-1] == x[givens["last"]]
            expected.append(x[givens["last"]])
        assert close(found, expected), givens


def gcd_sum(g, n):
    k, values = np.arange(1, n + 1), np.zeros(n, dtype=np.int64)
    for coefficient in reversed(g):
        values = (values * k + coefficient) % n
    return int(np.gcd(values, n).sum())


@every_level
def test_gcd_sums_against_summation(level):
    for givens in instances("gcd_sums", level, 12):
        g = givens["g"]
        parts = [[p, e if p**e < 100_000 else 2] for p, e in givens["powers"]]
        assert figures("gcd_sums", level, {"powers": parts, "g": g})[:3] == [gcd_sum(g, p**e) for p, e in parts]
        small = pose("gcd_sums", level, {"powers": [[2, 5], [3, 3], [5, 2]], "g": g})
        assert small.answer == gcd_sum(g, 32 * 27 * 25)


@every_level
def test_coins_against_a_sieve(level):
    for givens in instances("coins", level, 4):
        coins = givens["coins"]
        size = 2 * math.isqrt(math.prod(coins)) * 2 if level == 4 else coins[0] * coins[-1]
        payable = np.zeros(size, dtype=bool)
        payable[0] = True
        for coin in coins:
            for start in range(coin, size, coin):
                block = payable[start : start + coin]
                block |= payable[start - coin : start - coin + len(block)]
        assert payable[-coins[0] :].all()
        gaps = np.flatnonzero(~payable)
        least = sum(r + coins[0] * int(payable[r :: coins[0]].argmax()) for r in range(coins[0]))
        expected = [gaps.max(), least, len(gaps), gaps.sum()]
        assert figures("coins", level, givens) == expected[: 3 if level in (1, 3) else 4]


@pytest.mark.parametrize(
    ("level", "n", "k"),
    [
        (1, 5, 4),
        (1, 7, 3),
        *((level, *size) for level in (2, 3, 4, 5) for size in ((6, 4), (6, 5), (8, 3), (10, 2))),
        (5, 8, 4),
        (5, 10, 3),
        (5, 12, 3),
    ],
)
def test_necklaces_against_listing_the_orbits(level, n, k):
    rings = [(colour,) for colour in range(k)]
    for _ in range(n - 1):
        rings = [(*ring, colour) for ring in rings for colour in range(k) if level < 4 or colour != ring[-1]]
    rings = [ring for ring in rings if level < 4 or ring[0] != ring[-1]]
    turned = {ring: min(ring[i:] + ring[:i] for i in range(n)) for ring in rings}
    mirrored = {ring: min(turned[ring], turned[ring[::-1]]) for ring in rings}
    swapped = {min(mirrored[ring], mirrored[tuple({0: 1, 1: 0}.get(c, c) for c in ring)]) for ring in rings}
    shift = 1 if level == 1 else n // 2
    fixed = sum(ring == ring[shift:] + ring[:shift] for ring in rings)
    classes = [len(set(turned.values())), len(set(mirrored.values())), len(swapped)]
    expected = {3: classes[:2], 5: classes}.get(level, [fixed, classes[0]])
    assert figures("necklaces", level, {"n": n, "k": k}) == [len(rings), *expected]


def count_paths(starts, ends, allowed):
    """Paths from each start to its end, all walked at once, that stay on allowed points and never meet."""
    states = Counter({tuple(starts): 1})
    for _ in range(sum(ends[0]) - sum(starts[0])):
        following = Counter()
        for points, ways in states.items():
            for moved in itertools.product(*(((x + 1, y), (x, y + 1)) for x, y in points)):
                if len(set(moved)) == len(moved) and all(allowed(*point) for point in moved):
                    following[moved] += ways
        states = following
    return states[tuple(ends)]


def paths_by_walking(level, end, stops=(), above=999, below=999, offsets=()):
    end, stops = tuple(end), [tuple(stop) for stop in stops]

    def count(start=(0, 0), finish=end, avoid=(), low=below, high=above):
        return count_paths([start], [finish], lambda x, y: -low < y - x < high and (x, y) not in avoid)

    if level <= 3:
        return [count(), *(count() - count(avoid=[stop]) for stop in stops), count(avoid=stops)]
    if level == 4:
        free = count(low=999, high=999)
        return [free - count(low=999), free - count(high=999), count()]
    start, finish = (offsets[0], -offsets[0]), (end[0] + offsets[1], end[1] - offsets[1])
    pairs = count_paths([(0, 0), start], [end, finish], lambda x, y: -below < y - x < above)
    return [count(), count(start, finish), count(finish=finish), pairs]


@every_level
def test_paths_against_walking_them(level):
    for givens in instances("paths", level, 4):
        assert figures("paths", level, givens) == paths_by_walking(level, **givens)


def sine_integral(rates):
    # The integrand is band-limited, so the trapezoid rule errs only by the tail that it leaves out.
    step = 3 / sum(rates)
    x = step * np.arange(1, 200_000)
    return step * (math.prod(rates) / 2 + math.prod(np.sin(a * x) / x for a in rates).sum()) / math.pi


@every_level
def test_sine_integrals_against_quadrature(level):
    for givens in instances("sine_integrals", level, 4):
        problem = pose("sine_integrals", level, givens)
        named = [*problem.definitions.values(), problem.goal]
        expected = [sine_integral(json.loads(f"[{name[2:-1]}]")) for name in named]
        assert close(figures("sine_integrals", level, givens), expected, 1e-3 if level <= 2 else 1e-9)
        assert close([problem.answer], expected[-1:], 1e-7)


@every_level
def test_series_against_partial_sums(level):
    for givens in instances("series", level):
        x = precise.mpf(givens["x"][0]) / givens["x"][1]
        terms = [math.comb(max(1, level - 1) * n, n) * x**n for n in range(400)]
        weights = ([1], [0, 1], givens["weight"])
        expected = [sum(precise.polyval(w[::-1], n) * term for n, term in enumerate(terms)) for w in weights]
        assert close(figures("series", level, givens), expected), givens


def absorb(start, moves, ends):
    """For each end of a Markov chain, its probability and the expected steps that are spent on reaching it."""
    states = [start]
    for state in states:
        states += [to for to in dict(moves(state)) if to not in states and to not in ends]
    chain = [[sympy.QQ(int(s == t)) for t in states] for s in states]
    exits = [[sympy.QQ(0) for _ in ends] for _ in states]
    for row, state in enumerate(states):
        for to, chance in moves(state):
            if to in ends:
                exits[row][ends.index(to)] += sympy.QQ(*chance.as_integer_ratio())
            else:
                chain[row][states.index(to)] -= sympy.QQ(*chance.as_integer_ratio())
    matrix = sympy.polys.matrices.DomainMatrix
    system = matrix(chain, (len(states), len(states)), sympy.QQ).to_sparse()
    chances = system.lu_solve(matrix(exits, (len(states), len(ends)), sympy.QQ).to_sparse())
    rows = (chances.to_list()[0], system.lu_solve(chances).to_list()[0])
    return [[Fraction(int(value.numerator), int(value.denominator)) for value in row] for row in rows]


def race(counts, words):
    def moves(state):
        for letter, count in zip("abc", counts, strict=True):
            seen = state + letter
            while not any(word.startswith(seen) for word in words):
                seen = seen[1:]
            yield seen, Fraction(count, sum(counts))

    return absorb("", moves, words)


@every_level
def test_words_against_their_markov_chain(level):
    for givens in instances("words", level):
        counts, words = givens["counts"], givens["words"]
        word = words[0]
        alone = [word[: len(word) // 2], word[:-1], word] if level <= 2 else words
        waits = [race(counts, [one])[1][0] for one in alone]
        (chance, _), (steps, _) = chances, spent = race(counts, words) if level > 2 else ((1, 0), (0, 0))
        assert sum(chances) == 1
        expected = {
            3: [*waits, chance],
            4: [*waits, chance, sum(spent)],
            5: [waits[0], chance, sum(spent), steps / chance],
        }
        assert figures("words", level, givens) == expected.get(level, waits)


def walks_by_chain(level, up, start, top):
    p, leap = Fraction(*up), 2 if level == 5 else 1

    @cache
    def ends_from(position):
        return absorb(position, lambda k: [(k + leap, p), (k - 1, 1 - p)], [top, top + 1, 0])

    (win, beyond, _), spent = ends_from(start)
    lowest = ends_from(1)[0][0]
    return {
        1: [win, win * top**2, sum(spent)],
        2: [lowest, ends_from(top - 1)[0][0], win],
        3: [lowest, win, sum(spent)],
        4: [lowest, win, sum(spent), spent[0] / win],
        5: [win, beyond, sum(spent)],
    }[level]


@every_level
def test_walks_against_their_markov_chain(level):
    for givens in instances("walks", level, 3) if level > 1 else [{"up": [1, 2], "start": 7, "top": 23}]:
        assert figures("walks", level, givens) == walks_by_chain(level, **givens)


@pytest.mark.parametrize(
    ("coefficients", "text"), [([0, 1], "x"), ([-3, 0, -1], "-x^2 - 3"), ([1, -1, 2], "2x^2 - x + 1"), ([0], "0")]
)
def test_polynomials_are_written_as_people_write_them(coefficients, text):
    assert polynomial(coefficients, "x") == text


@pytest.mark.parametrize("kind", KINDS)
def test_givens_are_json(kind):
    for level in LEVELS:
        for givens in instances(kind, level):
            assert json.loads(json.dumps(givens)) == givens
