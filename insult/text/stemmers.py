"""Stemmers from PyStemmer and nltk, behind one call."""

import threading
from collections.abc import Callable

from insult.core.errors import InsultError
from insult.text.settings import NO_LANGUAGE, TextSettings

# Longer strings are not words, and some stemmers take quadratic time or recurse on them.
LONGEST_STEMMED = 48

_this_thread = threading.local()


def stem_lines(settings: TextSettings, lines: str) -> str:
    """Stem lower-case words, one a line. A stemmer holds state, so each thread keeps its own."""
    stemmers: dict[str, Callable[[str], str]] = vars(_this_thread)
    key = f"{settings.stemmer} {settings.language}"
    if key not in stemmers:
        stemmers[key] = _open_stemmer(settings.stemmer, settings.language)
    return stemmers[key](lines)


def stem_words(settings: TextSettings, words: list[str]) -> list[str]:
    short = [word for word in words if len(word) <= LONGEST_STEMMED]
    stems = iter(stem_lines(settings, "\n".join(short)).split("\n"))
    return [next(stems) if len(word) <= LONGEST_STEMMED else word for word in words]


def _open_stemmer(name: str, language: str) -> Callable[[str], str]:
    if name == "none" or language == NO_LANGUAGE:
        return str
    if name == "snowball":
        import Stemmer

        # No cache, since each distinct word arrives once; bytes, to convert all words in one go.
        stem_all = Stemmer.Stemmer(language, 0).stemWords
        return lambda lines: b"\n".join(stem_all(lines.encode().split(b"\n"))).decode()

    from nltk.stem import LancasterStemmer, PorterStemmer, SnowballStemmer

    if name == "nltk-porter":
        stemmer = PorterStemmer()
    elif name == "nltk-lancaster":
        stemmer = LancasterStemmer()
    elif language in SnowballStemmer.languages:
        stemmer = SnowballStemmer(language)
    else:
        raise InsultError(f"nltk has no stemmer for {language}. Set text.stemmer to 'snowball'.")
    return lambda lines: "\n".join(map(stemmer.stem, lines.split("\n")))
