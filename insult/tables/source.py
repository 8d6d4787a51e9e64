"""What the readers of all formats share: the options, the file, and rows turned into chunks."""

import gzip
import logging
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import IO, Any, cast

from insult.tables.table import Origin, Table

CHUNK_ROWS = 8192
CHUNK_BYTES = 4 << 20

log = logging.getLogger("insult")


@dataclass(frozen=True)
class ReadOptions:
    """Whatever is None is worked out from the file."""

    encoding: str | None = None
    sep: str | None = None  # One character, or "none" for a comment a line.
    quoting: str | None = None  # "standard" or "none".
    header: bool | None = None


@dataclass(frozen=True)
class InputFile:
    """A file that can be read more than once."""

    path: Path
    name: str  # For messages.
    quiet: bool = False

    @contextmanager
    def open(self) -> Iterator[IO[bytes]]:
        """The file's bytes, uncompressed."""
        with self.path.open("rb") as stream:
            compressed = stream.peek(2).startswith(b"\x1f\x8b")
            yield cast(IO[bytes], gzip.GzipFile(fileobj=stream)) if compressed else stream

    def share_read(self, stream: IO[bytes]) -> float:
        return getattr(stream, "fileobj", stream).tell() / max(self.path.stat().st_size, 1)

    def note(self, assumption: str) -> None:
        if not self.quiet:
            log.info("%s: %s.", self.name, assumption)


@dataclass(frozen=True)
class Source:
    """A file whose columns are known, and whose rows are read when `chunks` is iterated."""

    names: list[str]
    chunks: Iterator[Table]


def extension(path: Path) -> str:
    """The extension that names the format: ".csv" for comments.CSV.gz."""
    return Path(path.name.lower().removesuffix(".gz")).suffix


def chunked(
    file: InputFile,
    unit: str,
    names: list[str],
    rows: Iterable[tuple[int, Sequence[Any]]],
    stream: IO[bytes] | None = None,
) -> Iterator[Table]:
    """Gather numbered rows into tables that are small in rows and, given the stream, in bytes."""
    numbers: list[int] = []
    cells: list[Any] = []
    start = 0

    def table() -> Table:
        columns = {name: cells[index :: len(names)] for index, name in enumerate(names)}
        progress = file.share_read(stream) if stream else 1.0
        return Table(columns, [Origin(file.name, unit, numbers)], progress=progress)

    for number, row in rows:
        numbers.append(number)
        cells += row
        if len(numbers) % 32 == 0:
            position = stream.tell() if stream else 0
            if len(numbers) >= CHUNK_ROWS or position - start >= CHUNK_BYTES:
                yield table()
                numbers, cells, start = [], [], position
    if numbers:
        yield table()
