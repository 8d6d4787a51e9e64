"""Clusters of texts that are copies, or nearly copies, of each other."""

import numpy as np
from rapidfuzz import process
from rapidfuzz.distance import Indel
from scipy.sparse import coo_array
from scipy.sparse.csgraph import connected_components

from insult.core.arrays import Array
from insult.core.options import check_range
from insult.stack.folds import fingerprints
from insult.text.corpus import Corpus
from insult.tools.matching.candidates import corpus_of, sketches
from insult.tools.similar.search import Index, Pairs, nearest

CANDIDATES = 10
LONGEST_ALIGNED = 10_000  # Aligning takes time in the square of the length.


def clusters(texts: list[str], threshold: float = 0.85, jobs: int | None = None) -> Array:
    """For each text, the number of the first row of its cluster. An empty text stays alone."""
    check_range("--threshold", threshold, 0.5, 1)
    corpus = corpus_of(texts)
    prints = fingerprints(corpus)
    originals = np.where(prints == 0, np.arange(len(texts)), _first_with_same(prints))
    distinct = np.flatnonzero(originals == np.arange(len(texts)))
    groups = _join_near_copies(corpus, distinct, threshold, jobs)
    return _first_with_same(groups[np.searchsorted(distinct, originals)])


def _first_with_same(values: Array) -> Array:
    _, firsts, numbers = np.unique(values, return_index=True, return_inverse=True)
    return firsts[numbers]


def _join_near_copies(corpus: Corpus, rows: Array, threshold: float, jobs: int | None) -> Array:
    vectors = sketches(corpus)[rows]
    index, spellings = Index(vectors), _spellings(corpus, rows)
    groups = asking = np.arange(len(rows))
    # In a big campaign, a row's candidates may all be one variant. So a row that has just joined
    # a cluster asks again, for rows outside it.
    while len(asking):
        found = nearest(index, vectors[asking], CANDIDATES, (groups[asking], groups), jobs=jobs)
        found = found._replace(left=asking[found.left])
        near = _likeness(spellings, found, threshold, jobs) >= threshold
        left, right = found.left[near], found.right[near]
        edges = coo_array((np.ones(len(left)), (groups[left], groups[right])), (len(rows),) * 2)
        groups = connected_components(edges, directed=False)[1].astype(np.int64)[groups]
        asking = np.unique(left)
    return groups


def _spellings(corpus: Corpus, rows: Array) -> tuple[Array, Array]:
    """Each row's cleaned words with no punctuation or mentions: as they come, and sorted."""
    words = np.array(corpus.words.plain.tolist(), object)
    # Replies to the same ten people would otherwise align, whatever they go on to say.
    wordlike = corpus.words.classes[:, :3].any(axis=1) & (words != "<user>")
    starts = corpus.row_token_starts
    as_written, in_order = np.empty((2, len(rows)), object)
    for place, row in enumerate(rows):
        tokens = corpus.token_words[starts[row] : starts[row + 1]]
        kept = (words[tokens[wordlike[tokens]]].tolist()) or words[tokens].tolist()
        as_written[place], in_order[place] = " ".join(kept), " ".join(sorted(kept))
    return as_written, in_order


def _likeness(
    spellings: tuple[Array, Array], pairs: Pairs, least: float, jobs: int | None
) -> Array:
    """The share of two texts' characters that align, or for very long ones their cosine."""
    lengths = np.fromiter(map(len, spellings[0]), np.int64)
    short = np.minimum(lengths[pairs.left], lengths[pairs.right]) <= LONGEST_ALIGNED
    likeness = np.where(short, 0.0, pairs.scores)
    for texts in spellings:
        aligned = process.cpdist(
            texts[pairs.left[short]],
            texts[pairs.right[short]],
            scorer=Indel.normalized_similarity,
            score_cutoff=least,
            dtype=np.float64,
            workers=jobs or -1,
        )
        likeness[short] = np.maximum(likeness[short], aligned)
    return likeness
