"""`insult distill` on the verification protocol, beside `fast` trained on the gold rows alone."""

import argparse
import csv
import tempfile
from functools import partial
from itertools import compress
from pathlib import Path

from ready.hard_cases import HERE
from ready.sources import (
    SECOND_PERSON,
    evaluation_prints,
    prints_of,
    public_sources,
    worth_teaching,
)

import insult
from benchmarks.common import DATA, fit_preset, print_table, protocols, race, run_python, table
from insult.core.metrics import auc, auc_gain
from insult.stack.folds import copies_of


def distilled(teacher: str, folder: Path) -> Path:
    """The pool is the other public English sets, less every evaluation row."""
    pool, out = folder / "pool.csv", folder / "student.insult"
    sources = public_sources(["contest"])
    texts = [t for source in sources.values() for t in source.where(worth_teaching(source)).texts]
    # Whole comments too, since the contest's are.
    whole = table("toxic_spans/comments.csv").strings("comment_text")
    whole += [text for text in sources["jigsaw"].texts if SECOND_PERSON.search(text)]
    texts += compress(whole, ~copies_of(prints_of(whole), evaluation_prints()))
    with pool.open("w", newline="", encoding="utf-8") as file:
        csv.writer(file).writerows([text] for text in ["text", *texts])
    gold = [f"--data={DATA}/impermium/{name}.csv" for name in ("train", "test_with_solutions")]
    run_python(["-m", "insult", "distill", teacher, *gold, "--unlabelled", pool, "-o", out])
    return out


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "--teacher", default=str(HERE / "teacher.yaml"), help="a preset, config or model file"
    )
    parser.add_argument("--student", type=Path, help="measure this file, and train none")
    args = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        student = insult.load(args.student or distilled(args.teacher, Path(folder)))
    training, (texts, labels) = protocols()["verification"]
    models = {"`fast`": fit_preset("fast", training), "the student": student}
    scores = {name: model.score(texts) for name, model in models.items()}
    times = race({n: partial(m.probabilities, texts, threads=1) for n, m in models.items()}, 15)
    lines = []
    for name, model in models.items():
        own = model.summary["labels"]["insult"]
        lines.append(
            [
                name,
                f"{own['auc']:.3f} on {own['rows']:,} rows",
                f"{auc(labels, scores[name]):.4f}",
                f"{len(texts) / times[name]:,.0f}",
            ]
        )
    print_table(["Model", "Its reported AUC", "Verification AUC", "Rows/s, one thread"], lines)
    gain, (low, high) = auc_gain(labels, scores["the student"], scores["`fast`"])
    print(f"The student gains {gain:+.3f} ({low:+.3f} to {high:+.3f}).")


if __name__ == "__main__":
    main()
