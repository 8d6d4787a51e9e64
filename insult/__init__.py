"""Stacked text classification, and a ready insult detector."""

from pkgutil import resolve_name
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from insult.core.errors import InsultError
    from insult.features.base import EXTRACTORS, StringExtractor
    from insult.stack.estimator import StackedClassifier
    from insult.stack.model import Model
    from insult.stack.model_file import load

__all__ = ["EXTRACTORS", "InsultError", "Model", "StackedClassifier", "StringExtractor", "load"]

# Imported on first use, so that `insult --help` waits for no numba and scoring for no scikit-learn.
_HOMES = {
    "EXTRACTORS": "insult.features.base",
    "InsultError": "insult.core.errors",
    "Model": "insult.stack.model",
    "StackedClassifier": "insult.stack.estimator",
    "StringExtractor": "insult.features.base",
    "load": "insult.stack.model_file",
}


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module 'insult' has no attribute {name!r}")
    return resolve_name(f"{_HOMES[name]}:{name}")
