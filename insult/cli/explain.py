"""Show one comment's score, each sentence's score, and the words that drove it."""

import argparse
import logging
import os
import sys

from insult.cli.model_option import add_model_argument, open_model
from insult.core.errors import InsultError

EXAMPLE = 'insult explain "Nice photo. Only an idiot would crop it like that."'
log = logging.getLogger("insult")


def _named_value(argument: str) -> tuple[str, str]:
    name, equals, value = argument.partition("=")
    if not equals:
        raise argparse.ArgumentTypeError(f"give NAME=VALUE, as in author=ann, not {argument!r}")
    return name, value


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("text", metavar="TEXT", help="the comment; - reads it from standard input")
    add_model_argument(parser)
    add("--label", help="the label or class to explain (default: the first label)")
    add(
        "--column",
        type=_named_value,
        action="append",
        default=[],
        metavar="NAME=VALUE",
        help="another column that the model reads; may be repeated",
    )
    add("--json", action="store_true", help="print JSON, with offsets into the text")


def _standard_input() -> str:
    try:
        return sys.stdin.buffer.read().decode("utf-8-sig")
    except UnicodeDecodeError as error:
        raise InsultError(f"Standard input is not UTF-8 ({error}). Convert it first.") from error


def run(args: argparse.Namespace) -> None:
    from insult.reports.explanations import explanation_text
    from insult.reports.formats import as_json

    model = open_model(args)
    text = _standard_input() if args.text == "-" else args.text
    explanation = model.explain(text, args.label, dict(args.column))
    if args.json:
        print(as_json(explanation.plain()))
        return
    colour = sys.stdout.isatty() and not os.environ.get("NO_COLOR")
    print(explanation_text(explanation, model, colour))
    if args.label is None and (others := model.label_columns[1:]):
        log.info("--label explains another: %s.", ", ".join(other.output_name for other in others))
