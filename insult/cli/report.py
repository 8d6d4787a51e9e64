"""Show how good a model is and what it leans on, in the terminal, as JSON or as an HTML page."""

import argparse
import logging
import shlex
from pathlib import Path
from typing import TYPE_CHECKING, Any

from insult.cli.label_options import add_label_arguments, proportion
from insult.cli.model_option import DEFAULT_MODEL, add_plugin_argument, model_path, open_model
from insult.cli.table_options import read_options
from insult.cli.tool_options import add_jobs_argument
from insult.core.errors import InsultError
from insult.core.files import check_outputs

if TYPE_CHECKING:
    from insult.stack.dataset import Dataset
    from insult.stack.model import Model

EXAMPLE = "insult report model.insult --data judged.csv -o report.html"
TOP = 12
log = logging.getLogger("insult")


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add(
        "model",
        nargs="?",
        type=Path,
        metavar="MODEL",
        help=f"a model file (default: ./{DEFAULT_MODEL}, else the ready model)",
    )
    add("-o", "--out", type=Path, metavar="FILE", help="also write a self-contained HTML page")
    add("--json", action="store_true", help="print JSON in place of the summary")
    add(
        "--data",
        action="extend",
        nargs="+",
        metavar="FILE",
        help="training or new rows, for top features, worst errors and likely mislabels",
    )
    add("--top", type=int, default=TOP, metavar="N", help=f"how many of each (default: {TOP})")
    add(
        "--ablation",
        action=argparse.BooleanOptionalAction,
        help="refit the stacker without each group and with it alone (default: when it is quick)",
    )
    add(
        "--prune",
        type=proportion,
        metavar="AUC",
        help="write the smallest config that loses at most this much AUC, such as 0.002",
    )
    add(
        "--pruned",
        type=Path,
        default=Path("pruned.yaml"),
        metavar="FILE",
        help="where --prune writes (default: pruned.yaml)",
    )
    add_jobs_argument(parser)
    add_plugin_argument(parser)
    add_label_arguments(parser)


def run(args: argparse.Namespace) -> None:
    from insult.reports.formats import as_json
    from insult.reports.terminal import report_text
    from insult.stack.findings import describe_model

    if args.top < 1:
        raise InsultError(f"--top must be at least 1, not {args.top}.")
    path = model_path(args)
    outputs = [args.out, args.pruned if args.prune is not None else None]
    check_outputs(outputs, [path, *(args.data or ())])
    model = open_model(args, args.jobs)
    report = describe_model(model)
    if args.data:
        _add_data(report, model, args)
    if args.prune is not None:
        report["pruned"] = _prune(model, args.prune, args.pruned)
    _add_ablation(report, model, args.ablation)
    if args.out:
        _write(report, path.name if path else "The ready model", args.out)
    print(as_json(report) if args.json else report_text(report))


def write_training_report(model: "Model", dataset: "Dataset", title: str, out: Path) -> None:
    """The page for a model that has just been trained on these rows."""
    from insult.stack.findings import add_texts, describe_model
    from insult.stack.labels import target_spans
    from insult.stack.scored_rows import Truth
    from insult.tables.table import Table

    text = dataset.text_column or "text"
    table = Table.of({**dataset.columns, text: dataset.texts})
    truths = [Truth(one, span, dataset.values[span]) for one, span in target_spans(dataset.labels)]
    report = describe_model(model)
    add_texts(report, model, table, text, truths, TOP)
    _add_ablation(report, model, None)
    _write(report, title, out)


def _add_data(report: dict[str, Any], model: "Model", args: argparse.Namespace) -> None:
    from insult.stack.findings import add_texts
    from insult.stack.scored_rows import read_truths
    from insult.tables.reading import read_table

    table = read_table(args.data, read_options(args))
    text, truths = read_truths(model, table, args.text, args.label, args.positive, guess=False)
    if not truths:
        log.warning("No column is named like a label, so errors aren't listed. Add --label.")
    add_texts(report, model, table, text, truths, args.top)
    if model.record is None:
        log.warning("This model can't tell its training rows, so errors among them may be missed.")
    else:
        rows, trained_on = report["data"]["rows"], report["data"]["training_rows"]
        log.info(f"{trained_on:,} of {rows:,} rows were in training, and get held-out scores.")


def _add_ablation(report: dict[str, Any], model: "Model", asked: bool | None) -> None:
    from insult.stack.ablation import ablate, is_quick
    from insult.stack.findings import add_ablation

    if asked or (asked is None and is_quick(model)):
        add_ablation(report, ablate(model, progress=True))
    elif asked is None and model.record is not None:
        log.info("Ablation would be slow for this model. To add it: insult report --ablation")


def _prune(model: "Model", tolerance: float, out: Path) -> dict[str, Any]:
    from insult.stack.config_file import write_config
    from insult.stack.pruning import brief_config, prune

    config, aucs, whole = prune(model, tolerance)
    kept = f"{len(config.members)} of {len(model.config.members)} base models"
    comment = [f"{kept}, within {tolerance:g} of the whole stack's cross-validated AUC."]
    comment += [f"{name}: {aucs[name]:.4f}, against {whole[name]:.4f}" for name in aucs]
    write_config(brief_config(config), out, "\n".join(comment))
    command = ["insult", "train", str(out), "--data", *(model.config.data.files or ["FILE"])]
    log.info("Wrote %s. Next: %s", out, shlex.join(command))
    return {"file": str(out), "base_models": len(config.members), "aucs": aucs}


def _write(report: dict[str, Any], title: str, out: Path) -> None:
    from insult.reports.page import write_page

    write_page(report, title, out)
    log.info("Wrote %s.", out)
