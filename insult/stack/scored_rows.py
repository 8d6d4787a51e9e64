"""A table's labelled rows with a model's scores, and which of them the model was trained on."""

import logging
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from insult.core.arrays import Array
from insult.core.errors import InsultError
from insult.stack.dataset import texts_of
from insult.stack.folds import copies_of, fingerprints
from insult.stack.labels import LabelColumn, target_spans
from insult.stack.model import Model
from insult.tables.columns import label_columns, text_column
from insult.tables.table import Table, listed, name_key
from insult.text.corpus import Columns

log = logging.getLogger("insult")


class ScoredRows(NamedTuple):
    texts: list[str]
    columns: Columns  # the others that the model reads
    scores: Array  # float64[targets, rows], as `predict` gives them
    held_out: Array  # the same, but from cross-validation for training rows; NaN if there is none
    trained_on: Array  # bool[rows]; all false for a model without a record
    prints: Array

    @classmethod
    def of(cls, model: Model, table: Table, text: str) -> "ScoredRows":
        texts = texts_of(table, text)
        columns = {name: table.strings(name) for name in model.input_columns}
        scores = model.probabilities(texts, columns)
        prints = np.concatenate(model.map_batches(fingerprints, texts, columns))
        held_out, trained_on = scores.copy(), np.zeros(len(texts), bool)
        if (record := model.record) is not None:
            trained_on = copies_of(prints, np.concatenate([record.prints, record.support_prints]))
            held_out[:, trained_on] = np.nan
            places = match_prints(prints, record.prints)
            held_out[:, places >= 0] = record.held_out[:, places[places >= 0]]
        return cls(texts, columns, scores, held_out, trained_on, prints)


def match_prints(prints: Array, recorded: Array) -> Array:
    """Each fingerprint's place among the recorded ones, or -1. Copies pair off in order."""
    order, own_order = np.argsort(recorded, kind="stable"), np.argsort(prints, kind="stable")
    ordered, own = recorded[order], prints[own_order]
    earlier_copies = np.arange(len(own)) - own.searchsorted(own)
    ranks = np.minimum(
        ordered.searchsorted(own) + earlier_copies, ordered.searchsorted(own, "right") - 1
    )
    places = np.empty(len(prints), np.int64)
    places[own_order] = order[ranks]
    return np.where(copies_of(prints, recorded), places, -1)


class Truth(NamedTuple):
    """What a table says about one of a model's labels."""

    label: LabelColumn
    span: slice  # its targets' place among the model's
    values: Array  # float32[its targets, rows], NaN where unknown


def read_truths(
    model: Model,
    table: Table,
    text: str | None,
    given: Sequence[str],
    positive: Sequence[str],
    guess: bool = True,
) -> tuple[str, list[Truth]]:
    """The table's text column and labels. `given` holds COLUMN or LABEL=COLUMN.

    With none given, the columns named like the model's labels; failing those, if `guess`, the
    one that is plainly a label.
    """
    if not len(table):
        raise InsultError(f"{table.source} has no rows.")
    text = text_column(table, text, model.text_column)
    spans = {
        name_key(label.name): (label, span) for label, span in target_spans(model.label_columns)
    }
    if not given:
        named = [name for name in table.names if name_key(name) in spans and name != text]
        named = [name for name in named if any(map(str.strip, table.strings(name)))] or named
        given = label_columns(table, (), text) if guess and not named else named
    truths: dict[str, Truth] = {}
    for choice in given:
        name, equals, column = choice.partition("=")
        if not equals or choice in table.names:
            name = column = table.find(choice)
            if name_key(name) not in spans:
                name = model.label_columns[0].name
                log.info("Comparing the column %s with the label %r.", listed([column]), name)
        if name_key(name) not in spans or name_key(name) in truths:
            raise InsultError(
                f"{listed([choice])} needs a label of its own among the model's: "
                f"{listed(label.name for label in model.label_columns)}. "
                "Pair them as --label LABEL=COLUMN."
            )
        label, span = spans[name_key(name)]
        [column] = label_columns(table, [column], text)
        values = _encode(label, column, table.strings(column), positive)
        truths[name_key(name)] = Truth(label, span, values)
    return text, list(truths.values())


def _encode(label: LabelColumn, column: str, cells: list[str], positive: Sequence[str]) -> Array:
    named = None if label.classes else LabelColumn.named(column, cells, positive)
    try:
        values = (named or label).encode(cells)
    except InsultError as error:
        if label.classes:
            raise
        if positive:
            held = listed(sorted({cell.strip() for cell in cells} - {""}))
            raise InsultError(
                f"The column {listed([column])} has no value {listed(positive)}. It holds {held}."
            ) from error
        raise InsultError(f"{error} Name the value that means yes with --positive.") from error
    if np.isnan(values).all():
        raise InsultError(f"The column {listed([column])} has no labels. Choose with --label.")
    return values
