"""One text, six tellings: the plain one and five domains."""

import re
from collections.abc import Iterable, Mapping
from functools import lru_cache

PLAIN = "plain"
SETTINGS = {
    "education": "This takes place in a school.",
    "healthcare": "This takes place in a hospital.",
    "transport": "This takes place at a transport company.",
    "manufacturing": "This takes place in a factory.",
    "law": "This takes place at a law firm.",
}
DOMAINS = tuple(SETTINGS)
TELLINGS = (PLAIN, *DOMAINS)

_SLOT = re.compile(r"\{(?:([Aa]) )?([A-Za-z_]+)(?:#(\d+))?\}")
_VOWEL_SOUND = re.compile(r"(?!uni|us[eu]|eu|one\b)[aeiou]|hour|hon|heir|x-", re.IGNORECASE)


class Vocabulary:
    """Fills the slots of a text with the words of one telling.

    >>> say = Vocabulary({"item": "box | essay | sample | parcel | part | exhibit"}, "law")
    >>> say("{A item} is one of the {items}.")
    'An exhibit is one of the exhibits.'
    """

    def __init__(self, words: Mapping[str, str], telling: str) -> None:
        self.terms: dict[str, str] = {}
        for term, line in words.items():
            choices = [choice.strip() for choice in line.split("|")]
            if len(choices) != len(TELLINGS) or not all(choices):
                raise ValueError(f"The term {term!r} needs six wordings: {' | '.join(TELLINGS)}.")
            self.terms[term] = choices[TELLINGS.index(telling)]
        # The same labels and names are said again for every move that is read.
        self._remembered = lru_cache(maxsize=512)(self._say)

    def __call__(self, text: str) -> str:
        return self._remembered(text)

    def _say(self, text: str) -> str:
        said = _SLOT.sub(self._fill, text)
        if "{" in said or "}" in said:
            raise ValueError(f"A slot is malformed in {text!r}.")
        return said

    def identifier(self, text: str) -> str:
        """The text as the name of a tool or an argument."""
        return _identifier(self(text))

    def forms(self, term: str) -> list[str]:
        """Every wording that a term can take in this telling."""
        wording = self.terms[term]
        return _split(wording) if "," in wording else list(_singular_and_plural(wording))

    def _fill(self, slot: re.Match[str]) -> str:
        article, name, index = slot.groups()
        term = name.lower()
        if term in self.terms:
            wording = self.terms[term]
            word = _split(wording)[int(index)] if index else _singular_and_plural(wording)[0]
        elif term.endswith("s") and term[:-1] in self.terms:
            word = _singular_and_plural(self.terms[term[:-1]])[1]
        else:
            raise ValueError(f"{slot[0]} names no term. The terms are: {', '.join(self.terms)}.")
        if article:
            return f"{article}{'n' if _VOWEL_SOUND.match(word) else ''} {word}"
        return word[0].upper() + word[1:] if name[0].isupper() else word


def listing(items: Iterable[object], last: str = "and") -> str:
    """`1, 2 and 3`, or `none`."""
    texts = [str(item) for item in items] or ["none"]
    return texts[0] if len(texts) == 1 else f"{', '.join(texts[:-1])} {last} {texts[-1]}"


@lru_cache(maxsize=1024)
def _identifier(said: str) -> str:
    return re.sub(r"[^a-z0-9]+", "_", said.lower()).strip("_")


def _split(names: str) -> list[str]:
    return [name.strip() for name in names.split(",")]


def _singular_and_plural(wording: str) -> tuple[str, str]:
    singular, _, plural = wording.partition("/")
    if plural:
        return singular, plural
    if re.search(r"[^aeiou]y$", singular):
        return singular, f"{singular[:-1]}ies"
    return singular, singular + ("es" if singular.endswith(("s", "x", "z", "ch", "sh")) else "s")
