"""L2 logistic regression: for sparse rows by dual coordinate ascent, for dense ones by Newton.

The sparse solver reads one shared count matrix, and applies a fold's rows, feature weights and
norms as it goes. Building a weighted copy for liblinear would cost more than the fit itself.
"""

import math

import numpy as np

from insult.core.arrays import Array
from insult.core.kernel import inline, kernel, summing_kernel

MAX_EPOCHS = 60
NO_VALUES = np.empty(0, np.float32)  # stands for a value of 1 at every entry


@kernel
def count_frequencies(
    numbers: Array, starts: Array, rows: Array, labels: Array, features: int
) -> Array:
    """float64[features, 2]: the positive and the negative rows, among `rows`, with each feature."""
    frequencies = np.zeros((features, 2), np.float64)
    for row in rows:
        label = np.float64(labels[row])
        for position in range(np.uint64(starts[row]), np.uint64(starts[row + 1])):
            frequencies[numbers[position], 0] += label
            frequencies[numbers[position], 1] += 1 - label
    return frequencies


@summing_kernel
def _measure(
    numbers: Array, starts: Array, values: Array, table: Array, additive: bool, floor: float
) -> tuple[Array, Array]:
    """For each row, 1 over its norm, and its squared length once divided by that norm."""
    shrink = np.zeros(len(starts) - 1, np.float32)
    lengths = np.zeros(len(starts) - 1, np.float32)
    for row in range(len(starts) - 1):
        linear = squared = np.float32(0)
        for position in range(np.uint64(starts[row]), np.uint64(starts[row + 1])):
            value = values[position] if len(values) else np.float32(1)
            linear += value * table[numbers[position], 1]
            squared += value * value * table[numbers[position], 1]
        norm = floor + (linear if additive else squared)
        shrink[row], lengths[row] = 1 / math.sqrt(norm), squared / norm
    return shrink, lengths


@inline
def _residual(margin: float, label: float, residual: float, stiffness: float) -> float:
    """The r with r = label - sigmoid(margin + stiffness * (r - residual)), by bracketed Newton."""
    low, high = margin + stiffness * (label - 1 - residual), margin + stiffness * (label - residual)
    moved = min(max(margin, low), high)
    for _ in range(40):
        probability = 1 / (1 + math.exp(-moved))
        excess = moved - margin - stiffness * (label - probability - residual)
        if abs(excess) < 1e-3:
            break
        low, high = (low, moved) if excess > 0 else (moved, high)
        moved -= excess / (1 + stiffness * probability * (1 - probability))
        if not low < moved < high:
            moved = (low + high) / 2
    return label - probability


@summing_kernel
def _ascend(
    numbers: Array,
    starts: Array,
    values: Array,
    table: Array,
    shrink: Array,
    lengths: Array,
    examples: Array,
    labels: Array,
    costs: Array,
    residuals: Array,
    order: Array,
    bias: float,
) -> tuple[float, float]:
    """One pass over the examples. Returns the bias, and how far the residuals moved in all."""
    sides = examples.shape[1]
    intercept = 1.0 if sides == 1 else 0.0
    movement = 0.0
    for example in order:
        margin, length = bias, intercept
        for side in range(sides):
            row = examples[example, side]
            dot = np.float32(0)
            for position in range(np.uint64(starts[row]), np.uint64(starts[row + 1])):
                value = values[position] if len(values) else np.float32(1)
                dot += value * table[numbers[position], 0]
            margin += (1 - 2 * side) * shrink[row] * dot
            # No entry is negative, so this bounds a pair's length, and a bound is all it takes.
            length += lengths[row]
        before = residuals[example]
        residuals[example] = _residual(margin, labels[example], before, costs[example] * length)
        movement += abs(residuals[example] - before)
        step = costs[example] * (residuals[example] - before)
        bias += intercept * step
        for side in range(sides):
            row = examples[example, side]
            factor = np.float32((1 - 2 * side) * shrink[row] * step)
            for position in range(np.uint64(starts[row]), np.uint64(starts[row + 1])):
                value = values[position] if len(values) else np.float32(1)
                table[numbers[position], 0] += factor * value * table[numbers[position], 1]
    return bias, movement


def fit_logistic_sparse(
    matrix: tuple[Array, Array, Array],
    feature_weights: Array,
    examples: Array,
    labels: Array,
    costs: Array,
    *,
    additive: bool,
    floor: float,
    seed: int,
    tolerance: float = 0.05,
) -> tuple[Array, float]:
    """Minimise |w|²/2 + Σ cost · log-loss; return w times the feature weights, and the bias.

    matrix: (numbers, starts, values). A row's vector is value · weight over its norm, which is
    the root of floor + Σ value² · weight², or of floor + Σ value · weight² if `additive`.
    examples: int64[n, 1] rows, or int64[n, 2] pairs that stand for a difference and take no bias.
    """
    table = np.zeros((len(feature_weights), 2), np.float32)
    table[:, 1] = np.square(feature_weights, dtype=np.float32)
    shrink, lengths = _measure(*matrix, table, additive, floor)
    labels, costs = labels.astype(np.float64), costs.astype(np.float64)
    residuals, bias = np.zeros(len(examples)), 0.0
    random = np.random.default_rng(seed)
    for _ in range(MAX_EPOCHS):
        order = random.permutation(len(examples))
        bias, movement = _ascend(
            *matrix, table, shrink, lengths, examples, labels, costs, residuals, order, bias
        )
        if movement <= tolerance * np.abs(residuals).sum():
            break
    return table[:, 0], bias


def fit_logistic_dense(
    features: Array, values: Array, weights: Array, C: float
) -> tuple[Array, float]:
    """Coefficients and bias for features[rows, d] and labels in 0..1, which may be soft."""
    from sklearn.linear_model import LogisticRegression

    # A soft label is a positive row and a negative one that share its weight.
    shares = np.concatenate([values * weights, (1 - values) * weights]).astype(np.float64)
    kept = np.flatnonzero(shares > 0)
    positive = kept < len(values)
    if positive.all() or not positive.any():
        return np.zeros(features.shape[1]), 0.0
    solver = "newton-cholesky" if features.shape[1] <= 400 else "lbfgs"
    # C goes into the weights, since scikit-learn's versions name that parameter differently.
    fitted = LogisticRegression(solver=solver, max_iter=300).fit(
        features[kept % len(values)].astype(np.float64), positive, sample_weight=C * shares[kept]
    )
    return fitted.coef_[0], float(fitted.intercept_[0])
