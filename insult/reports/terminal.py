"""What `insult report` and `insult evaluate` print."""

from collections.abc import Iterable, Sequence

from insult.reports.formats import aligned, between, number, shortened
from insult.stack.figures import Figures
from insult.tables.terminal import printable

Block = list[str]
TOP_MODELS = 8
TOP_ROWS = 3
MAX_CONFUSION_CLASSES = 12
ERROR_TITLES = {
    "false_positives": "Worst false positives",
    "false_negatives": "Worst false negatives",
    "wrong_class": "Worst errors",
    "mislabelled": "Most likely mislabelled",
}
# Each column's key, heading and format.
_FLAGGING = {
    "flagged": ("flagged", ","),
    "precision": ("precision", ".3f"),
    "recall": ("recall", ".3f"),
    "false_positive_rate": ("false positive rate", ".3f"),
    "f1": ("F1", ".3f"),
}
_CLASSES = {"positives": ("rows", ","), "auc": ("AUC", ".4f")} | {
    key: _FLAGGING[key] for key in ("precision", "recall", "f1")
}
_HEADLINE = {
    "rows": ("rows", ","),
    "positives": ("positive", ","),
    "auc": ("AUC", ".4f"),
    "auc_interval": ("95% interval", ".3f"),
}
_GROUPS = {
    "columns": ("columns", ","),
    "importance": ("lost if shuffled", ".4f"),
    "forest_importance": ("forest's share", ".1%"),
    "auc_without": ("AUC without", ".4f"),
    "auc_alone": ("AUC alone", ".4f"),
    "seconds": ("seconds", ".1f"),
}
_MODELS = {
    "auc": ("AUC", ".4f"),
    "importance": _GROUPS["importance"],
    "seconds": ("seconds", ".2f"),
}


def _table(
    title: str, entries: Iterable[tuple[str, Figures]], columns: dict[str, tuple[str, str]]
) -> Block:
    """A row for each named entry, with those of the columns that the entries have."""
    entries = list(entries)
    columns = {key: column for key, column in columns.items() if key in entries[0][1]}
    rows = [[title, *(heading for heading, _ in columns.values())]]
    for name, entry in entries:
        shown = (
            (between if key.endswith("interval") else number)(entry[key], spec)
            for key, (_, spec) in columns.items()
        )
        rows.append([name, *shown])
    return aligned(rows)


def _headline(name: str, found: Figures) -> Block:
    positives = f", {found['positives']:,} positive" if "positives" in found else ""
    rows = []
    for key, title, spec in (
        ("auc", "mean AUC" if "classes" in found else "AUC", ".4f"),
        ("held_out_auc", "AUC, with training rows held out", ".4f"),
        ("average_auc", "AUC of a plain average", ".4f"),
        ("latest_auc", "AUC on the latest fifth", ".4f"),
        ("average_precision", "average precision", ".4f"),
        ("calibration_error", "calibration error", ".4f"),
        ("threshold", "threshold", ".4f"),
        ("precision", "precision", ".4f"),
        ("recall", "recall", ".4f"),
        ("f1", "F1", ".4f"),
        ("accuracy", "accuracy", ".4f"),
        ("macro_f1", "macro-F1", ".4f"),
    ):
        if key in found:
            interval = found.get(f"{key}_interval")
            spread = f"95% interval {between(interval)}" if interval else ""
            rows.append([title, number(found[key], spec), spread])
    return [f"{name}: {found['rows']:,} rows{positives}", *aligned(rows, left=(0, 2))]


def _classes(found: Figures) -> list[Block]:
    if "classes" not in found:
        return []
    names = list(found["classes"])
    blocks = [_table("class", found["classes"].items(), _CLASSES)]
    if "confusion" in found and len(names) <= MAX_CONFUSION_CLASSES:
        rows = [[name, *row] for name, row in zip(names, found["confusion"], strict=True)]
        blocks.append(aligned([["label \\ predicted", *(shortened(n, 12) for n in names)], *rows]))
    elif "confusion" in found:
        cells = [
            (count, actual, predicted)
            for actual, row in zip(names, found["confusion"], strict=True)
            for predicted, count in zip(names, row, strict=True)
            if count and actual != predicted
        ]
        commonest = sorted(cells, reverse=True)[:MAX_CONFUSION_CLASSES]
        blocks.append(aligned([("rows", "label", "mistaken for"), *commonest], left=(1, 2)))
    return blocks


