"""Stemmers from PyStemmer and nltk, behind one call."""

import threading
from collections.abc import Callable

from insult.core.errors import InsultError
from insult.text.settings import NO_LANGUAGE, TextSettings

Stemmer = Callable[[list[str]], list[str]]

# Longer strings are not words, and some stemmers take quadratic time or recurse on them.
LONGEST_STEMMED = 48

_this_thread = threading.local()


def stem(settings: TextSettings, words: list[str]) -> list[str]:
    """The stem of each lower-case word. A stemmer holds state, so each thread keeps its own."""
    stemmers, key = vars(_this_thread), f"{settings.stemmer} {settings.language}"
    if key not in stemmers:
        stemmers[key] = _open_stemmer(settings.stemmer, settings.language)
    if max(map(len, words), default=0) <= LONGEST_STEMMED:
        return stemmers[key](words)
    stems = iter(stemmers[key]([word for word in words if len(word) <= LONGEST_STEMMED]))
    return [next(stems) if len(word) <= LONGEST_STEMMED else word for word in words]


def _open_stemmer(name: str, language: str) -> Stemmer:
    if name == "none" or language == NO_LANGUAGE:
        return list
    if name == "snowball":
        import Stemmer as snowball

        # No cache: each distinct word arrives once.
        return snowball.Stemmer(language, 0).stemWords

    from nltk.stem import LancasterStemmer, PorterStemmer, SnowballStemmer

    if name == "nltk-porter":
        stemmer = PorterStemmer()
    elif name == "nltk-lancaster":
        stemmer = LancasterStemmer()
    elif language in SnowballStemmer.languages:
        stemmer = SnowballStemmer(language)
    else:
        raise InsultError(f"nltk has no stemmer for {language}. Set text.stemmer to 'snowball'.")
    return lambda words: [stemmer.stem(word) for word in words]
