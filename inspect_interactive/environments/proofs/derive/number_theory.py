"""Number theory: sums of greatest common divisors, and the amounts that coins cannot pay."""

import math
import random
from fractions import Fraction
from functools import lru_cache

from .problem import Givens, Problem, ProblemKind, evaluate, polynomial, signed

_PRIMES = (2, 3, 5, 7, 11, 13, 17, 19, 23, 29, 31, 37, 41, 43, 47, 53, 59)


def _draw_gcd_sum(rng: random.Random, level: int) -> Givens:
    if level <= 2:
        powers = [[p, rng.randint(1, 2 + level)] for p in sorted(rng.sample(_PRIMES[: 22 - 5 * level], 3))]
        return {"powers": powers, "g": [0, 1] if level == 1 else [0, powers[0][0] * rng.randint(1, 30), 1]}
    # Roots that fall together modulo the small primes are what Hensel's lemma alone does not settle.
    primes = [2, rng.choice((3, 5)), rng.choice(_PRIMES[3:])]
    powers = [
        [2, rng.randint(level, level + 6)],
        [primes[1], rng.randint(3, level + 2)],
        [primes[2], rng.randint(1, 4)],
    ]
    c = signed(rng, 40) * 2 ** rng.randint(0, level - 1) * primes[1] ** rng.randint(0, level - 2)
    d = signed(rng, 5) * 2 ** rng.randint(1, 2) * primes[1] ** rng.randint(0, 1)
    return {"powers": powers, "g": {3: [-c, 0, 1], 4: [0, -c, 0, 1], 5: [c * d, -c, -d, 1]}[level]}


@lru_cache(maxsize=4096)
def _root_shares(g: tuple[int, ...], p: int, exponent: int) -> tuple[Fraction, ...]:
    """For each j up to the exponent, the share of residues k at which p^j divides g(k)."""
    if exponent == 0:
        return (Fraction(1),)
    if all(coefficient % p == 0 for coefficient in g):
        return (Fraction(1), *_root_shares(tuple(coefficient // p for coefficient in g), p, exponent - 1))
    shares = [Fraction(1)] + [Fraction(0)] * exponent
    for root in (k for k in range(p) if evaluate(g, k) % p == 0):
        # g(root + p k)/p, by the binomial theorem.
        lifted = tuple(
            sum(g[i] * math.comb(i, j) * root ** (i - j) for i in range(j, len(g))) * p**j // p for j in range(len(g))
        )
        for j, share in enumerate(_root_shares(lifted, p, exponent - 1), start=1):
            shares[j] += share / p
    return tuple(shares)


def _power(p: int, exponent: int) -> str:
    return f"{p}^{exponent}" if exponent > 1 else str(p)


def _pose_gcd_sum(level: int, powers: list[list[int]], g: list[int]) -> Problem:
    steps, counted = [], []
    for p, exponent in powers:
        roots = [int(share * p**j) for j, share in enumerate(_root_shares(tuple(g), p, exponent))]
        steps.append((f"S({_power(p, exponent)})", p**exponent + (p - 1) * p ** (exponent - 1) * sum(roots[1:])))
        counted.append(f"for p = {p} they are {', '.join(map(str, roots[1:]))}")
    method = (
        "By the Chinese remainder theorem S is multiplicative. As gcd(a, n) is the sum of phi(d) over the common "
        "divisors d, S(p^e) = p^e + (p - 1) p^(e-1) (N(1) + ... + N(e)), where N(j) counts the roots of "
        f"{polynomial(g, 'k')} modulo p^j. Lifting roots one power at a time gives the counts: {'; '.join(counted)}. "
        "The answer is U V W."
    )
    return Problem(
        f"For a positive integer n, let S(n) be the sum of gcd({polynomial(g, 'k')}, n) over k = 1, ..., n.",
        steps,
        f"S({' * '.join(_power(p, exponent) for p, exponent in powers)})",
        math.prod(value for _, value in steps),
        method,
    )


def _draw_coins(rng: random.Random, level: int) -> Givens:
    while True:
        if level == 4:
            a, b, c = sorted(rng.sample(range(3, 80), 3))
            if math.lcm(a, b, c) == a * b * c:
                return {"coins": [a * b, a * c, b * c]}
            continue
        a, d = rng.randint(20, 500 if level in (1, 3) else 200), rng.randint(1, 400 if level <= 3 else 90)
        if math.gcd(a, d) == 1:
            base = a * (rng.randint(2, 5) if level == 5 else 1)
            return {"coins": [a, *(base + i * d for i in range(1, (1, 1, 2, 0, 3)[level - 1] + 1))]}


def _least_amounts(level: int, coins: list[int]) -> tuple[list[int], str]:
    """The least payable amount in each residue class modulo the smallest coin, and why."""
    a = coins[0]
    if len(coins) == 2:
        return [j * coins[1] for j in range(a)], f"{coins[1]} j for 0 <= j < {a}"
    if level == 4:
        x, y = math.gcd(a, coins[1]), math.gcd(a, coins[2])
        why = (
            f"{coins[1]} i + {coins[2]} j for 0 <= i < {y} and 0 <= j < {x}, since {y} coins of {coins[1]}, or {x} "
            f"of {coins[2]}, can be changed for coins of {a}"
        )
        return [coins[1] * i + coins[2] * j for i in range(y) for j in range(x)], why
    d, most = coins[2] - coins[1], len(coins) - 1
    base = coins[1] - d
    why = (
        f"{base} ceil(j/{most}) + {d} j for 0 <= j < {a}, since each larger coin is {base} plus 1 to {most} "
        f"times {d}, and the class of {d} j needs at least j/{most} of them"
    )
    return [base * -(-j // most) + d * j for j in range(a)], why


def _pose_coins(level: int, coins: list[int]) -> Problem:
    a = coins[0]
    least, why = _least_amounts(level, coins)
    total = sum(least)
    count = (2 * total - a * (a - 1)) // (2 * a)
    setting = (
        f"Coins come in the values {', '.join(map(str, coins))}, in unlimited supply. A positive integer is a gap "
        f"if no collection of coins adds up to it. For each residue class modulo {a}, take the least amount in it "
        "that coins add up to (0 for the class of 0), and call these the least amounts."
    )
    steps = [("the largest gap", max(least) - a), ("the sum of the least amounts", total)]
    method = (
        f"The least amounts are {why}. The gaps in the class of a least amount m are m - {a}, m - {2 * a} and so on, "
        f"while positive. So the largest gap is the largest m less {a}, and there are V/{a} - {a - 1}/2 gaps."
    )
    if level in (1, 3):
        return Problem(setting, steps, "the number of gaps", count, method)
    squares = sum(amount * amount for amount in least)
    method += f" Their sum is Q/{2 * a} - V/2 + ({a}^2 - 1)/12, where Q = {squares} is the sum of the squares of all m."
    answer = Fraction(squares, 2 * a) - Fraction(total, 2) + Fraction(a * a - 1, 12)
    return Problem(setting, [*steps, ("the number of gaps", count)], "the sum of all gaps", answer, method)


GCD_SUMS = ProblemKind(_draw_gcd_sum, _pose_gcd_sum)
COINS = ProblemKind(_draw_coins, _pose_coins)
