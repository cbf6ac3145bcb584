"""The answers of the `derive` kinds, which are rational numbers."""

from collections.abc import Mapping
from fractions import Fraction
from typing import Any

import sympy

from ....core import Param
from ....core.services import Services
from ....services.maths import compute
from ....services.maths.arithmetic import blaming_the_text
from ....services.maths.reader import read_expression

ANSWER = Param("answer", "An exact number. You need not finish the arithmetic.", max_length=1000)
_MOST_BITS = 62


async def read_rational(args: Mapping[str, Any], services: Services) -> Fraction | None:
    """The submitted number; None if it is not rational or far too long to be right. Raises `Rejected`."""
    value = await compute(services, rational_value, args["answer"])
    return None if value is None else Fraction(value)


def rational_value(text: str) -> str | None:
    """Runs in the worker, which never learns the secret."""
    with blaming_the_text():
        value = read_expression(text)
        value = value if value.is_Rational else sympy.simplify(value)
    return str(value) if value.is_Rational and max(abs(value.p), value.q).bit_length() <= _MOST_BITS else None
