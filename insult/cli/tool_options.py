"""The options for threads and for writing a table."""

import argparse
from pathlib import Path


def _threads(value: str) -> int:
    if not value.isdecimal() or not 1 <= int(value) <= 1024:
        raise argparse.ArgumentTypeError("give a whole number from 1 to 1024")
    return int(value)


def add_output_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add(
        "-o",
        "--out",
        type=Path,
        help="a file to write, in the format of its extension (default: CSV on standard output)",
    )
    add(
        "--verbatim",
        action="store_true",
        help="put no apostrophe before CSV cells that a spreadsheet would run as formulas",
    )
    add_jobs_argument(parser)


def add_jobs_argument(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--jobs", type=_threads, metavar="N", help="threads (default: every core)")
