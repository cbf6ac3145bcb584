"""Keyword search over a list of documents, in scripts with and without spaces between words."""

import logging
import re
import unicodedata
from collections.abc import Sequence
from itertools import pairwise

import bm25s
import numpy as np

# bm25s sets its own logger to DEBUG, which would write a line to the eval's log for every index.
logging.getLogger("bm25s").setLevel(logging.WARNING)

_UNSPACED = "\u3040-\u30ff\u3400-\u4dbf\u4e00-\u9fff\uf900-\ufaff\U00020000-\U0003134f"
_RUN = re.compile(f"([{_UNSPACED}]+)|([^\\W_{_UNSPACED}]+)")
_ACCENT = re.compile("[\u0300-\u036f]")


def tokens(text: str) -> list[str]:
    """Words without case or accents. Chinese and Japanese give each character and each pair of neighbours."""
    plain = unicodedata.normalize("NFC", _ACCENT.sub("", unicodedata.normalize("NFKD", text))).casefold()
    found: list[str] = []
    for unspaced, word in _RUN.findall(plain):
        found += [word] if word else [*unspaced, *(a + b for a, b in pairwise(unspaced))]
    return found


class SearchIndex:
    """BM25 over documents. It does not change once built, so threads may share it.

    >>> SearchIndex(["a red fox", "a grey wolf", "a red wolf"]).search("red wolf", 2)
    [2, 0]
    """

    def __init__(self, documents: Sequence[str]) -> None:
        self._vocabulary: dict[str, int] = {}
        coded = [[self._vocabulary.setdefault(t, len(self._vocabulary)) for t in tokens(text)] for text in documents]
        self._bm25 = bm25s.BM25(dtype="float64")
        if self._vocabulary:
            self._bm25.index((coded, dict(self._vocabulary)), show_progress=False)

    def search(self, query: str, most: int) -> list[int]:
        """The positions of the best documents that share a word with the query. Of equals, the earlier is first."""
        known = sorted({self._vocabulary[token] for token in tokens(query) if token in self._vocabulary})
        if not known:
            return []
        # Rounded, so that the last bits of a sum cannot break a tie.
        scores = np.round(self._bm25.get_scores_from_ids(known), 9)
        return [int(i) for i in np.argsort(-scores, kind="stable")[:most] if scores[i] > 0]
