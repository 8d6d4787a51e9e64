from pathlib import Path

import numpy as np
import pytest
from sklearn.metrics import accuracy_score, roc_auc_score

import insult


def column(rows, name):
    return [row[name] for row in rows]


def labels_of(rows):
    return np.array(column(rows, "insult"), int)


def test_new_rows_are_measured_as_predict_scores_them(run, rows):
    result, messages = run("evaluate new.csv --model two.insult --json")
    predicted = insult.load("two.insult").predict(column(rows[450:], "comment"))
    binary, kinds = result["labels"]["insult"], result["labels"]["kind"]
    assert binary["auc"] == pytest.approx(
        roc_auc_score(labels_of(rows[450:]), predicted["insult_score"])
    )
    assert binary["flagged"] == predicted["insult_flag"].sum()
    assert kinds["accuracy"] == accuracy_score(
        column(rows[450:], "kind"), predicted["kind_predicted"]
    )
    assert "warning" not in messages


def test_training_rows_are_recognised_and_get_held_out_scores(run, rows, write_rows):
    shouted = [row | {"comment": row["comment"].upper()} for row in rows[4:450]]
    write_rows(Path("shouted.csv"), shouted[::-1] + rows[450:460])
    assert "446 of the 456 rows" in run("evaluate shouted.csv --model one.insult")[1]
    found = run("evaluate old.csv --model one.insult --recall 0.9 --json")[0]["labels"]["insult"]
    record = insult.load("one.insult").record
    assert found["auc"] > found["held_out_auc"]
    assert found["held_out_auc"] == pytest.approx(roc_auc_score(*record.labels, *record.held_out))
    assert found["chosen"]["flagged"] == (record.held_out >= found["chosen"]["threshold"]).sum()


def test_a_saved_threshold_is_used_and_the_old_model_kept(run, rows):
    before = Path("one.insult").read_bytes()
    run("evaluate new.csv --model one.insult --precision 0.97")
    assert Path("one.insult").read_bytes() == before
    result, _ = run("evaluate new.csv --model one.insult --precision 0.97 --save --json")
    flags = insult.load("one.insult").predict(column(rows[450:], "comment"))["insult_flag"]
    chosen = result["labels"]["insult"]["chosen"]
    assert labels_of(rows[450:])[flags == 1].mean() == chosen["precision"] >= 0.97
    assert Path("one.insult.bak").read_bytes() == before
    report = run("report one.insult --json --no-ablation")[0]["labels"]["insult"]
    assert report["threshold"] == chosen["threshold"]


def test_the_ready_model_is_copied_rather_than_changed(run, monkeypatch):
    monkeypatch.setattr("insult.stack.model_file.READY_MODEL", Path("two.insult"))
    before = Path("two.insult").read_bytes()
    run("evaluate new.csv --threshold 0.77 --save")
    assert insult.load("model.insult").thresholds["insult"] == 0.77
    assert Path("two.insult").read_bytes() == before


def test_results_by_a_column(run, rows):
    result, _ = run("evaluate new.csv --model one.insult --by FORUM --by comment --json")
    by = result["labels"]["insult"]["by"]
    games = [row for row in rows[450:] if row["forum"] == "games"]
    scores = insult.load("one.insult").score(column(games, "comment"))
    assert by["forum"]["games"]["auc"] == pytest.approx(roc_auc_score(labels_of(games), scores))
    assert len(by["comment"]) == 31 and next(iter(by["comment"].values()))["auc"] is None
    for slices in by.values():
        assert sum(one["rows"] for one in slices.values()) == len(rows) - 450


def test_a_comparison_is_paired(run):
    same = run("evaluate new.csv --model two.insult --compare two.insult --json")[0]
    for found in same["labels"].values():
        assert found["comparison"]["auc_gain_interval"] == [0, 0]
    Path("weak.yaml").write_text("models: [{features: statistics, learner: direct}]")
    run("train weak.yaml --data new.csv --label insult -o weak.insult --set stacker.trees=8")
    out, messages = run("evaluate new.csv --model one.insult --compare weak.insult")
    assert "This model is better" in out and "other model's training data" in messages


def test_labels_may_be_named_and_spelt_otherwise_or_missing(run, rows, write_rows):
    verdicts = [{"0": "kept", "1": "removed"}[row["insult"]] for row in rows[450:]]
    renamed = [
        {"body": row["comment"], "verdict": verdict}
        for row, verdict in zip(rows[450:], verdicts, strict=True)
    ]
    write_rows(Path("renamed.csv"), [*renamed, {"body": "Nobody judged this", "verdict": ""}])
    expected = run("evaluate new.csv --model two.insult --label insult --json")[0]
    assert "--positive" in run("evaluate renamed.csv --model two.insult", 2)[1]
    for label in ("", "--label verdict", "--label insult=verdict"):
        command = f"evaluate renamed.csv --model two.insult --positive removed --json {label}"
        assert run(command)[0] == expected


def test_rows_of_one_class_have_no_auc(run, rows, write_rows):
    write_rows(Path("clean.csv"), [row for row in rows[450:] if row["insult"] == "0"])
    result, messages = run("evaluate clean.csv --model one.insult --json")
    assert result["labels"]["insult"]["auc"] is None and "only one class" in messages
    assert "needs both" in run("evaluate clean.csv --model one.insult --recall 0.9", 2)[1]


def test_the_terminal_gets_every_table_and_no_control_characters(run):
    out, _ = run("evaluate old.csv --model two.insult --by comment --recall 0.8")
    assert "\x1b" not in out and "\\x1b" in out
    for expected in ("label \\ predicted", "in use", "For a recall of 0.8", "(all others)"):
        assert expected in out


@pytest.mark.parametrize(
    "options, advice",
    [
        ("--save", "no threshold to save"),
        ("--threshold 0.5 -o new.csv", "also an input"),
        ("--label kind --recall 0.9", "several classes"),
        ("--label nope=insult", "LABEL=COLUMN"),
        ("--by nope", "no column 'nope'"),
        ("--compare one.insult", "no label like 'kind'"),
    ],
)
def test_mistakes_get_advice(run, options, advice):
    assert advice in run(f"evaluate new.csv --model two.insult {options}", 2)[1]


def test_an_empty_label_column_is_passed_over(run, rows, write_rows):
    write_rows(Path("part.csv"), [row | {"kind": ""} for row in rows[450:]])
    assert list(run("evaluate part.csv --model two.insult --json")[0]["labels"]) == ["insult"]
    assert "has no labels" in run("evaluate part.csv --model two.insult --label kind", 2)[1]


def test_positive_works_on_rows_of_one_class(run, rows, write_rows):
    write_rows(Path("rude.csv"), [row for row in rows[450:] if row["kind"] == "rude"])
    command = "evaluate rude.csv --model one.insult --label kind --json --positive"
    found = run(f"{command} rude")[0]["labels"]["insult"]
    assert found["positives"] == found["rows"] and found["auc"] is None
    assert "no value 'rood'. It holds 'rude'" in run(f"{command} rood", 2)[1]
