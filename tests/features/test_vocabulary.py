import numpy as np
import pytest

from insult.core.arrays import starts_of
from insult.features.vocabulary import Vocabulary


@pytest.mark.parametrize("size", [0, 1, 2, 50, 100_000])
@pytest.mark.parametrize("spread", [2**64, 300_000], ids=["hashes", "small integers"])
def test_known_keys_are_those_of_a_dictionary(size, spread):
    random = np.random.default_rng(size)
    pool = random.permutation(np.unique(random.integers(1, spread, 2 * size + 9, np.uint64)))
    numbers = {key: number for number, key in enumerate(pool[:size].tolist())}
    lengths = np.array([0, 0, 1024, 0, 1, *random.integers(0, 30, 200), 3000, 0])
    starts = starts_of(lengths)
    keys = random.choice(pool, starts[-1])

    found, found_starts = Vocabulary.of(pool[:size]).keep_known(keys, starts)

    for run in range(len(lengths)):
        asked = keys[starts[run] : starts[run + 1]].tolist()
        expected = [numbers[key] for key in asked if key in numbers]
        assert found[found_starts[run] : found_starts[run + 1]].tolist() == expected


def test_no_keys_give_empty_runs():
    vocabulary = Vocabulary.of(np.array([5], np.uint64))
    found, starts = vocabulary.keep_known(np.empty(0, np.uint64), np.zeros(3, np.int64))
    assert (found.tolist(), starts.tolist()) == ([], [0, 0, 0])


def test_a_repeated_key_is_refused():
    with pytest.raises(ValueError, match="not distinct"):
        Vocabulary.of(np.array([7, 9, 7], np.uint64))
