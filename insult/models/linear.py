"""Logistic and ranking models over one extractor's weighted, length-normalised features."""

from collections.abc import Hashable, Sequence
from dataclasses import dataclass
from typing import NamedTuple, Self

import numpy as np

from insult.core.arrays import Array, Arrays
from insult.core.errors import InsultError
from insult.core.keytable import KeyTable
from insult.core.options import check_range
from insult.features.base import SparseExtractor
from insult.features.occurrences import Occurrences, frequent_keys
from insult.features.vocabulary import Vocabulary
from insult.features.weighting import COUNTING, Frequencies, Weighting, feature_weights
from insult.models.base import BaseModel, Targets
from insult.models.linear_scoring import Counting, WeightTable, matrix_of
from insult.models.solver import count_frequencies, fit_logistic_sparse
from insult.text.corpus import Corpus


class Prepared(NamedTuple):
    keys: Array  # every feature that could pass a fold's own vocabulary cut
    found: Occurrences


@dataclass(frozen=True)
class Logistic(BaseModel):
    features: SparseExtractor
    weighting: Weighting = "tfidf"
    C: float = 4.0
    min_df: int = 2
    max_df: float = 1.0
    additive: bool = False
    whole: bool = True  # without it, an additive model gives only its highest sentence's score
    smoothing: float = 10.0

    def __post_init__(self) -> None:
        if not isinstance(self.features, SparseExtractor):
            raise InsultError(f"{self.features.describe()} is dense: it takes `learner: direct`.")
        if not (self.whole or self.additive):
            raise InsultError("`whole: false` leaves the highest sentence, so needs `additive`.")
        check_range("C", self.C, 1e-6, 1e4)
        check_range("min_df", self.min_df, 1, 10**9)
        check_range("max_df", self.max_df, 0, 1)
        check_range("smoothing", self.smoothing, 0, 1e4)

    @property
    def counting(self) -> Counting:
        if self.additive:
            return "additive"
        return "damped" if self.weighting in COUNTING else "presence"

    def describe(self) -> str:
        return f"{self.features.describe()}, {self.weighting.replace('_', ' ')}"

    def columns(self) -> list[str]:
        name = self.describe()
        return [name] * self.whole + [f"{name}, highest sentence"] * self.additive

    def family(self) -> Hashable:
        return Logistic, self.features, self.min_df

    def layers(self) -> set[str]:
        return self.features.layers()

    def prepare(self, corpus: Corpus) -> Prepared:
        features = self.features.extract(corpus)
        keys = frequent_keys(corpus, features, self.min_df)
        found = Occurrences(corpus, features, Vocabulary.of(keys))
        del features  # the largest array of all, when there are many rows
        found.counts()
        return Prepared(keys, found)

    def shared_arrays(self, prepared: Prepared) -> Arrays:
        return {"keys": prepared.keys}

    def fit(self, prepared: Prepared, targets: Targets, seed: int) -> Arrays:
        fits = [self._fit_one(prepared.found, targets, t, seed) for t in range(len(targets.values))]
        coefficients, weights, terms = map(np.stack, zip(*fits, strict=True))
        return {"coefficients": coefficients, "weights": weights, "terms": terms}

    def _fit_one(
        self, found: Occurrences, targets: Targets, target: int, seed: int
    ) -> tuple[Array, Array, Array]:
        rows, labels = targets.known(target), targets.values[target]
        matrix = matrix_of(found, self.counting)
        positive, negative = count_frequencies(*matrix[:2], rows, labels, found.size).T
        positives = float(labels[rows].sum(dtype=np.float64))
        seen = Frequencies(positive, negative, positives, len(rows) - positives)
        weights = feature_weights(self.weighting, seen, self.min_df, self.max_df)
        # Rows are normalised, so only ratios matter. Half precision is what the file keeps.
        weights /= weights.max(initial=1e-30)
        uses = (positive + negative) * (weights > 0)
        floor = 1e-8 + self.smoothing * (uses * weights * weights).sum() / max(uses.sum(), 1)
        weights = weights.astype(np.float16)
        examples, outcomes, importances = self.examples(rows, labels, targets.weights[target], seed)
        coefficients, bias = fit_logistic_sparse(
            *(matrix, weights, examples, outcomes, self.C * importances),
            additive=self.additive,
            floor=floor,
            seed=seed,
        )
        return coefficients.astype(np.float16), weights, np.array([bias, floor], np.float32)

    def examples(
        self, rows: Array, labels: Array, weights: Array, seed: int
    ) -> tuple[Array, Array, Array]:
        """What the solver learns from: the examples, their labels and their weights."""
        return rows[:, None], labels[rows], weights[rows]

    def score_rows(self, prepared: Prepared, fitted: Arrays, rows: Array) -> Array:
        return LinearFamily([self], [fitted]).score(prepared.found)[:, :, rows]

    def top_features(
        self, prepared: Prepared, fitted: Arrays, target: int, count: int
    ) -> list[tuple[str, float]]:
        """Of the features in the prepared corpus, those that most raise a score, with coefficients.

        For a corpus other than the training one, `fitted` must hold the shared arrays too.
        """
        corpus = prepared.found.corpus
        coefficients = fitted["coefficients"][target].astype(np.float32)
        vocabulary = KeyTable.of(fitted.get("keys", prepared.keys))
        numbers = vocabulary.find(self.features.extract(corpus).keys)
        # One occurrence of each feature. Unknown ones, numbered -1, fall in a spare last place.
        occurrences = np.full(len(coefficients) + 1, -1)
        occurrences[numbers] = np.arange(len(numbers))
        present = np.flatnonzero((occurrences[:-1] >= 0) & (coefficients > 0))
        top = present[np.argsort(-coefficients[present], kind="stable")[:count]]
        names = self.features.names(corpus, occurrences[top])
        return list(zip(names, coefficients[top].tolist(), strict=True))

    @classmethod
    def scorer(
        cls, models: Sequence[Self], shared: Arrays, fitted: Sequence[Arrays]
    ) -> "LinearScorer":
        return LinearScorer(models[0].features, shared["keys"], LinearFamily(models, fitted))


