"""The cache of finished base models, and fitting them on a cluster."""

import os
import signal
from dataclasses import replace

import numpy as np
import pytest

from insult.stack.cache import FitCache
from insult.stack.config_file import load_config
from insult.stack.training import train

ROSTER = [
    {"features": {"ngrams": {"lengths": [[1], [2], [1, 2]]}}},
    {"features": {"characters": {"lengths": [[2], [3], [4]]}}},
]


def config(*more, **settings):
    return load_config({"models": [*ROSTER, *more], "stacker": {"trees": 8}}, settings)


def assert_same(model, other, texts):
    np.testing.assert_array_equal(model.record.out_of_fold, other.record.out_of_fold)
    np.testing.assert_array_equal(model.score(texts), other.score(texts))


def test_one_more_model_is_the_only_one_fitted(sample, tmp_path, fitted):
    train(config(), sample, cache=tmp_path)
    fitted.clear()
    larger = config({"features": {"ngrams": {"lengths": [1]}}, "weighting": "naive_bayes"})
    model = train(larger, sample, cache=tmp_path)
    assert [one.weighting for one in fitted] == ["naive_bayes"]
    assert_same(model, train(larger, sample), sample.texts)


def test_other_labels_texts_or_settings_reuse_nothing(sample, tmp_path, fitted):
    train(config(), sample, cache=tmp_path)
    values = sample.values.copy()
    values[0, 0] = 1 - values[0, 0]
    for settings, rows in [
        ({}, replace(sample, values=values)),
        ({}, replace(sample, texts=["new", *sample.texts[1:]])),
        ({"folds.count": 3}, sample),
        ({"models.C": 1}, sample),
        ({"text.stemmer": "none"}, sample),
    ]:
        fitted.clear()
        train(config(**settings), rows, cache=tmp_path)
        assert len(fitted) == 6


def test_a_stopped_run_resumes_despite_a_damaged_entry(sample, tmp_path, fitted, monkeypatch):
    put = FitCache.put

    def put_until_stopped(self, *arguments):
        if len(list(tmp_path.iterdir())) == 8:
            raise KeyboardInterrupt
        put(self, *arguments)

    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr(FitCache, "put", put_until_stopped)
        train(config(), sample, threads=1, cache=tmp_path)
    min(tmp_path.iterdir()).write_bytes(b"half")
    fitted.clear()
    model = train(config(), sample, cache=tmp_path)
    assert len(fitted) == 3
    assert_same(model, train(config(), sample), sample.texts)


def test_a_cluster_that_loses_a_worker_trains_the_same_model(sample, tmp_path, monkeypatch):
    distributed = pytest.importorskip("distributed")
    roster = config(**{"models.C": [1, 2, 4, 8], "models.min_df": [1, 2, 3]})
    cluster = distributed.LocalCluster(
        n_workers=2, threads_per_worker=1, host="127.0.0.1", dashboard_address=None
    )
    with cluster:
        victims, put = [cluster.workers[0].pid], FitCache.put

        def put_and_kill(self, *arguments):
            if victims:
                os.kill(victims.pop(), signal.SIGKILL)
            put(self, *arguments)

        monkeypatch.setattr(FitCache, "put", put_and_kill)
        model = train(roster, sample, cache=tmp_path, dask=cluster.scheduler_address)
    assert not victims
    assert_same(model, train(roster, sample), sample.texts)
