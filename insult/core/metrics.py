"""Measures of scores against 0/1 labels, in numpy alone so that they are quick to import and repeat."""

from typing import NamedTuple

import numpy as np

from insult.core.arrays import Array


class Ranking(NamedTuple):
    """What is flagged at each distinct score, from the highest down."""

    thresholds: Array
    true_positives: Array
    false_positives: Array

    @classmethod
    def of(cls, labels: Array, scores: Array) -> "Ranking":
        thresholds, levels = np.unique(-np.asarray(scores), return_inverse=True)
        return cls._count(-thresholds, levels, np.asarray(labels))

    @classmethod
    def _count(cls, thresholds: Array, levels: Array, labels: Array) -> "Ranking":
        positives = np.bincount(levels, labels > 0.5, len(thresholds))
        rows = np.bincount(levels, minlength=len(thresholds))
        return cls(thresholds, positives.cumsum(), (rows - positives).cumsum())

    @property
    def precision(self) -> Array:
        return self.true_positives / (self.true_positives + self.false_positives)

    @property
    def recall(self) -> Array:
        return self.true_positives / self.true_positives[-1]

    @property
    def f1(self) -> Array:
        flagged = self.true_positives + self.false_positives
        return 2 * self.true_positives / (flagged + self.true_positives[-1])

    @property
    def auc(self) -> float:
        """The area under the ROC curve; NaN without both classes."""
        if not (len(self.thresholds) and self.true_positives[-1] and self.false_positives[-1]):
            return float("nan")
        heights = self.true_positives - np.diff(self.true_positives, prepend=0) / 2
        area = (np.diff(self.false_positives, prepend=0) * heights).sum()
        return float(area / (self.true_positives[-1] * self.false_positives[-1]))


def auc(labels: Array, scores: Array) -> float:
    return Ranking.of(labels, scores).auc


def best_f1_threshold(labels: Array, scores: Array) -> tuple[float, float]:
    """The threshold with the highest F1 when scores at or above it are flagged, and that F1."""
    ranking = Ranking.of(labels, scores)
    best = int(ranking.f1.argmax())
    # Midway to the next score down, which matters when the classes are far apart.
    return float(ranking.thresholds[best : best + 2].mean()), float(ranking.f1[best])


def bootstrap_aucs(labels: Array, scores: Array, draws: int = 1000, seed: int = 0) -> Array:
    """The AUC of each resample of the rows. One seed draws the same rows for any scores."""
    labels = np.asarray(labels)
    thresholds, levels = np.unique(-np.asarray(scores), return_inverse=True)
    random = np.random.default_rng(seed)
    resamples = (random.integers(len(labels), size=len(labels)) for _ in range(draws))
    return np.array([Ranking._count(-thresholds, levels[r], labels[r]).auc for r in resamples])


def interval(draws: Array) -> tuple[float, float]:
    """The central 95% of bootstrap draws."""
    low, high = np.nanpercentile(draws, [2.5, 97.5])
    return float(low), float(high)


def auc_gain(
    labels: Array, scores: Array, other: Array, draws: int = 1000
) -> tuple[float, tuple[float, float]]:
    """How far `scores` beats `other` in AUC, with a paired bootstrap interval."""
    gains = bootstrap_aucs(labels, scores, draws) - bootstrap_aucs(labels, other, draws)
    return auc(labels, scores) - auc(labels, other), interval(gains)
