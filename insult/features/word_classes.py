"""Subsequences in which the words of a list all count as one word."""

from dataclasses import dataclass, replace
from functools import cache

import numpy as np

from insult.core.arrays import Array
from insult.core.errors import InsultError
from insult.core.hashing import hash_strings
from insult.core.keytable import KeyTable
from insult.features.base import Features
from insult.features.sequences import Subsequences
from insult.text.corpus import WORD_LAYERS, Corpus


@cache
def _lookup(classes: tuple[str, ...]) -> tuple[KeyTable, Array]:
    """The listed words, and the hash of each one's class. A word goes by its first list."""
    numbers: dict[str, int] = {}
    for number, words in enumerate(classes):
        for word in words.lower().split():
            numbers.setdefault(word, number)
    hashes = hash_strings([f"class {number}" for number in range(len(classes))])
    return KeyTable.of(hash_strings(list(numbers))), hashes[np.fromiter(numbers.values(), int)]


@dataclass(frozen=True)
class WordClasses(Subsequences):
    """What is learnt of "not stupid" then holds for "not" and every word listed with "stupid"."""

    classes: tuple[str, ...] = ()  # each a list of words as they are spelt, with spaces between

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.layer not in ("word", "stem"):
            raise InsultError(f"Word classes take the layer word or stem, not {self.layer}.")

    def _entries(self, corpus: Corpus) -> Array:
        return _lookup(self.classes)[0].find(corpus.words.hashes[WORD_LAYERS.index("word")])

    def arrange(self, corpus: Corpus, values: Array, filler: np.uint64) -> tuple[Array, Array]:
        # Counting a letter for a listed mark stops `framed` from skipping it.
        counts = corpus.words.classes.copy()
        counts[:, 0] += self._entries(corpus) >= 0
        words = corpus.words._replace(classes=counts)
        return super().arrange(replace(corpus, words=words), values, filler)

    def extract(self, corpus: Corpus) -> Features:
        hashes, entries = corpus.words.hashes.copy(), self._entries(corpus)
        listed = np.flatnonzero(entries >= 0)
        hashes[WORD_LAYERS.index(self.layer), listed] = _lookup(self.classes)[1][entries[listed]]
        words = corpus.words._replace(hashes=hashes)
        return super().extract(replace(corpus, words=words, _layers={}))

    def describe(self) -> str:
        return f"{super().describe()} with word classes"
