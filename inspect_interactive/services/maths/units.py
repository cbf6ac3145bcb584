"""The words that may follow a number. Any other word makes an answer unreadable: it could be "or more"."""

import re

from .arithmetic import FUNCTIONS

_NOUNS = re.findall(
    r"\w+",
    "cent day week month year gallon unit way point time step move solution student item coin card ball game page",
)
_SPELLINGS = {
    "mm": "millimet(?:er|re)s?",
    "cm": "centimet(?:er|re)s?",
    "m": "met(?:er|re)s?",
    "km": "kilomet(?:er|re)s?",
    "in": "inch(?:es)?",
    "ft": "feet|foot",
    "yd": "yards?",
    "mi": "miles?",
    "mg": "milligrams?",
    "g": "grams?",
    "kg": "kilograms?",
    "lb": "lbs|pounds?",
    "oz": "ounces?",
    "mL": "ml|millilit(?:er|re)s?",
    "L": "lit(?:er|re)s?",
    "s": "secs?|seconds?",
    "min": "mins|minutes?",
    "h": "hrs?|hours?",
    "mi/h": "mph",
    "rad": "radians?",
    "°": "deg|degrees?",
    "dollar": "dollars|USD",
    "euro": "euros",
    "person": "people",
    **{noun: f"{noun}s" for noun in _NOUNS},
    **{symbol: symbol for symbol in ("N", "J", "W", "V", "Hz")},
}
_UNIT = "|".join(f"{symbol}|{words}" for symbol, words in _SPELLINGS.items())
_POWER = r"\^ ?(?:[23]|\{[23]\})"
_TRAILING = re.compile(
    rf"(?<![a-zA-Z\\^_])(?:(square|sq\.?|cubic) )?({_UNIT})(?: ?({_POWER}))?"
    rf"(?: ?(?:/|per) ?({_UNIT})(?: ?({_POWER}))?)?$"
)
_NUMERIC = "|".join((*FUNCTIONS, "pi", "e", "i", "oo", "inf", "sqrt", "frac", "binom", "and", "or"))
_WORD = rf"(?:[%°]|\\?(?!(?:{_NUMERIC})(?![a-zA-Z]))[a-zA-Z]++)(?: ?\^ ?(?:-?\d|\{{-?\d\}}))?"
_ATTACHED = re.compile(
    r"(?:(?<=[\d})])|(?<=pi))"
    rf"(?: ?/)? ?{_WORD}(?: ?[*/]? ?{_WORD})*+(?: ?/ ?\([^()\d]+\))?"
    r"(?= ?(?:$|[,;)]|and |or ))"
)
SCALES = {"hundred": 2, "thousand": 3, "million": 6, "billion": 9, "trillion": 12}
_SIZES: tuple[dict[str, float | str], ...] = (
    {"mm": 1, "cm": 10, "m": 1000, "km": 10**6, "in": 25.4, "ft": 304.8, "yd": 914.4, "mi": 1_609_344},
    {"mg": 1, "g": 1000, "kg": 10**6, "oz": 28_349.523125, "lb": 453_592.37},
    {"mL": 1, "L": 1000, "gallon": 3785.411784},
    {"s": 1, "min": 60, "h": 3600, "day": 86_400, "week": 604_800, "month": 2_628_000, "year": 31_536_000},
    {"cent": 1, "dollar": 100, "euro": 100},
    {"°": "pi", "rad": 180},
)
"""The units of each kind, as multiples of a common one."""


def split_unit(text: str, marked: bool, expected: str) -> tuple[str, str]:
    """The text without its unit, and the unit or "".

    A single letter is a variable, unless it was `marked` as text or is the `expected` unit.
    """
    unit = ""
    if currency := re.match(r"(-?) ?(\\\$|€) ?", text):
        text, unit = currency[1] + text[currency.end() :], "euro" if currency[2] == "€" else "dollar"
    elif "°" in text and not re.search("sin|cos|tan|cot|sec|csc|pi", text) and _all_in_degrees(text):
        text, unit = text.replace("°", ""), "°"
    elif (found := _TRAILING.search(text)) and re.search(r"(?:[\d})]|pi) ?$", text[: found.start()]):
        above = "2" if found[1] and found[1] != "cubic" else "3" if found[1] else found[3]
        name = _name(found[2], above) + (f"/{_name(found[4], found[5])}" if found[4] else "")
        spaced = text[found.start() - 1] == " " and (len(found[2]) > 1 or found[4])
        if marked or name == expected or spaced or len(found[2]) > 3:
            text, unit = text[: found.start()], name
    text = re.sub(r"(?<=\d) ?percent$", "%", text.strip())
    if scaled := re.fullmatch(rf"(-?[\d.,]+) ({'|'.join(SCALES)})", text):
        text = f"{scaled[1]}*10^{SCALES[scaled[2]]}"
    return text, unit


def without_attachments(text: str, touching: bool) -> str:
    """Drop the letters and signs after each number, which the reader takes for factors: `25%`, `7 N*m`, `3 million`.

    Letters that are no known unit and follow without a space, as in `4x`, are dropped only with `touching`.
    """

    def drop(found: re.Match[str]) -> str:
        if touching or found[0][0] in " %°" or _TRAILING.fullmatch(found[0]):
            return ""
        return re.sub(r"(?<=[a-z]) [a-zA-Z].*", "", found[0])  # `2x cm` is `2x`.

    return _ATTACHED.sub(drop, text)


def conversions(unit: str, target: str = "") -> list[str]:
    """The factors, as text, that turn a number of `unit` into one of `target`, or of any other unit of its kind."""
    sizes, power = _kind(unit)
    own = unit.removesuffix(power)
    others = [name for name in sizes if name != own and target in ("", name + power)]
    return [f"({sizes[own]}/{sizes[name]})^{power or 1}" for name in others]


def names_a_rival(problem: str, unit: str) -> bool:
    """Whether the problem names another unit of the same kind, such as minutes or miles for `km/h`."""
    parts = {part.rstrip("23") for part in unit.split("/")}
    rivals = {name for part in parts for name in _kind(part)[0]} - parts
    spellings = (rf"\b(?:{_SPELLINGS[name]}|(?:in|many) {name})\b" for name in rivals)
    return any(re.search(spelling, problem, re.IGNORECASE) for spelling in spellings)


def _kind(unit: str) -> tuple[dict[str, float | str], str]:
    name = unit.rstrip("23")
    return next((sizes for sizes in _SIZES if name in sizes), {}), unit.removeprefix(name)


def _all_in_degrees(text: str) -> bool:
    return re.search(r"\d(?![\d.]* ?[°}/])", text) is None


def _name(spelling: str, power: str | None) -> str:
    symbol: str = next(s for s, words in _SPELLINGS.items() if re.fullmatch(f"{s}|{words}", spelling))
    return symbol + (power or "").strip("^ {}")
