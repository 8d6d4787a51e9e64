"""Small corpora for the language models' tests."""

import numpy as np

from insult.models.arpa import unigram_words, write_arpa
from insult.models.base import Targets
from insult.models.language_model import LanguageModel
from insult.text.annotator import Annotator
from insult.text.settings import TextSettings


def corpus_of(rows):
    return Annotator(TextSettings()).from_tokens([list(row) for row in rows])


def targets_of(*values):
    values = np.array(values, np.float32)
    return Targets(values, np.ones_like(values))


def random_rows(seed, count=150, letters="abcdefghijklmnopqrstuvwxyz"):
    """Rows of one-letter words with a skewed spread, some of them empty and some copies."""
    random = np.random.default_rng(seed)
    odds = 1 / np.arange(1, len(letters) + 1) ** 2
    rows = [
        "".join(random.choice(list(letters), random.integers(14), p=odds / odds.sum()))
        for _ in range(count)
    ]
    rows += rows[:10]
    return rows, random.integers(2, size=len(rows)).astype(float)


def fit(model, rows, *labels):
    return model.fit(model.prepare(corpus_of(rows)), targets_of(*labels), seed=0)


def score(model, fitted, rows):
    return LanguageModel.scorer([model], {}, [fitted])(corpus_of(rows))


def export(model, rows, labels, order, folder):
    """The paths of the negative and the positive class's ARPA files."""
    corpus = corpus_of(rows)
    estimates = model.estimate(model.prepare(corpus), targets_of(labels), 0)
    words = unigram_words(estimates, corpus, model.layer)
    paths = [folder / "negative.arpa", folder / "positive.arpa"]
    for side, path in enumerate(paths):
        write_arpa(path, estimates, side, order, words)
    return paths
