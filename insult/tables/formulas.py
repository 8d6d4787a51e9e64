"""The apostrophe that stops a spreadsheet from running a CSV cell as a formula."""

import re

_FORMULA = re.compile(r"[\t\r]|\s*[=+\-@].", re.DOTALL)
_NUMBER = re.compile(r" *[+-][.,]?\d[\d.,]*([eE][+-]?\d+)?%? *")


def is_formula(cell: str) -> bool:
    return _FORMULA.match(cell) is not None and _NUMBER.fullmatch(cell) is None


def unguarded(cells: list[str]) -> list[str]:
    """Take off the guard, so that an output file scores as its input did."""
    return [cell[1:] if cell[:1] == "'" and is_formula(cell[1:]) else cell for cell in cells]
