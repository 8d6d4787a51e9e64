"""Finished base models on disk, so that a killed or extended run fits only what is missing."""

import contextlib
import hashlib
import json
from collections.abc import Iterator, Sequence
from functools import cache
from importlib.metadata import version
from pathlib import Path
from typing import Any

import numpy as np

from insult.core.arrays import Array, Arrays
from insult.core.errors import InsultError
from insult.core.options import keys_of
from insult.models.base import Targets
from insult.stack.archive import read_archive, write_archive
from insult.stack.config import Config, Member
from insult.stack.folds import Fold
from insult.text.corpus import Corpus

MAX_BYTES = 4 * 2**30


@cache
def _code_digest() -> str:
    """Stands for the version: any change to the code that fits a model changes it."""
    digest = hashlib.sha256(" ".join(map(version, ("numpy", "numba", "scikit-learn"))).encode())
    for folder in ("core", "text", "features", "models"):
        for path in sorted((Path(__file__).parent.parent / folder).rglob("*.py")):
            digest.update(path.read_bytes())
    return digest.hexdigest()


def _settings(value: Any) -> Iterator[Any]:
    """A model, its extractor, and every value that either is set to."""
    yield value
    parts = value if isinstance(value, tuple) else ()
    if hasattr(value, "__dataclass_fields__"):
        parts = tuple(getattr(value, key) for key in keys_of(value))
    for part in parts:
        yield from _settings(part)


def _file_stamps(member: Member) -> list[tuple[str, int, int]]:
    """The size and age of each file that a model's settings name."""
    stamps = []
    for value in _settings(member.model):
        with contextlib.suppress(OSError, ValueError):
            if isinstance(value, str) and value:
                for path in (Path(value), *sorted(Path(value).glob("*"))):
                    stamps.append(
                        (str(path.resolve()), path.stat().st_size, path.stat().st_mtime_ns)
                    )
    return stamps


def _is_plugin(member: Member) -> bool:
    modules = (type(value).__module__.partition(".")[0] for value in _settings(member.model))
    return any(module not in ("insult", "builtins") for module in modules)


class FitCache:
    """Entries are keyed by code, data, folds and settings. Plugins' code isn't, so they refit."""

    def __init__(
        self, folder: Path, config: Config, corpus: Corpus, targets: Targets, folds: Sequence[Fold]
    ) -> None:
        self._folder = folder
        self._corpus = corpus
        self._run = hashlib.sha256(f"{_code_digest()} {config.text} {config.seed}".encode())
        for text in corpus.texts:
            self._run.update(f"{len(text)} {text}".encode("utf-8", "surrogatepass"))
        arrays: list[Array] = [corpus.words.hashes, *targets, *(a for fold in folds for a in fold)]
        for array in arrays:
            self._run.update(np.ascontiguousarray(array).data)

    def _path(self, member: Member, part: str) -> Path:
        model, digest = member.model, self._run.copy()
        settings = {**member.plain(), "group": None}
        columns = [list(map(repr, self._corpus.columns[name])) for name in model.input_columns()]
        digest.update(json.dumps([part, settings, columns, _file_stamps(member)]).encode())
        if model.needs_syntax() and self._corpus.syntax is not None:
            for array in self._corpus.syntax[:3]:
                digest.update(array.data)
        return self._folder / f"{digest.hexdigest()[:32]}.fit"

    def get(self, member: Member, part: str) -> Arrays | None:
        path = self._path(member, part)
        try:
            _, arrays = read_archive(path)
            path.touch()
        except (InsultError, OSError):
            return None
        return arrays

    def put(self, member: Member, part: str, arrays: Arrays) -> None:
        # A full disk costs the cache its entry, not the user their run.
        with contextlib.suppress(InsultError, OSError):
            if not _is_plugin(member):
                write_archive(self._path(member, part), {}, arrays)

    def trim(self) -> None:
        """Delete the entries that were used longest ago, down to the size limit."""
        with contextlib.suppress(OSError):
            entries = [(path.stat(), path) for path in self._folder.iterdir()]
            room = MAX_BYTES
            for status, path in sorted(entries, key=lambda entry: -entry[0].st_mtime):
                room -= status.st_size
                if room < 0:
                    path.unlink()
