"""Writing an estimated language model in the ARPA text format."""

import re
from collections.abc import Iterator, Sequence
from pathlib import Path

import numpy as np

from insult.core.files import replacing
from insult.core.hashing import hash_strings
from insult.models.kneser_ney import HIGHEST, LOWER, Estimate
from insult.models.ngrams import BEGIN, END
from insult.text.corpus import Corpus

_NEVER = -99  # The format's log-probability for <s>, which is not predicted.
_MARKS = {int(BEGIN): "<s>", int(END): "</s>"}
_UNWRITABLE = re.compile(
    r"[\s\x00-\x1f\x7f-\x9f\ud800-\udfff]|^<(?=(?:/?s|unk|UNK)>$)|%(?=[0-9A-Z]{4})"
)


def arpa_word(word: str) -> str:
    """A word as a field of its own: spaces, controls and the < of a reserved word become %XXXX."""
    return _UNWRITABLE.sub(lambda found: f"%{ord(found[0]):04X}", word) or "%EMPTY"


def unigram_words(model: Sequence[Estimate], corpus: Corpus, layer: str) -> list[str]:
    """The readable word behind each of a model's unigram keys, from the corpus that it counted."""
    strings, _ = corpus.spell(layer)
    spelling = dict(zip(hash_strings(strings).tolist(), strings, strict=True))
    return [arpa_word(spelling.get(key, "")) for key in model[1].keys.tolist()]


def write_arpa(
    path: Path, model: Sequence[Estimate], side: int, order: int, words: Sequence[str]
) -> None:
    """Write one class's model of one order. `words` names the unigrams, marks aside."""
    with replacing(path) as partial, partial.open("w", encoding="utf-8", newline="\n") as file:
        file.writelines(arpa_lines(model, side, order, words))


def arpa_lines(
    model: Sequence[Estimate], side: int, order: int, words: Sequence[str]
) -> Iterator[str]:
    """The lines of the file. Both classes list the same n-grams."""
    yield "\\data\\\n"
    for length in range(1, order + 1):
        yield f"ngram {length}={len(model[length].keys) + (length == 1)}\n"

    keys = model[1].keys.tolist()
    names = [_MARKS.get(key, word) for key, word in zip(keys, words, strict=True)]
    phrases = last_words = np.array(names, object)
    for length in range(1, order + 1):
        level = model[length]
        role = HIGHEST if length == order else LOWER
        probabilities = level.log_probabilities[role, side] / np.log(10)
        yield f"\n\\{length}-grams:\n"
        if length == 1:
            probabilities[level.keys == BEGIN] = _NEVER
            unknown = (model[0].log_probabilities + model[0].log_backoffs)[LOWER, side, 0]
            yield f"{unknown / np.log(10):.8f}\t<unk>\t0\n"
        else:
            last_words = last_words[level.suffixes]
            phrases = phrases[level.prefixes] + " " + last_words
        if length == order:
            yield from map("{:.8f}\t{}\n".format, probabilities.tolist(), phrases)
        else:
            role_above = HIGHEST if length + 1 == order else LOWER
            backoffs = (level.log_backoffs[role_above, side] / np.log(10)).tolist()
            yield from map("{:.8f}\t{}\t{:.8f}\n".format, probabilities.tolist(), phrases, backoffs)
    yield "\n\\end\\\n"
