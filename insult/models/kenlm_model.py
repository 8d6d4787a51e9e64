"""A user's own ARPA or KenLM binary files as a base model."""

import hashlib
import os
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Literal, NamedTuple, Self

import numpy as np

from insult.core.arrays import Array, Arrays, nest, unnest
from insult.core.errors import InsultError
from insult.models.arpa import arpa_word
from insult.models.base import BaseModel, Scorer, Targets
from insult.models.kenlm_engine import log_likelihoods, open_kenlm, spell_rows
from insult.models.language_model import temper
from insult.text.corpus import Corpus

# A file may give a word a log-probability of -inf, and the stacker needs finite numbers.
_IMPOSSIBLE = -99 * np.log(10)


class Prepared(NamedTuple):
    scores: Array  # float32[rows]
    files: Arrays  # each file's place and digest


@dataclass(frozen=True)
class KenlmModel(BaseModel):
    """A row's log-likelihood per token under `path`, or its ratio to that under `negative`.

    Such files can run to gigabytes, so a saved model holds only their places and digests.
    """

    path: str
    negative: str | None = None
    layer: Literal["written", "word", "stem", "tag"] = "word"

    def columns(self) -> list[str]:
        return [f"{self.layer} kenlm " + " / ".join(Path(name).name for name in self._names())]

    def layers(self) -> set[str]:
        return {self.layer}

    def prepare(self, corpus: Corpus) -> Prepared:
        paths = [Path.cwd() / name for name in self._names()]
        files: Arrays = {}
        for number, path in enumerate(paths):
            if not path.is_file():
                raise InsultError(
                    f"The language model {path} is not a file. Correct its path in the config: "
                    "a relative one starts from the current folder."
                )
            record = {"path": _as_array(os.fsencode(path)), "sha256": _as_array(_digest(path))}
            files |= nest(str(number), record)
        return Prepared(self._score(list(map(open_kenlm, paths)), corpus), files)

    def shared_arrays(self, prepared: Prepared) -> Arrays:
        return prepared.files

    def fit(self, prepared: Prepared, targets: Targets, seed: int) -> Arrays:
        return {"targets": np.array([len(targets.values)])}

    def score_rows(self, prepared: Prepared, fitted: Arrays, rows: Array) -> Array:
        return np.tile(prepared.scores[rows], (1, fitted["targets"][0], 1))

    @classmethod
    def scorer(cls, models: Sequence[Self], shared: Arrays, fitted: Sequence[Arrays]) -> Scorer:
        model, repeats = models[0], (len(models), fitted[0]["targets"][0], 1)
        opened = [
            open_kenlm(_find_again(name, unnest(str(number), shared)))
            for number, name in enumerate(model._names())
        ]
        return lambda corpus: np.tile(model._score(opened, corpus), repeats)

    def _names(self) -> list[str]:
        return [self.path] if self.negative is None else [self.path, self.negative]

    def _score(self, opened: list[Any], corpus: Corpus) -> Array:
        words, numbers = corpus.spell(self.layer)
        starts = corpus.row_token_starts
        rows = spell_rows(list(map(arpa_word, words)), numbers, starts)
        lengths = np.diff(starts) + 1
        totals = [np.fmax(log_likelihoods(model, rows), _IMPOSSIBLE * lengths) for model in opened]
        if self.negative is None:
            return np.asarray(totals[0] / lengths, np.float32)
        return temper(totals[0] - totals[1], starts)


def _as_array(data: bytes) -> Array:
    return np.frombuffer(bytearray(data), np.uint8)


def _digest(path: Path) -> bytes:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").digest()


def _find_again(name: str, record: Arrays) -> Path:
    """The very file that was trained with: where it was, or else under the current folder."""
    original = Path(os.fsdecode(record["path"].tobytes()))
    places = dict.fromkeys([original, Path.cwd() / name, Path.cwd() / original.name])
    present = [path for path in places if path.is_file()]
    for path in present:
        if _digest(path) == record["sha256"].tobytes():
            return path
    problem = f"{present[0]} differs from it" if present else "it is gone"
    raise InsultError(
        f"This model was trained with the language model {original}, but {problem}. Put the "
        "original file back there or in the current folder, or train again."
    )
