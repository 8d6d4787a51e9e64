"""The n-grams of rows of tokens: numbered once for counting, and found by their keys for scoring.

Each row is read as BEGIN, its tokens, END. A unigram's key is its token's hash.
"""

from typing import NamedTuple

import numpy as np

from insult.core.arrays import Array
from insult.core.hashing import HASH_START, hash_finish, hash_runs, hash_step
from insult.core.kernel import inline, kernel
from insult.core.keytable import number_keys, slot_of

# Even, so that no token's hash equals either.
BEGIN = np.uint64(0x9E3779B97F4A7C14)
END = np.uint64(0xC2B2AE3D27D4EB4E)


class Level(NamedTuple):
    """The distinct n-grams of one length."""

    keys: Array  # uint64[n-grams]
    prefixes: Array  # int32[n-grams], into the level below: all but the last token
    suffixes: Array  # int32[n-grams], into the level below: all but the first token
    occurrences: Array  # int32: the rows' n-grams in reading order, into keys
    starts: Array  # int64[rows + 1], into occurrences


class Ngrams(NamedTuple):
    levels: list[Level]  # unigrams first
    copies: Array  # int32[rows]: the same number for rows with the same tokens


@inline
def _extend(key: np.uint64, token: np.uint64) -> np.uint64:
    return hash_finish(hash_step(hash_step(HASH_START, key), token))


@kernel
def _lengthen(
    keys: Array, occurrences: Array, starts: Array, padded: Array, ends: Array
) -> tuple[Array, Array, Array, Array, Array]:
    """Extend each occurrence by its next token.

    Gives each longer one's key, prefix, suffix and whether it may recur, then the rows' starts.
    """
    counts = np.zeros(len(keys), np.uint8)
    for ngram in occurrences:
        counts[ngram] = min(counts[ngram] + 1, 2)
    longer = np.empty(len(occurrences), np.uint64)
    prefixes, suffixes = np.empty_like(occurrences), np.empty_like(occurrences)
    may_recur = np.empty(len(occurrences), np.bool_)
    longer_starts = np.zeros(len(starts), np.int64)
    count = 0
    for row in range(len(ends)):
        to_next_token = ends[row] - starts[row + 1] + 1
        for place in range(starts[row], starts[row + 1] - 1):
            prefix, suffix = occurrences[place], occurrences[place + 1]
            longer[count] = _extend(keys[prefix], padded[place + to_next_token])
            prefixes[count], suffixes[count] = prefix, suffix
            may_recur[count] = min(counts[prefix], counts[suffix]) > 1
            count += 1
        longer_starts[row + 1] = count
    return longer[:count], prefixes[:count], suffixes[:count], may_recur[:count], longer_starts


def _level_above(below: Level, padded: Array, ends: Array) -> Level:
    keys, prefixes, suffixes, may_recur, starts = _lengthen(
        below.keys, below.occurrences, below.starts, padded, ends
    )
    # Most long n-grams have a part that occurs only once, and need no look-up to be known as new.
    doubtful, new = np.flatnonzero(may_recur), np.flatnonzero(~may_recur)
    numbers, distinct = number_keys(keys[doubtful])
    occurrences = np.empty(len(keys), np.int32)
    occurrences[doubtful] = numbers
    occurrences[new] = np.arange(len(distinct), len(distinct) + len(new))
    examples = np.concatenate([np.empty(len(distinct), np.int64), new])
    examples[numbers] = doubtful
    return Level(keys[examples], prefixes[examples], suffixes[examples], occurrences, starts)


def number_ngrams(tokens: Array, starts: Array, order: int) -> Ngrams:
    """Number the n-grams up to `order` of uint64 `tokens`, which `starts` cuts into rows."""
    copies, _ = number_keys(hash_runs(tokens, starts))
    starts = starts + 2 * np.arange(len(starts))
    ends = starts[1:]
    is_token = np.ones(starts[-1], bool)
    is_token[starts[:-1]] = is_token[ends - 1] = False
    padded = np.empty(starts[-1], np.uint64)
    padded[is_token], padded[starts[:-1]], padded[ends - 1] = tokens, BEGIN, END

    occurrences, keys = number_keys(padded)
    empty_ngram = np.zeros(len(keys), np.int32)
    levels = [Level(keys, empty_ngram, empty_ngram, occurrences, starts)]
    while len(levels) < order:
        levels.append(_level_above(levels[-1], padded, ends))
    return Ngrams(levels, copies)


@kernel
def sum_weights(
    tokens: Array, starts: Array, slots: Array, numbers: Array, weights: Array, order: int
) -> Array:
    """float64[rows, order, width]: the summed float32[n-grams, width] `weights`, by length.

    `slots` and `numbers` are a KeyTable that holds every part of each n-gram that it holds.
    """
    longest = 0
    for row in range(len(starts) - 1):
        longest = max(longest, starts[row + 1] - starts[row] + 2)
    padded = np.empty(longest, np.uint64)
    keys = np.empty(longest, np.uint64)
    ends = np.empty(longest, np.int64)
    found = np.empty(longest, np.int32)
    sums = np.zeros((len(starts) - 1, order, weights.shape[1]))
    for row in range(len(sums)):
        count = starts[row + 1] - starts[row] + 2
        padded[0], padded[count - 1] = BEGIN, END
        for place in range(1, count - 1):
            padded[place] = tokens[starts[row] + place - 1]
        for place in range(count):
            keys[place], ends[place] = padded[place], place
        # A length at a time, so that no look-up waits for another's cache miss.
        for level in range(order):
            hits = 0
            for place in range(count):
                found[hits] = numbers[slot_of(slots, keys[place])]
                keys[hits], ends[hits] = keys[place], ends[place]
                hits += found[hits] >= 0
            for column in range(weights.shape[1]):
                total = 0.0
                for hit in range(hits):
                    total += weights[found[hit], column]
                sums[row, level, column] = total
            # A longer n-gram can be in the table only where two neighbours both were.
            count = 0
            for hit in range(1, hits):
                end = ends[hit]
                adjacent = ends[hit - 1] + 1 == end
                keys[count], ends[count] = _extend(keys[hit - 1], padded[end]), end
                count += adjacent
    return sums
