"""What is known about a row besides its text: facts from its other columns and from a graph."""

import math
import re
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from datetime import datetime
from typing import Any, NamedTuple

import numpy as np

from insult.core.arrays import Array, Arrays, owners, starts_of, take_runs
from insult.core.errors import InsultError
from insult.core.hashing import hash_strings
from insult.core.keytable import KeyTable
from insult.tables.graph import Graph, Kind, Term
from insult.tables.table import text_of, without_zero_fraction
from insult.tables.times import MISSING, in_utc, standard_time

MAX_PATHS = 5_000_000
MAX_LITERAL = 29  # characters; a longer one is prose, not a value
WEEKDAYS = ("Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday")
DATE = " (date)<="
FLAG = math.nan

# What follows a property's name, such as "=sport" or "<=", and a number or FLAG.
Fact = tuple[str, float]


class Facts(NamedTuple):
    """Any number of facts for each row. No row has the same key twice."""

    rows: Array  # int64[facts]
    keys: Array  # uint64[facts]: the hash of the fact's full name
    values: Array  # float64[facts]: NaN for a flag
    names: dict[int, str]  # for display, by key

    @classmethod
    def joined(cls, parts: Sequence["Facts"]) -> "Facts":
        rows, keys, values = (np.concatenate([part[i] for part in parts]) for i in range(3))
        return cls(rows, keys, values, {k: v for part in parts for k, v in part.names.items()})

    @classmethod
    def spread(
        cls, rows: Array, items: Array, described: Iterable[list[tuple[str, str, float]]]
    ) -> "Facts":
        """Give `rows[i]` each (full name, short name, value) that describes the item `items[i]`."""
        seen: dict[tuple[str, str], int] = {}
        lengths, numbers, values = [], [], []
        for facts in described:
            lengths.append(len(facts))
            for full, short, value in facts:
                numbers.append(seen.setdefault((full, short), len(seen)))
                values.append(value)
        keys = hash_strings([full for full, _ in seen])
        names = dict(zip(keys.tolist(), (short for _, short in seen), strict=True))
        taken, starts = take_runs(starts_of(np.array(lengths, np.int64)), items)
        return cls(rows[owners(starts)], keys[numbers][taken], np.array(values)[taken], names)


def spelling(value: Any) -> str:
    """One text for a cell, whether it came from a file or from Python. Empty if it is missing."""
    text = text_of(value).strip()
    return text.lower() if text.lower() in ("true", "false") else without_zero_fraction(text)


def category_facts(text: str) -> list[Fact]:
    return [("", FLAG), (f"={text}", FLAG)]


def number_facts(text: str) -> list[Fact]:
    if text.lower() in MISSING:
        return []
    with suppress(ValueError):
        if abs(number := float(text)) < 1e100:
            return [("", FLAG), ("<=", number)]
    raise InsultError("not a number. Write it as in -1200.5, or leave it empty")


def time_facts(text: str, form: str | None = None) -> list[Fact]:
    if text.lower() in MISSING:
        return []
    try:
        time = in_utc(datetime.strptime(text, form)) if form else standard_time(text)
    except (ValueError, OverflowError, re.error) as error:
        raise InsultError(
            f"not a time like {form or '2012-06-18 19:21:55'}. Set time_format to suit it"
        ) from error
    weekday = f" (weekday)={WEEKDAYS[time.weekday()]}"
    return [("", FLAG), (DATE, time.timestamp()), (" (hour)<=", time.hour), (weekday, FLAG)]


def column_facts(name: str, cells: Sequence[Any], read: Callable[[str], list[Fact]]) -> Facts:
    distinct: dict[str, int] = {}
    items = np.array([distinct.setdefault(spelling(cell), len(distinct)) for cell in cells], int)

    def describe(text: str) -> list[tuple[str, str, float]]:
        try:
            facts = read(text) if text else []
        except InsultError as error:
            raise InsultError(
                f"The column {name!r} holds {text[:40]!r}, which is {error}."
            ) from None
        return [(f"{name}\n{ending}", name + ending, value) for ending, value in facts]

    return Facts.spread(np.arange(len(items)), items, map(describe, distinct))


