"""The work done once for each distinct token: lower case, stem, shape and character classes."""

from itertools import groupby

import numpy as np

from insult.core.arrays import Array
from insult.core.hashing import HASH_START, Strings, hash_finish, hash_span, hash_step
from insult.core.kernel import kernel
from insult.core.keytable import slot_of
from insult.text import characters as ch
from insult.text.characters import lower
from insult.text.corpus import CHARACTER_CLASSES, WORD_LAYERS, Words
from insult.text.lexicon import Lexicon
from insult.text.settings import TextSettings
from insult.text.stemmers import LONGEST_STEMMED, stem_lines, stemmed_endings

_WRITTEN, _WORD, _STEM, _SHAPE = map(WORD_LAYERS.index, ("written", "word", "stem", "shape"))
_SHAPE_RUN = 2
_UNSTEMMED = 0  # no hash has this value

# By kind of character: its mark in a shape (0: the character itself), and its CHARACTER_CLASSES.
_MARKS, _CLASSES = np.zeros(ch.KIND_BITS + 1, np.uint32), np.full(ch.KIND_BITS + 1, 4, np.uint32)
_MARKS[[ch.CAPITAL, ch.SMALL, ch.MARK, ch.IDEOGRAPH, ch.DIGIT]] = list(map(ord, "Xxxxd"))
_CLASSES[[ch.CAPITAL, ch.SMALL, ch.IDEOGRAPH, ch.DIGIT]] = 0, 1, 1, 2
_EMPHASIS_CLASS = CHARACTER_CLASSES.index("!?")


def describe(settings: TextSettings, lexicon: Lexicon, written: Strings, meant: Array) -> Words:
    """The Words for distinct tokens, given the lexicon entry that each disguises, if any."""
    count, size = len(meant), len(written.chars)
    # No disguise is shorter than its word, so the plain spellings fit.
    plain, starts = np.empty(size, np.uint32), np.empty(count + 1, np.int64)
    hashes = np.empty((len(WORD_LAYERS), count), np.uint64)
    classes = np.zeros((count, len(CHARACTER_CLASSES)), np.float32)
    unknown = np.empty(size + count, np.uint32)
    endings = stemmed_endings(settings.stemmer, settings.language)
    used, pending = _describe(
        *written, meant, ch.tables()[0], *lexicon.words, *lexicon.index, lexicon.stems,
        endings, plain, starts, hashes, classes, unknown,
    )  # fmt: skip
    if pending:
        stems = stem_lines(settings, str(unknown[:pending].data, "utf-32-le"))
        _fill_stems(np.frombuffer(bytearray(stems, "utf-32-le"), np.uint32), hashes)
    return Words(written, Strings(plain[:used], starts), hashes, classes)


def spell_shapes(written: Strings) -> list[str]:
    """X for a capital, x for another letter, d for a digit; no mark more than twice running."""
    marks = _MARKS[ch.tables()[0][written.chars] & ch.KIND_BITS]
    return [
        "".join(mark * min(len(list(run)), _SHAPE_RUN) for mark, run in groupby(shape))
        for shape in Strings(np.where(marks, marks, written.chars), written.starts).tolist()
    ]


@kernel
def _describe(
    chars: Array,
    starts: Array,
    meant: Array,
    table: Array,
    known_chars: Array,
    known_starts: Array,
    slots: Array,
    entries: Array,
    known_stems: Array,
    endings: Array,
    plain: Array,
    plain_starts: Array,
    hashes: Array,
    classes: Array,
    unknown: Array,
) -> tuple[int, int]:
    """Fill the last five arrays; `unknown` gets a line for each word whose stem is still needed.

    Returns how much of `plain` and of `unknown` was used.
    """
    used = pending = plain_starts[0] = 0
    for word in range(len(meant)):
        written_state = plain_state = shape_state = HASH_START
        begin, previous, run = used, np.uint32(ch.LINE_FEED), 0
        for position in range(np.uint64(starts[word]), np.uint64(starts[word + 1])):
            char = chars[position]
            kind, letter = np.uint32(table[char] & ch.KIND_BITS), np.uint32(lower(table, char))
            written_state, plain_state = (
                hash_step(written_state, char),
                hash_step(plain_state, letter),
            )
            plain[np.uint64(used)] = letter
            used += 1
            mark = _MARKS[kind] if _MARKS[kind] else char
            run, previous = run * (mark == previous) + 1, mark
            shape_state = hash_step(shape_state, mark) if run <= _SHAPE_RUN else shape_state
            is_emphasis = (char == ch.EXCLAMATION) | (char == ch.QUESTION)
            classes[word, _EMPHASIS_CLASS if is_emphasis else _CLASSES[kind]] += np.float32(1)
        key, entry = hash_finish(plain_state), meant[word]
        if entry >= 0:
            used = begin
            for place in range(known_starts[entry], known_starts[entry + 1]):
                plain[used] = known_chars[place]
                used += 1
            key = hash_span(plain, begin, used)
        hashes[_WRITTEN, word], hashes[_WORD, word] = hash_finish(written_state), key
        hashes[_SHAPE, word], plain_starts[word + 1] = hash_finish(shape_state), used

    # A loop of its own lets the processor overlap the look-ups.
    for word in range(len(meant)):
        key, begin, end = hashes[_WORD, word], plain_starts[word], plain_starts[word + 1]
        entry = entries[slot_of(slots, key)]
        if entry >= 0:
            hashes[_STEM, word] = known_stems[entry]
        elif not 0 < end - begin <= LONGEST_STEMMED or not (
            endings[min(plain[end - 2], 127) * (end - begin > 1), min(plain[end - 1], 127)]
            or plain[begin] == ch.APOSTROPHE
        ):
            hashes[_STEM, word] = key
        else:
            hashes[_STEM, word] = _UNSTEMMED
            for place in range(begin, end):
                unknown[pending] = plain[place]
                pending += 1
            unknown[pending] = ch.LINE_FEED
            pending += 1
    return used, pending


@kernel
def _fill_stems(lines: Array, hashes: Array) -> None:
    """Give each word that lacks a stem the hash of the next line."""
    position = 0
    for word in range(hashes.shape[1]):
        if hashes[_STEM, word] == _UNSTEMMED:
            state = HASH_START
            while position < len(lines) and lines[position] != ch.LINE_FEED:
                state = hash_step(state, lines[position])
                position += 1
            hashes[_STEM, word] = hash_finish(state)
            position += 1
