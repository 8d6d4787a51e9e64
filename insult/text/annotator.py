"""Turning texts into a Corpus."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from insult.core.arrays import Array, Arrays, nest, owners, starts_of, unnest
from insult.core.errors import InsultError
from insult.core.hashing import Strings
from insult.text.corpus import Columns, Corpus, Words
from insult.text.disguises import UNDISGUISED
from insult.text.lexicon import Lexicon
from insult.text.scanner import MAX_TEXT_CHARACTERS, Scan, TextTooLongError, scan
from insult.text.settings import TextSettings
from insult.text.stemmers import stem_words
from insult.text.steps import switches_of
from insult.text.words import describe, spell_shapes

__all__ = ["MAX_TEXT_CHARACTERS", "TEXT_VERSION", "Annotator", "TextSettings", "TextTooLongError"]

# Features are hashes of what this layer makes, so raise this with any change to its output.
TEXT_VERSION = 1


class Annotator:
    """The text steps of one model. It never changes once made, so threads can share it."""

    def __init__(
        self, settings: TextSettings, lexicon: Lexicon | None = None, backend: Any = None
    ) -> None:
        self.settings = settings
        self._lexicon = lexicon or Lexicon.of(settings, {})
        self._backend = backend
        self._switches = switches_of(settings)

    @classmethod
    def fit(
        cls,
        settings: TextSettings,
        texts: Sequence[str],
        columns: Columns | None = None,
        syntax: bool = False,
    ) -> tuple["Annotator", Corpus]:
        """Learn the lexicon from the training texts, and annotate them."""
        backend = _open_backend(settings, None) if syntax else None
        # Where tokens end depends on the lexicon ("i d i o t"), so each step scans the texts anew.
        lexicon = Lexicon.learn(settings, cls(settings)._scan(texts))
        if settings.disguises:
            lexicon = lexicon.favouring_disguised(settings, cls(settings, lexicon)._scan(texts))
        annotator = cls(settings, lexicon, backend)
        return annotator, annotator.annotate(texts, columns)

    def annotate(self, texts: Sequence[str], columns: Columns | None = None) -> Corpus:
        """A row's tokens and layers never depend on the other rows."""
        scanned = self._scan(texts)
        words = describe(self.settings, self._lexicon, scanned.written, scanned.meant)
        corpus = Corpus(texts, columns or {}, *scanned[:5], words, self)
        if self.settings.longest_sentence:
            corpus = corpus.with_sentences_up_to(self.settings.longest_sentence)
        return replace(corpus, syntax=self._backend.parse(corpus)) if self._backend else corpus

    def from_tokens(self, sentences: list[list[str]]) -> Corpus:
        """A corpus, without syntax, of text that is already split: one sentence a row."""
        tokens = [token for sentence in sentences for token in sentence]
        numbers = {token: number for number, token in enumerate(dict.fromkeys(tokens))}
        spellings, meant = self._as_scanned(list(numbers))
        sentence_starts = starts_of(np.array(list(map(len, sentences)), np.int64))
        lengths = np.array(list(map(len, tokens)), np.int64)
        places = starts_of(lengths + 1)
        begins = places[:-1] - places[sentence_starts[owners(sentence_starts)]]
        return Corpus(
            [" ".join(sentence) for sentence in sentences],
            {},
            np.arange(len(sentences) + 1),
            sentence_starts,
            np.array([numbers[token] for token in tokens], np.int32),
            begins.astype(np.int32),
            (begins + lengths).astype(np.int32),
            describe(self.settings, self._lexicon, Strings.of(spellings), meant),
            self,
        )

    def spell(self, words: Words, layer: str) -> list[str]:
        if layer == "written":
            return words.written.tolist()
        if layer == "shape":
            return spell_shapes(words.written)
        plain = words.plain.tolist()
        return stem_words(self.settings, plain) if layer == "stem" else plain

    def arrays(self) -> Arrays:
        return {
            "version": np.array([TEXT_VERSION]),
            "has_syntax": np.array([self._backend is not None], np.uint8),
            **nest("lexicon", self._lexicon.arrays()),
            **nest("syntax", self._backend.arrays() if self._backend else {}),
        }

    @classmethod
    def restore(cls, settings: TextSettings, arrays: Arrays) -> "Annotator":
        version = int(arrays["version"][0])
        if version != TEXT_VERSION:
            raise InsultError(
                f"The model was trained with version {version} of the text steps, and this is "
                f"version {TEXT_VERSION}, so its scores would be wrong. Train it again, or use the "
                "release of insult that trained it."
            )
        has_syntax = arrays["has_syntax"][0]
        backend = _open_backend(settings, unnest("syntax", arrays)) if has_syntax else None
        return cls(settings, Lexicon.restore(unnest("lexicon", arrays)), backend)

    def _scan(self, texts: Sequence[str]) -> Scan:
        return scan(texts, self._switches, self._lexicon.known)

    def _as_scanned(self, tokens: list[str]) -> tuple[list[str], Array]:
        """Each token's cleaned spelling and meaning, as `annotate` would have them."""
        scanned = self._scan(tokens)
        written, starts = scanned.written.tolist(), scanned.sentence_starts[scanned.row_starts]
        spellings, meant = [], np.full(len(tokens), UNDISGUISED, np.int32)
        for number in range(len(tokens)):
            words = scanned.token_words[starts[number] : starts[number + 1]]
            spellings.append("".join(written[word] for word in words))
            if len(words) == 1:
                meant[number] = scanned.meant[words[0]]
        return spellings, meant


def _open_backend(settings: TextSettings, arrays: Arrays | None) -> Any:
    from insult.text.syntax import open_backend

    return open_backend(settings.syntax, settings.syntax_model, arrays)
