"""Finding the row that names the columns, among a file's first rows."""

import re
from collections import Counter
from collections.abc import Sequence

from insult.tables.columns import is_familiar_name
from insult.tables.source import InputFile
from insult.tables.table import listed

Row = Sequence[str]

_MOST_TITLE_ROWS = 10
_NUMBER = re.compile(r"[+-]?\d+([.,]\d+)?")


def filled(row: Row) -> int:
    return sum(1 for cell in row if cell.strip())


def could_be_names(row: Row) -> bool:
    return all(len(cell) <= 40 and not _NUMBER.fullmatch(cell) for cell in row)


def count_title_rows(rows: Sequence[Row]) -> int:
    """How many rows stand above the table: sparse rows, followed by a full row of names."""
    width = Counter(map(len, rows)).most_common(1)[0][0]
    for index, row in enumerate(rows[: _MOST_TITLE_ROWS + 1]):
        if any(map(is_familiar_name, row)):
            if filled(row) > 1:
                return 0 if any(map(_NUMBER.fullmatch, row)) else index
            if not _names_follow(rows[index:]):
                break
        elif filled(row) >= max(width, 2):
            is_header = could_be_names(row) and is_terse(row) and len(row) == width
            return index if is_header and not _is_data(row, rows[index + 1 :]) else 0
        elif filled(row) > 2:
            break
    return 0


def _names_follow(rows: Sequence[Row]) -> bool:
    """Tells the title "Comments" from the header of a single column."""
    return any(filled(r) > 1 and any(map(is_familiar_name, r)) for r in rows[1:_MOST_TITLE_ROWS])


def is_terse(row: Row) -> bool:
    """Prose has a space after its commas, and more words between them."""
    return all(is_familiar_name(cell) or cell[:1] != " " and cell.count(" ") < 3 for cell in row)


def _is_data(first: Row, rest: Sequence[Row]) -> bool:
    """A row is data when it is like the rows under it, as names never are."""
    if any(map(is_familiar_name, first)):
        return False
    columns = [
        (cell, [row[index] for row in rest if index < len(row) and row != first])
        for index, cell in enumerate(first)
        if cell.strip()
    ]
    over_numbers = [cell for cell, below in columns if all(map(_NUMBER.fullmatch, below))]
    if rest and not all(map(_NUMBER.fullmatch, over_numbers)):
        return False
    return (
        any(map(_NUMBER.fullmatch, over_numbers))
        or any(cell in below for cell, below in columns)
        or (len(first) <= 3 and any(len(cell.split()) > 8 for cell in first))
        or (len(first) == 1 and _is_sentence(first[0]))
    )


def _is_sentence(cell: str) -> bool:
    """A question is not counted, since forms head their columns with them."""
    return cell.rstrip().endswith((".", "!")) or (len(cell.split()) > 3 and "?" not in cell)


def find_header(file: InputFile, rows: Sequence[Row], header: bool | None) -> tuple[list[str], int]:
    """The columns' names, and how many of these non-blank rows come before the data."""
    if not rows:
        return [], 0
    titles = 0 if header is False else count_title_rows(rows)
    if header is None and not titles and _is_data(rows[0], rows[1:]):
        file.note("the first row looks like data, not names (--header says otherwise)")
        header = False
    if header is False:
        return [f"column{index + 1}" for index in range(len(rows[0]))], 0
    if titles:
        file.note(f"skipped {titles} title row(s) above the header")
    elif header is None and len(rows[0]) == 1 and not is_familiar_name(rows[0][0]):
        file.note(f"{listed(rows[0])} is taken as the column's name (--no-header says otherwise)")
    return distinct_names(file, rows[titles]), titles + 1


def distinct_names(file: InputFile, header: Row) -> list[str]:
    names: dict[str, None] = {}
    for position, written in enumerate(header, 1):
        name = written
        while name in names:
            name = f"{name or 'column'}_{position}"
        if written and name != written:
            file.note(f"column {position} repeats a name, and is called {name!r}")
        names[name] = None
    return list(names)
