"""A greedy left-to-right tagger: a word's own evidence, summed once, plus its context's."""

import numpy as np

from insult.core.arrays import Array
from insult.core.hashing import hash_span
from insult.core.kernel import inline, kernel
from insult.text.corpus import WORD_LAYERS, Words
from insult.text.syntax.classifier import Classifier, add_scores, best_class, copy_into

WORD_ATOMS = (
    *("word", "shape", "length"),
    *(f"suffix{size}" for size in (1, 2, 3, 4)),
    *(f"prefix{size}" for size in (1, 2, 3, 4)),
)
WORD, _SHAPE, _LENGTH, _SUFFIXES, _PREFIXES = 0, 1, 2, 3, 7
_WORD_ATOM_COUNT = len(WORD_ATOMS)

# A window of five tokens slides along the sentence: `tag-1` is the previous token's tag.
_FIELDS = ("word", "shape", "suffix", "tag")
_SEEN_SUFFIX, _SEEN_TAG, _WIDTH, _REACH = 2, 3, len(_FIELDS), 2
CONTEXT_ATOMS = tuple(field + place for place in ("-2", "-1", "", "1", "2") for field in _FIELDS)
WINDOW_SIZE = len(CONTEXT_ATOMS)

# A shape is these bits, above which a token's shape has those of its whole sentence.
_CAPITAL, _SMALL, _DIGIT, _OTHER, _INITIAL_CAPITAL, _CAPITALS, _SENTENCE = 1, 2, 4, 8, 16, 32, 64


def describe_words(words: Words) -> Array:
    """uint64[words, len(WORD_ATOMS)]."""
    hashes = words.hashes[WORD_LAYERS.index("word")]
    return _describe_words(*words.plain, *words.written, hashes, words.classes)


@kernel
def _describe_words(
    chars: Array,
    starts: Array,
    written: Array,
    written_starts: Array,
    hashes: Array,
    classes: Array,
) -> Array:
    atoms = np.empty((len(hashes), _WORD_ATOM_COUNT), np.uint64)
    for word in range(len(hashes)):
        begin, end = starts[word], starts[word + 1]
        first = written_starts[word]
        initial_capital = first < written_starts[word + 1] and 65 <= written[first] <= 90
        atoms[word, WORD] = hashes[word]
        atoms[word, _SHAPE] = (
            _CAPITAL * (classes[word, 0] > 0)
            + _SMALL * (classes[word, 1] > 0)
            + _DIGIT * (classes[word, 2] > 0)
            + _OTHER * (classes[word, 3] + classes[word, 4] > 0)
            + _INITIAL_CAPITAL * initial_capital
            + _CAPITALS * (classes[word, 0] > 1)
        )
        atoms[word, _LENGTH] = min(end - begin, 8)
        for size in range(4):
            atoms[word, _SUFFIXES + size] = hash_span(chars, max(begin, end - size - 1), end)
            atoms[word, _PREFIXES + size] = hash_span(chars, begin, min(end, begin + size + 1))
    return atoms


@inline
def sentence_casing(word_atoms: Array, token_words: Array, begin: int, end: int) -> np.uint64:
    """Whether a sentence has capitals and small letters. Case says little unless it has both."""
    shapes = np.uint64(0)
    for token in range(begin, end):
        shapes |= word_atoms[token_words[token], _SHAPE]
    return (shapes & np.uint64(_CAPITAL | _SMALL)) * np.uint64(_SENTENCE)


@inline
def fill_window(
    window: Array,
    word_atoms: Array,
    token_words: Array,
    tags: Array,
    casing: np.uint64,
    token: int,
    begin: int,
    end: int,
) -> None:
    """Set the `CONTEXT_ATOMS` of a token in the sentence `begin:end`. Outside it they are 0."""
    for place in range(2 * _REACH + 1):
        seen, at = token + place - _REACH, place * _WIDTH
        if begin <= seen < end:
            word = np.uint32(token_words[seen])
            window[at + WORD] = word_atoms[word, WORD]
            window[at + _SHAPE] = word_atoms[word, _SHAPE] + casing
            window[at + _SEEN_SUFFIX] = word_atoms[word, _SUFFIXES + 2]
            window[at + _SEEN_TAG] = tags[seen] + 1 if place < _REACH else 0
        else:
            for field in range(_WIDTH):
                window[at + field] = 0


@kernel
def tag(
    word_atoms: Array,
    token_words: Array,
    sentence_starts: Array,
    word_templates: Array,
    tagger: Classifier,
) -> Array:
    """uint8[tokens]. `word_templates` read `WORD_ATOMS` and share the tagger's weights."""
    templates, weights, bias = tagger
    word_scores = np.empty((len(word_atoms), len(bias)), np.int16)
    for word in range(len(word_atoms)):
        copy_into(word_scores[word], bias)
        add_scores(word_atoms[word], word_templates, weights, word_scores[word])

    tags = np.empty(len(token_words), np.uint8)
    window = np.empty(WINDOW_SIZE, np.uint64)
    scores = np.empty(len(bias), np.int16)
    for sentence in range(len(sentence_starts) - 1):
        begin, end = sentence_starts[sentence], sentence_starts[sentence + 1]
        casing = sentence_casing(word_atoms, token_words, begin, end)
        for token in range(begin, end):
            fill_window(window, word_atoms, token_words, tags, casing, token, begin, end)
            copy_into(scores, word_scores[token_words[token]])
            add_scores(window, templates, weights, scores)
            tags[token] = best_class(scores)
    return tags
