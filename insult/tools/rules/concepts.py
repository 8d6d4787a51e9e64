"""Concepts of EL as trees, and the worlds of individuals in which they are true or false."""

from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import NamedTuple

import numpy as np
from scipy import sparse

from insult.core.arrays import Array, owners, take_runs

Place = tuple[int, ...]  # a node of a concept: which link to follow at each level


class Concept(NamedTuple):
    """The intersection of some classes and of `∃role.filler` for each link. With neither, ⊤."""

    classes: tuple[int, ...] = ()
    links: tuple[tuple[int, "Concept"], ...] = ()

    @property
    def length(self) -> int:
        """The number of symbols that it is written with."""
        parts = [1] * len(self.classes) + [2 + filler.length for _, filler in self.links]
        return sum(parts) + len(parts) - 1 if parts else 1

    def refined(self, place: Place, extra: "Concept") -> "Concept":
        """Intersect the node at `place` with `extra`. Parts are sorted, so equal trees are ==."""
        if not place:
            classes, links = {*self.classes, *extra.classes}, {*self.links, *extra.links}
        else:
            role, filler = old = self.links[place[0]]
            classes = set(self.classes)
            links = {*self.links} - {old} | {(role, filler.refined(place[1:], extra))}
        return Concept(tuple(sorted(classes)), tuple(sorted(links)))

    def shortened(self) -> Iterator["Concept"]:
        """Each concept that lacks one class or link of this one."""
        for dropped in self.classes:
            yield self._replace(classes=tuple(kept for kept in self.classes if kept != dropped))
        for link in self.links:
            rest = self._replace(links=tuple(kept for kept in self.links if kept != link))
            yield rest
            for filler in link[1].shortened():
                yield rest.refined((), Concept(links=((link[0], filler),)))


TOP = Concept()


class World:
    """Numbered individuals with their classes and roles. What is not stated is false."""

    def __init__(
        self, size: int, classes: Sequence[tuple[str, Array]], roles: Sequence[tuple[str, Array]]
    ) -> None:
        """Each class has an array of members, and each role an int[pairs, 2] array."""
        self.size = size
        self.class_names = [name for name, _ in classes]
        self.role_names = [name for name, _ in roles]
        self._members = [np.sort(members) for _, members in classes]
        self._pairs = [pairs[np.argsort(pairs[:, 0])].T.copy() for _, pairs in roles]

    def holds(self, concept: Concept, among: Array) -> Array:
        """bool[len(among)]: whether each of these individuals belongs to the concept."""
        holds = np.ones(len(among), bool)
        for number in concept.classes:
            members = self._members[number]
            holds &= members.searchsorted(among) < members.searchsorted(among, "right")
        for link in concept.links:
            left = np.flatnonzero(holds)
            holds[:] = False
            holds[left[self.witnesses(link, among[left])[0]]] = True
        return holds

    def witnesses(self, link: tuple[int, Concept], among: Array) -> tuple[Array, Array]:
        """Each pair that makes a link true: a position in `among`, and the individual reached."""
        sources, targets = self._pairs[link[0]]
        bounds = np.stack([sources.searchsorted(among), sources.searchsorted(among, "right")], 1)
        pairs, starts = take_runs(bounds.ravel(), 2 * np.arange(len(among)))
        # Test each individual once, or a hub would multiply the work at every level.
        reached, back = np.unique(targets[pairs], return_inverse=True)
        fits = self.holds(link[1], reached)[back]
        return owners(starts)[fits], targets[pairs][fits]

    def refinements(
        self, concept: Concept, among: Array
    ) -> Iterator[tuple[Place, sparse.csr_array]]:
        """Test every one-step refinement at once, on individuals that belong to the concept.

        For each node, bool[len(among), steps]: who still belongs with that `step` added there.
        """
        yield (), self._steps[0][among]
        for branch, link in enumerate(concept.links):
            positions, targets = self.witnesses(link, among)
            reached, columns = np.unique(targets, return_inverse=True)
            edges = _matrix(positions, columns, (len(among), len(reached)))
            for place, survivors in self.refinements(link[1], reached):
                yield (branch, *place), edges @ survivors

    def step(self, number: int) -> Concept:
        """One of the things that a refinement can add: A, ∃r.⊤ or ∃r.A."""
        role, named = divmod(int(self._steps[1][number]), len(self._members) + 1)
        filler = Concept((named - 1,)) if named else TOP
        return Concept(links=((role - 1, filler),)) if role else filler

    @cached_property
    def _steps(self) -> tuple[sparse.csr_array, Array]:
        """bool[individuals, steps], and each step's role and class as one code."""
        members = [np.arange(self.size), *self._members]  # ⊤ comes first
        named = np.repeat(np.arange(len(members)), [len(each) for each in members])
        classes = _matrix(np.concatenate(members), named, (self.size, len(members)))
        blocks = [classes.tocoo()]
        for sources, targets in self._pairs:
            blocks.append((_matrix(sources, targets, (self.size, self.size)) @ classes).tocoo())
        steps = sparse.hstack(blocks, format="csr")
        codes = np.flatnonzero(np.bincount(steps.indices))[1:]
        return steps[:, codes], codes

    def write(self, concept: Concept) -> str:
        """The concept in the usual notation."""
        parts = [self.class_names[number] for number in concept.classes]
        for role, filler in concept.links:
            compound = len(filler.classes) + len(filler.links) > 1
            inner = f"({self.write(filler)})" if compound else self.write(filler)
            parts.append(f"∃{self.role_names[role]}.{inner}")
        return " ⊓ ".join(parts) or "⊤"


def _matrix(rows: Array, columns: Array, shape: tuple[int, int]) -> sparse.csr_array:
    return sparse.csr_array((np.ones(len(rows), bool), (rows, columns)), shape=shape)
