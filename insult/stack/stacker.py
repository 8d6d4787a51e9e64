"""From one target's base scores to its probability: a forest, a linear blend, and calibration."""

import math
from typing import NamedTuple

import numpy as np

from insult.core.arrays import Array, Arrays
from insult.core.kernel import kernel
from insult.stack.forest import Forest


@kernel
def combine(columns: Array, blend: Array, share: float, forest: Array, line: Array) -> Array:
    """float64[rows]: the mix of the blend's and the forest's probabilities, calibrated.

    blend: a coefficient for each of float32[columns, rows], then the bias.
    line: the slope and intercept of the calibration, on the scale of log-odds.
    """
    margins = np.full(columns.shape[1], blend[len(columns)])
    for column in range(len(columns)):
        for row in range(len(margins)):
            margins[row] += blend[column] * columns[column, row]
    for row in range(len(margins)):
        linear = 1 / (1 + math.exp(-margins[row]))
        mixed = min(max(share * linear + (1 - share) * forest[row], 1e-15), 1 - 1e-15)
        margins[row] = 1 / (1 + math.exp(-line[0] * math.log(mixed / (1 - mixed)) - line[1]))
    return margins


class Stacker(NamedTuple):
    """The mean of one stacker per fold, so that each part can still be tried on rows new to it."""

    forest: Forest  # each fold's trees in turn
    blends: Array  # float64[folds + 1, columns + 1]: each fold's blend, then their mean
    share: float  # the blend's weight, against the forest's
    calibration: Array  # float64[2]: a positive slope, which keeps the ranking, and an intercept

    def probabilities(self, columns: Array) -> Array:
        """For float32[columns, rows] base scores."""
        forest = self.forest.predict(columns)
        return combine(columns, self.blends[-1], self.share, forest, self.calibration)

    def of_fold(self, fold: int) -> "Stacker":
        """The part that was fitted without that fold's rows."""
        forest = self.forest.part(fold, len(self.blends) - 1)
        return self._replace(forest=forest, blends=self.blends[fold : fold + 1])

    def held_out(self, columns: Array, folds: Array) -> Array:
        """Each training row's probability from the part that did not see it."""
        probabilities = np.empty(len(folds))
        for fold in range(len(self.blends) - 1):
            rows = np.flatnonzero(folds == fold)
            probabilities[rows] = self.of_fold(fold).probabilities(columns.take(rows, axis=1))
        return probabilities

    def arrays(self) -> Arrays:
        own = {
            "blends": self.blends,
            "share": np.array(self.share),
            "calibration": self.calibration,
        }
        return own | self.forest._asdict()

    @classmethod
    def restore(cls, arrays: Arrays, columns: int) -> "Stacker":
        forest = Forest(*(arrays[name] for name in Forest._fields))
        blends, calibration = arrays["blends"], arrays["calibration"]
        if not (
            forest.fits(columns)
            and blends[-1].shape == (columns + 1,)
            and calibration.shape == (2,)
        ):
            raise ValueError("the stacker does not match the base models")
        return cls(forest, blends, float(arrays["share"]), calibration)
