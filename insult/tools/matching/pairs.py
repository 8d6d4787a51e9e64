"""Tables of pairs: reading the rows that they name, and matching two tables from end to end."""

import logging
import re

import numpy as np

from insult.core.arrays import Array
from insult.core.errors import InsultError
from insult.stack.labels import LabelColumn
from insult.tables.table import Table, listed, name_key, without_zero_fraction
from insult.tools.matching.matchers import Examples, Fitted, fit
from insult.tools.matching.records import Records, prepare
from insult.tools.matching.settings import Matcher, MatchSettings

_LABELS = ("label", "match", "ismatch")
log = logging.getLogger("insult")


def match(
    left: Table,
    right: Table,
    settings: MatchSettings,
    train: Table | None = None,
    pairs: Table | None = None,
    jobs: int | None = None,
) -> Table:
    """`pairs`, or else each left row beside its candidates, with match_score and match_flag."""
    examples = None if train is None else _examples(train, left, right, settings.id)
    asked = None if pairs is None else _rows(pairs, left, right, settings.id)
    records = prepare(left, right, settings, jobs)
    matcher, fitted = _best_matcher(settings.matcher, records, examples)
    ours, theirs = records.candidates()[:2] if asked is None else asked
    scores = fitted.score(ours, theirs).round(6)
    if pairs is None:
        order = np.lexsort((-scores, ours))
        ours, theirs, scores = ours[order], theirs[order] - len(left), scores[order]
        pairs = Table.of(left.cells_at(ours, "left_") | right.cells_at(theirs, "right_"))
    threshold = fitted.threshold if settings.threshold is None else settings.threshold
    flags = (scores >= threshold).astype(int)
    counted = f"{flags.sum():,} of {len(flags):,}"
    log.info("The %s matcher flags %s pairs, at %.3f or more.", matcher, counted, threshold)
    return pairs.with_columns({"match_score": scores, "match_flag": flags})


def _best_matcher(
    given: Matcher | None, records: Records, examples: Examples | None
) -> tuple[Matcher, Fitted]:
    names: list[Matcher] = ["tokens"] if examples is None else ["tokens", "logistic"]
    tried = [(name, fit(name, records, examples)) for name in ([given] if given else names)]
    if examples is not None:
        figures = ", ".join(f"{name} {fitted.f1:.3f}" for name, fitted in tried)
        log.info("F1 on the training pairs, at the best threshold: %s.", figures)
    return max(tried, key=lambda one: one[1].f1)


def _id_columns(pairs: Table, key: str | None) -> list[str]:
    ending = f"(id|{re.escape(name_key(key or 'id'))})?"
    named = [
        [name for name in pairs.names if re.fullmatch(side + ending, name_key(name))]
        for side in ("(l|left|ltable)", "(r|right|rtable)")
    ]
    if all(len(names) == 1 for names in named):
        return named[0] + named[1]
    others = [name for name in pairs.names if name_key(name) not in _LABELS]
    if len(others) == 2:
        return others[:2]
    raise InsultError(
        f"Which of {listed(pairs.names)} in {pairs.source} hold a pair's two ids? "
        "Name those columns left_id and right_id."
    )


def _rows(pairs: Table, left: Table, right: Table, key: str | None) -> tuple[Array, Array]:
    """Each pair's two rows, counted through the left table and on through the right."""
    ours, theirs = _id_columns(pairs, key)
    return _look_up(pairs, ours, left, key), len(left) + _look_up(pairs, theirs, right, key)


def _ids(table: Table, column: str) -> list[str]:
    return [without_zero_fraction(cell.strip()) for cell in table.strings(column)]


def _look_up(pairs: Table, column: str, table: Table, key: str | None) -> Array:
    if key is None and "id" not in map(name_key, table.names):
        raise InsultError(
            f"Which column of {table.source} holds the ids that {pairs.source} refers to? "
            f"Choose with --id, among {listed(table.names)}."
        )
    row_of: dict[str, int] = {}
    for row, name in enumerate(_ids(table, key or "id")):
        if name and row_of.setdefault(name, row) != row:
            raise InsultError(
                f"The id {listed([name])} repeats at {table.locate(row)}. Change one."
            )
    wanted = _ids(pairs, column)
    for row, name in enumerate(wanted):
        if name not in row_of:
            raise InsultError(
                f"{pairs.locate(row)} has the id {listed([name])}, which is not in {table.source}. "
                "Check that the two tables are in the same order as the pair's two columns."
            )
    return np.array([row_of[name] for name in wanted], np.int64)


def _examples(train: Table, left: Table, right: Table, key: str | None) -> Examples:
    others = [name for name in train.names if name not in _id_columns(train, key)]
    names = [name for name in train.names if name_key(name) in _LABELS] or others
    if len(names) != 1:
        raise InsultError(f"{train.source} needs a column named label, with 1 for a match, else 0.")
    try:
        [labels] = LabelColumn(names[0]).encode(train.strings(names[0]))
    except InsultError as error:
        raise InsultError(f"{train.source}: {error} Write 1 for a match, else 0.") from error
    # A pair that is listed twice would be on both sides of a fold.
    known = np.column_stack([*_rows(train, left, right, key), labels])[~np.isnan(labels)]
    return Examples(*np.unique(known.astype(np.int64), axis=0).T)
