"""Reading CSV, TSV and plain text. Every line ends up in a row, or is named in an error."""

import csv
import re
from collections import deque
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from functools import partial
from itertools import islice
from typing import IO

from insult.core.errors import InsultError
from insult.tables.decoding import open_text
from insult.tables.dialect import ONE_COLUMN, SAMPLE_ROWS, USUAL_SEPARATORS, find_separator
from insult.tables.header import find_header
from insult.tables.source import InputFile, ReadOptions, Source, chunked, extension
from insult.tables.table import Table, listed

# Stops an unclosed quote, or a file without line ends, from being drawn whole into memory.
MAX_CELL_CHARACTERS = 16_000_000
_SAMPLE_CHARACTERS = 1 << 16
_LINE_END = re.compile(r"\r\n?|\n")
_THOUSANDS = re.compile(r"(?<![\d,])\d{1,3}(,\d{3})+\b")
_QUOTE_FIX = "Mend the quotes, or give --quoting none if they are ordinary text."

NumberedRows = Iterator[tuple[int, list[str]]]


class MalformedRow(InsultError):
    def __init__(self, file: InputFile, line: int, problem: str):
        super().__init__(f"{file.name}, line {line}: {problem}")
        self.line = line


@dataclass(frozen=True)
class _Parser:
    file: InputFile
    encoding: str
    sep: str
    quoting: str | None  # None is standard quoting, with an eye open for stray quotes.
    padded: bool = False  # Whether a space follows each separator.

    def rows(self, text: IO[str], blank_rows: list[int]) -> NumberedRows:
        """Each row that holds anything, with the line on which it starts."""
        reader = csv.reader(
            _lines(self.file, text),
            delimiter=self.sep,
            quoting=csv.QUOTE_NONE if self.quoting == "none" else csv.QUOTE_MINIMAL,
            skipinitialspace=self.padded,
            strict=True,
        )
        line = 1
        try:
            for row in reader:
                if reader.line_num > line and self.quoting is None and self._is_merged(row):
                    raise MalformedRow(
                        self.file,
                        line,
                        f"a quote opens here and closes on line {reader.line_num}, but each of "
                        "these lines looks like a row. Give --quoting none if they are, or "
                        "--quoting standard if they are one.",
                    )
                if row and (row[0].strip() or "".join(row).strip() or self.sep == ONE_COLUMN):
                    yield line, row
                elif len(row) > 1:
                    blank_rows[0] += 1
                line = reader.line_num + 1
        except csv.Error as error:
            if "field limit" in str(error):
                problem = f"a cell of over {MAX_CELL_CHARACTERS:,} characters starts here"
            elif reader.line_num > line or "end of data" in str(error):
                problem = "a quote opens here and is not properly closed"
            else:
                problem = "there is text after a closing quote"
            raise MalformedRow(self.file, line, f"{problem}. {_QUOTE_FIX}") from error

    def _is_merged(self, row: list[str]) -> bool:
        """Whether two stray quotes made one valid row out of lines that are each a whole row."""
        lines = [line.split(self.sep) for line in _LINE_END.split(self.sep.join(row)) if line]
        if len(row) < 2 or len(lines) < 2 or any(len(cells) != len(row) for cells in lines):
            return False
        others = [index for index, cell in enumerate(row) if not _LINE_END.search(cell)]
        columns = [[cells[index] for cells in lines] for index in others]
        if self.sep == "\t":
            alike = [all(cells) or not any(cells) for cells in columns]
        elif any('"' in cell or _THOUSANDS.search(cell) for cell in row):
            return False  # Only a real writer doubles quotes, and 1,000 is one number.
        else:  # Commas are common in prose, so it takes more evidence.
            alike = [set(map(_shape, cells)) in ({"id"}, {"word"}) for cells in columns]
        return 2 * sum(alike) >= len(alike) > 0

    def first_rows(self) -> list[list[str]]:
        with open_text(self.file, self.encoding) as text:
            rows = islice(self.rows(text, [0]), SAMPLE_ROWS)
            return [row for _, row in rows]

    def chunks(self, names: list[str], skip: int) -> Iterator[Table]:
        blank_rows = [0]
        with open_text(self.file, self.encoding) as text:
            rows = self._of_width(islice(self.rows(text, blank_rows), skip, None), len(names))
            yield from chunked(self.file, "line", names, rows, text.buffer)
        if blank_rows[0]:
            self.file.note(f"left out {blank_rows[0]:,} row(s) in which every cell is empty")

    def _of_width(self, rows: NumberedRows, width: int) -> NumberedRows:
        for line, row in rows:
            if len(row) != width:
                if len(row) < width or any(row[width:]):
                    raise MalformedRow(
                        self.file,
                        line,
                        f"expected {width} cells separated by {listed(self.sep)}, found {len(row)}."
                        " Text that holds a separator or a line break must be in double quotes. "
                        "For another layout, see --sep and --quoting.",
                    )
                del row[width:]
            yield line, row

    def fault(self, header: bool | None) -> MalformedRow | None:
        """The first thing that is wrong with the whole file when it is read this way."""
        try:
            rows = self.first_rows()
            names, skip = find_header(replace(self.file, quiet=True), rows, header)
            with open_text(self.file, self.encoding) as text:
                deque(self._of_width(islice(self.rows(text, [0]), skip, None), len(names)), 0)
        except MalformedRow as error:
            return error
        return None


