"""The options that match a file's columns to a trained model's text and labels."""

import argparse

from insult.cli.table_options import add_read_arguments


def add_label_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("--text", metavar="COL", help="the text column (default: found when obvious)")
    add(
        "--label",
        action="append",
        default=[],
        metavar="COL",
        help="a label column, or LABEL=COL; may be repeated (default: those named as the model's)",
    )
    add(
        "--positive",
        action="append",
        default=[],
        metavar="VALUE",
        help="the label value that means yes (default: as in training)",
    )
    add_read_arguments(parser)


def proportion(value: str) -> float:
    if not 0 <= float(value) <= 1:
        raise argparse.ArgumentTypeError(f"give a number from 0 to 1, not {value}")
    return float(value)
