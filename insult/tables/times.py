"""A column of dates, however they are spelt, as seconds that can be put in order."""

import math
import re
from contextlib import suppress
from datetime import UTC, datetime

import numpy as np

from insult.core.arrays import Array
from insult.core.errors import InsultError
from insult.tables.table import Table

MISSING = ("", "na", "n/a", "nan", "nat", "null", "none")
_DAY_AND_MONTH = re.compile(r"(\d{1,2})[./-](\d{1,2})[./-]\d{2,4}\b")


def in_utc(time: datetime) -> datetime:
    """A time with no zone is taken as UTC, so that results don't depend on the machine."""
    return time.astimezone(UTC) if time.tzinfo else time.replace(tzinfo=UTC)


def standard_time(text: str) -> datetime:
    """ISO 8601, with or without its separators, or Unix seconds. Anything else is a ValueError."""
    if re.fullmatch(r"\d{9,10}(\.\d+)?", text):
        return datetime.fromtimestamp(float(text), UTC)
    if re.fullmatch(r"\d{14}Z?", text):
        text = f"{text[:8]}T{text[8:]}"
    elif re.match(r"\d{9}", text):  # fromisoformat would take the ninth digit for a separator
        raise ValueError(text)
    return in_utc(datetime.fromisoformat(text))


def _day_comes_first(cells: set[str], column: str) -> bool:
    matches = list(filter(None, map(_DAY_AND_MONTH.match, sorted(cells))))
    day_first, month_first = (any(int(match[n]) > 12 for match in matches) for n in (1, 2))
    if matches and day_first == month_first:
        raise InsultError(
            f"Column {column!r} has dates such as {matches[0].string[:40]!r}, and nothing settles "
            "whether the day or the month comes first. Write them as 2024-12-31."
        )
    return day_first


def _seconds(cell: str, day_first: bool) -> float:
    from dateutil.parser import parse

    with suppress(ValueError):
        return standard_time(cell).timestamp()
    day_first = day_first and bool(_DAY_AND_MONTH.match(cell))
    time = parse(cell, default=datetime(1, 1, 1), dayfirst=day_first)
    if time.year == 1:
        raise ValueError("no year")
    return in_utc(time).timestamp()


def parse_times(table: Table, column: str) -> Array:
    """float64[rows], NaN where missing. A column of plain numbers is taken as it stands."""
    cells = [cell.strip() for cell in table.strings(column)]
    distinct = {cell for cell in cells if cell.lower() not in MISSING}
    with suppress(ValueError):
        return np.array([float(cell) if cell in distinct else math.nan for cell in cells])
    day_first = _day_comes_first(distinct, column)
    seconds: dict[str, float] = {}
    for row, cell in enumerate(cells):
        try:
            if cell in distinct and cell not in seconds:
                seconds[cell] = _seconds(cell, day_first)
        except (ValueError, ArithmeticError):
            raise InsultError(
                f"{table.locate(row)}: {cell[:40]!r} in column {column!r} is not a date. "
                "Write it as 2024-12-31 or 2024-12-31 18:30."
            ) from None
    return np.array([seconds.get(cell, math.nan) for cell in cells])
