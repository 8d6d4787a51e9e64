"""The linear classifier that makes each of the tagger's and the parser's decisions.

What is known at a decision is an array of *atoms*, such as the next word or the last tag. A
*template* joins up to four atoms into a feature, whose hash says where its row of weights, one a
class, begins in a flat array. No keys are kept, and rows overlap at any offset. That spreads the
few busy classes over the whole array, where aligned rows would have them collide with each other.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from insult.core.arrays import Array
from insult.core.kernel import inline

TEMPLATE_WIDTH = 4
NEVER = -(1 << 14)  # a bias that no sum of int8 weights makes up for

_MULTIPLIER = np.uint64(0x9E3779B97F4A7C15)


class Classifier(NamedTuple):
    templates: Array  # uint8[features, TEMPLATE_WIDTH], into the atoms
    weights: Array  # int8
    bias: Array  # int16[classes]: 0, or NEVER for the classes that pad a row to whole vectors


def read_templates(text: str, atom_names: Sequence[str]) -> Array:
    """Number templates written as `a+b c+d+e`. Short ones are filled by repeating their atoms."""
    numbered = [[atom_names.index(name) for name in each.split("+")] for each in text.split()]
    return np.array([(atoms * TEMPLATE_WIDTH)[:TEMPLATE_WIDTH] for atoms in numbered], np.uint8)


@inline
def feature_row(atoms: Array, templates: Array, feature: int, room: int) -> np.uint64:
    """Where a feature's weights begin, below `room`, given uint64 `atoms`."""
    key = np.uint64(feature + 1) << np.uint64(32)
    for part in range(TEMPLATE_WIDTH):
        key = (key + atoms[templates[feature, part]]) * _MULTIPLIER
    return ((key >> np.uint64(32)) * np.uint64(room)) >> np.uint64(32)


@inline
def add_scores(atoms: Array, templates: Array, weights: Array, scores: Array) -> None:
    """Add every feature's row of weights to `scores`."""
    for feature in range(len(templates)):
        row = feature_row(atoms, templates, feature, len(weights) - len(scores))
        for column in range(len(scores)):
            scores[column] += weights[row + np.uint64(column)]


@inline
def best_class(scores: Array) -> int:
    """The last class with the top int16 score. Unlike `argmax`, this compiles to vector code."""
    best = np.int32(-(1 << 31))
    for column in range(len(scores)):
        best = max(best, np.int32(scores[column] * 256 + column))
    return int(best & 255)


@inline
def copy_into(target: Array, source: Array) -> None:
    """`target[:] = source`, which numba compiles slowly and runs slowly."""
    for position in range(len(target)):
        target[position] = source[position]
