"""Texts as TF-IDF vectors of length 1, sparse or reduced to a few dimensions."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from scipy.sparse import csr_array

from insult.core.arrays import Array, owners
from insult.core.errors import InsultError
from insult.core.keytable import KeyTable
from insult.core.options import check_range
from insult.features.base import Features, SparseExtractor
from insult.features.occurrences import Occurrences, frequent_keys
from insult.features.sequences import Ngrams
from insult.features.vocabulary import Vocabulary
from insult.features.weighting import Frequencies, feature_weights
from insult.text.corpus import Corpus

Vectors = Any  # float32[rows, features]: a csr_array, or a dense array once reduced
MAX_DIMENSIONS = 1000
STEMS = Ngrams("stem", (1,))


@dataclass(frozen=True)
class VectorSettings:
    features: SparseExtractor = STEMS
    min_df: int = 1
    max_df: float = 1.0
    dimensions: int | None = None

    def __post_init__(self) -> None:
        check_range("--min-df", self.min_df, 1)
        check_range("--max-df", self.max_df, 0, 1)
        if self.dimensions is not None:
            check_range("--dimensions", self.dimensions, 2, MAX_DIMENSIONS)


class Space:
    """The vocabulary, weights and axes learnt from stored texts, whose vectors are `stored`."""

    def __init__(self, corpus: Corpus, settings: VectorSettings) -> None:
        self._extractor = settings.features
        features = self._extractor.extract(corpus)
        self._keys = frequent_keys(corpus, features, 1)
        counts = _damped_counts(corpus, features, self._keys)
        # A last feature that no row holds gives the weight of words first met in a query.
        rows = np.bincount(counts.indices, minlength=len(self._keys) + 1).astype(float)
        seen = Frequencies(rows, np.zeros_like(rows), len(corpus), 0)
        least = settings.min_df if settings.min_df > 1 else 0
        self._weights = feature_weights("tfidf", seen, least, settings.max_df).astype(np.float32)
        self._axes = None
        self.stored = self._weighted(counts)
        if settings.dimensions:
            self._axes = _main_axes(self.stored, settings.dimensions)
            self.stored = unit_rows(self.stored @ self._axes)

    def vectors(self, corpus: Corpus) -> Vectors:
        """Unknown words count towards a text's length: one shared word is no perfect match."""
        features = self._extractor.extract(corpus)
        unknown = np.unique(features.keys[KeyTable.of(self._keys).find(features.keys) < 0])
        counts = _damped_counts(corpus, features, np.concatenate([self._keys, unknown]))
        vectors = self._weighted(counts)[:, : len(self._keys)]
        return vectors if self._axes is None else unit_rows(vectors @ self._axes)

    def _weighted(self, counts: csr_array) -> csr_array:
        counts.data *= self._weights.take(counts.indices, mode="clip")
        counts.eliminate_zeros()
        return unit_rows(counts)


def _damped_counts(corpus: Corpus, features: Features, keys: Array) -> csr_array:
    occurrences = Occurrences(corpus, features, Vocabulary.of(keys))
    numbers, starts, _ = occurrences.counts()
    return csr_array((occurrences.damped_counts(), numbers, starts), (len(corpus), len(keys)))


def unit_rows(vectors: Vectors) -> Vectors:
    """Scale each row to length 1, in place. A row of zeros stays as it is."""
    if isinstance(vectors, np.ndarray):
        vectors /= np.linalg.norm(vectors, axis=1, keepdims=True).clip(1e-12)
    else:
        rows = owners(vectors.indptr)
        vectors.data /= np.sqrt(np.bincount(rows, vectors.data**2))[rows]
    return vectors


def _main_axes(vectors: csr_array, dimensions: int) -> Array:
    """float32[features, dimensions], by truncated SVD."""
    from sklearn.utils.extmath import randomized_svd

    used = np.flatnonzero(np.bincount(vectors.indices))
    if dimensions >= min(vectors.shape[0], len(used)):
        raise InsultError(
            f"{dimensions} dimensions are no reduction of {vectors.shape[0]:,} texts with "
            f"{len(used):,} different words. Lower --dimensions, or leave it out."
        )
    axes = np.zeros((vectors.shape[1], dimensions), np.float32)
    axes[used] = randomized_svd(vectors[:, used], dimensions, n_iter=5, random_state=0)[2].T
    return axes
