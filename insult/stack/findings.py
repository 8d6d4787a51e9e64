"""Everything that a report says about a model, as plain data."""

from collections.abc import Sequence

import numpy as np

from insult.core.arrays import Array
from insult.stack import figures
from insult.stack.ablation import MAX_ROWS
from insult.stack.diagnosis import FeatureNames, errors
from insult.stack.figures import Figures, class_names, known_rows
from insult.stack.labels import LabelColumn, target_spans
from insult.stack.model import Model
from insult.stack.scored_rows import ScoredRows, Truth
from insult.stack.summary import groups_of, mean_summary
from insult.tables.table import Table


def describe_model(model: Model) -> Figures:
    """What the model file alone can tell. Labels with several classes get their classes' means."""
    config = model.config
    return {
        "rows": model.summary["rows"],
        "seconds": model.summary["seconds"],
        "base_models": len(config.members),
        "folds": config.folds.count,
        "stacker": config.stacker.kind,
        "has_record": model.record is not None,
        "labels": {
            label.output_name: _describe_label(model, label, span)
            for label, span in target_spans(model.label_columns)
        },
    }


def _describe_label(model: Model, label: LabelColumn, span: slice) -> Figures:
    summaries = [model.summary["labels"][name] for name in label.targets]
    found = mean_summary(summaries)
    for group in found["groups"]:
        own = [column for column in found["models"] if column["group"] == group["name"]]
        group["best_auc"] = max(column["auc"] for column in own)
        group["seconds"] = sum(column["seconds"] for column in own)
    threshold = model.thresholds[label.targets[0]]
    if label.classes:
        del found["threshold"], found["f1"], found["positives"]
        found["classes"] = {
            name: {"auc": summary["auc"], "positives": summary["positives"]}
            for name, summary in zip(label.classes, summaries, strict=True)
        }
    elif threshold != found["threshold"]:  # One was saved since; the F1 was the old one's.
        found |= {"threshold": threshold, "f1": np.nan}
    if (record := model.record) is not None:
        values, scores = known_rows(record.labels[span], record.held_out[span])
        found |= figures.measure(label, values, scores, threshold)
        found["curves"] = figures.curves(values, scores)
        step = -(-len(record.rows) * len(values) // (5 * MAX_ROWS))
        _add_likeness(found, record.out_of_fold[:, span, ::step], groups_of(model.config.columns()))
    found["groups"].sort(key=lambda group: -group["importance"])
    return found


def _add_likeness(found: Figures, columns: Array, groups: dict[str, list[int]]) -> None:
    """Correlations of out-of-fold scores: each model's closest, and the mean between two groups."""
    centred = (columns - columns.mean(axis=2, keepdims=True)).reshape(len(columns), -1)
    centred /= np.linalg.norm(centred, axis=1, keepdims=True).clip(1e-9)
    alike = np.abs(centred @ centred.T).clip(max=1).astype(np.float64)
    np.fill_diagonal(alike, np.nan)
    for column, others in zip(found["models"], alike, strict=True):
        if len(others) > 1:
            closest = int(np.nanargmax(others))
            column["closest"] = found["models"][closest]["name"]
            column["closest_correlation"] = float(others[closest])
    for group in found["groups"]:
        own = alike[groups[group["name"]]]
        group["correlations"] = {
            name: float(figures.defined_mean(own[:, numbers].ravel()))
            for name, numbers in groups.items()
        }


def add_ablation(report: Figures, ablation: dict[str, Figures]) -> None:
    for name, result in ablation.items():
        found = report["labels"][name]
        found["ablation"] = {"auc": result["auc"], "rows": result["rows"]}
        for group in found["groups"]:
            group |= result["groups"][group["name"]]


def add_texts(
    report: Figures, model: Model, table: Table, text: str, truths: Sequence[Truth], count: int
) -> None:
    """Add each group's top features, and the errors of those labels that the table has."""
    rows = ScoredRows.of(model, table, text)
    report["data"] = {"rows": len(table), "training_rows": int(rows.trained_on.sum())}
    names = FeatureNames(model, rows)
    for label, span in target_spans(model.label_columns):
        found = report["labels"][label.output_name]
        aucs = [column["auc"] for column in found["models"]]
        classes = label.classes or class_names(label)[1:]
        for group in found["groups"]:
            if top := names.of_group(group["name"], aucs, span, count):
                group["features_of"] = top["model"]
                group["top_features"] = {
                    name: [{"feature": feature, "weight": weight} for feature, weight in listed]
                    for name, listed in zip(classes, top["features"], strict=True)
                }
    for truth in truths:
        threshold = model.thresholds[truth.label.targets[0]]
        found = errors(truth, rows, table, threshold, count)
        report["labels"][truth.label.output_name]["errors"] = found