class Subjects:
    """The facts of each named subject of a graph, as hashes and numbers that a model can carry."""

    def __init__(self, arrays: Arrays, names: dict[int, str] | None = None) -> None:
        self.arrays = arrays
        self._names = names or {}
        self._table = KeyTable.of(arrays["subjects"])

    @classmethod
    def of(cls, graph: Graph, depth: int) -> "Subjects":
        subjects, paths = _paths(graph, depth)
        distinct, items = np.unique(paths, axis=0, return_inverse=True)
        described = (
            _path_facts([graph.terms[term] for term in path if term >= 0])
            for path in distinct.tolist()
        )
        rows, keys, values, names = Facts.spread(subjects, items.ravel(), described)
        # Of several numbers keep the smallest: `p<=l` holds if it does for any of them.
        order = np.lexsort((values, keys, rows))
        first = np.ones(len(order), bool)
        first[1:] = (np.diff(rows[order]) != 0) | (np.diff(keys[order]) != 0)
        kept = order[first]
        present, lengths = np.unique(rows[kept], return_counts=True)
        arrays = {
            "subjects": hash_strings([graph.terms[subject].value for subject in present]),
            "starts": starts_of(lengths),
            "keys": keys[kept],
            "values": values[kept],
        }
        return cls(arrays, names)

    def facts(self, iris: Sequence[str]) -> Facts:
        """Each row's facts, given the subject that it names. An unknown subject has none."""
        subjects = self._table.find(hash_strings(iris))
        rows = np.flatnonzero(subjects >= 0)
        taken, starts = take_runs(self.arrays["starts"], subjects[rows])
        keys, values = self.arrays["keys"][taken], self.arrays["values"][taken]
        return Facts(rows[owners(starts)], keys, values, self._names)


def _paths(graph: Graph, depth: int) -> tuple[Array, Array]:
    """Each path's named subject, and int64[paths, 3]: two properties (or one and -1), an object."""
    triples = graph.triples[np.argsort(graph.triples[:, 0])]
    degrees = np.bincount(triples[:, 0], minlength=len(graph.terms))
    named = np.array([term.kind == Kind.RESOURCE for term in graph.terms], bool)
    single = triples[named[triples[:, 0]]]
    leading = single if depth == 2 else single[:0]
    count = len(single) + degrees[leading[:, 2]].sum()
    if count > MAX_PATHS:
        raise InsultError(
            f"The graph has {count:,} paths, and the limit is {MAX_PATHS:,}. "
            "Set `depth: 1`, or leave out the triples that are not about the rows."
        )
    following, starts = take_runs(starts_of(degrees), leading[:, 2])
    double = np.hstack([leading[owners(starts), :2], triples[following, 1:]])
    paths = np.vstack([np.insert(single, 2, -1, axis=1), double])
    return paths[:, 0], paths[:, 1:]


def _path_facts(path: list[Term]) -> list[tuple[str, str, float]]:
    *properties, target = path
    full, short = " ".join(p.value for p in properties), "/".join(p.name for p in properties)
    if target.kind == Kind.RESOURCE:
        return [(full, short, FLAG), (f"{full} <{target.value}>", f"{short}={target.name}", FLAG)]
    facts = _literal_facts(spelling(target.value)) if target.kind == Kind.LITERAL else []
    return [(full + ending, short + ending, value) for ending, value in [("", FLAG), *facts]]


def _literal_facts(text: str) -> list[Fact]:
    """Read by its look, since graphs often leave numbers and dates untyped."""
    facts = category_facts(text) if len(text) <= MAX_LITERAL else []
    for read in (number_facts, time_facts):
        with suppress(InsultError):
            return facts + read(text)
    return facts
