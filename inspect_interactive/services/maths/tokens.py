"""Cutting levelled text into the tokens of the grammar."""

import re
from collections.abc import Collection, Iterator
from fractions import Fraction

from lark import Token

from ...core.text import clip
from .arithmetic import FUNCTIONS
from .notation import GREEK, closing_brace
from .verdict import Unreadable

MAX_DEPTH = 30

_CONSTANTS = {"pi": "pi", "Pi": "pi", "PI": "pi", "e": "e", "i": "i"}
_WORDS = {
    **dict.fromkeys(("inf", "infinity", "Infinity", "oo"), "INFINITY"),
    "sqrt": "_SQRT",
    "Sqrt": "_SQRT",
    "choose": "_CHOOSE",
    "and": "AND",
    "or": "OR",
}
_COMMANDS = {"frac": "_FRAC", "binom": "_BINOM", "sum": "SERIES", "prod": "SERIES"}
_SIGNS = {
    **dict.fromkeys("+-±∓", "SIGN"),
    **dict.fromkeys("*/", "TIMES"),
    **dict.fromkeys("=<>≤≥≠∈", "RELATION"),
    **dict.fromkeys(("!", "!!", "%", "°"), "SUFFIX"),
    **dict.fromkeys(",;", "COMMA"),
}
_SIGNS |= (
    {"^": "_CARET", "_": "_UNDER", "√": "_SQRT", "∞": "INFINITY", "∪": "_CUP", "∅": "EMPTY", "&": "_AMP"}
    | {"(": "LPAR", ")": "RPAR", "[": "LSQB", "]": "RSQB", "{": "_LBRACE", "}": "_RBRACE", "\\\\": "_ROW"}
    | {"\\{": "_LSET", "\\}": "_RSET", "⌊": "_LFLOOR", "⌋": "_RFLOOR", "⌈": "_LCEIL", "⌉": "_RCEIL"}
)
_OPENING = {"LPAR", "LSQB", "_LBRACE", "_LSET", "_LFLOOR", "_LCEIL", "_LBAR", "_BEGIN", "_ROOT"}
_CLOSING = {"RPAR", "RSQB", "_RBRACE", "_RSET", "_RFLOOR", "_RCEIL", "_RBAR", "_END"}
_ENDS_A_VALUE = _CLOSING | {"NUMBER", "NAME", "CONSTANT", "SUFFIX", "INFINITY"}
# Short runs of letters are products, unless they are English.
_ENGLISH = re.compile(
    "as|at|be|do|if|in|is|it|no|of|on|so|to|all|any|are|but|for|mod|nan|nor|not|odd|one|per|the|two|yes", re.IGNORECASE
)
_KNOWN = sorted({*FUNCTIONS, *_CONSTANTS, *GREEK.values(), "sqrt"} - {"e", "i"}, key=len, reverse=True)

_SIGN = re.compile("|".join(map(re.escape, sorted(_SIGNS, key=len, reverse=True))))
_NUMBER = re.compile(r"(\d+\.?\d*|\.\d+)(?:[eE]([+-]?\d+))?", re.ASCII)
EULER_OR_TEN = re.compile(r"(?<![\d.])([2-9])e(\+\d|-1)(?!\d)")
_POWER_OF_TEN = re.compile(r"(?<=\d)[eE](?=[+-]\d)")
_GROUPED = re.compile(r"[1-9]\d{0,2}([, ])\d{3}(?:\1\d{3})*(?:\.\d+)?(?!\d|,\d)", re.ASCII)
_REPEATING = re.compile(r"(\d*)\.(\d*) ?\\(?:overline|bar) ?(?:\{(\d+)\}|(\d))", re.ASCII)
_MIXED = re.compile(r"(\d+) (\d+)/(\d+)(?![\d.^!])", re.ASCII)
_LETTERS = re.compile(r"\\?[a-zA-Z]+")
_SUBSCRIPT = re.compile(r" ?_ ?(?:\{ ?([\w+, -]{1,20}?) ?\}|(\d+|[a-zA-Z]))", re.ASCII)
_ENVIRONMENT = re.compile(r"\\(begin|end) ?\{(?:[pb]?matrix\}|array\}(?: ?\{[lcr ]+\})?)")
_ARGUMENT = re.compile(r" ?(\\[a-zA-Z]+|[^\s\\])")


