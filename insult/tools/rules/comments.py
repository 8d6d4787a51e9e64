"""A few rules that pick out the comments with a label, by their words, tags and dependencies."""

from dataclasses import replace
from typing import NamedTuple

import numpy as np

from insult.core.arrays import Array, owners, starts_of
from insult.text.corpus import Corpus
from insult.tools.rules.concepts import Concept, World
from insult.tools.rules.search import Search

LISTED = "a listed word"
MOST_LISTED = 40
MIN_POSITIVES = 3  # that a word, or a new rule, must account for

# Penn Treebank tags, gathered into kinds of word.
_KINDS = {
    "an adjective": "JJ JJR JJS",
    "an adverb": "RB RBR RBS",
    "a determiner": "DT PDT",
    "an interjection": "UH",
    "a name": "NNP NNPS",
    "a noun": "NN NNS",
    "a number": "CD",
    "a possessive": "PRP$",
    "a preposition": "IN",
    "a pronoun": "PRP",
    "a sentence end": ".",
    "a verb": "MD VB VBD VBG VBN VBP VBZ",
}
# The dependencies that a reader needs no grammar book for.
_RELATIONS = {
    "advmod": "adverb",
    "amod": "adjective",
    "aux": "auxiliary",
    "case": "preposition",
    "compound": "noun modifier",
    "cop": "linking verb",
    "det": "determiner",
    "nmod:poss": "possessor",
    "nsubj": "subject",
    "obj": "object",
}


class CommentRules(NamedTuple):
    world: World  # its first individuals are the comments, and the rest their tokens
    listed: list[str]
    concepts: list[Concept]

    def describe(self, concept: Concept) -> str:
        """A rule in English."""
        return ", and also ".join(self._word(filler) for _, filler in concept.links)

    def _word(self, concept: Concept) -> str:
        # Classes are numbered words first, then the list, then kinds of word.
        names = [self.world.class_names[number] for number in concept.classes] or ["a word"]
        clauses = []
        for role, filler in concept.links:
            word = f"({self._word(filler)})" if filler.links else self._word(filler)
            clauses.append(f"{self.world.role_names[role]} {word}")
        return f"{' used as '.join(names)} {' and '.join(clauses)}".strip()

    def sentence(self, corpus: Corpus, concept: Concept, row: int, reach: int = 12) -> str:
        """The tokens round the one at which a rule's rarest part holds in a comment."""
        comments = np.arange(len(corpus))
        witnesses = (self.world.witnesses(link, comments) for link in concept.links)
        rows, tokens = min(witnesses, key=lambda found: len(found[0]))
        token = tokens[rows == row].min() - len(corpus)
        sentence = corpus.sentence_starts.searchsorted(token, "right") - 1
        start, stop = corpus.sentence_starts[sentence : sentence + 2]
        first, last = max(start, token - reach), min(stop - 1, token + reach)
        text = " ".join(corpus.texts[row][corpus.begins[first] : corpus.ends[last]].split())
        cut = last < stop - 1 or len(text) > 200
        return ("…" if first > start else "") + text[:200] + ("…" if cut else "")


def learn_rules(
    corpus: Corpus, rows: Array, positive: Array, search: Search, count: int
) -> CommentRules:
    """Learn from some rows of a corpus, each rule from those that earlier rules miss."""
    world, listed = _world(corpus, rows, positive)
    # One rule need not find much, but it has to be right, and short enough to read.
    search = replace(search, beta=0.25, penalty=0.003)
    concepts: list[Concept] = []
    while len(concepts) < count and positive.sum() >= MIN_POSITIVES:
        concept = search.learn(world, rows, positive)
        covered = world.holds(concept, rows)
        if positive[covered].sum() < MIN_POSITIVES or positive[covered].mean() <= positive.mean():
            break
        concepts.append(concept)
        rows, positive = rows[~covered], positive[~covered]
    return CommentRules(world, listed, concepts)


def _world(corpus: Corpus, rows: Array, positive: Array) -> tuple[World, list[str]]:
    spellings, numbers = corpus.spell("word")
    vocabulary = sorted(set(spellings))
    places = {word: place for place, word in enumerate(vocabulary)}
    words = np.array([places[word] for word in spellings], np.int64)[numbers]
    comments = owners(corpus.row_token_starts)
    tokens = len(corpus) + np.arange(len(words))

    def frequencies(chosen: Array) -> Array:
        taken = np.isin(comments, chosen)
        pairs = np.unique(comments[taken] * len(vocabulary) + words[taken])
        return np.bincount(pairs % len(vocabulary), minlength=len(vocabulary))

    hits, uses = frequencies(rows[positive]), frequencies(rows)
    usable = np.flatnonzero(hits >= MIN_POSITIVES)
    # The positive share of a word's comments, drawn towards the overall share if they are few.
    share = (hits + 5 * positive.mean()) / (uses + 5)
    telling = usable[share[usable] > (1 + 2 * positive.mean()) / 3]
    ranked = telling[np.argsort(-share[telling], kind="stable")]
    listed = [word for word in ranked if any(map(str.isalpha, vocabulary[word]))][:MOST_LISTED]

    by_word, starts = tokens[np.argsort(words)], starts_of(np.bincount(words))
    classes = [(f'"{vocabulary[w]}"', by_word[starts[w] : starts[w + 1]]) for w in usable]
    classes.append((LISTED, tokens[np.isin(words, listed)]))

    neighbours = np.stack([tokens[:-1], tokens[1:]], 1)
    neighbours = neighbours[np.diff(owners(corpus.sentence_starts)) == 0]
    roles = [
        ("with", np.stack([comments, tokens], 1)),
        ("just before", neighbours),
        ("just after", neighbours[:, ::-1]),
    ]
    if corpus.syntax is not None:
        tags, heads, relations, tag_names, relation_names = corpus.syntax
        for kind, names in _KINDS.items():
            classes.append((kind, tokens[np.isin(tag_names, names.split())[tags]]))
        for relation, name in _RELATIONS.items():
            dependents = np.flatnonzero(np.isin(relation_names, relation)[relations] & (heads >= 0))
            pairs = np.stack([tokens[heads[dependents]], tokens[dependents]], 1)
            roles += [(f"whose {name} is", pairs), (f"that is the {name} of", pairs[:, ::-1])]
    return World(len(corpus) + len(tokens), classes, roles), [vocabulary[w] for w in listed]
