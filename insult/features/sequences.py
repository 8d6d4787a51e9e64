"""Neighbouring tokens: n-grams, subsequences, and n-grams that mix layers."""

from dataclasses import dataclass
from itertools import combinations
from typing import get_args

from insult.core.errors import InsultError
from insult.core.options import check_range
from insult.features.patterns import Layer, Pattern, PatternExtractor, Slot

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


@dataclass(frozen=True)
class Ngrams(PatternExtractor):
    layer: Layer = "stem"
    lengths: tuple[int, ...] = (1, 2)
    ordered: bool = True

    def __post_init__(self) -> None:
        check_lengths(self.lengths)

    def patterns(self) -> list[Pattern]:
        return [
            Pattern(tuple(Slot(self.layer, offset) for offset in range(length)), self.ordered)
            for length in self.lengths
        ]

    def describe(self) -> str:
        order = "" if self.ordered else "unordered "
        return f"{order}{self.layer} {'+'.join(map(str, self.lengths))}-grams"


@dataclass(frozen=True)
class Shapes(Ngrams):
    """Each word's pattern of capitals, small letters, digits and symbols."""

    layer: Layer = "shape"
    lengths: tuple[int, ...] = (1,)


@dataclass(frozen=True)
class Subsequences(PatternExtractor):
    """Any `length` tokens or fewer that fit in a window, whatever lies between them."""

    layer: Layer = "stem"
    length: int = 2
    window: int = 5
    ordered: bool = True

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
        order = "" if self.ordered else "unordered "
        return f"{order}{self.layer} {self.length} of {self.window}"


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
