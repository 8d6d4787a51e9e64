import pickle
import random
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
import Stemmer
from nltk.stem import LancasterStemmer, PorterStemmer, SnowballStemmer

from insult.core.errors import InsultError
from insult.core.hashing import hash_strings
from insult.text import scanner
from insult.text.annotator import MAX_TEXT_CHARACTERS, Annotator, TextSettings
from insult.text.corpus import WORD_LAYERS
from insult.text.settings import LANGUAGES

PIECES = [
    *"idiot m*ron running You n't 's a i d t I 1 0 ing www http:// &amp; &# <b> </p> <a".split(),
    *"      \n\0\\\\xun.,!?'\"$@*#-_=<>;ßİ\u0301\u200d\ud800о你ก่😀🇩",
    "i d i o t", "ooo", "e" * 70, "\\xc2",
]  # fmt: skip


def noise(count, seed=0):
    generator = random.Random(seed)
    return ["".join(generator.choices(PIECES, k=generator.randrange(30))) for _ in range(count)]


def rows_of(corpus):
    """Everything about each row that a model can see."""
    columns = [*map(corpus.layer, WORD_LAYERS), corpus.begins, corpus.ends]
    columns.append(corpus.words.classes[corpus.token_words])
    starts = corpus.sentence_starts
    sentences = [
        [column[begin:end].tolist() for column in columns]
        for begin, end in zip(starts, starts[1:], strict=False)
    ]
    return [sentences[b:e] for b, e in zip(corpus.row_starts, corpus.row_starts[1:], strict=False)]


def test_any_text_gives_a_well_formed_corpus(annotator):
    texts = noise(2000)
    corpus = annotator.annotate(texts)
    for text, sentences in zip(texts, rows_of(corpus), strict=True):
        assert len(sentences) == 1 or all(sentence[0] for sentence in sentences)
        spans = [span for sentence in sentences for span in zip(*sentence[4:6], strict=True)]
        edges = [0, *(edge for span in spans for edge in span), len(text)]
        assert edges == sorted(edges) and all(begin < end for begin, end in spans)
    for layer, hashes in zip(WORD_LAYERS, corpus.words.hashes, strict=True):
        assert (hash_strings(corpus.spell(layer)[0]) == hashes).all()


def test_a_row_does_not_depend_on_its_batch_or_thread(annotator):
    texts = noise(1500, seed=1)
    with ThreadPoolExecutor(4) as pool:
        alone = list(pool.map(lambda text: rows_of(annotator.annotate([text]))[0], texts))
    assert alone == rows_of(annotator.annotate(texts))


def test_a_large_batch_is_scanned_in_parts_to_the_same_result(annotator, monkeypatch):
    texts = ["x" * 9000, *noise(500)]
    whole = annotator.annotate(texts)
    monkeypatch.setattr(scanner, "_PART_CHARACTERS", 2000)
    in_parts = annotator.annotate(texts)
    assert rows_of(in_parts) == rows_of(whole)
    assert in_parts.words.written.tolist() == whole.words.written.tolist()


def test_a_text_of_nothing_but_new_words(annotator):
    characters = [chr(code) for code in range(0x20000, 0x2A000)]
    assert annotator.annotate(["".join(characters)]).words.written.tolist() == characters


def test_fit_restore_and_pickle_agree():
    texts = noise(500)
    annotator, corpus = Annotator.fit(TextSettings(), texts, {"id": range(500)})
    expected = rows_of(corpus)
    assert corpus.columns == {"id": range(500)}
    assert rows_of(pickle.loads(pickle.dumps(corpus))) == expected
    restored = Annotator.restore(annotator.settings, annotator.arrays())
    for twin in (annotator, restored, pickle.loads(pickle.dumps(annotator))):
        assert rows_of(twin.annotate(texts)) == expected


def test_no_rows():
    annotator, corpus = Annotator.fit(TextSettings(), [])
    assert len(corpus) == len(annotator.from_tokens([])) == 0


def test_a_word_from_one_row_is_not_saved():
    annotator, _ = Annotator.fit(TextSettings(), ["Secret secret shared", "Shared"])
    assert annotator.arrays()["lexicon/words"].tobytes() == b"shared"


