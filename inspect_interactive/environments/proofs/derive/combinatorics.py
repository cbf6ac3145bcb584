"""Combinatorics: colourings up to symmetry, and lattice paths."""

import math
import random

from .problem import Givens, Problem, ProblemKind

_Point = tuple[int, int]


def _draw_necklaces(rng: random.Random, level: int) -> Givens:
    sizes = (5, 7, 11, 13, 17, 19, 23) if level == 1 else (6, 8, 10, 12, 14, 16, 18, 20, 22, 26, 28)
    return {"n": rng.choice(sizes), "k": rng.randint(5, 1500 if level == 1 else 999)}


def _pose_necklaces(level: int, n: int, k: int) -> Problem:
    def rings(length: int, colours: int) -> int:
        return int((colours - 1) ** length + (-1) ** length * (colours - 1) if level >= 4 else colours**length)

    cycles = [math.gcd(shift, n) for shift in range(n)]
    turned = sum(rings(d, k) for d in cycles)
    proper = ", so that neighbouring beads differ" if level >= 4 else ""
    setting = f"Each of {n} beads, evenly spaced on a ring, gets one of {k} numbered colours{proper}."
    steps = [("the number of colourings when no two are regarded as the same", rings(n, k))]
    formula = f"{k - 1}^d + (-1)^d {k - 1}" if level >= 4 else f"{k}^d"
    method = (
        "By Burnside's lemma, the number of classes is the mean number of colourings that a symmetry fixes. "
        f"For each divisor d of {n}, phi({n}/d) rotations split the beads into d cycles, and each fixes {formula}."
    )
    by_rotation = "the number of colourings up to rotation"
    if level in (1, 2, 4):
        order = next(p for p in range(2, n + 1) if n % p == 0)
        steps.append((f"the number of colourings that 1/{order} of a full turn leaves unchanged", rings(n // order, k)))
        return Problem(setting, steps, by_rotation, turned // n, method)
    half = n // 2
    mirrored = half * (k * (k - 1) ** half if level == 5 else k ** (half + 1) + k**half)
    steps.append((by_rotation, turned // n))
    by_reflection = "the number of colourings up to rotation and reflection"
    if level == 3:
        method += f" The {half} mirrors through beads fix {k}^{half + 1} each, and the other {half} fix {k}^{half}."
        return Problem(setting, steps, by_reflection, (turned + mirrored) // (2 * n), method)

    def walks(length: int, ends: int) -> int:
        return int(ends * ends * ((k - 1) ** length - (-1) ** length) // k + ends * (-1) ** length)

    swapped = sum(rings(d, k - 2) if n // d % 2 else (k - 1) ** d + (-1) ** d * (k - 3) for d in cycles)
    swapped += half * (walks(half, k - 2) + walks(half - 1, 2))
    method += (
        f" The {half} mirrors through beads fix {k} * {k - 1}^{half} each, and the other mirrors none. Now add the "
        f"exchange. With it, a rotation of d cycles fixes {k - 3}^d + (-1)^d {k - 3} if {n}/d is odd (colours 1 and 2 "
        f"cannot occur), and {k - 1}^d + (-1)^d {k - 3} if it is even. The walks of L steps between different colours "
        f"that begin and end in a set of e colours number e^2 ({k - 1}^L - (-1)^L)/{k} + e (-1)^L. With the exchange, "
        f"a mirror through beads fixes those with L = {half} and e = {k - 2}, and any other mirror those with "
        f"L = {half - 1} and e = 2. The group has {4 * n} elements."
    )
    steps.append((by_reflection, (turned + mirrored) // (2 * n)))
    goal = "the number of colourings up to rotation, reflection and exchanging colours 1 and 2 throughout"
    return Problem(setting, steps, goal, (turned + mirrored + swapped) // (4 * n), method)


def _draw_paths(rng: random.Random, level: int) -> Givens:
    m = rng.randint(16, 45)
    if level >= 4:
        above, below = rng.randint(6, 15), rng.randint(8, 17)
        givens = {"end": [m, m + rng.randint(-1, 5)], "above": above, "below": below}
        return givens if level == 4 else {**givens, "offsets": [rng.randint(1, 3), rng.randint(1, 3)]}
    n = rng.randint(14, m)
    stop = [rng.randint(4, m // 2), rng.randint(2, n // 2 - 3)]
    later = [rng.randint(m // 2 + 1, m - 2), rng.randint(n // 2, n - 2)]
    givens = {"end": [m, n], "stops": [stop, later] if level == 2 else [stop]}
    return {**givens, "above": max(0, stop[1] - stop[0]) + rng.randint(1, 5)} if level == 3 else givens


def _count(start: _Point, end: _Point, above: int = 0, below: int = 0) -> int:
    """Paths that touch neither y = x + above nor y = x - below, by reflection. 0 stands for no line."""
    length, ups = sum(end) - sum(start), end[1] - start[1]
    room = above - (start[1] - start[0])
    period = above + below
    shifts = [period * j for j in range(-length // period - 1, length // period + 2)] if below else [0]

    def choose(count: int) -> int:
        return math.comb(length, count) if count >= 0 else 0

    return sum(choose(ups + shift) - (choose(ups + shift - room) if above else 0) for shift in shifts)


def _pose_paths(
    level: int,
    end: list[int],
    stops: list[list[int]] | None = None,
    above: int = 0,
    below: int = 0,
    offsets: list[int] | None = None,
) -> Problem:
    origin, goal = (0, 0), (end[0], end[1])
    setting = "A path moves by unit steps, each to the right (+1, 0) or up (0, +1)."
    method = "There are binomial(a + b, b) paths that go a to the right and b up."
    if above:
        lines = f"y = x + {above}" + (f" or y = x - {below}" if below else "")
        setting += f" It is safe if none of its points lies on {lines}."
        method += (
            f" Reflecting a path where it first meets y = x + {above} shows that binomial(a + b, b - h) of them meet "
            "that line, if it lies h above their start."
        )
    if below:
        method += (
            " Repeated reflection in both lines counts the safe ones as the sum over all integers j of "
            f"binomial(a + b, b + {above + below} j) - binomial(a + b, b - h + {above + below} j)."
        )

    def leg(start: _Point, finish: _Point) -> tuple[str, int]:
        paths = "safe paths" if above else "paths"
        return f"the number of {paths} from {start} to {finish}", _count(start, finish, above, below)

    whole = leg(origin, goal)
    if offsets:
        start, finish = (offsets[0], -offsets[0]), (goal[0] + offsets[1], goal[1] - offsets[1])
        steps = [whole, leg(start, finish), leg(origin, finish)]
        crossed = _count(start, goal, above, below)
        method += (
            " Exchanging tails at the first common point matches the pairs that meet with all pairs whose ends are "
            f"exchanged. There are {crossed} safe paths from {start} to {goal}, so the answer is U V - {crossed} W."
        )
        wanted = (
            f"the number of pairs of safe paths, one from {origin} to {goal} and one from {start} to {finish}, "
            "that have no point in common"
        )
        return Problem(setting, steps, wanted, whole[1] * steps[1][1] - steps[2][1] * crossed, method)
    if not stops:
        steps = [
            (
                f"the number of paths from {origin} to {goal} that meet y = x + {above}",
                math.comb(sum(end), end[1] - above),
            ),
            (
                f"the number of paths from {origin} to {goal} that meet y = x - {below}",
                math.comb(sum(end), end[1] + below),
            ),
        ]
        return Problem(setting, steps, whole[0], whole[1], method)
    points = [(x, y) for x, y in stops]
    through = [leg(origin, point)[1] * leg(point, goal)[1] for point in points]
    steps = [whole, *((f"{whole[0]} through {point}", count) for point, count in zip(points, through, strict=True))]
    answer = whole[1] - sum(through)
    method += " The paths through a point are the product of the counts for the two legs; subtract them."
    if len(points) == 2:
        both = leg(origin, points[0])[1] * leg(*points)[1] * leg(points[1], goal)[1]
        method += f" Then add back the {both} that pass through both points."
        answer += both
    return Problem(setting, steps, f"{whole[0]} that avoid {' and '.join(map(str, points))}", answer, method)


NECKLACES = ProblemKind(_draw_necklaces, _pose_necklaces)
PATHS = ProblemKind(_draw_paths, _pose_paths)
