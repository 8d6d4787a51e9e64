"""Score the comments in one or more files."""

import argparse
import gc
from contextlib import closing

from insult.cli.model_option import add_model_argument, model_path, open_model
from insult.cli.table_options import add_read_arguments, read_options
from insult.cli.tool_options import add_output_arguments

EXAMPLE = "insult predict comments.csv -o scored.csv"


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "files",
        nargs="+",
        metavar="FILE",
        help="CSV, TSV, JSON, Parquet, xlsx or a comment a line; - is standard input",
    )
    add_model_argument(parser)
    parser.add_argument("--text", metavar="COL", help="the text column, by name or position")
    add_output_arguments(parser)
    parser.add_argument(
        "--explain",
        action="store_true",
        help="add the words that drove each score, and each sentence's score",
    )
    parser.add_argument("--dask", metavar="ADDRESS", help="score on this Dask scheduler's workers")
    add_read_arguments(parser)


def run(args: argparse.Namespace) -> None:
    from insult.reports.explanations import explained_columns
    from insult.tables.reading import read_chunks
    from insult.tables.scoring import with_progress
    from insult.tables.writing import write_tables
    from insult.tools.batch import score_chunks

    # A Dask worker runs a task on each of its threads already.
    model = open_model(args, threads=1 if args.dask and args.jobs is None else args.jobs)
    gc.freeze()  # Or each collection among the rows would walk all of numba's objects too.
    inputs = [*args.files, *filter(None, [model_path(args)])]
    compute = explained_columns if args.explain else type(model).predict
    with (
        closing(read_chunks(args.files, read_options(args))) as chunks,
        closing(score_chunks(model, chunks, args.text, args.dask, compute)) as scored,
        closing(with_progress(scored)) as watched,
    ):
        write_tables(watched, args.out, args.verbatim, inputs)
