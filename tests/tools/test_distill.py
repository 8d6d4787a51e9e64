import csv
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest

import insult
from insult.cli.main import main
from insult.core.errors import InsultError
from insult.core.metrics import auc
from insult.stack.config_file import load_config
from insult.stack.dataset import Dataset
from insult.stack.folds import copies_of
from insult.stack.labels import LabelColumn
from insult.stack.training import train
from insult.tools import teacher_scores
from insult.tools.distill import distill
from insult.tools.teacher_scores import cached_scores, teacher_logits

SMALL = {"models": [{"features": {"ngrams": {"lengths": [1]}}}], "stacker": {"blend": 1}}
CONFIG = load_config(SMALL)


def word(number):
    return "".join("bcdfghjklm"[int(digit)] + "o" for digit in str(number))


def comments(count, seed, noise=False):
    """A comment is positive if it has one of 150 marked words, unless the labels are noise."""
    random = np.random.default_rng(seed)
    labels = random.integers(0, 2, count)
    texts = [
        " ".join(map(word, [*random.integers(150, 900, 5), random.integers(150) + 900 * (1 - y)]))
        for y in labels
    ]
    values = random.permutation(labels) if noise else labels
    return Dataset(texts, [LabelColumn("rude")], values[None].astype(np.float32))


def joined(first, second):
    values = np.hstack([first.values, second.values])
    return replace(first, texts=first.texts + second.texts, values=values)


@pytest.fixture(scope="module")
def teacher():
    return train(CONFIG, comments(1500, seed=1))


def test_the_student_learns_what_only_the_teacher_knew(teacher):
    gold, test = comments(100, seed=2), comments(500, seed=3)
    student = distill(teacher, CONFIG, gold, comments(2000, seed=4).texts)
    assert auc(test.values[0], train(CONFIG, gold).score(test.texts)) < 0.75
    assert auc(test.values[0], student.score(test.texts)) > 0.85
    assert student.summary["labels"]["rude"]["rows"] == 100


def test_only_gold_rows_new_to_the_teacher_are_judged(teacher):
    seen, new = comments(1500, seed=1).take(np.arange(300)), comments(200, seed=2)
    shouted = replace(seen, texts=[text.upper() + "!" for text in seen.texts])
    student = distill(teacher, CONFIG, joined(shouted, new), new.texts + comments(50, 4).texts)
    assert student.record.rows.tolist() == list(range(300, 500))
    assert student.summary["rows"] == 550
    assert copies_of(teacher.record.prints, student.record.support_prints).all()


