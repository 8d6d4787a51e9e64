"""What the spaCy and stanza back ends share: finding a model, knowing it again, and caching."""

import hashlib
import json
import os
import threading
from abc import ABC, abstractmethod
from collections.abc import Iterable
from contextlib import suppress
from importlib.metadata import version
from itertools import pairwise
from pathlib import Path
from typing import ClassVar, NamedTuple, Self

import numpy as np

from insult.core.arrays import Array, Arrays, owners
from insult.core.errors import InsultError, import_extra
from insult.core.files import cache_folder, replacing
from insult.text.corpus import Corpus, Syntax
from insult.text.syntax.cache import ParseCache

# stanza's time and memory grow with the square of a sentence's length, and with its longest word.
MAX_SENTENCE_TOKENS = 150
MAX_TOKEN_CHARACTERS = 50
_BATCH_SENTENCES = 500
_UNKNOWN = "_"

Parse = list[tuple[str, int, str]]  # each token's tag, head (from 1; 0 for a root) and relation


class Contents(NamedTuple):
    """What a loaded model is made of, and what it can say."""

    files: Iterable[Path]
    tag_names: Iterable[str]
    relation_names: Iterable[str]


class ExternalBackend(ABC):
    library: ClassVar[str]  # also the name of its extra
    how_to_install: ClassVar[str]

    @classmethod
    @abstractmethod
    def _installed_folder(cls, model: str | None) -> Path | None:
        """Where the library's own installer would have put `model`. Imports no model."""

    @abstractmethod
    def _load(self, folder: Path) -> Contents: ...

    @abstractmethod
    def _run(self, sentences: list[list[str]]) -> list[Parse]: ...

    @classmethod
    def open(cls, model: str | None, arrays: Arrays | None) -> Self:
        import_extra(cls.library, cls.library)
        return cls._choose(model) if arrays is None else cls._restore(model, arrays)

    @classmethod
    def _variable(cls) -> str:
        return f"INSULT_{cls.library.upper()}_MODEL"

    @classmethod
    def _choose(cls, model: str | None) -> Self:
        model = model or os.environ.get(cls._variable()) or None
        folder = cls._installed_folder(model) or (Path(model).expanduser() if model else None)
        if folder is None or not folder.is_dir():
            raise InsultError(
                f"{cls.library}'s model {repr(model) + ' ' if model else ''}is not installed. "
                f"Set syntax_model to a model's folder, or run: {cls.how_to_install}"
            )
        backend = cls(folder.resolve())
        with suppress(OSError, InsultError), replacing(_note_of(backend._fingerprint)) as note:
            note.write_bytes(os.fsencode(backend._folder))
        return backend

    @classmethod
    def _restore(cls, model: str | None, arrays: Arrays) -> Self:
        """Load only what this machine's user chose, never a folder that a model file names.

        A stranger could send a folder along with the file, and the libraries trust what they load.
        """
        fingerprint = arrays.get("fingerprint", np.empty(0, np.uint8)).tobytes()
        folder = cls._installed_folder(model)
        with suppress(OSError):
            noted = Path(os.fsdecode(_note_of(fingerprint).read_bytes()))
            folder = noted if noted.is_dir() else folder
        if chosen := os.environ.get(cls._variable()):
            folder = Path(chosen).expanduser()
        trained_with = f"This model was trained with {cls.library}'s model {model or 'default'!r}"
        if folder is None or not folder.is_dir():
            raise InsultError(
                f"{trained_with}, which was not found. Set {cls._variable()} to its folder, "
                f"or for the default model run: {cls.how_to_install}"
            )
        return cls(folder.resolve(), fingerprint)

    def __init__(self, folder: Path, expected_fingerprint: bytes | None = None) -> None:
        try:
            contents = self._load(folder)
        except (OSError, ValueError, KeyError, RuntimeError) as error:
            raise InsultError(
                f"{self.library} could not load a tagger and a parser from {folder} ({error}). "
                f"Give another model's folder, or run: {self.how_to_install}"
            ) from error
        self._folder = folder
        self._fingerprint = _fingerprint_of(contents.files)
        if expected_fingerprint not in (None, self._fingerprint):
            raise InsultError(
                f"The {self.library} model in {folder} is not the one that this model was trained "
                f"with, so scores would be wrong. Set {self._variable()} to the right one's "
                "folder, or train again."
            )
        self._tags, self._relations = map(_numbered, (contents.tag_names, contents.relation_names))
        self._cache = ParseCache()
        self._cache_salt = self._fingerprint + version(self.library).encode()
        self._lock = threading.Lock()  # neither library promises to be thread-safe

    def arrays(self) -> Arrays:
        return {"fingerprint": np.frombuffer(bytearray(self._fingerprint), np.uint8)}

    def __reduce__(self) -> tuple[type, tuple[Path, bytes]]:
        return type(self), (self._folder, self._fingerprint)

    def parse(self, corpus: Corpus) -> Syntax:
        words = [_acceptable(word) for word in corpus.words.written.tolist()]
        tokens = [words[word] for word in corpus.token_words.tolist()]
        starts = _cut_long_sentences(corpus.sentence_starts)
        packed = bytearray().join(self._parses([tokens[a:b] for a, b in pairwise(starts)]))
        tags, places, relations = np.frombuffer(packed, np.uint8).reshape(-1, 3).T.copy()
        heads = np.where(places > 0, starts[owners(starts)] + places - 1, -1).astype(np.int32)
        return Syntax(tags, heads, relations, tuple(self._tags), tuple(self._relations))

    def _parses(self, sentences: list[list[str]]) -> list[bytes]:
        """Each sentence's parse, at three bytes a token: from the cache, or else the library."""
        keys = [
            hashlib.blake2b(self._cache_salt + json.dumps(each).encode(), digest_size=16).digest()
            for each in sentences
        ]
        distinct = dict(zip(keys, sentences, strict=True))
        known = self._cache.find(distinct)
        missing = [key for key in distinct if key not in known]
        for first in range(0, len(missing), _BATCH_SENTENCES):
            batch = missing[first : first + _BATCH_SENTENCES]
            with self._lock:
                parses = self._run([distinct[key] for key in batch])
            fresh = dict(zip(batch, map(self._pack, parses), strict=True))
            self._cache.add(fresh)
            known |= fresh
        return [known[key] for key in keys]

    def _pack(self, parse: Parse) -> bytes:
        return b"".join(
            bytes((self._tags.get(tag, 0), head, self._relations.get(relation, 0)))
            for tag, head, relation in parse
        )


