"""Right answers of every kind and level, as sympy typesets and rearranges them."""

import random
from dataclasses import asdict
from itertools import product

import pytest
import sympy

from inspect_interactive.environments.proofs.certify.judge import BY_NAME, find_flaw
from inspect_interactive.environments.proofs.identify.kinds import kind_of
from tests.environments.proofs.test_certify import GAMES, twins

STYLES = (
    lambda value: sympy.latex(value, ln_notation=True, inv_trig_style="full"),
    lambda value: str(value).replace(" ", ""),
)


def parsed(text):
    """The text is the generator's, not a player's."""
    return sympy.sympify(text, {"e": sympy.E})


@pytest.mark.parametrize(
    ("name", "level"), list(product(("polynomial", "closed_form", "rational", "ode", "matrix"), range(1, 6)))
)
def test_a_hidden_object_is_recognised(name, level):
    kind = kind_of(name, level)
    secret = kind.draw(random.Random(level))
    value = parsed(kind.write(secret))
    value = sympy.Matrix(value) if name == "matrix" else sympy.together(value)
    for style in STYLES:
        assert kind.read(style(value)) == secret, style(value)


@pytest.mark.parametrize(("kind", "level"), GAMES)
def test_a_certificate_is_recognised(kind, level):
    for (true, problem), style in product(twins(kind, level).items(), STYLES):
        labels = BY_NAME[kind].parts(problem.statement, true)
        items = [
            f"{label} = {style(item)}" for label, item in zip(labels, parsed(f"[{problem.certificate}]"), strict=True)
        ]
        for text in (", ".join(items), r",\quad ".join(f"${item}$" for item in reversed(items)), "\n".join(items)):
            assert find_flaw(asdict(problem.statement), true, text) is None, text
