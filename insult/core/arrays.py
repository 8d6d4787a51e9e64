"""Flat arrays, and the runs that offsets cut them into."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

Array = NDArray[Any]
Arrays = dict[str, Array]


def starts_of(lengths: Array) -> Array:
    """int64[n + 1] offsets of runs with the given lengths."""
    starts = np.zeros(len(lengths) + 1, np.int64)
    np.cumsum(lengths, out=starts[1:])
    return starts


def owners(starts: Array) -> Array:
    """For each item, the number of the run that holds it."""
    return np.repeat(np.arange(len(starts) - 1), np.diff(starts))


def take_runs(starts: Array, chosen: Array) -> tuple[Array, Array]:
    """The items of the chosen runs, in the order chosen, and those runs' new offsets."""
    lengths = starts[chosen + 1] - starts[chosen]
    taken = starts_of(lengths)
    return np.repeat(starts[chosen] - taken[:-1], lengths) + np.arange(taken[-1]), taken


def nest(prefix: str, arrays: Arrays) -> Arrays:
    """Put named arrays under a prefix, so that several parts can share one file."""
    return {f"{prefix}/{name}": array for name, array in arrays.items()}


def unnest(prefix: str, arrays: Arrays) -> Arrays:
    """The arrays that `nest` put under a prefix."""
    head = f"{prefix}/"
    return {name[len(head) :]: array for name, array in arrays.items() if name.startswith(head)}
