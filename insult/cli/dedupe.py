"""Cluster the copies and near-copies in a table of comments."""

import argparse
import logging

from insult.cli.table_options import add_read_arguments, read_options
from insult.cli.tool_options import add_output_arguments
from insult.core.errors import InsultError, import_extra

EXAMPLE = "insult dedupe judged.csv -o grouped.csv  # then train with --group cluster_id"
ADDED = ("cluster_id", "cluster_count")
log = logging.getLogger("insult")


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("files", metavar="FILE", nargs="+", help="the comments; - is standard input")
    add("--text", action="append", metavar="COL", help="the text column; several are joined")
    add("--threshold", type=float, default=0.85, help="how alike, from 0.5 to 1 (default: 0.85)")
    add("--drop", action="store_true", help="write only the first row of each cluster")
    add_output_arguments(parser)
    add_read_arguments(parser)


def run(args: argparse.Namespace) -> None:
    import_extra("rapidfuzz", "match")
    import numpy as np

    from insult.stack.dataset import texts_of
    from insult.tables.columns import text_column
    from insult.tables.reading import read_table
    from insult.tables.table import Table, listed
    from insult.tables.writing import check_output, write_tables
    from insult.tools.matching.copies import clusters

    check_output(args.out, args.files)
    table = read_table(args.files, read_options(args))
    if taken := [name for name in ADDED if name in table.names]:
        raise InsultError(f"{table.source} already has {listed(taken)}. Rename or remove that.")
    columns = [texts_of(table, text_column(table, name)) for name in args.text or [None]]
    firsts = clusters(list(map(" ".join, zip(*columns, strict=True))), args.threshold, args.jobs)
    sizes = np.bincount(firsts)
    log.info(
        "%s of %s rows repeat an earlier one, in %s cluster(s). The largest has %s row(s).",
        *(f"{count:,}" for count in (len(table) - (sizes > 0).sum(), len(table))),
        *(f"{count:,}" for count in ((sizes > 1).sum(), sizes.max(initial=0))),
    )
    table = table.with_columns(dict(zip(ADDED, (firsts + 1, sizes[firsts]), strict=True)))
    if args.drop:
        table = Table.of(table.cells_at(np.flatnonzero(sizes)))
    write_tables([table], args.out, args.verbatim, args.files)
