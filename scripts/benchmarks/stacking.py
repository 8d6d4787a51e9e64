"""The 2012 entry reproduced, the optimism of a stack's own AUC, and `full` on spaCy."""

import argparse
import time
from functools import partial

import numpy as np

from benchmarks.common import fit_preset, print_table, protocols
from insult.core.metrics import auc
from insult.stack.config import FoldSettings
from insult.stack.config_file import load_config
from insult.stack.folds import fingerprints, make_folds
from insult.stack.training import train
from insult.text.annotator import Annotator, TextSettings


def original() -> None:
    training, test = protocols()["verification"]
    model = fit_preset("original", training)
    figures = model.summary["labels"]["insult"]
    tested = auc(test.labels, model.score(test.texts))
    print(f"Cross-validated AUC {figures['auc']:.4f}, verification {tested:.4f}\n")
    groups = sorted(figures["groups"], key=lambda group: -group["forest_importance"])
    print_table(
        ["Group", "The forest's importance", "AUC lost when shuffled"],
        [[g["name"], f"{g['forest_importance']:.3f}", f"{g['importance']:.4f}"] for g in groups],
    )
    lines = []
    for rarest in (1, 8):
        for levels in (["comment"], ["comment", "sentence"]):
            entry = {"learner": "language_model", "layer": "stem", "discount": 0.75}
            roster = {"models": [entry | {"level": levels, "min_rows": rarest}]}
            summary = train(load_config(roster), training.dataset()).summary
            lines.append(
                [" and ".join(levels), rarest, f"{summary['labels']['insult']['auc']:.3f}"]
            )
    print_table(["Stem language models at level", "min_rows", "Cross-validated AUC"], lines)


def optimism(preset: str) -> None:
    """Each outer fold is scored by a stack that never saw it, in any base model or stacker."""
    rows = protocols()["verification"][0]
    prints = fingerprints(Annotator(TextSettings()).annotate(rows.texts))
    pairs = []
    for fold in make_folds(rows.dataset(), prints, FoldSettings(count=5), seed=1):
        model, outer = (
            fit_preset(preset, rows.take(fold.training.nonzero()[0])),
            rows.take(fold.held_out),
        )
        pairs.append(
            [model.summary["labels"]["insult"]["auc"], auc(outer.labels, model.score(outer.texts))]
        )
    reported, nested = np.mean(pairs, axis=0)
    print_table(
        [preset, "Mean AUC"], [["reported", f"{reported:.4f}"], ["outer folds", f"{nested:.4f}"]]
    )


def back_ends() -> None:
    """Parses are cached, so give INSULT_CACHE an empty folder."""
    training, test = protocols()["verification"]
    lines = []
    for syntax in ("builtin", "spacy"):
        model = fit_preset("full", training, {"text.syntax": syntax})
        began = time.perf_counter()
        scores = model.score(test.texts)
        rate = len(scores) / (time.perf_counter() - began)
        aucs = model.summary["labels"]["insult"]["auc"], auc(test.labels, scores)
        costs = f"{model.summary['seconds']:.0f}", f"{rate:,.0f}"
        lines.append([syntax, *(f"{value:.4f}" for value in aucs), *costs])
    print_table(["`full` on", "Cross-validated", "Verification", "Training, s", "Rows/s"], lines)


if __name__ == "__main__":
    parts = {"original": original, "optimism": partial(optimism, "full"), "spacy": back_ends}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("part", choices=parts)
    parts[parser.parse_args().part]()
