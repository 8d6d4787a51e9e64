"""Where a vocabulary's features occur in a corpus, and how often in each row."""

from typing import NamedTuple

import numpy as np

from insult.core.arrays import Array
from insult.core.kernel import kernel
from insult.core.keytable import number_keys
from insult.features.base import Features
from insult.features.vocabulary import Vocabulary
from insult.text.corpus import Corpus


class Counts(NamedTuple):
    """A sparse matrix of rows by features."""

    numbers: Array  # uint32: each row's distinct features
    starts: Array  # int64[rows + 1]
    counts: Array  # float32


@kernel
def count_rows(
    numbers: Array, starts: Array, runs: Array, row_starts: Array, features: int
) -> tuple[Array, Array, Array]:
    """Counts for rows that are each made of `runs[row_starts[row]:row_starts[row + 1]]`."""
    total = 0
    for run in runs:
        total += starts[run + 1] - starts[run]
    distinct = np.empty(total + 1, np.uint32)
    counts = np.empty(total, np.float32)
    count_starts = np.zeros(len(row_starts), np.int64)
    tally = np.zeros(features, np.uint32)
    filled = np.uint64(0)
    for row in range(len(row_starts) - 1):
        first = filled
        for member in range(row_starts[row], row_starts[row + 1]):
            run = runs[member]
            for position in range(np.uint64(starts[run]), np.uint64(starts[run + 1])):
                number = numbers[position]
                distinct[filled] = number
                filled += np.uint64(tally[number] == 0)
                tally[number] += 1
        for position in range(first, filled):
            counts[position] = tally[distinct[position]]
            tally[distinct[position]] = 0
        count_starts[row + 1] = filled
    return distinct[:filled], count_starts, counts[:filled]


class Occurrences:
    """`Features` with each key replaced by its number in a vocabulary, and others dropped."""

    def __init__(self, corpus: Corpus, features: Features, vocabulary: Vocabulary) -> None:
        self.corpus = corpus
        self.size = vocabulary.size
        self.per_word = features.per_word
        self.numbers, self.starts = vocabulary.keep_known(features.keys, features.starts)
        self._counts: Counts | None = None
        self._damped: Array | None = None

    def counts(self) -> Counts:
        if self._counts is None:
            corpus = self.corpus
            if self.per_word:
                runs, row_starts = corpus.token_words, corpus.row_token_starts
            else:
                runs, row_starts = (
                    np.arange(len(self.starts) - 1, dtype=np.int32),
                    corpus.row_starts,
                )
            counted = count_rows(self.numbers, self.starts, runs, row_starts, self.size)
            self._counts = Counts(*counted)
        return self._counts

    def damped_counts(self) -> Array:
        """1 + log(count), the term frequency that the weightings use."""
        if self._damped is None:
            self._damped = 1 + np.log(self.counts().counts)
        return self._damped


def frequent_keys(corpus: Corpus, features: Features, least: int) -> Array:
    """The keys that occur `least` times or more, commonest first so that they share cache lines."""
    numbers, keys = number_keys(features.keys)
    totals = np.zeros(len(keys), np.int64)
    uses = 1
    if features.per_word:
        per_word = np.bincount(corpus.token_words, minlength=len(features.starts) - 1)
        uses = np.repeat(per_word, np.diff(features.starts))  # type: ignore[assignment]
    np.add.at(totals, numbers, uses)
    kept = np.flatnonzero(totals >= least)
    return keys[kept[np.argsort(-totals[kept], kind="stable")]]
