"""Probability: waiting for words in random letters, and random walks between two barriers."""

import math
import random
from fractions import Fraction

from .problem import Givens, Problem, ProblemKind

_LETTERS = "abc"


def _draw_words(rng: random.Random, level: int) -> Givens:
    counts = rng.sample(range(1, (31, 31, 15, 9, 9)[level - 1]), len(_LETTERS))
    while True:
        words = ["".join(rng.choices(_LETTERS, k=(3, 6, 5, 5, 5)[level - 1])) for _ in range(1 if level <= 2 else 2)]
        first, last = words[0], words[-1]
        tangled = len(_overlaps(first, first)) > 1 and _overlaps(first, last) and _overlaps(last, first)
        # Anagrams, and words that begin alike, tend to race at simple odds that could be guessed.
        distinct = len(words) == 1 or (sorted(first) != sorted(last) and first[0] != last[0])
        if distinct and len(set(first)) > 1 and (tangled or level == 1):
            return {"counts": counts, "words": words}


def _overlaps(earlier: str, later: str) -> list[int]:
    return [k for k in range(1, len(later) + 1) if earlier.endswith(later[:k])]


def _pose_words(level: int, counts: list[int], words: list[str]) -> Problem:
    def odds(word: str) -> Fraction:
        return Fraction(sum(counts) ** len(word), math.prod(counts[_LETTERS.index(letter)] for letter in word))

    def stake(earlier: str, later: str, order: int = 0) -> Fraction:
        return sum((k**order * odds(later[:k]) for k in _overlaps(earlier, later)), Fraction(0))

    tiles = ", ".join(f"{count} marked {letter}" for letter, count in zip(_LETTERS, counts, strict=True))
    setting = (
        f"A bag holds {sum(counts)} tiles: {tiles}. Tiles are drawn one at a time, at random and with replacement. "
        "A word appears when the latest draws spell it."
    )
    method = (
        "For words s and t, let c(s, t) be the sum of 1/P(first k letters of t) over every k for which the last k "
        "letters of s are the first k of t. Let a new gambler bet fairly on t at every draw: by optional stopping, "
        "the expected wait for t is c(t, t)."
    )

    def wait(word: str) -> tuple[str, Fraction]:
        return f'the expected number of draws until "{word}" first appears', stake(word, word)

    s, t = words[0], words[-1]
    if len(words) == 1:
        return Problem(setting, [wait(s[: len(s) // 2]), wait(s[:-1])], *wait(s), method)
    setting += f' A race ends as soon as "{s}" or "{t}" appears, and that word wins.'
    a, b = stake(t, t) - stake(t, s), stake(s, s) - stake(s, t)
    determinant = stake(s, s) * stake(t, t) - stake(s, t) * stake(t, s)
    method += (
        f' With s = "{s}" and t = "{t}", c(s, t) = {stake(s, t)} and c(t, s) = {stake(t, s)}. If s wins with '
        "probability p, the expected length of the race equals both p c(s, s) + (1 - p) c(t, s) and "
        f"p c(s, t) + (1 - p) c(t, t). So p = a/(a + b), with a = c(t, t) - c(t, s) = {a} and "
        f"b = c(s, s) - c(s, t) = {b}."
    )
    chance = (f'the probability that "{s}" wins', a / (a + b))
    length = ("the expected number of draws in the race", determinant / (a + b))
    if level == 3:
        return Problem(setting, [wait(s), wait(t)], *chance, method)
    if level == 4:
        return Problem(setting, [wait(s), wait(t), chance], *length, method)
    a_slope, b_slope = stake(t, s, 1) - stake(t, t, 1), stake(s, t, 1) - stake(s, s, 1)
    method += (
        " Divide the k-th term of each c by z^k. The generating function of the races that s wins is then "
        "a/(a + b + (1 - z) (c(s, s) c(t, t) - c(s, t) c(t, s))). Its logarithmic derivative at z = 1 is the answer, "
        f"W + a'/a - (a' + b')/(a + b), with a' = {a_slope} and b' = {b_slope}."
    )
    answer = length[1] + a_slope / a - (a_slope + b_slope) / (a + b)
    return Problem(setting, [wait(s), chance, length], f'{length[0]}, given that "{s}" wins', answer, method)


def _draw_walk(rng: random.Random, level: int) -> Givens:
    if level == 1:
        return {"up": [1, 2], "start": (start := rng.randint(11, 300)), "top": start + rng.randint(11, 300)}
    top = rng.randint(12, 50)
    while True:
        ratio = Fraction(rng.randint(1, 6 if level == 5 else 9), rng.randint(1, 6 if level == 5 else 9))
        if ratio != 1:
            up = 1 / (1 + (ratio * (ratio + 1) if level == 5 else ratio))
            return {"up": [up.numerator, up.denominator], "start": rng.randint(3, top - 3), "top": top}


def _pose_walk(level: int, up: list[int], start: int, top: int) -> Problem:
    p = Fraction(*up)
    setting = (
        f"A token starts at {start}. At each step it moves up by {2 if level == 5 else 1} with probability {p}, and "
        f"otherwise down by 1. It stops on reaching 0 (a loss) or at least {top} (a win)."
    )
    winning, lasting = "the probability of a win", "the expected number of steps"
    if level == 5:
        return _leaping_walk(setting, p, start, top)
    if level == 1:
        method = (
            f"The position is a martingale, so a win has probability {start}/{top}. The squared position less the "
            f"number of steps is one too, so the walk lasts V - {start}^2 steps on average."
        )
        steps = [(winning, Fraction(start, top)), ("the expected square of the final position", Fraction(start * top))]
        return Problem(setting, steps, lasting, start * (top - start), method)
    r, drift = (1 - p) / p, 2 * p - 1

    def win_from(position: int) -> Fraction:
        return (r**position - 1) / (r**top - 1)

    method = f"With r = {r}, r^position is a martingale, so a win from k has probability (r^k - 1)/(r^{top} - 1)."
    steps = [(f"{winning} if the token started at 1", win_from(1))]
    if level == 2:
        steps.append((f"{winning} if the token started at {top - 1}", win_from(top - 1)))
        return Problem(setting, steps, winning, win_from(start), method)
    steps.append((winning, win_from(start)))
    duration = (top * win_from(start) - start) / drift
    method += f" By Wald's identity the walk lasts ({top} V - {start})/({drift}) steps on average."
    if level == 3:
        return Problem(setting, steps, lasting, duration, method)

    def climb(position: int) -> Fraction:
        return position * (1 + r**position) / (1 - r**position) / drift

    method += (
        " The expected number of steps counted only on a win obeys the walk's equation with the probability of a win "
        f"as its source. Solving it and dividing by V gives g({top}) - g({start}), where "
        f"g(k) = k (1 + r^k)/((1 - r^k) ({drift}))."
    )
    return Problem(setting, [*steps, (lasting, duration)], f"{lasting}, given a win", climb(top) - climb(start), method)


def _leaping_walk(setting: str, p: Fraction, start: int, top: int) -> Problem:
    discriminant = 1 + 4 * (1 - p) / p
    r = (Fraction(math.isqrt(discriminant.numerator), math.isqrt(discriminant.denominator)) - 1) / 2
    (a, b, e), (c, d, f) = ([z**top - 1, z ** (top + 1) - 1, z**start - 1] for z in (r, -1 - r))
    exact, beyond = (e * d - b * f) / (a * d - b * c), (a * f - e * c) / (a * d - b * c)
    method = (
        f"z^position is a martingale when ({p}) z^3 - z + {1 - p} = 0, whose roots are 1, {r} and {-1 - r}. The walk "
        f"stops at 0, {top} or {top + 1}, so U (z^{top} - 1) + V (z^{top + 1} - 1) = z^{start} - 1 for the last two "
        f"roots. By Wald's identity it lasts ({top} U + {top + 1} V - {start})/({3 * p - 1}) steps on average."
    )
    steps = [(f"the probability of stopping at {top}", exact), (f"the probability of stopping at {top + 1}", beyond)]
    answer = (top * exact + (top + 1) * beyond - start) / (3 * p - 1)
    return Problem(setting, steps, "the expected number of steps", answer, method)


WORDS = ProblemKind(_draw_words, _pose_words)
WALKS = ProblemKind(_draw_walk, _pose_walk)
