"""`insult predict` from file to file, as a whole process: start-up, a million rows, and memory."""

import argparse
import csv
import statistics
import tempfile
from itertools import cycle, islice
from pathlib import Path

from benchmarks.common import contest, print_table, run_python

# For a few rows, the peer is spared pandas.
SMALL_PEER = """
import csv, sys
from profanity_check import predict_prob
rows = list(csv.DictReader(open(sys.argv[1], newline="", encoding="utf-8")))
scores = predict_prob([row["text"] for row in rows])
with open(sys.argv[2], "w", newline="", encoding="utf-8") as out:
    csv.writer(out).writerows([*row.values(), score] for row, score in zip(rows, scores))
"""
PEER = """
import sys
import pandas as pd
from profanity_check import predict_prob
table = pd.read_csv(sys.argv[1])
table["score"] = predict_prob(table["text"].fillna(""))
table["flag"] = (table["score"] >= 0.5).astype(int)
table.to_csv(sys.argv[2], index=False)
"""
LETTERS = str.maketrans("0123456789", "bakemirosu")


def write_comments(path: Path, count: int) -> Path:
    """The contest's comments over and over, each with a word that no other row has."""
    texts = islice(cycle(contest("train").texts + contest("test").texts), count)
    with path.open("w", newline="", encoding="utf-8") as stream:
        writer = csv.writer(stream)
        writer.writerow(["id", "text"])
        writer.writerows(
            (n, f"{text} z{str(n).translate(LETTERS)}") for n, text in enumerate(texts)
        )
    return path


def predict(source: Path, *options: str) -> list[object]:
    return ["-m", "insult", "predict", source, "-o", source.with_name("ours.csv"), *options]


def compare(source: Path, peer: str, rounds: int) -> None:
    commands = {
        "alt-profanity-check": ["-c", peer, source, source.with_name("theirs.csv")],
        "insult predict": predict(source),
    }
    runs = [[run_python(command) for command in commands.values()] for _ in range(rounds)]
    times = [statistics.median(run[index][0] for run in runs) for index in range(len(commands))]
    print_table(
        [source.stem, "Seconds", "Speed", "Peak MB"],
        [
            [name, f"{time:.2f}", f"{times[0] / time:.2f}×", f"{megabytes:.0f}"]
            for name, time, (_, megabytes) in zip(commands, times, runs[-1], strict=True)
        ],
    )


def memory(folder: Path) -> None:
    peaks = {
        count: run_python(predict(write_comments(folder / "rows.csv", count)))[1]
        for count in (500_000, 5_000_000)
    }
    print_table(
        ["Rows", "Peak MB", "Ratio"],
        [[f"{n:,}", f"{peak:.0f}", f"{peak / peaks[500_000]:.2f}"] for n, peak in peaks.items()],
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", choices=["start", "million", "memory"])
    only = parser.parse_args().only
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        ten = write_comments(folder / "Ten rows.csv", 10)
        run_python(predict(ten))  # Compiles the kernels, if this is their first use.
        if only in (None, "start"):
            compare(ten, SMALL_PEER, rounds=7)
        if only in (None, "million"):
            compare(write_comments(folder / "A million rows.csv", 1_000_000), PEER, rounds=1)
        if only in (None, "memory"):
            memory(folder)


if __name__ == "__main__":
    main()
