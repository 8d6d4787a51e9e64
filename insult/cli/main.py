"""The `insult` command: picks the subcommand, and turns failures into messages and exit codes."""

import argparse
import importlib
import io
import logging
import os
import signal
import sys
from collections.abc import Sequence
from types import FrameType

from insult.core.errors import InsultError
from insult.tables.terminal import printable

COMMANDS = (
    "train",
    "predict",
    "evaluate",
    "explain",
    "report",
    "serve",
    "tune",
    "distill",
    "rules",
    "similar",
    "match",
    "dedupe",
    "arpa",
)
log = logging.getLogger("insult")


class _Messages(logging.Handler):
    """Messages quote users' files, so control characters are made visible."""

    def emit(self, record: logging.LogRecord) -> None:
        print(*map(printable, self.format(record).split("\n")), sep="\n", file=sys.stderr)


def _parser(arguments: Sequence[str]) -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="insult",
        description="Stacked text classification, and a ready insult detector.",
        epilog="example: insult predict comments.csv -o scored.csv",
    )
    parser.add_argument("--version", action="store_true", help="print the version")
    commands = parser.add_subparsers(metavar="COMMAND")
    # Only the help needs every command's module.
    for name in [name for name in arguments[:1] if name in COMMANDS] or COMMANDS:
        module = importlib.import_module(f"insult.cli.{name}")
        command = commands.add_parser(
            name,
            help=module.__doc__,
            description=module.__doc__,
            epilog=f"example:\n  {module.EXAMPLE}",
            formatter_class=argparse.RawDescriptionHelpFormatter,
        )
        module.add_arguments(command)
        command.set_defaults(run=module.run)
    return parser


def _interrupt(number: int, frame: FrameType | None) -> None:
    raise SystemExit(128 + number)


def main(arguments: Sequence[str] | None = None) -> int:
    arguments = sys.argv[1:] if arguments is None else arguments
    parser = _parser(arguments)
    args = parser.parse_args(arguments)
    if args.version:
        from importlib.metadata import version

        print(version("insult-stack"))
        return 0
    if "run" not in args:
        parser.print_help(sys.stderr)
        return 2
    if isinstance(sys.stdout, io.TextIOWrapper):  # A legacy code page has no emoji.
        sys.stdout.reconfigure(errors="backslashreplace")
    handler = _Messages()
    log.addHandler(handler)
    log.setLevel(logging.INFO)
    # Being told to stop should remove half-written files, as Ctrl-C does.
    previous = signal.signal(signal.SIGTERM, _interrupt)
    try:
        args.run(args)
        sys.stdout.flush()
    except BrokenPipeError:
        _discard_output()
        return 141
    except InsultError as error:
        log.error("error: %s", error)
        return 2
    except OSError as error:
        log.error(
            "error: %s%s", f"{error.filename}: " if error.filename else "", error.strerror or error
        )
        _discard_output()
        return 2
    except KeyboardInterrupt:
        log.error("Interrupted.")
        return 130
    finally:
        signal.signal(signal.SIGTERM, previous)
        log.removeHandler(handler)
    return 0


def _discard_output() -> None:
    """Python flushes standard output again on exit, and would print a traceback if that failed."""
    try:
        sys.stdout.flush()
    except OSError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
