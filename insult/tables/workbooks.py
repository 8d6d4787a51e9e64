"""Excel workbooks, in and out."""

import datetime
import io
import tempfile
from collections.abc import Iterable
from typing import IO, Any

from insult.core.errors import InsultError
from insult.tables.dialect import SAMPLE_ROWS
from insult.tables.header import find_header
from insult.tables.source import InputFile, Source, chunked
from insult.tables.table import Table, as_text, listed

_MOST_ROWS = 1_048_576
_MOST_COLUMNS = 16_384
_LARGEST_EXACT = 10**15  # Excel keeps 15 digits.
_OTHER_FORMAT = "Write .csv or .parquet instead."


def open_workbook(file: InputFile, header: bool | None) -> Source:
    """The longest visible sheet: the others tend to be covers, notes and summaries."""
    import python_calamine as calamine

    try:
        with file.open() as stream, calamine.CalamineWorkbook.from_filelike(stream) as book:
            sheets = [
                book.get_sheet_by_name(sheet.name, load_merged_cells=False)
                for sheet in book.sheets_metadata
                if sheet.visible == calamine.SheetVisibleEnum.Visible
            ]
    except calamine.CalamineError as error:
        raise InsultError(
            f"{file.name} can't be read as a workbook ({error}). "
            "If it is an archive, unpack it; else save it again as .xlsx, with no password."
        ) from error
    sheets = [sheet for sheet in sheets if sheet.height]
    if not sheets:
        return Source([], iter(()))
    sheet = max(sheets, key=lambda sheet: sheet.height)
    if len(sheets) > 1:
        others = listed(other.name for other in sheets if other is not sheet)
        file.note(f"read the longest sheet, {listed([sheet.name])}, and not {others}")
    rows = [
        (number, [_cell(value) for value in row])
        for number, row in enumerate(sheet.to_python(), (sheet.start or (0, 0))[0] + 1)
        if any(value != "" for value in row)
    ]
    names, skip = find_header(file, [as_text(row) for _, row in rows[:SAMPLE_ROWS]], header)
    return Source(names, chunked(file, "row", names, rows[skip:]))


def _cell(value: Any) -> Any:
    """Excel holds the id 7 as 7.0."""
    if isinstance(value, float) and value.is_integer():
        return int(value)
    return None if value == "" else value


def write_workbook(chunks: Iterable[Table], stream: IO[bytes]) -> None:
    import xlsxwriter

    archive = _Archive()
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
        options = {"constant_memory": True, "tmpdir": scratch, "use_zip64": True}
        book = xlsxwriter.Workbook(archive, options)
        sheet = _Sheet(book)
        for chunk in chunks:
            if not sheet.height:
                sheet.append(chunk.names, "the header")
            for row, cells in enumerate(zip(*map(chunk.values, chunk.names), strict=True)):
                sheet.append(cells, chunk.locate(row))
        try:
            book.close()
        except xlsxwriter.exceptions.FileCreateError as error:
            raise error.args[0] from None
    stream.write(archive.getbuffer())


class _Archive(io.BytesIO):
    """After a full disk, XlsxWriter's zip file closes itself on exit, and must find this open."""

    def close(self) -> None:
        pass


class _Sheet:
    def __init__(self, book: Any):
        self.height = 0
        self._sheet = book.add_worksheet()
        # Without the text format, editing a cell that starts with = would run it.
        self._text = book.add_format({"num_format": "@"})
        self._formats = {
            datetime.date: book.add_format({"num_format": "yyyy-mm-dd"}),
            datetime.datetime: book.add_format({"num_format": "yyyy-mm-dd hh:mm:ss"}),
        }
        self._sheet.freeze_panes(1, 0)

    def append(self, cells: Iterable[Any], where: str) -> None:
        for column, cell in enumerate(cells):
            if self.height == _MOST_ROWS or column == _MOST_COLUMNS:
                raise InsultError(
                    f"A sheet holds {_MOST_ROWS:,} rows of {_MOST_COLUMNS:,} cells. {_OTHER_FORMAT}"
                )
            if self._write(column, cell):
                raise InsultError(f"{where}: Excel's cells hold 32,767 characters. {_OTHER_FORMAT}")
        self.height += 1

    def _write(self, column: int, cell: Any) -> int:
        """Returns an error code if the cell would be cut short."""
        if isinstance(cell, bool):
            return self._sheet.write_boolean(self.height, column, cell)
        if isinstance(cell, int | float) and abs(cell) < _LARGEST_EXACT:
            return self._sheet.write_number(self.height, column, cell)
        if type(cell) in self._formats and cell.year > 1900 and not getattr(cell, "tzinfo", None):
            return self._sheet.write_datetime(self.height, column, cell, self._formats[type(cell)])
        text = as_text([cell])[0].encode(errors="backslashreplace").decode()
        return self._sheet.write_string(self.height, column, text, self._text) if text else 0
