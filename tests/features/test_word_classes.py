import numpy as np
import pytest

from insult.core.errors import InsultError
from insult.features.sequences import Subsequences
from insult.features.word_classes import WordClasses
from insult.text.annotator import Annotator, TextSettings

EXTRACTOR = WordClasses(framed=True, classes=("Idiot morons", "not never idiot"))


def keys(text, extractor=EXTRACTOR):
    return extractor.extract(Annotator(TextSettings()).annotate([text])).keys.tolist()


def test_the_words_of_a_class_give_the_same_features():
    assert keys("Not an IDIOT") == keys("never an morons") != keys("morons an never")
    assert keys("an idiot") != keys("an idiots")


def test_other_words_are_plain_subsequences():
    assert keys("Thanks for the links") == keys("Thanks for the links", Subsequences(framed=True))
    assert keys("an idiot", WordClasses()) == keys("an idiot", Subsequences())


def test_the_corpus_is_unchanged_and_names_are_as_written():
    corpus = Annotator(TextSettings()).annotate(["you idiot"])
    before = corpus.words.hashes.copy()
    found = EXTRACTOR.extract(corpus)
    np.testing.assert_array_equal(corpus.words.hashes, before)
    assert "you idiot" in EXTRACTOR.names(corpus, np.arange(len(found.keys)))


def test_a_layer_without_words_is_refused():
    with pytest.raises(InsultError, match="word or stem"):
        WordClasses(layer="tag")
