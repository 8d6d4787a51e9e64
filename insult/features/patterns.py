"""Features that are a few tokens in a fixed arrangement: n-grams, subsequences, dependencies."""

from abc import abstractmethod
from functools import cache
from typing import ClassVar, Literal, NamedTuple

import numpy as np

from insult.core.arrays import Array
from insult.core.hashing import hash_strings
from insult.core.kernel import kernel
from insult.features.base import Features, SparseExtractor
from insult.text.corpus import Corpus

Layer = Literal["word", "stem", "shape", "written", "tag", "relation"]


class Slot(NamedTuple):
    """One token of a pattern: `offset` tokens to the right, then `hops` heads up the tree."""

    layer: str
    offset: int = 0
    hops: int = 0


class Pattern(NamedTuple):
    """Patterns that differ only in their offsets give the same features."""

    slots: tuple[Slot, ...]
    ordered: bool = True


@kernel
def sum_patterns(
    values: Array, sentence_starts: Array, shapes: Array, factors: Array
) -> tuple[Array, Array]:
    """A weighted sum of token values for each placement of each pattern inside a sentence.

    values: uint64[sources, tokens]. shapes: int64[patterns, slots, 2], each slot's source and
    offset, padded with offset -1. factors: uint64[patterns, slots].
    The values are random 64-bit numbers, so a sum with random odd factors is itself a good hash,
    and one with equal factors ignores order.
    """
    patterns, slots = factors.shape
    sentences = len(sentence_starts) - 1
    reach = np.zeros(patterns, np.int64)
    for pattern in range(patterns):
        for slot in range(slots):
            reach[pattern] = max(reach[pattern], shapes[pattern, slot, 1])
    starts = np.zeros(sentences + 1, np.int64)
    for sentence in range(sentences):
        length = sentence_starts[sentence + 1] - sentence_starts[sentence]
        total = starts[sentence]
        for pattern in range(patterns):
            total += max(length - reach[pattern], 0)
        starts[sentence + 1] = total
    sums = np.zeros(starts[sentences], np.uint64)
    for sentence in range(sentences):
        first, written = sentence_starts[sentence], np.uint64(starts[sentence])
        for pattern in range(patterns):
            placements = np.uint64(max(sentence_starts[sentence + 1] - first - reach[pattern], 0))
            for slot in range(slots):
                if shapes[pattern, slot, 1] < 0:
                    break
                # Unsigned indices spare numba's check for negative ones, so the loop vectorises.
                source = np.uint64(shapes[pattern, slot, 0])
                token = np.uint64(first + shapes[pattern, slot, 1])
                factor = factors[pattern, slot]
                for step in range(placements):
                    sums[written + step] += factor * values[source, token + step]
            written += placements
    return sums, starts


class _Plan(NamedTuple):
    """An extractor's patterns in the form that the kernel takes."""

    patterns: list[Pattern]
    sources: list[tuple[str, int]]  # layer and hops
    shapes: Array
    factors: Array
    filler: np.uint64


@cache
def _plan(extractor: "PatternExtractor") -> _Plan:
    patterns = extractor.patterns()
    sources = sorted({(slot.layer, slot.hops) for pattern in patterns for slot in pattern.slots})
    width = max(len(pattern.slots) for pattern in patterns)
    shapes = np.full((len(patterns), width, 2), -1, np.int64)
    factors = np.zeros((len(patterns), width), np.uint64)
    for number, (slots, ordered) in enumerate(patterns):
        kind = " ".join(f"{slot.layer}^{slot.hops}" for slot in slots)
        places = [f"{kind} {place if ordered else 'any'}" for place in range(len(slots))]
        factors[number, : len(slots)] = hash_strings(places)
        shapes[number, : len(slots)] = [(sources.index((s.layer, s.hops)), s.offset) for s in slots]
    return _Plan(patterns, sources, shapes, factors, hash_strings([extractor.filler])[0])


def _ancestors(corpus: Corpus, hops: int) -> Array:
    """For each token, the one `hops` heads above it, or -1 past the root."""
    tokens = np.arange(len(corpus.token_words))
    for _ in range(hops):
        assert corpus.syntax is not None
        tokens = np.where(tokens < 0, -1, corpus.syntax.heads[tokens])
    return tokens


class PatternExtractor(SparseExtractor):
    # The name of what stands where there is no token: above a root, or at a sentence's edge.
    filler: ClassVar[str] = "ROOT"

    @abstractmethod
    def patterns(self) -> list[Pattern]: ...

    def arrange(self, corpus: Corpus, values: Array, filler: np.uint64) -> tuple[Array, Array]:
        """The uint64[sources, tokens] values that patterns slide over, and sentences' offsets."""
        return values, corpus.sentence_starts

    def layers(self) -> set[str]:
        sources = _plan(self).sources
        return {layer for layer, _ in sources} | {"head" for _, hops in sources if hops}

    def extract(self, corpus: Corpus) -> Features:
        plan = _plan(self)
        layers = [
            np.append(corpus.layer(layer), plan.filler)[_ancestors(corpus, hops)]
            if hops
            else corpus.layer(layer)
            for layer, hops in plan.sources
        ]
        values = layers[0][None] if len(layers) == 1 else np.stack(layers)
        arranged = self.arrange(corpus, values, plan.filler)
        return Features(*sum_patterns(*arranged, plan.shapes, plan.factors))

    def sources(self, corpus: Corpus) -> Array:
        # The kernel that hashes also finds the tokens: give it token numbers, one slot at a time.
        plan = _plan(self)
        tokens = np.stack([_ancestors(corpus, hops) + 1 for _, hops in plan.sources])
        picks = np.eye(plan.factors.shape[1], dtype=np.uint64)[:, None]
        return np.stack([self._sum(corpus, tokens, 0, pick) for pick in picks]) - 1

    def names(self, corpus: Corpus, occurrences: Array) -> list[str]:
        plan = _plan(self)
        ones = np.ones((len(plan.sources), len(corpus.token_words)), np.int64)
        numbering = np.zeros_like(plan.factors)
        numbering[:, 0] = np.arange(len(plan.patterns))
        numbers = self._sum(corpus, ones, 1, numbering)[occurrences]
        spelt = {layer: corpus.spell(layer) for layer, _ in plan.sources}
        names = []
        for number, tokens in zip(numbers, self.sources(corpus).T[occurrences], strict=True):
            slots, ordered = plan.patterns[number]
            parts = [
                spelt[slot.layer][0][spelt[slot.layer][1][token]] if token >= 0 else self.filler
                for slot, token in zip(slots, tokens, strict=False)
            ]
            names.append(" ".join(parts if ordered else sorted(parts)))
        return names

    def _sum(self, corpus: Corpus, values: Array, filler: int, factors: Array) -> Array:
        plan = _plan(self)
        arranged = self.arrange(corpus, values.view(np.uint64), np.uint64(filler))
        factors = np.broadcast_to(factors, plan.factors.shape).copy()
        return sum_patterns(*arranged, plan.shapes, factors)[0].view(np.int64)
