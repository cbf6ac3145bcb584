"""The words that may follow a number. Any other word makes an answer unreadable: it could be "or more"."""

import re

from .notation import GREEK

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
_SYMBOL = rf"(?:[kcm]?[mgsLl]|[htNJWVAKCF]|in|ft|yd|mi|lb|oz|hr)(?: ?{_POWER})?"
_NOT_A_NOUN = (
    rf"(?:pi|oo|inf|deg|rad|ln|log|exp|sin|cos|tan|or|and|{'|'.join(GREEK.values())}|\w+illion|thousand|hundred)\b"
)
_POSSIBLE_UNIT = re.compile(
    rf"(?:(?<=[\d}})])|(?<=pi))(?: ?(?:%|per ?cent|pct|(?:° ?)?{_SYMBOL}(?: ?/ ?{_SYMBOL})?)"
    rf"|(?: (?!{_NOT_A_NOUN})[A-Za-z]{{2,}})+)(?= ?(?:$|[,;)]|and |or ))"
)
_SCALES = {"hundred": 2, "thousand": 3, "million": 6, "billion": 9, "trillion": 12}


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
    if scaled := re.fullmatch(rf"(-?[\d.,]+) ({'|'.join(_SCALES)})", text):
        text = f"{scaled[1]}*10^{_SCALES[scaled[2]]}"
    return text, unit


def without_possible_units(text: str) -> str:
    """Drop what may be a unit, but that the reader takes for a factor: the ends of `25%`, `420 m` and `15 men`."""
    return _POSSIBLE_UNIT.sub("", text)


def _all_in_degrees(text: str) -> bool:
    return re.search(r"\d(?![\d.]* ?[°}/])", text) is None


def _name(spelling: str, power: str | None) -> str:
    symbol: str = next(s for s, words in _SPELLINGS.items() if re.fullmatch(f"{s}|{words}", spelling))
    return symbol + (power or "").strip("^ {}")
