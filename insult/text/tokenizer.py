"""Splitting a cleaned row into tokens and sentences."""

import numpy as np

from insult.core.arrays import Array
from insult.core.hashing import HASH_START, hash_finish, hash_span, hash_step
from insult.text import characters as ch
from insult.text.characters import named
from insult.text.disguises import PIECE_END, PIECE_ENTRY, UNDISGUISED, spaced_words, with_symbols
from insult.text.steps import DISGUISES, ENGLISH, LINKS, MENTIONS, step
from insult.text.trie import Known

# What a token means, when that is neither itself (UNDISGUISED) nor an entry of the lexicon.
LINK, MENTION = -2, -3

# The columns of a row's tokens.
BEGIN, END, MEANT, OPENS_SENTENCE = range(4)
TOKEN_COLUMNS = 4

_ELLIPSIS, _ZERO_WIDTH_JOINER = 0x2026, 0x200D


@step
def _run_end(kinds: Array, position: int) -> int:
    while kinds[position] <= ch.MARK:
        position += 1
    return position


@step
def _link_end(text: Array, kinds: Array, names: Array, begin: int, end: int) -> int:
    """Where the link that opens with the word `text[begin:end]` ends, or 0."""
    has_slashes = text[end] == ch.COLON and text[end + 1] == ch.SLASH == text[end + 2]
    has_dot = text[end] == ch.DOT and kinds[end + 1] <= ch.DIGIT
    if not (has_slashes or has_dot) or not named(names, ch.SCHEME, text, begin, end):
        return 0
    position = end
    while kinds[position] < ch.SPACE and text[position] != ch.QUOTE and text[position] != ch.LESS:
        if kinds[position] == ch.IDEOGRAPH or kinds[position] == ch.EMOJI:
            break
        position += 1
        if kinds[position - 1] <= ch.MARK or text[position - 1] == ch.SLASH:
            end = position  # Punctuation at the end belongs to the sentence.
    return end


@step
def _word_end(text: Array, kinds: Array, names: Array, english: bool, begin: int, end: int) -> int:
    """Where the word that opens with the letters or digits `text[begin:end]` ends."""
    if text[end] == ch.DOT and kinds[begin] <= ch.CAPITAL:
        if end == begin + 1:
            while kinds[end + 1] <= ch.CAPITAL and text[end] == ch.DOT and kinds[end + 2] > ch.MARK:
                end += 2  # U.S., e.g.
            is_initial = kinds[begin] == ch.CAPITAL and text[begin] != ch.CAPITAL_I
            keeps_dot = end > begin + 1 or is_initial
        else:
            keeps_dot = english and end - begin < 5
            keeps_dot = keeps_dot and named(names, ch.ABBREVIATION, text, begin, end) != 0
        return end + (keeps_dot and text[end] == ch.DOT and text[end + 1] != ch.DOT)
    while kinds[end + 1] <= ch.DIGIT:
        char = text[end]
        if kinds[end - 1] == ch.DIGIT == kinds[end + 1]:
            joins = char == ch.DOT or char == ch.COMMA or char == ch.COLON or char == ch.SLASH
        elif char == ch.HYPHEN:
            joins = english and end - begin < 8 and named(names, ch.PREFIX, text, begin, end) != 0
        elif char != ch.APOSTROPHE:
            joins = False
        elif not english:
            return end + (end - begin <= 2)  # l' and qu' are words
        elif (
            text[end - 1] | ch.TO_SMALL == ch.SMALL_N
            and text[end + 1] | ch.TO_SMALL == ch.SMALL_T
            and kinds[end + 2] > ch.MARK
        ):
            return end - 1 if end - 1 > begin else end + 2
        else:  # o'clock, but not I'm
            joins = end - begin <= 2
            joins = joins and not named(names, ch.CLITIC, text, end + 1, _run_end(kinds, end + 1))
        if not joins:
            break
        end = _run_end(kinds, end + 1)
    return end


@step
def _symbol_end(text: Array, kinds: Array, names: Array, english: bool, begin: int) -> int:
    """Where a token that opens with neither a letter nor a digit ends."""
    char, kind, end = text[begin], kinds[begin], begin + 1
    if kind == ch.STOP:
        while kinds[end] == ch.STOP:
            end += 1
    elif kind == ch.FLAG_HALF:
        end += kinds[end] == ch.FLAG_HALF
    elif kind == ch.EMOJI or kind == ch.IDEOGRAPH:
        while (
            kinds[end] == ch.MARK
            or kinds[end] == ch.JOINER
            or (kinds[end] == ch.EMOJI and text[end - 1] == _ZERO_WIDTH_JOINER)
        ):
            end += 1
    else:
        if char == ch.APOSTROPHE and english and begin and kinds[begin - 1] <= ch.MARK:
            if named(names, ch.CLITIC, text, end, _run_end(kinds, end)):
                return _run_end(kinds, end)
        while text[end] == char and kind != ch.CLOSER:
            end += 1
    return end