def _joined(blocks: Sequence[Block]) -> str:
    return "\n\n".join("\n".join(map(printable, block)) for block in blocks)


def evaluation_text(evaluation: Figures) -> str:
    blocks = []
    for name, found in evaluation["labels"].items():
        blocks += [_headline(name, found), *_classes(found)]
        if "thresholds" in found:
            rows = [
                (
                    f"{row['threshold']:.3f}"
                    + " in use" * (row["threshold"] == found["threshold"]),
                    row,
                )
                for row in found["thresholds"]
            ]
            note = ["  With training rows held out:"] if found["training_rows"] else []
            blocks.append(note + _table("threshold", rows, _FLAGGING))
        decided = ("accuracy", "macro_f1") if "classes" in found else ("precision", "recall", "f1")
        columns = _HEADLINE | {k: (k.replace("_", "-").replace("f1", "F1"), ".3f") for k in decided}
        for column, slices in found.get("by", {}).items():
            named = [(value or "(empty)", entry) for value, entry in slices.items()]
            blocks.append(_table(column, named, columns))
        if both := found.get("comparison"):
            pair = [("this", both["this"]), (evaluation["compared_with"], both["other"])]
            blocks.append([*_table("model", pair, columns), _verdict(both)])
        if chosen := found.get("chosen"):
            wish = f"a {chosen['measure']} of {chosen['wanted']:g}"
            lines = [f"  For {wish}, flag at {chosen['threshold']:.6g}:"]
            lines += [
                f"  {key:9}  {chosen[key]:.4f}  95% interval {between(chosen[f'{key}_interval'])}"
                for key in ("precision", "recall")
            ]
            blocks.append(lines)
    return _joined(blocks)


def _verdict(comparison: Figures) -> str:
    low, high = interval = comparison["auc_gain_interval"]
    verdict = "better" if low > 0 else "worse" if high < 0 else "not clearly different"
    gain = number(comparison["auc_gain"], "+.4f")
    return (
        f"  This model is {verdict}: AUC {gain}, paired 95% interval {between(interval, '+.4f')}."
    )


def report_text(report: Figures) -> str:
    blocks = [
        [
            f"{report['base_models']} base models, trained on {report['rows']:,} rows in "
            f"{report['seconds']:.1f} s. Figures are cross-validated on {report['folds']} folds."
        ]
    ]
    for name, found in report["labels"].items():
        groups = _table("group", [(group["name"], group) for group in found["groups"]], _GROUPS)
        if "ablation" in found:
            whole = found["ablation"]["auc"]
            groups.append(f"  With every group, the ablation's stacker has an AUC of {whole:.4f}.")
        best = sorted(found["models"], key=lambda column: -column["auc"])[:TOP_MODELS]
        models = _table("best base models", [(column["name"], column) for column in best], _MODELS)
        blocks += [_headline(name, found), *_classes(found), groups, models, *_texts(found)]
    if pruned := report.get("pruned"):
        lines = [f"{pruned['base_models']} of the base models are enough:"]
        lines += [
            f"  {name}: AUC {auc:.4f}, against {report['labels'][name]['auc']:.4f}"
            for name, auc in pruned["aucs"].items()
        ]
        blocks.append(lines)
    return _joined(blocks)


def _texts(found: Figures) -> list[Block]:
    features = [
        f"  {group['name']}: " + shortened(" | ".join(f["feature"] for f in listed), 72)
        for group in found["groups"]
        if "classes" not in found
        for listed in group.get("top_features", {}).values()
    ]
    blocks = [["  Top features", *features]] if features else []
    for kind, listing in found.get("errors", {}).items():
        rows = [
            [f"{row['score']:.3f}", row["label"], " ".join(row["text"].split())]
            for row in listing["worst"][:TOP_ROWS]
        ]
        title = f"  {ERROR_TITLES[kind]}, of {listing['count']:,}"
        blocks += [[title, *aligned(rows, left=(1, 2))]] if rows else []
    return blocks
