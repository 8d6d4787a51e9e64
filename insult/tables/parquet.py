"""Parquet files, in and out. Columns keep their types."""

import tempfile
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO, Any

from insult.core.errors import InsultError, import_extra
from insult.tables.header import distinct_names
from insult.tables.source import CHUNK_BYTES, CHUNK_ROWS, InputFile, Source
from insult.tables.table import Column, Origin, Table, as_text

pa: Any = import_extra("pyarrow", "parquet")
pq: Any = import_extra("pyarrow.parquet", "parquet")


@contextmanager
def _opened(file: InputFile) -> Iterator[Any]:
    try:
        with file.open() as stream:
            yield pq.ParquetFile(stream, buffer_size=1 << 20, pre_buffer=False)
    except (pa.ArrowException, OSError) as error:
        raise InsultError(f"{file.name} is damaged or cut off ({error}). Copy it again.") from error


def open_parquet(file: InputFile) -> Source:
    with _opened(file) as parquet:
        names = distinct_names(file, parquet.schema_arrow.names)

    def chunks() -> Iterator[Table]:
        with _opened(file) as parquet:
            about = parquet.metadata
            size = sum(about.row_group(i).total_byte_size for i in range(about.num_row_groups))
            rows = min(CHUNK_ROWS, 1 + CHUNK_BYTES * about.num_rows // (size + 1))
            done = 0
            for batch in parquet.iter_batches(rows, use_threads=False):
                origin = Origin(file.name, "row", range(done + 1, done + 1 + len(batch)))
                done += len(batch)
                columns = dict(zip(names, batch.columns, strict=True))
                yield Table(columns, [origin], progress=done / about.num_rows)

    return Source(names, chunks())


def write_parquet(chunks: Iterable[Table], stream: IO[bytes]) -> None:
    # A column of JSON or of a sheet may change type in its last chunk, and a Parquet column
    # can't. So the chunks wait on disk until every type has been seen.
    with tempfile.TemporaryDirectory() as scratch:
        parts: list[Path] = []
        seen: dict[str, set[Any]] = {}
        long: set[str] = set()
        for chunk in chunks:
            table = pa.table({name: _array(column) for name, column in chunk.columns.items()})
            for field in table.schema:
                seen.setdefault(field.name, set()).update({field.type} - {pa.null()})
            long.update(name for name in chunk.names if _has_long_integers(table[name]))
            parts.append(Path(scratch, str(len(parts))))
            with pa.ipc.new_stream(str(parts[-1]), table.schema) as part:
                part.write(table)
        schema = pa.schema({name: _common_type(seen[name], name in long) for name in seen})
        with pq.ParquetWriter(stream, schema) as writer:
            for path in parts:
                table = pa.ipc.open_stream(path.read_bytes()).read_all()
                columns = [_as_type(table[field.name], field.type) for field in schema]
                writer.write_table(pa.table(columns, schema=schema))


def _common_type(types: set[Any], has_long_integers: bool) -> Any:
    if types == {pa.int64(), pa.float64()} and not has_long_integers:
        return pa.float64()
    return next(iter(types)) if len(types) == 1 else pa.string()


def _has_long_integers(column: Any) -> bool:
    """Whether turning the column into floats would round an id."""
    return column.type == pa.int64() and any(abs(n or 0) > 2**53 for n in column.to_pylist())


def _as_type(column: Any, wanted: Any) -> Any:
    if wanted == pa.string() and column.type != wanted:
        return _strings(column.to_pylist())
    return column.cast(wanted)


def _array(column: Column) -> Any:
    if not isinstance(column, list):
        return column if isinstance(column, pa.Array) else pa.array(column)
    kinds = set(map(type, column)) - {type(None)}
    if (len(kinds) <= 1 or kinds == {int, float}) and not kinds & {list, dict}:
        try:
            return pa.array(column)
        except (pa.ArrowException, OverflowError, UnicodeError):
            pass  # Such as an id that is too large for 64 bits.
    return _strings(column)


def _strings(cells: list[Any]) -> Any:
    texts = [text.encode(errors="backslashreplace") for text in as_text(cells)]
    present = [None if cell is None else text for cell, text in zip(cells, texts, strict=True)]
    return pa.array(present, pa.string())
