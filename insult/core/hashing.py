"""Strings as flat arrays, and their 64-bit hashes. Saved models depend on these exact values."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from insult.core.arrays import Array, starts_of
from insult.core.kernel import inline, kernel

HASH_START = np.uint64(0xCBF29CE484222325)


@inline
def hash_step(state: np.uint64, value: int | np.integer) -> np.uint64:
    """Add one code point, or any other integer, to a running hash (FNV-1a)."""
    return (state ^ np.uint64(value)) * np.uint64(0x100000001B3)


@inline
def hash_finish(state: np.uint64) -> np.uint64:
    """Spread a running hash over all 64 bits. Never 0, which marks an empty slot in a table."""
    state = (state ^ (state >> np.uint64(32))) * np.uint64(0xD6E8FEB86659FD93)
    return (state ^ (state >> np.uint64(32))) | np.uint64(1)


@inline
def hash_span(chars: Array, begin: int, end: int) -> np.uint64:
    """The hash of the string `chars[begin:end]`."""
    state = HASH_START
    for position in range(begin, end):
        state = hash_step(state, chars[position])
    return hash_finish(state)


@kernel
def hash_runs(chars: Array, starts: Array) -> Array:
    """uint64[n]: the hash of each run of `chars`, given int64[n + 1] `starts`."""
    hashes = np.empty(len(starts) - 1, np.uint64)
    for run in range(len(hashes)):
        hashes[run] = hash_span(chars, starts[run], starts[run + 1])
    return hashes


class Strings(NamedTuple):
    """Many strings with no Python object for each: string i is `chars[starts[i]:starts[i + 1]]`."""

    chars: Array  # uint32 code points
    starts: Array  # int64[strings + 1]

    @classmethod
    def of(cls, strings: Sequence[str]) -> "Strings":
        # A bytearray, since numba would compile every kernel again for a read-only array.
        encoded = bytearray("".join(strings), "utf-32-le", "surrogatepass")
        lengths = np.fromiter(map(len, strings), np.int64, len(strings))
        return cls(np.frombuffer(encoded, np.uint32), starts_of(lengths))

    def tolist(self) -> list[str]:
        joined = self.chars.tobytes().decode("utf-32-le", "surrogatepass")
        starts = self.starts.tolist()
        return [joined[begin:end] for begin, end in zip(starts, starts[1:], strict=False)]

    def hashes(self) -> Array:
        return hash_runs(self.chars, self.starts)


def hash_strings(strings: Sequence[str]) -> Array:
    """uint64[n]: the hash of each string."""
    return Strings.of(strings).hashes()
