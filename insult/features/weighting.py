"""How much each feature counts, learnt from the training rows of one fold."""

from collections.abc import Callable
from typing import Literal, NamedTuple

import numpy as np

from insult.core.arrays import Array

Weighting = Literal["presence", "tf", "tfidf", "probability", "mutual_information", "naive_bayes"]

# These grow with a feature's count in a row; the others see only whether it is present.
COUNTING = ("tf", "tfidf")


class Frequencies(NamedTuple):
    """How many training rows of each class hold each feature, and how many there are in all."""

    positive: Array
    negative: Array
    positives: float
    negatives: float


def _equal(seen: Frequencies) -> Array:
    return np.ones_like(seen.positive)


def _inverse_document_frequency(seen: Frequencies) -> Array:
    return 1 + np.log((1 + seen.positives + seen.negatives) / (1 + seen.positive + seen.negative))


def _probability(seen: Frequencies) -> Array:
    rows = seen.positive + seen.negative
    return np.where(rows > 5, seen.positive / (1 + rows), 0)


def _mutual_information(seen: Frequencies) -> Array:
    present = np.stack([seen.positive, seen.negative])
    absent = np.array([[seen.positives], [seen.negatives]]) - present
    joint = (np.stack([present, absent]) + 1) / (seen.positives + seen.negatives + 4)
    independent = joint.sum(0, keepdims=True) * joint.sum(1, keepdims=True)
    return (joint * np.log(joint / independent)).sum((0, 1))


def _naive_bayes(seen: Frequencies) -> Array:
    """The size of the log-count ratio. Its sign would be absorbed by the feature's coefficient."""
    positive, negative = seen.positive + 1, seen.negative + 1
    return np.abs(np.log((positive / positive.sum()) / (negative / negative.sum())))


WEIGHTINGS: dict[Weighting, Callable[[Frequencies], Array]] = {
    "presence": _equal,
    "tf": _equal,
    "tfidf": _inverse_document_frequency,
    "probability": _probability,
    "mutual_information": _mutual_information,
    "naive_bayes": _naive_bayes,
}


def feature_weights(weighting: Weighting, seen: Frequencies, min_df: int, max_df: float) -> Array:
    """Each feature's weight: 0 if in under `min_df` rows, or over a share `max_df` of them."""
    rows = seen.positive + seen.negative
    # The margin allows for rounding in sums of soft labels.
    kept = (rows > min_df - 1e-3) & (rows < max_df * (seen.positives + seen.negatives) + 1e-3)
    weights = np.zeros(len(rows))
    among_kept = seen._replace(positive=seen.positive[kept], negative=seen.negative[kept])
    weights[kept] = WEIGHTINGS[weighting](among_kept)
    return weights
