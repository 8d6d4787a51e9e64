"""The options that say how to read a table, shared by every command."""

import argparse

from insult.tables.source import ReadOptions

_SEPARATOR_NAMES = {"tab": "\t", "\\t": "\t", "comma": ",", "semicolon": ";", "space": " "}


def _separator(value: str) -> str:
    value = _SEPARATOR_NAMES.get(value, value)
    if value != "none" and (len(value) != 1 or value in '"\r\n'):
        raise argparse.ArgumentTypeError("give one character, 'tab', or 'none' for plain text")
    return value


def _encoding(value: str) -> str:
    try:
        "a".encode(value)
    except LookupError:
        raise argparse.ArgumentTypeError("give a name such as utf-8, utf-16 or cp1252") from None
    return value


def add_read_arguments(parser: argparse.ArgumentParser) -> None:
    group = parser.add_argument_group("reading files (worked out from each file unless given)")
    group.add_argument("--encoding", type=_encoding, help="such as utf-8, utf-16 or cp1252")
    group.add_argument(
        "--sep", type=_separator, help="one character, 'tab', or 'none' for a comment a line"
    )
    group.add_argument(
        "--quoting", choices=["standard", "none"], help="'none' takes quotes as ordinary text"
    )
    group.add_argument(
        "--header",
        action=argparse.BooleanOptionalAction,
        help="whether the first row names the columns; if not, choose them by position from 1",
    )


def read_options(args: argparse.Namespace) -> ReadOptions:
    return ReadOptions(args.encoding, args.sep, args.quoting, args.header)
