import json
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest

from insult.cli.main import main
from insult.core.errors import InsultError
from insult.core.files import bundled
from insult.features.sequences import Ngrams
from insult.models.linear import Logistic
from insult.stack.config import DataSettings
from insult.stack.config_file import load_config, read_config
from insult.stack.dataset import Dataset
from insult.stack.training import train
from insult.tables.reading import read_table
from insult.tools.tune import candidates_of, parse_grid, tune

RAW = {
    "models": [
        {"group": "stems", "features": "ngrams", "weighting": ["tfidf", "naive_bayes"]},
        {"group": "letters", "features": "characters", "level": "sentence"},
    ],
    "stacker": {"trees": 8},
}


@pytest.fixture(scope="module")
def rows():
    return Dataset.of_table(read_table(bundled("examples") / "train.csv"), DataSettings())


@pytest.mark.parametrize("key", ["auc", "latest_auc"])
def test_each_auc_is_what_training_that_config_gives(rows, key):
    if key == "latest_auc":
        rows = replace(rows, times=np.arange(len(rows), dtype=float))
    grid = {"models.min_df": [1, 3], "text.language": ["english", "german"]}
    tuning = tune(candidates_of(RAW, grid), rows, threads=1)
    assert len(tuning.trials) == 5
    assert tuning.rows == (len(rows) if key == "auc" else len(rows) // 5)
    assert [t.auc for t in tuning.trials] == sorted((t.auc for t in tuning.trials), reverse=True)
    for trial in tuning.trials:
        model = train(load_config(RAW, trial.settings), rows, threads=1)
        figures = model.summary["labels"][model.labels[0]]
        assert trial.auc == pytest.approx(figures[key], abs=1e-4)


def test_features_are_extracted_once_and_shared_models_fitted_once(rows, monkeypatch):
    calls = []

    def count(owner, name):
        method = getattr(owner, name)
        monkeypatch.setattr(owner, name, lambda *given: calls.append(name) or method(*given))

    count(Ngrams, "extract")
    count(Logistic, "fit")
    grid = {"models.stems.min_df": [1, 2], "stacker.blend": [0.2, 0.5]}
    assert len(tune(candidates_of(RAW, grid), rows, threads=1).trials) == 4
    assert (calls.count("extract"), calls.count("fit")) == (1, (2 * 2 + 1) * 5)


def test_grids():
    assert parse_grid(["a=1e-2, 4", "b=[1],[1,2]"]) == {"a": [0.01, 4], "b": [[1], [1, 2]]}
    huge = {"models.C": list(range(5, 9000)), "seed": list(range(9000))}
    assert len(candidates_of(RAW, huge, most=7)) == 8
    assert candidates_of(RAW, huge, most=7) == candidates_of(RAW, huge, most=7)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        (["models.C"], "KEY=VALUES"),
        (["models.C=1", "models.C=2"], "twice"),
        (["models.C=1,[2"], "not valid YAML"),
        (["models.C=1,-1"], "C"),
        (["models.mindf=1"], "min_df"),
        (["data.text=a,b"], "can't be tuned"),
    ],
)
def test_bad_grids_are_refused_before_any_fit(options, message):
    with pytest.raises(InsultError, match=message):
        candidates_of(RAW, parse_grid(options))


def test_latest_rows_of_one_class_are_refused(rows):
    times = np.argsort(np.argsort(rows.values[0])).astype(float)
    with pytest.raises(InsultError, match="only one class"):
        tune(candidates_of(RAW, {}), replace(rows, times=times))


def test_the_command_writes_the_winner(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    Path("start.yaml").write_text(json.dumps(RAW))
    command = ["tune", "start.yaml", "--set", "models.max_df=0.005", "--try", "models.max_df=0.9"]
    assert main(command) == 0
    assert "optimistic" in capsys.readouterr().out
    assert load_config("tuned.yaml") == load_config(RAW, {"models.max_df": 0.9})
    assert main([*command, "--json"]) == 0
    result = json.loads(capsys.readouterr().out)
    assert [trial["start"] for trial in result["trials"]] == [False, True]
    assert result["gain_interval"][0] < result["gain"] < result["gain_interval"][1]
    assert main([*command, "-o", "start.yaml"]) == 2
    assert read_config("start.yaml") == read_config(RAW)
