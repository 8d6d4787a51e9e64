"""What is known about each character, frozen so that scores don't vary with Python's Unicode.

`TABLE[code point]` packs, from the lowest bit: the kind (4 bits), the letter a-z that it looks like
(5 bits, 0 for none), five flags, and what to XOR it with to get its lower case.
`NAMES` is sorted; each item is the hash of a group and a name, with a value in its low bits.
scripts/build_characters.py writes both.
"""

from functools import cache
from pathlib import Path

import numpy as np

from insult.core.arrays import Array
from insult.core.hashing import HASH_START, hash_finish, hash_step
from insult.text.steps import signed, step

# Kinds. Words are made of those up to MARK; letters with no case count as SMALL.
SMALL, CAPITAL, DIGIT, MARK = range(4)
IDEOGRAPH, EMOJI, FLAG_HALF, JOINER, STOP, CLOSER, SYMBOL, SPACE, NEWLINE, INVISIBLE = range(4, 14)
KIND_BITS = 15
LOOK_SHIFT, LOOK_BITS = 4, 31

ACCENTED, NOT_LATIN, MASK, SEPARATOR, NEEDS_CLEANING = (1 << bit for bit in range(9, 14))
LOWER_SHIFT = 14

# Groups of names. The first two keep their case.
ENTITY, COMPOSED, TAG, ABBREVIATION, PREFIX, CLITIC, SCHEME = range(1, 8)
INLINE_TAG, BLOCK_TAG = 1, 2
VALUE_BITS = np.uint64((1 << 21) - 1)

# numba would treat `ord("&")` as work to do at run time.
BLANK, LINE_FEED, QUOTE, APOSTROPHE, BACKSLASH, SLASH = map(ord, " \n\"'\\/")
AMPERSAND, HASH, SEMICOLON, LESS, GREATER, EQUALS = map(ord, "&#;<>=")
DOT, COMMA, COLON, HYPHEN, UNDERSCORE, AT, STAR = map(ord, ".,:-_@*")
EXCLAMATION, QUESTION, ZERO, NINE, CAPITAL_I, CAPITAL_U = map(ord, "!?09IU")
SMALL_A, SMALL_N, SMALL_R, SMALL_T, SMALL_U, SMALL_X, SMALL_Z = map(ord, "anrtuxz")
TO_SMALL = 32  # OR this into an ASCII letter

CHARACTERS_FILE = Path(__file__).with_name("characters.npy")
NAMES_FILE = Path(__file__).with_name("names.npy")


@cache
def tables() -> tuple[Array, Array]:
    """(uint32[0x110000] TABLE, uint64[] NAMES)"""
    values, lengths = np.load(CHARACTERS_FILE)
    return np.repeat(values, lengths), np.load(NAMES_FILE)


@step
def lower(table: Array, char: int) -> int:
    return signed(char ^ (table[char] >> LOWER_SHIFT))


@step
def named(names: Array, group: int, text: Array, begin: int, end: int) -> int:
    """The value that `text[begin:end]` has in a group of names, or 0."""
    state = hash_step(HASH_START, np.uint32(group))
    fold = TO_SMALL if group > COMPOSED else 0
    for position in range(begin, end):
        state = hash_step(state, np.uint32(text[position] | fold))
    key = hash_finish(state) | VALUE_BITS
    low, size = 0, len(names)
    while size > 1:
        half = size >> 1
        low += half * (names[low + half] <= key)
        size -= half
    return signed(names[low] & VALUE_BITS) if names[low] | VALUE_BITS == key else 0
