"""Scores of many linear models that share an extractor, from one look-up of each feature."""

from collections.abc import Sequence
from typing import Literal

import numpy as np

from insult.core.arrays import Array, Arrays
from insult.core.kernel import AHEAD, kernel, prefetch
from insult.core.lanes import LANES, add_product, alternating, roomy, store
from insult.features.occurrences import Occurrences
from insult.models.solver import NO_VALUES

# What a feature adds to a row: once if present, 1 + log(count), or once for each occurrence.
Counting = Literal["presence", "damped", "additive"]


@kernel
def sum_runs(table: Array, numbers: Array, starts: Array, values: Array) -> Array:
    """float32[runs, models, 2]: each run's dot product and squared norm.

    table: float32[features, models, 2], each feature's coefficient and squared weight. Its memory
    must go on for `LANES` items after it, as the result's does.
    """
    runs, width = len(starts) - 1, np.uint64(2 * table.shape[1])
    flat = np.empty(runs * 2 * table.shape[1] + LANES, np.float32)
    last, zero = np.uint64(len(numbers) - 1), np.float32(0)
    for run in range(runs):
        # The last lanes may spill into the next run's sums, which are written later.
        for lane in range(np.uint64(0), width, np.uint64(LANES)):
            sums = alternating(zero, zero)
            for position in range(np.uint64(starts[run]), np.uint64(starts[run + 1])):
                prefetch(table, numbers[min(position + AHEAD, last)])
                value = values[position] if len(values) else np.float32(1)
                factors = alternating(value, value * value)
                sums = add_product(sums, factors, table, numbers[position] * width + lane)
            store(flat, np.uint64(run) * width + lane, sums)
    return flat[: len(flat) - LANES].reshape(runs, table.shape[1], 2)


@kernel
def finish_rows(sums: Array, row_starts: Array, terms: Array, places: Array, out: Array) -> None:
    """Write each row's score, and the highest score of any of its runs, to out[columns, rows].

    terms: float32[models, 2], the bias and the norm's floor.
    places: int64[models, 2], the two columns to write; -1 if the second is not wanted.
    """
    for model in range(sums.shape[1]):
        bias, floor = terms[model, 0], terms[model, 1]
        for row in range(len(row_starts) - 1):
            dot = norm = np.float32(0)
            highest = np.float32(-np.inf)
            for run in range(np.uint64(row_starts[row]), np.uint64(row_starts[row + 1])):
                dot += sums[run, model, 0]
                norm += sums[run, model, 1]
                highest = max(highest, sums[run, model, 0] / np.sqrt(floor + sums[run, model, 1]))
            out[places[model, 0], row] = bias + dot / np.sqrt(floor + norm)
            if places[model, 1] >= 0:
                out[places[model, 1], row] = bias + highest


def matrix_of(found: Occurrences, counting: Counting) -> tuple[Array, Array, Array]:
    """Rows by features, as (numbers, starts, values)."""
    numbers, starts, counts = found.counts()
    if counting == "additive":
        return numbers, starts, counts
    return numbers, starts, found.damped_counts() if counting == "damped" else NO_VALUES


class WeightTable:
    """The fitted models of one family that count features alike, for all their targets."""

    def __init__(self, counting: Counting, fitted: Sequence[Arrays], places: Array) -> None:
        self.counting = counting
        self.places = places
        self.terms = np.concatenate([arrays["terms"] for arrays in fitted]).astype(np.float32)
        coefficients = np.concatenate([arrays["coefficients"] for arrays in fitted])
        weights = np.concatenate([arrays["weights"] for arrays in fitted])
        if not coefficients.shape == weights.shape or self.terms.shape != places.shape:
            raise ValueError("a linear model's arrays differ in size")
        self.table = roomy((*weights.shape[::-1], 2))
        self.table[:, :, 0] = coefficients.T
        self.table[:, :, 1] = np.square(weights.T, dtype=np.float32)

    def write_scores(self, found: Occurrences, out: Array) -> None:
        corpus = found.corpus
        if self.counting == "additive":
            sums = sum_runs(self.table, found.numbers, found.starts, NO_VALUES)
            if found.per_word:
                words = corpus.token_words.view(np.uint32)
                sums = sum_runs(sums, words, corpus.sentence_starts, NO_VALUES)
            row_starts = corpus.row_starts
        else:
            sums = sum_runs(self.table, *matrix_of(found, self.counting))
            row_starts = np.arange(len(corpus) + 1)
        finish_rows(sums, row_starts, self.terms, self.places, out)