@step
def _mention_end(text: Array, kinds: Array, begin: int) -> int:
    end = begin + 1
    while kinds[end] <= ch.MARK or text[end] == ch.UNDERSCORE:
        end += 1
    return end if end > begin + 1 and not (begin and kinds[begin - 1] <= ch.MARK) else 0


@step
def split_row(
    text: Array,
    kinds: Array,
    size: int,
    switches: int,
    table: Array,
    names: Array,
    known: Known,
    search: Array,
    spaced: Array,
    tokens: Array,
    keys: Array,
) -> int:
    """Write the row's tokens to int32[:, TOKEN_COLUMNS] `tokens`, and count them.

    Tokens get the same uint64 key when they are written alike and mean the same.
    """
    english, disguises = switches & ENGLISH != 0, switches & DISGUISES != 0
    count = begin = letters_end = 0
    is_spaced = sentence_over = False
    while begin < size:
        kind = kinds[begin]
        if kind >= ch.SPACE:
            # A line break before a small letter is only wrapping.
            sentence_over |= kind == ch.NEWLINE and kinds[begin + 1] != ch.SMALL
            begin += 1
            continue
        state, position = HASH_START, np.uint64(begin)
        while kinds[position] <= ch.MARK:
            state = hash_step(state, text[position])
            position += np.uint64(1)
        end, key, meant = np.int64(position), hash_finish(state), UNDISGUISED
        opens_sentence, sentence_over = sentence_over, False

        # Most tokens are a word before a space, and need nothing more.
        may_be_spaced = (end <= begin + 1) & (kinds[begin + 3] > ch.MARK)
        if (text[position] != ch.BLANK) | may_be_spaced | (begin < letters_end):
            run_end, end = end, 0
            if disguises:
                if may_be_spaced | (run_end == begin + 1) and begin >= letters_end:
                    if table[text[begin + 1]] & ch.SEPARATOR and kinds[begin] != ch.STOP:
                        letters_end, is_spaced = spaced_words(
                            table, known, search, spaced, text, begin
                        )
                if is_spaced and begin < letters_end:
                    end = np.int64(spaced[PIECE_END, begin])
                    meant = np.int64(spaced[PIECE_ENTRY, begin]) if end else UNDISGUISED
                elif table[text[run_end]] & (ch.MASK | ch.LOOK_BITS << ch.LOOK_SHIFT):
                    end, meant = with_symbols(table, known, search, text, begin)
            if not end and run_end > begin and switches & LINKS:
                end = _link_end(text, kinds, names, begin, run_end)
                meant = LINK if end else UNDISGUISED
            if not end and text[begin] == ch.AT and switches & MENTIONS:
                end = _mention_end(text, kinds, begin)
                meant = MENTION if end else UNDISGUISED
            if not end and run_end > begin:
                end = _word_end(text, kinds, names, english, begin, run_end)
            elif not end:
                end = _symbol_end(text, kinds, names, english, begin)
                if kind == ch.CLOSER and opens_sentence and kinds[begin - 1] < ch.SPACE:
                    opens_sentence, sentence_over = False, True
                elif kind == ch.STOP:
                    # Neither "wait... what" nor "example.com" ends a sentence.
                    is_dot = text[end - 1] == ch.DOT
                    trails_off = text[begin] == _ELLIPSIS or (is_dot and end > begin + 1)
                    after = end + (trails_off and kinds[end] == ch.SPACE)
                    sentence_over = not ((is_dot or trails_off) and kinds[after] == ch.SMALL)
                    opens_sentence = False
            if meant < UNDISGUISED:
                key = hash_finish(hash_step(HASH_START, np.uint32(meant)))
            elif end != run_end:
                key = hash_span(text, begin, end)
                if meant != UNDISGUISED:
                    key = hash_finish(hash_step(key, np.uint32(meant)))
        token = np.uint64(count)
        tokens[token, BEGIN], tokens[token, END], tokens[token, MEANT] = begin, end, meant
        tokens[token, OPENS_SENTENCE], keys[token] = opens_sentence, key
        count += 1
        begin = end + (text[np.uint64(end)] == ch.BLANK)
    return count
