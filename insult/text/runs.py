"""Finding and keying a row's runs of letters and digits, in one pass with no branches.

Keys only tell tokens apart within a process, so they need not be the hashes that models save. They
are sums of characters times random numbers, which is faster, and no text can be made to collide.
"""

import os

import numpy as np

from insult.core.arrays import Array
from insult.core.hashing import hash_finish
from insult.text import characters as ch
from insult.text.cleaning import PADDING
from insult.text.steps import step

LONGEST_RUN = 64  # a power of 2; a longer run's key must come from `key_of`
SALTS = np.frombuffer(bytearray(os.urandom(8 * LONGEST_RUN)), np.uint64)

_LAST_SALT = np.uint64(LONGEST_RUN - 1)


@step
def find_runs(
    text: Array, size: int, table: Array, salts: Array, kinds: Array, ends: Array, keys: Array
) -> None:
    """Fill `kinds`, and at the first character of each run its end and key.

    Any character that is not part of a word is a run of its own.
    """
    key = offset = was_word = np.uint64(0)
    for position in range(np.uint64(size + PADDING)):
        char = text[position]
        kind = table[char] & ch.KIND_BITS
        is_word = np.uint64((kind - ch.MARK - 1) >> 63)  # all ones, or 0
        continues, was_word = is_word & was_word, is_word
        offset = (offset + np.uint64(1)) & continues
        key = (key & continues) + char * salts[offset & _LAST_SALT]
        first = position - offset
        kinds[position], ends[first], keys[first] = kind, position + np.uint64(1), key


@step
def key_of(text: Array, begin: int, end: int, salts: Array) -> np.uint64:
    """The key of any span; for a run, the one that `find_runs` gave it."""
    key = np.uint64(0)
    for offset in range(end - begin):
        if offset and offset % LONGEST_RUN == 0:
            key = hash_finish(key)
        key += text[begin + offset] * salts[offset % LONGEST_RUN]
    return key