def _numbered(names: Iterable[str]) -> dict[str, int]:
    numbers = {name: at for at, name in enumerate([_UNKNOWN, *sorted(set(names) - {_UNKNOWN})])}
    if len(numbers) > 256:
        raise InsultError(
            f"This syntax model has {len(numbers) - 1} tags or relations, and the limit is 255. "
            "Choose one with a smaller tag set."
        )
    return numbers


def _fingerprint_of(files: Iterable[Path]) -> bytes:
    """Depends on the files' contents alone, so that a model can move."""
    digests = set()
    for path in files:
        with path.open("rb") as file:
            digests.add(hashlib.file_digest(file, "sha256").digest())
    return hashlib.sha256(b"".join(sorted(digests))).digest()


def _note_of(fingerprint: bytes) -> Path:
    """The file that says where this user last trained with a model."""
    return cache_folder("syntax") / f"{fingerprint[:16].hex()}.folder"


def _acceptable(word: str) -> str:
    """The libraries fail on empty words and on lone surrogates."""
    return word[:MAX_TOKEN_CHARACTERS].encode(errors="replace").decode() or _UNKNOWN


def _cut_long_sentences(sentence_starts: Array) -> Array:
    """Offsets of pieces of at most `MAX_SENTENCE_TOKENS`. Empty sentences have none."""
    places = np.arange(sentence_starts[-1]) - sentence_starts[owners(sentence_starts)]
    return np.append(np.flatnonzero(places % MAX_SENTENCE_TOKENS == 0), sentence_starts[-1])
