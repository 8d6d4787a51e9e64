"""Rebuild the built-in tagger and parser from the English Web Treebank: docs/syntax.md."""

import argparse
import os
import re
import sys
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

import numpy as np
from safetensors.numpy import save

from insult.core.arrays import Array, Arrays, nest, owners, take_runs
from insult.core.files import check_writable, replacing
from insult.text.annotator import Annotator, TextSettings
from insult.text.corpus import Corpus, Syntax
from insult.text.syntax import parser, tagger
from insult.text.syntax.builtin import WEIGHTS_FILE, BuiltinBackend, pack_names
from insult.text.syntax.classifier import Classifier, read_templates
from insult.text.syntax.learning import Learner, learn_parses, learn_tags, seed_dropout

DATA = Path(os.environ.get("INSULT_DATA", Path(__file__).resolve().parents[1] / "data"))

WORD_TEMPLATES = """
    word shape+length suffix1+shape suffix2 suffix3 suffix4 prefix1+shape prefix2 prefix3 prefix4
    suffix2+shape word+shape
"""
TAG_TEMPLATES = """
    tag-1 tag-1+tag-2 tag-1+word tag-1+suffix word-2 word-1 word1 word2 suffix1 suffix-1
    word+word1 word-1+word shape+tag-1 shape-1+shape+shape1 tag-1+word1
"""
MOVE_TEMPLATES = """
    s0.word+s0.tag b0.word+b0.tag s1.word+s1.tag b1.word+b0.tag
    s0.word+b0.word s0.word+b0.tag s0.tag+b0.word s0.word+s1.word s0.word+s1.tag s0.tag+s1.word
    s0.tag+b0.tag+s0.gap s0.tag+s1.tag+s1.gap s0.tag+b0.tag+b1.tag s1.tag+s0.tag+b0.tag
    s2.tag+s1.tag+s0.tag b0.tag+b1.tag+b2.tag s0.tag+b0.word+b1.tag
    s0.tag+b0.tag+b0.left s0.tag+b0.tag+s0.left s0.tag+b0.tag+s0.right s0.tag+b0.tag+b0.left_word
    s1.tag+s0.tag+s0.left s1.tag+s0.tag+s1.right s1.tag+s0.tag+s1.left s1.tag+s0.tag+s0.left_word
    s0.tag+s0.relations b0.tag+b0.relations s1.tag+s1.relations
    s1.word+s0.left_word s0.word+b0.left_word s0.left_word+b0.tag s0.left+b0.left+s1.tag
    s0.tag+b0.tag+s0.left_tag s0.tag+b0.tag+b0.left_tag s0.tag+b0.tag+s0.right_tag
    s1.tag+s0.tag+s1.right_tag s1.tag+s0.tag+s0.right_tag s0.word+s0.gap b0.word+s0.gap
    s0.word+s0.relations b0.word+b0.relations s1.word+s1.relations
    s0.relations+b0.relations s0.relations+s1.relations b0.word+b1.word b2.word
    s0.tag+b0.tag+b1.tag+b2.tag s1.tag+s0.tag+b0.tag+b1.tag
    s1.tag+s0.tag+b0.word s0.word+b0.tag+b1.tag
"""
# The dependent is always s0; its head is b0 for a left arc and s1 for a right arc.
RELATION_TEMPLATES = """
    s0.word s0.tag+{head}.tag+{gap} s0.tag+{head}.word s0.word+{head}.tag s0.tag+s0.left_word
    s0.relations s0.tag+{head}.relations s0.tag+s0.left+{head}.tag {head}.word+s0.left
    s0.tag+{head}.tag+{head}.{side} s0.tag+s1.tag+b0.tag s0.tag+{head}.tag+s0.right s0.tag+b0.word
    s0.word+{head}.word {head}.word+s0.left_word s0.word+s0.left_word s0.word+{head}.relations
"""

CLASSES = 64  # tags and relations are padded to this many, which fills whole vectors
TAGGER = {"size": 1_000_000, "margin": 30, "dropout": 0.15}
MOVER = {"size": 2_000_000, "margin": 50, "dropout": 0.12}
LABELLER = {"size": 400_000, "margin": 35, "dropout": 0.15}
TAGGER_EPOCHS, PARSER_EPOCHS, FOLDS = 12, 16, 4

