"""Pairs that are worth comparing, found by searching on each text's rarest spellings."""

from collections.abc import Sequence

import numpy as np
from scipy.sparse import csr_array, hstack

from insult.core.arrays import starts_of
from insult.features.base import SparseExtractor
from insult.features.characters import Characters
from insult.features.sequences import Ngrams
from insult.text.annotator import Annotator, TextSettings
from insult.text.corpus import Corpus
from insult.tools.similar.search import Index, Pairs, nearest
from insult.tools.similar.vectors import Space, VectorSettings, unit_rows

# In Chinese and Japanese each character is a token, so only the pairs of words are found.
_SKETCH = ((Characters((4,)), 32), (Ngrams("word", (2,)), 12))


def corpus_of(texts: Sequence[str]) -> Corpus:
    return Annotator.fit(TextSettings(stemmer="none"), texts)[1]


def sketches(corpus: Corpus) -> csr_array:
    """Each row's rarest spellings and pairs of words, among those that another row has too.

    Near-copies share most of these, typos notwithstanding, and few other rows need be visited.
    """
    parts = [_rarest(corpus, features, count) for features, count in _SKETCH]
    return unit_rows(hstack(parts, format="csr"))


def _rarest(corpus: Corpus, features: SparseExtractor, count: int) -> csr_array:
    vectors = Space(corpus, VectorSettings(features, min_df=2)).stored
    vectors.sort_indices()  # Features are numbered from the commonest.
    lengths = np.diff(vectors.indptr).clip(max=count)
    starts = starts_of(lengths)
    kept = np.repeat(vectors.indptr[1:] - starts[1:], lengths) + np.arange(starts[-1])
    return csr_array((vectors.data[kept], vectors.indices[kept], starts), vectors.shape)


def candidates(left: list[str], right: list[str], count: int, jobs: int | None = None) -> Pairs:
    """Up to `count` rows of `right` for each row of `left`."""
    vectors = sketches(corpus_of(left + right))
    return nearest(Index(vectors[len(left) :]), vectors[: len(left)], count, jobs=jobs)
