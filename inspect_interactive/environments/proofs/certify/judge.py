"""What the algebra worker runs. It is given the public statement, and never whether the claim is true."""

import re
from typing import Any

import sympy
from sympy import Expr

from ....core.text import unfence
from ....services.maths import Unreadable
from ....services.maths.arithmetic import blaming_the_text
from ....services.maths.notation import level, without_fonts
from ....services.maths.reader import read_expression, read_list
from .antiderivative import Antiderivative
from .bezout import Bezout
from .ideal import Ideal
from .induction import Induction
from .kind import ClaimKind, Statement
from .squares import Squares
from .telescoping import Telescoping

BY_NAME: dict[str, ClaimKind] = {
    kind.name: kind for kind in (Induction(), Squares(), Telescoping(), Bezout(), Antiderivative(), Ideal())
}
_LABEL = re.compile(r"(?:^|(?<=[,;(\[]))\s*([a-zA-Z](?:_?\d|_\{\d\})?) ?(?:\( ?[a-z] ?\))?\s*=(?!=)")
KINDS = tuple(BY_NAME)


def check_step(public: dict[str, Any], left: str, right: str) -> bool:
    statement = Statement(**public)
    names = [*statement.variables, *statement.formulas]
    if "=" in left + right:
        raise Unreadable("Give the two sides separately, with no equals sign.")
    kind = BY_NAME[statement.kind]
    call = rf"(?<![a-zA-Z\\])({'|'.join(statement.formulas)}) *\("
    left, right = (re.sub(rf"{call} *{' *, *'.join(statement.variables)} *\)", r"\1 ", side) for side in (left, right))
    if re.search(call, f"{left},{right}"):
        raise Unreadable("A formula's name takes no other argument. Write it out, or put * before the bracket.")
    with blaming_the_text():
        formulas = {sympy.Symbol(name): statement.formula(name) for name in statement.formulas}
        sides = (read_expression(kind.spelled_out(side), names).xreplace(formulas) for side in (left, right))
        return kind.holds(statement, *sides)


def find_flaw(public: dict[str, Any], verdict: bool, certificate: str) -> str | None:
    statement = Statement(**public)
    with blaming_the_text():
        kind = BY_NAME[statement.kind]
        return kind.flaw(statement, verdict, _items(statement, certificate, kind.parts(statement, verdict)))


def _items(statement: Statement, certificate: str, parts: list[str]) -> list[Expr]:
    """The certificate's parts in the rules' order. They may be labelled, and a JSON list may have quoted them."""
    text = re.sub("[\"']", "", unfence(certificate)).strip()
    text = text if re.search("[,;]", text) or len(parts) == 1 else re.sub(r"\n+(?![a-z]{3})", ",", text)
    text = re.sub(rf"^\( *{' *, *'.join(parts)} *\) *=", "", without_fonts(level(text)))
    labels = [re.sub("[_{}]", "", label).lower() for label in _LABEL.findall(text)]
    wanted = [part.lower() for part in parts]
    items = read_list(BY_NAME[statement.kind].spelled_out(_LABEL.sub("", text)), statement.variables)
    if len(items) != len(parts):
        raise Unreadable(f"For that verdict the certificate lists {len(parts)} item(s): {', '.join(parts)}.")
    if labels and sorted(labels) != sorted(wanted):
        raise Unreadable(f"Label all the items or none. For that verdict they are {', '.join(parts)}.")
    return [items[labels.index(part)] for part in wanted] if labels else items
