import numpy as np
import pytest
from scipy.sparse import csr_matrix
from sklearn.linear_model import LogisticRegression

from insult.core.lanes import roomy
from insult.models.linear_scoring import sum_runs
from insult.models.solver import fit_logistic_dense, fit_logistic_sparse

RANDOM = np.random.default_rng(0)
COUNTS = RANDOM.poisson(0.3, (300, 40)).astype(np.float32)
WEIGHTS = RANDOM.random(40).astype(np.float32)
LABELS = (COUNTS[:, :5].sum(1) + RANDOM.normal(size=300) > 2).astype(float)
COSTS = RANDOM.uniform(1, 30, 300)
SPARSE = csr_matrix(COUNTS)
MATRIX = SPARSE.indices.astype(np.uint32), SPARSE.indptr.astype(np.int64), SPARSE.data


def vectors(additive):
    return COUNTS * WEIGHTS / np.sqrt(0.5 + COUNTS ** (2 - additive) @ WEIGHTS**2)[:, None]


def solve(examples, labels, additive=False, **options):
    return fit_logistic_sparse(
        MATRIX, WEIGHTS, examples, labels, COSTS, additive=additive, floor=0.5, seed=0, **options
    )


def library(features, labels, costs):
    regression = LogisticRegression(fit_intercept=False, tol=1e-7, solver="newton-cholesky")
    return regression.fit(features, labels, sample_weight=costs).coef_[0]


@pytest.mark.parametrize("additive", [False, True])
@pytest.mark.parametrize("softness", [0, 0.2])
def test_equals_scikit_learn(additive, softness):
    soft = np.abs(LABELS - softness)
    coefficients, bias = solve(np.arange(300)[:, None], soft, additive, tolerance=1e-4)
    features = np.tile(np.c_[vectors(additive), np.ones(300)], (2, 1))
    expected = library(features, np.repeat([1, 0], 300), np.r_[COSTS * soft, COSTS * (1 - soft)])
    np.testing.assert_allclose(np.append(coefficients / WEIGHTS, bias), expected, atol=0.02)


def test_ranking_equals_regression_on_the_pair_matrix():
    pairs = np.stack([RANDOM.choice(np.flatnonzero(LABELS == c), 300) for c in (1, 0)], axis=1)
    coefficients, bias = solve(pairs, np.ones(300), tolerance=1e-4)
    gaps = vectors(False)[pairs[:, 0]] - vectors(False)[pairs[:, 1]]
    expected = library(np.r_[gaps, -gaps], np.repeat([1, 0], 300), np.tile(COSTS / 2, 2))
    np.testing.assert_allclose(coefficients / WEIGHTS, expected, atol=0.02)
    assert bias == 0


def test_the_default_tolerance_barely_changes_the_scores():
    quick, exact = (
        solve(np.arange(300)[:, None], LABELS, **o)[0] for o in ({}, {"tolerance": 1e-4})
    )
    assert (
        np.corrcoef(vectors(False) @ (quick / WEIGHTS), vectors(False) @ (exact / WEIGHTS))[0, 1]
        > 0.99
    )


def test_dense_soft_labels_recover_their_own_curve():
    features = RANDOM.normal(size=(200, 1))
    coefficients, bias = fit_logistic_dense(
        features, 1 / (1 + np.exp(1 - 2 * features[:, 0])), np.ones(200), 1e6
    )
    assert [*coefficients, bias] == pytest.approx([2, -1], abs=0.01)


@pytest.mark.parametrize("models", [1, 3, 4, 9])
def test_sums_of_runs_equal_a_matrix_product(models):
    table = roomy((40, models, 2))
    table[:] = RANDOM.random(table.shape)
    expected = np.stack([COUNTS @ table[:, :, 0], COUNTS**2 @ table[:, :, 1]], axis=2)
    np.testing.assert_allclose(sum_runs(table, *MATRIX), expected, rtol=1e-5)
