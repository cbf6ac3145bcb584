"""The grammar. It consumes the whole text or refuses it."""

from collections.abc import Collection, Iterator
from typing import Any

from lark import Lark, Token, Tree
from lark.exceptions import UnexpectedInput
from lark.lexer import Lexer

from ...core.text import clip
from .notation import without_fonts
from .tokens import tokenize
from .verdict import Unreadable

ParseNode = Tree[Token]

# Where two readings compete the parser shifts, so sin(x) is a call and never "sin" times "(x)".
_GRAMMAR = """
items: item ((COMMA | AND | OR | COMMA AND | COMMA OR) item)*
?item: union | sum _CHOOSE sum -> binomial | union (RELATION union)+ -> relation
?union: sum (_CUP sum)*
?sum: product (SIGN product)*
?product: signed (TIMES signed)*
?signed: row_of_factors | SIGN signed | series
series: SERIES _UNDER _LBRACE (NAME | CONSTANT) RELATION sum _RBRACE _CARET atom product
?row_of_factors: (power | head)+
?power: suffixed | suffixed _CARET exponent
?exponent: power | SIGN exponent -> signed
?suffixed: atom | suffixed SUFFIX
head: FUNCTION [_UNDER atom] [_CARET exponent]
?atom: NUMBER -> number
    | NAME -> name
    | CONSTANT -> constant
    | INFINITY -> infinity
    | REALS -> reals
    | EMPTY -> empty
    | _LSET _RSET -> empty
    | (LPAR | LSQB) items (RPAR | RSQB) -> brackets
    | braces
    | _LSET items _RSET -> set
    | head LPAR items RPAR -> call
    | head _LBRACE items _RBRACE -> call
    | _FRAC braces braces -> fraction
    | _BINOM braces braces -> binomial
    | _SQRT atom -> root
    | _ROOT sum RSQB atom -> root
    | _LBAR sum _RBAR -> absolute
    | _LFLOOR sum _RFLOOR -> floor
    | _LCEIL sum _RCEIL -> ceiling
    | _BEGIN row (_ROW row)* _ROW? _END -> matrix
braces: _LBRACE items _RBRACE
row: sum (_AMP sum)*

%declare NUMBER NAME CONSTANT FUNCTION INFINITY REALS EMPTY SERIES SIGN TIMES SUFFIX RELATION COMMA AND OR
%declare LPAR RPAR LSQB RSQB _LBRACE _RBRACE _LSET _RSET _LBAR _RBAR _LFLOOR _RFLOOR _LCEIL _RCEIL
%declare _CARET _UNDER _CUP _FRAC _BINOM _CHOOSE _SQRT _ROOT _BEGIN _END _ROW _AMP
"""


class _Tokenized(Lexer):
    """Hands on the tokens that `tokenize` made: which letters form a name depends on the variables."""

    def __init__(self, configuration: object) -> None:
        pass

    def lex(self, tokens: Any) -> Iterator[Token]:  # type: ignore[override]
        yield from tokens


_PARSER = Lark(_GRAMMAR, start="items", parser="lalr", lexer=_Tokenized, propagate_positions=True)


def parse(levelled: str, variables: Collection[str] | None, thousands: bool = True) -> ParseNode:
    """The tree of a text that `notation.level` has prepared. Its root lists the items between commas."""
    text = without_fonts(levelled)
    tokens: Any = tokenize(text, variables, thousands)
    if not tokens:
        raise Unreadable("There is nothing to read.")
    try:
        return _PARSER.parse(tokens)
    except UnexpectedInput as error:
        token = getattr(error, "token", None)
        if token is None or token.type == "$END":
            raise Unreadable("The expression is incomplete: check its brackets.") from None
        raise Unreadable(f"The expression cannot be read from here on: {clip(text[token.start_pos :], 20)}") from None


def branches(node: ParseNode) -> list[ParseNode]:
    """A node's children, without its signs."""
    return [child for child in node.children if isinstance(child, Tree)]


def signs(node: ParseNode) -> list[Token]:
    """A node's own tokens."""
    return [child for child in node.children if isinstance(child, Token)]
