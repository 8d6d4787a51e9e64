"""Measure a model on labelled rows, choose a threshold, or compare two models."""

import argparse
import logging
import math
from pathlib import Path
from typing import TYPE_CHECKING, Any

from insult.cli.label_options import add_label_arguments, proportion
from insult.cli.model_option import DEFAULT_MODEL, add_model_argument, model_path, open_model
from insult.cli.table_options import read_options
from insult.cli.tool_options import add_jobs_argument
from insult.cli.train import save_keeping_backup
from insult.core.errors import InsultError
from insult.core.files import check_outputs

if TYPE_CHECKING:
    from insult.stack.model import Model

EXAMPLE = "insult evaluate judged.csv --by forum --precision 0.9 --save"
log = logging.getLogger("insult")


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("files", nargs="+", metavar="FILE", help="labelled rows, best new to the model")
    add_model_argument(parser)
    add("--json", action="store_true", help="print JSON in place of the summary")
    add("--by", action="append", default=[], metavar="COL", help="also measure each value's rows")
    add("--compare", type=Path, metavar="MODEL", help="another model, to measure on the same rows")
    choice = parser.add_mutually_exclusive_group().add_argument
    choice("--precision", type=proportion, metavar="P", help="find the threshold that reaches this")
    choice("--recall", type=proportion, metavar="R", help="find the threshold that reaches this")
    choice("--threshold", type=proportion, metavar="T", help="use this in place of the model's")
    add("--save", action="store_true", help="save that threshold into the model, for predict")
    add("-o", "--out", type=Path, metavar="MODEL", help="save it into this copy of the model")
    add_jobs_argument(parser)
    add_label_arguments(parser)


def run(args: argparse.Namespace) -> None:
    from insult.reports.formats import as_json
    from insult.reports.terminal import evaluation_text
    from insult.stack import evaluation
    from insult.stack.model_file import load
    from insult.stack.scored_rows import ScoredRows, read_truths
    from insult.tables.reading import read_table

    wanted = next((m for m in ("precision", "recall") if getattr(args, m) is not None), None)
    choosing = wanted is not None or args.threshold is not None
    out = _destination(args, choosing)
    model = open_model(args, args.jobs)
    other = load(args.compare, args.jobs, args.plugin) if args.compare else None
    table = read_table(args.files, read_options(args))
    text, truths = read_truths(model, table, args.text, args.label, args.positive)
    if choosing and all(truth.label.classes for truth in truths):
        raise InsultError("A label with several classes has no threshold: the likeliest one wins.")
    slices = {table.find(name): table.strings(name) for name in args.by}
    rows = ScoredRows.of(model, table, text)
    other_rows = ScoredRows.of(other, table, text) if other else None
    result: dict[str, Any] = {"labels": {}} | (
        {"compared_with": str(args.compare)} if other else {}
    )
    thresholds = {}
    for truth in truths:
        name, threshold = truth.label.output_name, model.thresholds[truth.label.targets[0]]
        if args.threshold is not None and not truth.label.classes:
            threshold = thresholds[name] = args.threshold
        found = result["labels"][name] = evaluation.evaluate(truth, rows, threshold)
        if slices:
            found["by"] = {
                column: evaluation.by_column(truth, rows, threshold, cells)
                for column, cells in slices.items()
            }
        if other and other_rows:
            found["comparison"] = evaluation.compare(truth, rows, threshold, other, other_rows)
        if wanted and not truth.label.classes:
            found["chosen"] = evaluation.choose_threshold(
                truth, rows, wanted, getattr(args, wanted)
            )
            thresholds[name] = found["chosen"]["threshold"]
        _warn(model, name, found)
    if out:
        model.thresholds.update(thresholds)
        save_keeping_backup(model, out)
        saved = ", ".join(f"{name} at {value:.6g}" for name, value in thresholds.items())
        log.info("Saved %s, which now flags %s.", out, saved)
    elif wanted:
        log.info("To have `insult predict` use the threshold, add --save.")
    print(as_json(result) if args.json else evaluation_text(result))


def _destination(args: argparse.Namespace, choosing: bool) -> Path | None:
    """Where the threshold is saved, if anywhere. The ready model is copied, never changed."""
    if not (args.save or args.out):
        return None
    if not choosing:
        raise InsultError(
            "There is no threshold to save. Add --precision, --recall or --threshold."
        )
    out: Path = args.out or model_path(args) or DEFAULT_MODEL
    check_outputs([out], [*args.files, args.compare])
    return out


def _warn(model: "Model", name: str, found: dict[str, Any]) -> None:
    if seen := found["training_rows"]:
        log.warning(
            "warning: %s of the %s rows for %r were in the training data, which flatters the "
            "model. Thresholds and comparisons use their cross-validated scores instead.",
            *(f"{seen:,}", f"{found['rows']:,}", name),
        )
    elif model.record is None:
        log.info("This model can't tell whether it was trained on these rows.")
    if theirs := found.get("comparison", {}).get("other_training_rows"):
        log.warning(
            "warning: %s rows for %r were in the other model's training data, so the comparison "
            "uses their cross-validated scores.",
            *(f"{theirs:,}", name),
        )
    if math.isnan(found["auc"]):
        log.warning("warning: these rows have only one class of %r, so there is no AUC.", name)
