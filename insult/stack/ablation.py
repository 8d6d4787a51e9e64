"""What each group of base models is worth: the stacker refitted on its stored columns."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np
from joblib import Parallel, delayed
from threadpoolctl import threadpool_limits
from tqdm import tqdm

from insult.core.errors import InsultError
from insult.stack.config import Config
from insult.stack.figures import Figures, known_rows, mean_auc
from insult.stack.labels import LabelColumn, target_spans
from insult.stack.model import Model, share_between_classes, thread_count
from insult.stack.record import Record
from insult.stack.stacker_fitting import fit_stacker, stack_rows
from insult.stack.summary import groups_of

# Ablation fits two stackers for each group, so each is kept small. All share the handicap.
MAX_TREES = 32
MAX_ROWS = 20_000
# Targets x groups x columns x rows: a few times what `full` needs for 4,000 rows.
QUICK_WORK = 25_000_000


def record_of(model: Model) -> Record:
    if model.record is None:
        raise InsultError(
            "This needs the out-of-fold scores of the training rows, and the model was saved "
            "without them. Use a model that `insult train` wrote."
        )
    return model.record


def refitted_aucs(
    config: Config,
    labels: Sequence[LabelColumn],
    record: Record,
    columns: Sequence[int],
    threads: int = 1,
) -> dict[str, float]:
    """Each label's cross-validated AUC under a stacker that is given only these columns."""
    record = record._replace(out_of_fold=record.out_of_fold[list(columns)])
    held_out = np.empty(record.labels.shape)
    for target in range(len(held_out)):
        stacker, _ = fit_stacker(
            stack_rows(record, target), config.stacker, config.folds.count, config.seed, threads
        )
        held_out[target] = stacker.held_out(record.out_of_fold[:, target], record.folds)
    return aucs_of(labels, record._replace(held_out=share_between_classes(labels, held_out)))


def aucs_of(labels: Sequence[LabelColumn], record: Record) -> dict[str, float]:
    return {
        label.output_name: mean_auc(*known_rows(record.labels[span], record.held_out[span]))
        for label, span in target_spans(labels)
    }


def sampled(record: Record, most: int, seed: int) -> Record:
    """About `most` of the rows. Rare outcomes are spared, since an AUC ignores their balance."""
    if len(record.rows) <= most:
        return record
    outcomes = np.concatenate([record.labels > 0.5, record.labels <= 0.5])
    chances = most / len(outcomes) / outcomes.sum(axis=1, keepdims=True).clip(1)
    kept = np.random.default_rng(seed).random(len(record.rows)) < (outcomes * chances).sum(axis=0)
    per_row = {k: v[..., kept] for k, v in record._asdict().items() if k != "support_prints"}
    return record._replace(**per_row)


def is_quick(model: Model) -> bool:
    """Whether ablation is possible, and cheap enough to do unasked."""
    if model.record is None:
        return False
    columns, targets, rows = model.record.out_of_fold.shape
    groups = len(groups_of(model.config.columns()))
    # However few its columns, a stacker has a cost for each tree.
    return targets * groups * (columns + 50) * np.clip(rows, 2000, MAX_ROWS) <= QUICK_WORK


def ablate(model: Model, progress: bool = False) -> dict[str, Figures]:
    """For each label, the AUC of all columns, and under "groups" without each and with it alone."""
    config, record = model.config, sampled(record_of(model), MAX_ROWS, model.config.seed)
    config = replace(
        config, stacker=replace(config.stacker, trees=min(config.stacker.trees, MAX_TREES))
    )
    everything = tuple(range(len(record.out_of_fold)))
    alone = {name: tuple(own) for name, own in groups_of(config.columns()).items()}
    without = {name: tuple(c for c in everything if c not in own) for name, own in alone.items()}
    subsets = list(dict.fromkeys(filter(None, [everything, *without.values(), *alone.values()])))
    with threadpool_limits(1, "blas"):
        results = Parallel(thread_count(model.threads), "threading", "generator")(
            delayed(refitted_aucs)(config, model.label_columns, record, s) for s in subsets
        )
        bar = tqdm(results, "Ablation", len(subsets), False, disable=None if progress else True)
        aucs = dict(zip(subsets, bar, strict=True))
    aucs[()] = dict.fromkeys(aucs[everything], 0.5)
    return {
        label: {
            "auc": whole,
            "rows": len(record.rows),
            "groups": {
                name: {"auc_without": aucs[without[name]][label], "auc_alone": aucs[own][label]}
                for name, own in alone.items()
            },
        }
        for label, whole in aucs[everything].items()
    }
