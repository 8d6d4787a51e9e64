import csv
import io
import json
import sys
from pathlib import Path

import numpy as np
import pytest

import insult
from insult.cli.main import main
from insult.text.annotator import MAX_TEXT_CHARACTERS

CONFIG = "models: [{features: ngrams}]\nstacker: {kind: logistic}\n"
TRAIN = "train small.yaml --data rows.csv --label label --no-cache"


@pytest.fixture
def run(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    Path("small.yaml").write_text(CONFIG)

    def run(command, status=0):
        assert main([*command.split(), "--jobs", "1"]) == status
        return capsys.readouterr()

    return run


def save(texts, labels):
    with Path("rows.csv").open("w", newline="", encoding="utf-8") as file:
        rows = zip(texts, labels, range(len(texts)), strict=True)
        csv.writer(file).writerows([("text", "label", "day"), *rows])


def test_a_class_that_the_latest_rows_lack_is_left_out_of_the_mean(run, sample):
    labels = np.where(sample.values[0], "rude", "fine")
    labels[:20] = "old"
    save(sample.texts, labels)
    out = run(f"{TRAIN} --time day").out
    targets = insult.load("model.insult").summary["labels"]
    assert targets["label_old"]["latest_auc"] is None
    mean = np.mean([targets[f"label_{name}"]["latest_auc"] for name in ("fine", "rude")])
    assert out.count("latest fifth") == 1 and f"latest fifth   {mean:.4f}" in out
    report = json.loads(run("report --json --no-ablation").out)
    assert report["labels"]["label"]["latest_auc"] == pytest.approx(mean)
    tuning = run("tune small.yaml --data rows.csv --time day --try models.C=4 --json").out
    assert json.loads(tuning)["trials"][0]["auc"] == pytest.approx(mean, abs=1e-4)


def test_too_few_earlier_rows_are_refused_before_any_fit(run, sample):
    save(sample.texts[:50], [0] * 42 + [1] * 8)
    messages = run(f"{TRAIN} --time day", 2).err
    assert "before the latest fifth" in messages and "Fitting" not in messages


def test_stray_labels_and_empty_texts_are_pointed_out(run, sample):
    save(["", " ", *sample.texts[2:60]], ["1", "0", "?"] * 20)
    messages = run(TRAIN).err
    assert "label: 20 '0', 20 '1', 20 '?'" in messages and "gets no flag" in messages
    assert "2 of them have no text" in messages
    save(sample.texts[:60], ["1", "0", "2"] * 20)
    assert "warning" not in run(TRAIN).err


@pytest.mark.parametrize(
    "command", [TRAIN, "evaluate rows.csv", "similar rows.csv", "dedupe rows.csv"]
)
def test_every_command_names_the_line_of_an_overlong_text(run, sample_model, command):
    if "dedupe" in command:
        pytest.importorskip("rapidfuzz")
    sample_model.save("model.insult")
    save(["fine", "a" * (MAX_TEXT_CHARACTERS + 1)], [0, 1])
    assert "rows.csv, line 3: A text has" in run(command, 2).err


def test_a_terminal_without_emoji(sample_model, tmp_path, monkeypatch):
    sample_model.save(tmp_path / "model")
    monkeypatch.setattr(sys, "stdout", io.TextIOWrapper(io.BytesIO(), "cp1252"))
    assert main(["explain", "You clown \U0001f921", "--model", str(tmp_path / "model")]) == 0
    assert rb"\U0001f921" in sys.stdout.buffer.getvalue()
