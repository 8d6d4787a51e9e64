"""Two tables made comparable: one spelling for each value, and each value in its own field."""

import html
import logging
import re
import unicodedata
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

import numpy as np
from rapidfuzz.utils import default_process_with_marks

from insult.core.arrays import Array
from insult.core.errors import InsultError
from insult.tables.table import Table, listed, name_key
from insult.tools.matching.candidates import candidates
from insult.tools.matching.settings import MatchSettings
from insult.tools.similar.search import Pairs

MAX_RECORD_CHARACTERS = 20_000
MOST_CATEGORIES = 200  # A field is a category if it has no more values than this,
ROWS_PER_CATEGORY = 10  # they repeat this often,
CATEGORY_WORDS = 20  # and none is longer than this.
SURE_COSINE = 0.7
LEAST_EVIDENCE = 5
AGREEMENT = 0.9

log = logging.getLogger("insult")
Fields = dict[str, list[str]]


@dataclass(frozen=True)
class Records:
    """The left table's rows and then the right's. Pairs count rows in this one sequence."""

    texts: dict[str, Array]  # object[rows] for each field of free text
    categories: dict[str, Array]  # the same for each field of a few values; "" is unknown
    must_agree: list[str]
    whole: Array  # a row's fields joined, but for the categories that must agree
    candidates: Callable[[], Pairs]

    def agreement(self, field: str, left: Array, right: Array) -> tuple[Array, Array]:
        """Which pairs have the same value and which differ. With a value missing, neither."""
        values = (self.categories | self.texts)[field]
        known, same = (values[left] != "") & (values[right] != ""), values[left] == values[right]
        return known & same, known & ~same


def normalised(cell: str) -> str:
    """Lower-case words with no accents, entities or punctuation; 1999.0 is 1999."""
    cell = unicodedata.normalize("NFKD", html.unescape(cell))
    cell = re.sub(r"[\u0300-\u036f]|(?<=\d)\.0+\b(?!\.\d)", "", cell)
    return " ".join(default_process_with_marks(cell).split())


def prepare(left: Table, right: Table, settings: MatchSettings, jobs: int | None = None) -> Records:
    aliases = {left.find(name): values for name, values in settings.spellings().items()}
    must_agree = [left.find(name) for name in settings.must_agree or ()]
    names = dict.fromkeys([*_field_names(left, right, settings), *must_agree, *aliases])
    first, second = _read(left, list(names)), _read(right, list(names))
    texts = {name: first[name] + second[name] for name in names}
    repeating = [name for name in names if name in aliases or _is_category(texts[name])]
    # Something has to be left to search on.
    categories = {name: texts.pop(name) for name in repeating if len(repeating) < len(names)}
    spellings = {
        name: {normalised(s): normalised(v) for s, v in aliases.get(name, {}).items()}
        for name in names
    }
    for name, values in categories.items():
        for rows in (range(len(left)), range(len(left), len(values))):
            _reclaim(values, rows, {values[row] for row in rows} | set(spellings[name]), texts)
    for name, values in (categories | texts).items():
        values[:] = [spellings[name].get(value, value) for value in values]
    # The search for candidates can use the categories only once both tables spell them alike.
    sure = _surest(_search(texts, len(left), 2, jobs)) if categories else []
    for name, values in categories.items():
        if _unify(name, values, len(left), sure) and settings.must_agree is None:
            must_agree.append(name)
    log.info("Comparing %s. Must agree: %s.", listed(names), listed(must_agree) or "none")
    graded = texts | {name: cells for name, cells in categories.items() if name not in must_agree}
    whole = np.array(_joined(graded), object)
    propose = partial(_search, texts | categories, len(left), settings.candidates, jobs)
    return Records(_arrays(texts), _arrays(categories), must_agree, whole, propose)


def _joined(fields: Fields) -> list[str]:
    return [" ".join(filter(None, cells)) for cells in zip(*fields.values(), strict=True)]


def _search(fields: Fields, split: int, count: int, jobs: int | None) -> Pairs:
    texts = _joined(fields)
    pairs = candidates(texts[:split], texts[split:], count, jobs)
    return pairs._replace(right=pairs.right + split)


def _arrays(fields: Fields) -> dict[str, Array]:
    return {name: np.array(cells, object) for name, cells in fields.items()}


def _field_names(left: Table, right: Table, settings: MatchSettings) -> list[str]:
    shared = set(map(name_key, right.names)) - {
        name_key(left.find(settings.id)) if settings.id else "id"
    }
    names = list(map(left.find, settings.fields)) or [
        n for n in left.names if name_key(n) in shared
    ]
    if not names:
        raise InsultError(
            f"{left.source} and {right.source} have no column in common to compare. "
            "Give the columns that hold the same thing the same name."
        )
    return names


def _read(table: Table, names: list[str]) -> Fields:
    columns = [table.strings(name) for name in names]
    for row, cells in enumerate(zip(*columns, strict=True)):
        if sum(map(len, cells)) > MAX_RECORD_CHARACTERS:
            raise InsultError(
                f"The record at {table.locate(row)} is over {MAX_RECORD_CHARACTERS:,} characters. "
                "Shorten it, or choose shorter fields with --field."
            )
    return {name: list(map(normalised, cells)) for name, cells in zip(names, columns, strict=True)}


def _is_category(cells: list[str]) -> bool:
    values = set(cells) - {""}
    repeated = len(values) <= min(MOST_CATEGORIES, sum(map(bool, cells)) / ROWS_PER_CATEGORY)
    return repeated and all(value.count(" ") < CATEGORY_WORDS for value in values)


def _reclaim(values: list[str], rows: range, known: set[str], texts: Fields) -> None:
    """Fill each missing value with a known one that sits in the row's free text, and cut it out."""
    lengths = sorted({value.count(" ") + 1 for value in known if value}, reverse=True)
    for cells in texts.values():
        for row in (row for row in rows if not values[row]):
            words = cells[row].split()
            # Stray values tend to be appended, so take the last, and the longest that ends there.
            spans = ((e - n, e) for e in range(len(words), 0, -1) for n in lengths if n <= e)
            for begin, end in spans:
                if (value := " ".join(words[begin:end])) in known:
                    values[row], cells[row] = value, " ".join(words[:begin] + words[end:])
                    break


def _surest(pairs: Pairs) -> list[tuple[int, int]]:
    """The pairs that are very alike, and where neither row has another that is."""
    sure = pairs.scores >= SURE_COSINE
    left, right = pairs.left[sure], pairs.right[sure]
    alone = (np.bincount(left)[left] == 1) & (np.bincount(right)[right] == 1)
    return list(zip(left[alone].tolist(), right[alone].tolist(), strict=True))


def _unify(name: str, values: list[str], split: int, sure: list[tuple[int, int]]) -> bool:
    """Respell the right table's values as the left's, and say whether sure pairs then agree."""
    seen = Counter((values[a], values[b]) for a, b in sure if values[a] and values[b])
    totals = Counter(theirs for _, theirs in seen.elements())
    used = set(values[:split])
    spelling = {
        theirs: ours
        for (ours, theirs), count in seen.items()
        if theirs not in used and count >= max(LEAST_EVIDENCE, AGREEMENT * totals[theirs])
    }
    for theirs, ours in spelling.items():
        log.info("In %s, taking %s to mean %s.", *(listed([text]) for text in (name, theirs, ours)))
    values[split:] = [spelling.get(value, value) for value in values[split:]]
    agreeing = sum(n for (ours, theirs), n in seen.items() if spelling.get(theirs, theirs) == ours)
    return agreeing >= max(LEAST_EVIDENCE, AGREEMENT * seen.total())
