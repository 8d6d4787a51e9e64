"""Pairs that are worth comparing, found by searching on each text's rarest spellings."""

from collections.abc import Sequence

import numpy as np
from scipy.sparse import csr_array

from insult.core.arrays import owners, starts_of
from insult.features.characters import Characters
from insult.text.annotator import Annotator, TextSettings
from insult.text.corpus import Corpus
from insult.tools.similar.search import Index, Pairs, nearest
from insult.tools.similar.vectors import Space, VectorSettings, unit_rows

SKETCH_SIZE = 40
_SPELLINGS = VectorSettings(Characters((4,)), min_df=2)


def corpus_of(texts: Sequence[str]) -> Corpus:
    return Annotator.fit(TextSettings(stemmer="none"), texts)[1]


def sketches(corpus: Corpus) -> csr_array:
    """Each row's rarest character n-grams among those that another row has too.

    Near-copies share most of these, typos notwithstanding, and few other rows need be visited.
    """
    vectors = Space(corpus, _SPELLINGS).stored
    vectors.sort_indices()  # Features are numbered from the commonest.
    kept = vectors.indptr[1:][owners(vectors.indptr)] - np.arange(vectors.nnz) <= SKETCH_SIZE
    starts = starts_of(np.diff(vectors.indptr).clip(max=SKETCH_SIZE))
    return unit_rows(csr_array((vectors.data[kept], vectors.indices[kept], starts), vectors.shape))


def candidates(left: list[str], right: list[str], count: int, jobs: int | None = None) -> Pairs:
    """Up to `count` rows of `right` for each row of `left`."""
    vectors = sketches(corpus_of(left + right))
    return nearest(Index(vectors[len(left) :]), vectors[: len(left)], count, jobs=jobs)
