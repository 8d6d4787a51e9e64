"""The apostrophe that stops a spreadsheet from running a CSV cell as a formula."""

import operator
import re

_FORMULA = re.compile(r"[\t\r]|\s*[=+\-@].", re.DOTALL)
_NUMBER = re.compile(r" *[+-]([$€£]?[.,]?\d[\d.,]*([eE][+-]?\d+)?%?|inf) *")


def is_formula(cell: str) -> bool:
    return _FORMULA.match(cell) is not None and _NUMBER.fullmatch(cell) is None


def guarded(cells: list[str]) -> tuple[list[str], int]:
    """The cells with an apostrophe before each formula, and how many those were."""
    # Most cells start with a letter or a digit, which is quicker to see than a pattern.
    safe = [cell if cell[:1].isalnum() or not is_formula(cell) else f"'{cell}" for cell in cells]
    return safe, sum(map(operator.is_not, safe, cells))


def unguarded(cells: list[str]) -> list[str]:
    """Take the apostrophe off, so that an output file scores as its input did."""
    return [cell[1:] if cell[:1] == "'" and is_formula(cell[1:]) else cell for cell in cells]
