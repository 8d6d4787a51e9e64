"""The `text:` keys of a config."""

from dataclasses import dataclass
from typing import Literal

from insult.core.errors import InsultError
from insult.core.options import check_range

NO_LANGUAGE = "none"

# The languages that Snowball has a stemmer for, by their ISO 639-1 codes.
LANGUAGES = {
    "ar": "arabic", "hy": "armenian", "eu": "basque", "ca": "catalan", "da": "danish",
    "nl": "dutch", "en": "english", "eo": "esperanto", "et": "estonian", "fi": "finnish",
    "fr": "french", "de": "german", "el": "greek", "hi": "hindi", "hu": "hungarian",
    "id": "indonesian", "ga": "irish", "it": "italian", "lt": "lithuanian", "ne": "nepali",
    "no": "norwegian", "pt": "portuguese", "ro": "romanian", "ru": "russian", "sr": "serbian",
    "es": "spanish", "sv": "swedish", "ta": "tamil", "tr": "turkish", "yi": "yiddish",
    "cs": "czech", "fa": "persian", "pl": "polish", "st": "sesotho",
}  # fmt: skip


@dataclass(frozen=True)
class TextSettings:
    language: str = "english"
    stemmer: Literal["snowball", "nltk-snowball", "nltk-porter", "nltk-lancaster", "none"] = (
        "snowball"
    )
    escapes: bool = True
    entities: bool = True
    tags: bool = True
    links: bool = True
    mentions: bool = True
    disguises: bool = True
    longest_sentence: int | None = None  # in tokens; a longer one is cut into parts of half that
    syntax: Literal["builtin", "spacy", "stanza"] = "builtin"
    syntax_model: str | None = None

    def __post_init__(self) -> None:
        if self.longest_sentence is not None:
            check_range("longest_sentence", self.longest_sentence, 8)
        name = str(self.language).strip().lower()
        name = LANGUAGES.get(name, name)
        if name != NO_LANGUAGE and name not in LANGUAGES.values():
            raise InsultError(
                f"There is no stemmer for the language {self.language!r}. Choose from: "
                f"{', '.join(sorted(LANGUAGES.values()))}. For any other language, or a mixture, "
                f"use {NO_LANGUAGE!r}, which keeps words whole."
            )
        object.__setattr__(self, "language", name)
        if self.stemmer in ("nltk-porter", "nltk-lancaster") and name != "english":
            raise InsultError(
                f"The stemmer {self.stemmer!r} is for English only, and the language is {name!r}. "
                "Set text.stemmer to 'snowball'."
            )
