"""Fitting one target's stacker on out-of-fold base scores."""

import math
from typing import Any, NamedTuple

import numpy as np

from insult.core.arrays import Array
from insult.models.solver import fit_logistic_dense
from insult.stack.config import StackerSettings
from insult.stack.folds import copies_of
from insult.stack.forest import Forest
from insult.stack.record import Record
from insult.stack.stacker import Stacker

BLEND_C = 0.02  # strong, since the columns mostly repeat one another
BEST_COLUMN_SCALE = 3  # spares the best column most of that, in case it has no equal
MAX_TREE_ROWS = 50_000
MIN_SLOPE = 0.01


class StackRows(NamedTuple):
    """What one target's stacker learns from."""

    columns: Array  # float32[columns, rows]
    labels: Array  # float32[rows]
    folds: Array  # each row's fold
    prints: Array  # each row's fingerprint

    def take(self, rows: Array) -> "StackRows":
        return StackRows(*(array.take(rows, axis=-1) for array in self))

    def without_fold(self, fold: int) -> "StackRows":
        held_out = self.folds == fold
        return self.take(np.flatnonzero(~held_out & ~copies_of(self.prints, self.prints[held_out])))


def stack_rows(record: Record, target: int) -> StackRows:
    """The recorded rows whose label for this target is known."""
    rows = StackRows(
        record.out_of_fold[:, target], record.labels[target], record.folds, record.prints
    )
    return rows.take(np.flatnonzero(~np.isnan(rows.labels)))


def _fit_blend(rows: StackRows) -> Array:
    columns = rows.columns.astype(np.float64)
    centres, spreads = columns.mean(axis=1), columns.std(axis=1)
    spreads[spreads < 1e-6] = np.inf
    spreads[np.abs(rows.labels @ (columns.T - centres) / spreads).argmax()] /= BEST_COLUMN_SCALE
    standard = (columns.T - centres) / spreads
    weights = np.ones_like(rows.labels)
    coefficients, bias = fit_logistic_dense(standard, rows.labels, weights, BLEND_C)
    return np.append(coefficients / spreads, bias - (coefficients / spreads) @ centres)


def _fit_trees(
    rows: StackRows, settings: StackerSettings, count: int, seed: int, threads: int
) -> list[Any]:
    from sklearn.ensemble import ExtraTreesRegressor, RandomForestRegressor

    sampled = min(math.ceil(settings.max_samples * len(rows.labels)), MAX_TREE_ROWS)
    regressor = RandomForestRegressor if settings.kind == "forest" else ExtraTreesRegressor
    forest = regressor(
        count,
        max_depth=settings.max_depth,
        # With few rows, full-sized leaves would allow no split at all.
        min_samples_leaf=max(1, min(settings.min_leaf, sampled // 20)),
        max_features=settings.max_features,
        bootstrap=True,
        max_samples=sampled,
        random_state=seed,
        n_jobs=threads,
    )
    return [tree.tree_ for tree in forest.fit(rows.columns.T, rows.labels).estimators_]


def _fit_calibration(probabilities: Array, labels: Array) -> Array:
    """Platt scaling. Its softened labels keep the slope finite when the classes are far apart."""
    margins = np.log(probabilities / (1 - probabilities))
    positives = labels.sum(dtype=np.float64)
    softened = labels * (positives + 1) / (positives + 2) + (1 - labels) / (
        len(labels) - positives + 2
    )
    [slope], intercept = fit_logistic_dense(margins[:, None], softened, np.ones(len(labels)), 1e4)
    if slope < MIN_SLOPE:  # Nothing was learnt: stay close to the share of positives.
        rate = softened.mean()
        slope, intercept = MIN_SLOPE, math.log(rate / (1 - rate)) - MIN_SLOPE * margins.mean()
    return np.array([slope, intercept])


def fit_stacker(
    rows: StackRows, settings: StackerSettings, fold_count: int, seed: int, threads: int = 1
) -> tuple[Stacker, Array]:
    """The stacker, and each column's share of the variance that its trees remove."""
    linear_only = settings.kind == "logistic" or settings.blend == 1
    trees = 0 if linear_only else math.ceil(settings.trees / fold_count)
    blends, all_trees = np.zeros((fold_count, len(rows.columns) + 1)), []
    # Folds take turns: scikit-learn's forests upset each other's warning filters side by side.
    for fold in range(fold_count):
        seen = rows.without_fold(fold)
        if settings.blend or not trees:
            blends[fold] = _fit_blend(seen)
        if trees:
            all_trees += _fit_trees(seen, settings, trees, seed + fold, threads)
    uncalibrated = Stacker(
        Forest.of(all_trees),
        np.vstack([blends, blends.mean(axis=0)]),
        1.0 if linear_only else settings.blend,
        np.array([1.0, 0.0]),
    )
    calibration = _fit_calibration(uncalibrated.held_out(rows.columns, rows.folds), rows.labels)
    gains = np.zeros(len(rows.columns))
    for tree in all_trees:
        gains += tree.compute_feature_importances()
    return uncalibrated._replace(calibration=calibration), gains / max(gains.sum(), 1e-30)
