"""Figures as text: numbers, aligned tables and JSON."""

import json
import math
from collections.abc import Iterable, Sequence
from typing import Any

from insult.tables.terminal import printable

UNDEFINED = "-"
MAX_CELL = 70


def number(value: float | None, spec: str = ".3f") -> str:
    """A number by a format spec, with no minus on a zero, or a dash if it is undefined."""
    if value is None or math.isnan(value):
        return UNDEFINED
    return format(value, spec.replace(".", "z."))


def between(interval: Sequence[float], spec: str = ".3f") -> str:
    low, high = interval
    return UNDEFINED if math.isnan(low) else f"{number(low, spec)} to {number(high, spec)}"


def shortened(text: str, most: int) -> str:
    return text if len(text) <= most else text[: most - 1] + "…"


def aligned(rows: Iterable[Sequence[Any]], left: Sequence[int] = (0,)) -> list[str]:
    """An indented line for each row. Columns are flush right, but for those listed in `left`."""
    cells = [[shortened(printable(str(cell)), MAX_CELL) for cell in row] for row in rows]
    widths = [max(map(len, column)) for column in zip(*cells, strict=True)]
    specs = [f"{'<' if place in left else '>'}{width or ''}" for place, width in enumerate(widths)]
    return [("  " + "  ".join(map(format, row, specs))).rstrip() for row in cells]


def as_json(data: Any) -> str:
    """Strict JSON, in which an undefined figure is null."""
    return json.dumps(json.loads(json.dumps(data), parse_constant=lambda name: None), indent=2)
