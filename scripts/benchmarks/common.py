"""Public data sets, the baseline and timers, shared by the benchmarks and the build scripts."""

import os
import subprocess
import sys
import time
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from insult.core.arrays import Array
from insult.stack.config_file import load_config
from insult.stack.dataset import Dataset
from insult.stack.labels import LabelColumn
from insult.stack.model import Model
from insult.stack.training import train
from insult.tables.reading import ReadOptions, read_table
from insult.tables.table import Table

ROOT = Path(__file__).resolve().parents[2]
DATA = Path(os.environ.get("INSULT_DATA", ROOT / "data"))


class Rows(NamedTuple):
    texts: list[str]
    labels: Array  # 0 or 1

    def plus(self, other: "Rows") -> "Rows":
        return Rows(self.texts + other.texts, np.concatenate([self.labels, other.labels]))

    def take(self, rows: Array) -> "Rows":
        return Rows([self.texts[row] for row in rows], self.labels[rows])

    def dataset(self, name: str = "insult") -> Dataset:
        return Dataset(self.texts, [LabelColumn(name)], self.labels[None].astype(np.float32))


def table(*names: str, header: bool = True) -> Table:
    if not all((DATA / name).exists() for name in names):
        sys.exit(f"{DATA / names[0]} is missing. Run scripts/fetch_data.py, or set INSULT_DATA.")
    return read_table([DATA / name for name in names], ReadOptions(header=header))


def labelled(source: Table, text: str, label: str, positive: str = "1") -> Rows:
    return Rows(source.strings(text), (np.array(source.strings(label)) == positive).astype(int))


def contest(part: str) -> Rows:
    """The contest's "train", "test" or "verification" rows."""
    files = {"test": "test_with_solutions", "verification": "impermium_verification_labels"}
    return labelled(table(f"impermium/{files.get(part, part)}.csv"), "Comment", "Insult")


def protocols() -> dict[str, tuple[Rows, Rows]]:
    """The rows to train on and the rows to score, for each of the two protocols."""
    training, test = contest("train"), contest("test")
    return {
        "test": (training, test),
        "verification": (training.plus(test), contest("verification")),
    }


def olid_test() -> Rows:
    tweets, answers = (
        table("olid/testset-levela.tsv"),
        table("olid/labels-levela.csv", header=False),
    )
    offensive = dict(zip(*(answers.strings(name) for name in answers.names), strict=True))
    labels = [offensive[number] == "OFF" for number in tweets.strings("id")]
    return Rows(tweets.strings("tweet"), np.array(labels, int))


def unseen_texts() -> dict[str, list[str]]:
    """Kinds of text to time scoring on."""
    german = table("germeval2018/germeval2018.training.txt", header=False)
    return {
        "news comments": table("toxic_spans/comments.csv").strings("comment_text"),
        "tweets": table("olid/olid-training-v1.0.tsv").strings("tweet"),
        "Wikipedia": table("wiki_context_toxicity/gn.csv").strings("text"),
        "German": german.strings(german.names[0]),
    }


def fit_preset(preset: str, rows: Rows, settings: Mapping[str, Any] | None = None) -> Model:
    return train(load_config(preset, settings), rows.dataset())


def baseline() -> Any:
    """Sublinear TF-IDF of word 1-2-grams and character 2-5-grams, into liblinear."""
    from sklearn.feature_extraction.text import TfidfVectorizer
    from sklearn.linear_model import LogisticRegression
    from sklearn.pipeline import make_pipeline, make_union

    words = TfidfVectorizer(ngram_range=(1, 2), sublinear_tf=True)
    characters = TfidfVectorizer(analyzer="char_wb", ngram_range=(2, 5), sublinear_tf=True)
    return make_pipeline(make_union(words, characters), LogisticRegression(C=4, solver="liblinear"))


def seconds(work: Callable[[], Any]) -> float:
    began = time.perf_counter()
    work()
    return time.perf_counter() - began


def race(contenders: Mapping[str, Callable[[], Any]], rounds: int = 5) -> dict[str, float]:
    """Each contender's median time. They take turns, so that drift affects them alike."""
    times = [[seconds(work) for work in contenders.values()] for _ in range(rounds)]
    return dict(zip(contenders, np.median(times, axis=0).tolist(), strict=True))


# A process's peak memory starts at its parent's, so a small one stands in between.
LAUNCHER = """
import os, subprocess, sys, time
began = time.perf_counter()
_, status, usage = os.wait4(subprocess.Popen(sys.argv[1:], stdout=subprocess.DEVNULL).pid, 0)
print(time.perf_counter() - began, usage.ru_maxrss / 1024)
sys.exit(bool(status))
"""


def run_python(arguments: Sequence[Any], **environment: str) -> tuple[float, float]:
    """The wall-clock seconds and the peak megabytes of a whole Python process."""
    command = [sys.executable, "-c", LAUNCHER, sys.executable, *map(str, arguments)]
    done = subprocess.run(command, capture_output=True, text=True, env=os.environ | environment)
    if done.returncode:
        sys.exit(f"python {' '.join(map(str, arguments))} failed:\n{done.stderr}")
    elapsed, megabytes = map(float, done.stdout.split())
    return elapsed, megabytes


def print_table(header: Sequence[str], rows: Sequence[Sequence[Any]]) -> None:
    """As Markdown, ready for the docs."""
    for cells in (header, ["---"] * len(header), *rows):
        print("| " + " | ".join(map(str, cells)) + " |", flush=True)
    print()
