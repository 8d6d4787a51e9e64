import csv
import math
from collections import Counter, defaultdict

import numpy as np
import pytest

from insult.core.errors import InsultError
from insult.models.language_model import ORDERS, LanguageModel
from insult.text.annotator import Annotator
from insult.text.settings import TextSettings
from tests.models.language_rows import corpus_of, fit, random_rows, score, targets_of


def ngrams_of(row, length):
    padded = f"^{row}$"
    return [padded[start : start + length] for start in range(len(padded) - length + 1)]


class TextbookModel:
    """One class's model of one order, straight from the definition."""

    def __init__(self, rows, labels, side, order, min_rows, discount):
        self.order, self.fixed = order, discount
        spread = Counter(
            ngram
            for row in set(rows)
            for length in range(1, order + 1)
            for ngram in set(ngrams_of(row, length))
        )
        self.kept = {ngram for ngram, count in spread.items() if count >= min_rows} | {"$"}
        self.vocabulary = {ngram for ngram in self.kept if len(ngram) == 1} - {"^"} | {"?"}
        own = [row for row, label in zip(rows, labels, strict=True) if label == side]
        self.counts, self.following = {}, defaultdict(dict)
        for length in range(1, order + 1):
            counts = Counter(ngram for row in own for ngram in ngrams_of(row, length))
            if length < order:
                longer = {ngram for row in own for ngram in ngrams_of(row, length + 1)}
                preceded = Counter(ngram[1:] for ngram in longer)
                counts = {g: n if g[0] == "^" else preceded[g] for g, n in counts.items()}
            counts.pop("^", None)
            self.counts[length] = Counter(counts.values())
            for ngram, count in counts.items():
                self.following[ngram[:-1]][ngram[-1]] = count

    def discount(self, ngram, count):
        if ngram not in self.kept:
            return count
        if self.fixed:
            return self.fixed
        n, discounts = self.counts[len(ngram)], [0.5, 1, 1.5]
        if n[1] and n[2] and n[3]:
            y = n[1] / (n[1] + 2 * n[2])
            estimated = [k - (k + 1) * y * n[k + 1] / n[k] for k in (1, 2, 3)]
            discounts = estimated if min(estimated) > 1e-3 else discounts
        return discounts[min(count, 3) - 1]

    def probability(self, context, word):
        lower = self.probability(context[1:], word) if context else 1 / len(self.vocabulary)
        following = self.following[context]
        if not following:
            return lower
        taken = {w: self.discount(context + w, count) for w, count in following.items()}
        own = following.get(word, 0) - taken.get(word, 0)
        return (own + sum(taken.values()) * lower) / sum(following.values())

    def log_likelihood(self, row):
        padded = f"^{row}$"
        return sum(
            math.log(self.probability(padded[max(0, end - self.order + 1) : end], padded[end]))
            for end in range(1, len(padded))
        )


@pytest.mark.parametrize(
    ("seed", "count", "min_rows", "discount"),
    [(0, 150, 1, None), (1, 150, 2, None), (2, 300, 3, None), (3, 150, 3, 0.75), (4, 3, 1, None)],
)
def test_every_order_equals_the_textbook_model(seed, count, min_rows, discount):
    rows, labels = random_rows(seed, count)
    probes = [*rows[:15], *random_rows(99, 15)[0], "", "9", "a9aab9"]
    model = LanguageModel("word", min_rows=min_rows, discount=discount)
    scores = score(model, fit(model, rows, labels), probes)
    for column, order in enumerate(ORDERS):
        negative, positive = (
            TextbookModel(rows, labels, side, order, min_rows, discount) for side in (0, 1)
        )
        expected = [
            (positive.log_likelihood(row) - negative.log_likelihood(row)) / math.sqrt(len(row) + 1)
            for row in probes
        ]
        np.testing.assert_allclose(scores[column, 0], expected, atol=1e-5)


def test_an_order_is_the_same_whatever_is_fitted_beside_it():
    rows, labels = random_rows(0)
    every, some = LanguageModel("word"), LanguageModel("word", (4, 2))
    assert some.columns() == ["word LM 4", "word LM 2"]
    np.testing.assert_array_equal(
        score(some, fit(some, rows, labels), rows),
        score(every, fit(every, rows, labels), rows)[[2, 0]],
    )


def test_hidden_and_weightless_rows_leave_no_trace():
    rows, labels = random_rows(0)
    hidden = [*random_rows(1, letters="9a8b7c")[0], *rows[:40]]
    model = LanguageModel("word")
    alone = fit(model, rows, labels)
    prepared = model.prepare(corpus_of(hidden + rows))
    both = targets_of([*[1] * len(hidden), *labels])
    shown = np.arange(len(hidden) + len(rows)) >= len(hidden)
    for targets in (both.only(shown), both._replace(weights=both.weights * shown)):
        np.testing.assert_equal(model.fit(prepared, targets, seed=0), alone)


