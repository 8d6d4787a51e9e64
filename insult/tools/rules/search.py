"""A beam search from ⊤ down to the concept that best separates positives from negatives."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from insult.core.arrays import Array
from insult.core.options import check_range
from insult.tools.rules.concepts import TOP, Concept, World


class _Candidate(NamedTuple):
    concept: Concept
    score: float
    covered: Array  # positions among the examples, sorted

    def rank(self) -> tuple[float, int, Concept]:
        return -self.score, self.concept.length, self.concept


@dataclass(frozen=True)
class Search:
    steps: int = 6  # refinements in a row
    beam: int = 10  # concepts kept after each
    beta: float = 1.0  # of the F-score: below 1, precision counts for more than recall
    penalty: float = 0.0  # taken off that score for each symbol

    def __post_init__(self) -> None:
        check_range("steps", self.steps, 1, 50)
        check_range("beam", self.beam, 1, 1000)

    def learn(self, world: World, examples: Array, positive: Array) -> Concept:
        """The concept with the highest F-score found, and of those the shortest."""
        total = int(positive.sum())

        def measure(concept: Concept) -> _Candidate:
            covered = np.flatnonzero(world.holds(concept, examples))
            score = self._score(positive[covered].sum(), len(covered), total)
            return self._candidate(concept, score, covered)

        best = measure(TOP)
        beam, seen = [best], {best.covered.tobytes()}
        for _ in range(self.steps):
            found = [
                child
                for parent in beam
                for child in self._children(world, parent, examples, positive, best.score)
            ]
            if not found:
                break
            found.sort(key=_Candidate.rank)
            best = min(best, found[0], key=_Candidate.rank)
            if best.score == 1:
                break
            beam = self._choose(found, seen)
        # Later steps can make an earlier one needless.
        while True:
            shorter = min([best, *map(measure, best.concept.shortened())], key=_Candidate.rank)
            if shorter is best:
                return best.concept
            best = shorter

    def _candidate(self, concept: Concept, score: Array, covered: Array) -> _Candidate:
        return _Candidate(concept, float(score) - self.penalty * concept.length, covered)

    def _score(self, hits: Array, covered: Array | int, positives: int) -> Array:
        return hits / (positives + (covered - positives) / (1 + self.beta**2))

    def _children(
        self, world: World, parent: _Candidate, examples: Array, positive: Array, to_beat: float
    ) -> Iterator[_Candidate]:
        """The best few refinements at each node."""
        total, labels = int(positive.sum()), positive[parent.covered].astype(np.int64)
        for place, survivors in world.refinements(parent.concept, examples[parent.covered]):
            hits = labels @ survivors
            # Refining only ever loses examples: at best, all the negatives and no positive.
            steps = np.flatnonzero(hits)
            steps = steps[self._score(hits[steps], hits[steps], total) >= to_beat]
            survivors = survivors[:, steps].tocsc()
            scores = self._score(hits[steps], np.diff(survivors.indptr), total)
            for column in np.argsort(-scores, kind="stable")[: 2 * self.beam]:
                concept = parent.concept.refined(place, world.step(steps[column]))
                if concept != parent.concept:
                    kept = survivors.indices[
                        survivors.indptr[column] : survivors.indptr[column + 1]
                    ]
                    yield self._candidate(concept, scores[column], parent.covered[kept])

    def _choose(self, ranked: list[_Candidate], seen: set[bytes]) -> list[_Candidate]:
        """The best that cover a new set of examples, and a few that only open a way down."""
        fresh: list[_Candidate] = []
        level: dict[Concept, _Candidate] = {}
        for candidate in ranked:
            if candidate.covered.tobytes() not in seen:
                seen.add(candidate.covered.tobytes())
                fresh.append(candidate)
                if len(fresh) == self.beam:
                    break
            elif len(level) < self.beam // 2:
                level.setdefault(_outline(candidate.concept), candidate)
        return [*fresh, *level.values()]


def _outline(concept: Concept) -> Concept:
    """A concept's roles without its classes."""
    return Concept(
        links=tuple(sorted({(role, _outline(filler)) for role, filler in concept.links}))
    )
