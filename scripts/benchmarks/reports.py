"""What pruning keeps on unseen rows, what ablation costs, and whether flipped labels are found."""

import time
from dataclasses import replace

import numpy as np

from benchmarks.common import Rows, contest, fit_preset, print_table
from insult.core.metrics import auc
from insult.stack.ablation import MAX_TREES, ablate, refitted_aucs
from insult.stack.diagnosis import errors
from insult.stack.pruning import prune
from insult.stack.scored_rows import ScoredRows, Truth
from insult.stack.training import train
from insult.tables.table import Table

FLIPPED_SHARE = 0.03
LISTED = 50


def pruning_and_ablation(rows: Rows, test: Rows) -> None:
    whole = fit_preset("full", rows)
    models = {"none": whole}
    for tolerance in (0.001, 0.002, 0.005):
        models[str(tolerance)] = train(prune(whole, tolerance).config, rows.dataset())
    print_table(
        ["`--prune`", "Base models", "Cross-validated AUC", "Test AUC"],
        [
            [
                name,
                len(model.config.members),
                f"{model.summary['labels']['insult']['auc']:.4f}",
                f"{auc(test.labels, model.score(test.texts)):.4f}",
            ]
            for name, model in models.items()
        ],
    )
    began = time.process_time()
    groups = ablate(whole)["insult"]["groups"]
    print(f"Ablation of {len(groups)} groups: {time.process_time() - began:.1f} s of CPU")
    assert whole.record is not None
    small = replace(whole.config, stacker=replace(whole.config.stacker, trees=MAX_TREES))
    columns = range(len(whole.record.out_of_fold))
    aucs = [
        refitted_aucs(replace(small, seed=10 * seed), whole.label_columns, whole.record, columns)
        for seed in range(8)
    ]
    print(f"Its AUC's deviation over seeds: {np.std([a['insult'] for a in aucs], ddof=1):.4f}")


def flipped_labels(rows: Rows) -> None:
    flipped = np.random.default_rng(0).random(len(rows.texts)) < FLIPPED_SHARE
    noisy = Rows(rows.texts, rows.labels ^ flipped)
    model, table = fit_preset("fast", noisy), Table.of({"text": noisy.texts})
    truth = Truth(model.label_columns[0], slice(0, 1), noisy.dataset().values)
    scored = ScoredRows.of(model, table, "text")
    listed = errors(truth, scored, table, 0.5, len(table))["mislabelled"]["worst"]
    hits = flipped[[int(row["where"].removeprefix("row ")) - 1 for row in listed]]
    print(
        f"Flipped {flipped.sum()} labels: {hits[:LISTED].sum()} are among the first {LISTED} "
        f"listed, and {hits.sum()} among all {len(hits)}"
    )


if __name__ == "__main__":
    pruning_and_ablation(contest("train"), contest("test"))
    flipped_labels(contest("train"))