@dataclass(frozen=True)
class Ranking(Logistic):
    """Logistic regression on the differences between sampled positive and negative rows."""

    C: float = 0.5
    pairs: int = 10_000

    def __post_init__(self) -> None:
        super().__post_init__()
        check_range("pairs", self.pairs, 1, 10**8)

    def describe(self) -> str:
        return f"{super().describe()}, ranking"

    def examples(
        self, rows: Array, labels: Array, weights: Array, seed: int
    ) -> tuple[Array, Array, Array]:
        # With no bias, a pair's two orders have the same loss, so one stands for both.
        sides = [labels[rows] * weights[rows], (1 - labels[rows]) * weights[rows]]
        if not all(side.any() for side in sides):
            return np.empty((0, 2), np.int64), np.empty(0), np.empty(0)
        random = np.random.default_rng(seed)
        chances = [side / side.sum(dtype=np.float64) for side in map(np.float64, sides)]
        pairs = np.stack([random.choice(rows, self.pairs, p=chance) for chance in chances], axis=1)
        return pairs, np.ones(self.pairs), np.ones(self.pairs)


class LinearFamily:
    """Fitted models over one vocabulary, gathered into a table for each way of counting."""

    def __init__(self, models: Sequence[Logistic], fitted: Sequence[Arrays]) -> None:
        self.targets = len(fitted[0]["terms"])
        self.columns = 0
        gathered: dict[Counting, tuple[list[Arrays], list[tuple[int, int]]]] = {}
        for model, arrays in zip(models, fitted, strict=True):
            members, places = gathered.setdefault(model.counting, ([], []))
            members.append(arrays)
            for place in range(self.columns * self.targets, (self.columns + 1) * self.targets):
                # With one column, the highest sentence's score is written over the whole row's.
                places.append((place, place + self.targets * model.whole if model.additive else -1))
            self.columns += len(model.columns())
        self.tables = [
            WeightTable(counting, members, np.array(places))
            for counting, (members, places) in gathered.items()
        ]

    def score(self, found: Occurrences) -> Array:
        rows = len(found.corpus)
        out = np.empty((self.columns * self.targets, rows), np.float32)
        for table in self.tables:
            table.write_scores(found, out)
        return out.reshape(self.columns, self.targets, rows)


class LinearScorer:
    def __init__(self, extractor: SparseExtractor, keys: Array, family: LinearFamily) -> None:
        if any(len(table.table) != len(keys) for table in family.tables):
            raise ValueError("a linear model does not match its vocabulary")
        self.extractor = extractor
        self.vocabulary = Vocabulary.of(keys)
        self.family = family

    def __call__(self, corpus: Corpus) -> Array:
        features = self.extractor.extract(corpus)
        return self.family.score(Occurrences(corpus, features, self.vocabulary))
