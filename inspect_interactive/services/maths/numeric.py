"""The value of an expression at a point, at a chosen precision, with a note of how extreme its parts were."""

from collections.abc import Mapping
from typing import Any

import mpmath
import sympy
from sympy import Expr

from .verdict import Unreadable

MAX_SPREAD = 6000

_MOST_FACTORS = 200
_RENAMED = {"Abs": "fabs", "ceiling": "ceil", "factorial2": "fac2"}
_GROWING = {"exp", "sinh", "cosh", "tanh", "coth", "factorial", "factorial2", "gamma", "binomial"}


class NoValue(Exception):
    """The point is a pole, or the value is too extreme to compare."""


def _is_odd_root(expression: Expr) -> bool:
    """Such a root of a negative value is real. Those of negative numbers were taken when they were read."""
    is_root = expression.is_Pow and expression.exp.is_Rational and expression.exp.q > 1
    return bool(is_root and expression.exp.q % 2 and expression.base.free_symbols)


class Evaluation:
    """Evaluates at one point. It has its own mpmath context, so the global precision is left alone."""

    def __init__(self, context: mpmath.MPContext, point: Mapping[sympy.Symbol, sympy.Rational]) -> None:
        self._mp, self._point = context, point
        self.spread = 0
        """The most bits by which any part lay above or below 1. A true difference can hide that far down."""
        self.left_the_reals = False
        """A real argument gave a complex value, as in the root of a negative number."""

    def value(self, expression: Expr) -> Any:
        mp = self._mp
        if expression.is_Symbol:
            number = self._point[expression]
            return mp.mpf(number.p) / number.q
        if expression.is_Rational:
            self._note(abs(expression.p).bit_length() + expression.q.bit_length())
            return mp.mpf(expression.p) / expression.q
        if expression is sympy.I:
            return mp.mpc(0, 1)
        if expression.is_NumberSymbol:
            return mp.make_mpf(expression._as_mpf_val(mp.prec))
        arguments = [self.value(argument) for argument in expression.args]
        sign = 1
        if _is_odd_root(expression) and not arguments[0].imag and arguments[0] < 0:
            sign, arguments[0] = (-1) ** (expression.exp.p % 2), -arguments[0]
        try:
            value = sign * self._apply(type(expression).__name__, arguments)
        except (ArithmeticError, ValueError, TypeError):
            raise NoValue from None
        if not mp.isfinite(value):
            raise NoValue
        if value.imag and not any(argument.imag for argument in arguments):
            self.left_the_reals = True
        if value:
            self._note(abs(mp.mag(value)))
        return value if value.imag else value.real

    def _note(self, bits: int) -> None:
        if bits > MAX_SPREAD:
            raise NoValue
        self.spread = max(self.spread, int(bits))

    def _apply(self, name: str, arguments: list[Any]) -> Any:
        mp = self._mp
        if name == "Add":
            return self._without_noise(mp.fsum(arguments), max(map(abs, arguments)))
        if name == "Mul":
            return self._without_noise(value := mp.fprod(arguments), abs(value))
        if name == "Pow":
            base, exponent = arguments
            if abs(exponent) > 2**20 and abs(base) != 1:
                raise NoValue
            return self._without_noise(value := mp.power(base, exponent), abs(value))
        if name in ("Max", "Min"):
            return (max if name == "Max" else min)(arguments)
        if name in ("floor", "ceiling"):
            nearest = mp.nint(arguments[0])
            if not self._without_noise(arguments[0] - nearest, abs(nearest)):
                return nearest
        if name == "binomial" and mp.isint(arguments[1]) and 0 <= arguments[1] <= _MOST_FACTORS:
            # The gamma function takes seconds to set up at a high precision.
            return mp.fprod((arguments[0] - i) / (i + 1) for i in range(int(arguments[1])))
        if name in _GROWING:
            # tanh(x) is within exp(-2x) of 1.
            self._note(int(min(map(abs, arguments))))
        function = getattr(mp, _RENAMED.get(name, name), None)
        if function is None:
            raise Unreadable("That uses a function that cannot be compared.")
        value = function(*arguments)
        return self._without_noise(value, abs(arguments[0])) if name in ("sin", "cos", "tan") else value

    def _without_noise(self, value: Any, scale: Any) -> Any:
        """Zero for what is only rounding error, which could otherwise hide a pole or cross a branch cut."""
        noise = self._mp.ldexp(scale, 24 - self._mp.prec)
        real, imaginary = (part if abs(part) > noise else self._mp.zero for part in (value.real, value.imag))
        return self._mp.mpc(real, imaginary) if imaginary else real
