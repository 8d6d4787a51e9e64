"""Running the cleaner and the tokenizer over many rows, and numbering the distinct tokens."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from insult.core.arrays import Array, starts_of, take_runs
from insult.core.errors import InsultError
from insult.core.hashing import Strings, hash_finish
from insult.core.kernel import kernel
from insult.core.keytable import number_keys
from insult.text import characters as ch
from insult.text.cleaning import PADDING, clean_row
from insult.text.disguises import SPACED_ROWS, UNDISGUISED, undo
from insult.text.runs import SALTS
from insult.text.steps import DISGUISES, signed
from insult.text.tokenizer import BEGIN, END, LINK, MEANT, OPENS_SENTENCE, TOKEN_COLUMNS, split_row
from insult.text.trie import SEARCH_SHAPE, Known

MAX_TEXT_CHARACTERS = 2_000_000

# Larger batches are scanned in parts, so that the temporary arrays stay small.
_PART_CHARACTERS = 1 << 21

_PLACEHOLDERS = np.array([list(map(ord, word)) for word in ("<link>", "<user>")], np.uint32)
_ROW_MARGIN = _PLACEHOLDERS.size + 2  # the most that a row needs beyond an item for each character


class TextTooLongError(InsultError):
    """Row `row` of the batch, counting from 0, has more than MAX_TEXT_CHARACTERS."""

    def __init__(self, row: int, length: int) -> None:
        super().__init__(row, length)
        self.row = row
        self.length = length

    def __str__(self) -> str:
        return (
            f"A text has {self.length:,} characters, and the limit is {MAX_TEXT_CHARACTERS:,}. "
            "Split it, or check that the right column was read."
        )


class Scan(NamedTuple):
    """The first five are a Corpus's arrays; the others have an item for each distinct token."""

    row_starts: Array
    sentence_starts: Array
    token_words: Array
    begins: Array
    ends: Array
    written: Strings
    meant: Array  # int32: the lexicon entry that it disguises, or a negative number
    keys: Array  # uint64


