import numpy as np
import pytest
from sklearn import metrics as reference
from sklearn.calibration import calibration_curve

from insult.core import metrics
from insult.core.errors import InsultError
from insult.stack import figures
from insult.stack.diagnosis import doubtful_labels
from insult.stack.labels import LabelColumn
from insult.stack.scored_rows import match_prints


def binary(seed, rows=300):
    random = np.random.default_rng(seed)
    scores = (random.integers(40, size=rows) + 0.3) / 40  # with many ties
    return (random.random(rows) < scores**2).astype(np.float32), scores


@pytest.mark.parametrize("seed", range(4))
def test_a_yes_or_no_label_agrees_with_scikit_learn(seed):
    labels, scores = binary(seed)
    flags = scores >= scores[0]
    found = figures.measure(LabelColumn("y"), labels[None], scores[None], scores[0])
    shares, means = calibration_curve(labels, scores, n_bins=10)
    sizes = np.histogram(scores, 10, (0, 1))[0]
    expected = {
        "auc": reference.roc_auc_score(labels, scores),
        "average_precision": reference.average_precision_score(labels, scores),
        "precision": reference.precision_score(labels, flags),
        "recall": reference.recall_score(labels, flags),
        "f1": reference.f1_score(labels, flags),
        "macro_f1": reference.f1_score(labels, flags, average="macro"),
        "accuracy": reference.accuracy_score(labels, flags),
        "calibration_error": np.average(abs(shares - means), weights=sizes),
    }
    assert {key: found[key] for key in expected} == pytest.approx(expected)
    assert found["confusion"] == reference.confusion_matrix(labels, flags).tolist()
    assert found["auc_interval"][0] < found["auc"] < found["auc_interval"][1]


def test_several_classes_agree_with_scikit_learn():
    random = np.random.default_rng(0)
    scores = random.dirichlet(np.ones(4), 300)
    actual = np.array([random.choice(4, p=row) for row in scores])
    found = figures.measure(LabelColumn("y", list("abcd")), np.eye(4)[actual].T, scores.T, 0.5)
    predicted = scores.argmax(axis=1)
    assert found["auc"] == pytest.approx(reference.roc_auc_score(actual, scores, multi_class="ovr"))
    assert found["macro_f1"] == pytest.approx(
        reference.f1_score(actual, predicted, average="macro")
    )
    assert found["confusion"] == reference.confusion_matrix(actual, predicted).tolist()
    recalls = [one["recall"] for one in found["classes"].values()]
    assert recalls == pytest.approx(reference.recall_score(actual, predicted, average=None))


def test_a_class_without_rows_is_left_out_of_the_means():
    values, scores = np.eye(3)[[0, 0, 1, 1]].T, np.eye(3)[[0, 0, 1, 1]].T * 0.7 + 0.1
    found = figures.measure(LabelColumn("y", list("abc")), values, scores, 0.5)
    assert (found["auc"], found["macro_f1"], found["auc_interval"]) == (1, 1, (1, 1))


def test_the_interval_of_a_share_is_wilsons():
    from scipy.stats import binomtest

    for part, whole in ((0, 5), (5, 5), (81, 263)):
        expected = binomtest(part, whole).proportion_ci(method="wilson")
        assert metrics.share_interval(part, whole) == pytest.approx(tuple(expected), abs=1e-4)


@pytest.mark.parametrize("seed", range(6))
@pytest.mark.parametrize("measure, other", [("precision", "recall"), ("recall", "precision")])
def test_the_wanted_threshold_is_the_best_of_all_that_qualify(seed, measure, other):
    labels, scores = binary(seed)
    every = [figures.at_threshold(labels, scores, threshold) for threshold in set(scores)]
    for wanted in (0, 0.5, 0.75):
        threshold = figures.wanted_threshold(labels, scores, measure, wanted)
        found = figures.at_threshold(labels, scores, threshold)
        assert found[measure] >= wanted
        assert found[other] == max(one[other] for one in every if one[measure] >= wanted)


def test_a_threshold_parts_scores_with_no_number_between_them():
    scores = np.array([np.nextafter(0.5, 1), 0.5])
    assert figures.wanted_threshold(np.array([1, 0]), scores, "precision", 1) == scores[0]


def test_an_impossible_precision_names_the_highest():
    with pytest.raises(InsultError, match="highest is 0.666"):
        figures.wanted_threshold(np.array([0, 1, 1]), np.array([0.9, 0.8, 0.7]), "precision", 0.9)


def test_a_thinned_roc_curve_keeps_its_ends_and_area():
    random = np.random.default_rng(0)
    scores = random.random(5000)
    labels = (random.random(5000) < scores).astype(np.float32)
    [points] = figures.curves(labels[None], scores[None])["roc"]
    assert (points[0], points[-1]) == ([0, 0], [1, 1]) and len(points) <= 201
    area = reference.auc(*np.transpose(points))
    assert area == pytest.approx(metrics.auc(labels, scores), abs=1e-3)


def test_copies_pair_off_in_order_and_empty_texts_match_nothing():
    recorded, prints = (np.array(a, np.uint64) for a in ([7, 0, 3, 7], [3, 7, 9, 7, 7, 0, 1]))
    assert match_prints(prints, recorded).tolist() == [2, 0, -1, 3, 3, -1, -1]


def test_a_label_is_doubted_when_typical_of_another_class_or_contradicted_by_a_copy():
    scores = np.array([0.9, 0.8, 0.1, 0.1, 0.95, 0.6, 0.6, 0.6])
    actual, prints = np.array([1, 1, 0, 0, 0, 0, 0, 1]), np.array([1, 2, 3, 4, 5, 6, 7, 7])
    doubtful = doubtful_labels(actual, np.stack([1 - scores, scores]), prints)
    assert np.flatnonzero(doubtful).tolist() == [4, 6]
