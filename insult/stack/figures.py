"""How well scores fit one label, as plain data. A figure that is undefined is NaN.

`values` and `scores` are [the label's targets, rows], for rows whose label is known.
"""

from typing import Any

import numpy as np

from insult.core import metrics
from insult.core.arrays import Array
from insult.core.errors import InsultError
from insult.core.metrics import Ranking, ratio
from insult.stack.labels import LabelColumn

Figures = dict[str, Any]
TABLE_THRESHOLDS = (0.05, 0.1, 0.2, 0.3, 0.4, 0.5, 0.6, 0.7, 0.8, 0.9, 0.95)
CURVE_POINTS = 200
BOOTSTRAP_CELLS = 20_000_000


def known_rows(values: Array, *scores: Array) -> list[Array]:
    """The labels and each set of scores, at the rows that have all of them."""
    known = ~np.isnan([array[0] for array in (values, *scores)]).any(axis=0)
    return [array[:, known] for array in (values, *scores)]


def defined_mean(figures: Any) -> Any:
    """The mean over the first axis of those that are not NaN."""
    counts = (~np.isnan(figures)).sum(axis=0)
    return np.nansum(figures, axis=0) / np.where(counts, counts, np.nan)


def mean_auc(values: Array, scores: Array) -> float:
    """The AUC; with several classes, the mean of each one's against the rest."""
    return float(defined_mean(list(map(metrics.auc, values, scores))))


def each_target(values: Array, scores: Array) -> list[list[Array]]:
    """`known_rows` for each target alone, since several labels may lack different rows."""
    return [known_rows(own[None], given[None]) for own, given in zip(values, scores, strict=True)]


def target_aucs(values: Array, scores: Array) -> list[float]:
    return [mean_auc(*pair) for pair in each_target(values, scores)]


def draws_for(values: Array) -> int:
    return int(np.clip(BOOTSTRAP_CELLS // max(values.size, 1), 200, 1000))


def auc_draws(values: Array, scores: Array, draws: int) -> Array:
    """`mean_auc` of each bootstrap resample. Any scores for these rows get the same resamples."""
    return defined_mean(
        [metrics.bootstrap_aucs(*p, draws) for p in zip(values, scores, strict=True)]
    )


def interval_of(draws: Array) -> tuple[float, float]:
    return (np.nan, np.nan) if np.isnan(draws).all() else metrics.interval(draws)


def decisions(scores: Array, threshold: float) -> Array:
    """Each row's class number: the likeliest class, or for a yes-or-no label 1 if flagged."""
    return scores.argmax(axis=0) if len(scores) > 1 else (scores[0] >= threshold).astype(np.int64)


def class_names(label: LabelColumn) -> list[str]:
    return list(label.classes) or ["negative", "positive"]


def at_threshold(labels: Array, scores: Array, threshold: float) -> Figures:
    """What flagging the scores at or above a threshold does, for one target."""
    return {"threshold": threshold, **_flagging(labels > 0.5, scores >= threshold)}


def _flagging(positive: Array, flags: Array) -> Figures:
    hits, flagged, positives = (int(mask.sum()) for mask in (positive & flags, flags, positive))
    return {
        "positives": positives,
        "flagged": flagged,
        "precision": ratio(hits, flagged),
        "precision_interval": metrics.share_interval(hits, flagged),
        "recall": ratio(hits, positives),
        "recall_interval": metrics.share_interval(hits, positives),
        "false_positive_rate": ratio(flagged - hits, len(flags) - positives),
        "f1": ratio(2 * hits, flagged + positives),
    }


def headline(values: Array, scores: Array, threshold: float, draws: int) -> Figures:
    """The figures that any label has, and for a yes-or-no one those of its threshold."""
    actual, predicted = decisions(values, 0.5), decisions(scores, threshold)
    confusion = metrics.confusion_matrix(actual, predicted, max(len(values), 2))
    precisions = [Ranking.of(*pair).average_precision for pair in zip(values, scores, strict=True)]
    figures = {
        "rows": len(actual),
        "auc": mean_auc(values, scores),
        "auc_interval": interval_of(auc_draws(values, scores, draws)),
        "average_precision": float(defined_mean(precisions)),
        "calibration_error": metrics.calibration_error(*_confidence(values, scores)),
        "accuracy": ratio(confusion.trace(), len(actual)),
        "macro_f1": metrics.macro_f1(confusion),
        "confusion": confusion.tolist(),
    }
    return figures if len(values) > 1 else figures | at_threshold(values[0], scores[0], threshold)


def _confidence(values: Array, scores: Array) -> tuple[Array, Array]:
    """Outcomes and their probabilities: with several classes, those of the likeliest."""
    return values[scores.argmax(axis=0), np.arange(values.shape[1])], scores.max(axis=0)


def measure(label: LabelColumn, values: Array, scores: Array, threshold: float) -> Figures:
    """The headline, with each class's figures or a table of thresholds."""
    figures = headline(values, scores, threshold, draws_for(values))
    if not label.classes:
        return figures | {"thresholds": threshold_table(values[0], scores[0], threshold)}
    predicted = decisions(scores, threshold)
    figures["classes"] = {
        name: {
            "auc": metrics.auc(values[number], scores[number]),
            **_flagging(values[number] > 0.5, predicted == number),
        }
        for number, name in enumerate(label.classes)
    }
    return figures


def threshold_table(labels: Array, scores: Array, threshold: float) -> list[Figures]:
    return [at_threshold(labels, scores, one) for one in sorted({*TABLE_THRESHOLDS, threshold})]


def wanted_threshold(labels: Array, scores: Array, measure: str, wanted: float) -> float:
    """Of the thresholds with the wanted "precision" or "recall", the best at the other one."""
    ranking = Ranking.of(labels, scores)
    if np.isnan(ranking.auc):
        raise InsultError("Choosing a threshold needs both positive and negative rows.")
    precision, recall = ranking.precision, ranking.recall
    reached, other = (precision, recall) if measure == "precision" else (recall, precision)
    if reached.max() < wanted:
        raise InsultError(
            f"No threshold has a {measure} of {wanted:g} on these rows: the highest is "
            f"{np.floor(reached.max() * 1000) / 1000:g}. Ask for less."
        )
    order = np.lexsort((reached, np.where(reached >= wanted, other, -1)))
    return ranking.cut(int(order[-1]))


def curves(values: Array, scores: Array) -> Figures:
    """Points (x, y) to plot: for each target its ROC and precision-recall, and one calibration."""
    roc, precision_recall = [], []
    for ranking in map(Ranking.of, values, scores):
        false_rate = ranking.false_positives / ranking.false_positives[-1]
        # Evenly spaced along the ROC curve, so that its steep start keeps its detail.
        along = false_rate + ranking.recall
        kept = np.unique(along.searchsorted(np.linspace(0, 2, CURVE_POINTS)))
        roc.append([[0, 0], *_points(false_rate[kept], ranking.recall[kept])])
        precision_recall.append(_points(ranking.recall[kept], ranking.precision[kept]))
    rows, means, shares = metrics.calibration_bins(*_confidence(values, scores))
    return {
        "roc": roc,
        "precision_recall": precision_recall,
        "calibration": _points(means, shares),
        "calibration_rows": rows.tolist(),
    }


def _points(x: Array, y: Array) -> list[list[float]]:
    return np.stack([x, y], axis=1).round(4).tolist()
