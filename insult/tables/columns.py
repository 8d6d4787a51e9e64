"""Choosing the text and label columns when the choice is obvious."""

import logging
import re
from collections.abc import Sequence

from insult.core.errors import InsultError
from insult.tables.table import Table, listed, name_key

_TEXT_NAMES = {
    *("text", "comment", "commenttext", "commentbody", "body", "message", "messagetext"),
    *("content", "tweet", "tweettext", "fulltext", "post", "review", "reviewtext", "sentence"),
    "comments",
}
_LABEL_NAMES = {"label", "labels", "class", "target", "y"}
_NOT_LABEL_WORDS = {
    *("id", "uuid", "index", "unnamed", "date", "time", "timestamp", "year", "month", "day"),
    *("created", "score", "probability", "count", "split", "fold", "usage", "dataset"),
    *("author", "user", "username", "name", "thread", "language", "lang", "source", "likes"),
}
_YES_OR_NO = {"0", "1", "0.0", "1.0", "true", "false", "yes", "no"}
_DATE = re.compile(r"\d{1,4}[-/.]\w{1,3}[-/.]\d{1,4}|\d{8}")
_SAMPLE_ROWS = 2000
_MOST_CLASSES = 50

log = logging.getLogger("insult")


def is_familiar_name(cell: str) -> bool:
    key = name_key(cell)
    return key in _TEXT_NAMES or key in _LABEL_NAMES or key == "id"


def text_column(table: Table, given: str | None = None, hint: str | None = None) -> str:
    """The column given, else the one named like `hint`, else the only one that could be it."""
    name = _obvious_text(table, hint) if given is None else table.find(given)
    if table.absent and name in table.absent:
        raise InsultError(
            f"{table.absent[name]} has no column {listed([name])}, which holds the text in the "
            "other files. Give the column one name in all of them, or take them one at a time."
        )
    if any(isinstance(cell, list | dict) for cell in table.values(name)[:_SAMPLE_ROWS]):
        raise InsultError(
            f"In {table.source}, {listed([name])} holds lists or objects, not text. Choose another "
            "column with --text, or save the comments as one array or as one object on each line."
        )
    return name


def _obvious_text(table: Table, hint: str | None) -> str:
    if len(table.names) == 1:
        return table.names[0]

    def sample(name: str) -> list[str]:
        return table.strings(name)[:_SAMPLE_ROWS]

    if hint and not re.fullmatch(r"column\d+", hint):
        hinted = [name for name in table.names if name_key(name) == name_key(hint)]
        if len(hinted) == 1 and not _is_numeric(sample(hinted[0])):
            return hinted[0]
    named = [name for name in table.names if name_key(name) in _TEXT_NAMES]
    # A column called "comments" or "post" may hold a count or an id.
    worded = [name for name in named if name_key(name) == "text" or not _is_numeric(sample(name))]
    if len(worded) == 1:
        return worded[0]
    prose = [name for name in table.names if _is_prose(sample(name))]
    candidates = [name for name in worded if name in prose] or prose or named
    if len(candidates) == 1:
        log.info("Taking the text from the column %s.", listed(candidates))
        return candidates[0]
    raise InsultError(
        f"Which column of {table.source} holds the text? "
        f"Choose with --text, among {listed(prose if prose[1:] else table.names)}."
    )


def _is_numeric(cells: list[str]) -> bool:
    return any(cells) and all(cell.isdecimal() for cell in cells if cell)


def _is_prose(cells: list[str]) -> bool:
    """Mostly different from each other, and of a few words each."""
    cells = [cell[:200] for cell in cells if cell.strip()]
    words = sum(word[0].isalpha() for cell in cells for word in cell.split())
    # Chinese and Japanese put no spaces between words.
    words += sum("\u3040" <= letter <= "\u9fff" for cell in cells for letter in cell) // 2
    return words > 2.2 * len(cells) and len(set(cells)) > min(len(cells) / 4, _MOST_CLASSES)


def label_columns(table: Table, given: Sequence[str], text: str) -> list[str]:
    """The columns given, else the one that is plainly the label."""
    if given:
        names = list(dict.fromkeys(map(table.find, given)))
        if text in names:
            raise InsultError(f"The column {listed([text])} can't be both the text and a label.")
        return names
    others = [name for name in table.names if name != text]
    classes = {name: {cell.strip().lower() for cell in table.strings(name)} for name in others}
    candidates = [name for name in others if _could_be_label(table, name, classes[name] - {""})]
    named = [name for name in others if name_key(name) in _LABEL_NAMES]
    binary = [name for name in candidates if classes[name] - {""} <= _YES_OR_NO]
    if len(named) == 1:
        return named
    for obvious in (binary, candidates):
        if len(obvious) == 1 and not named:
            log.info("Taking the label from the column %s.", listed(obvious))
            return obvious
    if not others:
        raise InsultError(f"{table.source} has only text. Add a column of labels.")
    raise InsultError(
        f"Which column of {table.source} holds the label? "
        f"Choose with --label, among {listed(candidates or others)}."
    )


def _could_be_label(table: Table, name: str, classes: set[str]) -> bool:
    """Few values, which repeat, and nothing to mark it as an id, a date or a model's output."""
    words = {word.lower() for word in re.findall(r"[A-Z]?[a-z]+|[A-Z]+", name)}
    stem, _, ending = name.rpartition("_")
    if words & _NOT_LABEL_WORDS or ending == "predicted" or f"{stem}_score" in table.columns:
        return False
    if not classes or classes <= _YES_OR_NO:
        return bool(classes)
    if any(_DATE.match(value) or re.fullmatch(r"-?\d*[.,]\d*[1-9]\d*", value) for value in classes):
        return False
    return 1 < len(classes) <= min(_MOST_CLASSES, len(table) / 2)
