"""Logistic regression on what is known about a row: its other columns, and an RDF graph."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from datetime import UTC, datetime
from functools import partial
from pathlib import Path
from typing import NamedTuple, Self

import numpy as np

from insult.core.arrays import Array, Arrays, owners, take_runs
from insult.core.errors import InsultError
from insult.core.keytable import KeyTable
from insult.core.options import check_range
from insult.features.context import (
    DATE,
    Fact,
    Facts,
    Subjects,
    category_facts,
    column_facts,
    number_facts,
    spelling,
    time_facts,
)
from insult.models.base import BaseModel, Scorer, Targets
from insult.models.solver import fit_logistic_dense
from insult.tables.graph import read_graph
from insult.text.corpus import Corpus

# A feature is a key and four terms. `p` and `p=o` use none of them, `p<=l` only the limit, and a
# scaled number all four: it is clipped to the range from `lowest` to `limit`.
TERMS = ("limit", "lowest", "mean", "deviation")


class Prepared(NamedTuple):
    facts: Facts
    subjects: Subjects | None
    rows: int


@dataclass(frozen=True)
class Context(BaseModel):
    numbers: tuple[str, ...] = ()
    categories: tuple[str, ...] = ()
    times: tuple[str, ...] = ()
    time_format: str | None = None
    graph: str | None = None  # an RDF file, which scoring never reads
    subject: str | None = None  # the column that names each row's subject in it
    prefix: str = ""  # what that column's values lack of a full IRI
    depth: int = 2
    thresholds: int = 9  # per number, at evenly spaced quantiles
    scaled: bool = True  # whether numbers also go in as numbers
    min_support: float = 0.05
    max_support: float = 0.95
    C: float = 0.1

    def __post_init__(self) -> None:
        listed = [*self.numbers, *self.categories, *self.times]
        if (self.graph is None) != (self.subject is None):
            raise InsultError(
                "graph and subject go together: a file, and the column to join it by."
            )
        if not self.input_columns():
            raise InsultError("Name the columns to use under numbers, categories or times.")
        if len(set(listed)) < len(listed):
            raise InsultError(f"The column {max(listed, key=listed.count)!r} is listed twice.")
        check_range("depth", self.depth, 1, 2)
        check_range("thresholds", self.thresholds, 0, 100)
        check_range("min_support", self.min_support, 0, 1)
        check_range("max_support", self.max_support, self.min_support, 1)
        check_range("C", self.C, 1e-6, 1e4)

    def input_columns(self) -> list[str]:
        joined = [] if self.subject is None else [self.subject]
        return list(dict.fromkeys([*self.numbers, *self.categories, *self.times, *joined]))

    def columns(self) -> list[str]:
        names = [*self.numbers, *self.categories, *self.times]
        if len(names) > 4:
            names[3:] = [f"{len(names) - 3} more"]
        return [
            "context: " + ", ".join(names + ([f"graph of {self.subject}"] if self.graph else []))
        ]

    def prepare(self, corpus: Corpus) -> Prepared:
        subjects = Subjects.of(read_graph(Path(self.graph)), self.depth) if self.graph else None
        facts = self._facts(corpus, subjects)
        if subjects and not len(subjects.facts(iris := self._iris(corpus)).rows):
            raise InsultError(
                f"No row's {self.subject!r} is in {self.graph}: one is {iris[0][:200]!r}. "
                "If the column holds only the ends of IRIs, give their beginning as `prefix`."
            )
        return Prepared(facts, subjects, len(corpus))

    def shared_arrays(self, prepared: Prepared) -> Arrays:
        return prepared.subjects.arrays if prepared.subjects else {}

    def _iris(self, corpus: Corpus) -> list[str]:
        return [self.prefix + spelling(cell) for cell in corpus.columns[str(self.subject)]]

    def _facts(self, corpus: Corpus, subjects: Subjects | None) -> Facts:
        for name in self.input_columns():
            if name not in corpus.columns or len(corpus.columns[name]) != len(corpus):
                raise InsultError(
                    f"The model needs the column {name!r}, with a value for each text."
                )
        kinds: list[tuple[tuple[str, ...], Callable[[str], list[Fact]]]] = [
            (self.numbers, number_facts),
            (self.categories, category_facts),
            (self.times, partial(time_facts, form=self.time_format)),
        ]
        parts = [column_facts(n, corpus.columns[n], read) for names, read in kinds for n in names]
        return Facts.joined([*parts, subjects.facts(self._iris(corpus))] if subjects else parts)

    def fit(self, prepared: Prepared, targets: Targets, seed: int) -> Arrays:
        from scipy import sparse

        labelled = np.isfinite(targets.values).sum(axis=0) > 0
        features = self._choose_features(prepared.facts, labelled)
        width = len(features["keys"])
        rows, numbers, values = _activations(prepared.facts, features)
        matrix = sparse.csr_array((values, (rows, numbers)), shape=(prepared.rows, width))
        weights, biases = np.zeros((len(targets.values), width)), np.zeros(len(targets.values))
        for target in range(len(biases) if width else 0):
            known = targets.known(target)
            chosen = matrix[known]
            weights[target], biases[target] = fit_logistic_dense(
                chosen.toarray() if 5 * chosen.nnz > len(known) * width else chosen,
                targets.values[target, known],
                targets.weights[target, known],
                self.C,
            )
        return {**features, "weights": weights, "biases": biases}

    def _choose_features(self, facts: Facts, known: Array) -> Arrays:
        """The features with enough support among the known rows, in the order of their keys."""
        seen = known[facts.rows]
        keys, values = facts.keys[seen], facts.values[seen]
        order = np.argsort(keys, kind="stable")
        keys, starts, counts = np.unique(keys[order], return_index=True, return_counts=True)
        values = values[order]
        fewest, most = self.min_support * known.sum(), self.max_support * known.sum()
        levels = np.arange(1, self.thresholds + 1) / (self.thresholds + 1)
        chosen, terms = [], []
        for number in np.flatnonzero(counts >= fewest):
            sample = np.sort(values[starts[number] :][: counts[number]])
            if np.isnan(sample[0]):
                found = [(np.nan, 0.0, 0.0, 0.0)] if len(sample) <= most else []
            else:
                limits = np.unique(sample[(levels * len(sample)).astype(int)])
                support = sample.searchsorted(limits, "right")
                # A limit that every value meets says no more than `p` does.
                useful = (fewest <= support) & (support <= most) & (support < len(sample))
                found = [(limit, 0.0, 0.0, 0.0) for limit in limits[useful]]
                if self.scaled and sample[0] < sample[-1]:
                    found.append((sample[-1], sample[0], sample.mean(), sample.std()))
            chosen += [number] * len(found)
            terms += found
        return {"keys": keys[chosen], "terms": np.array(terms).reshape(-1, len(TERMS))}

    def score_rows(self, prepared: Prepared, fitted: Arrays, rows: Array) -> Array:
        return _logits(prepared.facts, fitted, prepared.rows)[None][:, :, rows]

    def top_features(
        self, prepared: Prepared, fitted: Arrays, target: int, count: int
    ) -> list[tuple[str, float]]:
        """Coefficients from the highest down, of the features that these rows can put a name to."""
        names, keys = prepared.facts.names, fitted["keys"].tolist()
        weights = fitted["weights"][target]
        top = [i for i in np.argsort(-weights, kind="stable") if keys[i] in names][:count]
        return [(_name(names[keys[i]], fitted["terms"][i]), float(weights[i])) for i in top]

    @classmethod
    def scorer(cls, models: Sequence[Self], shared: Arrays, fitted: Sequence[Arrays]) -> Scorer:
        subjects = Subjects(shared) if models[0].graph else None

        def score(corpus: Corpus) -> Array:
            facts = models[0]._facts(corpus, subjects)
            return np.stack([_logits(facts, arrays, len(corpus)) for arrays in fitted])

        return score


def _activations(facts: Facts, features: Arrays) -> tuple[Array, Array, Array]:
    """The non-zero entries of the feature matrix: their rows, features and values."""
    keys, firsts = np.unique(features["keys"], return_index=True)
    found = KeyTable.of(keys).find(facts.keys)
    used = np.flatnonzero(found >= 0)
    numbers, starts = take_runs(np.append(firsts, len(features["keys"])), found[used])
    sources = used[owners(starts)]
    limit, lowest, mean, deviation = features["terms"].T
    given = facts.values[sources]
    values = 1.0 - (given > limit[numbers])  # never true of a flag's NaN
    at = np.flatnonzero((deviation > 0)[numbers])
    own = numbers[at]
    values[at] = (given[at].clip(lowest[own], limit[own]) - mean[own]) / deviation[own]
    kept = np.flatnonzero(values)
    return facts.rows[sources[kept]], numbers[kept], values[kept]


def _logits(facts: Facts, fitted: Arrays, count: int) -> Array:
    """float32[targets, rows]."""
    rows, numbers, values = _activations(facts, fitted)
    sums = [np.bincount(rows, values * weights[numbers], count) for weights in fitted["weights"]]
    return (np.stack(sums) + fitted["biases"][:, None]).astype(np.float32)


def _name(fact: str, terms: Array) -> str:
    limit, _, _, deviation = terms
    if np.isnan(limit):
        return fact
    if deviation:
        return fact.removesuffix("<=") + " (scaled)"
    if fact.endswith(DATE):
        return f"{fact}{datetime.fromtimestamp(limit, UTC):%Y-%m-%d %H:%M}"
    return f"{fact}{limit:.10g}"
