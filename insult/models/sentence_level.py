"""Any base model, trained on sentences, that scores a comment by its highest sentence."""

from collections.abc import Hashable, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple, Self

import numpy as np

from insult.core.arrays import Array, Arrays, owners, take_runs
from insult.models.base import BaseModel, Scorer, Targets
from insult.text.corpus import Corpus

MIN_POSITIVES = 20


class Prepared(NamedTuple):
    row_starts: Array
    inner: Any


def sentence_targets(row_starts: Array, targets: Targets) -> Targets:
    """A negative row's sentences are all negative; a positive row tells only if it has just one."""
    rows = owners(row_starts)
    values = targets.values.take(rows, axis=1)
    values[(values > 0.5) & (np.diff(row_starts)[rows] > 1)] = np.nan
    return Targets(values, targets.weights.take(rows, axis=1))


def _highest(scores: Array, row_starts: Array) -> Array:
    return np.maximum.reduceat(scores, row_starts[:-1], axis=-1)


@dataclass(frozen=True)
class HighestSentence:
    inner: Scorer

    def __call__(self, corpus: Corpus) -> Array:
        return _highest(self.inner(corpus.by_sentence()), corpus.row_starts)


@dataclass(frozen=True)
class SentenceLevel(BaseModel):
    inner: BaseModel

    @property
    def is_slow(self) -> bool:  # type: ignore[override]
        return self.inner.is_slow

    def columns(self) -> list[str]:
        return [f"{name}, sentence level" for name in self.inner.columns()]

    def family(self) -> Hashable:
        return SentenceLevel, self.inner.family()

    def layers(self) -> set[str]:
        return self.inner.layers()

    def obstacle(self, corpus: Corpus, targets: Targets) -> str | None:
        targets = sentence_targets(corpus.row_starts, targets)
        if (targets.values > 0.5).sum(axis=1).max() < MIN_POSITIVES:
            return f"fewer than {MIN_POSITIVES} positive rows are a single sentence"
        return self.inner.obstacle(corpus.by_sentence(), targets)

    def prepare(self, corpus: Corpus) -> Prepared:
        return Prepared(corpus.row_starts, self.inner.prepare(corpus.by_sentence()))

    def shared_arrays(self, prepared: Prepared) -> Arrays:
        return self.inner.shared_arrays(prepared.inner)

    def fit(self, prepared: Prepared, targets: Targets, seed: int) -> Arrays:
        return self.inner.fit(prepared.inner, sentence_targets(prepared.row_starts, targets), seed)

    def score_rows(self, prepared: Prepared, fitted: Arrays, rows: Array) -> Array:
        sentences, starts = take_runs(prepared.row_starts, rows)
        return _highest(self.inner.score_rows(prepared.inner, fitted, sentences), starts)

    def top_features(
        self, prepared: Prepared, fitted: Arrays, target: int, count: int
    ) -> list[tuple[str, float]]:
        listing = getattr(self.inner, "top_features", None)
        return listing(prepared.inner, fitted, target, count) if listing else []

    @classmethod
    def scorer(cls, models: Sequence[Self], shared: Arrays, fitted: Sequence[Arrays]) -> Scorer:
        inner = [model.inner for model in models]
        return HighestSentence(inner[0].scorer(inner, shared, fitted))
