import functools
import itertools
import pickle
import random
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
import train_syntax
from train_syntax import STYLES, Token, accuracy, corpus_of, read_treebank, unpunctuated

from insult.core.errors import InsultError
from insult.text.syntax import open_backend, parser, tagger
from insult.text.syntax.builtin import WEIGHTS_FILE, BuiltinBackend
from insult.text.syntax.classifier import NEVER
from insult.text.syntax.learning import move_costs

WORDS = "you YOU are n't a the dog Dog runs of and very stupid , . ? 42 é 猫 🙂 Paris that".split()


@pytest.fixture(scope="module")
def backend():
    return open_backend("builtin")


@pytest.fixture(scope="module")
def sentences():
    chance = random.Random(0)
    return [chance.choices(WORDS, k=chance.randrange(25)) for _ in range(60)]


@pytest.mark.parametrize("case", [str, str.lower, str.upper])
@pytest.mark.parametrize("stop", [".", ""])
def test_a_plain_sentence_in_any_style(backend, annotator, rows_of, case, stop):
    [row] = rows_of(backend, annotator.annotate([case("You are a stupid person" + stop)]))
    assert row[:5] == [
        ("PRP", 4, "nsubj"),
        ("VBP", 4, "cop"),
        ("DT", 4, "det"),
        ("JJ", 4, "amod"),
        ("NN", -1, "root"),
    ]


def test_each_sentence_is_one_tree(backend, annotator, rows_of, sentences):
    for row in rows_of(backend, annotator.from_tokens([*sentences, WORDS[:7] * 1500])):
        assert [head for _, head, relation in row if relation == "root"] == [-1] * bool(row)
        assert sum(head == -1 for _, head, _ in row) == bool(row)


def test_no_text(backend, annotator, rows_of):
    assert rows_of(backend, annotator.annotate([])) == []
    assert rows_of(backend, annotator.annotate(["", " "])) == [[], []]


def test_batches_threads_and_copies_change_nothing(backend, annotator, rows_of, sentences):
    together = rows_of(backend, annotator.from_tokens(sentences))
    alone = [annotator.from_tokens([sentence]) for sentence in sentences]
    restored = open_backend("builtin", None, backend.arrays())
    for copy in (backend, restored, pickle.loads(pickle.dumps(backend))):
        with ThreadPoolExecutor(4) as pool:
            assert [row for [row] in pool.map(rows_of, itertools.repeat(copy), alone)] == together


def test_saved_weights_are_used_in_place_of_the_shipped(backend, annotator, rows_of):
    arrays = backend.arrays()
    arrays["tagger/bias"] = np.array([0] + [NEVER] * 63, np.int16)
    syntax = open_backend("builtin", None, arrays).parse(annotator.annotate(["You are wrong"]))
    assert syntax.tags.tolist() == [0, 0, 0]


@pytest.mark.parametrize("damage", [lambda a: a[:0], lambda a: a.astype(np.float32), None])
def test_damaged_weights_are_refused(backend, damage):
    for name, array in backend.arrays().items():
        arrays = backend.arrays()
        del arrays[name]
        with pytest.raises(InsultError, match="damaged"):
            open_backend("builtin", None, arrays | ({name: damage(array)} if damage else {}))


def test_wrong_choices_are_explained():
    with pytest.raises(InsultError, match="builtin, spacy, stanza"):
        open_backend("corenlp")
    with pytest.raises(InsultError, match="takes no model"):
        open_backend("builtin", "en_core_web_sm")


def plain_scores(arrays, name, templates, atoms):
    weights, classes, scores = arrays[f"{name}/weights"], len(arrays[f"{name}/bias"]), 0
    for feature, template in enumerate(templates.tolist(), 1):
        key = feature << 32
        for atom in template:
            key = (key + int(atoms[atom])) * 0x9E3779B97F4A7C15 % 2**64
        row = (key >> 32) * (len(weights) - classes) >> 32
        scores = scores + weights[row : row + classes].astype(int)
    return scores


def plain_best(arrays, name, atoms, extra=0):
    scores = plain_scores(arrays, name, arrays[f"{name}/templates"], atoms)
    return max(zip(scores + extra + arrays[f"{name}/bias"], itertools.count()))[1]


def plain_tags(arrays, words):
    """`words` are each token's `WORD_ATOMS` by name."""
    casing, tags = 64 * np.bitwise_or.reduce([word["shape"] & 3 for word in words]), []
    for at, word in enumerate(words):
        window = []
        for seen in range(at - 2, at + 3):
            if 0 <= seen < len(words):
                other, tag = words[seen], tags[seen] + 1 if seen < at else 0
                window += [other["word"], other["shape"] + casing, other["suffix3"], tag]
            else:
                window += [0] * 4
        own = plain_scores(arrays, "tagger", arrays["word_templates"], list(word.values()))
        tags.append(plain_best(arrays, "tagger", window, own))
    return tags


