import numpy as np
import pytest

from insult.core.arrays import nest, owners, starts_of, take_runs, unnest
from insult.core.hashing import Strings, hash_strings
from insult.core.keytable import KeyTable, number_keys

STRINGS = ["", "a", "idiot", "ñandú", "😀", "\0", "\ud800"]


def plain_hash(text):
    state = 0xCBF29CE484222325
    for character in text:
        state = (state ^ ord(character)) * 0x100000001B3 % 2**64
    state = (state ^ state >> 32) * 0xD6E8FEB86659FD93 % 2**64
    return state ^ state >> 32 | 1


def test_hashes_equal_their_definition():
    assert hash_strings(STRINGS).tolist() == list(map(plain_hash, STRINGS))


def test_strings_come_back_unchanged():
    assert Strings.of(STRINGS).tolist() == STRINGS


@pytest.mark.parametrize("size", [0, 1, 300, 200_000])
def test_keys_are_numbered_as_a_dict_would(size):
    random = np.random.default_rng(size)
    pool = random.integers(1, 2**64, size + 1, np.uint64)
    keys = random.choice(pool, size)
    expected = {key: number for number, key in enumerate(dict.fromkeys(keys.tolist()))}
    numbers, distinct = number_keys(keys)
    assert distinct.tolist() == list(expected)
    assert numbers.tolist() == [expected[key] for key in keys.tolist()]
    found = KeyTable.of(distinct).find(pool)
    assert found.tolist() == [expected.get(key, -1) for key in pool.tolist()]


def test_runs():
    starts = starts_of(np.array([2, 0, 3]))
    assert owners(starts).tolist() == [0, 0, 2, 2, 2]
    items, taken = take_runs(starts, np.array([2, 1, 0]))
    assert (items.tolist(), taken.tolist()) == ([2, 3, 4, 0, 1], [0, 3, 3, 5])


def test_a_prefix_does_not_catch_a_longer_one():
    assert unnest("1", nest("1", {"a": 1}) | nest("10", {"b": 2})) == {"a": 1}
