import math
import random
from collections import Counter

import pytest

from inspect_interactive.services.search.bm25 import SearchIndex, tokens


def textbook_scores(documents, query):
    counts = [Counter(text.split()) for text in documents]
    mean_length = sum(c.total() for c in counts) / len(counts)

    def term(word, count):
        holders = sum(word in c for c in counts)
        idf = math.log(1 + (len(counts) - holders + 0.5) / (holders + 0.5))
        return idf * count[word] / (count[word] + 1.5 * (0.25 + 0.75 * count.total() / mean_length))

    return [sum(term(word, count) for word in set(query.split())) for count in counts]


def test_ranking_follows_the_formula_and_ties_keep_the_order_of_the_documents():
    rng = random.Random(0)
    for _ in range(30):
        documents = [" ".join(rng.choices("abcdefg", k=rng.randint(1, 6))) for _ in range(25)]
        query = " ".join(rng.choices("abcdefgz", k=3))
        scores = textbook_scores(documents, query)
        expected = sorted((i for i, s in enumerate(scores) if s), key=lambda i: (-round(scores[i], 9), i))
        assert SearchIndex(documents).search(query, 10) == expected[:10]


def test_chinese_is_found_without_spaces():
    index = SearchIndex(["上海是一座港口城市", "海上的日出", "北京2008年奥运会"])
    assert index.search("上海在哪里", 3) == [0, 1]
    assert index.search("２００８", 3) == [2]


def test_case_accents_and_punctuation_do_not_matter():
    assert tokens("CAFÉ, cafe\u0301_au-lait!") == ["cafe", "cafe", "au", "lait"]


@pytest.mark.parametrize("documents", [[], [""], ["", "?!"], ["", "fox"]])
@pytest.mark.parametrize("query", ["", "...", "wolf"])
def test_nothing_in_common_finds_nothing(documents, query):
    assert SearchIndex(documents).search(query, 5) == []
