"""The lexicon as a trie, searched with letters that may each stand for several."""

from typing import NamedTuple

import numpy as np

from insult.core.arrays import Array
from insult.core.kernel import kernel
from insult.text import characters as ch
from insult.text.characters import lower
from insult.text.steps import signed, step

LONGEST_WORD = 24

# A node's columns. Nodes are in depth-first order, so a node's first child comes right after it.
LETTER, LOOK, AFTER, ENTRY, COUNT, IS_TARGET, DEPTH = range(7)
NODE_COLUMNS = 7

# The rows of a search's scratch array. The first three are the pattern, a column for each letter.
EXACT, LOOKS, OPTIONAL, BEST, RUNNER_UP, _NODE, _STOP, _PLACE = range(8)
SEARCH_SHAPE = (8, 4 * LONGEST_WORD)

ANY_LETTER = (1 << 27) - 1
_I_OR_L = 1 << 9 | 1 << 12


class Known(NamedTuple):
    """What the disguise steps know of the training text."""

    trie: Array  # int32[nodes, NODE_COLUMNS]; node 0 is the root
    native: Array  # uint32: the letters beyond ASCII that the language itself uses
    common: int  # the count from which a word is an everyday one
    total: int  # the sum of all words' counts


@kernel
def fill_trie(chars: Array, starts: Array, counts: Array, table: Array, trie: Array) -> int:
    """Write sorted words to a zeroed int32[len(chars) + 1, NODE_COLUMNS]; count the nodes."""
    path = np.empty(LONGEST_WORD + 1, np.int32)
    nodes, depth, path[0] = 1, 0, 0
    for entry in range(len(counts)):
        begin, length = starts[entry], starts[entry + 1] - starts[entry]
        if not 0 < length <= LONGEST_WORD or table[chars[begin]] & ch.KIND_BITS > ch.DIGIT:
            continue
        shared = 0
        while shared < min(depth, length):
            if trie[path[shared + 1], LETTER] != chars[begin + shared]:
                break
            shared += 1
        is_target = True
        for place in range(length):
            char = chars[begin + place]
            kind = table[char] & ch.KIND_BITS
            stretched = place > 1 and char == chars[begin + place - 1] == chars[begin + place - 2]
            is_target &= (kind <= ch.CAPITAL or kind == ch.MARK) and not stretched
            if place >= shared:
                look = table[char] >> ch.LOOK_SHIFT & ch.LOOK_BITS
                trie[nodes, LETTER], trie[nodes, DEPTH] = char, place + 1
                if is_target:
                    trie[nodes, LOOK] = 1 if table[char] & ch.ACCENTED else 1 << look
                path[place + 1] = nodes
                nodes += 1
        depth = length
        for place in range(length + 1):
            trie[path[place], AFTER] = nodes
        node = path[length]
        trie[node, ENTRY], trie[node, COUNT], trie[node, IS_TARGET] = (
            entry,
            counts[entry],
            is_target,
        )
    return nodes


@step
def count_of(trie: Array, table: Array, text: Array, begin: int, end: int) -> int:
    """How many training rows held `text[begin:end]`, in any case; 0 if it isn't known."""
    node = 0
    for position in range(begin, end):
        letter, stop = lower(table, text[position]), trie[node, AFTER]
        node += 1
        while node < stop and trie[node, LETTER] < letter:
            node = signed(trie[node, AFTER])
        if node >= stop or trie[node, LETTER] != letter:
            return 0
    return signed(trie[node, COUNT])


@step
def looks_of(table: Array, native: Array, char: int) -> int:
    """A bit for each letter a-z that `char` may stand for; none for the language's own letters."""
    look = table[char] >> ch.LOOK_SHIFT & ch.LOOK_BITS
    if not look:
        return 0
    if char >= 128:
        letter = lower(table, char)
        for place in range(len(native)):
            if native[place] == letter:
                return 0
    is_plain = ch.SMALL_A <= char | ch.TO_SMALL <= ch.SMALL_Z and char != ch.CAPITAL_I
    if is_plain and not len(native):  # It could only pass for a letter of another script.
        return 0
    if 1 << look & _I_OR_L and not is_plain and not table[char] & ch.ACCENTED:
        return _I_OR_L
    return 1 << look


@step
def find_words(trie: Array, search: Array, length: int, common: int) -> None:
    """Find the likeliest word for each beginning of the pattern in `search[:, :length]`.

    `search[BEST, n]` becomes the node of the word for the first n letters, or 0, and
    `search[RUNNER_UP, n]` the count of the next likeliest. Of two words that both have a count of
    `common` or more, the longer wins: "offff" is "off" rather than "of".
    """
    for place in range(length + 1):
        search[BEST, place] = search[RUNNER_UP, place] = 0
    search[_NODE, 0], search[_STOP, 0], search[_PLACE, 0] = 1, trie[0, AFTER], 0
    top = 0
    while top >= 0:
        node, stop, place = search[_NODE, top], search[_STOP, top], search[_PLACE, top]
        exact, looks = search[EXACT, place], search[LOOKS, place]
        while node < stop and trie[node, LETTER] != exact and not trie[node, LOOK] & looks:
            node = stop if trie[node, LETTER] > exact and not looks else trie[node, AFTER]
        if node >= stop:
            top -= 1
            continue
        search[_NODE, top] = trie[node, AFTER] if looks else stop
        may_skip = place + 1 < length and search[OPTIONAL, place + 1] != 0
        for used in range(place + 1, place + 2 + may_skip):
            if trie[node, IS_TARGET]:
                winner, loser = node, search[BEST, used]
                lead = trie[winner, COUNT] - trie[loser, COUNT]
                longer = trie[winner, DEPTH] - trie[loser, DEPTH]
                if longer and min(trie[winner, COUNT], trie[loser, COUNT]) >= common:
                    lead = longer
                if lead <= 0:
                    winner, loser = loser, winner
                search[BEST, used] = winner
                search[RUNNER_UP, used] = max(search[RUNNER_UP, used], trie[loser, COUNT])
            if used < length:
                top += 1
                search[_NODE, top], search[_STOP, top] = node + 1, trie[node, AFTER]
                search[_PLACE, top] = used
