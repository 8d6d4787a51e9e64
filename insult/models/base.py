"""The contract between a base model and the stack."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Hashable, Sequence
from typing import Any, ClassVar, NamedTuple, Self

import numpy as np

from insult.core.arrays import Array, Arrays
from insult.core.registry import Registry
from insult.text.corpus import WORD_LAYERS, Corpus

# Scores a corpus with a family of fitted models: float32[their columns, targets, rows].
Scorer = Callable[[Corpus], Array]


class Targets(NamedTuple):
    """What to learn: one target per label, or per class of a label with several classes."""

    values: Array  # float32[targets, rows] in 0..1 (soft when distilling); NaN where unknown
    weights: Array  # float32[targets, rows]

    def known(self, target: int) -> Array:
        """The rows that a target may learn from."""
        return np.flatnonzero(~np.isnan(self.values[target]))

    def only(self, rows: Array) -> "Targets":
        """Hide every label outside a boolean mask: this is all that a fold's fit is shown."""
        return Targets(np.where(rows, self.values, np.float32(np.nan)), self.weights)


class BaseModel(ABC):
    """A frozen dataclass of settings, which are its config keys. Fitted state is plain arrays.

    Models with an equal `family` share one `prepare` in training and one `scorer` afterwards.
    Scores have the shape float32[columns, targets, rows]; a row's never depend on other rows.
    """

    is_slow: ClassVar[bool] = False  # If so, its folds get every thread, after the other families.

    @abstractmethod
    def columns(self) -> list[str]:
        """A readable name for each score that this model gives the stacker."""

    def family(self) -> Hashable:
        return self

    def layers(self) -> set[str]:
        """The corpus layers that it reads, with "head" for dependencies."""
        return set()

    def needs_syntax(self) -> bool:
        return not self.layers() <= set(WORD_LAYERS)

    def input_columns(self) -> list[str]:
        """The table columns that it reads besides the text."""
        return []

    def obstacle(self, corpus: Corpus, targets: Targets) -> str | None:
        """Why this model has to be left out on this data, if it has."""
        return None

    def prepare(self, corpus: Corpus) -> Any:
        """The family's work that needs no labels, done once for all folds."""
        return corpus

    def shared_arrays(self, prepared: Any) -> Arrays:
        """What the family's scorer needs from `prepare`, saved once."""
        return {}

    @abstractmethod
    def fit(self, prepared: Any, targets: Targets, seed: int) -> Arrays:
        """Learn from the rows whose targets are known, and from no others."""

    @abstractmethod
    def score_rows(self, prepared: Any, fitted: Arrays, rows: Array) -> Array:
        """Score chosen rows of the prepared corpus, as the scorer would."""

    @classmethod
    @abstractmethod
    def scorer(cls, models: Sequence[Self], shared: Arrays, fitted: Sequence[Arrays]) -> Scorer:
        """A thread-safe function that gives one family's columns, in the order of `models`."""


# Each is imported only when a config or a model file uses it.
LEARNERS: Registry[BaseModel] = Registry(
    "learner",
    "insult.learners",
    {
        "logistic": "insult.models.linear:Logistic",
        "ranking": "insult.models.linear:Ranking",
        "direct": "insult.models.direct:Direct",
        "language_model": "insult.models.language_model:LanguageModel",
        "kenlm": "insult.models.kenlm_model:KenlmModel",
        "frozen_encoder": "insult.models.encoder:FrozenEncoder",
        "tuned_encoder": "insult.models.encoder:TunedEncoder",
        "context": "insult.models.context:Context",
    },
)
