"""A pretrained encoder's mean output for each window, and a cache of those for training."""

import hashlib
import sqlite3
from collections.abc import Callable, Iterator
from contextlib import closing
from itertools import groupby
from typing import Any

import numpy as np

from insult.core.arrays import Array
from insult.core.errors import InsultError, import_extra
from insult.core.files import cache_folder
from insult.models.encoder_graph import open_session
from insult.models.encoder_source import Source, best_device, torch_threads

PIECES_PER_BATCH = 1024

# From int64[windows, pieces] to float32[windows, width].
Embedder = Callable[[Array], Array]


def open_embedder(source: Source, depth: int | None) -> Embedder:
    return _onnx_embedder(source) if source.is_onnx else _torch_embedder(source, depth)


def _onnx_embedder(source: Source) -> Embedder:
    with source.reading():
        session = open_session(str(source.weights[0]))
    wanted, output = [entry.name for entry in session.get_inputs()], session.get_outputs()[0].name

    def embed(ids: Array) -> Array:
        offered = {"input_ids": ids, "attention_mask": np.ones_like(ids), "token_type_ids": 0 * ids}
        with source.reading():
            (states,) = session.run([output], {name: offered[name] for name in wanted})
        if states.ndim != 3:
            raise InsultError(
                f"The ONNX weights of {source.name!r} give no vector for each word piece. "
                "Export it for feature extraction, or set `depth` to run it through torch."
            )
        return np.asarray(states.mean(1), np.float32)

    return embed


def _torch_embedder(source: Source, depth: int | None) -> Embedder:
    torch = import_extra("torch", "torch")
    device, _ = best_device()
    # float32 everywhere: with bfloat16, vectors would depend on the batch and on the machine.
    network = source.network(depth).to(device)

    def embed(ids: Array) -> Array:
        with torch_threads(1), torch.inference_mode(), source.reading():
            inputs = torch.from_numpy(ids).to(device)
            states = network(input_ids=inputs, attention_mask=torch.ones_like(inputs))
            return np.asarray(states.last_hidden_state.mean(1).cpu())

    return embed


def equal_batches(pieces: list[Array], numbers: list[int]) -> Iterator[list[int]]:
    """The chosen windows in batches of one length, which therefore need no padding."""
    by_length = sorted(numbers, key=lambda number: len(pieces[number]))
    for length, group in groupby(by_length, key=lambda number: len(pieces[number])):
        alike, size = list(group), max(1, PIECES_PER_BATCH // length)
        yield from (alike[first : first + size] for first in range(0, len(alike), size))


def vectors(embed: Embedder, pieces: list[Array]) -> Array:
    """float32[windows, width]."""
    found: dict[int, Array] = {}
    for batch in equal_batches(pieces, list(range(len(pieces)))):
        found.update(zip(batch, embed(np.stack([pieces[n] for n in batch])), strict=True))
    return np.array([found[number] for number in range(len(pieces))])


def cached_vectors(embed: Embedder, pieces: list[Array], encoder_key: str) -> Array:
    """The same, remembered under a hash of each window. An interrupted run keeps its batches."""
    keys = [hashlib.sha256(ids.tobytes()).digest() for ids in pieces]
    path = cache_folder("vectors") / f"{encoder_key}.sqlite"
    try:
        with closing(sqlite3.connect(path, timeout=60)) as cache:
            cache.execute("CREATE TABLE IF NOT EXISTS vectors (key BLOB PRIMARY KEY, vector BLOB)")

            def look_up(key: bytes) -> Any:
                return cache.execute("SELECT vector FROM vectors WHERE key = ?", [key]).fetchone()

            missing = {key: number for number, key in enumerate(keys) if not look_up(key)}
            for batch in equal_batches(pieces, list(missing.values())):
                made = embed(np.stack([pieces[number] for number in batch]))
                rows = [(keys[n], vector.tobytes()) for n, vector in zip(batch, made, strict=True)]
                with cache:
                    cache.executemany("INSERT OR REPLACE INTO vectors VALUES (?, ?)", rows)
            return np.array([np.frombuffer(look_up(key)[0], np.float32) for key in keys])
    except sqlite3.Error as error:
        raise InsultError(f"Can't use the vector cache ({error}). Delete {path}.") from error
