"""Finding the word of the lexicon that a disguised spelling stands for."""

import math

from insult.core.arrays import Array
from insult.text import characters as ch
from insult.text import trie as tr
from insult.text.characters import lower
from insult.text.steps import shared_step, signed, step
from insult.text.trie import LONGEST_WORD, Known, count_of, find_words, looks_of

UNDISGUISED = -1

# A spelling with other letters, if seen in training, is a word of its own unless the plain word is
# this much commoner. One with digits, symbols or stretching need only be the rarer of the two.
_COMMONER = 20
# A masked spelling seen in training is kept unless its best reading is this much the commonest.
_CLEARLY = 10
# The log odds against letters being a spaced word, in the hundredths that costs are counted in.
_SPACING_COST = 500

# The rows of the scratch array for spaced letters. The first two have a column for each character
# of the text, and the others one for each letter of the run: its place in the text, and the cost
# and the longest word of the best reading from there on.
PIECE_END, PIECE_ENTRY, _PLACES, _COSTS, _LONGEST = range(5)
SPACED_ROWS = 5


@step
def _is_vietnamese(letter: int) -> bool:
    """Whether a small letter has a tone mark on top of another accent, as only Vietnamese does."""
    return (
        0x1EA5 <= letter <= 0x1EB7  # ấ to ặ
        or 0x1EBF <= letter <= 0x1EC7  # ế to ệ
        or 0x1ED1 <= letter <= 0x1EE3  # ố to ợ
        or 0x1EE9 <= letter <= 0x1EF1  # ứ to ự
    )


@shared_step
def undo(table: Array, known: Known, search: Array, text: Array, begin: int, end: int) -> int:
    """The lexicon entry that `text[begin:end]` is a disguise of, or UNDISGUISED."""
    length = run = previous = previous_looks = 0
    letters = small = digits = digit_borders = masks = accents = foreign = capital_is = swaps = (
        stretches
    ) = 0
    was_digit = vietnamese = False
    for position in range(begin, end):
        char = text[position]
        entry = table[char]
        kind = entry & ch.KIND_BITS
        if kind == ch.MARK and length and not table[search[tr.EXACT, length - 1]] & ch.NOT_LATIN:
            accents += 1
            continue
        letter, looks = lower(table, char), looks_of(table, known.native, char)
        if entry & ch.MASK:
            looks, run = tr.ANY_LETTER, 0
            masks += 1
        elif kind > ch.CAPITAL and kind != ch.MARK and not looks:
            return UNDISGUISED
        run = run + 1 if letter == previous and looks == previous_looks else 1
        previous, previous_looks = letter, looks
        if run > 1 and char == ch.EXCLAMATION:
            return UNDISGUISED
        if run > 2:  # A stretched letter stands for one or two.
            search[tr.OPTIONAL, length - 1] = 1
            stretches += 1
            continue
        if length == LONGEST_WORD:
            return UNDISGUISED
        search[tr.EXACT, length], search[tr.LOOKS, length] = letter, looks
        search[tr.OPTIONAL, length] = 0
        letters += kind <= ch.CAPITAL
        small += kind == ch.SMALL
        digits += kind == ch.DIGIT
        digit_borders += length > 0 and was_digit != (kind == ch.DIGIT)
        was_digit = kind == ch.DIGIT
        length += 1
        if looks and entry & ch.ACCENTED:
            accents += 1
            vietnamese |= _is_vietnamese(letter)
        elif char == ch.CAPITAL_I:
            capital_is += 1
        elif looks and (char >= 128 or kind > ch.CAPITAL):
            swaps += 1
        foreign += entry & ch.NOT_LATIN != 0

    if small > 2:  # Among small letters, an I can pass for an l.
        swaps += capital_is
    swaps += 0 < foreign < letters  # a mixture of scripts
    # A55, mp3, 5th, $1m
    is_code = letters <= max(2, digits) if digit_borders == 1 else letters <= min(1, digits)
    if (
        not (swaps or accents or stretches)
        or is_code
        or length < 3
        or 2 * masks > length
        # Short words of other languages match by chance: "thé", "thật", "сор".
        or (length < 5 and vietnamese and not swaps and not stretches)
        or (length == 3 and 0 < accents < 3 and not swaps and not stretches)
        or (length < 5 and foreign == letters)
    ):
        return UNDISGUISED
    find_words(known.trie, search, length, known.common)
    node = search[tr.BEST, length]
    if not node:
        return UNDISGUISED
    count, as_written = known.trie[node, tr.COUNT], count_of(known.trie, table, text, begin, end)
    is_unclear = masks > 0 and search[tr.RUNNER_UP, length] * _CLEARLY > count
    if as_written * (_COMMONER if accents or foreign else 1) > count or (as_written and is_unclear):
        return UNDISGUISED
    return signed(known.trie[node, tr.ENTRY])


