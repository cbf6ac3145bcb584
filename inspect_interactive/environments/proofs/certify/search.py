"""Finding a certificate from the public statement alone. Each search returns the verdict and the certificate."""

import math
from collections import defaultdict
from collections.abc import Callable, Iterator
from fractions import Fraction
from itertools import combinations_with_replacement, product
from typing import Any

import numpy as np
import sympy
from sympy import QQ

from . import antiderivative, telescoping
from .ideal import hypothesis_names, multipliers_for
from .induction import Closed
from .kind import Statement, show
from .linear import combination, monomials, weighted

Finding = tuple[bool, str]

_REACH = 8


def _grid(size: int) -> Any:
    return np.array(list(product(range(-_REACH, _REACH + 1), repeat=size)))


def _values(polynomial: Any, points: Any) -> Any:
    return sum(int(c) * np.prod(points ** np.array(powers), axis=1) for powers, c in polynomial.terms())


def _bezout(statement: Statement) -> Finding:
    p, q = statement.polynomial("p"), statement.polynomial("q")
    u, v, _ = p.gcdex(q)
    # Any common divisor of two values divides this, and depends only on n modulo it.
    modulus = math.lcm(*(int(c.denominator) for c in (*u.coeffs(), *v.coeffs())))
    shared = next((n for n in range(modulus) if math.gcd(int(p(n)), int(q(n))) > 1), None)
    if shared is not None:
        return False, str(shared)
    return True, show(u, v) if modulus == 1 else show(*_whole_bezout(p, q))


def _whole_bezout(p: Any, q: Any) -> tuple[Any, Any]:
    """Euclid's algorithm down to a constant, then Newton's for the inverse of the last divisor modulo it."""
    if not q.is_ground:
        quotient, remainder = divmod(p, q)
        u, v = _whole_bezout(q, remainder)
        return v, u - quotient * v
    modulus = abs(int(q.LC))
    u = p.ring(pow(int(p(0)), -1, modulus))
    for _ in range(modulus.bit_length()):
        u = p.ring({monomial: int(c) % modulus for monomial, c in (u * (2 - u * p)).items()})
    return u, (1 - u * p).exquo(q)


def _ideal(statement: Statement) -> Finding:
    p, hypotheses = statement.polynomial("p"), [statement.polynomial(name) for name in hypothesis_names(statement)]
    points = _grid(len(statement.variables))
    breaking = points[np.all([_values(g, points) == 0 for g in hypotheses], axis=0) & (_values(p, points) != 0)]
    if len(breaking):
        return False, show(*breaking[0])
    for degree in range(4):
        if multipliers := multipliers_for(p, hypotheses, degree):
            return True, show(*multipliers)
    raise LookupError("The search found no certificate.")


def _squares(statement: Statement) -> Finding:
    p, ring = statement.polynomial("p"), statement.ring
    points = _grid(len(statement.variables))
    values = _values(p, points)
    bottom, lowest = [int(coordinate) for coordinate in points[values.argmin()]], int(values.min())
    if lowest < 0:
        return False, show(*bottom)
    # Every square vanishes at the bottom, so around it none has a constant term.
    centred = p.compose([(x, x + at) for x, at in zip(ring.gens, bottom, strict=True)]) - lowest
    basis = [m for m in monomials(ring.gens, 2) if (m * m).LM in centred]
    back = [m.compose([(x, x - at) for x, at in zip(ring.gens, bottom, strict=True)]) for m in basis]
    for gram in _gram_matrices(centred, basis):
        if squares := _complete_the_squares(gram):
            terms = [f"({weight})*({show(weighted(row, back))})^2" for weight, row in squares]
            return True, " + ".join([*terms, str(lowest)])
    raise LookupError("The search found no certificate.")


def _gram_matrices(p: Any, basis: list[Any]) -> Iterator[list[list[Any]]]:
    """The whole matrices G with p = basis * G * basis that seem, in floating point, positive semidefinite."""
    places = defaultdict(list)
    for i, j in combinations_with_replacement(range(len(basis)), 2):
        places[(basis[i] * basis[j]).LM].append((i, j))
    diagonal = [int(p[(m * m).LM]) for m in basis]
    free = [place for shared in places.values() for place in shared[1:]]
    bounds = [math.isqrt(diagonal[i] * diagonal[j]) for i, j in free]
    choices = np.array(list(product(*(range(-bound, bound + 1) for bound in bounds))))
    grams = np.zeros((len(choices), len(basis), len(basis)))
    for column, (i, j) in enumerate(free):
        grams[:, i, j] = grams[:, j, i] = choices[:, column]
    for monomial, ((i, j), *others) in places.items():
        rest = int(p.get(monomial, 0)) - sum(2 * grams[:, a, b] for a, b in others)
        grams[:, i, j] = grams[:, j, i] = rest if i == j else rest / 2
    for gram in grams[np.linalg.eigvalsh(grams)[:, 0] > -1e-6]:
        yield [[QQ(round(2 * entry), 2) for entry in row] for row in gram]


