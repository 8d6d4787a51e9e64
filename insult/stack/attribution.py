"""What each word adds to a score, measured by scoring altered text with the whole model.

Nothing here looks inside a base model, so encoders and plugins are explained like any other.
"""

from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from insult.core.arrays import Array, owners, starts_of, take_runs
from insult.text.corpus import Corpus

if TYPE_CHECKING:
    from insult.stack.model import Model

# These two keep the cost a fixed multiple of scoring, however long a sentence is.
PASSAGE_TOKENS = 32
DELETIONS = 6  # in each passage

PASSAGE_MARGIN = 1.0  # a passage this close to its row's highest, in log-odds, is examined too
SHARE_OF_HEAVIEST = 0.6  # of a row's words, those with this share of the top weight are marked
NEAR_MISS = 0.25  # of the threshold: a row that scores less has no marks
LEAST_IF_FLAGGED, LEAST_IF_NEAR = 0.2, 2.0  # the lightest word that may be marked


class Weighed(NamedTuple):
    """Some of a corpus's tokens, in order."""

    tokens: Array
    rows: Array
    alone: Array  # the token's log-odds as a whole comment, less an empty comment's
    deleted: Array  # how far its passage's log-odds fall without it; 0 if that was not tried

    @property
    def weights(self) -> Array:
        # Deletion misses an insult that has another beside it; the word alone misses its context.
        return (self.alone + self.deleted) / 2


def log_odds(probabilities: Array) -> Array:
    clipped = np.clip(probabilities, 1e-12, 1 - 1e-12)
    return np.log(clipped / (1 - clipped))


class _Probe(NamedTuple):
    """Scores pieces of a corpus's rows, each with its row's target and other columns."""

    model: "Model"
    corpus: Corpus
    targets: Array

    def cut(self, rows: Array, begins: Array, ends: Array) -> list[str]:
        texts = self.corpus.texts
        spans = zip(rows.tolist(), begins.tolist(), ends.tolist(), strict=True)
        return [texts[row][begin:end] for row, begin, end in spans]

    def score(self, rows: Array, pieces: list[str]) -> Array:
        """The log-odds of each piece."""
        if self.corpus.columns:
            columns = {name: [v[row] for row in rows] for name, v in self.corpus.columns.items()}
            distinct, places = pieces, np.arange(len(pieces))
        else:
            columns, distinct = None, list(dict.fromkeys(pieces))
            numbers = dict(zip(distinct, range(len(distinct)), strict=True))
            places = np.fromiter(map(numbers.__getitem__, pieces), np.int64, len(pieces))
        # The caller's batches have the threads already.
        probabilities = self.model.probabilities(distinct, columns, threads=1)
        return log_odds(probabilities[self.targets[rows], places])


def passage_starts(sentence_starts: Array) -> Array:
    """Token offsets of the sentences that have tokens, with long ones cut into equal parts."""
    lengths = np.diff(sentence_starts)
    parts = -(-lengths // PASSAGE_TOKENS)
    firsts = starts_of(parts)
    sentences = owners(firsts)
    places = np.arange(firsts[-1]) - firsts[sentences]
    starts = sentence_starts[sentences] + places * lengths[sentences] // parts[sentences]
    return np.append(starts, sentence_starts[-1])


def _highest_of_row(values: Array, rows: Array) -> Array:
    """For each value, the highest in the same row."""
    highest = np.full(rows.max(initial=0) + 1, -np.inf)
    np.maximum.at(highest, rows, values)
    return highest[rows]


def thresholds_of(model: "Model") -> Array:
    return np.array([model.thresholds[name] for name in model.labels])


def weigh_words(model: "Model", corpus: Corpus, targets: Array, chosen: Array) -> Weighed:
    """Weigh the tokens of the chosen rows' highest passages, for each row's own target."""
    probe = _Probe(model, corpus, targets)
    starts = passage_starts(corpus.sentence_starts)
    passages, row_starts = take_runs(np.searchsorted(starts, corpus.row_token_starts), chosen)
    rows = chosen[owners(row_starts)]
    if not len(rows):
        return Weighed(rows, rows, np.empty(0), np.empty(0))
    begins, ends = corpus.begins[starts[passages]], corpus.ends[starts[passages + 1] - 1]
    scores = probe.score(rows, probe.cut(rows, begins, ends))
    thresholds = log_odds(thresholds_of(model))
    least = np.minimum(thresholds[targets[rows]], _highest_of_row(scores, rows) - PASSAGE_MARGIN)
    passages, rows, begins, ends, scores = (
        values[scores >= least] for values in (passages, rows, begins, ends, scores)
    )

    tokens, token_starts = take_runs(starts, passages)
    owner = owners(token_starts)
    words = probe.cut(rows[owner], corpus.begins[tokens], corpus.ends[tokens])
    measured = probe.score(np.append(rows[owner], rows), words + [""] * len(rows))
    alone = measured[: len(words)] - measured[len(words) :][owner]

    ranks = np.arange(len(tokens)) - token_starts[owner]
    tried = np.lexsort((-alone, owner))[ranks < DELETIONS]
    where = owner[tried]
    before = probe.cut(rows[where], begins[where], corpus.begins[tokens[tried]])
    after = probe.cut(rows[where], corpus.ends[tokens[tried]], ends[where])
    deleted = np.zeros(len(tokens))
    without = list(map(" ".join, zip(before, after, strict=True)))
    deleted[tried] = scores[where] - probe.score(rows[where], without)
    return Weighed(tokens, rows[owner], alone, deleted)


def marked_words(
    model: "Model", corpus: Corpus, targets: Array, scores: Array, flags: Array
) -> Weighed:
    """The tokens that drove each flagged row's score, and only the heavy ones of a near miss."""
    near = scores >= NEAR_MISS * thresholds_of(model)[targets]
    weighed = weigh_words(model, corpus, targets, np.flatnonzero(flags | near))
    weights, rows = weighed.weights, weighed.rows
    least = np.where(flags[rows], LEAST_IF_FLAGGED, LEAST_IF_NEAR)
    kept = weights >= np.maximum(least, SHARE_OF_HEAVIEST * _highest_of_row(weights, rows))
    return Weighed(*(values[kept] for values in weighed))
