"""How good a stack is and what it leans on, measured on held-out predictions."""

from collections.abc import Sequence

import numpy as np
from joblib import Parallel, delayed

from insult.core.arrays import Array
from insult.core.metrics import auc, best_f1_threshold
from insult.stack.config import Column
from insult.stack.figures import Figures
from insult.stack.stacker import Stacker
from insult.stack.stacker_fitting import StackRows

MAX_PERMUTED_ROWS = 20_000


def groups_of(columns: Sequence[Column]) -> dict[str, list[int]]:
    groups: dict[str, list[int]] = {}
    for number, column in enumerate(columns):
        groups.setdefault(column.group, []).append(number)
    return groups


def _sample(rows: StackRows, random: np.random.Generator) -> StackRows:
    """Enough rows of each class to measure an AUC, which does not depend on their balance."""
    classes = (np.flatnonzero(rows.labels > 0.5), np.flatnonzero(rows.labels <= 0.5))
    chosen = [random.permutation(members)[: MAX_PERMUTED_ROWS // 2] for members in classes]
    return rows.take(np.concatenate(chosen))


def permutation_importances(
    stacker: Stacker, rows: StackRows, sets: Sequence[list[int]], seed: int, threads: int = 1
) -> list[float]:
    """The held-out AUC that is lost when each set of columns is shuffled across rows."""
    random = np.random.default_rng(seed)
    rows = _sample(rows, random)
    shuffled = rows.columns.take(random.permutation(len(rows.labels)), axis=1)

    def auc_shuffling(chosen: list[int]) -> float:
        columns = rows.columns.copy()
        columns[chosen] = shuffled[chosen]
        return auc(rows.labels, stacker.held_out(columns, rows.folds))

    whole, *damaged = Parallel(threads, "threading")(map(delayed(auc_shuffling), [[], *sets]))
    return [whole - value for value in damaged]


def summarise(
    stacker: Stacker,
    rows: StackRows,
    held_out: Array,
    columns: Sequence[Column],
    forest_importances: Array,
    learnt: Array,
    seed: int,
    threads: int,
) -> Figures:
    """One target's figures. `learnt` marks the columns that are models' scores."""
    threshold, f1 = best_f1_threshold(rows.labels, held_out)
    groups = groups_of(columns)
    sets = [[number] for number in range(len(columns))] + list(groups.values())
    importances = permutation_importances(stacker, rows, sets, seed, threads)
    scores = rows.columns[learnt] if learnt.any() else rows.columns
    average = (scores / scores.std(axis=1, keepdims=True).clip(1e-6)).mean(axis=0)
    return {
        "rows": len(rows.labels),
        "positives": int((rows.labels > 0.5).sum()),
        "auc": auc(rows.labels, held_out),
        "average_auc": auc(rows.labels, average),
        "threshold": threshold,
        "f1": f1,
        "models": [
            {
                "name": column.name,
                "group": column.group,
                "auc": auc(rows.labels, rows.columns[number]),
                "importance": importances[number],
                "forest_importance": float(forest_importances[number]),
            }
            for number, column in enumerate(columns)
        ],
        "groups": [
            {
                "name": name,
                "columns": len(numbers),
                "importance": importance,
                "forest_importance": float(forest_importances[numbers].sum()),
            }
            for (name, numbers), importance in zip(
                groups.items(), importances[len(columns) :], strict=True
            )
        ],
    }


def mean_summary(summaries: Sequence[Figures]) -> Figures:
    """One label's figures, from those of its targets: with several classes, their means."""
    lists = {
        part: list(map(_mean_of, zip(*(summary[part] for summary in summaries), strict=True)))
        for part in ("models", "groups")
    }
    return _mean_of(summaries) | lists


def _mean_of(entries: Sequence[Figures]) -> Figures:
    """The first entry, with each measurement replaced by its mean over those that have it."""
    measured = {key: [e[key] for e in entries if isinstance(e[key], float)] for key in entries[0]}
    return entries[0] | {key: float(np.mean(values)) for key, values in measured.items() if values}