def _complete_the_squares(gram: list[list[Any]]) -> list[tuple[Any, list[Any]]] | None:
    squares = []
    for i in range(len(gram)):
        weight, pivot = gram[i][i], gram[i]
        if weight > 0:
            squares.append((weight, [entry / weight for entry in pivot]))
            gram = [[entry - row[i] * other / weight for entry, other in zip(row, pivot, strict=True)] for row in gram]
    return None if any(map(any, gram)) else squares


def _telescoping(statement: Statement) -> Finding:
    f, weight = telescoping.rational_function(statement.formula("f")), telescoping.WEIGHTS[statement.given["h"]]
    field, k = telescoping.FIELD, telescoping.FIELD.ring.gens[0]
    # A pole of R shows in f once in its place, and once shifted unless the ratio of h cancels it.
    below = f.denom.gcd((f.denom * weight.ratio.numer).compose(k, k - 1))
    basis = [
        field(k**power) / below for power in range(below.degree() + (1 if weight.degree is None else weight.degree) + 1)
    ]
    common = below * below.compose(k, k + 1) * weight.ratio.denom
    weights = combination([_cleared(telescoping.difference(r, weight), common) for r in basis], _cleared(f, common))
    if weights is None:
        raise LookupError("The search found no certificate.")
    r = weighted(weights, basis)
    value = telescoping.first_value(r, weight)
    return value == statement.read(statement.given["value"]), show(value, r)


def _cleared(quotient: Any, denominator: Any) -> Any:
    return (quotient.numer * denominator).exquo(quotient.denom)


def _antiderivative(statement: Statement) -> Finding:
    f, field = antiderivative.function_of(statement.formula("f")), antiderivative.FIELD
    x, *blocks = field.ring.gens
    # Differentiating raises the order of each pole by one.
    below = math.prod((factor ** (order - 1) for factor, order in f.denom.sqf_list()[1]), start=field.ring.one)
    basis = [x**power * m for m in monomials(blocks, 2) for power in range(3)]
    clearing = (x + 1) * (x**2 + 1)

    def slope(polynomial: Any) -> Any:
        return _cleared(antiderivative.derivative(field(polynomial)), clearing)

    slope_below = slope(below)
    weights = combination([slope(m) * below - m * slope_below for m in basis], _cleared(f, clearing * below**2))
    if weights is None:
        raise LookupError("The search found no certificate.")
    function = field(weighted(weights, basis)) / below
    value = antiderivative.rise(function)
    is_claimed = sympy.cancel(value - statement.read(statement.given["value"])) == 0
    return is_claimed, show(value, antiderivative.written(function))


def _induction(statement: Statement) -> Finding:
    weights, claimed = statement.given["weights"], statement.given["constant"]
    forcing, a = Closed.read(statement.formula("g")), list(statement.given["start"])
    shapes = list(product((1, -1, 2, -2, 3, -3), (0, 1)))
    # Far enough out, the nearest square is the right one whatever the constant.
    far = range(100, 100 + len(shapes))
    for n in range(far.stop):
        a.append(sum(weight * a[n + shift] for shift, weight in enumerate(weights)) + int(forcing.at(n)))
    roots = {n: (math.isqrt(4 * a[n]) + 1) // 2 for n in far}
    fit = combination([{n: n**power * base**n for n in far} for base, power in shapes], roots) or []
    s = Closed.of((b, j, Fraction(int(c.numerator), int(c.denominator))) for (b, j), c in zip(shapes, fit, strict=True))
    constant = roots[far.start] ** 2 - a[far.start]
    return constant == claimed, show(constant, s)


SEARCHES: dict[str, Callable[[Statement], Finding]] = {
    "induction": _induction,
    "squares": _squares,
    "telescoping": _telescoping,
    "bezout": _bezout,
    "antiderivative": _antiderivative,
    "ideal": _ideal,
}
