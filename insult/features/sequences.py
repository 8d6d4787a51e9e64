"""Neighbouring tokens: n-grams, subsequences, and n-grams that mix layers."""

from dataclasses import dataclass, field
from itertools import combinations
from typing import ClassVar, get_args

import numpy as np

from insult.core.arrays import Array
from insult.core.errors import InsultError
from insult.core.kernel import kernel
from insult.core.options import check_range
from insult.features.patterns import Layer, Pattern, PatternExtractor, Slot
from insult.text.corpus import Corpus

MAX_LENGTH = 8


def check_lengths(lengths: tuple[int, ...]) -> None:
    check_range("the number of lengths", len(lengths), 1)
    for length in lengths:
        check_range("each length", length, 1, MAX_LENGTH)


def check_layers(forms: list[list[str]]) -> None:
    check_range("the number of patterns", len(forms), 1)
    for layers in forms:
        check_range("a pattern's length", len(layers), 1, MAX_LENGTH)
        for layer in layers:
            if layer not in get_args(Layer):
                raise InsultError(f"{layer!r} is no layer. Use: {', '.join(get_args(Layer))}.")


@kernel
def frame_sentences(
    values: Array, sentence_starts: Array, token_words: Array, classes: Array, edge: np.uint64
) -> tuple[Array, Array]:
    """One layer's values for the tokens with a letter or digit, and `edge` around each sentence."""
    framed = np.empty(len(values) + 2 * len(sentence_starts), np.uint64)
    starts = np.zeros(len(sentence_starts), np.int64)
    count, one = np.uint64(0), np.uint64(1)
    for sentence in range(len(starts) - 1):
        first, end = np.uint64(sentence_starts[sentence]), np.uint64(sentence_starts[sentence + 1])
        framed[count] = edge
        count += one
        for token in range(first, end):
            word = np.uint32(token_words[token])
            framed[count] = values[token]
            count += np.uint64(classes[word, 0] + classes[word, 1] + classes[word, 2] > 0)
        framed[count] = edge
        count += one
        starts[sentence + 1] = count
    return framed[:count], starts


@dataclass(frozen=True)
class _OneLayer(PatternExtractor):
    """With `framed`, punctuation is skipped and a mark stands at each end of the sentence."""

    layer: Layer = "stem"
    framed: bool = field(default=False, kw_only=True)
    ordered: bool = field(default=True, kw_only=True)
    filler: ClassVar[str] = "|"

    def arrange(self, corpus: Corpus, values: Array, filler: np.uint64) -> tuple[Array, Array]:
        if not self.framed:
            return values, corpus.sentence_starts
        framed, starts = frame_sentences(
            values[0], corpus.sentence_starts, corpus.token_words, corpus.words.classes, filler
        )
        return framed[None], starts

    def _describe_layer(self) -> str:
        return "framed " * self.framed + "unordered " * (not self.ordered) + self.layer


@dataclass(frozen=True)
class Ngrams(_OneLayer):
    lengths: tuple[int, ...] = (1, 2)

    def __post_init__(self) -> None:
        check_lengths(self.lengths)

    def patterns(self) -> list[Pattern]:
        return [
            Pattern(tuple(Slot(self.layer, offset) for offset in range(length)), self.ordered)
            for length in self.lengths
        ]

    def describe(self) -> str:
        return f"{self._describe_layer()} {'+'.join(map(str, self.lengths))}-grams"


@dataclass(frozen=True)
class Shapes(Ngrams):
    """Each word's pattern of capitals, small letters, digits and symbols."""

    layer: Layer = "shape"
    lengths: tuple[int, ...] = (1,)


@dataclass(frozen=True)
class Subsequences(_OneLayer):
    """Any `length` tokens or fewer that fit in a window, whatever lies between them."""

    length: int = 2
    window: int = 5

    def __post_init__(self) -> None:
        check_range("length", self.length, 1, 4)
        check_range("window", self.window, self.length, 12)

    def patterns(self) -> list[Pattern]:
        return [
            Pattern(tuple(Slot(self.layer, offset) for offset in (0, *later)), self.ordered)
            for others in range(self.length)
            for later in combinations(range(1, self.window), others)
        ]

    def describe(self) -> str:
        return f"{self._describe_layer()} {self.length} of {self.window}"


@dataclass(frozen=True)
class Mixed(PatternExtractor):
    """N-grams in which each position takes its own layer, as in "stem tag tag"."""

    forms: tuple[str, ...] = ("stem tag", "tag stem")

    def __post_init__(self) -> None:
        check_layers([form.split() for form in self.forms])

    def patterns(self) -> list[Pattern]:
        return [
            Pattern(tuple(Slot(layer, offset) for offset, layer in enumerate(form.split())))
            for form in self.forms
        ]

    def describe(self) -> str:
        return " + ".join("-".join(form.split()) for form in self.forms)
