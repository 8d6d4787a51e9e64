"""Reading CSV, TSV and plain text. Every line ends up in a row, or is named in an error."""

import csv
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import islice
from typing import IO

from insult.core.errors import InsultError
from insult.tables.decoding import open_text
from insult.tables.dialect import ONE_COLUMN, SAMPLE_ROWS, find_separator
from insult.tables.header import find_header
from insult.tables.source import InputFile, ReadOptions, Source, chunked, extension
from insult.tables.table import Table

# Stops an unclosed quote from drawing the rest of a huge file into memory.
MAX_CELL_CHARACTERS = 16_000_000
_SAMPLE_CHARACTERS = 1 << 16

NumberedRows = Iterator[tuple[int, list[str]]]


class QuotingError(InsultError):
    """The file breaks the rules of CSV quoting."""


@dataclass(frozen=True)
class _Parser:
    file: InputFile
    encoding: str
    sep: str
    quoted: bool = True

    def rows(self, text: IO[str]) -> NumberedRows:
        """Each row that is not blank, with the line that it starts on."""
        quoting = csv.QUOTE_MINIMAL if self.quoted else csv.QUOTE_NONE
        reader = csv.reader(text, delimiter=self.sep, quoting=quoting, strict=True)
        line = 1
        try:
            for row in reader:
                if row and (row[0].strip() or "".join(row).strip() or self.sep == ONE_COLUMN):
                    yield line, row
                line = reader.line_num + 1
        except csv.Error as error:
            raise QuotingError(f"{self.file.name}, line {line}: {error}") from error

    def chunks(self, names: list[str], skip: int) -> Iterator[Table]:
        with open_text(self.file, self.encoding) as text:
            rows = self._of_width(islice(self.rows(text), skip, None), len(names))
            yield from chunked(self.file, "line", names, rows, text.buffer)

    def _of_width(self, rows: NumberedRows, width: int) -> NumberedRows:
        for line, row in rows:
            if len(row) != width:
                raise InsultError(f"{self.file.name}, line {line}: {len(row)} cells, not {width}.")
            yield line, row


def open_delimited(file: InputFile, encoding: str, options: ReadOptions) -> Source:
    csv.field_size_limit(max(csv.field_size_limit(), MAX_CELL_CHARACTERS))
    with open_text(file, encoding) as text:
        sample = "".join(text.readlines(_SAMPLE_CHARACTERS))
    sep = options.sep or find_separator(sample, extension(file.path))
    if sep in (None, "none"):
        return Source(["text"], _lines(file, encoding))
    parser = _Parser(file, encoding, sep, options.quoting != "none")
    if options.quoting is None and sep == "\t":
        try:
            with open_text(file, encoding) as text:
                for _ in parser.rows(text):
                    pass
        except QuotingError:
            parser = replace(parser, quoted=False)
    with open_text(file, encoding) as text:
        first = [row for _, row in islice(parser.rows(text), SAMPLE_ROWS)]
    names, skip = find_header(file, first, options.header)
    return Source(names, parser.chunks(names, skip))


def _lines(file: InputFile, encoding: str) -> Iterator[Table]:
    with open_text(file, encoding) as text:
        rows = enumerate(([line.rstrip("\r\n")] for line in text), 1)
        yield from chunked(file, "line", ["text"], rows, text.buffer)
