"""The sentence that the 2012 write-up works through, with its tags and today's relation names."""

from dataclasses import replace

import numpy as np
import pytest

from insult.features.characters import Characters
from insult.features.dependencies import Dependencies
from insult.features.sequences import Mixed, Ngrams, Subsequences
from insult.text.annotator import Annotator, TextSettings
from insult.text.corpus import Syntax

TAGS = ("PRP", "RB", "VBP", "RB", "VB", "PRP$", "NN")
RELATIONS = ("nsubj", "advmod", "aux", "advmod", "root", "nmod:poss", "obj")


@pytest.fixture(scope="module")
def names():
    corpus = Annotator(TextSettings()).annotate(["I really don't understand your point"])
    order, heads = np.arange(7, dtype=np.uint8), np.array([4, 4, 4, 4, -1, 6, 4], np.int32)
    corpus = replace(corpus, syntax=Syntax(order, heads, order, TAGS, RELATIONS))
    return lambda one: one.names(corpus, np.arange(len(one.extract(corpus).keys)))


@pytest.mark.parametrize(
    "extractor, expected",
    [
        (Ngrams("stem", (1,)), "i, realli, do, n't, understand, your, point"),
        (Ngrams("tag", (2,)), "PRP RB, RB VBP, VBP RB, RB VB, VB PRP$, PRP$ NN"),
        (Ngrams("tag", (2,), ordered=False), "PRP RB, RB VBP, RB VBP, RB VB, PRP$ VB, NN PRP$"),
        (
            Mixed(("tag word",)),
            "PRP really, RB do, VBP n't, RB understand, VB your, PRP$ point",
        ),
        (Mixed(("word tag",)), "i RB, really VBP, do RB, n't VB, understand PRP$, your NN"),
        (
            Dependencies(("head.word word",)),
            "understand i, understand really, understand do, understand n't, ROOT understand, "
            "point your, understand point",
        ),
        (
            Dependencies(("relation word",)),
            "nsubj i, advmod really, aux do, advmod n't, root understand, "
            "nmod:poss your, obj point",
        ),
        (
            Dependencies(("head.word relation",)),
            "understand nsubj, understand advmod, understand aux, understand advmod, ROOT root, "
            "point nmod:poss, understand obj",
        ),
    ],
)
def test_tables(names, extractor, expected):
    assert names(extractor) == expected.split(", ")


def test_pairs_in_a_window_of_three(names):
    found = names(Subsequences("tag", length=2, window=3))
    assert {"PRP RB", "PRP VBP", "RB VBP", "RB RB", "VBP RB"} <= set(found)
    assert "PRP VB" not in found and len(found) == 7 + 6 + 5


def test_a_chain_of_three(names):
    assert "understand point your" in names(Dependencies(("head.head.word head.word word",)))


def test_characters_have_a_mark_at_each_end(names):
    assert names(Characters((3,)))[:7] == ["_i_", "_re", "rea", "eal", "all", "lly", "ly_"]
