"""The one error that users are meant to see."""

import importlib
from types import ModuleType


class InsultError(ValueError):
    """Bad input. The message gives the cause and the fix; commands print it and exit 2."""


def import_extra(module: str, extra: str) -> ModuleType:
    """Import an optional library, or say which extra provides it."""
    try:
        return importlib.import_module(module)
    except ImportError as error:
        raise InsultError(
            f"This needs {module}, which could not be imported ({error}). "
            f"In the project's folder, run: pip install '.[{extra}]'"
        ) from error
