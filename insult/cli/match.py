"""Find the records that two tables have in common, despite typos and misplaced values."""

import argparse
from dataclasses import replace
from pathlib import Path

from insult.cli.table_options import add_read_arguments, read_options
from insult.cli.tool_options import add_output_arguments
from insult.core.errors import import_extra

EXAMPLE = "insult match ours.csv theirs.csv --train labelled_pairs.csv -o matches.csv"


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("left", metavar="LEFT", help="a table of records")
    add("right", metavar="RIGHT", help="another, with the same names for the same columns")
    add("--train", metavar="PAIRS", help="pairs to learn from: left_id, right_id, label (1 or 0)")
    add("--pairs", metavar="PAIRS", help="pairs to score (default: search for likely ones)")
    matchers = ["tokens", "logistic", "doc2vec"]
    add("--matcher", choices=matchers, help="default: tokens, or logistic if better on --train")
    add("--id", metavar="COL", help="both tables' id column (default: id)")
    add("--field", dest="fields", action="append", metavar="COL", help="a column to compare")
    add(
        "--must-agree", action="append", metavar="COL", help="a column that matches never differ in"
    )
    add("--candidates", type=int, metavar="N", help="right rows for each left row (default: 5)")
    add("--threshold", type=float, help="flag from this score (default: learnt, else 0.85)")
    add("--config", type=Path, metavar="FILE", help="a YAML file of these settings, and aliases")
    add_output_arguments(parser)
    add_read_arguments(parser)


def run(args: argparse.Namespace) -> None:
    import_extra("rapidfuzz", "match")
    from insult.core.options import build, keys_of
    from insult.stack.config_file import parse_yaml
    from insult.tables.reading import read_table
    from insult.tables.writing import check_output, write_tables
    from insult.tools.matching.pairs import match
    from insult.tools.matching.settings import MatchSettings

    files = [args.left, args.right, args.train, args.pairs]
    inputs = list(filter(None, [*files, args.config]))
    check_output(args.out, inputs)
    raw = parse_yaml(args.config.read_bytes(), str(args.config)) if args.config else None
    given = {key: getattr(args, key, None) for key in keys_of(MatchSettings)}
    settings = build(MatchSettings, raw, "config")
    settings = replace(settings, **{k: v for k, v in given.items() if v is not None})
    left, right, train, pairs = (file and read_table(file, read_options(args)) for file in files)
    matched = match(left, right, settings, train, pairs, args.jobs)
    write_tables([matched], args.out, args.verbatim, inputs)
