"""The options shared by the commands that compare rows and write a table."""

import argparse
from pathlib import Path


def _threads(value: str) -> int:
    if not value.isdecimal() or not 1 <= int(value) <= 1024:
        raise argparse.ArgumentTypeError("give a whole number from 1 to 1024")
    return int(value)


def add_output_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add(
        "-o", "--out", type=Path, metavar="OUT", help="the file to write (default: standard output)"
    )
    add("--verbatim", action="store_true", help="don't guard cells that look like formulas")
    add("--jobs", type=_threads, metavar="N", help="threads (default: every core)")
