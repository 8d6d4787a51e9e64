"""Rebuild insult/ready.insult from the public data (see fetch_data.py) and scripts/ready/.

It needs the `torch` extra and the Hugging Face hub. Teachers' scores are cached, so a second run
takes about a minute.
"""

import argparse
import logging
import sys
from collections.abc import Sequence
from functools import partial
from pathlib import Path

import numpy as np
import yaml
from benchmarks.common import contest
from ready.hard_cases import HERE, word_classes
from ready.lessons import lessons
from ready.sources import READERS, ordinary_traffic, public_sources
from ready.toxic_bert import toxic_bert

from insult.core.arrays import Array
from insult.core.files import cache_folder
from insult.stack.config import Config
from insult.stack.config_file import load_config
from insult.stack.model import Model
from insult.stack.model_file import READY_MODEL, load
from insult.stack.training import train
from insult.tools.distill import teachers_share
from insult.tools.teacher_scores import teacher_logits

MOST_BYTES = 15_000_000
# The most of ordinary traffic that each label may flag, with room for sampling error under 2%.
FLAGGED_SHARE = 0.015
# For `insult`, this is where misses and false alarms are even on ready/development.csv.
LOWEST_THRESHOLDS = {"insult": 0.3, "toxic": 0.5}


def ready_config() -> Config:
    raw = yaml.safe_load((HERE / "config.yaml").read_text("utf-8"))
    raw["models"][0]["features"]["word_classes"]["classes"] = word_classes()
    return load_config(raw)


def set_thresholds(model: Model) -> None:
    for label, scores in zip(model.labels, model.probabilities(ordinary_traffic()[0]), strict=True):
        cut = float(np.quantile(scores, 1 - FLAGGED_SHARE))
        model.thresholds[label] = max(round(cut, 2), LOWEST_THRESHOLDS[label])


def _train_teacher(threads: int | None) -> Model:
    """The same as `insult distill` would train, so the two share their cached fits and scores."""
    gold = contest("train").plus(contest("test")).dataset()
    gold = gold.take(teachers_share(gold, load_config("fast")))
    config = load_config(HERE / "teacher.yaml")
    return train(config, gold, threads, cache_folder("fits"), progress=True)


def _insult_logits(teacher: Model, texts: Sequence[str]) -> Array:
    return teacher_logits(teacher, texts, cache_folder("fits") / "teachers")[0]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    add = parser.add_argument
    add(
        "--teacher",
        type=Path,
        help="a model of the contest's rows, such as `best` (default: train one)",
    )
    add("--leave-out", nargs="+", default=[], choices=set(READERS) - {"contest", "everyday"})
    add("--out", type=Path, default=READY_MODEL)
    add("--jobs", type=int)
    args = parser.parse_args()
    if args.leave_out and args.out == READY_MODEL:
        parser.error("--leave-out is for measuring, so give --out too.")
    logging.basicConfig(format="%(message)s")
    logging.getLogger("insult").setLevel(logging.INFO)

    teacher = load(args.teacher, args.jobs) if args.teacher else _train_teacher(args.jobs)
    dataset = lessons(
        public_sources(args.leave_out),
        partial(_insult_logits, teacher),
        lambda texts: toxic_bert(texts)["toxic"],
    )
    model = train(ready_config(), dataset, args.jobs, progress=True)
    if any((stacker.blends[-1, :-1] < 0).any() for stacker in model.stackers):
        sys.exit("A base model counts against its label, so padding could lower a score.")
    set_thresholds(model)
    model.save(args.out, record=False)
    size = args.out.stat().st_size
    print(f"Saved {args.out}: {len(dataset):,} rows, {size / 1e6:.1f} MB, {model.thresholds}.")
    if size > MOST_BYTES:
        sys.exit("That is too large to ship. Raise min_df in scripts/ready/config.yaml.")


if __name__ == "__main__":
    main()