def plain_parse(arrays, words, tags):
    stack, buffer, arcs = [], list(range(len(words))), {}

    def describe(token):
        if token is None:
            return [0] * 8
        children = sorted(child for child, (head, _) in arcs.items() if head == token)
        left, right = [0, 0, 0], [0, 0]
        if children and children[0] < token:
            left = [words[children[0]], tags[children[0]] + 1, arcs[children[0]][1]]
        if children and children[-1] > token:
            right = [tags[children[-1]] + 1, arcs[children[-1]][1]]
        relations = sum({1 << arcs[child][1] for child in children})
        return [words[token], tags[token] + 1, *left, *right, relations]

    while buffer or len(stack) > 1:
        if not stack:
            stack.append(buffer.pop(0))
            continue
        places = (stack[::-1] + [None] * 2)[:3] + (buffer + [None] * 3)[:3]
        gaps = [(buffer + [len(words)])[0] - stack[-1], stack[-1] - (stack[-2:] * 2)[0]]
        atoms = sum(map(describe, places), []) + [min(gap, 5) + (gap > 9) for gap in gaps]
        scores = plain_scores(arrays, "mover", arrays["mover/templates"], atoms)
        allowed = [parser.SHIFT, parser.LEFT_ARC] * bool(buffer)
        move = max(allowed + [parser.RIGHT_ARC] * (len(stack) > 1), key=scores.__getitem__)
        if move == parser.SHIFT:
            stack.append(buffer.pop(0))
        else:
            child = stack.pop()
            head, side = (buffer[0], "left") if move == parser.LEFT_ARC else (stack[-1], "right")
            arcs[child] = head, plain_best(arrays, side, atoms)
    return [arcs.get(token, (-1, parser.ROOT)) for token in range(len(words))]


def test_kernels_equal_their_plain_definitions(backend, annotator, sentences):
    for sentence in filter(None, sentences):
        corpus = annotator.from_tokens([sentence])
        found = backend.parse(corpus)
        atoms = tagger.describe_words(corpus.words)[corpus.token_words].tolist()
        words = [dict(zip(tagger.WORD_ATOMS, each, strict=True)) for each in atoms]
        tags = plain_tags(backend.arrays(), words)
        assert found.tags.tolist() == tags
        arcs = plain_parse(backend.arrays(), corpus.layer("word"), tags)
        assert list(zip(found.heads, found.relations, strict=True)) == arcs


@pytest.mark.parametrize("heads", [[1, 3, 1, 6, 5, 3], [6, 2, 0, 4, 2, 0], [5, 2, 5, 2, 5, 6]])
def test_move_costs_equal_the_arcs_lost_in_an_exhaustive_search(heads):
    """As in the oracle, the root hangs from the end of the buffer, which takes what is left."""

    def moves(stack, front):
        if front < len(heads):
            yield parser.SHIFT, 0, (*stack, front), front + 1
        if stack:
            yield parser.LEFT_ARC, heads[stack[-1]] == front, stack[:-1], front
        if len(stack) > 1:
            yield parser.RIGHT_ARC, heads[stack[-1]] == stack[-2], stack[:-1], front

    @functools.cache
    def most_arcs(stack, front):
        values = {move: won + most_arcs(*state) for move, won, *state in moves(stack, front)}
        best = max(values.values(), default=0)
        if stack and front < len(heads):
            padded = np.array([len(heads)] * parser.BLANKS + list(stack), np.uint32)
            costs = move_costs(np.array(heads), padded, len(padded), front)
            assert costs.tolist() == [best - values[m] if m in values else -1 for m in range(3)]
        return best

    assert most_arcs((), 0) == len(heads)


def test_dropping_punctuation_joins_contractions_and_renumbers_heads():
    sentence = [Token("Hey", "UH", 5, "discourse"), Token(",", ",", 5, "punct")]
    sentence += [Token("do", "VB", 5, "aux"), Token("n't", "RB", 5, "advmod")]
    sentence += [Token("go", "VB", 0, "root")]
    assert [(t.form, t.head) for t in unpunctuated(sentence)] == [
        ("hey", 3),
        ("dont", 3),
        ("go", 0),
    ]


def test_training_learns_and_is_repeatable(monkeypatch):
    monkeypatch.setattr(train_syntax, "PARSER_EPOCHS", 5)
    sentences = [
        [Token(who, "PRP", 2, "nsubj"), Token(verb, "VBD", 0, "root")]
        + [Token("the", "DT", 4, "det"), Token(thing, "NN", 2, "obj")]
        for who in ("I", "We", "They")
        for verb in ("saw", "took", "liked")
        for thing in ("cat", "road", "soup")
    ]
    arrays, again = train_syntax.train(sentences), train_syntax.train(sentences)
    assert all(np.array_equal(arrays[name], again[name]) for name in arrays)
    corpus = corpus_of(sentences)
    assert set(accuracy(sentences, corpus, BuiltinBackend(arrays).parse(corpus)).values()) == {100}


@pytest.mark.parametrize("style", STYLES)
def test_shipped_weights_still_suit_the_text_layer(backend, data, style):
    sentences = [STYLES[style][0](sentence) for sentence in read_treebank("dev", data)]
    corpus = corpus_of(sentences)
    found = accuracy(sentences, corpus, backend.parse(corpus))
    tags, labelled = (93, 77) if style == "as written" else (91, 74)
    assert found["tags"] > tags and found["labelled"] > labelled


def test_shipped_weights_are_small():
    assert WEIGHTS_FILE.stat().st_size <= 5_000_000
