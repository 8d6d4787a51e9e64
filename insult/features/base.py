"""What a feature extractor is. Each is a frozen dataclass whose fields are its config keys."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Sequence
from typing import ClassVar, NamedTuple

import numpy as np

from insult.core.arrays import Array, starts_of
from insult.core.hashing import hash_strings
from insult.core.registry import Registry
from insult.text.corpus import Corpus

EXTRACTORS: "Registry[Extractor]" = Registry(
    "extractor",
    "insult.extractors",
    {
        "ngrams": "insult.features.sequences:Ngrams",
        "subsequences": "insult.features.sequences:Subsequences",
        "word_classes": "insult.features.word_classes:WordClasses",
        "mixed": "insult.features.sequences:Mixed",
        "shapes": "insult.features.sequences:Shapes",
        "dependencies": "insult.features.dependencies:Dependencies",
        "characters": "insult.features.characters:Characters",
        "statistics": "insult.features.statistics:Statistics",
    },
)


class Features(NamedTuple):
    """One hash for each occurrence of a feature, in runs."""

    keys: Array  # uint64, never 0
    starts: Array  # int64: a run for each sentence, or for each distinct word if `per_word`
    per_word: bool = False


class Extractor(ABC):  # noqa: B024 (its two kinds, below, have the abstract methods)
    """Stateless: what it finds in a row depends on nothing but that row."""

    registry: ClassVar = EXTRACTORS

    def layers(self) -> set[str]:
        """The corpus layers that it reads, with "head" for dependencies."""
        return set()

    def describe(self) -> str:
        """A few words for the names of the models that use it."""
        return self.registry.name_of(type(self))


class SparseExtractor(Extractor):
    @abstractmethod
    def extract(self, corpus: Corpus) -> Features: ...

    @abstractmethod
    def names(self, corpus: Corpus, occurrences: Array) -> list[str]:
        """Readable text for the features at these positions of `extract(corpus).keys`."""

    def sources(self, corpus: Corpus) -> Array | None:
        """int64[slots, occurrences]: the tokens behind each occurrence, padded with -1.

        None if a feature belongs to its whole run: its sentence, or its word.
        """
        return None


class DenseExtractor(Extractor):
    """Gives a few numbers for each row, which `learner: direct` hands to the stacker."""

    @abstractmethod
    def columns(self) -> list[str]: ...

    @abstractmethod
    def extract(self, corpus: Corpus) -> Array:
        """float32[columns, rows]"""


class StringExtractor(SparseExtractor):
    """The easy way to write a plugin: return strings for one sentence at a time."""

    reads: ClassVar[tuple[str, ...]] = ("word",)

    @abstractmethod
    def features(self, *layers: Sequence[str]) -> Iterable[str]:
        """The features of a sentence, given its tokens in each layer that `reads` lists."""

    def layers(self) -> set[str]:
        return set(self.reads)

    def extract(self, corpus: Corpus) -> Features:
        strings, starts = self._strings(corpus)
        return Features(hash_strings(strings), starts)

    def names(self, corpus: Corpus, occurrences: Array) -> list[str]:
        strings, _ = self._strings(corpus)
        return [strings[occurrence] for occurrence in occurrences]

    def _strings(self, corpus: Corpus) -> tuple[list[str], Array]:
        spelt = [
            [strings[number] for number in numbers.tolist()]
            for strings, numbers in map(corpus.spell, self.reads)
        ]
        bounds = corpus.sentence_starts.tolist()
        found = [
            list(self.features(*(layer[begin:end] for layer in spelt)))
            for begin, end in zip(bounds, bounds[1:], strict=False)
        ]
        lengths = np.array([len(strings) for strings in found], np.int64)
        return [string for strings in found for string in strings], starts_of(lengths)