def test_a_group_that_the_teacher_saw_is_not_judged(teacher):
    gold = joined(comments(1500, seed=1).take(np.arange(1)), comments(199, seed=2))
    gold = replace(gold, groups=np.arange(200) // 10)
    assert distill(teacher, CONFIG, gold, comments(50, 4).texts).record.rows.min() == 10


@pytest.mark.parametrize("trained", [True, False])
def test_a_teacher_that_memorised_noise_does_not_flatter_the_student(trained):
    gold = comments(1200, seed=5, noise=True)
    near_copies = [f"{text} {word(number)}" for text in gold.texts for number in (5000, 5001)]
    student = distill(train(CONFIG, gold) if trained else CONFIG, CONFIG, gold, near_copies)
    figures = student.summary["labels"]["rude"]
    assert figures["rows"] == 300
    assert abs(figures["auc"] - 0.5) < 0.1


def test_what_cannot_be_done_honestly_is_refused(teacher):
    gold, pool = comments(100, seed=2), comments(50, seed=4).texts
    with pytest.raises(InsultError, match="only 20% of its training rows"):
        distill(teacher, CONFIG, comments(1500, seed=1).take(np.arange(300)), pool)
    with pytest.raises(InsultError, match="--unseen"):
        distill(replace(teacher, record=None), CONFIG, gold, pool)
    assert distill(replace(teacher, record=None), CONFIG, gold, pool, unseen=True).labels
    with pytest.raises(InsultError, match="labels are rude, but the gold rows have spam"):
        distill(teacher, CONFIG, replace(gold, labels=[LabelColumn("spam")]), pool)
    with pytest.raises(InsultError, match="--positive"):
        reversed_label = LabelColumn("rude", positive=["0"], negative=["1"])
        distill(teacher, CONFIG, replace(gold, labels=[reversed_label]), pool)
    with pytest.raises(InsultError, match="nothing to add"):
        distill(teacher, CONFIG, gold, ["", *gold.texts])
    with pytest.raises(InsultError, match="quarter of the gold rows"):
        distill(CONFIG, CONFIG, comments(20, seed=2), pool)


def test_a_column_of_several_classes():
    gold = comments(400, seed=2)
    classes = (gold.values[0] * (1 + np.arange(400) % 2)).astype(int)
    values = np.eye(3, dtype=np.float32)[:, classes]
    gold = replace(gold, labels=[LabelColumn("kind", ["a", "b", "c"], (), ())], values=values)
    student = distill(CONFIG, CONFIG, gold, comments(100, seed=4).texts)
    assert np.allclose(student.probabilities(gold.texts).sum(axis=0), 1)


def test_an_interrupted_run_scores_only_what_is_missing(tmp_path, monkeypatch):
    monkeypatch.setattr(teacher_scores, "CHUNK_ROWS", 2)
    texts, asked = ["a", "bb", "a", "ccc", "secret", "\ud800"], []

    def lengths(chunk):
        asked.extend(chunk)
        if asked.count("secret") == 1 and "secret" in chunk:
            raise KeyboardInterrupt
        return np.array([[len(text) for text in chunk], [0] * len(chunk)])

    with pytest.raises(KeyboardInterrupt):
        cached_scores(lengths, texts, tmp_path / "scores")
    assert cached_scores(lengths, texts, tmp_path / "scores").tolist()[0] == [1, 2, 1, 3, 6, 1]
    assert asked == ["a", "bb", "ccc", "secret", "ccc", "secret", "\ud800"]
    assert b"secret" not in (tmp_path / "scores").read_bytes()
    (tmp_path / "scores").write_bytes(b"damaged" * 99)
    with pytest.raises(InsultError, match="Delete it"):
        cached_scores(lengths, texts, tmp_path / "scores")


def test_each_teacher_has_its_own_scores(teacher, tmp_path):
    texts = comments(20, seed=4).texts
    teacher.save(tmp_path / "copy.insult")
    for model in (teacher, insult.load(tmp_path / "copy.insult"), train(CONFIG, comments(99, 2))):
        logits = teacher_logits(model, texts, tmp_path)
        assert np.allclose(1 / (1 + np.exp(-logits)), model.probabilities(texts), atol=1e-5)
    assert len(list(tmp_path.glob("*.sqlite"))) == 2


def test_the_command(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    gold = comments(400, seed=2)
    with Path("judged.csv").open("w", newline="") as file:
        verdicts = np.where(gold.values[0], "removed", "kept")
        csv.writer(file).writerows([("body", "verdict"), *zip(gold.texts, verdicts, strict=True)])
    Path("pool.csv").write_text("\n".join(["comment", *comments(300, seed=4).texts]))
    labels = ["--label", "verdict", "--positive", "removed", "--language", "de"]
    assert main(["train", "fast", "--data", "judged.csv", *labels]) == 0
    command = ["distill", "model.insult", "--unlabelled", "pool.csv"]
    assert main(command) == 0
    out, messages = capsys.readouterr()
    assert "without a quarter of them" in messages
    student = insult.load("student.insult")
    assert len(student.record.rows) == pytest.approx(100, abs=2)
    assert f"from {len(student.record.rows)} gold rows new to the teacher" in out
    assert (student.labels, student.config.text.language) == (("verdict",), "german")
    assert main(command) == 0
    assert "300 of 300 teacher's scores came from the cache" in capsys.readouterr().err
    assert main([*command, "-o", "model.insult"]) == 2
    Path("judged.csv").unlink()
    assert main(command) == 2
    assert "--data" in capsys.readouterr().err
