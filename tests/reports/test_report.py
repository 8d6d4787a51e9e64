from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest

import insult
from insult.models.linear import Logistic
from insult.stack import ablation
from insult.stack.config_file import load_config, presets, read_config, write_config
from insult.stack.pruning import brief_config, in_order_of_use
from insult.stack.record import Record


def test_json_has_every_label_and_model(run):
    labels = run("report two.insult --json")[0]["labels"]
    model = insult.load("two.insult")
    assert list(labels) == ["insult", "kind"]
    assert labels["insult"]["auc"] == model.summary["labels"]["insult"]["auc"]
    for found in labels.values():
        assert [one["name"] for one in found["models"]] == [c.name for c in model.config.columns()]
        assert all({"group", "auc", "importance"} <= set(one) for one in found["models"])
    alike = abs(np.corrcoef(model.record.out_of_fold[:, 0])[0, 1:]).max()
    assert labels["insult"]["models"][0]["closest_correlation"] == pytest.approx(alike, abs=1e-4)


def test_ablation_equals_training_with_those_groups_but_fits_no_base_model(run, monkeypatch):
    with monkeypatch.context() as patch:
        patch.delattr(Logistic, "fit")
        patch.delattr(Logistic, "prepare")
        found = run("report one.insult --json")[0]["labels"]["insult"]
    assert found["ablation"]["auc"] == found["auc"]
    [group] = [group for group in found["groups"] if group["name"] == "characters"]
    raw = read_config("config.yaml")
    for key, entries in (("auc_alone", raw["models"][1:2]), ("auc_without", raw["models"][::2])):
        write_config(raw | {"models": entries}, Path("part.yaml"))
        run("train part.yaml --data old.csv --label insult")
        assert insult.load("model.insult").summary["labels"]["insult"]["auc"] == group[key]


def test_slow_ablation_waits_to_be_asked(run, monkeypatch):
    monkeypatch.setattr(ablation, "QUICK_WORK", 0)
    monkeypatch.setattr(ablation, "MAX_ROWS", 200)
    out, messages = run("report one.insult")
    assert "AUC alone" not in out and "--ablation" in messages
    found = run("report one.insult --ablation --json")[0]["labels"]["insult"]
    assert 150 < found["ablation"]["rows"] < 250


def test_sampling_spares_a_rare_class():
    labels = (np.arange(5000) < 20).astype(np.float32)[None]
    rows = np.arange(5000)
    sample = ablation.sampled(Record(rows, labels[None], labels, rows, rows, labels, rows), 500, 0)
    assert sample.labels.sum() == 20 and len(sample.rows) < 500


def test_a_pruned_config_trains_to_the_promised_auc(run):
    report, _ = run("report two.insult --prune 0.02 --no-ablation --json")
    run("train pruned.yaml --data old.csv")
    again, _ = run("report --no-ablation --json")
    assert again["base_models"] == report["pruned"]["base_models"] < report["base_models"]
    for name, found in report["labels"].items():
        assert again["labels"][name]["auc"] == pytest.approx(report["pruned"]["aucs"][name])
        assert again["labels"][name]["auc"] >= found["auc"] - 0.02


def test_pruning_passes_over_a_model_that_repeats_another():
    strong, weak, noise = np.random.default_rng(0).normal(size=(3, 500))
    columns = np.stack([noise, strong + noise / 10, weak, strong, 0 * noise])[:, None]
    held_out = 1 / (1 + np.exp(-2 * strong - weak))[None]
    record = Record(None, columns, held_out, None, None, held_out, None)
    assert list(in_order_of_use(record, [[n] for n in range(5)]))[:2] == [3, 2]


@pytest.mark.parametrize("preset", presets())
def test_a_brief_config_reads_back_the_same(preset, tmp_path):
    config = load_config(preset, {"seed": 3, "data.positive": "1e4"})
    write_config(brief_config(config), tmp_path / "brief.yaml", "two\nlines")
    assert load_config(tmp_path / "brief.yaml") == config


def test_a_written_config_still_finds_its_data(run):
    Path("elsewhere").mkdir()
    write_config(read_config("fast") | {"data": {"files": "old.csv"}}, Path("elsewhere/c.yaml"))
    assert Path(*load_config("elsewhere/c.yaml").data.files).samefile("old.csv")


