"""AUC on five other data sets, with the presets as they are, beside the baseline."""

import argparse
import time
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from benchmarks.common import DATA, baseline, labelled, olid_test, print_table, table
from insult.core.arrays import Array
from insult.core.metrics import auc, bootstrap_aucs, interval
from insult.stack.config_file import load_config
from insult.stack.dataset import Dataset
from insult.stack.folds import copies_of, fingerprints
from insult.stack.labels import LabelColumn
from insult.stack.training import train
from insult.text.annotator import Annotator, TextSettings

JIGSAW_LABELS = ("toxic", "severe_toxic", "obscene", "threat", "insult", "identity_hate")
TEST_SHARE = 0.3  # of a set that comes with no split


class Task(NamedTuple):
    training: Dataset
    test: Dataset
    language: str = "english"


def binary(texts: Sequence[str], labels: Sequence[str], positive: str) -> Dataset:
    return Dataset(
        list(texts), [LabelColumn("label")], np.float32([labels_equal(labels, positive)])
    )


def labels_equal(labels: Sequence[str], value: str) -> Array:
    return np.array(labels) == value


def prints_of(rows: Dataset) -> Array:
    return fingerprints(Annotator(TextSettings()).annotate(rows.texts))


def split(rows: Dataset) -> Task:
    distinct = np.random.default_rng(0).permutation(np.unique(prints_of(rows), True)[1])
    test, training = np.split(distinct, [round(TEST_SHARE * len(distinct))])
    return Task(rows.take(training), rows.take(test))


def headerless(name: str) -> list[list[str]]:
    rows = table(name, header=False)
    return [rows.strings(column) for column in rows.names]


def olid() -> Task:
    training = labelled(table("olid/olid-training-v1.0.tsv"), "tweet", "subtask_a", "OFF")
    return Task(training.dataset("label"), olid_test().dataset("label"))


def germeval() -> Task:
    training, test = (
        binary(*headerless(f"germeval2018/germeval2018.{part}.txt")[:2], "OFFENSE")
        for part in ("training", "test")
    )
    return Task(training, test, "german")


def jigsaw() -> Task:
    rows = table(*(f"jigsaw_slices/{f.name}" for f in sorted(DATA.glob("jigsaw_slices/*.csv"))))
    values = np.float32([labels_equal(rows.strings(name), "1") for name in JIGSAW_LABELS])
    return split(Dataset(rows.strings("comment_text"), [*map(LabelColumn, JIGSAW_LABELS)], values))


def sms() -> Task:
    labels, texts = headerless("sms_spam/sms.tsv")
    return split(binary(texts, labels, "spam"))


def trec() -> Task:
    def read(part: str) -> Dataset:
        lines = (DATA / f"trec/TREC.{part}.all").read_text("latin-1").strip().split("\n")
        classes, texts = zip(*(line.split(" ", 1) for line in lines), strict=True)
        label = LabelColumn("kind", sorted(set(classes)), (), ())
        return Dataset(list(texts), [label], label.encode(classes))

    return Task(read("train"), read("test"))


TASKS = {"olid": olid, "germeval": germeval, "jigsaw": jigsaw, "sms": sms, "trec": trec}


def baseline_scores(training: Dataset, texts: list[str]) -> Array:
    """One model for each target; classes share their sum, as in scikit-learn's one-against-rest."""
    pipeline = baseline()
    seen, unseen = pipeline[0].fit_transform(training.texts), pipeline[0].transform(texts)
    scores = np.array(
        [pipeline[1].fit(seen, y).predict_proba(unseen)[:, 1] for y in training.values]
    )
    return scores / scores.sum(axis=0) if training.labels[0].classes else scores


def figures(test: Dataset, scores: Array, peer: Array) -> list[str]:
    """The mean AUC over targets, its gain with a paired interval, and each target's own."""
    targets = list(zip(test.values, scores, peer, strict=True))
    aucs = np.array([[auc(y, ours), auc(y, theirs)] for y, ours, theirs in targets])
    low, high = interval(
        np.mean([bootstrap_aucs(y, a) - bootstrap_aucs(y, b) for y, a, b in targets], axis=0)
    )
    ours, theirs = aucs.mean(axis=0)
    detail = ", ".join(f"{value:.3f}" for value in aucs[:, 0]) if len(aucs) > 1 else ""
    if test.labels[0].classes:
        detail = f"accuracy {np.mean(scores.argmax(0) == test.values.argmax(0)):.3f}"
    return [f"{ours:.4f}", f"{ours - theirs:+.4f} ({low:+.4f} to {high:+.4f})", detail]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--sets", nargs="+", choices=TASKS, default=list(TASKS))
    parser.add_argument("--presets", nargs="+", default=["fast", "full", "best"])
    parser.add_argument("--folds", type=int, default=4)
    args = parser.parse_args()
    for name in args.sets:
        training, test, language = TASKS[name]()
        training = training.take(np.flatnonzero(~copies_of(prints_of(training), prints_of(test))))
        peer = baseline_scores(training, test.texts)
        ours, _, detail = figures(test, peer, peer)
        lines = [["the baseline", "", ours, "", detail, ""]]
        for preset in args.presets:
            began = time.process_time()
            model = train(
                load_config(preset, {"text.language": language, "folds.count": args.folds}),
                training,
            )
            spent = f"{time.process_time() - began:.0f}"
            held_out = np.mean([label["auc"] for label in model.summary["labels"].values()])
            tested = figures(test, model.probabilities(test.texts), peer)
            lines.append([preset, f"{held_out:.4f}", *tested, spent])
        title = f"{name}, {len(training):,} + {len(test):,} rows"
        header = [title, "Cross-validated", "Test", "Over the baseline", "Detail", "CPU seconds"]
        print_table(header, lines)


if __name__ == "__main__":
    main()
