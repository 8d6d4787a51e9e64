"""The file of moderators' verdicts, which `insult train` reads.

A record holds the text, its labels, the time and the client's id for it. Workers append whole
records under a lock, so a crash can damage only the last, which was never acknowledged.
"""

import csv
import fcntl
import io
import json
import logging
import mmap
import os
from collections.abc import Mapping, Sequence
from contextlib import suppress
from datetime import UTC, datetime
from pathlib import Path

from insult.core.errors import InsultError
from insult.core.files import check_writable
from insult.tables.formulas import guarded

NOTES = ["time", "id"]
ID_CHARACTERS = 200
_LONGEST_RECORD = 1 << 18
log = logging.getLogger("insult")


class _JsonLines:
    ending = b"\n"

    @staticmethod
    def header(names: Sequence[str]) -> bytes:
        return b""

    @staticmethod
    def names(first_line: bytes) -> list[str]:
        record = json.loads(first_line)
        return list(record) if isinstance(record, dict) else []

    @staticmethod
    def record(names: Sequence[str], cells: Mapping[str, str | int]) -> bytes:
        return json.dumps(cells, ensure_ascii=False).encode() + b"\n"


class _Csv:
    ending = b"\r\n"

    @classmethod
    def header(cls, names: Sequence[str]) -> bytes:
        return cls.record(names, {name: name for name in names})

    @staticmethod
    def names(first_line: bytes) -> list[str]:
        return next(csv.reader([first_line.decode()])) if first_line.endswith(b"\r\n") else []

    @staticmethod
    def record(names: Sequence[str], cells: Mapping[str, str | int]) -> bytes:
        # With no carriage return inside a cell, one always marks the end of a whole record.
        plain = [
            str(cells.get(name, "")).replace("\r\n", "\n").replace("\r", "\n") for name in names
        ]
        row = io.StringIO()
        csv.writer(row).writerow(guarded(plain)[0])
        return row.getvalue().encode()


_FORMATS: dict[str, type[_JsonLines | _Csv]] = {
    ".jsonl": _JsonLines,
    ".ndjson": _JsonLines,
    ".csv": _Csv,
}


class FeedbackFile:
    """Opened anew for each verdict, so that it can be moved away while the server runs."""

    def __init__(self, path: Path, text_column: str, label_columns: Sequence[str]) -> None:
        if path.suffix.lower() not in _FORMATS or path.exists() and not path.is_file():
            raise InsultError(f"--feedback takes a file that ends in .jsonl or .csv, not {path}.")
        check_writable(path)
        if clashing := {name.lower() for name in label_columns} & set(NOTES):
            raise InsultError(f"A feedback file has its own column {clashing.pop()!r}.")
        self.path = path
        self._format = _FORMATS[path.suffix.lower()]
        self._names = [text_column, *label_columns, *NOTES]
        self.append(None, dict.fromkeys(label_columns, ""))

    def append(
        self, text: str | None, labels: Mapping[str, str | int], client_id: str = ""
    ) -> None:
        """Returns once the verdict is on the disk. With no text, only creates or mends the file."""
        with io.FileIO(self.path, "a+", opener=_private) as file:
            fcntl.flock(file, fcntl.LOCK_EX)
            names = self._names_in(file)
            spelt = {name.lower(): name for name in names}
            if self._format is _Csv and (lacking := [n for n in labels if n.lower() not in spelt]):
                raise InsultError(f"{self.path} has no column {lacking[0]!r}. Start another file.")
            size = self._mend(file)
            data = b"" if size else self._format.header(names)
            if text is not None:
                cells = {
                    names[0]: text,
                    **{spelt.get(name.lower(), name): value for name, value in labels.items()},
                    "time": datetime.now(UTC).isoformat(timespec="seconds"),
                    "id": client_id[:ID_CHARACTERS],
                }
                data += self._format.record(names, cells)
            try:
                while data:
                    data = data[file.write(data) :]
            except OSError:
                file.truncate(size)
                raise
            if not size:
                _sync_folder(self.path.resolve().parent)
            # Other writers need not wait for the disk, and may share the next flush.
            fcntl.flock(file, fcntl.LOCK_UN)
            os.fsync(file.fileno())

    def _names_in(self, file: io.FileIO) -> list[str]:
        """The columns that the file began with: a later model may call the text otherwise."""
        line, end, _ = os.pread(file.fileno(), _LONGEST_RECORD, 0).partition(b"\n")
        if not line + end:
            return self._names
        try:
            if (names := self._format.names(line + end))[-len(NOTES) :] == NOTES:
                return names
        except (ValueError, RecursionError, csv.Error):
            if not end and line.startswith(b"{"):  # The very first record is unfinished.
                return self._names
        raise InsultError(f"{self.path} is not a feedback file. Give --feedback a new name.")

    def _mend(self, file: io.FileIO) -> int:
        """Move an unfinished last record to FILE.torn, and return the file's size."""
        size, ending = file.seek(0, os.SEEK_END), self._format.ending
        if not size or os.pread(file.fileno(), len(ending), max(size - len(ending), 0)) == ending:
            return size
        with mmap.mmap(file.fileno(), size, access=mmap.ACCESS_READ) as content:
            last = content.rfind(ending)
            whole = last + len(ending) if last >= 0 else 0
            tail = content[whole:]
        if self._format is _JsonLines:
            with suppress(ValueError, RecursionError):
                json.loads(tail)  # An editor has dropped the last line end.
                return size + file.write(ending)
        with io.FileIO(f"{self.path}.torn", "a", opener=_private) as torn:
            torn.write(tail + b"\n")
        file.truncate(whole)
        log.warning("Moved the unfinished last record of %s to %s.torn.", self.path, self.path)
        return whole


def _private(path: str, flags: int) -> int:
    return os.open(path, flags, 0o600)


def _sync_folder(folder: Path) -> None:
    """A new file's name is not durable until its folder is."""
    descriptor = os.open(folder, os.O_RDONLY)
    try:
        os.fsync(descriptor)
    finally:
        os.close(descriptor)