@step
def with_symbols(
    table: Array, known: Known, search: Array, text: Array, begin: int
) -> tuple[int, int]:
    """(end, entry) of a word at `begin` that has symbols for letters; an end of 0 if none."""
    end = stop = begin
    while table[text[stop]] & ch.KIND_BITS <= ch.MARK:
        end = stop = stop + 1
    if table[text[begin]] & ch.MASK:  # emphasis or a hashtag
        return 0, UNDISGUISED
    last_word_end = end
    while stop - begin < 2 * LONGEST_WORD:
        entry = table[text[stop]]
        if entry & ch.KIND_BITS <= ch.MARK:
            last_word_end = stop + 1
        elif not entry & (ch.MASK | ch.LOOK_BITS << ch.LOOK_SHIFT):
            break
        stop += 1
    while stop > last_word_end and text[stop - 1] == ch.EXCLAMATION:
        stop -= 1
    if begin and text[begin - 1] == ch.STAR:
        stop = last_word_end  # The stars after it close an emphasis.
    if stop == end or (
        last_word_end == end > begin + 2 and count_of(known.trie, table, text, begin, end)
    ):
        return 0, UNDISGUISED  # a whole word and then punctuation, as in "**word**"
    while stop > end:
        if table[text[stop]] & ch.KIND_BITS > ch.MARK:
            meant = undo(table, known, search, text, begin, stop)
            if meant != UNDISGUISED:
                return stop, meant
        stop = last_word_end if stop > last_word_end else end

    # A masked word stays in one piece even when it can't be read, so that a model can learn it.
    while text[stop] == ch.STAR:
        stop += 1
    stars = stop - end
    while table[text[stop]] & ch.KIND_BITS <= ch.CAPITAL:
        stop += 1
    is_short = 0 < end - begin <= 2 and table[text[begin]] & ch.KIND_BITS <= ch.CAPITAL
    is_masked = is_short and (stars > 1 or (stars == 1 and 1 < stop - end <= 4))
    return stop if is_masked and not (begin and text[begin - 1] == ch.STAR) else 0, UNDISGUISED


@step
def _stands_alone(table: Array, text: Array, position: int) -> bool:
    entry = table[text[position]]
    is_letter = entry & ch.KIND_BITS <= ch.CAPITAL or entry >> ch.LOOK_SHIFT & ch.LOOK_BITS != 0
    return is_letter and table[text[position + 1]] & ch.KIND_BITS > ch.MARK


@step
def spaced_words(
    table: Array, known: Known, search: Array, spaced: Array, text: Array, begin: int
) -> tuple[int, bool]:
    """Read the run of single letters from `begin` on as the likeliest sequence of words.

    Returns where the run ends and whether it reads better so than as letters. If it does, the word
    that starts at character i ends at `spaced[PIECE_END, i]` (0 between words).
    """
    count = seen = 0
    position = end = begin
    while _stands_alone(table, text, position):
        spaced[_PLACES, seen] = position
        seen += 1
        if text[position] != ch.EXCLAMATION:  # At the end of the run, it is punctuation.
            count, end = seen, position + 1
        separator = text[position + 1]
        if not table[separator] & ch.SEPARATOR:
            break
        position += 2 + (separator != ch.BLANK and text[position + 2] == ch.BLANK)
    if count < 3:
        return end, False
    for position in range(begin, end):
        spaced[PIECE_END, position] = 0

    spaced[_COSTS, count] = spaced[_LONGEST, count] = cost_as_letters = 0
    for first in range(count - 1, -1, -1):
        length = min(count - first, LONGEST_WORD)
        for place in range(length):
            char = text[spaced[_PLACES, first + place]]
            search[tr.EXACT, place], search[tr.OPTIONAL, place] = lower(table, char), 0
            search[tr.LOOKS, place] = looks_of(table, known.native, char)
        find_words(known.trie, search, length, known.common)
        position = signed(spaced[_PLACES, first])
        letters = 0
        for used in range(1, length + 1):
            last, node = spaced[_PLACES, first + used - 1], search[tr.BEST, used]
            letters += table[text[last]] & ch.KIND_BITS <= ch.CAPITAL
            if used > 1 and not (node and letters > max(1, used // 3)):
                continue
            cost = int(100 * math.log((known.total + 1) / (known.trie[node, tr.COUNT] + 1)))
            cost_as_letters += cost * (used == 1)
            cost += spaced[_COSTS, first + used]
            if used == 1 or cost < spaced[_COSTS, first]:
                spaced[_COSTS, first] = cost
                spaced[_LONGEST, first] = max(used, spaced[_LONGEST, first + used])
                spaced[PIECE_END, position] = last + 1
                spaced[PIECE_ENTRY, position] = (
                    known.trie[node, tr.ENTRY] if used > 1 else UNDISGUISED
                )
    return end, spaced[_LONGEST, 0] >= 3 and spaced[_COSTS, 0] + _SPACING_COST < cost_as_letters
