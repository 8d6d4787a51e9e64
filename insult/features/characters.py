"""Character n-grams within a word, found once for each distinct word."""

from dataclasses import dataclass

import numpy as np

from insult.core.arrays import Array
from insult.core.hashing import HASH_START, hash_finish, hash_step
from insult.core.kernel import kernel
from insult.features.base import Features, SparseExtractor
from insult.features.sequences import check_lengths
from insult.text.corpus import Corpus

EDGE = ord(" ")


@kernel
def hash_character_ngrams(chars: Array, word_starts: Array, lengths: Array) -> tuple[Array, Array]:
    """The hash of each n-gram of each word with a space at both ends, and each word's offsets."""
    words = len(word_starts) - 1
    starts = np.zeros(words + 1, np.int64)
    keys = np.empty((len(chars) + 2 * words) * len(lengths), np.uint64)
    padded = np.full(len(chars) + words + 1, EDGE, np.uint32)
    for word in range(words):
        for position in range(word_starts[word], word_starts[word + 1]):
            padded[np.uint64(position + word + 1)] = chars[np.uint64(position)]
    count = 0
    for word in range(words):
        for length in lengths:
            for begin in range(word_starts[word] + word, word_starts[word + 1] + word + 3 - length):
                state = HASH_START
                for position in range(begin, begin + length):
                    state = hash_step(state, padded[np.uint64(position)])
                keys[np.uint64(count)] = hash_finish(state)
                count += 1
        starts[word + 1] = count
    return keys[:count], starts


@dataclass(frozen=True)
class Characters(SparseExtractor):
    lengths: tuple[int, ...] = (2, 3, 4)

    def __post_init__(self) -> None:
        check_lengths(self.lengths)

    def extract(self, corpus: Corpus) -> Features:
        keys, starts = hash_character_ngrams(*corpus.words.plain, np.array(self.lengths))
        return Features(keys, starts, per_word=True)

    def names(self, corpus: Corpus, occurrences: Array) -> list[str]:
        starts = self.extract(corpus).starts
        spellings = corpus.words.plain.tolist()
        names = []
        for occurrence in occurrences:
            word = np.searchsorted(starts, occurrence, side="right") - 1
            marked = f"_{spellings[word]}_"
            ngrams = [marked[i : i + n] for n in self.lengths for i in range(len(marked) - n + 1)]
            names.append(ngrams[occurrence - starts[word]])
        return names

    def describe(self) -> str:
        return f"character {'+'.join(map(str, self.lengths))}-grams"
