"""The options that name labelled data and adjust a config, shared by the commands that train."""

import argparse
import logging
from typing import TYPE_CHECKING, Any

from insult.cli.table_options import add_read_arguments, read_options
from insult.cli.tool_options import add_jobs_argument
from insult.tables.table import listed

if TYPE_CHECKING:
    from insult.core.arrays import Array
    from insult.stack.config import Config, DataSettings
    from insult.stack.dataset import Dataset
    from insult.stack.labels import LabelColumn

log = logging.getLogger("insult")
_CONFIG_KEYS = {
    "data": "data.files",
    "text": "data.text",
    "label": "data.labels",
    "positive": "data.positive",
    "group": "data.group",
    "time": "data.time",
    "language": "text.language",
}


def add_data_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("--data", action="extend", nargs="+", metavar="FILE", help="labelled rows; may be repeated")
    add("--text", metavar="COL", help="the text column (default: found when obvious)")
    add("--label", action="append", metavar="COL", help="a label column; may be repeated")
    add("--positive", action="append", metavar="VALUE", help="the label value that means yes")
    add("--group", metavar="COL", help="rows that share this column's value stay in one fold")
    add("--time", metavar="COL", help="dates, for a test on the latest fifth of the rows")
    add("--language", metavar="LANG", help="the stemmer's language (default: english)")
    add_read_arguments(parser)


def add_config_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--set",
        action="append",
        default=[],
        metavar="KEY=VALUE",
        help="override a config key, such as stacker.trees=400 or models.C=2",
    )
    add_jobs_argument(parser)


def config_settings(args: argparse.Namespace) -> dict[str, Any]:
    """The config keys that the command line sets."""
    from insult.stack.config_file import parse_setting

    named = {key: getattr(args, option, None) for option, key in _CONFIG_KEYS.items()}
    settings = dict(map(parse_setting, getattr(args, "set", [])))
    return settings | {key: value for key, value in named.items() if value is not None}


def load_dataset(args: argparse.Namespace, config: "Config | None" = None) -> "Dataset":
    """The rows that the config names, or without one the options do; else the shipped sample."""
    from insult.core.files import bundled
    from insult.stack.dataset import Dataset
    from insult.stack.labels import target_spans
    from insult.tables.reading import read_table

    settings = config.data if config else _data_settings(args)
    if not settings.files:
        log.warning("No --data was given, so this uses the small built-in sample of comments.")
    table = read_table(settings.files or bundled("examples") / "train.csv", read_options(args))
    dataset = Dataset.of_table(table, settings, config.input_columns() if config else ())
    log.info("Read %s rows, with the text in %r.", f"{len(dataset):,}", dataset.text_column)
    if empty := sum(not text or text.isspace() for text in dataset.texts):
        log.warning("  %s of them have no text.", f"{empty:,}")
    for label, span in target_spans(dataset.labels):
        _log_label(label, dataset.values[span])
    return dataset


def _log_label(label: "LabelColumn", values: "Array") -> None:
    counts = (values > 0.5).sum(axis=1).tolist()
    if label.classes:
        parts = [f"{n:,} {listed([name])}" for n, name in zip(counts, label.classes, strict=True)]
    else:
        counts.append(int((values <= 0.5).sum()))
        parts = [f"{counts[0]:,} positive", f"{counts[1]:,} negative"]
    if missing := values.shape[1] - sum(counts):
        parts.append(f"{missing:,} without a label")
    log.info("  %s: %s", label.output_name, ", ".join(parts))
    if label.has_stray_values:
        log.warning(
            "warning: %r is taken as %d classes, and gets no flag. For a yes-or-no label, empty "
            "the cells of its other values, or count them as no by naming yes with --positive.",
            *(label.name, len(label.classes)),
        )


def _data_settings(args: argparse.Namespace) -> "DataSettings":
    from insult.core.options import build
    from insult.stack.config import DataSettings
    from insult.stack.config_file import with_settings

    return build(DataSettings, with_settings({}, config_settings(args)).get("data"), "data")
