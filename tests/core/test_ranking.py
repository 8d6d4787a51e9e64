import numpy as np
import pytest
from sklearn.metrics import f1_score, roc_auc_score

from insult.core.metrics import auc, auc_gain, best_f1_threshold


@pytest.fixture(params=range(4))
def scored(request):
    random = np.random.default_rng(request.param)
    labels = random.random(300) < 0.3
    return labels, np.round(labels + random.normal(size=300), request.param)


def test_auc_equals_scikit_learns_with_ties(scored):
    assert auc(*scored) == pytest.approx(roc_auc_score(*scored))


def test_no_threshold_has_a_higher_f1(scored):
    labels, scores = scored
    threshold, f1 = best_f1_threshold(labels, scores)
    assert f1 == pytest.approx(f1_score(labels, scores >= threshold))
    assert f1 == pytest.approx(max(f1_score(labels, scores >= t) for t in np.unique(scores)[::-1]))


def test_auc_is_undefined_for_one_class():
    assert np.isnan(auc(np.ones(3), np.arange(3)))


def test_a_paired_interval_cancels_what_two_models_share(scored):
    labels, scores = scored
    assert auc_gain(labels, scores, 2 * scores, draws=50) == (0, (0, 0))
    gain, (low, high) = auc_gain(labels, scores + labels, scores, draws=200)
    assert 0 < low < gain < high
