"""A greedy arc-hybrid dependency parser: under two moves a token, so time is linear in length.

Tokens wait in a buffer (`b0` is the next) and are shifted onto a stack (`s0` is the top). An arc
pops `s0` and hangs it under `b0` or `s1`. The one token left at the end is the root. Moves are
chosen without relations, which keeps their rows of weights short; a relation is chosen per arc.
"""

import numpy as np

from insult.core.arrays import Array
from insult.core.kernel import inline, kernel
from insult.text.syntax.classifier import (
    Classifier,
    add_scores,
    best_class,
    copy_into,
    feature_row,
)

MOVES = 3
SHIFT, LEFT_ARC, RIGHT_ARC = range(MOVES)
ROOT = 0  # the root's relation

# What is known of a token. `left` and `right` are its outermost dependents so far.
_FIELDS = ("word", "tag", "left_word", "left_tag", "left", "right_tag", "right", "relations")
_WORD, _TAG, _LEFT_WORD, _LEFT_TAG, _LEFT, _RIGHT_TAG, _RIGHT, _RELATIONS = range(len(_FIELDS))
_WIDTH = len(_FIELDS)
ATOMS = (
    *(f"{place}.{field}" for place in ("s0", "s1", "s2", "b0", "b1", "b2") for field in _FIELDS),
    *("s0.gap", "s1.gap"),  # from s0 to b0, and from s1 to s0
)
ATOM_COUNT = len(ATOMS)

# Blank nodes lie under the stack and past the buffer, so no look at either needs a bounds check.
BLANKS = 3


@inline
def new_state(sentence_starts: Array) -> tuple[Array, Array]:
    """Room for the longest sentence: uint64 nodes, a row a token, and a stack of their numbers."""
    longest = 0
    for sentence in range(len(sentence_starts) - 1):
        longest = max(longest, sentence_starts[sentence + 1] - sentence_starts[sentence])
    return np.empty((longest + BLANKS, _WIDTH), np.uint64), np.empty(longest + BLANKS, np.uint32)


@inline
def start(nodes: Array, stack: Array, words: Array, tags: Array, begin: int, length: int) -> None:
    """Put a sentence in the buffer. The stack is empty, which is a depth of `BLANKS`."""
    for node in range(length + BLANKS):
        for field in range(_WIDTH):
            nodes[node, field] = 0
        if node < length:
            nodes[node, _WORD] = words[begin + node]
            nodes[node, _TAG] = tags[begin + node] + 1
    for depth in range(BLANKS):
        stack[depth] = length


@inline
def _bucket(gap: int) -> int:
    return max(0, min(gap, 5)) + (gap > 9)


@inline
def fill_atoms(atoms: Array, nodes: Array, stack: Array, depth: int, front: int) -> None:
    """Set the `ATOMS` of the state in which node `front` is `b0`."""
    for place in range(BLANKS):
        stacked, waiting = stack[np.uint32(depth - 1 - place)], np.uint32(front + place)
        for field in range(_WIDTH):
            atoms[place * _WIDTH + field] = nodes[stacked, field]
            atoms[(BLANKS + place) * _WIDTH + field] = nodes[waiting, field]
    top = np.int64(stack[depth - 1])
    atoms[ATOM_COUNT - 2] = _bucket(front - int(top))
    atoms[ATOM_COUNT - 1] = _bucket(top - stack[depth - 2])


@inline
def is_allowed(move: int, depth: int, front: int, length: int) -> bool:
    if move == RIGHT_ARC:
        return depth > BLANKS + 1
    return front < length and (move == SHIFT or depth > BLANKS)


@inline
def attach(nodes: Array, head: int, child: int, relation: int) -> None:
    """Let a node know of its new outermost dependent."""
    if child < head:
        nodes[head, _LEFT_WORD] = nodes[child, _WORD]
        nodes[head, _LEFT_TAG] = nodes[child, _TAG]
        nodes[head, _LEFT] = relation
    else:
        nodes[head, _RIGHT_TAG] = nodes[child, _TAG]
        nodes[head, _RIGHT] = relation
    nodes[head, _RELATIONS] |= np.uint64(1) << np.uint64(relation)


@inline
def _best_move(atoms: Array, templates: Array, weights: Array, depth: int) -> int:
    """The best move when neither the stack nor the buffer is empty."""
    shift = left = right = 0
    for feature in range(len(templates)):
        row = feature_row(atoms, templates, feature, len(weights) - MOVES)
        shift += weights[row + np.uint64(SHIFT)]
        left += weights[row + np.uint64(LEFT_ARC)]
        right += weights[row + np.uint64(RIGHT_ARC)]
    if depth > BLANKS + 1 and right > max(shift, left):
        return RIGHT_ARC
    return LEFT_ARC if left > shift else SHIFT


@kernel
def parse(
    words: Array,
    tags: Array,
    sentence_starts: Array,
    mover: Classifier,
    left_labeller: Classifier,
    right_labeller: Classifier,
) -> tuple[Array, Array]:
    """int32 heads and uint8 relations, from each token's uint64 word and uint8 tag."""
    heads = np.full(len(tags), -1, np.int32)
    relations = np.full(len(tags), ROOT, np.uint8)
    nodes, stack = new_state(sentence_starts)
    atoms = np.empty(ATOM_COUNT, np.uint64)
    scores = np.empty(len(left_labeller.bias), np.int16)
    for sentence in range(len(sentence_starts) - 1):
        begin = sentence_starts[sentence]
        length = sentence_starts[sentence + 1] - begin
        start(nodes, stack, words, tags, begin, length)
        depth, front = BLANKS, 0
        while front < length or depth > BLANKS + 1:
            move = SHIFT
            if depth > BLANKS:
                fill_atoms(atoms, nodes, stack, depth, front)
                move = RIGHT_ARC
                if front < length:
                    move = _best_move(atoms, mover.templates, mover.weights, depth)
            if move == SHIFT:
                stack[depth] = front
                depth, front = depth + 1, front + 1
                continue
            depth -= 1
            child = stack[depth]
            if move == LEFT_ARC:
                head = front
                copy_into(scores, left_labeller.bias)
                add_scores(atoms, left_labeller.templates, left_labeller.weights, scores)
            else:
                head = stack[depth - 1]
                copy_into(scores, right_labeller.bias)
                add_scores(atoms, right_labeller.templates, right_labeller.weights, scores)
            relation = best_class(scores)
            attach(nodes, head, child, relation)
            heads[begin + child], relations[begin + child] = begin + head, relation
    return heads, relations
