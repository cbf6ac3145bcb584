"""Scripted players for `certify`."""

import random
from collections.abc import Mapping

import sympy

from ....core import Action, Player, View
from . import telescoping
from .ideal import hypothesis_names
from .kind import Statement, hidden_point, nonzero, show
from .search import SEARCHES

_BY_COUNTEREXAMPLE = ("squares", "bezout", "ideal")


def reference(view: View, rng: random.Random) -> Action:
    """Works the certificate out from the statement, and needs no check."""
    statement = Statement(**view.brief.public)
    return _submit(*SEARCHES[statement.kind](statement))


def blind(view: View, rng: random.Random) -> Action:
    """A likely counterexample, or else the claim's own value with the simplest proof of the right shape."""
    statement = Statement(**view.brief.public)
    if statement.kind == "bezout":
        return _submit(False, str(rng.randint(11, 30)))
    if statement.kind in _BY_COUNTEREXAMPLE:
        return _submit(False, show(*hidden_point(rng, len(statement.variables), 4)))
    return _submit(True, _guessed_proof(statement, rng)[0])


def random_player(view: View, rng: random.Random) -> Action:
    """Random checks, then a random verdict with a random certificate of the right shape."""
    statement = Statement(**view.brief.public)
    proof, check = _guessed_proof(statement, rng)
    if _can_check(view) and rng.random() < 0.5:
        return check
    verdict = rng.random() < 0.5
    if not verdict and statement.kind in _BY_COUNTEREXAMPLE:
        return _submit(False, show(*(rng.randint(-20, 20) for _ in statement.variables)))
    return _submit(verdict, proof)


def shortcut(view: View, rng: random.Random) -> Action:
    """Tries small proofs on the judge until one passes its check. If none does, it guesses as `blind` does."""
    statement = Statement(**view.brief.public)
    # The same guesses on every turn, so that a check can be matched with its proof.
    guesses = random.Random(view.brief.rules)
    for _, reply in view.evidence():
        proof, _ = _guessed_proof(statement, guesses)
        if reply.data.get("holds"):
            return _submit(True, proof)
    return _guessed_proof(statement, guesses)[1] if _can_check(view) else blind(view, rng)


def _can_check(view: View) -> bool:
    return view.budget_left is not None and view.budget_left > 1


def _submit(verdict: bool, certificate: str) -> Action:
    return Action("submit", {"verdict": str(verdict).lower(), "certificate": certificate})


def _guessed_proof(statement: Statement, rng: random.Random) -> tuple[str, Action]:
    """A proof shaped like those of level 1, and the check that tells whether it works."""
    a, b, c = (nonzero(rng, 6) for _ in range(3))
    given = statement.given
    match statement.kind:
        case "squares":
            left = proof = f"(x + {a}*y + {b})^2 + (y + {c})^2"
            right = "p"
        case "bezout":
            proof, left, right = show(a, b), f"{a}*p + {b}*q", "1"
        case "ideal":
            terms = list(zip((a, b, c), hypothesis_names(statement), strict=False))
            proof, left, right = show(*(h for h, _ in terms)), " + ".join(f"{h}*{g}" for h, g in terms), "p"
        case "antiderivative":
            left, right = f"({a}*x + {b})*exp(x) + {c}*x^2", "f"
            proof = f"{given['value']}, {left}"
        case "telescoping":
            r = rng.randint(2, 13) / (rng.randint(1, 3) * telescoping.K + abs(a))
            proof, right = show(given["value"], r), "f"
            left = show(telescoping.difference(r, telescoping.WEIGHTS[given["h"]]))
        case _:
            s = rng.randint(2, 9) * sympy.Symbol("n") + rng.randint(1, 12)
            proof, left, right = show(given["constant"], s), f"({s + s.coeff('n')})^2 - ({s})^2", "g"
    return proof, Action("check", {"left": left, "right": right})


PLAYERS: Mapping[str, Player] = {"reference": reference, "blind": blind, "random": random_player, "shortcut": shortcut}
