"""Training for the built-in tagger and parser: averaged perceptrons with a margin and dropout."""

from typing import Any, NamedTuple

import numpy as np

from insult.core.arrays import Array
from insult.core.kernel import kernel
from insult.text.syntax import parser, tagger
from insult.text.syntax.classifier import NEVER, Classifier, feature_row


class Learner(NamedTuple):
    templates: Array
    weights: Array  # int32
    bias: Array
    timed_updates: Array  # int64: each weight's updates times their step, for the average
    steps: Array  # int64[1]
    margin: int
    dropout: float

    @classmethod
    def of(
        cls, templates: Array, possible: Array, size: int, margin: int, dropout: float
    ) -> "Learner":
        """Start with `size` weights, to choose among the classes marked in bool `possible`."""
        weights, timed_updates = np.zeros(size, np.int32), np.zeros(size, np.int64)
        bias = np.where(possible, 0, NEVER).astype(np.int16)
        return cls(templates, weights, bias, timed_updates, np.zeros(1, np.int64), margin, dropout)

    def classifier(self) -> Classifier:
        """The weights averaged over all steps, scaled to int8."""
        average = self.weights - self.timed_updates / self.steps
        weights = np.rint(average * 127 / np.abs(average).max()).astype(np.int8)
        return Classifier(self.templates, weights, self.bias)


@kernel
def seed_dropout(seed: int) -> None:
    np.random.seed(seed)


@kernel
def _pick_rows(learner: Learner, atoms: Array, templates: Array, rows: Array, count: int) -> int:
    """Add the rows of the features that escape dropout to `rows[:count]`; give the new count."""
    room = len(learner.weights) - len(learner.bias)
    for feature in range(len(templates)):
        rows[count] = feature_row(atoms, templates, feature, room)
        count += np.random.random() >= learner.dropout
    return count


@kernel
def _scores(learner: Learner, rows: Array) -> Array:
    scores = learner.bias.astype(np.int32)
    for row in rows:
        for column in range(len(scores)):
            scores[column] += learner.weights[row + np.uint64(column)]
    return scores


@kernel
def _learn(learner: Learner, rows: Array, costs: Array) -> tuple[int, int]:
    """Learn one decision, and give the top-scoring class and the top-scoring cheapest class.

    `costs` has the number of mistakes that each class leads to, or -1 for a class not allowed.
    """
    scores = _scores(learner, rows)
    right = wrong = -1
    for column in range(len(costs)):
        if costs[column] >= 0 and (
            right < 0 or (costs[column], -scores[column]) < (costs[right], -scores[right])
        ):
            right = column
    for column in range(len(costs)):
        if costs[column] > costs[right] and (wrong < 0 or scores[column] > scores[wrong]):
            wrong = column
    learner.steps[0] += 1
    if wrong < 0 or scores[right] - scores[wrong] > learner.margin:
        return right, right
    for row in rows:
        learner.weights[row + right] += 1
        learner.weights[row + wrong] -= 1
        learner.timed_updates[row + right] += learner.steps[0]
        learner.timed_updates[row + wrong] -= learner.steps[0]
    return (wrong if scores[wrong] > scores[right] else right), right


@kernel
def _learn_class(learner: Learner, rows: Array, right: int) -> int:
    """Learn a decision with one right answer, and give the class that was guessed."""
    costs = np.ones(len(learner.bias), np.int64)
    costs[right] = 0
    return _learn(learner, rows, costs)[0]


@kernel
def learn_tags(
    learner: Learner,
    word_templates: Array,
    word_atoms: Array,
    token_words: Array,
    sentence_starts: Array,
    true_tags: Array,
    lessons: Array,
) -> None:
    """Tag the sentences numbered in `lessons`, in that order, learning from each token."""
    tags = np.empty(len(token_words), np.uint8)
    window = np.empty(tagger.WINDOW_SIZE, np.uint64)
    rows = np.empty(len(word_templates) + len(learner.templates), np.uint32)
    none: Any = np.int64(0)  # a bare 0 would have numba compile `_pick_rows` again
    for sentence in lessons:
        begin, end = sentence_starts[sentence], sentence_starts[sentence + 1]
        casing = tagger.sentence_casing(word_atoms, token_words, begin, end)
        for token in range(begin, end):
            tagger.fill_window(window, word_atoms, token_words, tags, casing, token, begin, end)
            count = _pick_rows(learner, word_atoms[token_words[token]], word_templates, rows, none)
            count = _pick_rows(learner, window, learner.templates, rows, count)
            tags[token] = _learn_class(learner, rows[:count], true_tags[token])


@kernel
def move_costs(true_heads: Array, stack: Array, depth: int, front: int) -> Array:
    """How many true arcs each move puts out of reach: Goldberg and Nivre's dynamic oracle.

    `true_heads` count from the sentence's start, and the root's is the sentence's length.
    """
    length, top, under = len(true_heads), stack[depth - 1], stack[depth - 2]
    costs = np.zeros(parser.MOVES, np.int64)
    if front < length:
        for place in range(parser.BLANKS, depth):
            stacked = stack[place]
            costs[parser.SHIFT] += true_heads[stacked] == front
            costs[parser.SHIFT] += true_heads[front] == stacked and stacked != top
    orphans = 0
    for waiting in range(front, length):
        orphans += true_heads[waiting] == top
    head = true_heads[top]
    costs[parser.LEFT_ARC] = orphans + (head == under or head > front)
    costs[parser.RIGHT_ARC] = orphans + (head >= front)
    for move in range(len(costs)):
        if not parser.is_allowed(move, depth, front, length):
            costs[move] = -1
    return costs


@kernel
def learn_parses(
    mover: Learner,
    left_labeller: Learner,
    right_labeller: Learner,
    words: Array,
    tags: Array,
    sentence_starts: Array,
    true_heads: Array,
    true_relations: Array,
    lessons: Array,
) -> None:
    """Parse the sentences numbered in `lessons`, learning from each move and each true arc.

    The parser mostly follows its own moves, so that it learns to carry on after a mistake.
    """
    nodes, stack = parser.new_state(sentence_starts)
    atoms = np.empty(parser.ATOM_COUNT, np.uint64)
    rows = np.empty(256, np.uint32)
    none: Any = np.int64(0)
    for sentence in lessons:
        begin = sentence_starts[sentence]
        length = sentence_starts[sentence + 1] - begin
        heads = true_heads[begin : begin + length]
        parser.start(nodes, stack, words, tags, begin, length)
        depth, front = parser.BLANKS, 0
        while front < length or depth > parser.BLANKS + 1:
            move = parser.SHIFT
            if depth > parser.BLANKS:
                parser.fill_atoms(atoms, nodes, stack, depth, front)
                count = _pick_rows(mover, atoms, mover.templates, rows, none)
                guess, right = _learn(mover, rows[:count], move_costs(heads, stack, depth, front))
                move = guess if np.random.random() < 0.9 else right
            if move == parser.SHIFT:
                stack[depth] = front
                depth, front = depth + 1, front + 1
                continue
            depth -= 1
            child = stack[depth]
            head = front if move == parser.LEFT_ARC else stack[depth - 1]
            labeller = left_labeller if move == parser.LEFT_ARC else right_labeller
            count = _pick_rows(labeller, atoms, labeller.templates, rows, none)
            if heads[child] == head:
                relation = _learn_class(labeller, rows[:count], true_relations[begin + child])
            else:
                relation = int(np.argmax(_scores(labeller, rows[:count])))
            parser.attach(nodes, head, child, relation)
