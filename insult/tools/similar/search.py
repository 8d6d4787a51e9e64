"""Exact top-k search by dot product, a few queries at a time so that memory stays bounded."""

from typing import NamedTuple

import numpy as np
from joblib import Parallel, delayed

from insult.core.arrays import Array
from insult.core.kernel import kernel
from insult.tools.similar.vectors import Vectors

QUERIES_PER_TASK = 512
SPARSE_BLOCK = 1 << 18  # Scores held at once by a thread: few enough to stay in its cache,
DENSE_BLOCK = 1 << 23  # or enough for a matrix product to run at full speed.
DENSE_SHARE = 0.125  # A feature in more rows than this is quicker to add as a whole column.
STRIDE = 128


class Pairs(NamedTuple):
    """Row numbers of queries and of stored rows, by query and then from the best score down."""

    left: Array
    right: Array
    scores: Array


@kernel
def _add_products(
    query_starts: Array,
    features: Array,
    weights: Array,
    postings: tuple[Array, Array, Array],
    column_of: Array,
    columns: Array,
    scores: Array,
) -> None:
    """Add to float32[queries, stored] `scores`, reading a feature's column if it has one."""
    starts, rows, values = postings
    for query in range(len(scores)):
        sums = scores[query]
        for place in range(query_starts[query], query_starts[query + 1]):
            feature, weight = features[place], weights[place]
            if column_of[feature] >= 0:
                column = columns[column_of[feature]]
                for row in range(len(sums)):
                    sums[row] += weight * column[row]
            else:
                for entry in range(np.uint64(starts[feature]), np.uint64(starts[feature + 1])):
                    sums[rows[entry]] += weight * values[entry]


@kernel
def _keep_best(scores: Array, own: Array, groups: Array, rows: Array, best: Array) -> None:
    """Fill `rows` and the zeroed `best`, both [queries, k], from rows outside a query's group."""
    last = rows.shape[1] - 1
    for query in range(len(scores)):
        for begin in range(0, scores.shape[1], STRIDE):
            # Nearly every stretch holds nothing better, which a vectorised count finds out quickly.
            stretch, floor, better = scores[query, begin : begin + STRIDE], best[query, last], 0
            for step in range(len(stretch)):
                better += stretch[step] > floor
            for step in range(len(stretch) if better else 0):
                score, place = stretch[step], last
                if score > best[query, last] and groups[begin + step] != own[query]:
                    while place > 0 and best[query, place - 1] < score:
                        best[query, place] = best[query, place - 1]
                        rows[query, place] = rows[query, place - 1]
                        place -= 1
                    best[query, place], rows[query, place] = score, begin + step


class Index:
    """Stored vectors, laid out by feature."""

    def __init__(self, stored: Vectors) -> None:
        self.size = stored.shape[0]
        self.dense = isinstance(stored, np.ndarray)
        if self.dense:
            self._columns = stored.T
            return
        by_feature = stored.tocsc()
        starts, rows = by_feature.indptr.astype(np.int64), by_feature.indices.astype(np.uint32)
        self._postings = starts, rows, by_feature.data
        common = np.diff(starts) > DENSE_SHARE * self.size
        self._column_of = np.where(common, common.cumsum() - 1, -1)
        self._columns = by_feature[:, common].T.toarray(order="C")

    def products(self, queries: Vectors, begin: int, end: int) -> Array:
        """float32[end - begin, stored]: the dot products of some of the queries."""
        if self.dense:
            return queries[begin:end] @ self._columns
        starts = queries.indptr[begin : end + 1].astype(np.int64)
        held = slice(starts[0], starts[-1])
        block = starts - starts[0], queries.indices[held].astype(np.int64), queries.data[held]
        scores = np.zeros((end - begin, self.size), np.float32)
        _add_products(*block, self._postings, self._column_of, self._columns, scores)
        return scores


def weighted(cosines: Array, common_neighbours: Array) -> Array:
    """Each common neighbour closes part of the gap between a cosine and 1."""
    return cosines + (1 - cosines) * (common_neighbours / (common_neighbours + 2))


def nearest(
    index: Index,
    queries: Vectors,
    count: int,
    groups: tuple[Array, Array] | None = None,
    links: tuple[Index, Vectors] | None = None,
    jobs: int | None = None,
) -> Pairs:
    """Up to `count` stored rows for each query, with scores above 0. Ties go to the earlier row.

    groups: a number for each query and each stored row; equal numbers are never paired.
    links: another index and other queries, whose products count common neighbours.
    """
    total = queries.shape[0]
    own, others = groups or (np.full(total, -1), np.arange(index.size))
    rows = np.zeros((total, max(min(count, index.size), 1)), np.int64)
    best = np.zeros(rows.shape, np.float32)
    block = 1 + (DENSE_BLOCK if index.dense else SPARSE_BLOCK) // max(index.size, 1)

    def search(first: int, last: int) -> None:
        for begin in range(first, last, block):
            end = min(begin + block, last)
            scores = index.products(queries, begin, end)
            if links:
                scores = weighted(scores, links[0].products(links[1], begin, end))
            _keep_best(scores, own[begin:end], others, rows[begin:end], best[begin:end])

    Parallel(jobs or -1, require="sharedmem")(
        delayed(search)(first, min(first + QUERIES_PER_TASK, total))
        for first in range(0, total, QUERIES_PER_TASK)
    )
    found = best > 1e-6
    return Pairs(found.nonzero()[0], rows[found], best[found])
