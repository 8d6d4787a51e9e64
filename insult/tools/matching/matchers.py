"""Three ways to score pairs of records from 0 to 1, and the threshold that labelled pairs give."""

from collections.abc import Callable
from functools import partial
from typing import Any, NamedTuple

import numpy as np
from rapidfuzz import fuzz, process
from rapidfuzz.distance import OSA, JaroWinkler

from insult.core.arrays import Array
from insult.core.errors import InsultError, import_extra
from insult.core.metrics import best_f1_threshold
from insult.stack.folds import assign_folds
from insult.tools.matching.records import Records
from insult.tools.matching.settings import Matcher

DISAGREEMENT = 0.5
UNTRAINED_THRESHOLD = 0.85
FOLDS = 5
PAIRS_AT_ONCE = 50_000

PairFunction = Callable[[Array, Array], Array]  # of the left and the right row numbers


class Examples(NamedTuple):
    left: Array
    right: Array
    labels: Array


class Fitted(NamedTuple):
    score: PairFunction
    threshold: float
    f1: float = 0.0  # On the examples, each scored by a model that was fitted without it.


def token_scores(records: Records, left: Array, right: Array) -> Array:
    """The token-set ratio, less a half for each must-agree field that disagrees."""
    ours, theirs = records.whole[left], records.whole[right]
    scores = process.cpdist(ours, theirs, scorer=fuzz.token_set_ratio, dtype=np.float64) / 100
    # The ratio is 1 for any subset, but one word is no match for a whole paragraph.
    scores *= np.minimum(1, 2 * _length_ratio(ours, theirs))
    for field in records.must_agree:
        scores -= DISAGREEMENT * records.agreement(field, left, right)[1]
    return scores.clip(0)


def _length_ratio(ours: Array, theirs: Array) -> Array:
    lengths = np.array([list(map(len, ours)), list(map(len, theirs))])
    return lengths.min(axis=0) / lengths.max(axis=0).clip(1)


def _trigrams(text: str) -> list[str]:
    return [text[begin : begin + 3] for begin in range(len(text) - 2)]


def _jaccard(ours: Array, theirs: Array, split: Callable[[str], list[str]]) -> list[float]:
    sets = ((set(split(a)), set(split(b))) for a, b in zip(ours, theirs, strict=True))
    return [len(a & b) / max(len(a | b), 1) for a, b in sets]


def similarities(records: Records, left: Array, right: Array) -> Array:
    """float[pairs, features]: string similarities of the free text, and same/different flags."""
    columns: list[Any] = [token_scores(records, left, right)]
    for texts in (records.whole, *records.texts.values()):
        ours, theirs = texts[left], texts[right]
        known = (ours != "") & (theirs != "")
        measures: list[Any] = [_jaccard(ours, theirs, split) for split in (str.split, _trigrams)]
        for scorer in (OSA.normalized_similarity, JaroWinkler.similarity, fuzz.token_set_ratio):
            measures.append(process.cpdist(ours, theirs, scorer=scorer))
        columns += [known, *(known * np.array(measures))]
    for field in dict.fromkeys([*records.categories, *records.must_agree]):
        columns += records.agreement(field, left, right)
    return np.column_stack(columns)


def _logistic(records: Records) -> tuple[PairFunction, Any]:
    from sklearn.linear_model import LogisticRegression
    from sklearn.pipeline import make_pipeline
    from sklearn.preprocessing import StandardScaler

    model = make_pipeline(StandardScaler(), LogisticRegression(solver="newton-cholesky"))
    return partial(similarities, records), model


def _doc2vec(records: Records) -> tuple[PairFunction, Any]:
    from sklearn.svm import SVC

    doc2vec = import_extra("gensim.models.doc2vec", "match")
    rows = zip(records.whole, *records.categories.values(), strict=True)
    documents = [doc2vec.TaggedDocument(" ".join(row).split(), [n]) for n, row in enumerate(rows)]
    # One worker, since several would make each run differ.
    options = {"dm": 0, "hs": 1, "negative": 0, "sample": 0, "min_count": 1, "workers": 1}
    learnt = doc2vec.Doc2Vec(documents, vector_size=100, epochs=40, **options)
    vectors = learnt.dv.get_normed_vectors()
    return lambda left, right: np.abs(vectors[left] - vectors[right]), SVC()


def fit(matcher: Matcher, records: Records, examples: Examples | None) -> Fitted:
    if examples is None:
        if matcher != "tokens":
            raise InsultError(f"The {matcher} matcher learns from labelled pairs. Add --train.")
        return Fitted(partial(token_scores, records), UNTRAINED_THRESHOLD)
    left, right, labels = examples
    if min(labels.sum(), len(labels) - labels.sum()) < FOLDS:
        raise InsultError(
            f"Training needs at least {FOLDS} pairs that match and {FOLDS} that don't. "
            "Label more, or leave out --train."
        )
    if matcher == "tokens":
        score = partial(token_scores, records)
        return Fitted(score, *best_f1_threshold(labels, score(left, right)))
    return _learn(*(_logistic if matcher == "logistic" else _doc2vec)(records), examples)


def _learn(describe: PairFunction, model: Any, examples: Examples) -> Fitted:
    from scipy.special import expit

    left, right, labels = examples
    features, held_out = describe(left, right), np.empty(len(labels))
    folds = assign_folds(labels[None], np.arange(len(labels)), FOLDS, 0)
    for fold in (folds == number for number in range(FOLDS)):
        held_out[fold] = model.fit(features[~fold], labels[~fold]).decision_function(features[fold])
    model.fit(features, labels)

    def score(left: Array, right: Array) -> Array:
        scores = np.empty(len(left))
        for begin in range(0, len(left), PAIRS_AT_ONCE):
            part = slice(begin, begin + PAIRS_AT_ONCE)
            scores[part] = expit(model.decision_function(describe(left[part], right[part])))
        return scores

    return Fitted(score, *best_f1_threshold(labels, expit(held_out)))
