"""A few rules that pick out the comments with a label, by their words, tags and dependencies."""

from dataclasses import replace
from typing import NamedTuple

import numpy as np

from insult.core.arrays import Array, owners, starts_of
from insult.text.corpus import Corpus
from insult.tools.rules.concepts import Concept, World
from insult.tools.rules.search import Search

LISTED = "listed word"
MOST_LISTED = 40
MIN_POSITIVES = 3  # that a word, or a new rule, must account for

# Penn Treebank tags, gathered into kinds of word.
_KINDS = {
    "adjective": "JJ JJR JJS",
    "adverb": "RB RBR RBS",
    "determiner": "DT PDT",
    "interjection": "UH",
    "name": "NNP NNPS",
    "noun": "NN NNS",
    "number": "CD",
    "possessive": "PRP$",
    "preposition": "IN",
    "pronoun": "PRP",
    "sentence end": ".",
    "verb": "MD VB VBD VBG VBN VBP VBZ",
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
        kind, *others = [self.world.class_names[number] for number in concept.classes] or ["word"]
        if not kind.startswith('"'):
            kind = f"{'an' if kind[0] in 'aeiou' else 'a'} {kind}"
        clauses = []
        for role, filler in concept.links:
            word = f"({self._word(filler)})" if filler.links else self._word(filler)
            clauses.append(f"{self.world.role_names[role]} {word}")
        return " ".join([kind, *(f"as {other}" for other in others), " and ".join(clauses)]).strip()

    def sentence(self, corpus: Corpus, concept: Concept, row: int, reach: int = 60) -> str:
        """The text round the token at which a rule's longest part holds in a comment."""
        link = max(concept.links, key=lambda link: link[1].length)
        token = self.world.witnesses(link, np.array([row]))[1].min() - len(corpus)
        sentence = corpus.sentence_starts.searchsorted(token, "right") - 1
        first, after = corpus.sentence_starts[sentence : sentence + 2]
        begin = max(corpus.begins[first], corpus.begins[token] - reach)
        end = min(corpus.ends[after - 1], corpus.begins[token] + reach)
        cut_before, cut_after = begin > corpus.begins[first], end < corpus.ends[after - 1]
        text = " ".join(corpus.texts[row][begin:end].split())
        return ("…" if cut_before else "") + text + ("…" if cut_after else "")


def learn_rules(
    corpus: Corpus, rows: Array, positive: Array, search: Search, count: int
) -> CommentRules:
    """Learn from some rows of a parsed corpus, each rule from those that earlier rules miss."""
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
    assert corpus.syntax is not None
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
    ranked = usable[np.argsort(-share[usable], kind="stable")][:MOST_LISTED]
    listed = ranked[share[ranked] > (1 + 2 * positive.mean()) / 3]

    by_word, starts = tokens[np.argsort(words)], starts_of(np.bincount(words))
    classes = [(f'"{vocabulary[w]}"', by_word[starts[w] : starts[w + 1]]) for w in usable]
    classes.append((LISTED, tokens[np.isin(words, listed)]))
    tags, heads, relations, tag_names, relation_names = corpus.syntax
    for kind, names in _KINDS.items():
        classes.append((kind, tokens[np.isin(tag_names, names.split())[tags]]))

    neighbours = np.stack([tokens[:-1], tokens[1:]], 1)[
        np.diff(owners(corpus.sentence_starts)) == 0
    ]
    roles = [
        ("with", np.stack([comments, tokens], 1)),
        ("just before", neighbours),
        ("just after", neighbours[:, ::-1]),
    ]
    for relation, name in _RELATIONS.items():
        dependents = np.flatnonzero(np.isin(relation_names, relation)[relations] & (heads >= 0))
        pairs = np.stack([tokens[heads[dependents]], tokens[dependents]], 1)
        roles += [(f"whose {name} is", pairs), (f"that is the {name} of", pairs[:, ::-1])]
    return World(len(corpus) + len(tokens), classes, roles), [vocabulary[w] for w in listed]
