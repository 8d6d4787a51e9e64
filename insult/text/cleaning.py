"""Undoing escapes, entities and tags, and dropping invisible characters, one row at a time.

Each reader below takes the place of its opening character and returns (the character meant, where
it ends), or an end of 0 if what is there is only text.
"""

import numpy as np

from insult.core.arrays import Array
from insult.text import characters as ch
from insult.text.characters import named
from insult.text.steps import ENTITIES, ESCAPES, TAGS, signed, step

PADDING = 8  # blanks after a cleaned row, so that the tokenizer can look ahead unchecked
_NOTHING = 0  # NUL, which is invisible and so dropped
_REPLACEMENT = 0xFFFD


@step
def _at(raw: Array, position: int) -> int:
    return signed(raw[position]) if position < len(raw) else 0


@step
def _is_alphanumeric(char: int) -> bool:
    return (ch.SMALL_A <= char | ch.TO_SMALL <= ch.SMALL_Z) or (ch.ZERO <= char <= ch.NINE)


@step
def _number(raw: Array, begin: int, most_digits: int, base: int) -> tuple[int, int]:
    """(the number written from `begin` on, where it ends)"""
    value, end = 0, begin
    while end < begin + most_digits and _is_alphanumeric(_at(raw, end)):
        digit = (raw[end] & 15) if raw[end] <= ch.NINE else (raw[end] & 31) + 9
        if digit >= base:
            break
        value = value * base + digit
        end += 1
    return value, end


@step
def _past_backslashes(raw: Array, position: int) -> int:
    while _at(raw, position) == ch.BACKSLASH:
        position += 1
    return position


@step
def _coded_escape(raw: Array, begin: int) -> tuple[int, int]:
    r"""\xNN, \uNNNN or \UNNNNNNNN, after any number of backslashes."""
    position = _past_backslashes(raw, begin)
    letter = _at(raw, position)
    digits = 2 * (letter == ch.SMALL_X) + 4 * (letter == ch.SMALL_U) + 8 * (letter == ch.CAPITAL_U)
    value, end = _number(raw, position + 1, digits, 16)
    return value, end if position > begin and digits and end == position + 1 + digits else 0


@step
def _escape(raw: Array, begin: int) -> tuple[int, int]:
    position = _past_backslashes(raw, begin)
    letter = _at(raw, position)
    if letter == ch.SMALL_N:
        return ch.LINE_FEED, position + 1
    if letter == ch.SMALL_R or letter == ch.SMALL_T:
        return ch.BLANK, position + 1
    if letter == ch.QUOTE or letter == ch.APOSTROPHE:
        return letter, position + 1
    value, end = _coded_escape(raw, begin)
    if end and 0xD800 <= value < 0xDC00:  # half of a UTF-16 pair
        low, pair_end = _coded_escape(raw, end)
        if pair_end and 0xDC00 <= low < 0xE000:
            return 0x10000 + ((value - 0xD800) << 10) + low - 0xDC00, pair_end
    if end and letter == ch.SMALL_X and 0xC2 <= value <= 0xF4:  # UTF-8 if it can be, else Latin-1
        following = 1 + (value >= 0xE0) + (value >= 0xF0)
        char, char_end = value & (0x3F >> following), end
        for _ in range(following):
            byte, char_end = _coded_escape(raw, char_end)
            if not char_end or byte >> 6 != 2:
                return value, end
            char = char << 6 | byte & 0x3F
        return char, char_end
    return value, end


@step
def _entity(raw: Array, begin: int, names: Array) -> tuple[int, int]:
    char, end, position = ch.AMPERSAND, 0, begin + 1
    while char == ch.AMPERSAND:  # Text that was escaped twice has "&amp;#39;".
        if _at(raw, position) == ch.HASH:
            in_hex = _at(raw, position + 1) | ch.TO_SMALL == ch.SMALL_X
            value, stop = _number(raw, position + 1 + in_hex, 8, 16 if in_hex else 10)
        else:
            stop = position
            while _is_alphanumeric(_at(raw, stop)):
                stop += 1
            value = named(names, ch.ENTITY, raw, position, stop)
        if not value or _at(raw, stop) != ch.SEMICOLON:
            break
        char, end, position = value, stop + 1, stop + 1
    return char, end


