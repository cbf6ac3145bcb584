"""Levelling the many ways to typeset the same mathematics. Nothing that carries meaning is dropped."""

import re
import unicodedata

from ...core.literals import with_backslashes
from ...core.text import unfence
from .verdict import Unreadable

MAX_LENGTH = 4000

_SUPERSCRIPTS = re.compile("[⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁽⁾ⁿⁱˣʸᵏᵐᵗᵃᵇ]+")
_SUBSCRIPTS = re.compile("[₀-₉₊₋ₙₖᵢⱼₘ]+")
_VULGAR = re.compile("[¼-¾⅐-⅞]|[⁰¹²³⁴⁵⁶⁷⁸⁹]+⁄[₀-₉]+")

GREEK = {
    unicodedata.lookup(f"GREEK {case} LETTER {name.upper().replace('LAMBDA', 'LAMDA')}"): spell(name)
    for name in re.findall(
        r"\w+",
        "alpha beta gamma delta epsilon zeta eta theta kappa lambda mu nu xi pi rho sigma tau phi chi psi omega",
    )
    for case, spell in (("SMALL", str.lower), ("CAPITAL", str.title))
}
_BEFORE_NFKC = str.maketrans(
    {"º": "°", "˚": "°"} | {sign: rf"\mathbb{{{letter}}}" for sign, letter in zip("ℝℤℕℚℂ", "RZNQC", strict=True)}
)
_SIGNS = str.maketrans(
    dict.fromkeys("−–‐‑", "-")
    | dict.fromkeys("×·⋅∙∗•", "*")
    | dict.fromkeys("÷⁄∕", "/")
    | dict.fromkeys("\u200b\u2060\ufeff\u2061\u2062", "")
    | {"⩽": "≤", "⩾": "≥", "≦": "≤", "≧": "≥", "∣": "|", "⟨": "(", "⟩": ")", "~": "≈", "∑": r"\sum ", "∏": r"\prod "}
    | {"∛": r"\sqrt[3]", "∜": r"\sqrt[4]"}
    | {letter: f"\\{name} " for letter, name in GREEK.items()}
)
_COMMANDS = {
    **dict.fromkeys(("left", "right", "displaystyle", "textstyle", "limits", "boxed", "fbox"), ""),
    **{size + side: "" for size in ("big", "Big", "bigg", "Bigg") for side in ("", "l", "r")},
    **dict.fromkeys(("quad", "qquad"), " "),
    **dict.fromkeys(("dfrac", "tfrac", "cfrac"), r"\frac"),
    **dict.fromkeys(("dbinom", "tbinom"), r"\binom"),
    **dict.fromkeys(("cdot", "times", "ast"), "*"),
    **dict.fromkeys(("le", "leq", "leqslant"), "≤"),
    **dict.fromkeys(("ge", "geq", "geqslant"), "≥"),
    **dict.fromkeys(("ne", "neq"), "≠"),
    **dict.fromkeys(("vert", "lvert", "rvert"), "|"),
    **dict.fromkeys(("emptyset", "varnothing"), "∅"),
}
_COMMANDS |= (
    {"div": "/", "lt": "<", "gt": ">", "pm": "±", "mp": "∓", "infty": "∞", "cup": "∪", "in": "∈", "approx": "≈"}
    | {"lfloor": "⌊", "rfloor": "⌋", "lceil": "⌈", "rceil": "⌉", "langle": "(", "rangle": ")", "degree": "°"}
    | {"lbrace": r"\{", "rbrace": r"\}", "varphi": r"\phi", "varepsilon": r"\epsilon", "lor": " or "}
)
_FONT = re.compile(r"\\(?:text(?:bf|it|rm|normal)?|math(?:bf|rm|it|sf)|mbox|operatorname|boldsymbol|bm)\s*\{([^{}]*)\}")
_WRAPPER = re.compile(r"\\(?:boxed|fbox|text|textbf|mathbf|boldsymbol)\s*(?=\{)")
_REWRITES = [
    (re.compile(pattern), replacement)
    for pattern, replacement in (
        (r"(?<=\d)(?:\{,\}|,\\!|\\,)\s*(?=\d{3}(?!\d))", ""),
        (r"(?<!\\)\\[,;:! ]", " "),
        (r"\^\s*(?:\\circ|\{\s*\\circ\s*\})", "°"),
        (r"\\%", "%"),
        (r"<=", "≤"),
        (r">=", "≥"),
        (r"==", "="),
        (r"\+/-", "±"),
        (r"\*\*", "^"),
        (r"\s+", " "),
        (r"\{([^{}]+)\\over(?![a-zA-Z])([^{}]+)\}", r"{\\frac{\1}{\2}}"),
        (r"^(-?\d+(?:\.\d+)?) x (?=10 ?\^)", r"\1*"),
        (r"(?<![\w^.])(\d+) ?C ?(\d+)(?![\w^.])", r"\\binom{\1}{\2}"),
    )
]
_MATRIX = re.compile(r"\\begin\{([pb]?matrix|array)\}.*?\\end\{\1\}", re.DOTALL)


