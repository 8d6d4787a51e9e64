"""A comment's size and its mix of characters."""

from dataclasses import dataclass

import numpy as np

from insult.core.arrays import Array
from insult.core.kernel import kernel
from insult.features.base import DenseExtractor
from insult.text.corpus import CHARACTER_CLASSES, Corpus

CLASSES = len(CHARACTER_CLASSES)


@kernel
def measure_rows(
    classes: Array, token_words: Array, sentence_starts: Array, row_starts: Array
) -> Array:
    """float32[2 + CLASSES, rows], from float32[words, CLASSES] counts. Spaces are not counted."""
    measures = np.empty((2 + CLASSES, len(row_starts) - 1), np.float32)
    for row in range(len(row_starts) - 1):
        first, end = sentence_starts[row_starts[row]], sentence_starts[row_starts[row + 1]]
        capitals = small = digits = marks = others = np.float32(0)
        for token in range(first, end):
            word = np.uint32(token_words[np.uint64(token)])
            capitals += classes[word, 0]
            small += classes[word, 1]
            digits += classes[word, 2]
            marks += classes[word, 3]
            others += classes[word, 4]
        length = capitals + small + digits + marks + others
        measures[0, row] = np.log(1 + length)
        measures[1, row] = np.log(row_starts[row + 1] - row_starts[row])
        for kind, count in enumerate((capitals, small, digits, marks, others)):
            measures[2 + kind, row] = count / max(length, 1)  # type: ignore[operator]
    return measures


@dataclass(frozen=True)
class Statistics(DenseExtractor):
    def columns(self) -> list[str]:
        return ["log length", "log sentences", *(f"share of {kind}" for kind in CHARACTER_CLASSES)]

    def extract(self, corpus: Corpus) -> Array:
        return measure_rows(
            corpus.words.classes, corpus.token_words, corpus.sentence_starts, corpus.row_starts
        )
