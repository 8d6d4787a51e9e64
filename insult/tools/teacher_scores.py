"""A teacher's scores, kept on disk as they come, so that an interrupted run resumes."""

import hashlib
import logging
import sqlite3
import time
from collections.abc import Callable, Sequence
from contextlib import closing
from pathlib import Path

import numpy as np

from insult.core.arrays import Array
from insult.core.errors import InsultError
from insult.stack.attribution import log_odds
from insult.stack.model import Model

log = logging.getLogger("insult")

Scoring = Callable[[list[str]], Array]  # texts to float[outputs, rows]
CHUNK_ROWS = 1000
SECONDS_BETWEEN_MESSAGES = 30


def _key(text: str) -> bytes:
    return hashlib.blake2b(text.encode(errors="surrogatepass"), digest_size=16).digest()


def cached_scores(score: Scoring, texts: Sequence[str], file: Path | None) -> Array:
    """float32[outputs, rows]. `file` belongs to one teacher, and holds hashes, never texts."""
    if file:
        file.parent.mkdir(parents=True, exist_ok=True)
    try:
        with closing(sqlite3.connect(file or ":memory:", timeout=60)) as store:
            return _fill(store, score, texts)
    except sqlite3.DatabaseError as error:
        raise InsultError(f"Can't use the cached scores in {file}: {error}. Delete it.") from error


def _fill(store: sqlite3.Connection, score: Scoring, texts: Sequence[str]) -> Array:
    store.execute("CREATE TABLE IF NOT EXISTS scores (key BLOB PRIMARY KEY, value BLOB)")
    known = dict(store.execute("SELECT key, value FROM scores"))
    keys = [_key(text) for text in texts]
    missing = list({k: text for k, text in zip(keys, texts, strict=True) if k not in known}.items())
    if reused := sum(key in known for key in keys):
        log.info("%s of %s teacher's scores came from the cache.", f"{reused:,}", f"{len(keys):,}")
    reported = time.monotonic()
    for start in range(0, len(missing), CHUNK_ROWS):
        chunk = dict(missing[start : start + CHUNK_ROWS])
        rows = score(list(chunk.values())).T.astype("<f4")
        fresh = {key: row.tobytes() for key, row in zip(chunk, rows, strict=True)}
        with store:
            store.executemany("INSERT OR REPLACE INTO scores VALUES (?, ?)", fresh.items())
        known.update(fresh)
        if time.monotonic() - reported > SECONDS_BETWEEN_MESSAGES:
            reported = time.monotonic()
            log.info("The teacher has scored %d of %d.", start + len(chunk), len(missing))
    scores = np.frombuffer(b"".join(known[key] for key in keys), "<f4")
    return scores.reshape(len(keys), -1).T.copy()


def _digest(model: Model) -> str:
    digest = hashlib.blake2b(repr(model.config.members).encode(), digest_size=16)
    stackers = [stacker.arrays() for stacker in model.stackers]
    for arrays in (model.annotator.arrays(), *model.shared, *model.fitted, *stackers):
        for name in sorted(arrays):
            digest.update(np.ascontiguousarray(arrays[name]).tobytes())
    return digest.hexdigest()


def teacher_logits(teacher: Model, texts: Sequence[str], folder: Path | None) -> Array:
    """float32[targets, rows]. The cache goes by what the model holds, whatever its file's name."""

    def logits(chunk: list[str]) -> Array:
        return log_odds(teacher.probabilities(chunk).clip(1e-6, 1 - 1e-6))

    return cached_scores(logits, texts, folder and folder / f"{_digest(teacher)}.sqlite")