def test_errors_use_held_out_scores_in_any_order_of_rows(run, rows, write_rows):
    model = insult.load("one.insult")
    expected = dict(zip((r["comment"] for r in rows[:450]), model.record.held_out[0], strict=True))
    new = [row["comment"] for row in rows[450:]]
    expected |= dict(zip(new, model.score(new), strict=True))
    write_rows(Path("mixed.csv"), rows[::-1])
    report, _ = run("report one.insult --data mixed.csv --top 999 --no-ablation --json")
    errors, threshold = report["labels"]["insult"]["errors"], model.thresholds["insult"]
    missed = [
        r["comment"] for r in rows if r["insult"] == "1" and expected[r["comment"]] < threshold
    ]
    assert [r["text"] for r in errors["false_negatives"]["worst"]] == sorted(
        missed, key=expected.get
    )
    for row in errors["false_positives"]["worst"]:
        assert row["score"] == expected[row["text"]] >= threshold
    doubted = {row["text"]: row["where"] for row in errors["mislabelled"]["worst"]}
    assert doubted[rows[0]["comment"]] == f"mixed.csv, line {len(rows) + 1}"


def test_features_keep_their_weights_on_other_texts(run, rows):
    Path("few.txt").write_text("\n".join(row["comment"] for row in rows[500:560]))
    listings = []
    for data in ("old.csv", "few.txt"):
        report, _ = run(f"report one.insult --data {data} --top 9999 --no-ablation --json")
        listings.append(
            {
                (group["name"], one["feature"]): one["weight"]
                for group in report["labels"]["insult"]["groups"]
                for one in group.get("top_features", {"positive": []})["positive"]
            }
        )
    assert 100 < len(listings[1]) < len(listings[0])
    assert listings[1].items() <= listings[0].items()
    assert listings[0]["<b>words</b>", "you"] > 0


def test_a_sentence_level_model_lists_features(run):
    Path("s.yaml").write_text("models: [{features: ngrams, level: sentence}]\nstacker: {trees: 4}")
    run("train s.yaml --data old.csv --label insult --report")
    [group] = run("report --data new.csv --json")[0]["labels"]["insult"]["groups"]
    assert "you" in [one["feature"] for one in group["top_features"]["positive"]]
    assert group["auc_without"] == 0.5
    assert "Worst false positives" in Path("report.html").read_text("utf-8")


def test_a_stripped_model_shows_what_it_can(run):
    model = insult.load("two.insult")
    replace(model, thresholds=model.thresholds | {"insult": 0.9}).save("bare.insult", record=False)
    out, messages = run("report bare.insult --data new.csv -o bare.html")
    assert "lost if shuffled" in out and "can't tell its training rows" in messages
    assert "Top features" in Path("bare.html").read_text("utf-8")
    assert run("report bare.insult --json")[0]["labels"]["insult"]["f1"] is None
    for option in ("--ablation", "--prune 0.01"):
        assert "out-of-fold" in run(f"report bare.insult {option}", 2)[1]


def test_many_classes_list_their_commonest_mistakes(run, rows, write_rows):
    write_rows(Path("many.csv"), [row | {"kind": f"k{n % 21}"} for n, row in enumerate(rows[:126])])
    Path("m.yaml").write_text("models: [{features: ngrams}]\nstacker: {kind: logistic}")
    run("train m.yaml --data many.csv --label kind --set folds.count=2")
    assert "mistaken for" in run("report -o many.html")[0]
    assert "Most often mistaken for" in Path("many.html").read_text("utf-8")


@pytest.mark.parametrize(
    "command",
    [
        "report one.insult -o one.insult",
        "report one.insult --data old.csv -o ./old.csv",
        "report one.insult --prune 0.1 -o pruned.yaml",
        "train config.yaml --data old.csv --report old.csv",
    ],
)
def test_no_input_is_written_over(run, command):
    assert "also an input" in run(command, 2)[1]


def test_the_terminal_gets_no_control_characters(run):
    out, _ = run("report two.insult --data old.csv --no-ablation")
    assert "Worst false positives" in out and not {"\x1b", "\u202e"} & set(out)