def tokenize(text: str, variables: Collection[str] | None, thousands: bool) -> list[Token]:
    """With `variables`, no other name is allowed. With `thousands`, 1,234 is one number outside brackets."""
    return _Scanner(_brace_arguments(text), variables, thousands).scan()


def with_euler(text: str) -> str:
    """For where Euler's number is expected: 3e-12 is then 3*e - 12."""
    return _POWER_OF_TEN.sub("*e", text)


def _brace_arguments(text: str) -> str:
    r"""Write `\frac12` as `\frac{1}{2}`."""
    for command in reversed(list(re.finditer(r"\\(?:frac|binom)(?![a-zA-Z])", text))):
        at = command.end()
        for _ in range(2):
            argument = _ARGUMENT.match(text, at)
            if argument is None:
                break
            if argument[1] != "{":
                text = f"{text[:at]}{{{argument[1]}}}{text[argument.end() :]}"
            at = (closing_brace(text, text.index("{", at)) or len(text)) + 1
    return text


def _spelling(name: str) -> str:
    """What S1, S_1 and S_{1} have in common."""
    return name.replace("_", "")


class _Scanner:
    def __init__(self, text: str, variables: Collection[str] | None, thousands: bool) -> None:
        self.text, self.at = text, 0
        self.variables, self.thousands = variables, thousands
        self.spellings = {_spelling(name): name for name in variables or ()} | {name: name for name in variables or ()}
        self.tokens: list[Token] = []
        self.open: list[str] = []

    def scan(self) -> list[Token]:
        while self.at < len(self.text):
            if self.text[self.at] == " ":
                self.at += 1
                continue
            start = self.at
            for kind, value in self._next():
                self.tokens.append(Token(kind, value, start_pos=start, end_pos=self.at))
                if kind in _OPENING:
                    self.open.append(kind)
                elif kind in _CLOSING and self.open:
                    self.open.pop()
            if len(self.open) > MAX_DEPTH:
                raise Unreadable(f"Brackets are nested more than {MAX_DEPTH} deep.")
        return self.tokens

    def _take(self, pattern: re.Pattern[str] | str) -> re.Match[str] | None:
        found = re.compile(pattern).match(self.text, self.at)
        if found:
            self.at = found.end()
        return found

    def _after(self, *kinds: str) -> bool:
        return bool(self.tokens) and self.tokens[-1].type in kinds

    def _next(self) -> Iterator[tuple[str, str]]:
        if _NUMBER.match(self.text, self.at) or _REPEATING.match(self.text, self.at):
            yield from self._number()
        elif found := self._take(_ENVIRONMENT):
            yield f"_{found[1].upper()}", found[0]
        elif self._take(r"\\sqrt ?\["):
            yield "_ROOT", "root"
        elif self._take(r"\\mathbb ?(?:\{R\}|R)"):
            yield "REALS", "R"
        elif self.variables is None and (found := self._take(r"\\mathbb ?\{([A-Z])\}")):
            yield "NAME", f"the set {found[1]}"
        elif self._take(r"\|"):
            closes = self.open[-1:] == ["_LBAR"] and self._after(*_ENDS_A_VALUE)
            yield "_RBAR" if closes else "_LBAR", "|"
        elif self._take(r"(?<= )!="):
            yield "RELATION", "≠"
        elif self._take(r"(?<=[)\]] )U(?= [(\[])|(?<=[)\]])U(?=[(\[])"):
            yield "_CUP", "∪"
        elif found := self._take(_SIGN):
            yield _SIGNS[found[0]], found[0]
        elif found := _LETTERS.match(self.text, self.at):
            yield from self._letters(found[0])
        else:
            raise Unreadable(f"The sign {self.text[self.at]!a} is not known.")

    def _number(self) -> Iterator[tuple[str, str]]:
        in_a_script = self._after("_CARET", "_UNDER")
        listing = self.open and self.open[-1] != "_LBRACE"
        if found := self._take(_REPEATING):
            fixed, period = found[2], found[3] or found[4]
            tail = Fraction(int(period), (10 ** len(period) - 1) * 10 ** len(fixed))
            yield "NUMBER", str(Fraction(f"0{found[1]}.{fixed}0") + tail)
        elif not in_a_script and (found := self._take(_MIXED)):
            yield from (("NUMBER", found[1]), ("_FRAC", "frac"))
            for part in found[2], found[3]:
                yield from (("_LBRACE", "{"), ("NUMBER", part), ("_RBRACE", "}"))
        elif self.thousands and not listing and not in_a_script and (found := self._take(_GROUPED)):
            yield "NUMBER", found[0].replace(found[1], "")
        elif found := self._take(_NUMBER):
            if EULER_OR_TEN.fullmatch(found[0]):
                raise Unreadable(f"{found[0]} is ambiguous: write *e for Euler's number, or *10^ for a power of ten.")
            if found[2] and abs(int(found[2])) > 10_000:
                raise Unreadable("A number is too large.")
            if self.text.startswith(".", self.at):
                raise Unreadable("A number has a stray full stop.")
            yield "NUMBER", found[0]

    def _letters(self, run: str) -> Iterator[tuple[str, str]]:
        word = run.removeprefix("\\")
        if run != word and word in _COMMANDS:
            self.at += len(run)
            yield _COMMANDS[word], word
        elif word in _WORDS and word not in self.spellings:
            self.at += len(run)
            yield _WORDS[word], word
        elif "C" not in self.spellings and self._take(r"C(?= ?\([^(),]+,[^(),]+\))"):
            yield "FUNCTION", "binomial"
        elif run != word and word not in _KNOWN and word not in self.spellings:
            raise Unreadable(f"The command {clip(run, 20)} is not known.")
        else:
            self.at += len(run) - len(word)
            end = self.at + len(word)
            pieces = []
            while self.at < end:
                pieces.append(self._name())
            letters = "".join(value for kind, value in pieces if kind != "FUNCTION" and len(value) == 1)
            is_word = len(letters) > 3 and letters not in "abcdefgh pqrstuvwxyz"
            if self.variables is None and len(pieces) > 1 and (is_word or _ENGLISH.fullmatch(word)):
                raise Unreadable(f"The word {clip(word, 20)} is not mathematics.")
            if self.variables is not None and any(k == "NAME" and v not in self.variables for k, v in pieces):
                allowed = f"Use only: {clip(', '.join(self.variables), 120)}." if self.variables else "Use numbers."
                raise Unreadable(f"The name {clip(word if pieces[1:] else pieces[0][1], 20)} is not known. {allowed}")
            yield from pieces

    def _name(self) -> tuple[str, str]:
        """The longest known name at this place, else one letter."""
        names = [name for name in (*self.spellings, *_KNOWN) if self._spells(name)]
        name = max(names, key=len, default=self.text[self.at])
        if stem := self._subscripted_variable(len(name)):
            return "NAME", stem
        self.at += len(name)
        if name in self.spellings:
            return "NAME", self.spellings[name]
        if name == "sqrt":
            return "_SQRT", name
        if name in FUNCTIONS and (name.lower() != "gamma" or re.match(r" *\(", self.text[self.at :])):
            return "FUNCTION", name
        if subscript := self._take(_SUBSCRIPT):
            return "NAME", f"{name}_{(subscript[1] or subscript[2]).replace(' ', '')}"
        if self.variables is not None and name in ("E", "I"):  # As sympy prints them.
            return "CONSTANT", name.lower()
        return ("CONSTANT", _CONSTANTS[name]) if name in _CONSTANTS else ("NAME", name)

    def _spells(self, name: str) -> bool:
        # S1 is not the start of S12.
        cut = name[-1].isdigit() and self.text[self.at + len(name) :][:1].isdigit()
        return self.text.startswith(name, self.at) and not cut

    def _subscripted_variable(self, longest: int) -> str | None:
        stem = _LETTERS.match(self.text, self.at)
        subscript = stem and _SUBSCRIPT.match(self.text, stem.end())
        if not (stem and subscript) or subscript.end() - self.at < longest:
            return None
        name = self.spellings.get(stem[0] + (subscript[1] or subscript[2]).replace(" ", ""))
        if name:
            self.at = subscript.end()
        return name
