import numpy as np
import pytest
from sklearn.base import clone
from sklearn.exceptions import NotFittedError
from sklearn.model_selection import GridSearchCV

import insult
from insult import InsultError, StackedClassifier

SMALL = {"models": [{"features": "ngrams"}], "stacker": {"trees": 8}}


def test_fit_predict_clone_and_save(sample, tmp_path):
    y = np.array(["fine", "rude"])[sample.values[0].astype(int)]
    classifier = StackedClassifier(SMALL).fit(sample.texts, y)
    assert classifier.predict(["You stupid idiot", "Thanks a lot"]).tolist() == ["rude", "fine"]
    probabilities = classifier.predict_proba(sample.texts)
    np.testing.assert_allclose(probabilities.sum(axis=1), 1)
    again = clone(classifier)
    with pytest.raises(NotFittedError):
        again.predict(["text"])
    again.fit(sample.texts, y).save(tmp_path / "model")
    np.testing.assert_equal(
        insult.load(tmp_path / "model").score(sample.texts), probabilities[:, 1]
    )


def test_grid_search(sample):
    grid = {"settings": [{"models.features": "shapes"}, {"models.C": 8}]}
    search = GridSearchCV(
        StackedClassifier(SMALL), grid, scoring="roc_auc", cv=2, error_score="raise"
    )
    search.fit(sample.texts, sample.values[0])
    assert search.best_params_ == {"settings": {"models.C": 8}} and search.best_score_ > 0.8


def test_several_classes_and_several_labels(sample):
    classes = np.arange(600) % 3 * 5
    texts = [f"{text} room {number}" for text, number in zip(sample.texts, classes, strict=True)]
    assert StackedClassifier(SMALL).fit(texts, classes).score(texts, classes) > 0.95
    both = np.c_[sample.values[0], classes == 10]
    classifier = StackedClassifier(SMALL).fit(texts, np.r_[[[np.nan, 0]], both[1:]])
    assert (classifier.predict(texts) == both).mean() > 0.9


def test_a_data_frame(sample):
    pandas = pytest.importorskip("pandas")
    frame = pandas.DataFrame({"body": sample.texts, "Rude": sample.values[0] > 0}).sample(
        frac=1, random_state=0
    )
    with pytest.raises(InsultError, match="holds the text"):
        StackedClassifier(SMALL).fit(frame, frame.Rude)
    classifier = StackedClassifier(SMALL, {"data.text": "body"}).fit(frame, frame.Rude)
    assert classifier.model_.labels == ("rude",)
    assert classifier.score(frame.body, frame.Rude) > 0.9


def test_one_class(sample):
    with pytest.raises(InsultError, match="only one class"):
        StackedClassifier(SMALL).fit(sample.texts, [1] * 600)


def test_the_saved_model_scores_the_class_that_is_named(sample, tmp_path, caplog):
    y, texts = np.array(["ok", "abuse"])[sample.values[0].astype(int)], ["You idiot", "Thanks"]
    StackedClassifier(SMALL).fit(sample.texts, y).save(tmp_path / "model")
    assert "flags the class 'ok'" in caplog.text
    classifier = StackedClassifier(SMALL, {"data.positive": "abuse"}).fit(sample.texts, y)
    assert classifier.predict(texts).tolist() == ["abuse", "ok"]
    np.testing.assert_equal(classifier.model_.score(texts), classifier.predict_proba(texts)[:, 0])
