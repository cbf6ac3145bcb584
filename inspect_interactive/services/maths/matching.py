"""Whether two structured answers say the same."""

from collections.abc import Sequence

import sympy
from sympy import Expr

from .equivalence import equal
from .structures import Array, Bracketed, Relation, Several, Union, Value


def same(gold: Value, answer: Value) -> bool:
    """A name before an answer may be left out or added, but not changed."""
    (gold_names, gold_value), (names, value) = _named(gold), _named(answer)
    if gold_names and names:
        return (gold_names == names and _same(gold_value, value)) or _same(gold, answer)
    if isinstance(gold, Several) and isinstance(value, Bracketed) and len(names) > 1 and _numbered(names):
        value = Several(value.items, "list")
    if names and set(names) & _symbols(gold):
        return _same(gold, answer)
    return _same(gold, answer) or (bool(gold_names or names) and _same(gold_value, value))


def _named(value: Value) -> tuple[tuple[sympy.Symbol, ...], Value]:
    """Split "x = 1", "x = 1 or x = 2", "k = 1, 2", "x = 1, y = 2" or "(x, y) = (1, 2)" into names and value."""
    if isinstance(value, Relation) and value.sign in "=∈":
        names = value.left.items if isinstance(value.left, Bracketed) else (value.left,)
        if all(isinstance(name, sympy.Symbol) for name in names) and not set(names) & _symbols(value.right):
            return names, value.right
    if isinstance(value, Several) and value.items:
        labels, items = zip(*map(_named, value.items), strict=True)
        if labels[0] and set(labels) <= {labels[0], ()}:
            return labels[0], Several(items, value.kind)
        if value.kind == "list" and all(len(label) == 1 for label in labels) and len(set(labels)) == len(labels):
            pairs = sorted(zip(labels, items, strict=True), key=lambda pair: str(pair[0]))
            return tuple(label[0] for label, _ in pairs), Bracketed(tuple(item for _, item in pairs), "named")
    return (), value


def _numbered(names: Sequence[sympy.Symbol]) -> bool:
    """Whether the names only count the solutions, as x_1 and x_2 do."""
    return len({name.name.rstrip("0123456789") for name in names}) == 1


def _symbols(value: Value) -> set[sympy.Symbol]:
    if isinstance(value, Relation):
        return _symbols(value.left) | _symbols(value.right)
    if isinstance(value, Array):
        return set().union(*(entry.free_symbols for row in value.rows for entry in row))
    if isinstance(value, Bracketed | Several | Union):
        return set().union(*map(_symbols, value.items))
    return set(value.free_symbols)


def _same(gold: Value, answer: Value) -> bool:
    if isinstance(gold, Expr) and isinstance(answer, Expr):
        return equal(gold, answer)
    if _is_condition(gold) or _is_condition(answer):
        regions = _region(gold), _region(answer)
        if regions[0] is not None and regions[1] is not None:
            return len(_symbols(gold) | _symbols(answer)) <= 1 and _same_region(*regions)
    match gold, answer:
        case Relation(), Relation():
            return _same_relation(gold, answer)
        case Array(), Array():
            return _in_order([Bracketed(r, "[]") for r in gold.rows], [Bracketed(r, "[]") for r in answer.rows])
        case (Array() as grid, Bracketed() as other) | (Bracketed() as other, Array() as grid):
            if all(len(row) == 1 for row in grid.rows) or len(grid.rows) == 1:
                entries = [entry for row in grid.rows for entry in row]
                return other.brackets not in ("[)", "(]") and _in_order(entries, other.items)
            return _in_order([Bracketed(row, "[]") for row in grid.rows], other.items)
        case Bracketed(), Bracketed():
            # Only with two items do the brackets carry meaning.
            kinds = {gold.brackets.replace("named", "()"), answer.brackets.replace("named", "()")}
            return (len(gold.items) != 2 or len(kinds) == 1) and _in_order(gold.items, answer.items)
        case Bracketed(), Several(kind="list"):
            is_tuple = len(gold.items) != 2 or gold.brackets in ("()", "named")
            return is_tuple and sympy.oo not in gold.items and _in_order(gold.items, answer.items)
        case Several(kind="list"), Bracketed(brackets="named"):
            return _in_order(gold.items, answer.items)
        case Union(), Union():
            return _in_any_order(gold.items, answer.items)
        case Several(), Several():
            if gold.kind != answer.kind and any(isinstance(item, Relation) for item in gold.items):
                return False
            return _in_any_order(gold.items, answer.items)
        case Several(items=(only,)), Expr():
            return isinstance(only, Expr) and equal(only, answer)
        case Expr(), Several(items=(only,)):
            return isinstance(only, Expr) and equal(gold, only)
    return False


