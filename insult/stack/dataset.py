"""Labelled rows, ready to train on."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import Any

import numpy as np

from insult.core.arrays import Array
from insult.core.errors import InsultError
from insult.models.base import Targets
from insult.stack.config import DataSettings
from insult.stack.labels import LabelColumn, infer_labels, target_names
from insult.tables.columns import label_columns, text_column
from insult.tables.table import Table, text_of, without_zero_fraction
from insult.tables.times import parse_times
from insult.text.annotator import MAX_TEXT_CHARACTERS, TextTooLongError
from insult.text.corpus import Columns


def as_texts(texts: Any) -> list[str]:
    """Any sequence of comments as a list of strings, in which a missing one is empty."""
    if isinstance(texts, str | bytes) or getattr(texts, "ndim", 1) != 1:
        raise InsultError("Give a flat list of texts, such as [text], or one column of a table.")
    listed = texts if isinstance(texts, list) else list(texts)
    if set(map(type, listed)) <= {str}:
        return listed
    return [_as_text(text) for text in listed]


def _as_text(value: Any) -> str:
    if isinstance(value, bytes | list | tuple | dict | np.ndarray):
        raise InsultError(f"Each text must be a string, not {type(value).__name__}.")
    return text_of(value)


def texts_of(table: Table, column: str) -> list[str]:
    """A table's comments. One that is too long is refused by its file and line."""
    texts = table.strings(column)
    for row, length in enumerate(map(len, texts)):
        if length > MAX_TEXT_CHARACTERS:
            raise InsultError(f"{table.locate(row)}: {TextTooLongError(row, length)}")
    return texts


def chosen_columns(columns: Any, names: Sequence[str], rows: int) -> Columns:
    """The named columns of a mapping or data frame, each with a value for every row."""
    offered = {str(name).strip().lower(): name for name in (() if columns is None else columns)}
    chosen = {}
    for name in names:
        if name.strip().lower() not in offered:
            given = ", ".join(map(str, offered.values())) or "none"
            raise InsultError(f"This model also reads the column {name!r}. Columns given: {given}.")
        chosen[name] = list(columns[offered[name.strip().lower()]])
        if len(chosen[name]) != rows:
            raise InsultError(f"Column {name!r} has {len(chosen[name])} values for {rows} texts.")
    return chosen


@dataclass(frozen=True)
class Dataset:
    texts: list[str]
    labels: list[LabelColumn]
    values: Array  # float32[targets, rows] in 0..1, NaN where unknown
    weights: Array | None = None  # the same shape: how much each label counts for the base models
    columns: Columns = field(default_factory=dict)
    groups: Array | None = None  # int64[rows]: rows with equal numbers stay in one fold
    times: Array | None = None  # float64[rows], NaN where unknown
    support: Array | None = None  # bool[rows]: teaches the base models, but is never held out
    text_column: str | None = None

    @classmethod
    def of_table(cls, table: Table, settings: DataSettings, extra: Sequence[str] = ()) -> "Dataset":
        """The rows of a table, with `extra` columns for the base models."""
        text = text_column(table, settings.text)
        spelt = {name: table.strings(name) for name in label_columns(table, settings.labels, text)}
        labels = infer_labels(spelt, settings.positive)
        columns = {name: table.find(name) for name in extra}
        if leaking := set(columns.values()) & set(spelt):
            raise InsultError(f"{leaking.pop()!r} is a label, so a model can't also read it.")
        return cls(
            texts_of(table, text),
            labels,
            np.concatenate([label.encode(spelt[label.name]) for label in labels]),
            columns={name: table.strings(found) for name, found in columns.items()},
            groups=number_groups(table.strings(table.find(settings.group)))
            if settings.group
            else None,
            times=parse_times(table, table.find(settings.time)) if settings.time else None,
            text_column=text,
        )

    def __len__(self) -> int:
        return len(self.texts)

    @property
    def target_names(self) -> tuple[str, ...]:
        return target_names(self.labels)

    @property
    def targets(self) -> Targets:
        weights = np.ones_like(self.values) if self.weights is None else self.weights
        return Targets(*(np.ascontiguousarray(a, np.float32) for a in (self.values, weights)))

    @property
    def judged(self) -> Array:
        """bool[rows]: those that are held out in turn, and so train and measure the stacker."""
        labelled = np.asarray(~np.isnan(self.values).all(axis=0))
        return labelled if self.support is None else labelled & ~self.support

    def take(self, rows: Array) -> "Dataset":
        arrays = {
            name: getattr(self, name).take(rows, axis=-1)
            for name in ("values", "weights", "groups", "times", "support")
            if getattr(self, name) is not None
        }
        columns = {name: [values[row] for row in rows] for name, values in self.columns.items()}
        return replace(self, texts=[self.texts[row] for row in rows], columns=columns, **arrays)


def number_groups(names: Sequence[Any]) -> Array:
    """Equal numbers for equal names. A row with no name is a group of its own."""
    first_rows: dict[Any, int] = {}
    stripped = (without_zero_fraction(name.strip()) for name in as_texts(names))
    return np.array([first_rows.setdefault(n or row, row) for row, n in enumerate(stripped)])
