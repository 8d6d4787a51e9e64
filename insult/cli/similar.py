"""Find the already judged comments that are most like new ones."""

import argparse

from insult.cli.table_options import add_read_arguments, read_options
from insult.cli.tool_options import add_output_arguments
from insult.core.errors import InsultError

EXAMPLE = 'insult similar judged.csv --query "you absolute clown"'


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("judged", metavar="JUDGED", help="the comments to search, with your decisions")
    add("new", metavar="NEW", nargs="?", help="comments to look up (default: JUDGED's own rows)")
    add("--query", action="append", metavar="TEXT", help="a comment to look up; may be repeated")
    add("--text", metavar="COL", help="JUDGED's text column (default: found when obvious)")
    add("--new-text", metavar="COL", help="NEW's, if it has another name")
    add("-k", "--top", type=int, default=5, metavar="N", help="results for each (default: 5)")
    add("--language", default="english", metavar="LANG", help="for stemming (default: english)")
    add("--min-df", type=int, default=1, metavar="N", help="ignore words in fewer rows than this")
    add("--max-df", type=float, default=1, metavar="SHARE", help="or in a greater share of them")
    add("--dimensions", type=int, metavar="N", help="compare by this many topics; try 100")
    add("--links", metavar="COL", help="favour rows that share items of this ;-separated column")
    add("--id", metavar="COL", help="JUDGED's column of the names that --links refers to, if any")
    add_output_arguments(parser)
    add_read_arguments(parser)


def run(args: argparse.Namespace) -> None:
    from insult.core.options import check_range
    from insult.stack.dataset import texts_of
    from insult.tables.columns import text_column
    from insult.tables.reading import read_table
    from insult.tables.table import Table
    from insult.tables.writing import check_output, write_tables
    from insult.tools.similar.precedents import Search, precedents
    from insult.tools.similar.vectors import VectorSettings

    if args.query and (args.new or args.links):
        raise InsultError("--query goes with neither NEW nor --links. Put the comments in a file.")
    if args.id and not args.links:
        raise InsultError("--id says what links refer to. Add --links, or leave it out.")
    check_range("--top", args.top, 1, 1000)
    vectors = VectorSettings(min_df=args.min_df, max_df=args.max_df, dimensions=args.dimensions)
    inputs = list(filter(None, [args.judged, args.new]))
    check_output(args.out, inputs)
    judged = read_table(args.judged, read_options(args))
    text = text_column(judged, args.text)
    new = (Table.of({text: args.query}), args.query) if args.query else None
    if args.new:
        table = read_table(args.new, read_options(args))
        new = table, texts_of(table, text_column(table, args.new_text, hint=text))
    search = Search(args.top, args.language, vectors, args.links, args.id, args.jobs)
    found = precedents(judged, texts_of(judged, text), new, search)
    write_tables(found, args.out, args.verbatim, inputs)
