"""Open-addressing tables from well-mixed, non-zero 64-bit keys to their numbers."""

from typing import NamedTuple

import numpy as np

from insult.core.arrays import Array
from insult.core.kernel import inline, kernel


@inline
def first_slot(slots: Array, key: np.uint64) -> np.uint64:
    return (key >> np.uint64(32)) & np.uint64(len(slots) - 1)


@inline
def slot_of(slots: Array, key: np.uint64) -> np.uint64:
    """The slot that holds `key`, or the empty one where it belongs. Slots number a power of 2."""
    mask = np.uint64(len(slots) - 1)
    slot = first_slot(slots, key)
    # One branch rather than two: a first probe nearly always ends it, hit or miss.
    while min(slots[slot], slots[slot] ^ key) != 0:
        slot = (slot + np.uint64(1)) & mask
    return slot


@kernel
def _fill(keys: Array, size: int) -> tuple[Array, Array]:
    slots = np.zeros(size, np.uint64)
    numbers = np.full(size, -1, np.int32)
    for number in range(len(keys)):
        slot = slot_of(slots, keys[number])
        slots[slot] = keys[number]
        numbers[slot] = number
    return slots, numbers


@kernel
def _find(slots: Array, numbers: Array, keys: Array) -> Array:
    found = np.empty(len(keys), np.int32)
    for position in range(len(keys)):
        found[position] = numbers[slot_of(slots, keys[position])]
    return found


class KeyTable(NamedTuple):
    """A fixed set of keys. In a kernel, `numbers[slot_of(slots, key)]` is a key's number or -1."""

    slots: Array  # uint64, 0 where empty
    numbers: Array  # int32, -1 where empty

    @classmethod
    def of(cls, keys: Array) -> "KeyTable":
        """Number distinct `keys` by their position."""
        return cls(*_fill(keys, 1 << (3 * len(keys) + 1).bit_length()))

    def find(self, keys: Array) -> Array:
        """int32: each key's number, or -1."""
        return _find(self.slots, self.numbers, keys)


@kernel
def number_keys(keys: Array) -> tuple[Array, Array]:
    """Number the distinct keys in order of first appearance: (int32 per key, the distinct keys)."""
    size = 256
    while size < min(len(keys), 1 << 16):
        size *= 2
    numbered = np.empty(len(keys), np.int32)
    distinct = np.empty(len(keys), np.uint64)
    count = position = 0
    while position < len(keys):
        slots, numbers = _fill(distinct[:count], size)
        while position < len(keys) and 2 * count < size:
            slot = slot_of(slots, keys[position])
            if slots[slot] == 0:
                slots[slot] = distinct[count] = keys[position]
                numbers[slot] = count
                count += 1
            numbered[position] = numbers[slot]
            position += 1
        size *= 4 if size < 1 << 22 else 2
    return numbered, distinct[:count].copy()
