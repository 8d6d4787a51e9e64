"""Scoring and training speed, as ratios to the peers in the same run."""

import argparse
import csv
import tempfile
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np
from threadpoolctl import threadpool_limits

import insult
from benchmarks.common import (
    Rows,
    baseline,
    fit_preset,
    labelled,
    print_table,
    protocols,
    race,
    run_python,
    seconds,
    table,
    unseen_texts,
)

SINGLE_CALLS = 300


def one_by_one(score: Callable[[list[str]], Any], texts: Sequence[str]) -> None:
    for text in texts:
        score([text])


def scoring(training: Rows) -> None:
    from profanity_check import predict_prob

    models = {"`fast`": fit_preset("fast", training), "ready": insult.load()}
    lines = []
    for kind, texts in unseen_texts().items():
        for name, model in models.items():
            one, two = (partial(model.probabilities, threads=count) for count in (1, 2))
            few = texts[:SINGLE_CALLS]
            contenders = {
                "peer": partial(predict_prob, texts),
                "one": partial(one, texts),
                "two": partial(two, texts),
                "peer's calls": partial(one_by_one, predict_prob, few[:30]),
                "calls": partial(one_by_one, one, few),
            }
            with threadpool_limits(1):
                race(contenders, 1)
                peer, alone, paired, peer_calls, calls = race(contenders).values()
            rates = [f"{len(texts) / time:,.0f}" for time in (peer, alone)]
            ratios = [f"{ratio:.1f}×" for ratio in (peer / alone, alone / paired)]
            single = [
                f"{calls / len(few) * 1e6:.0f} µs",
                f"{peer_calls / 30 / calls * len(few):.0f}×",
            ]
            lines.append([kind, name, *rates, *ratios, *single])
    header = ["Texts", "Model", "Peer, rows/s", "Ours, rows/s", "Ratio", "A second thread"]
    print_table([*header, "One a call", "Ratio"], lines)


def write_rows(path: Path, rows: Rows) -> Path:
    with path.open("w", newline="", encoding="utf-8") as stream:
        csv.writer(stream).writerows([("text", "label"), *zip(*rows, strict=True)])
    return path


def train_command(preset: str, data: Path) -> list[Any]:
    out = data.with_name(f"{preset}.insult")
    return ["-m", "insult.train", preset, "--data", data, "--out", out, "--no-cache"]


def training_and_full(training: Rows, folder: Path) -> None:
    data = write_rows(folder / "rows.csv", training)
    fit_preset("fast", training.take(np.arange(500)))
    run_python(train_command("full", write_rows(folder / "few.csv", training.take(np.arange(300)))))
    peer = baseline()
    times = race(
        {"peer": lambda: peer.fit(*training), "fast": lambda: fit_preset("fast", training)}
    )
    whole, megabytes = run_python(train_command("full", data))
    size = (folder / "full.insult").stat().st_size / 1e6
    print_table(
        [
            f"Training on {len(training.texts):,} rows",
            "Seconds",
            "Baseline fits",
            "Peak MB",
            "File MB",
        ],
        [
            ["the baseline, in process", f"{times['peer']:.2f}", 1, "", ""],
            [
                "`fast`, in process",
                f"{times['fast']:.2f}",
                f"{times['fast'] / times['peer']:.2f}",
                "",
                "",
            ],
            [
                "`full`, whole process",
                f"{whole:.1f}",
                f"{whole / times['peer']:.1f}",
                f"{megabytes:.0f}",
                f"{size:.0f}",
            ],
        ],
    )
    full, lines = insult.load(folder / "full.insult", threads=2), []
    for kind, texts in unseen_texts().items():
        texts = texts[:4000]
        contenders = {
            "peer": partial(peer.predict_proba, texts),
            "full": partial(full.score, texts),
        }
        theirs, ours = race(contenders, 3).values()
        lines.append(
            [kind, *(f"{len(texts) / t:,.0f}" for t in (theirs, ours)), f"{theirs / ours:.1f}×"]
        )
    print_table(["Texts", "The baseline, rows/s", "`full`, rows/s", "Ratio"], lines)


def mixed_rows(count: int) -> Rows:
    """Real comments and tweets; past their number, pairs of half comments with a new word each."""
    wikipedia = table(*(f"jigsaw_toxic_binary/text_comment_{number}.csv" for number in (1, 2)))
    pool = labelled(wikipedia, "comment_text", "labels")
    pool = pool.plus(labelled(table("davidson/labeled_data.csv"), "tweet", "class", "1"))
    pool = pool.plus(labelled(table("olid/olid-training-v1.0.tsv"), "tweet", "subtask_a", "OFF"))
    pool = pool.plus(
        labelled(table("edos/edos_labelled_aggregated.csv"), "text", "label_sexist", "sexist")
    )
    random = np.random.default_rng(0)
    rows = pool.take(random.permutation(len(pool.texts))[:count])
    first, second = (
        pool.take(random.choice(len(pool.texts), count - len(rows.texts))) for _ in "ab"
    )
    halves = enumerate(zip(first.texts, second.texts, strict=True))
    made = [f"{a[: len(a) // 2]} z{n:x} {b[len(b) // 2 :]}" for n, (a, b) in halves]
    return rows.plus(Rows(made, first.labels | second.labels))


def scale(preset: str, rows: int, folder: Path) -> None:
    runs = {
        count: run_python(train_command(preset, write_rows(folder / "rows.csv", mixed_rows(count))))
        for count in (rows, 10 * rows)
    }
    print_table(
        [f"`{preset}`, rows", "Seconds", "Ratio", "Peak MB"],
        [
            [f"{n:,}", f"{t:.1f}", f"{t / runs[rows][0]:.1f}", f"{mb:.0f}"]
            for n, (t, mb) in runs.items()
        ],
    )


def first_run(folder: Path) -> None:
    few = write_rows(folder / "few.csv", mixed_rows(300))
    commands = {
        "predict": ["-m", "insult", "predict", few],
        "train full": train_command("full", few),
    }
    lines = []
    for name, command in commands.items():
        run = partial(run_python, command, NUMBA_CACHE_DIR=str(folder / name))
        lines.append([name, f"{seconds(run):.1f}", f"{seconds(run):.1f}"])
    print_table(["On 300 rows", "First run, seconds", "Later runs"], lines)


def main() -> None:
    training = protocols()["verification"][0]
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        parts = {
            "scoring": partial(scoring, training),
            "training": partial(training_and_full, training, folder),
            "first-run": partial(first_run, folder),
            "scale-full": partial(scale, "full", len(training.texts), folder),
            "scale-fast": partial(scale, "fast", 100_000, folder),
        }
        parser = argparse.ArgumentParser(description=__doc__)
        parser.add_argument("--only", nargs="+", choices=parts, default=list(parts))
        for name in parser.parse_args().only:
            parts[name]()


if __name__ == "__main__":
    main()
