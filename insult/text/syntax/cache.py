"""Parses kept on disk between runs, under hashes: the cache holds no text."""

import logging
import sqlite3
from collections.abc import Iterable, Iterator, Mapping
from contextlib import closing, contextmanager

from insult.core.files import cache_folder

MAX_SENTENCES = 500_000

_SCHEMA = "CREATE TABLE IF NOT EXISTS parses (key BLOB UNIQUE NOT NULL, parse BLOB NOT NULL)"


class ParseCache:
    """The newest `MAX_SENTENCES` parses, shared by all threads, processes and models."""

    def __init__(self) -> None:
        self._warned = False

    def find(self, keys: Iterable[bytes]) -> dict[bytes, bytes]:
        """The parses of those keys that have one."""
        found: dict[bytes, bytes] = {}
        try:
            with _transaction() as database:
                for key in keys:
                    found.update(database.execute("SELECT * FROM parses WHERE key = ?", (key,)))
        except (OSError, sqlite3.Error) as error:
            self._warn(error)
        return found

    def add(self, parses: Mapping[bytes, bytes]) -> None:
        try:
            with _transaction() as database:
                database.executemany("INSERT OR IGNORE INTO parses VALUES (?, ?)", parses.items())
                database.execute(
                    "DELETE FROM parses WHERE rowid <= (SELECT max(rowid) FROM parses) - ?",
                    (MAX_SENTENCES,),
                )
        except (OSError, sqlite3.Error) as error:
            self._warn(error)

    def _warn(self, error: Exception) -> None:
        if not self._warned:
            self._warned = True
            logging.getLogger("insult").warning(
                "Parsing without the cache (%s). Set INSULT_CACHE to a new, writable folder.", error
            )


@contextmanager
def _transaction() -> Iterator[sqlite3.Connection]:
    with closing(sqlite3.connect(cache_folder("syntax") / "parses.sqlite")) as database, database:
        database.execute(_SCHEMA)
        database.execute("BEGIN")
        yield database
