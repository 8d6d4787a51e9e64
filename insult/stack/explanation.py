"""Why a text got its score: each sentence's score, and the words that raised it."""

from dataclasses import replace
from itertools import pairwise
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np

from insult.core.arrays import Array, owners
from insult.stack.attribution import marked_words, thresholds_of
from insult.stack.labels import target_spans
from insult.text.corpus import Corpus

if TYPE_CHECKING:
    from insult.stack.model import Model


class Sentence(NamedTuple):
    begin: int
    end: int
    score: float  # as a comment on its own


class Word(NamedTuple):
    begin: int
    end: int
    weight: float  # what it adds to the log-odds


class Explanation(NamedTuple):
    """Sentences and words are in the text's order, and each is `text[begin:end]`."""

    text: str
    label: str
    score: float
    flag: bool
    sentences: list[Sentence]
    words: list[Word]

    def plain(self) -> dict[str, Any]:
        """As data for JSON."""
        spans = {
            name: [{"text": self.text[s.begin : s.end], **s._asdict()} for s in getattr(self, name)]
            for name in ("sentences", "words")
        }
        return self._asdict() | spans


class SentenceScores(NamedTuple):
    """One text's scores for every label. An empty text has no sentences."""

    whole: Array  # float64[labels]
    begins: Array  # int64[sentences]
    ends: Array
    scores: Array  # float64[labels, sentences]


def _score_sentences(model: "Model", corpus: Corpus) -> tuple[Array, Array]:
    """float64[labels, rows] and float64[labels, sentences]."""
    whole = model.stack(model.base_scores(corpus))
    rows = owners(corpus.row_starts)
    if len(rows) == len(corpus):
        return whole, whole
    columns = {name: [values[row] for row in rows] for name, values in corpus.columns.items()}
    scores = model.stack(model.base_scores(replace(corpus.by_sentence(), columns=columns)))
    # An encoder also reads the text around the tokens, which must not set these two apart.
    single = np.flatnonzero(np.diff(corpus.row_starts) == 1)
    scores[:, corpus.row_starts[single]] = whole[:, single]
    return whole, scores


def _runs_with_text(corpus: Corpus) -> list[slice]:
    """Each row's sentences, less the empty one that stands in a row with no tokens."""
    ends = corpus.row_starts[1:] - (np.diff(corpus.row_token_starts) == 0)
    return list(map(slice, corpus.row_starts.tolist(), ends.tolist()))


def sentence_scores(model: "Model", corpus: Corpus) -> list[SentenceScores]:
    whole, scores = _score_sentences(model, corpus)
    begins, ends = corpus.sentence_spans()
    return [
        SentenceScores(overall, begins[run], ends[run], scores[:, run])
        for overall, run in zip(whole.T, _runs_with_text(corpus), strict=True)
    ]


def choices_of(model: "Model", label: str | None) -> slice:
    """The targets that a name stands for: one, or all the classes of a column."""
    for column, span in target_spans(model.label_columns):
        if label is None or str(label).strip().lower() == column.output_name:
            return span
    return slice(model.target(label), model.target(label) + 1)


def flags_of(model: "Model", whole: Array) -> Array:
    """bool[labels, rows]: at the threshold or above it, or for a class, being the likeliest."""
    flags = whole >= thresholds_of(model)[:, None]
    for column, span in target_spans(model.label_columns):
        if column.classes:
            flags[span] = np.arange(len(column.classes))[:, None] == whole[span].argmax(axis=0)
    return flags


def explain(model: "Model", choices: slice, corpus: Corpus) -> list[Explanation]:
    """Explain each row's score for the likeliest of the chosen targets."""
    whole, by_sentence = _score_sentences(model, corpus)
    rows = np.arange(len(corpus))
    targets = choices.start + whole[choices].argmax(axis=0)
    scores, flags = whole[targets, rows], flags_of(model, whole)[targets, rows]
    marked = marked_words(model, corpus, targets, scores, flags)
    begins, ends = corpus.begins[marked.tokens], corpus.ends[marked.tokens]
    words = list(map(Word, begins.tolist(), ends.tolist(), marked.weights.tolist()))
    word_starts = np.searchsorted(marked.tokens, corpus.row_token_starts).tolist()

    own = by_sentence[targets[owners(corpus.row_starts)], np.arange(by_sentence.shape[1])]
    begins, ends = corpus.sentence_spans()
    sentences = list(map(Sentence, begins.tolist(), ends.tolist(), own.tolist()))
    return list(
        map(
            Explanation,
            corpus.texts,
            [model.labels[target] for target in targets.tolist()],
            scores.tolist(),
            flags.tolist(),
            [sentences[run] for run in _runs_with_text(corpus)],
            [words[first:end] for first, end in pairwise(word_starts)],
        )
    )