def _in_order(gold: Sequence[Value], answer: Sequence[Value]) -> bool:
    return len(gold) == len(answer) and all(map(_same, gold, answer))


def _in_any_order(gold: Sequence[Value], answer: Sequence[Value]) -> bool:
    left = list(answer)
    for item in gold:
        index = next((i for i, candidate in enumerate(left) if _same(item, candidate)), None)
        if index is None:
            return False
        del left[index]
    return not left


def _same_relation(gold: Relation, answer: Relation) -> bool:
    if gold.sign != answer.sign:
        return False
    if _in_order((gold.left, gold.right), (answer.left, answer.right)):
        return True
    first, second = _difference(gold), _difference(answer)
    if first is None or second is None or not first.free_symbols or equal(first, sympy.S.Zero):
        return False
    # One must be a constant multiple of the other, so the ratio is the same for other values of the variables.
    others = {s: sympy.Symbol(f"{s}'") for s in first.free_symbols | second.free_symbols}
    if equal(second, sympy.S.Zero) or not equal(first * second.xreplace(others), second * first.xreplace(others)):
        return False
    return gold.sign in "=≠" or equal(sympy.Abs(first + second), sympy.Abs(first) + sympy.Abs(second))


def _difference(relation: Relation) -> Expr | None:
    sides = (relation.left, relation.right)
    if all(isinstance(side, Expr) and side not in (sympy.oo, -sympy.oo) for side in sides):
        return sympy.Add(sides[0], sympy.Mul(-1, sides[1]))
    return None


def _is_condition(value: Value) -> bool:
    """Whether it must be a region of the real line, as a pair of numbers need not."""
    if isinstance(value, Several):
        return any(map(_is_condition, value.items))
    return isinstance(value, Union) or (isinstance(value, Relation) and value.sign != "=")


def _is_end(value: Value) -> bool:
    return isinstance(value, Expr) and value.is_number and bool(value.is_extended_real)


def _region(value: Value) -> sympy.Set | None:
    """The real numbers that an interval, a union or bounds on one variable describe."""
    match value:
        case Bracketed(items=(low, high), brackets=ends) if _is_end(low) and _is_end(high) and ends != "named":
            interval = sympy.Interval(low, high, ends[0] == "(", ends[1] == ")")
            return None if interval.is_empty else interval
        case Several(kind="set") if all(map(_is_end, value.items)):
            return sympy.FiniteSet(*value.items)
        case Relation(left=sympy.Symbol(), sign="∈"):
            return _region(value.right)
        case Relation(left=sympy.Symbol(), right=end) if _is_end(end):
            if value.sign in "=≠":
                return sympy.FiniteSet(end) if value.sign == "=" else sympy.Reals - sympy.FiniteSet(end)
            return sympy.Interval(-sympy.oo, end, True, value.sign == "<")
        case Relation(left=end, sign="<" | "≤", right=sympy.Symbol()) if _is_end(end):
            return sympy.Interval(end, sympy.oo, value.sign == "<", True)
        case Union() | Several(kind="or" | "list"):
            parts = [_region(item) for item in value.items]
            if None in parts:
                return None
            if isinstance(value, Union) or value.kind == "or":
                return sympy.Union(*parts)
            common = sympy.Intersection(*parts)
            return common if all(isinstance(i, Relation) for i in value.items) and not common.is_empty else None
    return None


def _same_region(gold: sympy.Set, answer: sympy.Set) -> bool:
    return _in_any_order(_pieces(gold), _pieces(answer))


def _pieces(region: sympy.Set) -> list[Value]:
    if isinstance(region, sympy.Interval):
        return [Bracketed((region.start, region.end), "[("[bool(region.left_open)] + "])"[bool(region.right_open)])]
    if isinstance(region, sympy.Union):
        return [piece for part in region.args for piece in _pieces(part)]
    if isinstance(region, sympy.FiniteSet) or region is sympy.S.EmptySet:
        return list(region.args)
    raise NotImplementedError("sympy could not order the ends.")
