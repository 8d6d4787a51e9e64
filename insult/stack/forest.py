"""Regression trees as flat arrays, so that scoring needs no scikit-learn."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np

from insult.core.arrays import Array, starts_of
from insult.core.kernel import kernel

BLOCK = 128


@kernel
def walk_trees(
    roots: Array,
    depths: Array,
    splits: Array,
    thresholds: Array,
    children: Array,
    values: Array,
    columns: Array,
) -> Array:
    """float64[rows]: the mean leaf value, for float32[columns, rows] inputs.

    A block of rows takes each step together, with no branch: a leaf is its own child.
    """
    rows = columns.shape[1]
    totals = np.zeros(rows)
    nodes = np.empty(BLOCK, np.uint32)
    for begin in range(0, rows, BLOCK):
        first, size = np.uint64(begin), np.uint64(min(BLOCK, rows - begin))
        for tree in range(len(roots)):
            for row in range(size):
                nodes[row] = roots[tree]
            for _ in range(depths[tree]):
                for row in range(size):
                    node = nodes[row]
                    right = columns[splits[node], first + row] > thresholds[node]
                    nodes[row] = children[node, np.uint8(right)]
            for row in range(size):
                totals[first + row] += values[nodes[row]]
        for row in range(size):
            totals[first + row] /= max(len(roots), 1)
    return totals


class Forest(NamedTuple):
    roots: Array  # uint32[trees]
    depths: Array  # int32[trees]
    splits: Array  # uint32[nodes]: the column that a node tests
    thresholds: Array  # float32[nodes]
    children: Array  # uint32[nodes, 2]
    values: Array  # float32[nodes]

    @classmethod
    def of(cls, trees: Sequence[Any]) -> "Forest":
        """From the `tree_` attributes of fitted scikit-learn regressors."""
        starts = starts_of(np.array([tree.node_count for tree in trees], np.int64))

        def joined(attribute: str) -> Array:
            return np.concatenate([[], *(getattr(tree, attribute).ravel() for tree in trees)])

        children = np.stack([joined("children_left"), joined("children_right")], axis=1)
        offsets, nodes = np.repeat(starts[:-1], np.diff(starts)), np.arange(starts[-1])
        children = np.where(children < 0, nodes[:, None], children + offsets[:, None])
        # Rounded down, so that float32 inputs fall on the same side as of the float64 threshold.
        exact = joined("threshold")
        rounded = exact.astype(np.float32)
        return cls(
            starts[:-1].astype(np.uint32),
            np.array([tree.max_depth for tree in trees], np.int32),
            joined("feature").clip(0).astype(np.uint32),
            np.where(rounded > exact, np.nextafter(rounded, np.float32(-np.inf)), rounded),
            children.astype(np.uint32),
            joined("value").astype(np.float32),
        )

    def part(self, number: int, parts: int) -> "Forest":
        """One of several equal runs of the trees."""
        size = len(self.roots) // parts
        chosen = slice(number * size, (number + 1) * size)
        return self._replace(roots=self.roots[chosen], depths=self.depths[chosen])

    def predict(self, columns: Array) -> Array:
        return walk_trees(*self, columns)

    def fits(self, columns: int) -> bool:
        """Whether every index is in range, which the kernel takes on trust."""
        nodes, trees = len(self.values), len(self.roots)
        shapes = [array.shape for array in self]
        return bool(
            shapes == [(trees,), (trees,), (nodes,), (nodes,), (nodes, 2), (nodes,)]
            and self.roots.dtype == self.splits.dtype == self.children.dtype == np.uint32
            and (self.roots < nodes).all()
            and (self.depths <= nodes).all()
            and (self.children < nodes).all()
            and (self.splits < columns).all()
        )
