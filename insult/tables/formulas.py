"""The apostrophe that stops a spreadsheet from running a CSV cell as a formula."""

import re

_FORMULA = re.compile(r"[\t\r]|\s*[=+\-@].", re.DOTALL)
_NUMBER = re.compile(r" *[+-]([$€£]?[.,]?\d[\d.,]*([eE][+-]?\d+)?%?|inf) *")


def is_formula(cell: str) -> bool:
    return _FORMULA.match(cell) is not None and _NUMBER.fullmatch(cell) is None


def guarded(cells: list[str]) -> tuple[list[str], int]:
    """The cells with an apostrophe before each formula, and how many those were."""
    suspects = {c for c in {cell[:1] for cell in cells} if c.isspace() or c in ("=", "+", "-", "@")}
    if not suspects:
        return cells, 0
    safe = [f"'{cell}" if cell[:1] in suspects and is_formula(cell) else cell for cell in cells]
    return safe, sum(map(str.__ne__, safe, cells))


def unguarded(cells: list[str]) -> list[str]:
    """Take the apostrophe off, so that an output file scores as its input did."""
    return [cell[1:] if cell[:1] == "'" and is_formula(cell[1:]) else cell for cell in cells]
