"""Turning a file's bytes into text, with no character lost or replaced."""

import codecs
import io
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import islice
from typing import TextIO

from insult.core.errors import InsultError
from insult.tables.source import InputFile

_BLOCK = 1 << 16
# What Excel and Notepad write around the world.
_LIKELY = (
    *("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"),
    *("cp1250", "cp1251", "cp1252", "cp1253", "cp1254", "cp1255", "cp1256"),
    *("cp932", "cp949", "gb18030", "big5hkscs"),
)
# Below this the detector has seen an accent or two, which any code page explains.
_LEAST_CONFIDENCE = 0.2


def find_encoding(file: InputFile, given: str | None) -> str:
    """The encoding given, else UTF-8 if all of the file is, else what chardet makes of it."""
    encoding = codecs.lookup(given).name if given else "utf-8"
    if not given and (sample := _unless_utf8(file)):
        import chardet

        guess = chardet.detect(sample, include_encodings=_LIKELY, compat_names=False)
        if guess["encoding"] is None:
            raise InsultError(
                f"{file.name} is not a text file, Parquet or a workbook. "
                "Save it as CSV; if it is text after all, give --encoding."
            )
        encoding = guess["encoding"] if guess["confidence"] >= _LEAST_CONFIDENCE else "cp1252"
        file.note(f"read as {encoding} (--encoding says otherwise)")
    return "utf-8-sig" if encoding == "utf-8" else encoding


def _unless_utf8(file: InputFile) -> bytes:
    """The part of a file that tells most about its encoding, or nothing if that is UTF-8."""
    with file.open() as stream:
        start = stream.read(_BLOCK)
        if start[:64].count(0) > 2 or start.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
            return start
        stream.seek(0)
        try:
            for _ in codecs.iterdecode(iter(lambda: stream.read(_BLOCK), b""), "utf-8"):
                pass
        except UnicodeDecodeError:
            stream.seek(0)
            lines = iter(lambda: stream.readline(_BLOCK), b"")
            sample = b"".join(islice((line for line in lines if not line.isascii()), 200))
            # Reading damaged UTF-8 as a code page would garble all its sound characters.
            valid = sample.decode(errors="ignore")
            sound = len(valid) - len(valid.encode("ascii", "ignore"))
            return sample if 2 * sound < len(sample) - len(valid.encode()) else b""
    return b""


@contextmanager
def open_text(file: InputFile, encoding: str) -> Iterator[TextIO]:
    """The file as text, with its line endings as they are."""
    with file.open() as stream:
        try:
            yield io.TextIOWrapper(stream, encoding, newline="")
        except UnicodeError as error:
            raise InsultError(
                f"{file.name}, line {_first_bad_line(file, encoding)}: not valid "
                f"{encoding.removesuffix('-sig')}. Mend that line, or give the right --encoding."
            ) from error


def _first_bad_line(file: InputFile, encoding: str) -> int:
    line = 1
    decoder = codecs.getincrementaldecoder(encoding)()
    with file.open() as stream:
        try:
            for piece in iter(lambda: stream.readline(_BLOCK), b""):
                line += decoder.decode(piece).count("\n")
        except UnicodeError:
            pass
    return line