@pytest.mark.parametrize(
    ("name", "message"),
    [("version", "Train it again"), ("lexicon/lengths", "damaged")],
)
def test_a_foreign_or_damaged_lexicon_is_refused(annotator, name, message):
    arrays = annotator.arrays()
    with pytest.raises(InsultError, match=message):
        Annotator.restore(annotator.settings, arrays | {name: arrays[name] + 1})


@pytest.mark.parametrize(
    "unit",
    ["x", "<", "\\", "a b c ", "<a b='", "&amp", "&amp;amp;", "\\xc2", "a.", "*", "a*", "$!", "n't",
     "www.", "e-", "\u0301", "😀\u200d", "@"],
)  # fmt: skip
def test_a_megabyte_of_anything_is_read_to_the_end(annotator, unit):
    """Quadratic time on these would take many minutes."""
    text = unit * (1_000_000 // len(unit)) + " end"
    assert annotator.annotate([text]).ends[-1] == len(text)


def test_too_long_a_text_is_refused_with_its_row(annotator):
    with pytest.raises(InsultError, match="limit is 2,000,000") as caught:
        annotator.annotate(["fine", "x" * (MAX_TEXT_CHARACTERS + 1)])
    assert pickle.loads(pickle.dumps(caught.value)).row == 1


def test_shapes_and_classes(annotator, read):
    assert read("Hello WORLD iPhone12 3.1415 ?!!!", "shape") == "Xxx XX xXxxdd d.dd ?!!"
    classes = annotator.annotate(["McÉl42 ?!."]).words.classes
    assert classes.tolist() == [[2, 2, 2, 0, 0], [0, 0, 0, 2, 1]]


def test_given_tokens_get_the_same_layers(annotator):
    given = annotator.from_tokens([["I", "don’t", "well-known"], [], ["www.a.org", "1d10t", "n't"]])
    assert given.row_token_starts.tolist() == [0, 3, 3, 6]
    expected = ["i", "don't", "well-known", "<link>", "idiot", "n't"]
    assert (given.layer("word") == hash_strings(expected)).all()
    assert given.texts[2][given.begins[4] : given.ends[4]] == "1d10t"


@pytest.mark.parametrize(
    ("stemmer", "language", "stem"),
    [
        ("snowball", "english", Stemmer.Stemmer("english").stemWord),
        ("snowball", "german", Stemmer.Stemmer("german").stemWord),
        ("nltk-snowball", "english", SnowballStemmer("english").stem),
        ("nltk-snowball", "german", SnowballStemmer("german").stem),
        ("nltk-porter", "english", PorterStemmer().stem),
        ("nltk-lancaster", "english", LancasterStemmer().stem),
        ("none", "english", str),
        ("snowball", "none", str),
    ],
)
def test_stems_are_the_librarys(stemmer, language, stem):
    letters = "abcdefghijklmnopqrstuvwxyz"
    endings = [first + second for first in letters for second in letters]
    endings += "ing ful ion ism ent ant ogist ational ator".split()
    texts = [f"generaliz{ending} häuser{ending}" for ending in endings] + noise(200)
    annotator, _ = Annotator.fit(TextSettings(language, stemmer), texts[:100] * 2)
    words = annotator.annotate(texts).words
    expected = [stem(word) if len(word) <= 48 else word for word in words.plain.tolist()]
    assert np.array_equal(words.hashes[WORD_LAYERS.index("stem")], hash_strings(expected))


def test_languages():
    assert TextSettings("de").language == TextSettings(" German").language == "german"
    assert set(LANGUAGES.values()) <= set(Stemmer.algorithms())
    with pytest.raises(InsultError, match="klingon.*german.*none"):
        TextSettings("klingon")
    with pytest.raises(InsultError, match="English only"):
        TextSettings("de", "nltk-porter")
    with pytest.raises(InsultError, match="nltk has no stemmer for tamil"):
        Annotator(TextSettings("ta", "nltk-snowball"))


def test_long_sentences_can_be_cut():
    texts = ["Hello there. Some " + "word " * 20, "", "word " * 8]
    corpus = Annotator(TextSettings(longest_sentence=8)).annotate(texts)
    assert np.diff(corpus.row_starts).tolist() == [7, 1, 1]
    assert np.diff(corpus.sentence_starts).tolist() == [3, 3, 4, 3, 4, 3, 4, 0, 8]
