"""A fitted stack."""

import os
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from functools import partial
from itertools import chain
from pathlib import Path
from typing import Any, TypeVar

import numpy as np

from insult.core.arrays import Array, Arrays
from insult.core.errors import InsultError
from insult.models.base import Scorer
from insult.stack.config import Config
from insult.stack.dataset import as_texts, chosen_columns
from insult.stack.explanation import (
    Explanation,
    SentenceScores,
    choices_of,
    explain,
    sentence_scores,
)
from insult.stack.labels import LabelColumn, target_names, target_spans
from insult.stack.record import Record
from insult.stack.stacker import Stacker
from insult.text.annotator import Annotator, TextTooLongError
from insult.text.corpus import Corpus

Result = TypeVar("Result")

# Large enough to share the work on each distinct word, small enough to stay in the CPU's cache.
BATCH_CHARACTERS = 1_200_000
MIN_THREAD_CHARACTERS = 20_000
ROW_CHARACTERS = 20  # what a row costs beside its text


def thread_count(asked: int | None) -> int:
    """The number asked for, or for None and -1 every core that this process may use."""
    if asked is not None and asked != -1:
        if asked < 1:
            raise InsultError(f"The number of threads must be at least 1, not {asked}.")
        return asked
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def _batches(texts: Sequence[str], threads: int, size: int) -> Iterator[slice]:
    ends = (np.fromiter(map(len, texts), np.int64, len(texts)) + ROW_CHARACTERS).cumsum()
    threads = min(threads, 1 + ends[-1] // MIN_THREAD_CHARACTERS)
    count = threads * (1 + ends[-1] // (threads * size))
    cuts = np.searchsorted(ends, np.arange(1, count) * ends[-1] // count).tolist()
    bounds = sorted({0, *cuts, len(texts)})
    return map(slice, bounds, bounds[1:])


def share_between_classes(labels: Sequence[LabelColumn], probabilities: Array) -> Array:
    """Make the classes of each multi-class label sum to 1, in float64[targets, rows]."""
    if any(label.classes for label in labels):
        for label, span in target_spans(labels):
            if label.classes:
                probabilities[span] /= probabilities[span].sum(axis=0)
    return probabilities


@dataclass(eq=False, repr=False)
class Model:
    """Scores texts. It keeps no state between calls, so threads may share one."""

    config: Config
    annotator: Annotator
    label_columns: list[LabelColumn]
    shared: list[Arrays]  # for each family
    fitted: list[Arrays]  # for each member
    stackers: list[Stacker]  # for each target
    thresholds: dict[str, float]
    summary: dict[str, Any]  # the cross-validated figures, under "labels"
    record: Record | None = None
    text_column: str | None = None
    threads: int | None = None
    batch_characters: int = BATCH_CHARACTERS
    scorers: list[Scorer] = field(init=False)

    def __post_init__(self) -> None:
        self.labels = target_names(self.label_columns)
        self.input_columns = self.config.input_columns()
        self.scorers = []
        for numbers, shared in zip(self.config.families(), self.shared, strict=True):
            models = [self.config.members[number].model for number in numbers]
            self.scorers.append(models[0].scorer(models, shared, [self.fitted[n] for n in numbers]))

    def __repr__(self) -> str:
        return f"<insult model of {len(self.config.members)} base models for {self.labels}>"

    def __reduce__(self) -> tuple[Any, ...]:
        # Scorers may hold sessions and locks, so they are made anew.
        fields = self.__dataclass_fields__.values()
        return Model, tuple(getattr(self, field.name) for field in fields if field.init)

    def target(self, label: str | None) -> int:
        """The position of a label in `labels`; of the first, for None."""
        name = self.labels[0] if label is None else str(label).strip().lower()
        if name not in self.labels:
            raise InsultError(
                f"This model has no label {label!r}. It has: {', '.join(self.labels)}."
            )
        return self.labels.index(name)

    def score(self, texts: Sequence[str], label: str | None = None, columns: Any = None) -> Array:
        """One probability for each text. `columns` holds any others that the model reads."""
        target = self.target(label)
        return self.probabilities(texts, columns)[target]

    def probabilities(
        self, texts: Sequence[str], columns: Any = None, threads: int | None = None
    ) -> Array:
        """float64[labels, texts]"""
        batches = self.map_batches(self._score_corpus, texts, columns, threads)
        if len(batches) == 1:
            return batches[0]
        return np.concatenate([np.empty((len(self.labels), 0)), *batches], axis=1)

    def predict(self, texts: Sequence[str], columns: Any = None) -> dict[str, Array]:
        """The columns that `insult predict` adds: scores, and flags or predicted classes."""
        probabilities = self.probabilities(texts, columns)
        output = {}
        for label, span in target_spans(self.label_columns):
            for name, scores in zip(label.targets, probabilities[span], strict=True):
                output[f"{name}_score"] = scores
                if not label.classes:
                    output[f"{name}_flag"] = (scores >= self.thresholds[name]).astype(np.int8)
            if label.classes:
                likeliest = probabilities[span].argmax(axis=0)
                output[f"{label.output_name}_predicted"] = np.array(label.classes, object)[
                    likeliest
                ]
        return output

    def explain(self, text: str, label: str | None = None, columns: Any = None) -> Explanation:
        """A text's score, each sentence's, and the words that drove it.

        `columns` maps each other column that the model reads to this text's value.
        """
        if isinstance(text, list | tuple):
            raise InsultError("`explain` takes one text. For several, use `explain_many`.")
        listed = None if columns is None else {name: [value] for name, value in columns.items()}
        return self.explain_many([text], label, listed)[0]

    def explain_many(
        self, texts: Sequence[str], label: str | None = None, columns: Any = None
    ) -> list[Explanation]:
        """For a column of several classes, each text's predicted class is the one explained."""
        batches = self.map_batches(partial(explain, self, choices_of(self, label)), texts, columns)
        return list(chain.from_iterable(batches))

    def sentence_scores(self, texts: Sequence[str], columns: Any = None) -> list[SentenceScores]:
        """Each text's score and its sentences' scores, for every label."""
        batches = self.map_batches(partial(sentence_scores, self), texts, columns)
        return list(chain.from_iterable(batches))

    def save(self, path: str | Path, record: bool = True) -> None:
        """Write the model file; smaller, but less use to reports, without the rows' `record`."""
        from insult.stack.model_file import save_model

        save_model(self, Path(path), record)

    def base_scores(self, corpus: Corpus) -> Array:
        """float32[columns, targets, rows]"""
        return np.concatenate([scorer(corpus) for scorer in self.scorers])

    def stack(self, base_scores: Array) -> Array:
        """float64[targets, rows] probabilities, from `base_scores`."""
        probabilities = np.empty(base_scores.shape[1:])
        for target, stacker in enumerate(self.stackers):
            probabilities[target] = stacker.probabilities(
                np.ascontiguousarray(base_scores[:, target])
            )
        return share_between_classes(self.label_columns, probabilities)

    def _score_corpus(self, corpus: Corpus) -> Array:
        return self.stack(self.base_scores(corpus))

    def map_batches(
        self,
        function: Callable[[Corpus], Result],
        texts: Sequence[str],
        columns: Any = None,
        threads: int | None = None,
    ) -> list[Result]:
        """Annotate the texts a batch at a time, on threads, and apply a function to each batch."""
        texts = as_texts(texts)
        columns = chosen_columns(columns, self.input_columns, len(texts))
        if len(texts) < 2:
            return [function(self.annotator.annotate(texts, columns))] if texts else []

        def run(rows: slice) -> Result:
            chosen = {name: values[rows] for name, values in columns.items()}
            try:
                return function(self.annotator.annotate(texts[rows], chosen))
            except TextTooLongError as error:
                raise TextTooLongError(error.row + rows.start, error.length) from None

        threads = thread_count(threads or self.threads)
        batches = list(_batches(texts, threads, self.batch_characters))
        if min(threads, len(batches)) == 1:
            return list(map(run, batches))
        with ThreadPoolExecutor(threads) as pool:
            return list(pool.map(run, batches))
