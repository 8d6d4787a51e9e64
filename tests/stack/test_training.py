import logging
from dataclasses import replace
from typing import get_args

import numpy as np
import pytest

from insult import InsultError
from insult.features.weighting import Weighting
from insult.stack.config import DataSettings
from insult.stack.config_file import load_config
from insult.stack.dataset import Dataset
from insult.stack.training import train
from insult.tables.table import Table

WORDS = {"features": "ngrams", "weighting": ["tfidf", "naive_bayes"]}


def small(*models, **settings):
    return load_config({"models": list(models or [WORDS]), "stacker": {"trees": 8}}, settings)


def test_the_stack_learns_and_beats_the_plain_average(sample_model):
    figures = sample_model.summary["labels"]["insult"]
    assert figures["auc"] > max(0.85, figures["average_auc"] - 0.01)
    rude, kind = sample_model.score(["You are a clueless idiot.", "Thanks, that fixed it."])
    assert rude > sample_model.thresholds["insult"] > kind


@pytest.mark.parametrize("copies", [1, 2])
def test_shuffled_labels_give_chance_for_every_weighting(sample, copies):
    shuffled = replace(sample, values=np.random.default_rng(0).permutation(sample.values, axis=1))
    every = {"weighting": list(get_args(Weighting)), "level": ["comment", "sentence"], "min_df": 1}
    config = small(
        {"features": "subsequences", "learner": ["logistic", "ranking"], "pairs": 500, **every},
        {"learner": "language_model", "min_rows": 1},
    )
    figures = train(config, shuffled.take(np.tile(np.arange(600), copies))).summary["labels"][
        "insult"
    ]
    aucs = [figures["auc"], *(column["auc"] for column in figures["models"])]
    assert np.abs(np.array(aucs) - 0.5).max() < 0.09


def test_a_group_that_gives_its_label_away_teaches_nothing():
    random = np.random.default_rng(0)
    authors = np.arange(600) // 6
    names = ["".join(random.choice(list("bcdfghklmnprst"), 7)) for _ in range(100)]
    texts = [f"{names[author]} wrote note {row % 6}" for row, author in enumerate(authors)]
    table = Table.of({"text": texts, "label": random.integers(2, size=100)[authors], "by": authors})
    leaky, honest = (
        train(small(), Dataset.of_table(table, DataSettings(group=group))).summary["labels"][
            "label"
        ]
        for group in (None, "by")
    )
    assert leaky["auc"] > 0.95 and honest["auc"] < 0.65


def test_the_thread_count_changes_nothing(sample):
    one, three = (train(small(**{"folds.repeats": 2}), sample, threads) for threads in (1, 3))
    np.testing.assert_array_equal(one.score(sample.texts), three.score(sample.texts))


def test_several_labels_with_gaps_and_several_classes(sample):
    topics = np.array(["art", "Food", "sport"])[np.arange(600) % 3]
    texts = [f"{text} About {topic}." for text, topic in zip(sample.texts, topics, strict=True)]
    rude = [("no", "yes")[int(y)] if row % 5 else "" for row, y in enumerate(sample.values[0])]
    table = Table.of({"text": texts, "Rude": rude, "topic": ["", *topics[1:]]})
    model = train(small(), Dataset.of_table(table, DataSettings(labels=("rude", "topic"))))
    assert model.labels == ("rude", "topic_art", "topic_food", "topic_sport")
    assert model.summary["labels"]["rude"]["rows"] == 480
    output = model.predict(["You pathetic idiot. About food.", "Lovely. About art."])
    assert list(output) == [
        *("rude_score", "rude_flag"),
        *("topic_art_score", "topic_food_score", "topic_sport_score", "topic_predicted"),
    ]
    assert (list(output["rude_flag"]), list(output["topic_predicted"])) == ([1, 0], ["Food", "art"])
    np.testing.assert_allclose(model.probabilities(texts)[1:].sum(axis=0), 1)


def test_heavy_imbalance(sample):
    negatives = [text for text, y in zip(sample.texts, sample.values[0], strict=True) if not y]
    texts = [f"{a} {b}" for a in negatives for b in negatives[:5]]
    texts += [f"{text} Buy cheap pills." for text in negatives[100:112]]
    values = (np.arange(len(texts)) >= len(texts) - 12).astype(np.float32)[None]
    model = train(load_config("fast"), Dataset(texts, sample.labels, values))
    assert model.summary["labels"]["insult"]["f1"] > 0.9
    assert model.predict(["Nice day. Buy cheap pills.", "Nice day."])["insult_flag"].tolist() == [
        1,
        0,
    ]


def test_a_change_over_time_shows_in_the_latest_fifth(sample):
    values = np.where(np.arange(600) < 480, sample.values, 1 - sample.values)
    figures = train(small(), replace(sample, values=values, times=np.arange(600.0))).summary
    assert (
        figures["labels"]["insult"]["auc"] > 0.6 > 0.3 > figures["labels"]["insult"]["latest_auc"]
    )


def test_models_that_cannot_run_are_left_out_with_a_message(sample, caplog):
    config = small(
        WORDS,
        {"features": "mixed"},
        {"features": "characters", "level": "sentence"},
        **{"text.language": "german"},
    )
    with caplog.at_level(logging.WARNING, "insult"):
        model = train(config, replace(sample, texts=[f"Hallo. {text}" for text in sample.texts]))
    assert len(model.config.members) == 2
    assert "not german" in caplog.text and "single sentence" in caplog.text


def test_too_few_rows_are_refused_before_any_work(sample, monkeypatch):
    monkeypatch.delattr("insult.text.annotator.Annotator.fit")
    with pytest.raises(InsultError, match="4 folds need at least 4 of each"):
        train(small(), sample.take(np.arange(6)))


class TestCache:
    def test_adding_a_model_fits_only_that_one(self, sample, tmp_path, fitted):
        train(small(), sample, cache=tmp_path)
        larger = small(WORDS, {"features": "ngrams", "weighting": "tf"})
        fitted.clear()
        resumed = train(larger, sample, cache=tmp_path)
        assert [model.weighting for model in fitted] == ["tf"]
        np.testing.assert_equal(
            resumed.score(sample.texts), train(larger, sample).score(sample.texts)
        )

    @pytest.mark.parametrize(
        "setting", [{"seed": 1}, {"folds.count": 3}, {"text.stemmer": "none"}, {}]
    )
    def test_other_data_folds_or_settings_miss(self, sample, tmp_path, fitted, setting):
        train(small(), sample, cache=tmp_path)
        changed = sample if setting else replace(sample, texts=["New.", *sample.texts[1:]])
        train(small(**setting), changed, cache=tmp_path)
        assert len(fitted) == 4

    def test_a_damaged_entry_is_fitted_again(self, sample, tmp_path):
        first = train(small(), sample, cache=tmp_path)
        for entry in tmp_path.iterdir():
            entry.write_bytes(entry.read_bytes()[:-8] + bytes(range(8)))
        second = train(small(), sample, cache=tmp_path)
        np.testing.assert_equal(first.score(sample.texts), second.score(sample.texts))
