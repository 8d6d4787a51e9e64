"""Seeded, stratified folds that no copy of a comment, and no group, leaks across."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from insult.core.arrays import Array
from insult.core.errors import InsultError
from insult.core.hashing import HASH_START, hash_finish, hash_step
from insult.core.kernel import kernel
from insult.stack.config import FoldSettings
from insult.stack.dataset import Dataset
from insult.text.corpus import Corpus

LATEST_SHARE = 0.2


class Fold(NamedTuple):
    training: Array  # bool[rows]
    held_out: Array  # row numbers


@kernel
def _hash_rows(values: Array, wordlike: Array, row_starts: Array) -> Array:
    prints = np.zeros(len(row_starts) - 1, np.uint64)
    for row in range(len(prints)):
        words = everything = HASH_START
        for token in range(row_starts[row], row_starts[row + 1]):
            everything = hash_step(everything, values[token])
            if wordlike[token]:
                words = hash_step(words, values[token])
        if row_starts[row] < row_starts[row + 1]:
            prints[row] = hash_finish(everything if words == HASH_START else words)
    return prints


def fingerprints(corpus: Corpus) -> Array:
    """uint64[rows]: equal for copies, whatever their case, spacing or punctuation; 0 if empty."""
    wordlike = np.take(corpus.words.classes[:, :3].any(axis=1), corpus.token_words)
    return _hash_rows(corpus.layer("word"), wordlike, corpus.row_token_starts)


def copies_of(prints: Array, originals: Array) -> Array:
    """bool[rows]: which fingerprints are among `originals`. Empty texts have nothing to leak."""
    return np.isin(prints, originals) & (prints != 0)


@kernel
def _deal(group_starts: Array, strata: Array, shares: Array, count: int) -> Array:
    """Give each group in turn to the fold that holds least of the strata in it."""
    loads = np.zeros((count, len(shares)))
    folds = np.empty(len(strata), np.int64)
    for group in range(len(group_starts) - 1):
        best, least = 0, np.inf
        for fold in range(count):
            load = 0.0
            for row in range(group_starts[group], group_starts[group + 1]):
                load += loads[fold, strata[row]] * shares[strata[row]]
            if load < least:
                best, least = fold, load
        for row in range(group_starts[group], group_starts[group + 1]):
            folds[row] = best
            loads[best, strata[row]] += shares[strata[row]]
    return folds


def assign_folds(values: Array, groups: Array, count: int, seed: int | Sequence[int]) -> Array:
    """Each row's fold, given float[targets, rows] labels and a group number for each row."""
    # A row's stratum is the rarest of the outcomes (a target, and yes or no) that it has.
    outcomes = np.concatenate([values > 0.5, values <= 0.5])
    rarest_first = np.argsort(outcomes.sum(axis=1), kind="stable")
    strata = outcomes[rarest_first].argmax(axis=0)
    _, groups, sizes = np.unique(groups, return_inverse=True, return_counts=True)
    shuffled = np.random.default_rng(seed).permutation(len(sizes))
    order = np.lexsort((shuffled[groups], -sizes[groups]))
    starts = np.flatnonzero(np.diff(groups[order], prepend=-1, append=-1))
    folds = np.empty(len(groups), np.int64)
    folds[order] = _deal(starts, strata[order], 1 / np.bincount(strata).clip(1), count)
    return folds


def check_enough_rows(dataset: Dataset, count: int) -> None:
    for name, values in zip(dataset.target_names, dataset.values[:, dataset.judged], strict=True):
        positives, negatives = int((values > 0.5).sum()), int((values <= 0.5).sum())
        if min(positives, negatives) < count:
            raise InsultError(
                f"The label {name!r} has {positives:,} positive and {negatives:,} negative rows, "
                f"but {count} folds need at least {count} of each. Add rows, correct any mistyped "
                "labels, or lower folds.count with --set."
            )


def make_folds(dataset: Dataset, prints: Array, settings: FoldSettings, seed: int) -> list[Fold]:
    """`count` folds for each repeat. Each judged row is held out once in a repeat."""
    rows = np.flatnonzero(dataset.judged)
    groups = dataset.groups
    if groups is None:
        groups = np.where(prints == 0, np.arange(len(prints), dtype=np.uint64) * 2, prints)
    folds = []
    for repeat in range(settings.repeats):
        assigned = assign_folds(
            dataset.values[:, rows], groups[rows], settings.count, (seed, repeat)
        )
        for number in range(settings.count):
            folds.append(fold_without(rows[assigned == number], prints, groups))
    for fold in folds:
        _check_fold(dataset, fold, settings.count)
    return folds


def fold_without(held_out: Array, prints: Array, groups: Array | None = None) -> Fold:
    """Train on every row but these, their copies and the rest of their groups."""
    training = ~copies_of(prints, prints[held_out])
    training[held_out] = False
    if groups is not None:
        training &= ~np.isin(groups, groups[held_out])
    return Fold(training, held_out)


def _check_fold(dataset: Dataset, fold: Fold, count: int) -> None:
    values = dataset.values[:, fold.training & dataset.judged]
    for name, labels in zip(dataset.target_names, values, strict=True):
        if not (len(fold.held_out) and (labels > 0.5).any() and (labels <= 0.5).any()):
            units = "different texts" if dataset.groups is None else "groups"
            raise InsultError(
                f"The label {name!r} has too few {units} in one of its classes to fill {count} "
                "folds. Add rows, or lower folds.count with --set."
            )


def latest_fold(dataset: Dataset, prints: Array) -> Fold:
    """Hold out the latest fifth of the dated rows. Undated ones might be later, so go unused."""
    assert dataset.times is not None
    times = dataset.times[dataset.judged & ~np.isnan(dataset.times)]
    cut = np.quantile(times, 1 - LATEST_SHARE, method="higher") if len(times) else np.nan
    if not (times < cut).any():
        raise InsultError(
            "The time column has too few different dates to hold out the latest fifth."
        )
    fold = fold_without(np.flatnonzero(dataset.judged & (dataset.times >= cut)), prints)
    return Fold(fold.training & (dataset.times < cut), fold.held_out)
