"""Splitting a cleaned row into tokens and sentences."""

import numpy as np

from insult.core.arrays import Array
from insult.text import characters as ch
from insult.text.characters import named
from insult.text.disguises import PIECE_END, PIECE_ENTRY, UNDISGUISED, spaced_words, with_symbols
from insult.text.runs import LONGEST_RUN, find_runs, key_of
from insult.text.steps import DISGUISES, ENGLISH, LINKS, MENTIONS, signed, step
from insult.text.trie import Known

# What a token means, when that is neither itself (UNDISGUISED) nor an entry of the lexicon.
LINK, MENTION = -2, -3

# The columns of a row's tokens.
BEGIN, END, MEANT, OPENS_SENTENCE = range(4)
TOKEN_COLUMNS = 4

_FOR_A_LETTER = ch.MASK | ch.LOOK_BITS << ch.LOOK_SHIFT
_LONGEST_ABBREVIATION = 4
_ELLIPSIS, _ZERO_WIDTH_JOINER = 0x2026, 0x200D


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
def _word_end(
    text: Array, kinds: Array, runs: Array, names: Array, english: bool, begin: int
) -> int:
    """Where a token that opens with a letter or a digit ends."""
    end = signed(runs[begin])
    if text[end] == ch.DOT and kinds[begin] <= ch.CAPITAL:
        if end == begin + 1:
            while kinds[end + 1] <= ch.CAPITAL and text[end] == ch.DOT and kinds[end + 2] > ch.MARK:
                end += 2  # U.S., e.g.
            is_initial = kinds[begin] == ch.CAPITAL and text[begin] != ch.CAPITAL_I
            keeps_dot = end > begin + 1 or is_initial
        else:
            keeps_dot = english and end - begin <= _LONGEST_ABBREVIATION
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
            joins = joins and not named(names, ch.CLITIC, text, end + 1, signed(runs[end + 1]))
        if not joins:
            break
        end = signed(runs[end + 1])
    return end


@step
def _symbol_end(
    text: Array, kinds: Array, runs: Array, names: Array, english: bool, begin: int
) -> int:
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
            if named(names, ch.CLITIC, text, end, signed(runs[end])):
                return signed(runs[end])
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
    size: int,
    switches: int,
    table: Array,
    names: Array,
    salts: Array,
    known: Known,
    search: Array,
    spaced: Array,
    kinds: Array,
    runs: Array,
    tokens: Array,
    keys: Array,
) -> int:
    """Write the row's tokens to int32[:, TOKEN_COLUMNS] `tokens`, and count them.

    Tokens get the same uint64 key when they are written alike and mean the same. `search`,
    `spaced`, `kinds` and `runs` are scratch space.
    """
    find_runs(text, size, table, salts, kinds, runs, keys)
    english, disguises = switches & ENGLISH != 0, switches & DISGUISES != 0
    count = begin = letters_end = 0
    is_spaced = sentence_over = False
    while begin < size:
        here = np.uint64(begin)  # Unsigned indices skip numba's test for negatives.
        kind, end, key, meant = kinds[here], signed(runs[here]), keys[here], UNDISGUISED
        if kind >= ch.SPACE:
            # A line break before a small letter is only wrapping.
            sentence_over |= kind == ch.NEWLINE and kinds[begin + 1] != ch.SMALL
            begin += 1
            continue
        opens_sentence, sentence_over = sentence_over, False
        after = text[np.uint64(end)]
        may_be_spaced = (end == begin + 1) & (kinds[here + np.uint64(3)] > ch.MARK)
        is_unusual = may_be_spaced | (begin < letters_end) | (end - begin > LONGEST_RUN)

        # Most tokens are a word before a space, and need nothing more.
        if (after != ch.BLANK) | (kind > ch.MARK) | is_unusual:
            run_end, is_word = end, kind <= ch.MARK
            # With a space this near, few of the rules below can apply.
            is_open = kinds[end + 1 if is_word else end] < ch.SPACE
            end = 0
            if disguises and run_end == begin + 1 and begin >= letters_end and kind != ch.STOP:
                if table[after] & ch.SEPARATOR and (is_word or table[text[begin]] & _FOR_A_LETTER):
                    if may_be_spaced or (after != ch.BLANK and text[begin + 2] == ch.BLANK):
                        letters_end, is_spaced = spaced_words(
                            table, known, search, spaced, text, begin
                        )
            if is_spaced and begin < letters_end:
                end = spaced[PIECE_END, begin]
                meant = spaced[PIECE_ENTRY, begin] if end else UNDISGUISED
            elif disguises and table[after if is_word else text[begin]] & _FOR_A_LETTER:
                if is_open or (is_word and after != ch.EXCLAMATION):
                    end, meant = with_symbols(table, known, search, text, begin)
            if not end and is_word and is_open and switches & LINKS:
                end = _link_end(text, kinds, names, begin, run_end)
                meant = LINK if end else UNDISGUISED
            if not end and text[begin] == ch.AT and switches & MENTIONS:
                end = _mention_end(text, kinds, begin)
                meant = MENTION if end else UNDISGUISED
            if not end and is_word:
                end = run_end
                if is_open or (after == ch.DOT and end - begin <= _LONGEST_ABBREVIATION):
                    end = _word_end(text, kinds, runs, names, english, begin)
            elif not end:
                end = _symbol_end(text, kinds, runs, names, english, begin) if is_open else run_end
                if kind == ch.CLOSER and opens_sentence and kinds[begin - 1] < ch.SPACE:
                    opens_sentence, sentence_over = False, True
                elif kind == ch.STOP:
                    # Neither "wait... what" nor "example.com" ends a sentence.
                    is_dot = text[end - 1] == ch.DOT
                    trails_off = text[begin] == _ELLIPSIS or (is_dot and end > begin + 1)
                    following = kinds[end + (trails_off and kinds[end] == ch.SPACE)]
                    sentence_over = not ((is_dot or trails_off) and following == ch.SMALL)
                    opens_sentence = False
            if meant < UNDISGUISED:
                key = np.uint64(0)
            elif end != run_end or end - begin > LONGEST_RUN:
                key = key_of(text, begin, end, salts)
            key += np.uint64(meant - UNDISGUISED) * salts[0] * salts[1]
            if kinds[end] <= ch.MARK >= kinds[end - 1]:  # The run's rest is a token too: "n't".
                stop = end
                while kinds[stop] <= ch.MARK:
                    stop += 1
                runs[end], keys[end] = stop, key_of(text, end, stop, salts)
        token = np.uint64(count)
        tokens[token, BEGIN], tokens[token, END], tokens[token, MEANT] = begin, end, meant
        tokens[token, OPENS_SENTENCE], keys[token] = opens_sentence, key
        count += 1
        begin = end + (text[np.uint64(end)] == ch.BLANK)
    return count
