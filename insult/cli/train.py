"""Train a stack on labelled text, and save it as a model file."""

import argparse
import logging
import shlex
import shutil
from pathlib import Path
from typing import TYPE_CHECKING

from insult.cli.data_options import (
    add_config_arguments,
    add_data_arguments,
    config_settings,
    load_dataset,
)
from insult.cli.model_option import DEFAULT_MODEL
from insult.cli.report import write_training_report
from insult.core.files import bundled, cache_folder, check_outputs, replacing

if TYPE_CHECKING:
    from insult.stack.model import Model

EXAMPLE = "insult train full --data judged.csv --text comment --label removed --group author"
DEMO_MODEL = Path("demo.insult")
log = logging.getLogger("insult")


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("config", metavar="CONFIG", help="a YAML file, or fast, full, original, reference or best")
    add_data_arguments(parser)
    add_config_arguments(parser)
    add("-o", "--out", type=Path, metavar="MODEL", help=f"where to save (default: {DEFAULT_MODEL})")
    add(
        "--report",
        type=Path,
        nargs="?",
        const=Path("report.html"),
        metavar="FILE",
        help="also write the HTML report, with errors and top features (default: report.html)",
    )
    add("--no-cache", action="store_true", help="neither reuse nor keep finished base models")
    add("--dask", metavar="ADDRESS", help="fit the base models on this Dask scheduler's workers")


def run(args: argparse.Namespace) -> None:
    from insult.reports.training_summary import training_summary
    from insult.stack.config_file import load_config
    from insult.stack.training import train

    config = load_config(args.config, config_settings(args))
    sample = (bundled("examples") / "train.csv").resolve()
    demo = all(Path(file).resolve() == sample for file in config.data.files)
    out = args.out or (DEMO_MODEL if demo else DEFAULT_MODEL)
    check_outputs([out, args.report], [args.config, *config.data.files])
    dataset = load_dataset(args, config)
    cache = None if args.no_cache else _cache()
    model = train(config, dataset, args.jobs, cache, args.dask, progress=True)
    save_keeping_backup(model, out)
    print(training_summary(model))
    if args.report:
        write_training_report(model, dataset, out.name, args.report)
    comments = "examples/comments.csv" if demo and Path("examples").is_dir() else "comments.csv"
    command = ["insult", "predict", comments, *(["--model", str(out)] * (out != DEFAULT_MODEL))]
    command += [word for plugin in config.plugins for word in ("--plugin", plugin)]
    print(f"\nSaved {out}. Next: {shlex.join(command)}")


def _cache() -> Path | None:
    try:
        return cache_folder("fits")
    except OSError as error:
        log.warning("Training without a cache: %s.", error)
        return None


def save_keeping_backup(model: "Model", out: Path) -> None:
    """The old file is copied only once the new one is whole, so a failure changes neither."""
    with replacing(out) as partial:
        model.save(partial)
        if out.is_file():
            with replacing(Path(f"{out}.bak")) as backup:
                shutil.copy(out, backup)
            log.info("Kept the previous model as %s.bak.", out)