CLITICS = {"nt", "s", "re", "m", "ve", "ll", "d", "na", "ta"}


class Token(NamedTuple):
    form: str
    tag: str
    head: int  # counted from 1 in the sentence; 0 for the root
    relation: str


Sentence = list[Token]


def read_treebank(split: str, data: Path = DATA) -> list[Sentence]:
    path = data / "ud_ewt" / f"en_ewt-ud-{split}.conllu"
    if not path.exists():
        sys.exit(f"{path} is missing. Run scripts/fetch_data.py, or set INSULT_DATA.")
    sentences = []
    for block in path.read_text(encoding="utf-8").strip().split("\n\n"):
        lines = (line.split("\t") for line in block.split("\n"))
        sentences.append([Token(f[1], f[4], int(f[6]), f[7]) for f in lines if f[0].isdigit()])
    return sentences


def lower_case(sentence: Sentence) -> Sentence:
    return [Token(form.lower(), *rest) for form, *rest in sentence]


def capitals(sentence: Sentence) -> Sentence:
    return [Token(form.upper(), *rest) for form, *rest in sentence]


def unpunctuated(sentence: Sentence) -> Sentence:
    """In lower case, with no punctuation, and with contractions run together: dont, youre."""
    heads = {token.head for token in sentence}
    kept: dict[int, Token] = {}
    for at, token in enumerate(lower_case(sentence), 1):
        bare = re.sub("['’]", "", token.form)
        if at not in heads and bare in CLITICS and at - 1 in kept:
            kept[at - 1] = kept[at - 1]._replace(form=kept[at - 1].form + bare)
        elif at in heads or token.relation != "punct":
            kept[at] = token
    places = {old: new for new, old in enumerate([0, *kept])}
    return [token._replace(head=places[token.head]) for token in kept.values()]


# How commenters write, and the share of lessons in each style.
STYLES: dict[str, tuple[Callable[[Sentence], Sentence], float]] = {
    "as written": (list, 0.75),
    "lower case": (lower_case, 0.08),
    "capitals": (capitals, 0.07),
    "lower case, unpunctuated": (unpunctuated, 0.10),
}


def corpus_of(sentences: list[Sentence]) -> Corpus:
    forms = [[token.form for token in sentence] for sentence in sentences]
    return Annotator(TextSettings()).from_tokens(forms)


def accuracy(sentences: list[Sentence], corpus: Corpus, found: Syntax) -> dict[str, float]:
    """Percentages of all tokens, punctuation included. Relations must match with their subtypes."""
    _, tags, heads, relations = zip(*(token for each in sentences for token in each), strict=True)
    begins = corpus.sentence_starts[owners(corpus.sentence_starts)]
    attached = np.where(found.heads < 0, 0, found.heads - begins + 1) == heads
    hits = {
        "tags": np.array(found.tag_names)[found.tags] == tags,
        "unlabelled": attached,
        "labelled": attached & (np.array(found.relation_names)[found.relations] == relations),
    }
    return {name: round(100 * float(hit.mean()), 2) for name, hit in hits.items()}


