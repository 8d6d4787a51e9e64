"""Interpolated Kneser-Ney estimation for two classes and every order, from one set of counts.

    p(word | context) = (count - discount) / the context's total
                        + backoff(context) * p(word | the context less its first word)

A level counts occurrences when it is a model's HIGHEST, and distinct preceding words when it is a
LOWER one. With both roles estimated for each level, every order's model is a choice among them.
"""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from insult.core.arrays import Array
from insult.core.kernel import kernel
from insult.models.ngrams import BEGIN, END, Level, Ngrams

LOWER, HIGHEST = ROLES = (0, 1)
NEGATIVE, POSITIVE = CLASSES = (0, 1)
# For counts of 0, 1, 2 and more, when there is too little text to estimate them. As in KenLM.
FALLBACK_DISCOUNTS = np.array([0, 0.5, 1, 1.5])


class Estimate(NamedTuple):
    """The kept n-grams of one length. Logarithms are natural."""

    keys: Array  # uint64[n-grams], sorted so that their order tells nothing of the text
    prefixes: Array  # int32[n-grams], into the level below
    suffixes: Array
    log_probabilities: Array  # [ROLES, CLASSES, n-grams]
    log_backoffs: Array  # [the role of the level above, CLASSES, n-grams]


@kernel
def _count(
    occurrences: Array, starts: Array, size: int, classes: Array, is_copy: Array
) -> tuple[Array, Array]:
    """Each n-gram's int32[CLASSES, size] count, and the number of different rows that hold it."""
    counts = np.zeros((len(CLASSES), size), np.int32)
    spread = np.zeros(size, np.int32)
    last_row = np.full(size, -1, np.int32)
    for row in range(len(classes)):
        side = classes[row]
        if side >= 0:
            for place in range(starts[row], starts[row + 1]):
                ngram = occurrences[place]
                counts[side, ngram] += 1
                if not is_copy[row]:
                    spread[ngram] += last_row[ngram] != row
                    last_row[ngram] = row
    return counts, spread


@kernel
def _continuations(counts: Array, counts_above: Array, suffixes_above: Array) -> Array:
    """How many distinct words precede each n-gram. One that opens a row keeps its own count."""
    preceded = np.zeros(len(counts), np.int32)
    for ngram in range(len(counts_above)):
        preceded[suffixes_above[ngram]] += counts_above[ngram] > 0
    for ngram in range(len(counts)):
        preceded[ngram] += counts[ngram] * (preceded[ngram] == 0)
    return preceded


@kernel
def _tally(counts: Array, prefixes: Array, contexts: int) -> tuple[Array, Array]:
    """Each context's total count, and how many n-grams have each count from 1 to 4."""
    totals = np.zeros(contexts, np.int32)
    ones = twos = threes = fours = 0
    for ngram in range(len(counts)):
        count = counts[ngram]
        totals[prefixes[ngram]] += count
        ones += count == 1
        twos += count == 2
        threes += count == 3
        fours += count == 4
    return totals, np.array([ones, twos, threes, fours])


def _discounts(counts_of_counts: Array, fixed: float | None) -> Array:
    """What is taken from a count of 0, 1, 2 and more: Chen and Goodman's estimate, unless fixed."""
    if fixed is not None:
        return np.array([0, fixed, fixed, fixed])
    if not counts_of_counts[:3].all():
        return FALLBACK_DISCOUNTS
    ones, twos = counts_of_counts[:2]
    count = np.arange(1, 4)
    ratios = counts_of_counts[1:] / counts_of_counts[:-1]
    discounts = count - (count + 1) * ratios * ones / (ones + 2 * twos)
    # A discount of about 0 would leave nothing for unseen words.
    return np.append(0, discounts) if discounts.min() > 1e-3 else FALLBACK_DISCOUNTS


def _count_levels(ngrams: Ngrams, classes: Array, min_rows: int) -> Iterator[tuple[Array, Array]]:
    """For each level, its counts and the numbers of the n-grams to keep."""
    known = np.flatnonzero(classes >= 0)
    is_copy = np.ones(len(classes), bool)
    is_copy[known[np.unique(ngrams.copies[known], return_index=True)[1]]] = False
    for level in ngrams.levels:
        counts, spread = _count(level.occurrences, level.starts, len(level.keys), classes, is_copy)
        keep = spread >= min_rows
        if level is ngrams.levels[0]:
            keep |= (level.keys == BEGIN) | (level.keys == END)
            counts[:, level.keys == BEGIN] = 0  # It is given, never predicted.
        kept = np.flatnonzero(keep)
        yield counts, kept[np.argsort(level.keys[kept])]


def _renumber(kept: Array, size: int, numbers: Array) -> Array:
    places = np.empty(size, np.int32)
    places[kept] = np.arange(len(kept))
    return places[numbers]


def _unfilled(keys: Array, prefixes: Array, suffixes: Array) -> Estimate:
    return Estimate(keys, prefixes, suffixes, *np.zeros((2, len(ROLES), len(CLASSES), len(keys))))


def estimate(
    ngrams: Ngrams, classes: Array, min_rows: int, discount: float | None
) -> list[Estimate]:
    """Levels 0 and up, given each row's int8 class, or -1 to ignore the row.

    Level 0 is the empty n-gram, with the uniform distribution over the words that either class
    keeps and one unknown word. An n-gram found in under `min_rows` different rows is left out, and
    its whole count goes to its context's back-off, so every distribution still sums to 1.
    """
    counted = _count_levels(ngrams, classes, min_rows)
    counts, kept = next(counted)
    kept_below, size_below = np.zeros(1, np.int64), 1
    estimates = [_unfilled(np.zeros(1, np.uint64), *np.zeros((2, 1), np.int32))]
    estimates[0].log_probabilities[:] = -np.log(
        len(kept)
    )  # BEGIN's place goes to the unknown word.
    levels_above: list[Level | None] = [*ngrams.levels[1:], None]
    for level, above in zip(ngrams.levels, levels_above, strict=True):
        counts_above, kept_above = next(counted, (counts, kept))
        below = estimates[-1]
        links = np.stack([level.prefixes[kept], level.suffixes[kept]])
        current = _unfilled(level.keys[kept], *_renumber(kept_below, size_below, links))
        for side in CLASSES:
            by_role = {HIGHEST: counts[side]}
            if above is not None:
                by_role[LOWER] = _continuations(counts[side], counts_above[side], above.suffixes)
            shorter = np.exp(below.log_probabilities[LOWER, side])[current.suffixes]
            for role, count in by_role.items():
                totals, counts_of_counts = _tally(count, level.prefixes, size_below)
                count = count[kept]
                discounted = count - _discounts(counts_of_counts, discount)[np.minimum(count, 3)]
                shares = discounted / np.maximum(totals[kept_below], 1)[current.prefixes]
                backoffs = 1 - np.bincount(current.prefixes, shares, len(kept_below))
                below.log_backoffs[role, side] = np.log(backoffs)
                current.log_probabilities[role, side] = np.log(
                    shares + backoffs[current.prefixes] * shorter
                )
        estimates.append(current)
        kept_below, size_below = kept, len(level.keys)
        counts, kept = counts_above, kept_above
    return estimates
