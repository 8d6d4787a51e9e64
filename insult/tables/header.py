"""Finding the row that names the columns, among a file's first rows."""

import re
from collections import Counter
from collections.abc import Sequence

from insult.tables.columns import is_familiar_name
from insult.tables.source import InputFile

Row = Sequence[str]

_MOST_TITLE_ROWS = 10
_NUMBER = re.compile(r"[+-]?\d+([.,]\d+)?")


def filled(row: Row) -> int:
    return sum(1 for cell in row if cell.strip())


def could_be_names(row: Row) -> bool:
    return all(len(cell) <= 40 and not _NUMBER.fullmatch(cell) for cell in row)


def count_title_rows(rows: Sequence[Row]) -> int:
    """How many rows stand above the table: short rows, followed by a full row of names."""
    width = Counter(map(len, rows)).most_common(1)[0][0]
    for index, row in enumerate(rows[: _MOST_TITLE_ROWS + 1]):
        familiar = any(map(is_familiar_name, row))
        if filled(row) > 1 and len(row) >= width - 1 and (familiar or filled(row) >= width):
            return index if familiar or could_be_names(row) else 0
        if familiar and index == 0 or filled(row) > 2:
            break
    return 0


def _is_data(first: Row, rest: Sequence[Row]) -> bool:
    """A row is data when it is like the rows under it, as names never are."""
    if any(map(is_familiar_name, first)):
        return False
    for index, cell in enumerate(first):
        below = [row[index] for row in rest if index < len(row) and row != first]
        if cell.strip() and cell in below:
            return True
        if _NUMBER.fullmatch(cell) and all(map(_NUMBER.fullmatch, below)):
            return True
    return len(first) <= 3 and any(len(cell.split()) > 8 for cell in first)


def find_header(file: InputFile, rows: Sequence[Row], header: bool | None) -> tuple[list[str], int]:
    """The columns' names, and how many of these non-blank rows come before the data."""
    titles = 0 if header is False else count_title_rows(rows)
    if header is None and not titles and _is_data(rows[0], rows[1:]):
        file.note("the first row looks like data, not names (--header says otherwise)")
        header = False
    if header is False:
        return [f"column{index + 1}" for index in range(len(rows[0]))], 0
    if titles:
        file.note(f"skipped {titles} title row(s) above the header")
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
