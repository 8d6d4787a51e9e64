"""Annotated text as flat arrays: rows hold sentences, which hold tokens, which point at words."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple, Protocol

import numpy as np

from insult.core.arrays import Array, owners, starts_of
from insult.core.hashing import Strings, hash_strings

WORD_LAYERS = ("written", "word", "stem", "shape")
CHARACTER_CLASSES = ("capitals", "small letters", "digits", "!?", "other characters")

Columns = Mapping[str, Sequence[Any]]


class Words(NamedTuple):
    """What is worked out once for each distinct token, as written, of a corpus."""

    written: Strings  # after cleaning, with its case and any disguise
    plain: Strings  # in lower case with disguises undone: the `word` layer
    hashes: Array  # uint64[len(WORD_LAYERS), words]: the hash of each layer's string
    classes: Array  # float32[words, len(CHARACTER_CLASSES)]: counts over `written`


class Speller(Protocol):
    def spell(self, words: Words, layer: str) -> list[str]:
        """Each word's string in one of `WORD_LAYERS`. Only their hashes are kept in a corpus."""


class Syntax(NamedTuple):
    """A tag and a dependency for each token."""

    tags: Array  # uint8[tokens], into tag_names
    heads: Array  # int32[tokens]: the head's token number in the corpus, or -1 for a root
    relations: Array  # uint8[tokens], into relation_names
    tag_names: tuple[str, ...]
    relation_names: tuple[str, ...]


@dataclass(frozen=True)
class Corpus:
    """Every row has at least one sentence; only a row with no tokens has an empty one."""

    texts: Sequence[str]  # the original rows
    columns: Columns  # what else is known about each row
    row_starts: Array  # int64[rows + 1], into sentences
    sentence_starts: Array  # int64[sentences + 1], into tokens
    token_words: Array  # int32[tokens], into words
    begins: Array  # int32[tokens]: the token came from texts[row][begin:end]
    ends: Array
    words: Words
    speller: Speller
    syntax: Syntax | None = None
    _layers: dict[str, Array] = field(default_factory=dict, repr=False, compare=False)

    def __len__(self) -> int:
        return len(self.row_starts) - 1

    @property
    def row_token_starts(self) -> Array:
        """int64[rows + 1], into tokens."""
        return self.sentence_starts[self.row_starts]

    def layer(self, name: str) -> Array:
        """uint64[tokens]: the hash of each token's string in a layer."""
        if name not in self._layers:
            if name in WORD_LAYERS:
                hashes, numbers = self.words.hashes[WORD_LAYERS.index(name)], self.token_words
            else:
                strings, numbers = self.spell(name)
                hashes = hash_strings(strings)
            self._layers[name] = hashes.take(numbers)
        return self._layers[name]

    def spell(self, name: str) -> tuple[Sequence[str], Array]:
        """A layer as readable text: a list of strings, and each token's place in that list."""
        if name in WORD_LAYERS:
            return self.speller.spell(self.words, name), self.token_words
        assert self.syntax is not None, "this corpus was annotated without syntax"
        if name == "tag":
            return self.syntax.tag_names, self.syntax.tags
        return self.syntax.relation_names, self.syntax.relations

    def by_sentence(self) -> "Corpus":
        """The same tokens with each sentence as a row. Offsets still refer to whole comments."""
        count = len(self.sentence_starts) - 1
        return replace(
            self, texts=_SentenceTexts(self), columns={}, row_starts=np.arange(count + 1)
        )

    def with_sentences_up_to(self, tokens: int) -> "Corpus":
        """The same tokens, with each longer sentence in parts of half that. It ignores syntax."""
        if len(self.token_words) <= tokens:
            return self
        lengths = np.diff(self.sentence_starts)
        parts = np.where(lengths > tokens, -(-2 * lengths // tokens), 1)
        firsts = starts_of(parts)
        cut = owners(firsts)
        places = np.arange(len(cut)) - firsts[cut]
        starts = self.sentence_starts[cut] + places * lengths[cut] // parts[cut]
        starts = np.append(starts, len(self.token_words))
        return replace(self, row_starts=firsts[self.row_starts], sentence_starts=starts)

    def sentence_spans(self) -> tuple[Array, Array]:
        """Where each sentence begins and ends in its row's original text."""
        first, last = self.sentence_starts[:-1], self.sentence_starts[1:] - 1
        filled = first <= last
        begins, ends = np.zeros((2, len(first)), np.int64)
        begins[filled], ends[filled] = self.begins[first[filled]], self.ends[last[filled]]
        return begins, ends


class _SentenceTexts(Sequence[str]):
    """Sentences' original text, cut out on demand since few models read it."""

    def __init__(self, corpus: Corpus) -> None:
        self._texts = corpus.texts
        self._rows = owners(corpus.row_starts)
        self._begins, self._ends = corpus.sentence_spans()

    def __len__(self) -> int:
        return len(self._rows)

    def __getitem__(self, index: Any) -> Any:
        if isinstance(index, slice):
            return [self[sentence] for sentence in range(len(self))[index]]
        return self._texts[self._rows[index]][self._begins[index] : self._ends[index]]
