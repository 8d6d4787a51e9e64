"""Measures of scores against labels, in numpy alone so that they are quick to import and repeat."""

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

    @property
    def average_precision(self) -> float:
        """The mean precision at each positive row's score; NaN without positives."""
        if not (len(self.thresholds) and self.true_positives[-1]):
            return float("nan")
        return float(np.diff(self.recall, prepend=0) @ self.precision)

    def cut(self, place: int) -> float:
        """A threshold that flags the scores down to `thresholds[place]`, and no others."""
        # Midway to the next score down, which matters when the classes are far apart.
        own, *lower = self.thresholds[place : place + 2].tolist()
        return float(own if not lower or (own + lower[0]) / 2 == lower[0] else (own + lower[0]) / 2)


def auc(labels: Array, scores: Array) -> float:
    return Ranking.of(labels, scores).auc


def best_f1_threshold(labels: Array, scores: Array) -> tuple[float, float]:
    """The threshold with the highest F1 when scores at or above it are flagged, and that F1."""
    ranking = Ranking.of(labels, scores)
    best = int(ranking.f1.argmax())
    return ranking.cut(best), float(ranking.f1[best])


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


def ratio(part: float, whole: float) -> float:
    """NaN where there is nothing to divide among."""
    return float(part / whole) if whole else float("nan")


def share_interval(part: float, whole: float) -> tuple[float, float]:
    """Wilson's 95% interval for a proportion."""
    z = 1.96
    spread = z * np.sqrt(ratio(part * (whole - part), whole) + z * z / 4)
    low, high = ((part + z * z / 2 + np.array([-spread, spread])) / (whole + z * z)).clip(0, 1)
    return float(low), float(high)


def calibration_bins(labels: Array, scores: Array, bins: int = 10) -> tuple[Array, Array, Array]:
    """The rows, mean score and share of positives in each equal span of 0..1 that has rows."""
    spans = np.minimum((scores * bins).astype(np.int64), bins - 1)
    rows = np.bincount(spans)
    means, shares = (np.bincount(spans, v)[rows > 0] / rows[rows > 0] for v in (scores, labels))
    return rows[rows > 0], means, shares


def calibration_error(labels: Array, scores: Array) -> float:
    """The gap between score and share of positives in each bin, averaged over rows."""
    rows, means, shares = calibration_bins(labels, scores)
    return ratio(rows @ np.abs(means - shares), rows.sum())


def confusion_matrix(actual: Array, predicted: Array, classes: int) -> Array:
    """int64[actual, predicted] counts, given each row's two class numbers."""
    cells = actual.astype(np.int64) * classes + predicted
    return np.bincount(cells, minlength=classes * classes).reshape(classes, classes)


def macro_f1(confusion: Array) -> float:
    """The mean F1 of the classes that occur or are predicted."""
    totals = confusion.sum(axis=0) + confusion.sum(axis=1)
    f1 = 2 * confusion.diagonal()[totals > 0] / totals[totals > 0]
    return ratio(f1.sum(), len(f1))
