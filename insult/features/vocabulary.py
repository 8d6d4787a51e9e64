"""A perfect hash from a model's feature keys to their numbers: one probe, and no branch.

Keys fall into small buckets, and each bucket has a pilot: a number found by trial that sends its
keys to slots of their own. A slot holds its key's number and 35 bits of the key, so an unknown
feature is taken for a known one about once in 30 billion look-ups.
"""

from typing import NamedTuple

import numpy as np

from insult.core.arrays import Array
from insult.core.errors import InsultError
from insult.core.kernel import inline, kernel

NUMBER_BITS = np.uint64(28)
MAX_FEATURES = 1 << int(NUMBER_BITS)
_KEYS_PER_BUCKET = 3
_PILOTS = 1 << 16
_BLOCK = 1024
_MIX, _STEP = np.uint64(0xD6E8FEB86659FD93), np.uint64(0x9E3779B97F4A7C15)
_HALF = np.uint64(32)


@inline
def _scaled(key: np.uint64, count: int) -> np.uint64:
    """A place below `count`, from all of the key's bits."""
    return (((key * _MIX) >> _HALF) * np.uint64(count)) >> _HALF


@inline
def _slot(key: np.uint64, pilot: int, count: int) -> np.uint64:
    return _scaled(key ^ (np.uint64(pilot + 1) * _STEP), count)


@kernel
def _by_bucket(keys: Array, buckets: int) -> tuple[Array, Array, Array]:
    """The keys and their numbers with each bucket's together, largest first, and its size."""
    sizes, largest = np.zeros(buckets, np.uint32), 0
    for key in keys:
        sizes[_scaled(key, buckets)] += 1
    for size in sizes:
        largest = max(largest, int(size))
    firsts = np.zeros(largest + 2, np.int64)  # where the buckets of each size begin
    for size in sizes:
        firsts[size] += size
    smaller = 0
    for members in range(len(firsts)):
        smaller += firsts[members]
        firsts[members] = len(keys) - smaller
    places = np.empty(buckets, np.uint32)
    for index, size in enumerate(sizes):
        places[index] = firsts[size]
        firsts[size] += size
    ordered, numbers = np.empty(len(keys), np.uint64), np.empty(len(keys), np.uint32)
    for number in range(len(keys)):
        bucket = _scaled(keys[number], buckets)
        ordered[places[bucket]], numbers[places[bucket]] = keys[number], number
        places[bucket] += 1
    return ordered, numbers, sizes


@kernel
def _place(keys: Array, numbers: Array, sizes: Array, pilots: Array, entries: Array) -> bool:
    """Fill the zeroed `pilots` and `entries`, given `_by_bucket`. False if keys repeat."""
    taken, count = np.zeros(len(entries), np.uint8), len(entries)
    first = np.uint64(0)
    while first < len(keys):
        bucket = _scaled(keys[first], len(pilots))
        members = range(first, first + sizes[bucket])
        for pilot in range(_PILOTS):
            clashes = 0
            for member in members:
                clashes += taken[_slot(keys[member], pilot, count)]
                taken[_slot(keys[member], pilot, count)] += 1
            if not clashes:
                break
            for member in members:
                taken[_slot(keys[member], pilot, count)] -= 1
        else:
            return False
        pilots[bucket] = pilot
        for member in members:
            entries[_slot(keys[member], pilot, count)] = (
                keys[member] << NUMBER_BITS | numbers[member]
            )
        first += sizes[bucket]
    return True


@kernel
def _keep_known(pilots: Array, entries: Array, keys: Array, starts: Array) -> tuple[Array, Array]:
    numbers = np.empty(len(keys) + 1, np.uint32)
    known_starts = np.zeros(len(starts), np.int64)
    found, counts = np.empty(_BLOCK, np.uint64), np.empty(_BLOCK, np.uint64)
    count, run = np.uint64(0), 0
    while run < len(starts) and starts[run] == 0:
        run += 1
    # Short loops that ignore the runs keep many loads from memory in flight at once.
    for begin in range(0, len(keys), _BLOCK):
        first, size = np.uint64(begin), np.uint64(min(_BLOCK, len(keys) - begin))
        for place in range(size):
            key = keys[first + place]
            found[place] = _slot(key, pilots[_scaled(key, len(pilots))], len(entries))
        for place in range(size):
            found[place] = entries[found[place]] ^ (keys[first + place] << NUMBER_BITS)
        for place in range(size):
            # Always written and sometimes kept, since a branch here could not be predicted.
            numbers[count] = found[place]
            count += np.uint64(found[place] < np.uint64(MAX_FEATURES))
            counts[place] = count
        while run < len(starts) and starts[run] <= begin + _BLOCK:
            known_starts[run] = counts[starts[run] - begin - 1]
            run += 1
    return numbers[:count], known_starts


class Vocabulary(NamedTuple):
    pilots: Array  # uint16[buckets]
    entries: Array  # uint64[slots]: a key's low bits above its number
    size: int

    @classmethod
    def of(cls, keys: Array) -> "Vocabulary":
        """Number distinct `keys` by their position."""
        if len(keys) > MAX_FEATURES:
            raise InsultError(f"A model may have {MAX_FEATURES:,} features. Raise `min_df`.")
        pilots = np.zeros(len(keys) // _KEYS_PER_BUCKET + 1, np.uint16)
        entries = np.zeros(len(keys) * 3 // 2 + 64, np.uint64)
        if not _place(*_by_bucket(keys, len(pilots)), pilots, entries):
            raise ValueError("a vocabulary's keys are not distinct hashes")
        return cls(pilots, entries, len(keys))

    def keep_known(self, keys: Array, starts: Array) -> tuple[Array, Array]:
        """The numbers of the keys that it holds, as uint32, and their runs' new offsets."""
        return _keep_known(self.pilots, self.entries, keys, starts)
