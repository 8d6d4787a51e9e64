"""The one reader: files of any supported format, whole or in chunks."""

import gzip
import re
import shutil
import sys
import tempfile
import zlib
from collections.abc import Generator, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from pathlib import Path

from insult.core.errors import InsultError
from insult.tables.decoding import find_encoding, open_text
from insult.tables.delimited import open_delimited
from insult.tables.dialect import USUAL_SEPARATORS
from insult.tables.records import open_records
from insult.tables.source import InputFile, ReadOptions, Source, extension
from insult.tables.table import Origin, Table, listed, name_key
from insult.tables.terminal import printable
from insult.tables.workbooks import open_workbook

__all__ = ["ReadOptions", "read_chunks", "read_table"]

Paths = str | Path | Sequence[str | Path]

_DETECT_ALL = ReadOptions()
_WORKBOOK_SIGNATURES = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")
_JSON_EXTENSIONS = (".json", ".jsonl", ".ndjson")
_JSON_START = re.compile(r'\{\s*("[^"\n]*"\s*:|\})|\[\s*(\{|"[^\n]*"\s*[,\]]|\]\s*$)')


def read_table(paths: Paths, options: ReadOptions = _DETECT_ALL) -> Table:
    """All the rows of one or more files; "-" is standard input."""
    return Table.joined(list(read_chunks(paths, options)))


def read_chunks(paths: Paths, options: ReadOptions = _DETECT_ALL) -> Generator[Table, None, None]:
    """The same rows, a few thousand at a time. There is always a chunk, if only an empty one.

    Every chunk has every file's columns, matched by name, with None where a file lacks one.
    """
    paths = [paths] if isinstance(paths, str | Path) else paths
    with ExitStack() as cleanup:
        files = [_input_file(str(path), cleanup) for path in paths]
        sources = [_open(file, options) for file in files]
        names, spellings = _match_columns(sources)
        if not names:
            raise InsultError(f"{files[0].name} is empty. Check the step that made it.")
        absent = {}
        for file, spelling in zip(files, spellings, strict=True):
            if not spelling:
                file.note("is empty")
            elif lacking := [name for name in names if name not in spelling]:
                file.note(f"has no {listed(lacking)}; those cells are left empty")
                absent.update(dict.fromkeys(lacking, file.name))
        chunk = None
        for index, (source, own) in enumerate(zip(sources, spellings, strict=True)):
            with _reporting_damage(files[index]):
                for chunk in source.chunks:
                    columns = {name: [None] * len(chunk) for name in names}
                    columns.update({name: chunk.columns[spelt] for name, spelt in own.items()})
                    progress = (index + chunk.progress) / len(files)
                    yield Table(columns, chunk.origins, absent, progress)
        if chunk is None:
            yield Table({name: [] for name in names}, [Origin(files[0].name, "row", ())], absent)


def _input_file(path: str, cleanup: ExitStack) -> InputFile:
    name = "standard input" if path == "-" else printable(path)
    if path != "-":
        if Path(path).is_file():
            return InputFile(Path(path), name)
        if Path(path).is_dir():
            raise InsultError(f"{name} is a folder. Name the files in it, as in {name}/*.csv.")
        if not Path(path).exists():
            raise InsultError(f"There is no file {name}. Check the name and the folder.")
    # The encoding and the quoting depend on the whole input, and a pipe can be read only once.
    copy = Path(cleanup.enter_context(tempfile.TemporaryDirectory())) / Path(path).name
    pipe = sys.stdin.buffer if path == "-" else cleanup.enter_context(Path(path).open("rb"))
    with copy.open("wb") as stream:
        shutil.copyfileobj(pipe, stream)
    return InputFile(copy, name)


@contextmanager
def _reporting_damage(file: InputFile) -> Iterator[None]:
    try:
        yield
    except (EOFError, zlib.error, gzip.BadGzipFile) as error:
        raise InsultError(f"{file.name} is damaged or cut off ({error}). Copy it again.") from error


def _open(file: InputFile, options: ReadOptions) -> Source:
    with _reporting_damage(file):
        with file.open() as stream:
            signature = stream.read(6)
        if signature.startswith(b"PAR1\x15"):
            from insult.tables.parquet import open_parquet

            return open_parquet(file)
        if signature.startswith(_WORKBOOK_SIGNATURES):
            return open_workbook(file, options.header)
        encoding = find_encoding(file, options.encoding)
        with open_text(file, encoding) as text:
            start = text.read(4096).lstrip()
        suffix = extension(file.path)
        delimited = options.sep or suffix in USUAL_SEPARATORS
        if suffix in _JSON_EXTENSIONS or not delimited and _JSON_START.match(start):
            return open_records(file, encoding, is_array=start.startswith("["))
        return open_delimited(file, encoding, options)


def _match_columns(sources: Sequence[Source]) -> tuple[list[str], list[dict[str, str]]]:
    """All the columns, as first spelt, and for each file its own spelling of those it has."""
    names: dict[str, None] = {}
    spellings = []
    for source in sources:
        similar = {name_key(name): name for name in names if name not in source.names}
        spelling = {
            own if own in names else similar.pop(name_key(own), own): own for own in source.names
        }
        names.update(dict.fromkeys(spelling))
        spellings.append(spelling)
    return list(names), spellings
