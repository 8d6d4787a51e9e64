"""Stemmers from PyStemmer and nltk, behind one call."""

import threading
from collections.abc import Callable
from functools import cache

import numpy as np

from insult.core.arrays import Array
from insult.core.errors import InsultError
from insult.text.settings import NO_LANGUAGE, TextSettings

# Longer strings are not words, and some stemmers take quadratic time or recurse on them.
LONGEST_STEMMED = 48

# Snowball's English stemmer leaves a word alone unless it ends in one of these or starts with "'".
_ENGLISH_ENDINGS = "e i s y ' ed ng al ul ll er or on sm ic nt st".split()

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


@cache
def stemmed_endings(stemmer: str, language: str) -> Array:
    """bool[128, 128]: whether the stemmer may change a word that ends in these two characters.

    Characters beyond ASCII count as 127, and the one before a word's first as 0.
    """
    is_english = (stemmer, language) == ("snowball", "english")
    endings = np.full((128, 128), not (is_english or stemmer == "none" or language == NO_LANGUAGE))
    for ending in _ENGLISH_ENDINGS if is_english else ():
        endings[ord(ending[0]) if len(ending) == 2 else slice(None), ord(ending[-1])] = True
    return endings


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
