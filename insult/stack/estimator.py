"""The stack as a scikit-learn estimator."""

import logging
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any, Self

import numpy as np
from sklearn.base import BaseEstimator, ClassifierMixin
from sklearn.utils.multiclass import check_classification_targets
from sklearn.utils.validation import check_is_fitted

from insult.core.arrays import Array
from insult.core.errors import InsultError
from insult.stack.config_file import Source, load_config
from insult.stack.dataset import Dataset, as_texts, chosen_columns, number_groups
from insult.stack.labels import LabelColumn, infer_labels
from insult.stack.training import train

log = logging.getLogger("insult")


class StackedClassifier(ClassifierMixin, BaseEstimator):  # type: ignore[misc]
    """A classifier of texts.

    config: a preset's name, a YAML file or a mapping.
    settings: dotted keys to override, such as {"models.C": 2, "stacker.kind": "logistic"}.
    """

    def __init__(
        self,
        config: Source = "fast",
        settings: Mapping[str, Any] | None = None,
        n_jobs: int | None = None,
    ) -> None:
        self.config = config
        self.settings = settings
        self.n_jobs = n_jobs

    def fit(self, X: Any, y: Any, groups: Sequence[Any] | None = None) -> Self:
        """X: texts, or a data frame whose `data.text` column holds them.

        y: a class for each text, or a table of 0, 1 and NaN with a column for each label.
        """
        config = load_config(self.config, self.settings)
        texts, columns = _split(X, config.data.text)
        if len(y) != len(texts) or (groups is not None and len(groups) != len(texts)):
            raise InsultError(f"There are {len(texts)} texts, but not as many labels and groups.")
        labels, values = self._encode(y, config.data.positive)
        dataset = Dataset(
            texts,
            labels,
            values.astype(np.float32),
            columns=chosen_columns(columns, config.input_columns(), len(texts)),
            groups=None if groups is None else number_groups(groups),
            text_column=config.data.text,
        )
        self.model_ = train(config, dataset, self.n_jobs)
        return self

    def _encode(self, y: Any, positive: Sequence[str]) -> tuple[list[LabelColumn], Array]:
        if np.ndim(y) == 2 and np.shape(y)[1] > 1:
            values = np.asarray(y, np.float32).T
            if not np.isin(values[~np.isnan(values)], (0, 1)).all():
                raise InsultError("With several labels, each value of y must be 0, 1 or NaN.")
            self.classes_ = np.arange(len(values))
            names = getattr(y, "columns", [f"label_{number}" for number in self.classes_])
            return [LabelColumn(str(name)) for name in names], values
        name = str(getattr(y, "name", None) or "label")
        check_classification_targets(np.ravel(y))
        self.classes_, numbers = np.unique(np.ravel(y), return_inverse=True)
        spelt = [str(value) for value in self.classes_]
        one_hot = np.arange(len(spelt))[:, None] == numbers
        if len(spelt) > 2:
            return [LabelColumn(name, spelt, (), ())], one_hot
        [label] = infer_labels({name: spelt}, positive or spelt[1:])
        return [label], label.encode(spelt)[:, numbers]

    def predict_proba(self, X: Any) -> Array:
        """[texts, classes], or with several labels each one's probability."""
        check_is_fitted(self)
        probabilities = self.model_.probabilities(*_split(X, self.model_.text_column)).T
        if probabilities.shape[1] == 1:
            is_positive = self.model_.label_columns[0].encode(list(map(str, self.classes_)))
            return np.where(is_positive, probabilities, 1 - probabilities)
        return probabilities

    def predict(self, X: Any) -> Array:
        """The likeliest class. To flag at the F1 threshold instead, use `model_.predict`."""
        probabilities = self.predict_proba(X)
        if len(self.model_.label_columns) > 1:
            return (probabilities > 0.5).astype(int)
        return self.classes_[probabilities.argmax(axis=1)]

    def save(self, path: str | Path) -> None:
        """Write a model file for `insult.load` and the commands."""
        check_is_fitted(self)
        label = self.model_.label_columns[0]
        if not (label.classes or self.model_.config.data.positive or "1" in label.positive):
            log.warning(
                "The saved model scores and flags the class %r. For the other, fit with "
                "settings={'data.positive': %r}.",
                *map(str, self.classes_[::-1]),
            )
        self.model_.save(path)


def _split(X: Any, text_column: str | None) -> tuple[list[str], Any]:
    """The texts, and the data frame that they came from, if any."""
    if not hasattr(X, "columns"):
        return as_texts(X), None
    if text_column is None and len(X.columns) > 1:
        raise InsultError(
            f"Which of {list(X.columns)} holds the text? Give that column alone, or name it with "
            "settings={'data.text': NAME}."
        )
    [texts] = chosen_columns(X, [text_column or str(X.columns[0])], len(X)).values()
    return as_texts(texts), X
