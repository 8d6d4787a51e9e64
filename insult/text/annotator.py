"""Turning texts into a Corpus."""

import re
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from insult.core.arrays import Arrays, nest, starts_of, unnest
from insult.core.errors import InsultError
from insult.core.hashing import Strings, hash_strings
from insult.text.corpus import WORD_LAYERS, Columns, Corpus, Words
from insult.text.settings import TextSettings
from insult.text.stemmers import stem

__all__ = ["MAX_TEXT_CHARACTERS", "TEXT_VERSION", "Annotator", "TextSettings", "TextTooLongError"]

TEXT_VERSION = 1
MAX_TEXT_CHARACTERS = 2_000_000
_TOKEN = re.compile(
    r"(\\+(?:x..|u....|[nrt])?|^\"|\"$|[\ud800-\udfff])"
    r"|\w+?(?=n't\b)|n't\b|'(?:s|re|m|ve|ll|d)\b|\w+|[.!?]+|\S"
)


class TextTooLongError(InsultError):
    def __init__(self, row: int, length: int) -> None:
        super().__init__(row, length)
        self.row = row
        self.length = length

    def __str__(self) -> str:
        return (
            f"A text has {self.length:,} characters, and the limit is {MAX_TEXT_CHARACTERS:,}. "
            "Split it, or check that the right column was read."
        )


class Annotator:
    def __init__(self, settings: TextSettings, backend: Any = None) -> None:
        self.settings = settings
        self._backend = backend

    @classmethod
    def fit(
        cls,
        settings: TextSettings,
        texts: Sequence[str],
        columns: Columns | None = None,
        syntax: bool = False,
    ) -> tuple["Annotator", Corpus]:
        annotator = cls(settings, _open_backend(settings, None) if syntax else None)
        return annotator, annotator.annotate(texts, columns)

    @classmethod
    def restore(cls, settings: TextSettings, arrays: Arrays) -> "Annotator":
        syntax = bool(arrays["has_syntax"][0])
        return cls(settings, _open_backend(settings, unnest("syntax", arrays)) if syntax else None)

    def arrays(self) -> Arrays:
        return {
            "version": np.array([TEXT_VERSION]),
            "has_syntax": np.array([self._backend is not None], np.uint8),
            **nest("syntax", self._backend.arrays() if self._backend else {}),
        }

    def annotate(self, texts: Sequence[str], columns: Columns | None = None) -> Corpus:
        tokens, spans, sentences, rows = [], [], [0], [0]
        for row, text in enumerate(texts):
            if len(text) > MAX_TEXT_CHARACTERS:
                raise TextTooLongError(row, len(text))
            first = len(tokens)
            for match in _TOKEN.finditer(text):
                if not match[1]:
                    if len(tokens) > first and tokens[-1][0] in ".!?":
                        sentences.append(len(tokens))
                    tokens.append(match[0])
                    spans.append(match.span())
            sentences.append(len(tokens))
            rows.append(len(sentences) - 1)
        corpus = self._corpus(texts, columns or {}, tokens, spans, sentences, rows)
        return replace(corpus, syntax=self._backend.parse(corpus)) if self._backend else corpus

    def from_tokens(self, sentences: list[list[str]]) -> Corpus:
        spans = []
        for sentence in sentences:
            begin = 0
            for token in sentence:
                spans.append((begin, begin + len(token)))
                begin += len(token) + 1
        return self._corpus(
            [" ".join(sentence) for sentence in sentences],
            {},
            [token for sentence in sentences for token in sentence],
            spans,
            starts_of(np.array(list(map(len, sentences)), np.int64)),
            range(len(sentences) + 1),
        )

    def spell(self, words: Words, layer: str) -> list[str]:
        if layer == "written":
            return words.written.tolist()
        if layer == "shape":
            return [_shape(word) for word in words.written.tolist()]
        plain = words.plain.tolist()
        return stem(self.settings, plain) if layer == "stem" else plain

    def _corpus(
        self, texts: Any, columns: Columns, tokens: Any, spans: Any, sentences: Any, rows: Any
    ) -> Corpus:
        numbers: dict[str, int] = {}
        token_words = np.array([numbers.setdefault(t, len(numbers)) for t in tokens], np.int32)
        classes = np.zeros((len(numbers), 5), np.float32)
        for number, word in enumerate(numbers):
            for c in word:
                tests = [c.isupper(), c.isalpha(), c.isdigit(), c in "!?", True]
                classes[number, tests.index(True)] += 1
        plain = Strings.of([word.lower() for word in numbers])
        words = Words(Strings.of(list(numbers)), plain, np.empty(0), classes)
        hashes = np.array([hash_strings(self.spell(words, layer)) for layer in WORD_LAYERS])
        begins, ends = np.array(spans, np.int32).reshape(-1, 2).T.copy()
        return Corpus(
            texts,
            columns,
            np.array(rows),
            np.array(sentences),
            token_words,
            begins,
            ends,
            words._replace(hashes=hashes),
            self,
        )


def _shape(word: str) -> str:
    marks = ("X" if c.isupper() else "x" if c.isalpha() else "d" if c.isdigit() else c for c in word)
    return re.sub(r"(.)\1\1+", r"\1\1", "".join(marks))


def _open_backend(settings: TextSettings, arrays: Arrays | None) -> Any:
    from insult.text.syntax import open_backend

    return open_backend(settings.syntax, settings.syntax_model, arrays)
