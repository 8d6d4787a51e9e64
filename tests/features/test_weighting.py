import numpy as np
import pytest
from sklearn.feature_extraction.text import TfidfTransformer
from sklearn.metrics import mutual_info_score
from sklearn.naive_bayes import MultinomialNB

from insult.features.weighting import Frequencies, feature_weights

RANDOM = np.random.default_rng(0)
PRESENT = RANDOM.random((200, 30)) < np.linspace(0.02, 0.9, 30)
LABELS = RANDOM.random(200) < 0.2 + 0.5 * PRESENT[:, 10]
SEEN = Frequencies(
    PRESENT[LABELS].sum(0) * 1.0, PRESENT[~LABELS].sum(0) * 1.0, LABELS.sum(), (~LABELS).sum()
)


def weights(weighting):
    return feature_weights(weighting, SEEN, 1, 1.0)


def test_idf_equals_scikit_learns():
    np.testing.assert_allclose(weights("tfidf"), TfidfTransformer().fit(PRESENT).idf_)


def test_naive_bayes_equals_scikit_learns():
    negative, positive = MultinomialNB().fit(PRESENT, LABELS).feature_log_prob_
    np.testing.assert_allclose(weights("naive_bayes"), np.abs(positive - negative))


def test_mutual_information_is_that_of_the_smoothed_table():
    labels = [*LABELS, 0, 0, 1, 1]
    expected = [mutual_info_score(labels, [*column, 0, 1, 0, 1]) for column in PRESENT.T]
    np.testing.assert_allclose(weights("mutual_information"), expected, atol=1e-12)


def test_the_probability_score_needs_a_positive_and_six_rows():
    seen = Frequencies(np.array([3.0, 3, 0]), np.array([3.0, 2, 9]), 10, 10)
    assert feature_weights("probability", seen, 1, 1.0).tolist() == [3 / 7, 0, 0]


@pytest.mark.parametrize("weighting", ["presence", "tf"])
def test_the_vocabulary_cut_includes_both_ends(weighting):
    seen = Frequencies(np.array([1.0, 1, 5, 5]), np.array([0.0, 1, 5, 6]), 10, 10)
    assert feature_weights(weighting, seen, 2, 0.5).tolist() == [0, 1, 1, 0]
