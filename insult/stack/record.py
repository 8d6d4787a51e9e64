"""What training knew of each row, kept in the model file for reports."""

from typing import NamedTuple

from insult.core.arrays import Array


class Record(NamedTuple):
    """One entry for each judged training row."""

    rows: Array  # int64: its number in the training data
    out_of_fold: Array  # float32[columns, targets, rows]
    labels: Array  # float32[targets, rows], NaN where unknown
    folds: Array  # int16
    prints: Array  # uint64 fingerprints
    held_out: Array  # float64[targets, rows]: the stack's held-out probabilities
    support_prints: Array  # the fingerprints of the rows that only taught the base models