def _shape(cell: str) -> str:
    """Equal for cells that could be ids or labels from one column; empty for prose."""
    return "" if not cell or " " in cell else "id" if re.search(r"\d", cell) else "word"


def _lines(file: InputFile, text: IO[str]) -> Iterable[str]:
    for number, line in enumerate(iter(partial(text.readline, MAX_CELL_CHARACTERS), ""), 1):
        if len(line) == MAX_CELL_CHARACTERS:
            problem = f"it has over {MAX_CELL_CHARACTERS:,} characters. Split or remove it."
            raise MalformedRow(file, number, problem)
        yield line


def open_delimited(file: InputFile, encoding: str, options: ReadOptions) -> Source:
    csv.field_size_limit(max(csv.field_size_limit(), MAX_CELL_CHARACTERS))
    suffix = extension(file.path)
    with open_text(file, encoding) as text:
        # Whole lines, and more than the header even when the first comment is very long.
        sample = text.read(_SAMPLE_CHARACTERS)
        sample += "".join(text.readline(MAX_CELL_CHARACTERS) for _ in range(3))
    if not sample.strip():
        return Source([], iter(()))
    sep = options.sep or find_separator(sample, suffix)
    if sep is None or sep == "none":
        return Source(["text"], _plain_text(file, encoding, bool(options.header)))
    if not options.sep and sep not in (USUAL_SEPARATORS.get(suffix, ","), ONE_COLUMN):
        file.note(f"read as a table separated by {listed(sep)} (--sep says otherwise)")

    parser = _Parser(file, encoding, sep, options.quoting)
    if sep != "\t" and re.match(rf"([^\r\n{re.escape(sep)}]+{re.escape(sep)} )+\S", sample):
        parser = replace(parser, padded=f'{sep} "' in sample and f'{sep}"' not in sample)
    if sep == "\t" and options.quoting is None:
        parser = _with_working_quoting(parser, options.header)
    names, skip = find_header(file, parser.first_rows(), options.header)
    return Source(names, parser.chunks(names, skip))


def _with_working_quoting(strict: _Parser, header: bool | None) -> _Parser:
    """Some tab files quote as CSV does and some never quote. Only the whole file tells which."""
    if (strict_fault := strict.fault(header)) is None:
        return strict
    literal = replace(strict, quoting="none")
    if literal_fault := literal.fault(header):
        raise max(strict_fault, literal_fault, key=lambda fault: fault.line)
    strict.file.note(f"quotes are taken as ordinary text, as line {strict_fault.line} requires")
    return literal


def _plain_text(file: InputFile, encoding: str, header: bool) -> Iterator[Table]:
    """Row n is line n, so blank lines are empty comments, except those that end the file."""

    def rows(text: IO[str]) -> NumberedRows:
        done = int(header)
        for number, line in islice(enumerate(_lines(file, text), 1), done, None):
            if not line.isspace():
                if number > done + 1:
                    yield from ((blank, [""]) for blank in range(done + 1, number))
                yield number, [line.rstrip("\r\n")]
                done = number

    with open_text(file, encoding) as text:
        yield from chunked(file, "line", ["text"], rows(text), text.buffer)
