"""A dense extractor's numbers, handed to the stacker as they are."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from typing import Self

import numpy as np

from insult.core.arrays import Array, Arrays
from insult.core.errors import InsultError
from insult.features.base import DenseExtractor
from insult.models.base import BaseModel, Scorer, Targets
from insult.text.corpus import Corpus


def _for_each_target(block: Array, targets: int) -> Array:
    return block[:, None] if targets == 1 else block[:, None].repeat(targets, axis=1)


@dataclass(frozen=True)
class Direct(BaseModel):
    features: DenseExtractor

    def __post_init__(self) -> None:
        if not isinstance(self.features, DenseExtractor):
            raise InsultError(
                f"{self.features.describe()} is sparse: it takes `learner: logistic`."
            )

    def columns(self) -> list[str]:
        return self.features.columns()

    def layers(self) -> set[str]:
        return self.features.layers()

    def prepare(self, corpus: Corpus) -> Array:
        return np.asarray(self.features.extract(corpus), np.float32)

    def fit(self, prepared: Array, targets: Targets, seed: int) -> Arrays:
        return {"targets": np.zeros(len(targets.values), np.uint8)}

    def score_rows(self, prepared: Array, fitted: Arrays, rows: Array) -> Array:
        return _for_each_target(prepared[:, rows], len(fitted["targets"]))

    def _score(self, targets: int, corpus: Corpus) -> Array:
        return _for_each_target(self.prepare(corpus), targets)

    @classmethod
    def scorer(cls, models: Sequence[Self], shared: Arrays, fitted: Sequence[Arrays]) -> Scorer:
        if not len(fitted[0]["targets"]):
            raise ValueError("a model has no target")
        return partial(models[0]._score, len(fitted[0]["targets"]))