@step
def _tag(raw: Array, begin: int, names: Array) -> tuple[int, int]:
    """A known tag whose attributes are all name=value. Never reads past the next "<"."""
    name = position = begin + 1 + (_at(raw, begin + 1) == ch.SLASH)
    while _is_alphanumeric(_at(raw, position)):
        position += 1
    tag = named(names, ch.TAG, raw, name, position)
    quote, bare_name, in_value = 0, False, False
    while tag and position < len(raw) and raw[position] != ch.LESS:
        char = _at(raw, position)
        position += 1
        if quote:
            quote = 0 if char == quote else quote
        elif char == ch.GREATER or char <= ch.BLANK:
            if bare_name:
                break
            if char == ch.GREATER:
                return ch.LINE_FEED if tag == ch.BLOCK_TAG else _NOTHING, position
            in_value = False
        elif in_value:
            quote = char if char == ch.QUOTE or char == ch.APOSTROPHE else 0
        elif char == ch.EQUALS and bare_name:
            bare_name, in_value = False, True
        elif char != ch.SLASH:
            bare_name = True
    return 0, 0


@step
def clean_row(
    raw: Array,
    switches: int,
    table: Array,
    names: Array,
    text: Array,
    begins: Array,
    ends: Array,
) -> int:
    """Write the cleaned row to `text` and return its length.

    Character i came from `raw[begins[i]:ends[i]]`.
    """
    position = size = literal_until = 0
    if len(raw) > 1 and raw[0] == ch.QUOTE and raw[len(raw) - 1] == ch.QUOTE:
        position, raw = 1, raw[: len(raw) - 1]
    while position < len(raw):
        # Printable ASCII is nearly everything. Unsigned indices skip numba's test for negatives.
        source, target = np.uint64(position), np.uint64(size)
        while source < np.uint64(len(raw)):
            code = raw[source]
            if table[code] & ch.NEEDS_CLEANING:
                break
            text[target], begins[target] = code, source
            source += np.uint64(1)
            ends[target] = source
            target += np.uint64(1)
        position, size = signed(source), signed(target)
        if position == len(raw):
            break

        char, meant, end = signed(raw[position]), 0, 0
        if char == ch.BACKSLASH and switches & ESCAPES and position >= literal_until:
            meant, end = _escape(raw, position)
            literal_until = _past_backslashes(raw, position)
        elif char == ch.AMPERSAND and switches & ENTITIES:
            meant, end = _entity(raw, position, names)
        elif char == ch.LESS and switches & TAGS:
            meant, end = _tag(raw, position, names)
        char, end = (meant, end) if end else (char, position + 1)

        if char >= len(table) or 0xD800 <= char < 0xE000:
            char = _REPLACEMENT
        elif char == 0x2018 or char == 0x2019 or char == 0x2BC or char == 0xB4:
            char = ch.APOSTROPHE
        elif 0x201C <= char <= 0x201E:
            char = ch.QUOTE
        kind = table[char] & ch.KIND_BITS
        text[size], begins[size], ends[size] = char, position, end
        before = table[text[size - 1]] & ch.KIND_BITS if size else ch.SPACE
        composed = 0
        if kind == ch.MARK and size:
            composed = named(names, ch.COMPOSED, text, size - 1, size + 1)
        if composed:
            text[size - 1], ends[size - 1] = composed, end
        elif kind == ch.JOINER:
            size += before == ch.EMOJI or before == ch.JOINER
        else:
            size += kind != ch.INVISIBLE
        position = end
    for position in range(size, size + PADDING):
        text[position] = ch.BLANK
    return size
