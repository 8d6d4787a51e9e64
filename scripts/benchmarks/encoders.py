"""`best` on the contest's verification rows: its AUC, what stacking adds, and its speed."""

import argparse
import time
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import Any

import numpy as np

import insult
from benchmarks.common import Rows, fit_preset, print_table, protocols, race
from insult.core.metrics import auc, auc_gain, bootstrap_aucs, interval
from insult.models.encoder_source import best_device, torch_threads
from insult.models.encoder_windows import cleaned_texts
from insult.stack.model import Model

PEER = "FacebookAI/roberta-base"
PEER_BATCH = 16


def report_accuracy(model: Model, rows: Rows) -> None:
    base_scores = np.concatenate(model.map_batches(model.base_scores, rows.texts), axis=2)
    stacked = model.stack(base_scores)[0]
    low, high = interval(bootstrap_aucs(rows.labels, stacked))
    figures = model.summary["labels"][model.labels[0]]
    lines = [["the stack", f"{figures['auc']:.4f}", f"{auc(rows.labels, stacked):.4f}", ""]]
    held_out = {entry["name"]: entry["auc"] for entry in figures["models"]}
    for column, scores in zip(model.config.columns(), base_scores[:, 0], strict=True):
        if column.group == "encoders":
            gain, (least, most) = auc_gain(rows.labels, stacked, scores)
            aucs = f"{held_out[column.name]:.4f}", f"{auc(rows.labels, scores):.4f}"
            lines.append([column.name, *aucs, f"{gain:+.4f} ({least:+.4f} to {most:+.4f})"])
    print_table(["Model", "Cross-validated", "Verification", "The stack adds (95%)"], lines)
    print(f"The stack's 95% interval is {low:.3f} to {high:.3f}.\n")


def open_peer(threads: int) -> Callable[[Sequence[str]], Any]:
    """RoBERTa-base at its quickest in torch: bfloat16, sorted by length, cut at 128 pieces."""
    import torch
    from transformers import AutoModelForSequenceClassification, AutoTokenizer

    tokenizer = AutoTokenizer.from_pretrained(PEER)
    # Its head is untrained, which makes no difference to the time.
    network = AutoModelForSequenceClassification.from_pretrained(PEER, dtype=best_device()[1])

    def score_batch(batch: Any) -> Any:
        with torch_threads(1), torch.inference_mode():
            return network(**batch).logits

    def score(texts: Sequence[str]) -> Any:
        ids = sorted(tokenizer(list(texts), truncation=True, max_length=128).input_ids, key=len)
        batches = [
            tokenizer.pad({"input_ids": ids[first : first + PEER_BATCH]}, return_tensors="pt")
            for first in reversed(range(0, len(ids), PEER_BATCH))
        ]
        with ThreadPoolExecutor(threads) as pool:
            return list(pool.map(score_batch, batches))

    return score


def report_speed(model: Model, texts: list[str], count: int, rounds: int, threads: int) -> None:
    model.threads, peer = threads, open_peer(threads)
    # The peer is spared the escapes in the contest's text, and the time to remove them.
    cleaned = cleaned_texts(model.annotator.annotate(texts))
    turns = range(1, rounds + 1)
    ours, theirs = (
        iter([rows[turn * count : (turn + 1) * count] for turn in (0, *turns)])
        for rows in (texts, cleaned)
    )
    contenders = {"best": lambda: model.score(next(ours)), PEER: lambda: peer(next(theirs))}
    race(contenders, 1)
    times = race(contenders, rounds)
    print_table(
        [f"{threads} threads", "Rows/s", "Ratio"],
        [[name, f"{count / t:.0f}", f"{times[PEER] / t:.1f}"] for name, t in times.items()],
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--model", help="`best`, already trained on the train and test rows")
    parser.add_argument("--only", choices=["accuracy", "speed"])
    parser.add_argument("--rows", type=int, default=500, help="in each round of timing")
    parser.add_argument("--rounds", type=int, default=3)
    parser.add_argument("--threads", type=int, default=2)
    args = parser.parse_args()
    training, verification = protocols()["verification"]
    if args.rows * (args.rounds + 1) > len(verification.texts):
        parser.error(f"the rounds and a warm-up must fit in {len(verification.texts)} rows")
    if args.model:
        model = insult.load(args.model)
    else:
        began = time.perf_counter(), time.process_time()
        model = fit_preset("best", training)
        wall, cpu = time.perf_counter() - began[0], time.process_time() - began[1]
        print(f"Training took {wall / 60:.1f} minutes, and {cpu / 60:.1f} of CPU time.\n")
    if args.only != "accuracy":
        order = np.random.default_rng(0).permutation(len(verification.texts))
        report_speed(model, verification.take(order).texts, args.rows, args.rounds, args.threads)
    if args.only != "speed":
        report_accuracy(model, verification)


if __name__ == "__main__":
    main()
