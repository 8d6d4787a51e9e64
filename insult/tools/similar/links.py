"""Rows' neighbours in a graph of links, as 0/1 vectors whose products count those in common."""

from collections.abc import Sequence

import numpy as np
from scipy.sparse import csr_array

from insult.core.arrays import starts_of


class Graph:
    """Each cell lists, between semicolons, the names of what its row is linked to.

    Where the stored rows have `names` themselves, a link to one of them counts from both ends.
    """

    def __init__(self, cells: Sequence[str], names: Sequence[str] = ()) -> None:
        neighbours = [_linked(cell) for cell in cells]
        row_of = {name.strip(): row for row, name in enumerate(names) if name.strip()}
        for name, row in row_of.items():
            for other in _linked(cells[row]) & row_of.keys():
                neighbours[row_of[other]].add(name)
        for name, row in row_of.items():
            neighbours[row].discard(name)  # Or a link to a row would be evidence for itself.
        self._numbers = {name: n for n, name in enumerate(set().union(*neighbours))}
        self.stored = self._vectors(neighbours)

    def vectors(self, cells: Sequence[str]) -> csr_array:
        return self._vectors([_linked(cell) for cell in cells])

    def _vectors(self, neighbours: list[set[str]]) -> csr_array:
        known = [[self._numbers[n] for n in names if n in self._numbers] for names in neighbours]
        numbers = np.array([number for row in known for number in row], np.int64)
        starts = starts_of(np.array(list(map(len, known)), np.int64))
        ones = np.ones(len(numbers), np.float32)
        return csr_array((ones, numbers, starts), (len(known), len(self._numbers)))


def _linked(cell: str) -> set[str]:
    return {name.strip() for name in cell.split(";")} - {""}
