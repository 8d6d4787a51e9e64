"""Perspective's names for a model's labels, and the languages that it is served for."""

import re
from collections.abc import Sequence

from insult.core.errors import InsultError
from insult.stack.model import Model
from insult.text.settings import LANGUAGES

TOXICITY = "TOXICITY"


def attributes_of(model: Model, mappings: Sequence[str]) -> dict[str, str]:
    """Each attribute's label: first those given as NAME=LABEL, then the model's own."""
    attributes: dict[str, str] = {}
    for mapping in mappings:
        name, _, label = (part.strip() for part in mapping.partition("="))
        if not name or not label:
            raise InsultError(f"--attribute takes NAME=LABEL, as in TOXICITY=removed: {mapping!r}.")
        if name.upper() in attributes:
            raise InsultError(f"--attribute names {name.upper()} twice. Give it one label.")
        attributes[name.upper()] = model.labels[model.target(label)]
    for label in model.labels:
        renamed = label == "toxic" and "toxicity" not in model.labels
        if not renamed or attributes.setdefault(TOXICITY, label) != label:
            attributes.setdefault(label.upper(), label)
    return attributes


def primary_language(tag: str) -> str:
    """ "en" for "en-GB"."""
    return tag.strip().lower().replace("_", "-").partition("-")[0]


def languages_of(model: Model, given: Sequence[str]) -> list[str]:
    """ISO 639 codes; none for a model that has no one language."""
    codes = list(dict.fromkeys(map(primary_language, given)))
    for code in codes:
        if not re.fullmatch("[a-z]{2,3}", code):
            raise InsultError(f"--language takes a code such as en or de, not {code!r}.")
    return codes or [code for code, name in LANGUAGES.items() if name == model.config.text.language]