def scan(texts: Sequence[str], switches: int, known: Known) -> Scan:
    lengths = list(map(len, texts))
    longest = max(lengths, default=0)
    if longest > MAX_TEXT_CHARACTERS:
        row = next(row for row, length in enumerate(lengths) if length > MAX_TEXT_CHARACTERS)
        raise TextTooLongError(row, lengths[row])
    sizes = np.array(lengths, np.int64)
    if sum(lengths) <= _PART_CHARACTERS:
        return _scan_part(texts, sizes, longest, switches, known)
    cuts = [0, *(np.flatnonzero(np.diff(sizes.cumsum() // _PART_CHARACTERS)) + 1), len(sizes)]
    texts = list(texts)
    return _join(
        [
            _compact(_scan_part(texts[first:stop], sizes[first:stop], longest, switches, known))
            for first, stop in zip(cuts, cuts[1:], strict=False)
        ]
    )


def _scan_part(
    texts: Sequence[str], sizes: Array, longest: int, switches: int, known: Known
) -> Scan:
    chars = np.array(["".join(texts)]).view(np.uint32)
    row_starts, width = np.empty(len(sizes) + 1, np.int64), longest + PADDING
    # A fraction of the room for the worst case, a new word at each character, is nearly always
    # enough. It is one block, which the allocator keeps for the next batch instead of unmapping.
    worst = len(chars) + len(sizes) + 2 * _ROW_MARGIN
    for room in (min(worst, 4096 + width + worst // 3), worst):
        block = np.empty(11 * room + 2 * width, np.int32)
        starts = block[: 4 * room].view(np.int64).reshape(2, room)
        keys = block[4 * room : -5 * room].view(np.uint64)
        numbers = block[-5 * room : -room].reshape(4, room)
        written = block[-room:].view(np.uint32)
        most_words = room if room == worst else room // 8
        slots = np.zeros(2 << most_words.bit_length(), np.uint32)
        sentences, tokens, words = _scan_rows(
            chars, sizes, width, switches, *ch.tables(), SALTS,
            known.trie, known.native, known.common, known.total,
            slots, row_starts, starts, numbers, written, keys,
        )  # fmt: skip
        if words >= 0:
            break
    return Scan(
        row_starts,
        starts[0, : sentences + 1],
        numbers[0, :tokens],
        numbers[1, :tokens],
        numbers[2, :tokens],
        Strings(written[: starts[1, words]], starts[1, : words + 1]),
        numbers[3, :words],
        keys[:words],
    )


@kernel
def _scan_rows(
    chars: Array,
    sizes: Array,
    width: int,
    switches: int,
    table: Array,
    names: Array,
    salts: Array,
    trie: Array,
    native: Array,
    common: int,
    total: int,
    slots: Array,
    row_starts: Array,
    starts: Array,
    numbers: Array,
    written: Array,
    keys: Array,
) -> tuple[int, int, int]:
    """Fill the last five arrays, and count (sentences, tokens, words).

    `slots` is a zeroed hash table of word numbers plus 1. If anything fills up, words is -1.
    """
    known = Known(trie, native, common, total)
    cleaned, search = np.empty((5, width), np.uint32), np.empty(SEARCH_SHAPE, np.int32)
    text, origin_begins, origin_ends = cleaned[0], cleaned[1], cleaned[2]
    kinds, runs = cleaned[3], cleaned[4]
    spaced = np.empty((SPACED_ROWS, width), np.int64)
    found, found_keys = np.empty((width, TOKEN_COLUMNS), np.int32), keys[len(keys) - width :]
    sentence_starts, word_starts = starts[0], starts[1]
    token_words, begins, ends, meanings = numbers[0], numbers[1], numbers[2], numbers[3]
    mask = np.uint64(len(slots) - 1)
    offset = sentences = tokens = words = used = word_starts[0] = 0
    for row in range(len(sizes)):
        raw = chars[offset : offset + sizes[row]]
        offset += sizes[row]
        if max(tokens, sentences, used) + len(raw) + _ROW_MARGIN > len(written):
            return 0, 0, -1
        size = clean_row(raw, switches, table, names, text, origin_begins, origin_ends)
        count = split_row(
            text, size, switches, table, names, salts, known,
            search, spaced, kinds, runs, found, found_keys,
        )  # fmt: skip
        row_starts[row], sentence_starts[sentences] = sentences, tokens
        sentences += 1
        found[0, OPENS_SENTENCE] = 0
        for place in range(count):
            key, begin, end = hash_finish(found_keys[place]), found[place, BEGIN], found[place, END]
            slot = (key >> np.uint64(32)) & mask
            while slots[slot] and keys[slots[slot] - np.uint64(1)] != key:
                slot = (slot + np.uint64(1)) & mask
            if not slots[slot]:
                if 2 * words >= len(slots):
                    return 0, 0, -1
                meant, is_odd = signed(found[place, MEANT]), False
                if meant < UNDISGUISED:
                    for position in range(_PLACEHOLDERS.shape[1]):
                        written[used + position] = _PLACEHOLDERS[LINK - meant, position]
                    used += _PLACEHOLDERS.shape[1]
                else:
                    previous = repeats = 0
                    for position in range(np.uint64(begin), np.uint64(end)):
                        char = written[np.uint64(used)] = text[position]
                        used += 1
                        # A quick test for a disguise, which plain words fail.
                        small = char | ch.TO_SMALL
                        previous, repeats = small, (repeats + 1) * (small == previous)
                        is_odd |= (small < ch.SMALL_A) | (small > ch.SMALL_Z) | (repeats > 1)
                        is_odd |= char == ch.CAPITAL_I
                if meant == UNDISGUISED and switches & DISGUISES and is_odd:
                    meant = undo(table, known, search, text, signed(begin), signed(end))
                keys[words], meanings[words], word_starts[words + 1] = key, meant, used
                slots[slot] = words = words + 1
            token = np.uint64(tokens)
            token_words[token] = slots[slot] - 1
            begins[token], ends[token] = (
                origin_begins[np.uint32(begin)],
                origin_ends[np.uint32(end - 1)],
            )
            sentence_starts[np.uint64(sentences)] = tokens
            sentences += found[place, OPENS_SENTENCE]
            tokens += 1
    row_starts[len(sizes)], sentence_starts[sentences] = sentences, tokens
    return sentences, tokens, words


def _compact(part: Scan) -> Scan:
    """A copy that lets go of the roomy block that `part` is a view of."""
    *spans, written, meant, keys = part
    copied = Strings(written.chars.copy(), written.starts.copy())
    return Scan._make([*map(np.copy, spans), copied, meant.copy(), keys.copy()])


def _join_starts(parts: list[Array]) -> Array:
    return starts_of(np.concatenate([np.diff(starts) for starts in parts]))


def _join(parts: list[Scan]) -> Scan:
    numbers, keys = number_keys(np.concatenate([part.keys for part in parts]))
    first = 0
    for part in parts:
        part.token_words[:] = numbers[first:][part.token_words]
        first += len(part.keys)
    chosen = np.empty(len(keys), np.int64)
    chosen[numbers] = np.arange(len(numbers))
    places, starts = take_runs(_join_starts([part.written.starts for part in parts]), chosen)
    return Scan(
        _join_starts([part.row_starts for part in parts]),
        _join_starts([part.sentence_starts for part in parts]),
        np.concatenate([part.token_words for part in parts]),
        np.concatenate([part.begins for part in parts]),
        np.concatenate([part.ends for part in parts]),
        Strings(np.concatenate([part.written.chars for part in parts])[places], starts),
        np.concatenate([part.meant for part in parts])[chosen],
        keys,
    )
