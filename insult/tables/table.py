"""Named columns of cells, and where each row came from."""

import json
import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import chain
from typing import Any, Self

from insult.core.errors import InsultError
from insult.tables.formulas import unguarded
from insult.tables.terminal import printable

# A list of cells, a NumPy array, or an Arrow array (which keeps a Parquet column's type).
Column = Any


@dataclass(frozen=True)
class Origin:
    """A run of rows from one file, with the line (or row) on which each starts."""

    file: str
    unit: str
    numbers: Sequence[int]


@dataclass(frozen=True)
class Table:
    """Cells are kept as they were read, so that they can be written out unchanged."""

    columns: dict[str, Column]
    origins: Sequence[Origin] = ()
    absent: Mapping[str, str] | None = None  # Column -> one of the joined files that lacks it.
    progress: float = 1.0  # The share of the input that has been read, up to the last row.

    @classmethod
    def of(cls, columns: Mapping[str, Column]) -> Self:
        if len({len(column) for column in columns.values()}) > 1:
            raise ValueError("A table's columns must be equally long.")
        return cls(dict(columns))

    @classmethod
    def joined(cls, chunks: Sequence["Table"]) -> Self:
        """One table from chunks that have the same columns."""
        columns = {
            name: list(chain.from_iterable(chunk.values(name) for chunk in chunks))
            for name in chunks[0].names
        }
        return cls(columns, [run for chunk in chunks for run in chunk.origins], chunks[0].absent)

    @property
    def names(self) -> list[str]:
        return list(self.columns)

    @property
    def source(self) -> str:
        """What to call the table in a message."""
        return self.origins[0].file if self.origins else "the table"

    def __len__(self) -> int:
        return len(next(iter(self.columns.values()), ()))

    def find(self, wanted: str | int) -> str:
        """The column with this name, ignoring case and spaces, or at this position from 1."""
        wanted = str(wanted)
        if wanted in self.columns:
            return wanted
        matches = [name for name in self.columns if name_key(name) == name_key(wanted)]
        if len(matches) == 1:
            return matches[0]
        if matches:
            raise InsultError(f"{listed([wanted])} could be {listed(matches)}. Spell it exactly.")
        if wanted.isdecimal() and 1 <= int(wanted) <= len(self.columns):
            return self.names[int(wanted) - 1]
        raise InsultError(
            f"There is no column {listed([wanted])} in {self.source}. "
            f"Its columns are {listed(self.names)}. Give a name, or a position counted from 1."
        )

    def values(self, name: str) -> list[Any]:
        """A column as Python objects."""
        column = self.columns[self.find(name)]
        if isinstance(column, list):
            return column
        return column.to_pylist() if hasattr(column, "to_pylist") else list(_unboxed(column))

    def strings(self, name: str) -> list[str]:
        """A column as text to work on: missing is "", and guards against formulas are off."""
        return unguarded(as_text(self.values(name)))

    def with_columns(self, columns: Mapping[str, Column]) -> Self:
        """Add columns at the end. One whose name is taken replaces the old column in place."""
        return replace(self, columns=self.of({**self.columns, **columns}).columns)

    def renamed(self, names: Mapping[str, str]) -> Self:
        return replace(self, columns={names.get(n, n): cells for n, cells in self.columns.items()})

    def cells_at(self, rows: Column, prefix: str = "") -> dict[str, list[Any]]:
        """The columns at these row numbers, with a prefix before each name."""
        chosen = list(_unboxed(rows))
        return {prefix + n: list(map(self.values(n).__getitem__, chosen)) for n in self.names}

    def locate(self, row: int) -> str:
        """Where to find a row (counted from 0), such as "comments.csv, line 12"."""
        remaining = row
        for origin in self.origins:
            if remaining < len(origin.numbers):
                return f"{origin.file}, {origin.unit} {origin.numbers[remaining]}"
            remaining -= len(origin.numbers)
        return f"row {row + 1}"


def name_key(name: str) -> str:
    """What is left of a column's name without its case, spaces and underscores."""
    return "".join(name.casefold().replace("_", " ").split())


def listed(names: Iterable[str], most: int = 40) -> str:
    """Names or values for a message."""
    shown = [f"'{printable(name[:60])}'" for name in names]
    return ", ".join(shown[:most]) + (f" and {len(shown) - most} more" if shown[most:] else "")


def text_of(value: Any) -> str:
    """A value from Python as text. None, and a data frame's marks for a missing one, are empty."""
    text = str(value)
    return "" if not isinstance(value, str) and text in ("None", "nan", "<NA>", "NaT") else text


def without_zero_fraction(text: str) -> str:
    """Spreadsheets and data frames turn the id 3 into 3.0 as soon as its column has a gap."""
    return text.partition(".")[0] if re.fullmatch(r"-?\d+\.0+", text) else text


def as_text(cells: list[Any]) -> list[str]:
    return [cell if type(cell) is str else _cell_text(cell) for cell in cells]


def _cell_text(cell: Any) -> str:
    if cell is None or cell != cell:
        return ""
    if isinstance(cell, bytes):
        return cell.decode(errors="backslashreplace")
    if isinstance(cell, bool | list | dict):
        return json.dumps(cell, ensure_ascii=False, default=str)
    return str(cell)


def _unboxed(column: Column) -> Iterable[Any]:
    if getattr(column, "dtype", None) == "float32":
        column = column.astype(str).astype(float)  # 0.1, not 0.10000000149011612.
    return column.tolist() if hasattr(column, "tolist") else column
