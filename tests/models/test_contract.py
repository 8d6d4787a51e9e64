"""What every base model promises the stack."""

from typing import get_args

import numpy as np
import pytest

from insult.features.characters import Characters
from insult.features.dependencies import Dependencies
from insult.features.sequences import Ngrams, Subsequences
from insult.features.statistics import Statistics
from insult.features.weighting import Weighting
from insult.models.base import Targets
from insult.models.direct import Direct
from insult.models.language_model import LanguageModel
from insult.models.linear import Logistic, Ranking
from insult.models.sentence_level import SentenceLevel, sentence_targets

MODELS = [
    *(Logistic(Ngrams(), weighting) for weighting in get_args(Weighting)),
    Logistic(Characters(), additive=True),
    Logistic(Ngrams(), additive=True, whole=False),
    Logistic(Subsequences(framed=True), "naive_bayes", additive=True),
    Logistic(Dependencies(), max_df=0.1),
    Ranking(Characters((4,)), pairs=500),
    LanguageModel("stem", (2, 4)),
    SentenceLevel(Logistic(Characters((3,)))),
    SentenceLevel(Ranking(Ngrams(), pairs=500)),
    SentenceLevel(LanguageModel("tag", (3,))),
    Direct(Statistics()),
]
HIDDEN = np.arange(600) % 4 == 0
ROWS = np.flatnonzero(HIDDEN)


@pytest.fixture(scope="module")
def targets(sample):
    values = np.concatenate([sample.values, 1 - sample.values])
    return Targets(values, np.ones_like(values)).only(~HIDDEN)


def fitted_scorer(models, corpus, targets):
    prepared = models[0].prepare(corpus)
    fitted = [model.fit(prepared, targets, 0) for model in models]
    return models[0].scorer(models, models[0].shared_arrays(prepared), fitted)


@pytest.mark.parametrize("model", MODELS, ids=lambda model: model.columns()[0])
class TestContract:
    def test_held_out_rows_score_as_new_texts_would(self, model, sample_corpus, targets):
        """Neither their labels nor their words reach the fit, and both paths agree."""
        prepared = model.prepare(sample_corpus)
        held_out = model.score_rows(prepared, model.fit(prepared, targets, 0), ROWS)
        assert held_out.shape == (len(model.columns()), 2, len(ROWS))
        assert held_out.dtype == np.float32
        texts, annotate = np.array(sample_corpus.texts, object), sample_corpus.speller.annotate
        kept = Targets(*(array.compress(~HIDDEN, axis=1) for array in targets))
        scorer = fitted_scorer([model], annotate(list(texts[~HIDDEN])), kept)
        np.testing.assert_allclose(scorer(annotate(list(texts[HIDDEN]))), held_out, atol=0.01)

    def test_fitting_twice_gives_the_same_arrays(self, model, sample_corpus, targets):
        first, second = (model.fit(model.prepare(sample_corpus), targets, 7) for _ in range(2))
        np.testing.assert_equal(first, second)

    def test_a_score_is_finite_and_ignores_its_batch(self, model, sample_corpus, targets):
        scorer, annotate = (
            fitted_scorer([model], sample_corpus, targets),
            sample_corpus.speller.annotate,
        )
        texts = ["", "?!", "zxqv", "You fool. " * 200, *sample_corpus.texts[:8]]
        together = scorer(annotate(texts))
        assert np.isfinite(together).all()
        alone = np.concatenate([scorer(annotate([text])) for text in texts], axis=2)
        np.testing.assert_array_equal(alone, together)


def test_a_family_scores_as_its_members_do_alone(sample_corpus, targets):
    family = [Logistic(Ngrams(), w, additive=a) for w in get_args(Weighting) for a in (False, True)]
    alone = [fitted_scorer([model], sample_corpus, targets)(sample_corpus) for model in family]
    together = fitted_scorer(family, sample_corpus, targets)(sample_corpus)
    np.testing.assert_array_equal(together, np.concatenate(alone))


@pytest.mark.parametrize(
    "model",
    [
        Logistic(Ngrams(), additive=True),
        Logistic(Ngrams(), additive=True, whole=False),
        SentenceLevel(Logistic(Ngrams())),
    ],
)
def test_the_highest_sentence_is_not_diluted(model, sample_corpus, targets):
    texts = ["You are an idiot.", "Thanks for the recipe. " * 30 + "You are an idiot."]
    scores = fitted_scorer([model], sample_corpus, targets)(sample_corpus.speller.annotate(texts))
    assert scores[-1, 0, 0] == scores[-1, 0, 1] > 0


def test_sentences_of_a_long_positive_are_unknown():
    values = np.array([[1, 1, 0, np.nan]], np.float32)
    found = sentence_targets(np.array([0, 1, 3, 5, 6]), Targets(values, np.ones_like(values)))
    np.testing.assert_equal(found.values, [[1, np.nan, np.nan, 0, 0, np.nan]])