def test_the_arrays_do_not_follow_the_order_of_the_text():
    rows, labels = random_rows(0)
    model = LanguageModel("word")
    np.testing.assert_equal(fit(model, rows, labels), fit(model, rows[::-1], labels[::-1]))


def test_nothing_is_kept_that_only_one_comment_and_its_copies_hold():
    rows, labels = random_rows(0, letters="abc")
    model = LanguageModel("word")
    with_secret = fit(model, rows + ["1234" * 10] * 10, [*labels, *[1, 0] * 5])
    np.testing.assert_array_equal(with_secret["keys"], fit(model, rows, labels)["keys"])


def test_targets_are_independent_and_soft_ones_take_the_nearer_class():
    rows, labels = random_rows(0)
    partial = np.where(np.arange(len(rows)) % 3, np.roll(labels, 1), np.nan)
    model = LanguageModel("word")
    together = score(model, fit(model, rows, partial, 0.3 + 0.4 * labels), rows)
    for target, values in enumerate([partial, labels]):
        alone = score(model, fit(model, rows, values), rows)
        np.testing.assert_array_equal(together[:, target], alone[:, 0])


def test_chosen_rows_score_as_they_do_in_any_batch():
    rows, labels = random_rows(0)
    model = LanguageModel("word")
    prepared = model.prepare(corpus_of(rows))
    fitted = model.fit(prepared, targets_of(labels), seed=0)
    chosen = np.array([90, 3, 41])
    scores = model.score_rows(prepared, fitted, chosen)
    assert scores.dtype == np.float32
    np.testing.assert_array_equal(scores, score(model, fitted, rows)[:, :, chosen])
    assert model.score_rows(prepared, fitted, chosen[:0]).shape == (6, 1, 0)


@pytest.mark.parametrize("engine", ["builtin", "kenlm"])
@pytest.mark.parametrize("min_rows", [1, 3])
@pytest.mark.parametrize(
    ("rows", "labels"),
    [
        (["ab", "b"], [1, 0]),
        (["", ""], [1, 0]),
        (["ab", "ba"], [0, 0]),
        (["ab", "ba"], [np.nan, np.nan]),
        (["a" * 5000, "a"], [1, 0]),
    ],
)
def test_degenerate_classes_give_finite_scores(rows, labels, min_rows, engine):
    if engine == "kenlm":
        pytest.importorskip("kenlm")
    model = LanguageModel("word", (2, 6), min_rows=min_rows, engine=engine)
    assert np.isfinite(score(model, fit(model, rows, labels), ["", "ab", "zzz", "a" * 9000])).all()


def test_kenlm_gives_the_same_scores(capfd):
    pytest.importorskip("kenlm")
    rows, labels = random_rows(0, 400)
    partial = np.where(np.arange(len(rows)) % 3, np.roll(labels, 1), np.nan)
    probes = [*random_rows(1)[0], "9a9", "".join(rows) * 5]
    builtin, kenlm = (
        score(model, fit(model, rows, labels, partial), probes)
        for model in (LanguageModel("word", ORDERS[:-1], engine=e) for e in ("builtin", "kenlm"))
    )
    np.testing.assert_allclose(builtin, kenlm, atol=1e-4)
    assert capfd.readouterr() == ("", "")


@pytest.mark.parametrize(
    "settings",
    [
        {"orders": ()},
        {"orders": (1, 2)},
        {"orders": (3, 3)},
        {"orders": (8,)},
        {"orders": (7,), "engine": "kenlm"},
        {"discount": 0},
        {"discount": 1.5},
        {"min_rows": 0},
    ],
)
def test_impossible_settings_are_refused(settings):
    with pytest.raises(InsultError, match=next(iter(settings))):
        LanguageModel(**settings)


def test_it_finds_insults_and_keeps_its_scale_with_more_rows(data):
    from sklearn.metrics import roc_auc_score

    with (data / "impermium/train.csv").open(encoding="utf-8") as file:
        table = list(csv.DictReader(file))
    _, corpus = Annotator.fit(TextSettings(), [row["Comment"] for row in table])
    targets = targets_of([float(row["Insult"]) for row in table])
    model = LanguageModel("stem", (3,))
    prepared, fifth = model.prepare(corpus), np.arange(len(corpus)) % 5
    held_out = np.flatnonzero(fifth == 0)
    fold, refitted = (
        model.score_rows(prepared, model.fit(prepared, targets.only(shown), 0), held_out).ravel()
        for shown in (fifth > 1, fifth > 0)
    )
    assert roc_auc_score(targets.values[0, held_out], refitted) > 0.78
    assert abs(refitted.mean() - fold.mean()) < 0.15 * fold.std()
    assert refitted.std() == pytest.approx(fold.std(), rel=0.15)
