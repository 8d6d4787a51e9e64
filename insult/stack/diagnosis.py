"""What only the texts can show: readable features, the worst errors, and doubtful labels."""

import logging
from typing import Any

import numpy as np

from insult.core.arrays import Array
from insult.core.errors import InsultError
from insult.stack.figures import Figures, class_names, decisions
from insult.stack.model import Model
from insult.stack.scored_rows import ScoredRows, Truth
from insult.tables.table import Table

MAX_FEATURE_ROWS = 20_000
log = logging.getLogger("insult")


class FeatureNames:
    """A model keeps only hashes, so its features are spelt out from where they occur in texts."""

    def __init__(self, model: Model, rows: ScoredRows) -> None:
        chosen = np.random.default_rng(0).permutation(len(rows.texts))[:MAX_FEATURE_ROWS]
        columns = {name: [cells[row] for row in chosen] for name, cells in rows.columns.items()}
        self._corpus = model.annotator.annotate([rows.texts[row] for row in chosen], columns)
        self._model = model
        self._columns = model.config.columns()
        self._families = {
            n: f for f, numbers in enumerate(model.config.families()) for n in numbers
        }

    def of_group(self, group: str, aucs: list[float], span: slice, count: int) -> Figures | None:
        """For each target, the top features of the group's best model that can list any."""
        members = self._model.config.members
        columns = [self._columns[number] for number in np.argsort(aucs, kind="stable")[::-1]]
        for member in dict.fromkeys(column.member for column in columns if column.group == group):
            learner: Any = members[member].model
            if not hasattr(getattr(learner, "inner", learner), "top_features"):
                continue
            saved = self._model.shared[self._families[member]] | self._model.fitted[member]
            try:
                prepared = learner.prepare(self._corpus)
                targets = range(span.start, span.stop)
                found = [learner.top_features(prepared, saved, t, count) for t in targets]
            except (InsultError, KeyError) as error:
                log.warning("Can't name the features of %r from these rows: %s", group, error)
                continue
            return {"model": learner.columns()[0], "features": found}
        return None


def doubtful_labels(actual: Array, probabilities: Array, prints: Array) -> Array:
    """bool[rows], for class numbers and held-out float[classes, rows] probabilities.

    The model favours another class, and either gives it at least as much as it gives that class's
    own rows on average (as in confident learning), or a copy of the text is labelled with it.
    """
    own = probabilities[actual, np.arange(len(actual))]
    sizes = np.bincount(actual, minlength=len(probabilities))
    typical = np.where(sizes, np.bincount(actual, own, len(sizes)) / sizes.clip(1), np.inf)
    favoured = probabilities.argmax(axis=0)
    _, texts = np.unique(prints, return_inverse=True)
    contradicted = np.isin(texts * len(sizes) + favoured, texts * len(sizes) + actual)
    confident = probabilities.max(axis=0) >= typical[favoured]
    return (favoured != actual) & (confident | contradicted)


def errors(truth: Truth, rows: ScoredRows, table: Table, threshold: float, count: int) -> Figures:
    """The rows whose labels the held-out scores most disagree with, worst first."""
    held_out = rows.held_out[truth.span]
    known = np.flatnonzero(~np.isnan(truth.values[0] + held_out[0]) & (rows.prints != 0))
    scores = held_out[:, known]
    actual, predicted = decisions(truth.values[:, known], 0.5), decisions(scores, threshold)
    probabilities = scores if truth.label.classes else np.vstack([1 - scores, scores])
    worst_first = np.argsort(probabilities[actual, np.arange(len(known))], kind="stable")
    doubtful = doubtful_labels(actual, probabilities, rows.prints[known])
    names = class_names(truth.label)

    def listing(chosen: Array) -> Figures:
        worst = [
            {
                "where": table.locate(int(known[place])),
                "text": rows.texts[known[place]],
                "label": names[actual[place]],
                "predicted": names[predicted[place]],
                "score": float(scores[:, place].max()),
            }
            for place in worst_first[chosen[worst_first]][:count]
        ]
        return {"count": int(chosen.sum()), "worst": worst}

    if truth.label.classes:
        return {"wrong_class": listing(predicted != actual), "mislabelled": listing(doubtful)}
    return {
        "false_positives": listing(predicted > actual),
        "false_negatives": listing(predicted < actual),
        "mislabelled": listing(doubtful),
    }