class Course:
    """The training sentences in every style, as arrays."""

    def __init__(self, sentences: list[Sentence]) -> None:
        self.size = len(sentences)
        styled = [style(sentence) for style, _ in STYLES.values() for sentence in sentences]
        tokens = [token for sentence in styled for token in sentence]
        self.corpus = corpus_of(styled)
        self.word_atoms = tagger.describe_words(self.corpus.words)
        self.word_templates = read_templates(WORD_TEMPLATES, tagger.WORD_ATOMS)
        self.tag_names = sorted({token.tag for token in tokens})
        self.relation_names = ["root", *sorted({token.relation for token in tokens} - {"root"})]
        self.tags = np.array([self.tag_names.index(token.tag) for token in tokens], np.uint8)
        self.relations = np.array(
            [self.relation_names.index(token.relation) for token in tokens], np.uint8
        )
        self.heads = np.array(
            [token.head - 1 if token.head else len(each) for each in styled for token in each]
        )
        self._random = np.random.default_rng(0)
        seed_dropout(0)

    def _lessons(self, sentences: Array, epochs: int) -> Array:
        """Each sentence once an epoch, shuffled, in a style drawn at random."""
        order = np.concatenate([self._random.permutation(sentences) for _ in range(epochs)])
        shares = [share for _, share in STYLES.values()]
        return order + self.size * self._random.choice(len(shares), len(order), p=shares)

    def fit_tagger(self, sentences: Array, epochs: int) -> Classifier:
        templates = read_templates(TAG_TEMPLATES, tagger.CONTEXT_ATOMS)
        learner = Learner.of(templates, np.isin(range(CLASSES), self.tags), **TAGGER)
        text = self.word_atoms, self.corpus.token_words, self.corpus.sentence_starts
        learn_tags(learner, self.word_templates, *text, self.tags, self._lessons(sentences, epochs))
        return learner.classifier()

    def held_out_tags(self) -> Array:
        """Tags from taggers that never saw the sentence, so the parser meets realistic mistakes."""
        folds = np.arange(self.size) * FOLDS * 5 // self.size % FOLDS  # long runs: whole documents
        tags = np.empty_like(self.tags)
        for fold in range(FOLDS):
            fitted = self.fit_tagger(np.flatnonzero(folds != fold), TAGGER_EPOCHS // 3)
            held = np.flatnonzero(np.tile(folds, len(STYLES)) == fold)
            tokens, starts = take_runs(self.corpus.sentence_starts, held)
            words = self.corpus.token_words[tokens]
            tags[tokens] = tagger.tag(self.word_atoms, words, starts, self.word_templates, fitted)
        return tags

    def fit_parser(self, tags: Array) -> dict[str, Classifier]:
        templates = read_templates(MOVE_TEMPLATES, parser.ATOMS)
        learners = {"mover": Learner.of(templates, np.ones(parser.MOVES, bool), **MOVER)}
        possible = np.isin(range(CLASSES), self.relations[self.relations != parser.ROOT])
        for side, head, gap in (("left", "b0", "s0.gap"), ("right", "s1", "s1.gap")):
            written = RELATION_TEMPLATES.format(side=side, head=head, gap=gap)
            learners[side] = Learner.of(read_templates(written, parser.ATOMS), possible, **LABELLER)
        text = self.corpus.layer("word"), tags, self.corpus.sentence_starts
        lessons = self._lessons(np.arange(self.size), PARSER_EPOCHS)
        learn_parses(*learners.values(), *text, self.heads, self.relations, lessons)
        return {name: learner.classifier() for name, learner in learners.items()}


def train(sentences: list[Sentence]) -> Arrays:
    """The arrays that a `BuiltinBackend` is made from."""
    course = Course(sentences)
    classifiers = {"tagger": course.fit_tagger(np.arange(course.size), TAGGER_EPOCHS)}
    classifiers |= course.fit_parser(course.held_out_tags())
    arrays = {
        "word_templates": course.word_templates,
        "tag_names": pack_names(course.tag_names),
        "relation_names": pack_names(course.relation_names),
    }
    for name, classifier in classifiers.items():
        arrays |= nest(name, classifier._asdict())
    return arrays


def main() -> None:
    options = argparse.ArgumentParser(description=__doc__)
    options.add_argument("--out", type=Path, default=WEIGHTS_FILE, help="default: the shipped file")
    out = options.parse_args().out
    check_writable(out)
    arrays = train(read_treebank("train"))
    credit = "Trained on UD English-EWT, by the Universal Dependencies contributors: CC BY-SA 4.0"
    with replacing(out) as partial:
        partial.write_bytes(save(arrays, metadata={"credit": credit}))
    backend, dev = BuiltinBackend(arrays), read_treebank("dev")
    for name, (style, _) in STYLES.items():
        sentences = [style(sentence) for sentence in dev]
        corpus = corpus_of(sentences)
        print(f"dev, {name}: {accuracy(sentences, corpus, backend.parse(corpus))}")


if __name__ == "__main__":
    main()
