import numpy as np
import pytest
from sklearn.ensemble import ExtraTreesRegressor, RandomForestRegressor

from insult.core.metrics import auc
from insult.stack.config import StackerSettings
from insult.stack.forest import Forest
from insult.stack.stacker_fitting import StackRows, fit_stacker
from insult.stack.summary import permutation_importances


def noisy_rows(count, seed=0):
    """Column 0 decides the label, column 1 half repeats it, and the rest are noise."""
    random = np.random.default_rng(seed)
    columns = random.normal(size=(5, count)).astype(np.float32)
    columns[1] += columns[0]
    truth = 1 / (1 + np.exp(1.5 - 2 * columns[0]))
    labels = (random.random(count) < truth).astype(np.float32)
    return StackRows(columns, labels, np.arange(count) % 4, np.zeros(count, np.uint64)), truth


@pytest.mark.parametrize("regressor", [RandomForestRegressor, ExtraTreesRegressor])
def test_flat_trees_equal_scikit_learns(regressor):
    rows, _ = noisy_rows(300)
    fitted = regressor(10, random_state=0).fit(rows.columns.T, rows.labels)
    forest = Forest.of([tree.tree_ for tree in fitted.estimators_])
    edges = np.tile(forest.thresholds[:200], (5, 1))
    probes = np.hstack([noisy_rows(333, 1)[0].columns, edges, np.nextafter(edges, np.float32(9))])
    np.testing.assert_allclose(forest.predict(probes), fitted.predict(probes.T), atol=1e-6)
    assert forest.fits(5) and not forest.fits(4)


@pytest.mark.parametrize("kind", ["forest", "extra_trees", "logistic"])
def test_probabilities_are_calibrated_and_keep_the_ranking(kind):
    settings = StackerSettings(kind, trees=40, max_features=0.6)
    stacker, _ = fit_stacker(noisy_rows(3000)[0], settings, 4, 0)
    new, truth = noisy_rows(1000, 1)
    probabilities = stacker.probabilities(new.columns)
    assert np.abs(probabilities - truth).mean() < 0.035
    raw = stacker._replace(calibration=np.array([1.0, 0.0])).probabilities(new.columns)
    assert (np.diff(probabilities[raw.argsort()]) > 0).all()


def test_a_rows_label_never_reaches_its_held_out_rank():
    rows, _ = noisy_rows(400)
    flipped = rows._replace(labels=np.where(rows.folds == 0, 1 - rows.labels, rows.labels))
    first, second = (fit_stacker(r, StackerSettings(trees=8), 4, 0)[0] for r in (rows, flipped))
    orders = [s.held_out(rows.columns, rows.folds)[::4].argsort() for s in (first, second)]
    np.testing.assert_equal(*orders)


def test_a_blend_of_nothing_but_noise_still_rises():
    rows, _ = noisy_rows(400)
    rows = rows._replace(columns=np.zeros_like(rows.columns))
    stacker, _ = fit_stacker(rows, StackerSettings(trees=8), 4, 0)
    assert stacker.calibration[0] > 0
    assert stacker.probabilities(rows.columns) == pytest.approx(rows.labels.mean(), abs=0.02)


def test_importance_goes_to_the_column_that_matters():
    rows, truth = noisy_rows(2000)
    stacker, gains = fit_stacker(rows, StackerSettings(trees=20, max_features=0.6), 4, 0)
    one, both, noise = permutation_importances(stacker, rows, [[0], [0, 1], [2, 3, 4]], 0)
    assert both == pytest.approx(auc(rows.labels, truth) - 0.5, abs=0.05)
    assert both > one > 0.1 > abs(noise) * 10
    assert gains.argmax() == 0 and gains.sum() == pytest.approx(1)
