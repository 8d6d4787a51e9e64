"""One contract for every extractor, and each against a plain definition."""

import math
from collections import Counter
from dataclasses import dataclass
from itertools import combinations

import numpy as np
import pytest

from insult import EXTRACTORS, StringExtractor
from insult.features.characters import Characters
from insult.features.dependencies import Dependencies
from insult.features.occurrences import Occurrences, frequent_keys
from insult.features.sequences import Mixed, Ngrams, Shapes, Subsequences
from insult.features.statistics import Statistics
from insult.features.vocabulary import Vocabulary
from insult.text.annotator import Annotator, TextSettings

AWKWARD = ["", " ", "!!!", "a", "😀 你好", "no no no no no. no no", "x" * 300]


@EXTRACTORS.register("first_and_last")
@dataclass(frozen=True)
class FirstAndLast(StringExtractor):
    reads = ("word", "tag")

    def features(self, words, tags):
        return [f"{words[0]}..{tags[-1]}"] if words else []


def ngrams(tokens, lengths, arrange=list):
    return [arrange(tokens[i : i + n]) for n in lengths for i in range(len(tokens) - n + 1)]


def subsequences(tokens, length, window, arrange=list):
    chosen = {
        places
        for first in range(len(tokens))
        for n in range(1, length + 1)
        for places in combinations(range(first, min(first + window, len(tokens))), n)
    }
    return [arrange([tokens[place] for place in places]) for places in chosen]


def framed(s):
    pairs = zip(s["stem"], s["written"], strict=True)
    return ["|", *(stem for stem, written in pairs if any(map(str.isalnum, written))), "|"]


def triples(s):
    heads = ["ROOT" if head < 0 else s["stem"][head] for head in s["head"]]
    return zip(s["relation"], heads, s["tag"], strict=True)


DEFINITIONS = {
    Ngrams("word", (1, 3)): lambda s: ngrams(s["word"], (1, 3)),
    Ngrams("stem", (2, 3), ordered=False): lambda s: ngrams(s["stem"], (2, 3), sorted),
    Shapes(): lambda s: ngrams(s["shape"], (1,)),
    Subsequences("stem", 3, 5): lambda s: subsequences(s["stem"], 3, 5),
    Subsequences("tag", 2, 4, ordered=False): lambda s: subsequences(s["tag"], 2, 4, sorted),
    Subsequences("stem", 2, 3, framed=True): lambda s: subsequences(framed(s), 2, 3),
    Mixed(("tag stem tag",)): lambda s: zip(s["tag"], s["stem"][1:], s["tag"][2:], strict=False),
    Dependencies(("relation head.stem tag",)): triples,
    Characters((2, 4)): lambda s: [[g] for w in s["word"] for g in ngrams(f"_{w}_", (2, 4), str)],
    FirstAndLast(): lambda s: [[f"{s['word'][0]}..{s['tag'][-1]}"]] if s["word"] else [],
}


@pytest.fixture(scope="module")
def corpus(sample):
    return Annotator.fit(TextSettings(), AWKWARD + sample.texts[:60], syntax=True)[1]


def sentences_of(corpus, row):
    layers = {n: corpus.spell(n) for n in ("written", "word", "stem", "shape", "tag", "relation")}
    for sentence in range(*corpus.row_starts[row : row + 2]):
        begin, end = corpus.sentence_starts[sentence : sentence + 2]
        spelt = {n: [strings[i] for i in at[begin:end]] for n, (strings, at) in layers.items()}
        yield spelt | {"head": corpus.syntax.heads[begin:end] - begin}


def counted(extractor, corpus):
    """Each row's features by key, by way of the kernels that models use."""
    features = extractor.extract(corpus)
    keys = frequent_keys(corpus, features, 1)
    numbers, starts, counts = Occurrences(corpus, features, Vocabulary.of(keys)).counts()
    return [
        dict(zip(keys[numbers[begin:end]].tolist(), counts[begin:end], strict=True))
        for begin, end in zip(starts, starts[1:], strict=False)
    ]


@pytest.mark.parametrize("extractor", DEFINITIONS, ids=lambda one: one.describe())
class TestContract:
    def test_equals_its_definition_with_one_key_for_each_feature(self, extractor, corpus):
        keys = extractor.extract(corpus).keys.tolist()
        names = extractor.names(corpus, np.arange(len(keys)))
        assert 0 not in keys
        assert len(set(keys)) == len(set(names)) == len(set(zip(keys, names, strict=True)))
        name_of = dict(zip(keys, names, strict=True))
        for row, found in enumerate(counted(extractor, corpus)):
            plain = [f for s in sentences_of(corpus, row) for f in DEFINITIONS[extractor](s)]
            assert {name_of[key]: n for key, n in found.items()} == Counter(map(" ".join, plain))

    def test_a_row_alone_has_the_same_features(self, extractor, corpus):
        together = counted(extractor, corpus)
        for row in range(12):
            alone = corpus.speller.annotate([corpus.texts[row]])
            assert counted(extractor, alone) == [together[row]]

    def test_sources_lie_in_their_own_sentence(self, extractor, corpus):
        features, sources = extractor.extract(corpus), extractor.sources(corpus)
        runs = len(corpus.words.classes) if features.per_word else len(corpus.sentence_starts) - 1
        assert len(features.starts) == runs + 1
        if sources is not None:
            sentences = np.repeat(np.arange(runs), np.diff(features.starts))
            low, high = corpus.sentence_starts[sentences], corpus.sentence_starts[sentences + 1]
            assert ((sources == -1) | (low <= sources) & (sources < high)).all()


def test_statistics():
    corpus = Annotator(TextSettings()).annotate(["GO away! 42 times, ok?", ""])
    expected = [math.log(19), math.log(2), 2 / 18, 11 / 18, 2 / 18, 2 / 18, 1 / 18]
    np.testing.assert_allclose(Statistics().extract(corpus).T, [expected, [0] * 7], rtol=1e-6)