def level(text: str) -> str:
    """The text with one spelling for each sign, and without wrappers. Fonts stay: they may mark a unit."""
    if len(text) > MAX_LENGTH:
        raise Unreadable(f"That is longer than {MAX_LENGTH} characters.")
    text = unfence(with_backslashes(text))
    if re.search(r"\\\\[a-z]{2}", text) and not re.search(r"(?<!\\)\\[a-zA-Z]", text):
        text = text.replace("\\\\", "\\")  # Escaped twice.
    text = _MATRIX.sub(_mend_rows, _from_unicode(text))
    text = _unwrap(re.sub(r"(?<!\\)(?:\\[()\[\]]|\$)", " ", text))
    text = re.sub(r"\\\\|\\([a-zA-Z]+)", lambda found: _command(found[1]) if found[1] else r"\\ ", text)
    for pattern, replacement in _REWRITES:
        text = pattern.sub(replacement, text)
    return text.strip()


def without_fonts(text: str) -> str:
    """Replace `\\text{...}` and its kin by what they hold."""
    return " ".join(_FONT.sub(_font_content, text).split())


def closing_brace(text: str, start: int) -> int | None:
    """The index of the brace that closes the one at `start`."""
    depth = 0
    for index in range(start, len(text)):
        depth += (text[index] == "{") - (text[index] == "}")
        if depth == 0:
            return index
    return None


def _font_content(found: re.Match[str]) -> str:
    is_grouping = re.search(r"\w\s*[-+*]|-\s*\w|\d\s*/|/\s*\d", found[1]) or found.string[: found.start()].endswith(
        ("^", "_")
    )
    return f"{{{found[1]}}}" if is_grouping else f" {found[1]} "


def _command(name: str) -> str:
    spelling = _COMMANDS.get(name, f"\\{name}")
    return spelling or " "


def _mend_rows(matrix: re.Match[str]) -> str:
    # JSON halves the two backslashes that end a row.
    return matrix[0] if "\\\\" in matrix[0] else re.sub(r"\\(?=[\s\d-])", r"\\\\", matrix[0])


def _from_unicode(text: str) -> str:
    def plain(found: re.Match[str]) -> str:
        return unicodedata.normalize("NFKC", found[0])

    text = _VULGAR.sub(lambda found: r"\frac{" + plain(found).replace("⁄", "}{") + "}", text)
    text = _SUPERSCRIPTS.sub(lambda found: f"^{{{plain(found)}}}", text)
    text = _SUBSCRIPTS.sub(lambda found: f"_{{{plain(found)}}}", text).translate(_BEFORE_NFKC)
    for character in text:
        # Any other raised or lowered sign would fall to the line, and change its meaning.
        if unicodedata.decomposition(character).startswith(("<super>", "<sub>", "<fraction>", "<circle>")):
            raise Unreadable(f"The sign {character} is not known.")
    return unicodedata.normalize("NFKC", text).translate(_SIGNS)


def _unwrap(text: str) -> str:
    """Remove what encloses the whole text: bold, quotes, a box, a closing full stop, "the answer is"."""
    for _ in range(10):
        before = text = text.strip()
        text = re.sub(r"^(?:\*\*)?(?:the )?(?:final )?answer(?: is:?|:)(?:\*\*(?=\s))?", "", text, flags=re.IGNORECASE)
        text = re.sub(r"(?<!\.)[.。]$", "", text).strip()
        if bold := re.fullmatch(r"(\*\*|[*\"'])((?:(?!\1).)+)\1", text, re.DOTALL):
            text = bold[2]
        if (box := _WRAPPER.match(text)) and closing_brace(text, box.end()) == len(text) - 1:
            text = text[box.end() + 1 : -1]
        if text == before:
            break
    return text
