"""Teach a quick model what a slow one knows, by way of unlabelled comments."""

import argparse
import logging
import shlex
from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING, Any

from insult.cli.data_options import (
    add_config_arguments,
    add_data_arguments,
    config_settings,
    load_dataset,
)
from insult.cli.model_option import add_plugin_argument
from insult.cli.table_options import read_options
from insult.cli.train import save_keeping_backup
from insult.core.errors import InsultError
from insult.core.files import cache_folder, check_outputs

if TYPE_CHECKING:
    from insult.stack.config import Config
    from insult.stack.model import Model

EXAMPLE = "insult distill best.insult --unlabelled archive.csv --data judged.csv"
log = logging.getLogger("insult")


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("teacher", metavar="TEACHER", help="a model file, or a preset or YAML file to train first")
    add(
        "--unlabelled",
        action="extend",
        nargs="+",
        required=True,
        metavar="FILE",
        help="comments for the teacher to score; any labels in them are ignored",
    )
    add("--unlabelled-text", metavar="COL", help="their text column (default: found when obvious)")
    add("--student", default="fast", metavar="CONFIG", help="what to train (default: %(default)s)")
    add(
        "-o",
        "--out",
        type=Path,
        default=Path("student.insult"),
        metavar="MODEL",
        help="where to save (default: %(default)s)",
    )
    add(
        "--unseen",
        action="store_true",
        help="vouch that a teacher with no record of its training rows saw none in --data",
    )
    add("--no-cache", action="store_true", help="neither reuse nor keep scores and base models")
    add_data_arguments(parser)
    add_config_arguments(parser)
    add_plugin_argument(parser)


def run(args: argparse.Namespace) -> None:
    from insult.reports.training_summary import training_summary
    from insult.stack.config_file import load_config
    from insult.tools.distill import distill

    if args.time:
        raise InsultError("A teacher has seen rows of every date, so leave out --time.")
    teacher = _open_teacher(args)
    student = load_config(args.student, _inherited(teacher) | config_settings(args))
    if not (args.data or (student.data.files and all(map(_exists, student.data.files)))):
        raise InsultError("The student needs gold rows too. Give labelled files with --data.")
    inputs = [args.teacher, args.student, *args.unlabelled, *student.data.files]
    check_outputs([args.out], inputs)
    if not args.data:
        log.info("Taking the gold rows from %s.", ", ".join(student.data.files))
    gold = load_dataset(args, student)
    model = distill(
        teacher,
        student,
        gold,
        _read_unlabelled(args, gold.text_column),
        unseen=args.unseen,
        threads=args.jobs,
        cache=None if args.no_cache else cache_folder("fits"),
        progress=True,
    )
    save_keeping_backup(model, args.out)
    assert model.record is not None
    print(training_summary(model))
    print(f"\nThese figures are from {len(model.record.rows):,} gold rows new to the teacher.")
    command = ["insult", "predict", "comments.csv", "--model", str(args.out)]
    print(f"Saved {args.out}. Next: {shlex.join(command)}")


def _exists(name: str) -> bool:
    return Path(name).is_file()


def _open_teacher(args: argparse.Namespace) -> "Model | Config":
    from insult.stack.config_file import load_config, presets
    from insult.stack.model_file import load

    if args.teacher in presets() or Path(args.teacher).suffix.lower() in (".yaml", ".yml"):
        return load_config(args.teacher, {"text.language": args.language} if args.language else {})
    return load(args.teacher, args.jobs, args.plugin)


def _inherited(teacher: "Model | Config") -> dict[str, Any]:
    """The student reads the teacher's files, columns and language, unless told otherwise."""
    from insult.stack.config import Config

    config = teacher if isinstance(teacher, Config) else teacher.config
    data = asdict(config.data) | {"time": None}
    if not isinstance(teacher, Config):
        data["labels"] = [label.name for label in teacher.label_columns]
    settings = {f"data.{key}": value for key, value in data.items() if value}
    return settings | {"text.language": config.text.language}


def _read_unlabelled(args: argparse.Namespace, hint: str | None) -> list[str]:
    """A file at a time, since their columns may differ."""
    from insult.tables.columns import text_column
    from insult.tables.reading import read_table

    texts = []
    for file in args.unlabelled:
        table = read_table(file, read_options(args))
        try:
            texts += table.strings(text_column(table, args.unlabelled_text, hint))
        except InsultError as error:
            raise InsultError(str(error).replace("--text", "--unlabelled-text")) from error
    return texts
