"""Turning a file's bytes into lines of text."""

import io
from collections.abc import Iterator
from contextlib import contextmanager

from insult.core.errors import InsultError
from insult.tables.source import InputFile

_BLOCK = 1 << 16


def find_encoding(file: InputFile, given: str | None) -> str:
    return given or "utf-8-sig"


@contextmanager
def open_text(file: InputFile, encoding: str) -> Iterator[io.TextIOWrapper]:
    with file.open() as stream:
        try:
            yield io.TextIOWrapper(stream, encoding, newline="")
        except UnicodeError as error:
            raise InsultError(f"{file.name} is not {encoding}. Give --encoding.") from error
