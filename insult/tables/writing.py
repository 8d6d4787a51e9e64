"""The one writer: chunks of a table to a file, in the format that its extension names."""

import gzip
import json
import logging
import math
import sys
from collections.abc import Callable, Iterable
from contextlib import ExitStack
from functools import partial
from pathlib import Path
from typing import IO, Any, cast

import numpy as np
import orjson

from insult.core.errors import InsultError
from insult.core.files import check_outputs, replacing
from insult.tables.formulas import guarded
from insult.tables.source import extension
from insult.tables.table import Table, as_text
from insult.tables.terminal import printable
from insult.tables.workbooks import write_workbook

# Each write lets go of the GIL, for which the scoring threads wait between their kernels.
_ROWS_PER_WRITE = 256

log = logging.getLogger("insult")


def write_tables(
    chunks: Iterable[Table],
    path: Path | None,
    verbatim: bool = False,
    inputs: Iterable[str | Path] = (),
) -> None:
    """Write chunks that have the same columns. No path, or "-", means CSV on standard output.

    The file appears under its name only when it is whole, and never in place of an input.
    """
    path = None if path is None or str(path) == "-" else Path(path)
    check_output(path, inputs)
    write = _writer(path, verbatim)
    if path is None:
        sys.stdout.flush()
        write(chunks, sys.stdout.buffer)
        sys.stdout.buffer.flush()
        return
    with replacing(path) as partial_path, ExitStack() as stack:
        stream: IO[bytes] = stack.enter_context(partial_path.open("wb"))
        if path.suffix.lower() == ".gz":
            packed = gzip.GzipFile("", "wb", compresslevel=4, fileobj=stream, mtime=0)
            stream = cast(IO[bytes], stack.enter_context(packed))
        write(chunks, stream)


def check_output(path: Path | None, inputs: Iterable[str | Path] = ()) -> None:
    """Refuse a destination that won't do. Call it before slow work, to fail early."""
    check_outputs([path or sys.stdout], inputs)
    _writer(path, verbatim=False)


def _writer(path: Path | None, verbatim: bool) -> Callable[[Iterable[Table], IO[bytes]], None]:
    match extension(path) if path else "":
        case ".csv" | "":
            return partial(_write_delimited, sep=",", verbatim=verbatim)
        case ".tsv" | ".tab" | ".txt":
            return partial(_write_delimited, sep="\t", verbatim=verbatim)
        case ".jsonl" | ".ndjson":
            return partial(_write_json, is_array=False)
        case ".json":
            return partial(_write_json, is_array=True)
        case ".parquet":
            from insult.tables.parquet import write_parquet

            return write_parquet
        case ".xlsx":
            return write_workbook
    raise InsultError(
        f"Can't tell what format to write from the name {printable(str(path))}. "
        "End it in .csv, .tsv, .jsonl, .json, .parquet or .xlsx, and add .gz to compress it."
    )


def _put(lines: list[str], stream: IO[bytes]) -> None:
    # Line by line, as one emoji would widen every character of a joined string to four bytes.
    # Half an emoji, as JSON can hold, has no UTF-8 form and is spelt out.
    stream.write(b"\n".join([*[line.encode("utf-8", "backslashreplace") for line in lines], b""]))
    stream.flush()


def _spelt_numbers(column: Any) -> list[str] | None:
    """An array of finite numbers as text. orjson spells a float exactly, in a tenth of the time."""
    if not isinstance(column, np.ndarray) or column.dtype.kind not in "iuf" or not len(column):
        return None
    if not np.isfinite(column).all():
        return None
    return orjson.dumps(column.tolist()).decode()[1:-1].split(",")


def _write_delimited(chunks: Iterable[Table], stream: IO[bytes], sep: str, verbatim: bool) -> None:
    formulas = 0
    on_terminal = stream.isatty()

    def fields(cells: list[str]) -> list[str]:
        nonlocal formulas
        if not verbatim:
            cells, count = guarded(cells)
            formulas += count
        return _quoted([printable(cell) for cell in cells] if on_terminal else cells)

    for index, chunk in enumerate(chunks):
        if not index:
            _put([sep.join(fields(chunk.names)) or '""'], stream)
        spelt = {name: _spelt_numbers(chunk.columns[name]) for name in chunk.names}
        columns = [(numbers or chunk.values(name), numbers) for name, numbers in spelt.items()]
        for start in range(0, len(chunk), _ROWS_PER_WRITE):
            rows = slice(start, start + _ROWS_PER_WRITE)
            texts = [
                cells[rows] if numbers else fields(as_text(cells[rows]))
                for cells, numbers in columns
            ]
            _put([sep.join(row) or '""' for row in zip(*texts, strict=True)], stream)
    if formulas:
        log.info(
            "Put an apostrophe before %s cell(s) that a spreadsheet would run as a formula "
            "(--verbatim leaves them as they are).",
            f"{formulas:,}",
        )


def _quoted(cells: list[str]) -> list[str]:
    """Quote for every separator that a spreadsheet may split on, so that no formula hides there.

    `csv.writer` knows only its own separator.
    """
    return [
        '"' + cell.replace('"', '""') + '"'
        if "," in cell or '"' in cell or "\n" in cell or ";" in cell or "\t" in cell or "\r" in cell
        else cell
        for cell in cells
    ]


def _write_json(chunks: Iterable[Table], stream: IO[bytes], is_array: bool) -> None:
    encode = json.JSONEncoder(ensure_ascii=stream.isatty(), default=_json_text).encode
    waiting: list[str] = []  # An array's last record, which takes no comma if it stays the last.
    _put(["["] * is_array, stream)
    for chunk in chunks:
        names = chunk.names
        columns = [_finite(chunk.values(name)) for name in names]
        records = [encode(dict(zip(names, row, strict=True))) for row in zip(*columns, strict=True)]
        if is_array:
            records = waiting + records
            records, waiting = [f"{record}," for record in records[:-1]], records[-1:]
        _put(records, stream)
    _put(waiting + ["]"] * is_array, stream)


def _finite(cells: list[Any]) -> list[Any]:
    """JSON has no NaN, which is taken as missing, and no infinity, which is spelt out."""
    return [
        cell if not isinstance(cell, float) or math.isfinite(cell) else as_text([cell])[0] or None
        for cell in cells
    ]


def _json_text(cell: Any) -> str:
    return as_text([cell])[0]
